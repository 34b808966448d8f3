"""Values as JSON and as text, read and written by their annotations, and the files they go in."""
