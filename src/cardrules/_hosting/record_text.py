"""A record's text: a header of ``key: value`` lines, then one action a line."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cardrules._core.cards import cards_text
from cardrules._core.dealing import Hands, checked_seed, read_deal
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.house_rules import RuleClasses, UnknownRule
from cardrules._core.options import whole_in
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_games
from cardrules._games import game_named
from cardrules._hosting import record_start
from cardrules._hosting.entries import parse_entry
from cardrules._hosting.record_lines import (
    OWN_KEYS,
    PRESET,
    Line,
    fits_a_line,
    lines_of,
    option_keys,
    option_lines,
    preset_options,
    presets_of,
    read_value,
)
from cardrules._hosting.record_start import Header as Header
from cardrules._hosting.record_titles import (
    GOES_BELOW,
    IF_A_TITLE,
    check_title,
    close_key,
    how_to_write,
    no_option,
    option_in,
)

_MOST_TITLE_LINES = 100
_JSON_START = re.compile(r'\s*+\[?\s*+\{\s*+["}]')


def write(header: Header, actions: Iterable[object]) -> str:
    lines = [*_header_lines(header), "", *map(_action_line, actions)]
    return "\n".join(lines).rstrip("\n") + "\n"


def _header_lines(header: Header) -> list[str]:
    game, config, seed, deals, start = header
    position = [] if start is None else record_start.position_lines(start)
    if position is None:
        return [f"game: {game.name}", record_start.state_line(start)]
    lines = [f"game: {game.name}"] if seed is None else [f"game: {game.name}", f"seed: {seed}"]
    lines += option_lines(config)
    lines += [f"deal: {' | '.join(map(cards_text, hands))}" for hands in deals]
    return lines + position


def _action_line(action: object) -> str:
    if not (text := str(action)) or not fits_a_line(text):
        raise FormatError(f"A record takes one action a line, with no #, not {shown(text)}.")
    return text


def read(text: str, games: Iterable[AnyGame], rules: RuleClasses) -> tuple[Header, Iterator[Line]]:
    """The header, and the lines of the actions."""
    game, game_line = _game_of(text, checked_games(games))
    keys = [*OWN_KEYS, *option_keys(game.Config), *([PRESET] if presets_of(game) else [])]
    start_keys = record_start.start_keys(game)
    lines = lines_of(text)
    titles: list[Line] = []
    entries: list[Line] = []
    actions: list[Line] = []
    for line in lines:
        key = line.entry()[0]
        is_above = line.number < game_line.number
        if (key in keys or key in start_keys) and not (is_above and key in ("game", *start_keys)):
            entries.append(line)
        elif (error := _why_no_action(line.text, game, or_table_entry=bool(entries))) is None:
            actions.append(line)
            break
        elif entries and key in start_keys:
            raise line.error(GOES_BELOW.format(key))
        elif entries:
            raise line.error(_why_no_entry(line, [*keys, *start_keys], game) or error)
        elif len(titles) == _MOST_TITLE_LINES:
            raise line.error(error)
        else:
            titles.append(line)
    if game_line not in entries:
        raise actions[0].error("The header, with its game: line, goes above the actions.")
    header = _header(game, entries, game_line, rules)
    for title in titles:
        check_title(title, header, rules)
    return header, itertools.chain(actions, lines)


def _game_of(text: str, games: Sequence[AnyGame]) -> tuple[AnyGame, Line]:
    """The first game that a line names. One such as ``Game: Friday night`` above it is a title."""
    if _JSON_START.match(text):
        raise FormatError("This is JSON, not a record's text. Read it with from_json.")
    first = next(lines_of(text), None)
    fault = FormatError(
        "A record is plain text that names its game in a line such as 'game: president'. "
        + (f"This has none, and starts with {shown(first.text)}." if first else "This is empty.")
    )
    naming = (line for line in lines_of(text) if line.entry()[0] == "game")
    for line in itertools.islice(naming, _MOST_TITLE_LINES):
        name = line.entry()[1].lower()
        try:
            return game_named(name, games), line
        except FormatError as error:
            if len(name.split()) <= 1 or close_key(name, [game.name for game in games]):
                fault = line.error(error)
    raise fault


def _why_no_action(text: str, game: AnyGame, *, or_table_entry: bool = False) -> ValueError | None:
    try:
        parse_entry(game, text) if or_table_entry else game.parse_action(text)
    except ValueError as error:
        return error
    return None


def _why_no_entry(line: Line, keys: Sequence[str], game: AnyGame) -> str | None:
    """What is wrong with a line below the header's start, if more can be said than of an action."""
    key, value = line.entry()
    if key and any(_why_no_action(text, game) is None for text in (value, f"0 {value}")):
        return (
            f"{shown(line.text)} is not an action. A record has no names: start a move with its "
            "seat's number, counted from 0."
        )
    if key:
        return no_option(key, keys)
    meant = option_in(line.text, keys, lambda key, value: True)
    return meant and how_to_write(meant, line)


def _header(game: AnyGame, entries: Sequence[Line], game_line: Line, rules: RuleClasses) -> Header:
    names, start_names = option_keys(game.Config), record_start.start_keys(game)
    places: dict[str, Line] = {}
    preset: dict[str, Any] = {}
    options, deals, seed = {}, list[Hands](), None
    for line in sorted(entries, key=lambda line: line.entry()[0] != PRESET):
        key, value = line.entry()
        name = f"deals[{len(deals)}]" if key == "deal" else key
        if places.setdefault(name, line) is not line:
            raise line.error(f"{key} is already set on line {places[name].number}.")
        try:
            if key == "deal":
                deals.append(read_deal(value, "The deal"))
            elif key == "seed":
                seed = _read_seed(value)
            elif key in names:
                option = names[key]
                options[option] = read_value(game.Config, option, value, rules, preset.get(option))
            elif key == PRESET:
                preset = preset_options(game, value)
        except UnknownRule as error:
            raise line.error(error.for_readers()) from None
        except ConfigError as error:
            is_above = line.number < game_line.number
            raise line.error(f"{error} {IF_A_TITLE}" if is_above else error) from None
    try:
        config = game.Config(**preset | options)
        game.new_game(config, seed=0, deals=deals)
    except Exception as error:  # A game's own checks may raise anything.
        at_fault = re.split("[ ,:]", str(error))[0]
        raise places.get(at_fault, game_line).error(error) from error
    starts = {start_names[key]: line for key, line in places.items() if key in start_names}
    start = None
    if state_line := starts.get(record_start.STATE):
        _refuse_any([line for line in entries if line not in (game_line, state_line)], state_line)
        return record_start.header_at(record_start.read_state_line(game, state_line, rules))
    if starts:
        start = record_start.read_position(game, config, seed or 0, starts)
        record_start.refuse_ambiguous(game, places)
        _refuse_any([line for line in entries if line.entry()[0] == "deal"], starts["position"])
    elif seed is None and not deals:
        raise game_line.error("The header needs a seed: line, or a deal: line.")
    return Header(game, config, seed, tuple(deals), start)


def _refuse_any(lines: Sequence[Line], start: Line) -> None:
    for line in lines:
        raise line.error(
            f"{line.entry()[0]} cannot go with {start.entry()[0]}, on line {start.number}."
        )


def _read_seed(text: str) -> int:
    number = whole_in(text)
    return checked_seed(text if number is None else number)  # type: ignore[arg-type]
