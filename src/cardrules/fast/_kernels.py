"""What a game supplies so that it can be played in compiled code: its part ``kernels``.

A *position* is one deal, as an attrs class of ints, bools and lists of ints. It has at least
``seat``, the seat to act, ``hands``, a mask of cards for each seat, and ``rng``. Kernels see it as
a NumPy record, and change it in place.

A config's *tables* hold its rules' answers, worked out once. Their Numba type is the same for every
config, so no rule is ever compiled. Moves are the ids of ``cardrules.encoding``.
A move before play, such as a bid or a gift, is a *call*.

Each protocol below is met by a module. Its members that take a position ``p`` or a batch's
``games`` are compiled, and so are marked as ``_jit`` describes. None of them validates.
"""

import functools
from collections.abc import Hashable
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from cardrules._core.pack import Pack
from cardrules._core.protocols import part_of

Row: TypeAlias = NDArray[Any]
Tables: TypeAlias = Any

NO_MOVE = -1


class DealKernels(Hashable, Protocol):
    """The steps of one deal."""

    def tables_of(self, config: Any, /) -> Tables:
        """Raises a ``ConfigError`` that names any option or rule that it cannot serve."""

    def position_of(self, state: Any, /) -> Any:
        """The current deal of a match that is not over."""

    def redeal(self, p: Any, tables: Tables, owned: Row, /) -> None:
        """Give each seat these cards, less those that have been played, and await the same seat."""

    def await_move(self, p: Any, tables: Tables, /) -> None:
        """Get ready to list moves. Where several seats may act, it draws the one that does.

        It follows each ``step``, and comes before any other use of a new position.
        """

    def next_move(self, p: Any, tables: Tables, after: int, /) -> int:
        """The legal moves one by one, from ``NO_MOVE`` before the first to it after the last."""

    def is_legal(self, p: Any, tables: Tables, move: int, /) -> bool:
        """Whether any int is a legal move."""

    def any_move(self, p: Any, tables: Tables, /) -> int:
        """A legal move, drawn evenly."""

    def step(self, p: Any, tables: Tables, move: int, /) -> None:
        """``p.seat`` makes a legal move."""

    def play_out(self, p: Any, tables: Tables, /) -> int:
        """Finish the deal at random, and return how many moves that took."""

    def is_over(self, p: Any, /) -> bool:
        """Whether the deal has ended."""

    def score(self, p: Any, tables: Tables, seat: int, /) -> int:
        """A seat's points, once they are settled."""


class Match(NamedTuple):
    """What a batch needs to know of a config."""

    widest: int
    """The most that a seat can win or lose in a deal, by which observations divide."""
    most_moves: int
    """In one deal."""
    pack: Pack
    hand_size: int | None
    """``None`` if the whole pack is dealt."""
    part_sizes: dict[str, int]
    """The layout of ``encoding``'s observation. It has the same names under every config."""
    plan: Any
    """Whatever else the game's kernels want to find in ``games.plan``."""


class MatchKernels(Hashable, Protocol):
    """What a batch needs besides: from deal to deal, and observations."""

    def limits_of(self, config: Any, /) -> tuple[int | None, int]:
        """The deals in a match, if it has a limit, and the total that ends it early, or 0."""

    def match_of(self, config: Any, /) -> Match:
        """For a config that the tables serve."""

    def carried_over(self, config: Any, record: Any, /) -> dict[str, Any]:
        """What the game's ``Snapshot`` holds of the deals before a position, besides the scores."""

    def begin(self, games: Any, game: int, /) -> None:
        """Deal, and take every step that needs no decision."""

    def observe(self, games: Any, game: int, viewer: int, row: Row, /) -> None:
        """Fill a row of zeros, but for the parts ``scores`` and ``deals_left``."""


class Chain(NamedTuple):
    """How far a search walks from one draw of the hidden cards, as it reads its rivals."""

    worlds: int
    """How many it takes along the way."""
    first_swaps: int
    """How many swaps it proposes before the first world."""
    swaps: int
    """The same before each later one."""


class RolloutKernels(Hashable, Protocol):
    """The heuristic, and what a search needs."""

    @property
    def Open(self) -> Any:
        """The classes of the moves that every seat sees."""

    @property
    def HEAT(self) -> int:
        """The heat of a searcher's rivals in its rollouts."""

    @property
    def CHAIN(self) -> Chain:
        """The more that moves give away, the longer a chain needs to find hands that fit them."""

    def worlds_of(self, view: Any, /) -> Any:
        """Its ``loosely(rng)`` draws each seat's cards, with those that it could swap.

        Any cards that were not dealt come after the last seat's.
        """

    def with_prizes(self, tables: Tables, /) -> Tables:
        """The tables, with what a search plays for in place of the points."""

    def choose(self, p: Any, tables: Tables, heat: int, /) -> int:
        """The policy's move. ``heat`` is the softmax's temperature in percent: 0 takes the best."""

    def surprise(self, p: Any, tables: Tables, move: int, /) -> float:
        """Minus the logarithm of the chance that a rival makes a move."""

    def is_settled(self, p: Any, seats: int, /) -> bool:
        """Whether the scores of a mask of seats can no longer change."""

    def solve(self, room: Row, tables: Tables, effort: int, /) -> bool:
        """End the deal in ``room[0]`` as best play would, if trying so many moves shows how.

        The rest of ``room`` is free for the positions along the way.
        """

    def sees_all(self, record: Any, /) -> bool:
        """Whether the seat to act can tell where every card is."""

    def any_turn(self, config: Any, /) -> tuple[Any, ...]:
        """A value of the type that a user's policy takes, or a ``ConfigError`` if none fits."""

    def is_call(self, p: Any, /) -> bool:
        """Whether a call is due, which a user's policy leaves to the heuristic."""

    def turn_of(self, p: Any, tables: Tables, random: int, /) -> Any:
        """What a user's policy is told."""


class Kernels(Hashable, Protocol):
    """A game's part ``kernels``."""

    @property
    def deal(self) -> DealKernels: ...
    @property
    def match(self) -> MatchKernels: ...
    @property
    def rollouts(self) -> RolloutKernels: ...


def kernels_of(game: object) -> Kernels:
    """The game's kernels, or a ``TypeError`` if it has none."""
    kernels: Kernels | None = part_of(game, "kernels")
    if kernels is None:
        name = getattr(game, "name", "this game")
        raise TypeError(f"This needs a compiled game, and {name} is not one.")
    return kernels


def packed(*positions: Any) -> NDArray[np.void]:
    """Positions of one game as an array of records, which a kernel can take."""
    kind: Any = type(positions[0])
    rows = list(map(attrgetter(*attrs.fields_dict(kind)), positions))
    lengths = tuple([len(value) if isinstance(value, list) else 0 for value in rows[0]])
    return np.array(rows, _record(kind, lengths))


@functools.cache
def _record(kind: type, lengths: tuple[int, ...]) -> np.dtype[np.void]:
    fields = zip(attrs.fields_dict(kind), lengths, strict=True)
    return np.dtype([(name, np.int64, (n,) if n else ()) for name, n in fields], align=True)
