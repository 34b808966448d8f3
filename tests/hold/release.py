"""The last release's folder, and values as text with only the fields that the release had.

Classes are known by their public names alone, so they may move, merge, or gain bases and fields.
"""

import json
import re
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from cardrules import Card, king, president

HERE = Path(__file__).parent
GAMES = (president, king)


class Match(NamedTuple):
    options: dict
    """The arguments of the config, with ``seed`` and any fixed ``deals``."""
    steps: list[tuple[list[str], str]]
    """Each step's digests, and its action."""


class Release:
    def __init__(self):
        (self.folder,) = [path.parent for path in HERE.glob("*/api.txt")]
        self.version = self.folder.name
        self.api = self._read("api.txt").splitlines()
        self.details = json.loads(self._read("details.json"))
        self._writers = {game: _Writer(game, self.api) for game in GAMES}

    def _read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def matches(self, game):
        blocks = [block.splitlines() for block in self._read(f"{game.name}.txt").split("\n\n")]
        return [Match(json.loads(head), list(map(_step, lines))) for head, *lines in blocks]

    def text(self, game, value):
        return self._writers[game].text(value)

    def refusal(self, game, refusal):
        if refusal is None:
            return "legal"
        names = self.details.get(f"{game.name}.{refusal.code}", ())
        details = {name: value for name, value in refusal.details.items() if name in names}
        return f"{refusal.code} {self.text(game, details)}"


def _step(line):
    digests, _, action = line.partition(" ")
    return digests.split("."), action


class _Writer:
    """One game's values, in the words that the digests were taken of."""

    def __init__(self, game, api):
        self._fields, self._arguments, self._texts = {}, {}, {}
        for line in api:
            if found := re.fullmatch(rf"cardrules\.{game.name}\.([A-Z]\w*)\.(\w+)", line):
                if found[2] != "game":
                    self._fields.setdefault(found[1], []).append(found[2])
            elif found := re.match(rf"cardrules\.{game.name}\.(?:rules\.)?(\w+)\(self", line):
                self._arguments[found[1]] = re.findall(r", (\w+)", line)

    def text(self, value):
        if isinstance(value, Enum):
            return f"{type(value).__name__}.{value.name}"
        if value is None or isinstance(value, int | float | str | Card):
            return str(value)
        if isinstance(value, tuple):
            return f"({', '.join(map(self.text, value))})"
        if isinstance(value, list):
            return f"[{', '.join(map(self.text, value))}]"
        if isinstance(value, frozenset):
            return f"{{{', '.join(sorted(map(self.text, value)))}}}"
        if isinstance(value, Mapping):
            return self.text(sorted(value.items()))
        kind = type(value).__name__
        if kind not in self._fields:
            return self._as_call(value)
        # A history repeats its entries at every step. Keeping the value keeps its id in use.
        if id(value) not in self._texts:
            fields = (self._field(value, name) for name in self._fields[kind])
            self._texts[id(value)] = value, f"{kind}({', '.join(fields)})"
        return self._texts[id(value)][1]

    def _field(self, value, name):
        write = self._as_call if name == "results" else self.text
        return f"{name}={write(getattr(value, name))}"

    def _as_call(self, value):
        """A state's results and a config's rules are spelt as the release's ``repr`` had them."""
        if isinstance(value, Enum):
            return f"<{type(value).__name__}.{value.name}: {value.value!r}>"
        if value is None or isinstance(value, int | str | king.Terms):
            return repr(value)
        if isinstance(value, Sequence):
            return f"({', '.join(map(self._as_call, value))}{',' * (len(value) == 1)})"
        kind = type(value).__name__
        names = [name for name in self._arguments.get(kind, ()) if name != "unscored"]
        held = [getattr(value, name) for name in names]
        if kind == "Declare":
            held = [each.value if isinstance(each, Enum) else each for each in held]
        pairs = zip(names, map(self._as_call, held), strict=True)
        return f"{kind}({', '.join(f'{name}={text}' for name, text in pairs)})"
