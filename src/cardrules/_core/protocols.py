"""What a game supplies, so that tables, records, JSON, bots and the arena can serve it.

A game is any object with these members, and a module will do: ``cardrules.president`` is a
``Game``. States must pickle but games need not, so whatever crosses a process carries a state
and takes the game from it.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from cardrules._core.cards import Card
from cardrules._core.errors import IllegalAction

ConfigT = TypeVar("ConfigT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
SnapshotT = TypeVar("SnapshotT")
MoveT = TypeVar("MoveT")
EventT = TypeVar("EventT")
ConfigT_contra = TypeVar("ConfigT_contra", contravariant=True)
MoveT_co = TypeVar("MoveT_co", covariant=True)
EventT_co = TypeVar("EventT_co", covariant=True)
GameT_co = TypeVar("GameT_co", covariant=True)
StateT_co = TypeVar("StateT_co", covariant=True)
StateT_contra = TypeVar("StateT_contra", contravariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
ActionT_contra = TypeVar("ActionT_contra", contravariant=True)


@runtime_checkable
class Game(Protocol[ConfigT, StateT, ViewT, ActionT, MoveT_co, EventT_co]):
    """The rules of one game. A *move* is an action of a seat, as opposed to the host's."""

    @property
    def name(self) -> str:
        """How records and JSON name the game: one word in lower case."""

    @property
    def Config(self) -> type[ConfigT]:
        """An attrs class or a dataclass, with a default for every option."""

    @property
    def State(self) -> type[StateT]:
        """A frozen class that meets :class:`GameState`."""

    @property
    def View(self) -> type[ViewT]:
        """A frozen class that meets :class:`GameView`."""

    @property
    def Action(self) -> object:
        """The frozen class of the actions, or the union of their classes."""

    @property
    def Event(self) -> object:
        """The frozen class of the events, or their union. Each meets :class:`GameEvent`."""

    def new_game(
        self,
        config: ConfigT,
        /,
        *,
        seed: int | None = None,
        deals: Sequence[Sequence[Sequence[Card]]] = (),
    ) -> StateT:
        """The first state. ``deals[i]`` fixes deal ``i``, and the seed gives the rest."""

    def players(self, config: ConfigT, /) -> int:
        """The number of seats."""

    def apply(self, state: StateT, action: ActionT, /) -> StateT:
        """The next state, or raise :class:`IllegalAction`."""

    def step(self, state: StateT, action: ActionT, /) -> tuple[StateT, tuple[EventT_co, ...]]:
        """As ``apply``, with the events in order."""

    def legal_actions(
        self, state: StateT, seat: int | None = None, /, *, distinct: bool = False
    ) -> tuple[MoveT_co, ...]:
        """Exactly the moves that ``apply`` accepts, in a fixed order."""

    def why_illegal(self, position: StateT | ViewT, action: ActionT, /) -> IllegalAction | None:
        """What ``apply`` would raise."""

    def view(self, state: StateT, seat: int | None, /) -> ViewT:
        """What ``seat`` may know. ``None`` is a spectator."""

    def parse_action(self, text: str, /) -> ActionT:
        """Read ``str(action)`` back, or raise :class:`FormatError`."""

    def seat_of(self, action: ActionT, /) -> int | None:
        """The seat that acts, or ``None`` for an action of the host."""

    def locate_cards(self, state: StateT, /) -> Mapping[int | str, Sequence[Card]]:
        """Where each card is: a hand under its seat, any other pile under a name."""


AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any, Any]
"""A game whose types do not matter."""


@runtime_checkable
class Clocked(Protocol[StateT_contra, ActionT]):
    """A game that a table can time."""

    def timeout_action(self) -> ActionT:
        """What the host applies when the clock runs out."""

    def seconds_allowed(self, state: StateT_contra, /) -> float | None:
        """The length of the clock in this state, or ``None`` for no clock."""

    def restarts_clock(
        self, before: StateT_contra, action: ActionT, after: StateT_contra, /
    ) -> bool:
        """Whether the action starts the clock again. A table's ticket changes with it."""


