"""What differs between the games. Each file has the same few names."""

from . import king, president

GAMES = {"president": president, "king": king}
