"""The art on the cards. It is all paths, so that it looks the same whatever fonts a reader has."""

from cardrules._core.cards import JOKERS, Card, Rank, Suit
from cardrules.pictures._svg import GOLD, INK, PAPER, RED, at, box, line, shape, tag

_SUITS = {
    Suit.CLUBS: (
        "M-2.7-1.6A4.7 4.7 0 1 1 2.7-1.6A4.7 4.7 0 1 1 .9 4Q1.2 8 3.8 10H-3.8"
        "Q-1.2 8-.9 4A4.7 4.7 0 1 1-2.7-1.6Z"
    ),
    Suit.DIAMONDS: "M0-10.5Q3.7-4.7 8.4 0Q3.7 4.7 0 10.5Q-3.7 4.7-8.4 0Q-3.7-4.7 0-10.5Z",
    Suit.HEARTS: (
        "M0 10C-2.5 5.5-9.6 1.5-9.6-4A4.9 5.2 0 0 1 0-5.2A4.9 5.2 0 0 1 9.6-4C9.6 1.5 2.5 5.5 0 10Z"
    ),
    Suit.SPADES: (
        "M0-10.5C2.5-6.5 9.2-3 9.2 2A4.4 4.4 0 0 1 .9 4Q1.2 8 3.8 10H-3.8"
        "Q-1.2 8-.9 4A4.4 4.4 0 0 1-9.2 2C-9.2-3-2.5-6.5 0-10.5Z"
    ),
}
"""Each is about 20 across, centred on the origin."""

_RANKS = {
    Rank.TWO: "M-5-4.5C-5-10.5 5-10.5 5-4.5C5 0-3 3.5-5 9H5.5",
    Rank.THREE: "M-4.5-9H4.5L-.5-2C7.5-2.5 7 9 0 9Q-3.8 9-5.2 6",
    Rank.FOUR: "M3 9V-9L-6 4.5H6.2",
    Rank.FIVE: "M4.5-9H-3.5L-4.3-1C7.5-6 8 9 0 9Q-3.6 9-5 6.5",
    Rank.SIX: "M3-9Q-5.2-7-5.2 3.5A5.2 5.5 0 0 0 5.2 3.5A5.2 5.3 0 0 0-5.2 3.5",
    Rank.SEVEN: "M-5.2-9H5.2Q0-1-1.5 9",
    Rank.EIGHT: "M0-1A4.4 4 0 0 1 0-9A4.4 4 0 0 1 0-1A5.3 5 0 0 0 0 9A5.3 5 0 0 0 0-1",
    Rank.NINE: "M-3 9Q5.2 7 5.2-3.5A5.2 5.5 0 0 0-5.2-3.5A5.2 5.3 0 0 0 5.2-3.5",
    Rank.TEN: "M-7.5-7.5L-5.3-9V9M0-5A3.7 4 0 0 1 7.4-5V5A3.7 4 0 0 1 0 5Z",
    Rank.JACK: "M0-9H4V4.5A4.4 4.5 0 0 1-4.8 4.5",
    Rank.QUEEN: "M-5.5-3A5.5 6 0 0 1 5.5-3V3A5.5 6 0 0 1-5.5 3ZM.5 3.5L6.5 10",
    Rank.KING: "M-4.5-9V9M5-9L-4.5 2.5M-1.2-1.2L5.5 9",
    Rank.ACE: "M-6 9L0-9L6 9M-4 4H4",
}
"""Each is one stroke, 18 high, centred on the origin."""


_STAR = "M0-10L2.9-3.5L10-2.8L4.7 2L6.2 9L0 5.4L-6.2 9L-4.7 2L-10-2.8L-2.9-3.5Z"


def star(x: float, y: float, fill: str, size: float) -> str:
    return at(x, y, shape(_STAR, fill), scale=size / 20)


def colour_of(suit: Suit) -> str:
    return RED if suit in (Suit.DIAMONDS, Suit.HEARTS) else INK


def pip(x: float, y: float, suit: Suit, size: float, *, turn: float = 0, fill: str = "") -> str:
    return at(x, y, shape(_SUITS[suit], fill or colour_of(suit)), scale=size / 20, turn=turn)


def index(rank: Rank, suit: Suit) -> str:
    """A card's corner: the rank at the origin, over the suit."""
    return line(_RANKS[rank], colour_of(suit), 2.8) + pip(0, 22.5, suit, 16)


# The jack, the queen and the king. Each is the upper half of a card, about its centre.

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


# The joker, centred on the origin.

_JESTERS_SKIN = "#f6dcb8"


def _joker_colour(joker: Card) -> str:
    return RED if joker == JOKERS[0] else INK


def joker_corner(joker: Card, stand_in: Card | None) -> str:
    """A star where other cards have their rank, and beneath it any card that it stands for."""
    drawn = star(0, 0, _joker_colour(joker), 21)
    if stand_in is None:
        return drawn + star(0, 19, GOLD, 11)
    tab = at(0, 10, box(21, 48, 5, "#fbeec3", stroke=GOLD, stroke_width=1.5))
    return drawn + at(0, 28, tab, at(0, 1, index(stand_in.rank, stand_in.suit), scale=0.85))


def jester(joker: Card) -> str:
    colour = _joker_colour(joker)
    bells = [(-23, -14), (0, -46), (23, -14)]
    return "".join(
        [
            shape("M-11 20L-23 38L-8 34L0 48L8 34L23 38L11 20Z", colour),
            shape("M-4 22L-8 34L0 48L8 34L4 22Z", GOLD),
            tag("ellipse", cy=8, rx=15, ry=18, fill=_JESTERS_SKIN, stroke=INK),
            shape("M-8-4Q-11-26 0-43Q11-26 8-4Z", GOLD),
            shape("M-15-3Q-12-22-23-17Q-15-42 0-14Q15-42 23-17Q12-22 15-3Z", colour),
            at(0, -3, box(33, 6, 3, GOLD, stroke=INK, stroke_width=0.8)),
            *(tag("circle", cx=x, cy=y, r=3.6, fill=PAPER, stroke=INK) for x, y in bells),
            line("M-9 8Q-6 4.5-3 8M3 8Q6 4.5 9 8", INK, 1.5),
            line("M-8 14Q0 24 8 14", RED, 2),
        ]
    )
