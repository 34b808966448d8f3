"""Bit masks.

Numba cannot compile ``int.bit_count`` or ``int.bit_length``, so the rules reach them through
these helpers, which ``cardrules.fast`` replaces with machine instructions.
"""


def count_bits(mask: int) -> int:
    return mask.bit_count()


def highest_bit(mask: int) -> int:
    """The index of the highest set bit. ``mask`` is not 0."""
    return mask.bit_length() - 1


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit. ``mask`` is not 0."""
    return (mask & -mask).bit_length() - 1


def set_bits(mask: int) -> list[int]:
    """The indices of the set bits, ascending. For the engine only, not for the rules."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found
