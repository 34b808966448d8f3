"""Moves as people type them. Whether a move is legal is for the game to say."""
