"""Where a record starts, and the header of one that does not begin at the first deal.

A position has a ``position:`` line with its hands, and a line for each other argument of the
game's ``position``. Any other state is one ``state:`` line of JSON.
"""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from cardrules._core.cards import cards_text
from cardrules._core.dealing import Hands
from cardrules._core.engine import BaseState
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.features import game_file
from cardrules._core.house_rules import RuleClasses
from cardrules._core.protocols import AnyGame
from cardrules._games import OUR_GAMES
from cardrules._hosting.record_lines import Line
from cardrules._hosting.record_options import option_keys
from cardrules._storage.misfit import Misfit, object_in
from cardrules._storage.option_text import option_text, option_types, read_option
from cardrules._storage.position import read_state, write_state
from cardrules._storage.read import Reader
from cardrules._storage.text import dump, load

POSITION, STATE = "position", "state"


class Header(NamedTuple):
    game: AnyGame
    config: Any
    seed: int | None
    """``None`` if the header has none. The deals are then those of seed 0."""
    deals: tuple[Hands, ...]
    start: Any = None
    """The first state, unless it is the one that ``new_game`` gives."""


def seed_and_deals(state: Any) -> tuple[int, Any]:
    """Those of the state's match. A user's state need not say, and then has seed 0 and none."""
    if not isinstance(state, BaseState):
        return 0, ()
    return state._match.seed, state._match.deals


def most_deals(game: AnyGame, config: Any) -> int | None:
    """``None`` if the match has no limit, or is of a user's game, which does not say."""
    return _file(game).most_deals(config) if game in OUR_GAMES else None


def start_keys(game: AnyGame) -> dict[str, str]:
    """Each line's name, under its key. One that an option has taken starts with ``position.``."""
    names = [STATE]
    if game in OUR_GAMES:
        names += [POSITION, *option_types(_file(game).PositionLines)]
    taken = option_keys(game.Config)
    return {f"{POSITION}.{name}" if name in taken else name: name for name in names}


def _file(game: AnyGame) -> Any:
    return game_file("cardrules._hosting", game)


def position_lines(state: Any) -> list[str] | None:
    """``None`` unless they would give just this state."""
    game = state.game
    if game not in OUR_GAMES:
        return None
    given, hands = _file(game).position_lines(state), " | ".join(map(cards_text, state.hands))
    keys = {name: key for key, name in start_keys(game).items()}
    values = {
        name: getattr(given, name)
        for name in option_types(type(given))
        if getattr(given, name) != getattr(type(given)(), name)
    }
    with contextlib.suppress(ConfigError):
        if game.position(state.config, hands, seed=state.seed, **values) == state:
            rest = [f"{keys[name]}: {option_text(value)}" for name, value in values.items()]
            return [f"{POSITION}: {hands.strip()}", *rest]
    return None


def state_line(state: Any) -> str:
    key = next(key for key, name in start_keys(state.game).items() if name == STATE)
    return f"{key}: " + dump(write_state(state)).replace("#", "\\u0023")


def read_state_line(game: AnyGame, line: Line, rules: RuleClasses) -> Any:
    try:
        return read_state(object_in(load(line.entry()[1])), game, Reader(rules))
    except (FormatError, Misfit) as error:
        raise line.error(f"state cannot be read from its JSON. {error}") from None


def reads_as(game: AnyGame, name: str, text: str) -> Any:
    """What ``text`` would set on the position's line of this name, or ``None`` if nothing."""
    if name in (POSITION, STATE):
        return text if "|" in text else None
    lines = _file(game).PositionLines
    with contextlib.suppress(ConfigError):
        if (value := read_option(lines, name, text)) != getattr(lines(), name):
            return value
    return None


def refuse_ambiguous(game: AnyGame, lines: Mapping[str, Line]) -> None:
    """Refuse an option's line that may as well be meant for the position. Keys name the lines."""
    for key, name in start_keys(game).items():
        line = lines.get(name)
        if line and key not in lines and reads_as(game, name, line.entry()[1]) is not None:
            raise line.error(
                f"{name} is ambiguous beside a position: it may mean the option, or that one is in "
                f"force now. Say which holds now, with '{key}: true' or '{key}: false'."
            )


def read_position(game: Any, config: Any, seed: int, lines: Mapping[str, Line]) -> Any:
    """``lines`` are under their names."""
    if POSITION not in lines:
        name, line = next(iter(lines.items()))
        raise line.error(f"{name} needs a {POSITION}: line, with each seat's cards.")
    values = {}
    for name, line in lines.items():
        try:
            if name != POSITION:
                values[name] = read_option(_file(game).PositionLines, name, line.entry()[1])
        except ConfigError as error:
            raise line.error(error) from None
    try:
        return game.position(config, lines[POSITION].entry()[1], seed=seed, **values)
    except ConfigError as error:
        at_fault = next((name for name in lines if str(error).startswith(name)), POSITION)
        raise lines[at_fault].error(error) from None
