"""Pointing from a misspelt name to the right one."""

import difflib
from collections.abc import Iterable


def nearest(name: str, names: Iterable[str]) -> str:
    """A sentence that gives the closest of ``names``, or else all of them."""
    known = list(names)
    close = difflib.get_close_matches(name[:100], known, n=1, cutoff=0.5)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."
