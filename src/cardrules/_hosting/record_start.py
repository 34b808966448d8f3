"""Where a record starts, and the header of one that does not begin at the first deal.

A position has a ``position:`` line with its hands, and a line for each other argument of the
game's ``position``. Any other state is one ``state:`` line of JSON.
"""

import contextlib
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from cardrules._core.cards import cards_text
from cardrules._core.dealing import Hands
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.house_rules import RuleClasses
from cardrules._core.protocols import AnyGame
from cardrules._core.snapshot import standing_before
from cardrules._hosting.record_lines import Line, option_keys
from cardrules._storage.games import storage_of
from cardrules._storage.json_text import Misfit, dump_in_line, load, object_in
from cardrules._storage.option_text import option_text, option_types, read_option
from cardrules._storage.position import read_state, write_state
from cardrules._storage.read import Reader

POSITION, STATE = "position", "state"


class Header(NamedTuple):
    game: AnyGame
    config: Any
    seed: int | None
    """``None`` if the header has none. The deals are then those of seed 0."""
    deals: tuple[Hands, ...]
    start: Any = None
    """The first state, unless it is the one that ``new_game`` gives."""


def header_at(state: Any) -> Header:
    """The header of a record that starts at this state.

    Seed 0 is what a header without a seed deals from, so it counts as none. A game without the
    part ``storage`` keeps its seed to itself, and 0 is written in its place.
    """
    game, config = state.game, state.config
    if storage_of(game) is None:
        return Header(game, config, 0, (), state)
    saved = game.snapshot(state)
    is_first = state == game.new_game(config, seed=saved.seed, deals=saved.deals)
    return Header(game, config, saved.seed or None, saved.deals, None if is_first else state)


def is_set_up(state: Any) -> bool:
    """Whether the state's deal began at a position, so that no seed gave its hands."""
    return state.game.snapshot(state).start is not None


def first_events(state: Any) -> list[Any]:
    """The state's deal so far. Without the part ``storage``, that is only any ``deal_event``."""
    game = state.game
    if (part := storage_of(game)) is None:
        return [game.deal_event(state)] if hasattr(game, "deal_event") else []
    saved = game.snapshot(state)
    scores, results = standing_before(saved)
    state = game.restore(attrs.evolve(saved, scores=scores, results=results, history=()))
    events = list(part.opening_events(state))
    for action in saved.history:
        state, more = game.step(state, action)
        events += more
    return events


def start_keys(game: AnyGame) -> dict[str, str]:
    """Each line's name, under its key. One that an option has taken starts with ``position.``."""
    names = [STATE]
    if storage_of(game):
        names += [POSITION, *option_types(_lines_class(game))]
    taken = option_keys(game.Config)
    return {f"{POSITION}.{name}" if name in taken else name: name for name in names}


def _lines_class(game: AnyGame) -> Any:
    part = storage_of(game)
    assert part is not None, "Only a game with this part has the keys of a position."
    return part.PositionLines


def position_lines(state: Any) -> list[str] | None:
    """``None`` unless they would give just this state."""
    game = state.game
    if (part := storage_of(game)) is None:
        return None
    given, hands = part.position_lines(state), " | ".join(map(cards_text, state.hands))
    keys = {name: key for key, name in start_keys(game).items()}
    values, defaults = (attrs.asdict(each, recurse=False) for each in (given, type(given)()))
    with contextlib.suppress(ConfigError):
        if game.position(state.config, hands, seed=state.seed, **values) == state:
            rest = [
                f"{keys[name]}: {option_text(value)}"
                for name, value in values.items()
                if value != defaults[name]
            ]
            return [f"{POSITION}: {hands.strip()}", *rest]
    return None


def state_line(state: Any) -> str:
    key = next(key for key, name in start_keys(state.game).items() if name == STATE)
    return f"{key}: " + dump_in_line(write_state(state))


def read_state_line(game: AnyGame, line: Line, rules: RuleClasses) -> Any:
    try:
        return read_state(object_in(load(line.entry()[1])), game, Reader(rules))
    except (FormatError, Misfit) as error:
        raise line.error(f"state cannot be read from its JSON. {error}") from None


def reads_as(game: AnyGame, name: str, text: str) -> Any:
    """What ``text`` would set on the position's line of this name, or ``None`` if nothing."""
    if name in (POSITION, STATE):
        return text if "|" in text else None
    lines = _lines_class(game)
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
    values = attrs.asdict(_lines_class(game)(), recurse=False)
    for name, line in lines.items():
        try:
            if name != POSITION:
                values[name] = read_option(_lines_class(game), name, line.entry()[1])
        except ConfigError as error:
            raise line.error(error) from None
    try:
        return game.position(config, lines[POSITION].entry()[1], seed=seed, **values)
    except ConfigError as error:
        at_fault = next((name for name in lines if str(error).startswith(name)), POSITION)
        raise lines[at_fault].error(error) from None
