"""A record's text: a header of ``key: value`` lines, then one action a line."""

import difflib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cardrules._core.cards import cards_text
from cardrules._core.dealing import Hands, checked_seed, read_deal
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.numbers import whole_in
from cardrules._core.protocols import AnyGame
from cardrules._core.stored_rules import RuleClasses, UnknownRule
from cardrules._core.suggestions import nearest
from cardrules._games import game_named
from cardrules._hosting.record_lines import Line, as_key, fits_a_line, lines_of
from cardrules._hosting.record_options import OWN_KEYS, option_keys, read_value, write_value

_MOST_TITLE_LINES = 100
_OPTION_VALUE = re.compile(r"true|false|yes|no|on|off|none|[-+]?[0-9]+", re.IGNORECASE)


class Header(NamedTuple):
    game: AnyGame
    config: Any
    seed: int
    deals: tuple[Hands, ...]


def write(header: Header, actions: Iterable[object]) -> str:
    game, config, seed, deals = header
    lines = [f"game: {game.name}", f"seed: {seed}"]
    default = game.Config()
    for key, name in option_keys(game.Config).items():
        if getattr(config, name) != getattr(default, name):
            lines.append(f"{key}: {write_value(config, name)}")
    lines += [f"deal: {' | '.join(map(cards_text, hands))}" for hands in deals]
    return "\n".join([*lines, "", *map(_action_line, actions)]).rstrip("\n") + "\n"


def _action_line(action: object) -> str:
    if not (text := str(action)) or not fits_a_line(text):
        raise FormatError(f"A record takes one action a line, with no #, not {shown(text)}.")
    return text


def read(text: str, games: Iterable[AnyGame], rules: RuleClasses) -> tuple[Header, Iterator[Line]]:
    """The header, and the lines of the actions."""
    game = _game_of(text, games)
    keys = [*OWN_KEYS, *option_keys(game.Config)]
    lines = lines_of(text)
    entries: list[Line] = []
    for index, line in enumerate(lines):
        if line.entry()[0] in keys:
            entries.append(line)
        elif (error := _why_no_action(line, game)) is None:
            return _header(game, entries, line, rules), itertools.chain([line], lines)
        elif key := _meant_key(line, keys, in_header=bool(entries)):
            if key in keys:
                raise line.error(f"Write a colon after {key}.")
            raise line.error(f"There is no option {shown(key)}. {nearest(key, keys)}")
        elif entries or index >= _MOST_TITLE_LINES:
            raise line.error(error)
    return _header(game, entries, None, rules), lines


def _game_of(text: str, games: Iterable[AnyGame]) -> AnyGame:
    for line in lines_of(text):
        key, name = line.entry()
        if key == "game":
            try:
                return game_named(name.lower(), games)
            except FormatError as error:
                raise line.error(error) from None
    if text.lstrip().startswith("{"):
        raise FormatError("This is JSON, not a record's text. Read it with from_json.")
    raise FormatError("A record names its game in a line such as 'game: president'. This has none.")


def _why_no_action(line: Line, game: AnyGame) -> ValueError | None:
    try:
        game.parse_action(line.text)
    except ValueError as error:
        return error
    return None


def _meant_key(line: Line, keys: Sequence[str], *, in_header: bool) -> str | None:
    """The option that a line seems meant to set. Above the header, any other line is a title."""
    key, value = line.entry()
    if key and (in_header or _OPTION_VALUE.fullmatch(value)):
        return key
    if not key:
        first, *rest = line.text.split(maxsplit=2)
        key = as_key(first[:100])
        if not in_header and (len(rest) != 1 or key == "game"):
            return None
    return key if difflib.get_close_matches(key, keys, n=1, cutoff=0.75) else None


def _header(
    game: AnyGame, entries: Sequence[Line], first_action: Line | None, rules: RuleClasses
) -> Header:
    names = option_keys(game.Config)
    places: dict[str, Line] = {}
    options, deals, seed = {}, list[Hands](), None
    for line in entries:
        key, value = line.entry()
        name = f"deals[{len(deals)}]" if key == "deal" else key
        if places.setdefault(name, line) is not line:
            raise line.error(f"{key} is already set on line {places[name].number}.")
        try:
            if key == "deal":
                deals.append(read_deal(value, "The deal"))
            elif key == "seed":
                seed = _read_seed(value)
            elif key != "game":
                options[names[key]] = read_value(game.Config, names[key], value, rules)
        except UnknownRule as error:
            raise line.error(error.for_readers()) from None
        except ConfigError as error:
            raise line.error(error) from None
    if first_action and "game" not in places:
        raise first_action.error("The header, with its game: line, goes above the actions.")
    try:
        config = game.Config(**options)
        game.new_game(config, seed=0, deals=deals)
    except Exception as error:  # A game's own checks may raise anything.
        at_fault = re.split("[ ,:]", str(error))[0]
        raise places.get(at_fault, places["game"]).error(error) from error
    if seed is None and not deals:
        raise places["game"].error("The header needs a seed: line, or a deal: line.")
    return Header(game, config, seed or 0, tuple(deals))


def _read_seed(text: str) -> int:
    number = whole_in(text)
    return checked_seed(text if number is None else number)  # type: ignore[arg-type]
