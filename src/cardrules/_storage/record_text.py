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
from cardrules._core.option_text import nearest, option_text, option_types, read_option
from cardrules._core.protocols import AnyGame
from cardrules._storage.games import game_named

_OWN_KEYS = ("game", "seed", "deal")
_ENTRY = re.compile(r"([^\W\d][\w\s.-]{0,100}?)\s*+[:=]\s*+(.*)")
_LINE = re.compile(r"([^\r\n\x85\u2028\u2029]*+)(?:\r{0,2}\n|[\r\x85\u2028\u2029]|\Z)")
_UNSEEN = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_OPTION_VALUE = re.compile(r"true|false|yes|no|on|off|none", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: object) -> FormatError:
        return FormatError(f"Line {self.number}: {cause}")

    def entry(self) -> tuple[str, str]:
        """The key and the value. A line that is not ``key: value`` has the key ``""``."""
        found = _ENTRY.fullmatch(self.text)
        return (_as_key(found[1]), found[2]) if found else ("", "")


class Header(NamedTuple):
    game: AnyGame
    config: Any
    seed: int
    deals: tuple[Hands, ...]


def _as_key(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def _option_keys(game: AnyGame) -> dict[str, str]:
    """Each option's name, under its key."""
    names = option_types(game.Config)
    return {f"config.{name}" if name in _OWN_KEYS else _as_key(name): name for name in names}


def write(header: Header, actions: Iterable[object]) -> str:
    game, config, seed, deals = header
    lines = [f"game: {game.name}", f"seed: {seed}"]
    default = game.Config()
    for key, name in _option_keys(game).items():
        if (value := getattr(config, name)) != getattr(default, name):
            lines.append(f"{key}: {option_text(value)}")
    lines += [f"deal: {' | '.join(map(cards_text, hands))}" for hands in deals]
    return "\n".join([*lines, "", *map(str, actions)]).rstrip("\n") + "\n"


def read(text: str, games: Iterable[AnyGame]) -> tuple[Header, Iterator[Line]]:
    """The header, and the lines of the actions."""
    game = _game_of(text, games)
    keys = [*_OWN_KEYS, *_option_keys(game)]
    lines = itertools.dropwhile(lambda line: _is_title(line, game, keys), _lines(text))
    entries: list[Line] = []
    for line in lines:
        if line.entry()[0] not in keys:
            if not _is_action(line, game):
                _refuse_option(line, keys)
            return _header(game, entries, line), itertools.chain([line], lines)
        entries.append(line)
    return _header(game, entries, None), lines


def _lines(text: str) -> Iterator[Line]:
    """The lines that say something, without their comments."""
    for number, found in enumerate(_LINE.finditer(_UNSEEN.sub("", text)), 1):
        if said := found[1].partition("#")[0].strip():
            yield Line(number, said)


def _game_of(text: str, games: Iterable[AnyGame]) -> AnyGame:
    for line in _lines(text):
        key, name = line.entry()
        if key == "game":
            try:
                return game_named(name.lower(), games)
            except FormatError as error:
                raise line.error(error) from None
    if text.lstrip().startswith("{"):
        raise FormatError("This is JSON, not a record's text. Read it with from_json.")
    raise FormatError("A record names its game in a line such as 'game: president'. This has none.")


def _is_action(line: Line, game: AnyGame) -> bool:
    try:
        game.parse_action(line.text)
    except FormatError:
        return False
    return True


def _is_title(line: Line, game: AnyGame, keys: Sequence[str]) -> bool:
    """Whether a line above the header can be skipped: it is neither an option nor an action."""
    key, value = line.entry()
    if not key:
        first, *rest = line.text.split(maxsplit=2)
        key = _as_key(first[:100]) if len(rest) == 1 else ""
        return not (key in keys and key != "game") and not _is_action(line, game)
    is_value = _OPTION_VALUE.fullmatch(value) or whole_in(value) is not None
    return not is_value and not difflib.get_close_matches(key, keys, n=1, cutoff=0.75)


def _refuse_option(line: Line, keys: Sequence[str]) -> None:
    """Raise if the line was meant as an option."""
    if key := line.entry()[0]:
        raise line.error(f"There is no option {shown(key)}. {nearest(key, keys)}")
    if (key := _as_key(line.text.split(maxsplit=1)[0])) in keys:
        raise line.error(f"Write a colon after {key}.")


def _header(game: AnyGame, entries: Sequence[Line], first_action: Line | None) -> Header:
    names = _option_keys(game)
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
                options[names[key]] = read_option(game.Config, names[key], value)
        except ConfigError as error:
            raise line.error(error) from None
    if first_action and "game" not in places:
        raise first_action.error("The header, with its game: line, goes above the actions.")
    try:
        config = game.Config(**options)
        game.new_game(config, seed=0, deals=deals)
    except (ValueError, TypeError) as error:
        at_fault = re.split("[ ,:]", str(error))[0]
        raise places.get(at_fault, places["game"]).error(error) from None
    if seed is None and not deals:
        raise places["game"].error("The header needs a seed: line, or a deal: line.")
    return Header(game, config, seed or 0, tuple(deals))


def _read_seed(text: str) -> int:
    number = whole_in(text)
    return checked_seed(text if number is None else number)  # type: ignore[arg-type]
