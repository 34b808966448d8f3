"""What a run found, as a table, CSV or JSON."""

import csv
import io
import json
import math
import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import attrs

from cardrules._core.errors import ConfigError, shown
from cardrules._core.files import write_file
from cardrules._core.option_text import nearest, option_text, option_types
from cardrules.arena._intervals import CONFIDENCE, Estimate

_NOT_PLAIN_TEXT = re.compile(r"[^\w<]|\d|(true|false) *$", re.IGNORECASE)
"""How a cell begins that a spreadsheet would read as a formula, a number or a truth value."""


@attrs.frozen
class Standing:
    """How one bot did."""

    name: str
    seats: int
    """How many seats it held in each match. Its figures are for one seat."""
    score: Estimate
    """Its total at the end of a match."""
    win_rate: Estimate
    """Its share of the wins, from 0 to 1. Seats that tie share a win."""


@attrs.frozen(kw_only=True, repr=False)
class Result:
    """The standings of a run. It prints as a table, and takes a bot's place or name as an index."""

    game: str
    """The game's name."""
    config: Any
    max_rounds: int
    seed: int
    """Give it to :func:`run` to play the same matches again."""
    deals: int
    """The deals that were finished, with all their matches."""
    matches: int
    standings: tuple[Standing, ...]
    """In the order in which the bots were given. Empty if no deal was finished."""

    def __getitem__(self, bot: int | str) -> Standing:
        if not isinstance(bot, str):
            return self.standings[bot]
        by_name = {standing.name: standing for standing in self.standings}
        if bot not in by_name:
            raise KeyError(f"There is no bot {shown(bot)}. {nearest(bot, by_name)}")
        return by_name[bot]

    def __repr__(self) -> str:
        if not self.standings:
            return f"{self.game}: no deal was finished"
        rows = [("bot", "seats", "score", "95% interval", "wins", "95% interval")]
        largest = max(abs(standing.score.mean) for standing in self.standings)
        digits = ",.1f" if largest >= 20 else ".3f"
        for each in self.standings:
            figures = *_cells(each.score, digits), *_cells(each.win_rate, ".1%")
            rows.append((each.name, str(each.seats), *figures))
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name + " " * (widths[0] - _width(name)), *map(str.rjust, rest, widths[1:])])
            for name, *rest in rows
        ]
        deals = f"{self.deals:,} deal{'s' * (self.deals != 1)}"
        return "\n".join([f"{self.game}: {deals}, {self.matches:,} matches", *lines])

    def to_csv(self) -> str:
        """A row for each bot. A name that a spreadsheet would compute gets a ``'`` in front."""
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        figures = [f"{of}{end}" for of in ("score", "win_rate") for end in ("", "_low", "_high")]
        writer.writerow(["bot", "seats", "deals", "matches", *figures])
        for each in self.standings:
            name = f"'{each.name}" if _NOT_PLAIN_TEXT.match(each.name) else each.name
            numbers = *_finite(each.score).values(), *_finite(each.win_rate).values()
            writer.writerow([name, each.seats, self.deals, self.matches, *numbers])
        return text.getvalue()

    def to_json(self) -> str:
        """The standings, with the options and the seed as text. An infinite bound is ``null``."""
        config_type: type = type(self.config)
        options = option_types(config_type)
        data = {
            **attrs.asdict(self, recurse=False),
            "config": {name: option_text(getattr(self.config, name)) for name in options},
            "seed": str(self.seed),
            "standings": [
                {**attrs.asdict(one), "score": _finite(one.score)} for one in self.standings
            ],
            "confidence": CONFIDENCE,
        }
        return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ``.csv`` or a ``.json`` file, whole or not at all."""
        suffix = checked_suffix(path)
        text = self.to_csv() if suffix == ".csv" else self.to_json()
        if suffix == ".csv" and not text.isascii():
            text = "\ufeff" + text  # Without this mark Excel does not read UTF-8.
        write_file(path, text)


def checked_suffix(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise ConfigError(f"Results are saved as .csv or .json, not as {shown(os.fspath(path))}.")
    return suffix


def _cells(estimate: Estimate, spec: str) -> tuple[str, str]:
    interval = f"{estimate.low:z{spec}} to {estimate.high:z{spec}}"
    return f"{estimate.mean:z{spec}}", interval if math.isfinite(estimate.low) else "unknown"


def _finite(estimate: Estimate) -> dict[str, float | None]:
    return {key: x if math.isfinite(x) else None for key, x in attrs.asdict(estimate).items()}


def _width(text: str) -> int:
    """In a terminal's cells."""
    spacing = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)
