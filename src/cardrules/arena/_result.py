"""What a run, a comparison or a tournament found, as a table, CSV or JSON."""

import csv
import io
import json
import math
import os
import re
import unicodedata
from pathlib import Path
from typing import Any, Literal, cast

import attrs

from cardrules._core.errors import ConfigError, nearest, shown
from cardrules._storage.files import write_file
from cardrules._storage.option_text import option_text, option_types
from cardrules.arena._statistics import CONFIDENCE, Estimate

_NOT_PLAIN_TEXT = re.compile(r"[^\w<]|\d|(true|false) *$", re.IGNORECASE)
"""How a cell begins that a spreadsheet would read as a formula, a number or a truth value."""
_LONGEST_FAILURE = 300

Verdict = Literal["better", "worse", "equal", "undecided"]

NEW, OLD, FIELD = range(3)
"""The entrants of a comparison."""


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
    forfeits: int = attrs.field(default=0, kw_only=True)
    """How many matches it lost by failing, which it can only under ``forfeit=True``."""
    first_failure: str | None = attrs.field(default=None, kw_only=True, eq=False)
    """What it did wrong in the first of those."""
    seconds_per_move: float | None = attrs.field(default=None, kw_only=True, eq=False)
    """Its mean time on the clock, or ``None`` if it never answered. ``==`` ignores this."""


