"""Bit masks."""


def count_bits(mask: int) -> int:
    return mask.bit_count()


def highest_bit(mask: int) -> int:
    """The index of the highest set bit. ``mask`` is not 0."""
    return mask.bit_length() - 1


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit. ``mask`` is not 0."""
    return (mask & -mask).bit_length() - 1
