"""The jack, the queen and the king. Each is the upper half of a card, about its centre."""

from cardrules._core.cards import Rank, Suit
from cardrules.pictures._marks import colour_of, pip
from cardrules.pictures._svg import GOLD, INK, PAPER, RED, line, shape, tag

_SKIN = "#f7d9b8"
_BLUE = "#27477d"
_GREY = "#c3c8d2"
_BROWN = "#7a4526"


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill)


_FACE = (
    shape("M-4-28H4V-19L0-15L-4-19Z", "#e8bf98")
    + shape("M-10-45H10V-35A10 11.5 0 0 1-10-35Z", _SKIN)
    + line("M-4.2-37.5v.8M4.2-37.5v.8", INK, 2)
    + line("M.3-36L-1-32.5H.6", "#cf9a70", 0.9)
)


def _jack(robe: str, trim: str) -> str:
    return (
        shape("M-11-45H11Q12-35 15-30Q12-25 7-27H-7Q-12-25-15-30Q-12-35-11-45Z", _BROWN)
        + shape("M-13-20L-5-24L0-18L5-24L13-20L7-13L0-17L-7-13Z", PAPER)
        + _FACE
        + line("M-2.5-29.3Q0-27.8 3-29.8", _BROWN, 1)
        + shape("M5-48Q7-61 23-60Q20-49 5-48Z", GOLD)
        + shape("M-12-43Q-21-49-11-53Q3-57 11-51Q14-47 12-43Z", robe)
        + line("M-11-43.5H11", trim, 3.4)
        + _dot(7, -44, 2.6, GOLD)
    )


def _queen(robe: str, trim: str) -> str:
    return (
        shape("M-11-46H11Q15-38 14-31Q19-23 12-18H-12Q-19-23-14-31Q-15-38-11-46Z", _BROWN)
        + shape("M-10-21L-4-23H4L10-21Q8-13 0-13T-10-21Z", _SKIN)
        + _FACE
        + shape("M-11-46H11V-36Q3-39 0-44Q-3-39-11-36Z", _BROWN)
        + shape("M-2.8-29.5Q0-31 2.8-29.5Q0-26.5-2.8-29.5Z", RED)
        + line("M-6-21Q0-14 6-21", trim, 1.2)
        + shape("M-10-45L-13-54L-5-50L0-57L5-50L13-54L10-45Q0-48-10-45Z", GOLD)
        + "".join(_dot(x, y, 1.8, robe) for x, y in ((-13, -55), (0, -58), (13, -55)))
    )


def _king(robe: str, trim: str) -> str:
    return (
        shape("M-12-45H12L14-29Q12-24 7-26H-7Q-12-24-14-29Z", _GREY)
        + _FACE
        + shape("M-10-35Q-8-30 0-31.5Q8-30 10-35Q13-21 0-14Q-13-21-10-35Z", "#e4e7ed")
        + shape("M0-32Q5-32 7.5-27.5Q3-27 0-29.5Q-3-27-7.5-27.5Q-5-32 0-32Z", "#9aa2b1")
        + shape("M-12-42L-15-58L-7-51L0-60L7-51L15-58L12-42Z", GOLD)
        + _dot(0, -47, 2.3, robe)
        + _dot(-7.5, -46, 1.4, trim)
        + _dot(7.5, -46, 1.4, trim)
    )


_HEADS = {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}


def half_court(rank: Rank, suit: Suit) -> str:
    robe, trim = (RED, _BLUE) if colour_of(suit) == RED else (_BLUE, RED)
    return (
        shape("M-31 .3Q-31-17-8-23H8Q31-17 31 .3Z", robe)
        + shape("M-12-21H12L15 .3H-15Z", trim)
        + line("M-12-20.5Q-16-10-15 0M12-20.5Q16-10 15 0", GOLD, 2.6)
        + "".join(pip(x, -6, suit, 7, fill=PAPER) for x in (-23, 23))
        + _HEADS[rank](robe, trim)
    )


def medallion(suit: Suit) -> str:
    """What covers the seam between the halves."""
    ring = tag("circle", r=10, fill=PAPER, stroke=GOLD, stroke_width=2)
    return ring + pip(0, 0, suit, 12)
