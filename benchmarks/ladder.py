"""Each bot against three of the next weaker: python benchmarks/ladder.py [--write]

Prints its figures as Markdown. With --write it also puts them in docs/figures/ladder.md, and draws
docs/_static/ladder.svg. Budgets are in seconds, so give it a machine that is otherwise idle.
"""

import argparse
import functools
import os
import secrets
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import attrs
from matplotlib.figure import Figure
from report import KING, PRESIDENT, machine, table, write
from rival import heuristic_010
from timed_ismcts import TimedISMCTS

from cardrules import AnyGame, arena, king, president
from cardrules.bots import Bot, SearchBot, heuristic_bot, random_bot
from cardrules.envs.openspiel import OpenSpielBot

SEARCH_SECONDS, ISMCTS_SECONDS = 0.05, 0.1
PRESET_DEALS, UECDA_SEARCH_DEALS = 400, 100


class Column(NamedTuple):
    title: str
    game: AnyGame
    config: Any
    even: float

    def figure(self, standing: arena.Standing) -> arena.Estimate:
        return standing.score if self.game is king else standing.win_rate

    def text(self, value: float) -> str:
        return f"{value:+,.0f}" if self.game is king else f"{value:.1%}"


COLUMNS = (
    Column("King, points a match", king, king.Config(), 0),
    Column("King, six negative hands", king, king.Config(schedule=[*king.Contract][:6]), -325),
    Column("President, first in a round", president, president.Config(rounds=1), 0.25),
)


class Rung(NamedTuple):
    title: str
    bot: Bot
    against: Bot
    deals: tuple[int, ...]
    """For each column."""


Cells = list[tuple[arena.Estimate, int]]


def rungs(log: Path) -> list[Rung]:
    ismcts = OpenSpielBot(functools.partial(TimedISMCTS, ISMCTS_SECONDS, log))
    quick, equal = SearchBot(seconds=SEARCH_SECONDS), SearchBot(seconds=ISMCTS_SECONDS)
    rival = heuristic_010
    return [
        Rung("`heuristic_bot` against `random_bot`", heuristic_bot, random_bot, (400, 400, 2000)),
        Rung("`heuristic_bot` against the fixed rival", heuristic_bot, rival, (400, 400, 2000)),
        Rung("`SearchBot`, 50 ms, against the fixed rival", quick, rival, (30, 24, 330)),
        Rung("ISMCTS, 100 ms, against `random_bot`", ismcts, random_bot, (6, 10, 30)),
        Rung("`SearchBot` against ISMCTS, 100 ms each", equal, ismcts, (4, 4, 16)),
    ]


def climb(rung: Rung, seed: int, share: float, workers: int) -> Cells:
    cells = []
    for column, usual in zip(COLUMNS, rung.deals, strict=True):
        deals = max(round(usual * share), 2)
        options: dict[str, Any] = {"deals": deals, "seed": seed, "workers": workers}
        result = arena.run(
            column.game, rung.bot, against=rung.against, config=column.config, **options
        )
        print(f"{rung.title}\n{result}\n", file=sys.stderr)
        cells.append((column.figure(result[0]), deals))
    return cells


def figures(results: dict[str, Cells], seed: int, simulations: float) -> str:
    def cell(column: Column, found: arena.Estimate, deals: int) -> str:
        mean, low, high = map(column.text, (found.mean, found.low, found.high))
        return f"**{mean}** ({low} to {high}), {deals:,} deals"

    rows = [
        [title, *[cell(column, *each) for column, each in zip(COLUMNS, cells, strict=True)]]
        for title, cells in results.items()
    ]
    even = ["even", *[column.text(column.even).lstrip("+") for column in COLUMNS]]
    return (
        f"{table(['', *[column.title for column in COLUMNS]], [even, *rows])}\n\n"
        f"ISMCTS made a median of {simulations:,.0f} simulations a move. "
        f"Seed: {seed}. Machine: {machine()}."
    )


def presets(seed: int, share: float, workers: int) -> str:
    """One round of each of President's presets. No budget here is in seconds."""
    duels: list[tuple[str, str, Bot, Bot, int]] = [
        ("`heuristic_bot` against `random_bot`", name, heuristic_bot, random_bot, PRESET_DEALS)
        for name in president.PRESETS
    ]
    search = "`SearchBot`, 100 simulations, against `heuristic_bot`"
    duels.append((search, "uecda", SearchBot(simulations=100), heuristic_bot, UECDA_SEARCH_DEALS))

    def cell(found: arena.Estimate, even: float, form: str) -> str:
        mean, low, high = (format(each, form) for each in (found.mean, found.low, found.high))
        return f"**{mean}** ({low} to {high}), even {even:{form}}"

    rows = []
    for title, name, bot, against, usual in duels:
        config, deals = (
            attrs.evolve(president.PRESETS[name], rounds=1),
            max(round(usual * share), 2),
        )
        options: dict[str, Any] = {"deals": deals, "seed": seed, "workers": workers}
        result = arena.run(president, bot, against=against, config=config, **options)
        print(f"{title}, {name}\n{result}\n", file=sys.stderr)
        points = sum(config.points or range(config.players))
        first = cell(result[0].win_rate, 1 / config.players, ".1%")
        scored = cell(result[0].score, points / config.players, ".2f")
        rows.append([title, f"`{name}`", first, scored, f"{deals:,}"])
    return table(["", "preset", "first in a round", "points a round", "deals"], rows)


def chart(results: dict[str, Cells]) -> Figure:
    figure = Figure(figsize=(8.4, 2.9), layout="constrained")
    panels = figure.subplots(1, len(COLUMNS), sharey=True)
    for index, (column, axes) in enumerate(zip(COLUMNS, panels, strict=True)):
        for place, cells in enumerate(results.values()):
            found, colour = cells[index][0], KING if column.game is king else PRESIDENT
            axes.barh(place, found.mean - column.even, 0.6, column.even, color=colour)
            axes.plot([found.low, found.high], [place, place], color="#222", linewidth=1)
        axes.axvline(column.even, color="#222", linewidth=1)
        axes.set_title(column.title, fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    titles = [title.replace("`", "").replace(" against", "\nagainst") for title in results]
    panels[0].set_yticks(range(len(results)), titles)
    panels[0].invert_yaxis()
    panels[-1].xaxis.set_major_formatter("{x:.0%}")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="refresh the manual's page and chart")
    parser.add_argument("--share", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="by default, fresh")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--presets", action="store_true", help="only print the presets' table")
    given = parser.parse_args()
    by_preset = presets(given.seed, given.share, given.workers)
    if given.presets:
        print(by_preset)
        return
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "simulations")
        results = {r.title: climb(r, given.seed, given.share, given.workers) for r in rungs(log)}
        simulations = statistics.median(map(int, log.read_text().split()))
    text = f"{figures(results, given.seed, simulations)}\n\n## President's presets\n\n{by_preset}"
    print(text)
    if given.write:
        write("ladder", text, chart(results))


if __name__ == "__main__":
    main()
