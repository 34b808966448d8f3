"""A release's folder, and values as text with only the fields that the release had."""

import collections
import json
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from cardrules import Card, king, president

HERE = Path(__file__).parent
GAMES = (president, king)
VERSIONS = sorted(path.parent.name for path in HERE.glob("*/api.txt"))


class Match(NamedTuple):
    options: dict
    """The arguments of the config, with ``seed`` and any fixed ``deals``."""
    steps: list[tuple[list[str], str]]
    """Each step's digests, and its action."""


class Release:
    def __init__(self, version):
        self.version, self.folder = version, HERE / version
        self.api = self._read("api.txt").splitlines()
        self.details = json.loads(self._read("details.json"))
        self._fields = _fields_in(self.api)
        self._texts = {}

    def _read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def matches(self, game):
        blocks = [block.splitlines() for block in self._read(f"{game.name}.txt").split("\n\n")]
        return [Match(json.loads(head), list(map(_step, lines))) for head, *lines in blocks]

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
        if type(value) not in self._fields:
            return repr(value)
        # A history repeats its entries at every step. Keeping the value keeps its id in use.
        if id(value) not in self._texts:
            fields = (f"{name}={self.text(getattr(value, name))}" for name in self.fields(value))
            self._texts[id(value)] = value, f"{type(value).__name__}({', '.join(fields)})"
        return self._texts[id(value)][1]

    def fields(self, value):
        return self._fields[type(value)]

    def refusal(self, game, refusal):
        if refusal is None:
            return "legal"
        names = self.details.get(f"{game.name}.{refusal.code}", ())
        details = {name: value for name, value in refusal.details.items() if name in names}
        return f"{refusal.code} {self.text(details)}"


def _step(line):
    digests, _, action = line.partition(" ")
    return digests.split("."), action


def _fields_in(api):
    games, fields = {game.name: game for game in GAMES}, collections.defaultdict(list)
    for line in api:
        match line.split("."):
            case ["cardrules", game, kind, name] if game in games and name.isidentifier():
                if name != "game":
                    fields[getattr(games[game], kind)].append(name)
    return dict(fields)
