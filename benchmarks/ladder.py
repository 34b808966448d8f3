"""Each bot against a table of another: python benchmarks/ladder.py [NAME[=DEALS] ...] [--write]

A NAME is a row such as "search", or one cell of it such as "search/king". --list shows them all,
and with no NAME all are played. --write keeps the new figures beside the older ones in
docs/figures/ladder.json, and from those writes docs/figures/ladder.md and docs/_static/ladder.svg.
Some budgets are in seconds, so give it a machine that is otherwise idle.
"""

import argparse
import functools
import json
import os
import secrets
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import attrs
from matplotlib.figure import Figure
from report import DOCS, KING, PRESIDENT, machine, table, write
from rival import heuristic_010
from rival.club import club_player
from timed_ismcts import TimedISMCTS

from cardrules import AnyGame, arena, king, president
from cardrules.bots import Bot, SearchBot, heuristic_bot, random_bot
from cardrules.envs.openspiel import OpenSpielBot

KEPT = DOCS / "figures" / "ladder.json"
Results: TypeAlias = dict[str, dict[str, Any]]
"""By the cell's name: each measure as its mean, low and high, and how the cell was run."""


class Column(NamedTuple):
    title: str
    game: AnyGame
    config: Any
    measure: str
    even: float

    def text(self, value: float) -> str:
        return f"{value:+,.0f}" if self.measure == "score" else f"{value:.1%}"


def _one_round(config: president.Config, title: str) -> Column:
    return Column(title, president, attrs.evolve(config, rounds=1), "win_rate", 1 / config.players)


_NEGATIVE = king.Config(schedule=[*king.Contract][:6])
COLUMNS = {
    "king": Column("King, points a match", king, king.Config(), "score", 0),
    "negative": Column("King, six negative hands", king, _NEGATIVE, "score", -325),
    "president": _one_round(president.Config(), "President, first in a round"),
}
PRESETS = {name: _one_round(config, name) for name, config in president.PRESETS.items()}


class Row(NamedTuple):
    title: str
    bot: Bot
    against: Bot
    deals: dict[str, int]
    """The usual number, for each of the row's columns or presets."""


def rows_of(log: Path) -> dict[str, Row]:
    ismcts = OpenSpielBot(functools.partial(TimedISMCTS, 0.1, log))
    search, slower = SearchBot(seconds=0.05), SearchBot(seconds=0.1)

    def row(title: str, bot: Bot, against: Bot, *deals: int) -> Row:
        return Row(title, bot, against, dict(zip(COLUMNS, deals, strict=True)))

    def thinking(simulations: int) -> Row:
        title = f"`SearchBot`, {simulations:,} simulations, against 0.1.0's heuristic"
        return Row(title, SearchBot(simulations=simulations), heuristic_010, {"president": 400})

    weakest = "`heuristic_bot` against `random_bot`", heuristic_bot, random_bot
    return {
        "random": row(*weakest, 400, 400, 2000),
        "heuristic": row(
            "`heuristic_bot` against 0.1.0's heuristic",
            heuristic_bot,
            heuristic_010,
            400,
            400,
            2000,
        ),
        "heuristic-club": row(
            "`heuristic_bot` against the club player", heuristic_bot, club_player, 400, 400, 2000
        ),
        "search": row(
            "`SearchBot`, 50 ms, against 0.1.0's heuristic", search, heuristic_010, 30, 24, 330
        ),
        "search-club": row(
            "`SearchBot`, 50 ms, against the club player", search, club_player, 30, 24, 330
        ),
        "search-200": thinking(200),
        "search-2000": thinking(2000),
        "ismcts": row("ISMCTS, 100 ms, against `random_bot`", ismcts, random_bot, 6, 10, 30),
        "search-ismcts": row("`SearchBot` against ISMCTS, 100 ms each", slower, ismcts, 4, 4, 16),
        "presets": Row(*weakest, dict.fromkeys(PRESETS, 400)),
        "search-presets": Row(
            "`SearchBot`, 50 ms, against `heuristic_bot`",
            search,
            heuristic_bot,
            {"uecda": 100},
        ),
    }


def chosen(rows: dict[str, Row], asked: list[str], share: float) -> dict[str, int]:
    """The cells to play, with their numbers of deals."""
    usual = {
        f"{name}/{column}": max(round(deals * share), 2)
        for name, row in rows.items()
        for column, deals in row.deals.items()
    }
    cells: dict[str, int] = {}
    for name, _, deals in (each.partition("=") for each in asked):
        named = [cell for cell in usual if name in (cell, cell.partition("/")[0])]
        if not named:
            raise ValueError(f"there is no row or cell {name!r}; --list shows them")
        if deals and not (deals.isdecimal() and int(deals) >= 2):
            raise ValueError(f"{name} takes a number of deals from 2, not {deals!r}")
        cells |= {cell: int(deals or usual[cell]) for cell in named}
    return cells or usual


