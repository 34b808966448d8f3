"""The figures of ``speed.py`` as Markdown and as a chart."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from matplotlib.figure import Figure
from report import KING, PRESIDENT, machine, table


class Comparison(NamedTuple):
    """Moves a second on each side, one entry for each pair of timings."""

    ours: list[float]
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return [a / b for a, b in zip(self.ours, self.theirs, strict=True)]


class Row(NamedTuple):
    path: str
    beside: str
    rates: Comparison
    targets: tuple[float, ...]
    """The floor and the aim, if the path has them."""


def number(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"


def spread(ratios: Sequence[float]) -> str:
    return f"**{number(median(ratios))}** ({number(min(ratios))} to {number(max(ratios))})"


def _compared(rows: Sequence[Row]) -> str:
    heads = ["path", "M moves/s", "beside OpenSpiel's", "M moves/s", "ratio (lowest to highest)"]
    return table(
        [*heads, *["floor", "aim"][: len(rows[0].targets)]],
        [
            [
                row.path,
                number(median(row.rates.ours) / 1e6),
                row.beside,
                number(median(row.rates.theirs) / 1e6),
                spread(row.rates.ratios),
                *[f"{target:g}" for target in row.targets],
            ]
            for row in rows
        ],
    )


def figures(main: Sequence[Row], more: Sequence[Row], costs: str) -> str:
    parts = [
        f"Machine: {machine()}. Each ratio is the median of {len(main[0].rates.ours)} pairs.",
        _compared(main),
        "## Other paths",
        _compared(more),
        "## Threads, memory, dealing and compiling",
        costs,
    ]
    return "\n\n".join(parts)


def chart(rows: Sequence[Row]) -> Figure:
    figure = Figure(figsize=(7.2, 3.2), layout="constrained")
    axes = figure.subplots()
    for place, row in enumerate(rows):
        ratios = row.rates.ratios
        colour = KING if row.path.startswith("King") else PRESIDENT
        axes.barh(place, median(ratios) - 1, left=1, height=0.6, color=colour)
        axes.plot([min(ratios), max(ratios)], [place, place], color="#222", linewidth=1)
        axes.text(max(*ratios, 1) * 1.06, place, f"{number(median(ratios))}×", va="center")
    axes.axvline(1, color="#222", linewidth=1)
    axes.set_xscale("log")
    highest = max(max(row.rates.ratios) for row in rows)
    axes.set_xticks(ticks := [0.5, 1, 2, 5, 10, 20, 50, 100], [f"{tick:g}" for tick in ticks])
    axes.set_xlim(0.5, highest * 1.8)
    axes.minorticks_off()
    axes.set_yticks(range(len(rows)), [row.path.replace("`", "") for row in rows])
    axes.invert_yaxis()
    axes.set_xlabel("Moves a second, as a ratio to OpenSpiel's on its nearest game (log scale)")
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    return figure