@attrs.frozen(kw_only=True, repr=False)
class Result:
    """The standings of a run. It prints as a table, and takes a bot's place or name as an index."""

    game: str
    """The game's name."""
    config: Any
    max_rounds: int
    forfeit: bool = False
    """Whether a bot that failed lost that match, and did not stop the run."""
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
        cells = [self._cells(each) + self._conduct(each) for each in self.standings]
        rows = [("bot", *(heading for heading, _ in cells[0]))]
        for standing, row in zip(self.standings, cells, strict=True):
            rows.append((standing.name, *(text for _, text in row)))
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name + " " * (widths[0] - _width(name)), *map(str.rjust, rest, widths[1:])])
            for name, *rest in rows
        ]
        deals = f"{self.deals:,} deal{'s' * (self.deals != 1)}"
        matches = f"{self.matches:,} match{'es' * (self.matches != 1)}"
        failures = [
            f"In its first forfeit, {each.name} {each.first_failure}"
            for each in self.standings
            if each.first_failure
        ]
        return "\n".join([f"{self.game}: {deals}, {matches}", *lines, *failures])

    @property
    def _score_format(self) -> str:
        return "z,.1f" if max(abs(each.score.mean) for each in self.standings) >= 20 else "z.3f"

    def _cells(self, standing: Standing) -> list[tuple[str, str]]:
        """A row of the printed table, with the heading of each cell."""
        return [
            ("seats", str(standing.seats)),
            *_cells_of("score", standing.score, self._score_format),
            *_cells_of("wins", standing.win_rate, ".1%"),
        ]

    def _conduct(self, standing: Standing) -> list[tuple[str, str]]:
        """The last cells of every kind of table."""
        forfeits = [("forfeits", f"{standing.forfeits:,}")] if self.forfeit else []
        seconds = standing.seconds_per_move
        return [*forfeits, ("ms/move", "unknown" if seconds is None else f"{1000 * seconds:,.3f}")]

    def _csv_row(self, standing: Standing) -> dict[str, object]:
        return {
            "bot": spreadsheet_text(standing.name),
            "seats": standing.seats,
            "deals": self.deals,
            "matches": self.matches,
            **_columns_of("score", standing.score),
            **_columns_of("win_rate", standing.win_rate),
        }

    def to_csv(self) -> str:
        """A row for each bot. A name that a spreadsheet would compute gets a ``'`` in front."""
        rows = [self._csv_row(each) | _conduct_columns(each) for each in self.standings]
        unknown = Estimate(math.nan, math.nan, math.nan)
        nobody = Standing("", 0, unknown, unknown)
        headings = rows[0] if rows else Result._csv_row(self, nobody) | _conduct_columns(nobody)
        text = io.StringIO()
        writer = csv.DictWriter(text, list(headings), quoting=csv.QUOTE_NONNUMERIC)
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    def to_json(self) -> str:
        """The standings, with the options and the seed as text. An infinite bound is ``null``."""
        config_type: type = type(self.config)
        options = {name: getattr(self.config, name) for name in option_types(config_type)}
        as_text = attrs.evolve(self, config={k: option_text(v) for k, v in options.items()})
        data = attrs.asdict(as_text, value_serializer=lambda _, __, value: _finite(value))
        data["seed"] = str(self.seed)
        data.setdefault("confidence", CONFIDENCE)
        return json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ``.csv`` or a ``.json`` file, whole or not at all."""
        suffix = checked_suffix(path)
        text = self.to_csv() if suffix == ".csv" else self.to_json()
        if suffix == ".csv" and not text.isascii():
            text = "\ufeff" + text  # Without this mark Excel does not read UTF-8.
        write_file(path, text)


@attrs.frozen(kw_only=True, repr=False)
class Comparison(Result):
    """A :class:`Result` whose standings are the new bot and the old one, with a verdict.

    All its intervals allow for the early stop, so they are wider than those of :func:`run`.
    """

    verdict: Verdict
    """What the new bot is: ``"better"``, ``"worse"``, ``"equal"`` to within the margin, or
    ``"undecided"`` if the deals ran out first."""
    difference: Estimate
    """The new bot's mean score less the old one's."""
    confidence: float
    """The level of the intervals, such as 0.95."""
    margin: float
    """The difference in score that was given as too small to matter."""

    def __repr__(self) -> str:
        if not self.standings:
            return super().__repr__()
        new, old = (standing.name for standing in self.standings)
        verdicts = {
            "better": f"{new} is better than {old}.",
            "worse": f"{new} is worse than {old}.",
            "equal": f"{new} is within {self.margin:g} of {old}.",
            "undecided": f"These deals do not tell {new} from {old}.",
        }
        spec = self._score_format
        difference = f"{self.difference.mean:+{spec}}"
        interval = f"{self.confidence * 100:g}% interval {_interval_text(self.difference, spec)}"
        lines = [f"difference in score: {difference}, {interval}", verdicts[self.verdict]]
        return "\n".join([super().__repr__(), *lines])

    def _cells(self, standing: Standing) -> list[tuple[str, str]]:
        """Without intervals: whether those overlap is not the test."""
        return [cell for cell in super()._cells(standing) if cell[0] in ("score", "wins")]

    def _csv_row(self, standing: Standing) -> dict[str, object]:
        answer = {**_columns_of("difference", self.difference), "verdict": self.verdict}
        return super()._csv_row(standing) | (answer if standing is self[NEW] else {})


@attrs.frozen
class RatedStanding(Standing):
    """How one bot did in a tournament. ``seats`` is the most that it held in one match."""

    rating: Estimate
    """On the Elo scale, with 0 as the mean of these bots."""


@attrs.frozen(kw_only=True, repr=False)
class Tournament(Result):
    """A :class:`Result` with ratings."""

    standings: tuple[RatedStanding, ...]
    """From the best rating down. Empty if no deal was finished."""

    def __getitem__(self, bot: int | str) -> RatedStanding:
        return cast(RatedStanding, super().__getitem__(bot))

    def _cells(self, standing: Standing) -> list[tuple[str, str]]:
        _seats, *figures = super()._cells(standing)
        return [*_cells_of("rating", self[standing.name].rating, "+z.0f"), *figures]

    def _csv_row(self, standing: Standing) -> dict[str, object]:
        return super()._csv_row(standing) | _columns_of("rating", self[standing.name].rating)


def checked_suffix(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise ConfigError(f"Results are saved as .csv or .json, not as {shown(os.fspath(path))}.")
    return suffix


def spreadsheet_text(name: str) -> str:
    return f"'{name}" if _NOT_PLAIN_TEXT.match(name) else name


def one_line(text: str) -> str:
    """A bot's own words, short and with nothing that a terminal would obey."""
    short = text if len(text) <= _LONGEST_FAILURE else text[:_LONGEST_FAILURE] + "..."
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in short)


def _conduct_columns(standing: Standing) -> dict[str, object]:
    return {"forfeits": standing.forfeits, "seconds_per_move": standing.seconds_per_move}


def _cells_of(heading: str, estimate: Estimate, spec: str) -> list[tuple[str, str]]:
    return [(heading, f"{estimate.mean:{spec}}"), ("95% interval", _interval_text(estimate, spec))]


def _interval_text(estimate: Estimate, spec: str) -> str:
    is_known = math.isfinite(estimate.high - estimate.low)
    return f"{estimate.low:{spec}} to {estimate.high:{spec}}" if is_known else "unknown"


def _columns_of(name: str, estimate: Estimate) -> dict[str, object]:
    names = name, f"{name}_low", f"{name}_high"
    return dict(zip(names, map(_finite, attrs.astuple(estimate)), strict=True))


def _finite(value: object) -> object:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _width(text: str) -> int:
    """In a terminal's cells."""
    spacing = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)
