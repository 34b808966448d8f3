"""Building an :class:`IllegalAction`, and the refusals that belong to no one game."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from cardrules._core.errors import IllegalAction, shown
from cardrules._core.protocols import AnyGame


class TableRefusal(StrEnum):
    """Why a table refuses an action, before the game is asked."""

    HOST_ONLY = "host_only"
    NOT_YOUR_SEAT = "not_your_seat"
    STALE = "stale"
    PAUSED = "paused"
    NOT_PAUSED = "not_paused"
    TOO_FAR_BACK = "too_far_back"
    GAME_OVER = "game_over"


_GAME_OVER = "The match is over. Start a new one to play on."

TABLE_SENTENCES = {
    "host_only": "Only the host may do that. Make a move of your own.",
    "not_your_seat": "That action is for seat {seat}. Act only for your own seat.",
    "not_your_seat.spectator": "You are only watching. Take a seat to play.",
    "stale": "The position has changed since you saw it. Look again, then choose your move.",
    "paused": "The match is paused. Wait until the host lets it go on.",
    "not_paused": "The match is not paused. Play on.",
    "too_far_back": "Only actions of this deal can be taken back, and it has had {count}.",
    "game_over": _GAME_OVER,
}

GAME_SENTENCES = {
    "game_over": _GAME_OVER,
    "no_such_seat": "There is no seat {seat}. Name a seat from 0 to {last_seat}.",
    "not_your_turn": "It is not your turn. Wait for seat {to_act}.",
    "card_not_held": "You do not hold {cards}. Choose from your own hand.",
}


def sentence_key(code: StrEnum, details: Mapping[str, Any]) -> str:
    """A code that needs more than one sentence tells them apart by ``details["case"]``."""
    return f"{code}.{details['case']}" if "case" in details else str(code)


def _text(fact: object) -> str:
    if isinstance(fact, tuple):
        return " ".join(map(_text, fact))
    return shown(fact) if type(fact) is int else str(fact)


def refusal(sentences: Mapping[str, str], code: StrEnum, /, **details: object) -> IllegalAction:
    facts = {name: _text(fact) for name, fact in details.items()}
    return IllegalAction(code, sentences[sentence_key(code, details)].format_map(facts), details)


def not_your_seat(seat: int) -> IllegalAction:
    """What a view answers where a move cannot be judged without another seat's cards."""
    return refusal(TABLE_SENTENCES, TableRefusal.NOT_YOUR_SEAT, seat=seat)


def wrong_type(value: object, wanted: str) -> TypeError:
    if isinstance(value, type):
        return TypeError(f"Expected {wanted}, not the class {value.__name__} itself.")
    kind = type(value)
    hint = " Read text with parse_action." if kind is str and "action" in wanted else ""
    package = kind.__module__.split("._")[0]
    name = kind.__qualname__ if package == "builtins" else f"{package}.{kind.__qualname__}"
    return TypeError(f"Expected {wanted}, not {name}.{hint}")


def check_instance(value: object, cls: type) -> None:
    """``cls`` is a class of one of our games, which the error names as ``king.State``."""
    if not isinstance(value, cls):
        raise wrong_type(value, f"a {cls.__module__.split('.')[1]}.{cls.__name__}")


def checked_game(game: AnyGame) -> AnyGame:
    """It catches a game's name or config, and leaves the rest of the protocol to its users."""
    if not (hasattr(game, "Config") or hasattr(game, "new_game")):
        raise wrong_type(game, "a game, such as the module cardrules.president")
    return game


def checked_games(games: Iterable[AnyGame]) -> list[AnyGame]:
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise wrong_type(games, "a list of games for games")
    return [checked_game(game) for game in games]