@runtime_checkable
class Samplable(Protocol[StateT_co, ViewT_contra, ActionT_contra]):
    """A game that a bot can search."""

    def sample(self, view: ViewT_contra, rng: random.Random, /) -> StateT_co:
        """A state that agrees with all that the view holds."""

    def action_key(self, action: ActionT_contra, /) -> Hashable:
        """Equal for actions that differ only in suits that do not matter.

        If that depends on the options, add an optional parameter named ``config``.
        """


@runtime_checkable
class Solvable(Protocol[StateT_contra]):
    """A game whose endings :func:`cardrules.solver.solve` can search."""

    def transposition_key(self, state: StateT_contra, /) -> Hashable:
        """Equal only for states with the same legal moves and scores to the end of the deal.

        The more such states share a key, the less is searched. The state itself will do.
        """


@runtime_checkable
class Restorable(Protocol[StateT, SnapshotT]):
    """A game that stores a checked snapshot in JSON, in place of its state's own fields."""

    @property
    def Snapshot(self) -> type[SnapshotT]:
        """An attrs class or a dataclass."""

    def snapshot(self, state: StateT, /) -> SnapshotT:
        """The state as plain data."""

    def restore(self, snapshot: SnapshotT, /) -> StateT:
        """The state again, or raise :class:`FormatError`."""


class Observer(Protocol[ViewT_contra]):
    """How the views of one config become arrays."""

    @property
    def parts(self) -> Mapping[str, int]:
        """The name and the size of each part of the array, in order."""

    def observe(self, view: ViewT_contra, parts: Mapping[str, Any], /) -> None:
        """Write numbers from -1 to 1 into the parts, which are NumPy arrays of zeros."""


class Encoder(Observer[ViewT_contra], Protocol[ViewT_contra, MoveT]):
    """The action ids and the observations of one config."""

    @property
    def action_count(self) -> int:
        """How many ids there are. They count from 0."""

    def action_id(self, move: MoveT, /) -> int | None:
        """The move's id, or ``None`` if it has none. Each distinct legal move has its own."""

    def action_from_id(self, view: ViewT_contra, seat: int, id: int, /) -> MoveT:
        """The move, legal or not, that an id stands for. ``seat`` is the view's."""


@runtime_checkable
class Encodable(Protocol[ConfigT_contra, ViewT_contra, MoveT]):
    """A game that has action ids and observations. Its views hold their ``config``."""

    def encoder(self, config: ConfigT_contra, /) -> Encoder[ViewT_contra, MoveT]:
        """The config's encoder, or raise :class:`ConfigError` and name the option that has none."""


class OfGame(Protocol[GameT_co]):
    """A state or a view: whatever knows its game.

    ``game`` may be a property or a class attribute. Pyright refuses one marked ``ClassVar``.
    """

    @property
    def game(self) -> GameT_co:
        """The game that this belongs to."""


class GameResult(Protocol):
    """How one deal ended."""

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat scored in that deal. Higher is better, so a penalty is below 0."""


class GameState(OfGame[AnyGame], Protocol):
    """What every game's state has."""

    @property
    def config(self) -> Any:
        """The match's options."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act, ascending. Empty once the match is over."""

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total over the finished deals. Higher is better: the bots play for that."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over, and then seats that have the highest total."""

    @property
    def results(self) -> Sequence[GameResult]:
        """One entry for each finished deal."""

    @property
    def deal_number(self) -> int:
        """The current deal, counted from 0."""


class GameView(OfGame[AnyGame], Protocol[MoveT_co]):
    """What every game's view has."""

    @property
    def seat(self) -> int | None:
        """Whose view it is. ``None`` is a spectator."""

    @property
    def legal_actions(self) -> tuple[MoveT_co, ...]:
        """That seat's legal moves."""


class GameEvent(Protocol):
    """What every game's events have."""

    def for_seat(self, seat: int | None, /) -> Self:
        """The event as ``seat`` may see it. ``None`` is a spectator."""


def part_of(game: object, name: str) -> Any:
    """What a game hands to one shared feature, or ``None`` if it has no such part.

    A game's ``parts`` is any object with an attribute for each part that it has. The feature that
    asks for a part has a protocol that says what it must hold.
    """
    return getattr(getattr(game, "parts", None), name, None)
