"""Writing SVG. Nothing here has an id, a class or a style sheet, so pictures cannot clash."""

import html
import unicodedata
from typing import Literal

from cardrules._core.display import points_text

INK = "#1d2433"
RED = "#c8202f"
GOLD = "#e9b949"
PAPER = "#fffdf7"

_FONTS = "Inter,'Segoe UI','Helvetica Neue',Arial,sans-serif"
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_NOT_IN_XML = "\ufffe\uffff"


class Svg(str):
    """A whole SVG document. It is text to save or embed, and a notebook shows it as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def printable(words: str) -> str:
    """One line, with a space for each character that XML or UTF-8 cannot hold."""
    kept = [
        " " if unicodedata.category(letter) in _UNPRINTABLE or letter in _NOT_IN_XML else letter
        for letter in words
    ]
    return " ".join("".join(kept).split())


def _written(value: str | float) -> str:
    return html.escape(printable(value)) if isinstance(value, str) else f"{round(value, 2) + 0:g}"


def tag(name: str, *children: str, **attributes: str | float | None) -> str:
    """An element. Attributes are escaped, and ``children`` must be markup already."""
    written = "".join(
        f' {key.replace("_", "-")}="{_written(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def document(width: float, height: float, title: str, *children: str) -> Svg:
    return Svg(
        tag(
            "svg",
            tag("title", _written(title)),
            *children,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_written(width)} {_written(height)}",
            width=width,
            height=height,
            role="img",
            font_family=_FONTS,
            style="max-width:100%;height:auto",
        )
    )


def at(x: float, y: float, *children: str, scale: float = 1, turn: float = 0) -> str:
    """The children, scaled and turned about their own origin, which then lies at ``x, y``."""
    steps = [
        f"translate({_written(x)} {_written(y)})" * bool(x or y),
        f"rotate({_written(turn)})" * bool(turn),
        f"scale({_written(scale)})" * (scale != 1),
    ]
    return tag("g", *children, transform="".join(steps) or None)


def box(width: float, height: float, radius: float, fill: str, **more: str | float | None) -> str:
    """A rounded rectangle, centred on the origin."""
    left, top = -width / 2, -height / 2
    return tag("rect", x=left, y=top, width=width, height=height, rx=radius, fill=fill, **more)


def shape(outline: str, fill: str) -> str:
    return tag("path", d=outline, fill=fill)


def line(path: str, colour: str, width: float) -> str:
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **ends)


def numeral(points: int, *, signed: bool = False) -> str:
    """With a true minus sign."""
    return points_text(points, signed=signed).replace("-", "−")


def _ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter in " .,:;'!|·ijlI":
        return 0.3
    if letter in "frt-()":
        return 0.4
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1
    if unicodedata.category(letter) == "So" or letter == "→":
        return 0.9
    return 0.73 if letter.isupper() else 0.59


def width_of(words: str, size: float) -> float:
    """An estimate, since the reader's font is not known."""
    return size * sum(map(_ems, words))


def text(
    x: float,
    y: float,
    words: str,
    size: float,
    fill: str,
    *,
    room: float,
    anchor: Literal["start", "middle", "end"] = "middle",
    bold: bool = False,
) -> str:
    """One line, centred on ``y``. To fit ``room`` it shrinks a little, and is then cut short."""
    words = printable(words[:200])
    if (needed := width_of(words, size)) > room:
        size *= max(0.8, room / needed)
    if width_of(words, size) > room + 0.01:
        while words and width_of(words + "…", size) > room:
            words = words[:-1].rstrip()
        words += "…"
    return tag(
        "text",
        _written(words),
        x=x,
        y=y + 0.35 * size,
        font_size=size,
        fill=fill,
        text_anchor=anchor,
        font_weight=600 if bold else None,
        # Near the limit, the estimate is made to hold in any font.
        textLength=width_of(words, size) if needed > 0.8 * room else None,
        lengthAdjust="spacingAndGlyphs" if needed > 0.8 * room else None,
    )


def label(words: str, fill: str, ink: str, *, room: float, size: float = 14) -> str:
    """Words on a pill, centred on the origin."""
    width = min(width_of(words, size), room) + 1.4 * size
    pill = box(width, 1.7 * size, 0.85 * size, fill)
    return pill + text(0, 0, words, size, ink, room=room, bold=True) if words else ""
