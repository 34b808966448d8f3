"""The figures of ``speed.py`` as Markdown and as a chart."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from matplotlib.figure import Figure
from report import KING, PRESIDENT, machine, number, spread, table
from timing import Comparison


class Row(NamedTuple):
    path: str
    beside: str
    rates: Comparison
    targets: tuple[float, ...]
    """The floor and the aim, if the path has them."""


def compared(rows: Sequence[Row]) -> str:
    heads = ["path", "M moves/s", "beside", "M moves/s", "ratio (lowest to highest)"]
    return table(
        [*heads, "floor", "aim"],
        [
            [
                row.path,
                number(median(row.rates.ours) / 1e6),
                row.beside,
                number(median(row.rates.theirs) / 1e6),
                spread(row.rates.ratios),
                *[*(f"{target:g}" for target in row.targets), "", ""][:2],
            ]
            for row in rows
        ],
    )


def figures(sections: Mapping[str, Sequence[Row]], repeats: int) -> str:
    parts = [f"Machine: {machine()}. Each ratio is the median of {repeats} pairs."]
    parts += [f"## {title}\n\n{compared(rows)}" for title, rows in sections.items() if rows]
    return "\n\n".join(parts)


def chart(rows: Sequence[Row]) -> Figure:
    figure = Figure(figsize=(7.2, 1 + 0.33 * len(rows)), layout="constrained")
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
    axes.set_xticks(ticks := [0.2, 0.5, 1, 2, 5, 10, 20, 50, 100], [f"{tick:g}" for tick in ticks])
    axes.set_xlim(0.2, highest * 1.8)
    axes.minorticks_off()
    axes.set_yticks(range(len(rows)), [row.path.replace("`", "") for row in rows])
    axes.invert_yaxis()
    axes.set_xlabel("Ratio to OpenSpiel's speed (log scale)")
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    return figure
