"""The marks on a trick, as numbers.

A rule may leave any name, so no list of them is known when the layout is fixed. Each name has a
pattern of signs instead, drawn from its hash, which is the same in every process and config.
"""

import hashlib

MARK_SIZE = 32


def mark_cells(marks: frozenset[str]) -> tuple[float, ...]:
    """The mean of the marks' patterns, or zeros if there are none."""
    patterns = [_pattern(name) for name in marks] or [[0] * MARK_SIZE]
    return tuple(sum(signs) / len(patterns) for signs in zip(*patterns, strict=True))


def _pattern(name: str) -> list[int]:
    digest = hashlib.sha256(name.encode()).digest()
    return [1 if byte & 1 else -1 for byte in digest[:MARK_SIZE]]
