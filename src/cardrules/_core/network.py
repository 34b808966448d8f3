"""The small network that gives each legal move a merit, in whole numbers.

A game describes a turn, and then each move, as *features*: the numbers of the facts that hold. Each
feature has a row of weights. The rows of the turn and of a move are added up, sums below 0 become
0, and the last row weighs what is left. A move's chance is the softmax of its merit.

A file of weights is the rows, end to end, as signed bytes. A script in ``training/`` writes it.
``fast._policy`` does the same sums in compiled code, and comes to the same merits.
"""

import math
import operator
import struct
from collections.abc import Iterable
from importlib.resources import files
from typing import TypeAlias

HIDDEN = 64
"""The weights in a row."""
ONE = 64
"""What a weight of 1 is stored as."""
TIE_BITS = 16
"""A merit's lowest bits, which the network leaves for a game to break ties with."""
NAT = ONE * ONE << TIE_BITS
"""The difference in merit that makes one move ``e`` times as likely as another."""

Features: TypeAlias = list[int]


def note(features: Features, feature: int) -> None:
    """Say that a feature holds."""
    features.append(feature)


class Numbering:
    """Hands out the numbers of a game's features."""

    def __init__(self) -> None:
        self.count = 0

    def block(self, *choices: int) -> int:
        """The first of a block that has a number for each combination of the choices."""
        first = self.count
        self.count += math.prod(choices)
        return first


def stored_weights(package: str) -> bytes:
    return (files(package) / "weights.bin").read_bytes()


class Network:
    """A row is one long int, with 16 bits for each weight, so that one ``+`` adds a whole row."""

    _LANES = struct.Struct(f"<{HIDDEN}h")
    _SIGNS = sum([1 << 16 * lane + 15 for lane in range(HIDDEN)])

    def __init__(self, weights: bytes) -> None:
        *rows, self._last = struct.iter_unpack(f"{HIDDEN}b", weights)
        self._rows = [sum([it << 16 * lane for lane, it in enumerate(row)]) for row in rows]

    def total(self, features: Iterable[int]) -> int:
        """The sum of some features' rows."""
        return sum(map(self._rows.__getitem__, features))

    def merit(self, total: int) -> int:
        lanes = (total + self._SIGNS) ^ self._SIGNS  # Each sum alone, in two's complement.
        sums = self._LANES.unpack(lanes.to_bytes(self._LANES.size, "little"))
        return sum(map(operator.mul, [it if it > 0 else 0 for it in sums], self._last)) << TIE_BITS
