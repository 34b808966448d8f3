"""Putting a benchmark's figures in the manual."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import median

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).parent.parent / "docs"
KING, PRESIDENT = "#b3372f", "#1f6f8b"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def number(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"


def spread(ratios: Sequence[float]) -> str:
    return f"**{number(median(ratios))}** ({number(min(ratios))} to {number(max(ratios))})"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores; "
        f"{platform.system()}, "
        f"Python {platform.python_version()}, Numba {version('numba')}, "
        f"OpenSpiel {version('open-spiel')}"
    )


def write(name: str, text: str, chart: Figure | None = None) -> None:
    """Replace the marked part of the page ``name``, and its chart."""
    start, end = f"<!-- benchmarks/{name}.py writes from here -->", "<!-- to here -->"
    page = DOCS / "figures" / f"{name}.md"
    before, rest = page.read_text(encoding="utf-8").split(start)
    page.write_text(f"{before}{start}\n\n{text}\n\n{end}{rest.split(end)[1]}", encoding="utf-8")
    if chart is None:
        return
    with matplotlib.rc_context({"svg.hashsalt": name}):
        chart.savefig(DOCS / "_static" / f"{name}.svg", metadata={"Date": None})
