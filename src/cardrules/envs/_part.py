"""What the frameworks need of a game, beyond its rules and its arrays."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, runtime_checkable

import attrs

from cardrules._core.autoplay import winning_sign
from cardrules._core.cards import Card, cards_text
from cardrules._core.errors import ConfigError
from cardrules._core.game_tree import Limits
from cardrules._core.own_states import example_state
from cardrules._core.protocols import AnyGame, ConfigT_contra, StateT, ViewT_contra, part_of
from cardrules._games import OUR_GAMES


@runtime_checkable
class Expandable(Protocol[ConfigT_contra, StateT, ViewT_contra]):
    """A game that can be expanded into a tree, in which chance deals one card at a time."""

    def limits(self, config: ConfigT_contra, /) -> Limits:
        """The bounds of a match."""

    def redeal(self, state: StateT, deck: Sequence[Card], /) -> StateT:
        """A state at the start of a deal, dealt again as if the shuffle had given ``deck``."""

    def view_text(self, view: ViewT_contra, /) -> str:
        """All that the seat has seen of this deal, in order."""


class FrameworksPart(Expandable[Any, Any, Any], Protocol):
    """A game's part ``frameworks``: all of :class:`Expandable`, and what makes its tree exact."""

    def check_served(self, config: Any, /) -> None:
        """Raise a :class:`ConfigError` that names an option which no environment can play."""

    def table_sizes(self, config: Any, /) -> tuple[int, int]:
        """The fewest and the most seats that the game's name stands for."""

    def with_an_end(self, config: Any, max_rounds: int, /) -> Any:
        """The config, with a limit of ``max_rounds`` if it has none."""

    def one_deal(self, view: Any, /) -> tuple[Any, Limits]:
        """A config with the ids and arrays of the view's, and the bounds of the view's deal."""

    def cards_dealt(self, state: Any, /) -> int | None:
        """How many cards of a shuffled deck matter to the deal that begins. ``None`` is all."""

    def dealt_places(self, state: Any, seat: int, /) -> slice:
        """Which cards of a shuffled deck the seat sees as they are dealt."""

    def stage_text(self, state: Any, /) -> str:
        """What follows the deal's number, in the first line of a position's text."""

    def hand_text(self, cards: Iterable[Card], config: Any, /) -> str:
        """Some cards as ``view_text`` writes them."""

    def move_text(self, move: Any, config: Any, /) -> str:
        """A move as ``view_text`` writes it."""

    def sees(self, state: Any, move: Any, seat: int | None, /) -> bool:
        """Whether the seat is sure to see all of a move that is made in this state."""


@attrs.frozen
class _Defaults:
    """The part of a game that hands over none. The game itself may be :class:`Expandable`."""

    game: Any

    def limits(self, config: Any) -> Limits:
        """A tree asks this first, and so here a game that cannot be expanded is refused."""
        game = self.game
        if missing := [it for it in ("limits", "redeal", "view_text") if not hasattr(game, it)]:
            raise ConfigError(f"{game.name} is not Expandable: it has no {' or '.join(missing)}.")
        limits: Limits = game.limits(config)
        return limits

    def redeal(self, state: Any, deck: Sequence[Card]) -> Any:
        return self.game.redeal(state, deck)

    def view_text(self, view: Any) -> str:
        return str(self.game.view_text(view))

    def check_served(self, config: Any) -> None:
        """Only the game's encoder can refuse a config."""

    def table_sizes(self, config: Any) -> tuple[int, int]:
        return self.game.players(config), self.game.players(config)

    def with_an_end(self, config: Any, max_rounds: int) -> Any:
        """The game's own ``limits`` end the match."""
        return config

    def one_deal(self, view: Any) -> tuple[Any, Limits]:
        """The whole match stands in for it."""
        return view.config, self.limits(view.config)

    def cards_dealt(self, state: Any) -> None:
        return None

    def dealt_places(self, state: Any, seat: int) -> slice:
        """A seat sees no card until all are dealt."""
        return slice(0)

    def stage_text(self, state: Any) -> str:
        return ""

    def hand_text(self, cards: Iterable[Card], config: Any) -> str:
        return cards_text(sorted(cards))

    def move_text(self, move: Any, config: Any) -> str:
        return str(move)

    def sees(self, state: Any, move: Any, seat: int | None) -> bool:
        """Any move may be its seat's secret."""
        return bool(seat == self.game.seat_of(move))


def frameworks_part(game: AnyGame) -> FrameworksPart:
    part: FrameworksPart | None = part_of(game, "frameworks")
    return part or _Defaults(game)


def served_state(game: AnyGame, config: object) -> Any:
    """A first state under the config, which must be one that the environments can play."""
    first = example_state(game, config)
    frameworks_part(game).check_served(first.config)
    return first


def reward_sign(state: Any) -> int:
    """What a score is multiplied by to give a reward: -1 if the lowest total wins, or else 1."""
    return 1 if state.game in OUR_GAMES else winning_sign(state.game, state.config)


def full_text(state: Any) -> str:
    """The position with every hand, for a person who watches or debugs."""
    game, piles = state.game, state.game.locate_cards(state)
    lines = [f"deal {state.deal_number}{frameworks_part(game).stage_text(state)}"]
    for seat, score in enumerate(state.scores):
        points = "point" if abs(score) == 1 else "points"
        lines.append(f"seat {seat}, {score} {points}: {cards_text(piles[seat])}")
    if hasattr(state, "history"):
        lines.append(f"history: {', '.join(map(str, state.history))}")
    else:
        lines += [f"{name}: {cards_text(piles[name])}" for name in piles if isinstance(name, str)]
    return "\n".join(map(str.rstrip, lines))