def play(row: Row, column: Column, deals: int, seed: int, workers: int) -> dict[str, Any]:
    options: dict[str, Any] = {"deals": deals, "seed": seed, "workers": workers}
    result = arena.run(column.game, row.bot, against=row.against, config=column.config, **options)
    print(f"{row.title}: {column.title}\n{result}\n", file=sys.stderr)
    estimates = {"score": result[0].score, "win_rate": result[0].win_rate}
    measures = {name: [each.mean, each.low, each.high] for name, each in estimates.items()}
    return {**measures, "deals": deals, "seed": seed, "machine": machine()}


def _interval(figures: list[float], text: Any) -> str:
    return "**{}** ({} to {})".format(*map(text, figures))


def _measured(rows: dict[str, Row], results: Results) -> dict[str, list[Any]]:
    """By title, each row that has a figure in the main table, with ``None`` where it has not."""
    return {
        row.title: cells
        for name, row in rows.items()
        if any(cells := [results.get(f"{name}/{column}") for column in COLUMNS])
    }


def _preset_rows(rows: dict[str, Row], results: Results) -> Iterator[list[str]]:
    for name, row in rows.items():
        for preset, column in PRESETS.items():
            if found := results.get(f"{name}/{preset}"):
                players = column.config.players
                even = sum((column.config.points or range(players))[:players]) / players
                first = f"{_interval(found['win_rate'], column.text)}, even {column.even:.1%}"
                points = f"{_interval(found['score'], '{:.2f}'.format)}, even {even:.2f}"
                yield [row.title, f"`{preset}`", first, points, f"{found['deals']:,}"]


def figures(rows: dict[str, Row], results: Results) -> str:
    def cell(column: Column, found: Any) -> str:
        if not found:
            return ""
        return f"{_interval(found[column.measure], column.text)}, {found['deals']:,} deals"

    columns = COLUMNS.values()
    lines = [["even", *[column.text(column.even).lstrip("+") for column in columns]]]
    lines += [[title, *map(cell, columns, row)] for title, row in _measured(rows, results).items()]
    notes = [f"Machine: {each}." for each in sorted({each["machine"] for each in results.values()})]
    notes.append(f"Seeds: {', '.join(sorted({str(each['seed']) for each in results.values()}))}.")
    if made := [each["ismcts"] for each in results.values() if "ismcts" in each]:
        notes.append(f"ISMCTS made about {statistics.median(made):,.0f} simulations a move.")
    parts = [table(["", *[column.title for column in columns]], lines), " ".join(notes)]
    if presets := [*_preset_rows(rows, results)]:
        heads = ["", "preset", "first in a round", "points a round", "deals"]
        parts += ["## President's presets", table(heads, presets)]
    return "\n\n".join(parts)


def chart(measured: dict[str, list[Any]]) -> Figure:
    figure = Figure(figsize=(8.4, 0.9 + 0.45 * len(measured)), layout="constrained")
    panels = figure.subplots(1, len(COLUMNS), sharey=True)
    for index, (column, axes) in enumerate(zip(COLUMNS.values(), panels, strict=True)):
        colour = KING if column.game is king else PRESIDENT
        for place, cells in enumerate(measured.values()):
            if cells[index]:
                mean, low, high = cells[index][column.measure]
                axes.barh(place, mean - column.even, 0.6, column.even, color=colour)
                axes.plot([low, high], [place, place], color="#222", linewidth=1)
        axes.axvline(column.even, color="#222", linewidth=1)
        axes.set_title(column.title, fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    titles = [title.replace("`", "").replace(" against", "\nagainst") for title in measured]
    panels[0].set_yticks(range(len(measured)), titles)
    panels[0].invert_yaxis()
    panels[-1].xaxis.set_major_formatter("{x:.0%}")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME[=DEALS]")
    parser.add_argument("--list", action="store_true", help="show the cells, and play none")
    parser.add_argument("--write", action="store_true", help="refresh the manual's page and chart")
    parser.add_argument("--share", type=float, default=1, help="multiplies the usual deals")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="by default, fresh")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = rows_of(log := Path(folder, "simulations"))
        try:
            cells = chosen(rows, given.names, given.share)
        except ValueError as error:
            parser.error(str(error))
        if given.list:
            print("\n".join(f"{cell}={deals}" for cell, deals in cells.items()))
            return
        results = json.loads(KEPT.read_text()) if given.write and KEPT.exists() else {}
        for cell, deals in cells.items():
            name, column = cell.split("/")
            log.write_text("")
            found = play(rows[name], (COLUMNS | PRESETS)[column], deals, given.seed, given.workers)
            if made := log.read_text().split():
                found["ismcts"] = statistics.median(map(int, made))
            results[cell] = found
            if given.write:  # After each cell, so that an interrupted run loses only one.
                KEPT.write_text(json.dumps(results, indent=1, sort_keys=True) + "\n")
                write("ladder", figures(rows, results), chart(_measured(rows, results)))
    print(figures(rows, results))


if __name__ == "__main__":
    main()
