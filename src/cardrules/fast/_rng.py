"""The kernels' generator, whose 64 bits of state ride in the position as ``rng``.

It is a linear congruential generator with Knuth's MMIX constants, of which only the top half is
used. Each game starts from a hash of the seed and its own number, so no game depends on another.
"""

import hashlib
from typing import Protocol

from numpy import int64, uint64

from cardrules._core.bits import count_bits
from cardrules._core.dealing import seed_or_drawn
from cardrules.fast._jit import inlined, nth_bit


class HasRng(Protocol):
    rng: int


def key_of(seed: int | None) -> int:
    """All of a seed, as the int64 that kernels take."""
    digest = hashlib.sha256(seed_or_drawn(seed).to_bytes(32, "big")).digest()
    return int.from_bytes(digest[:8], "big", signed=True)


@inlined
def seeded_state(key: int, game: int) -> int:
    """SplitMix64's output number ``game``."""
    z = uint64(key) + uint64(game) * uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int64(z ^ (z >> uint64(31)))  # type: ignore[return-value]


@inlined
def below(p: HasRng, count: int) -> int:
    """A number from 0 to ``count - 1``, each as likely to within one part in ``2**32 / count``."""
    state = uint64(p.rng) * uint64(6364136223846793005) + uint64(1442695040888963407)
    p.rng = int64(state)  # type: ignore[assignment]
    return (int64(state >> uint64(32)) * count) >> 32  # type: ignore[return-value]


@inlined
def any_bit(p: HasRng, mask: int) -> int:
    """The index of a set bit, drawn evenly. ``mask`` is not 0."""
    return nth_bit(mask, below(p, count_bits(mask)))
