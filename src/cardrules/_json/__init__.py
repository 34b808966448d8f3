"""A game's values as JSON, read and written by their annotations."""
