"""Suits and ranks as paths, so that cards look the same whatever fonts the reader has."""

from cardrules._core.cards import Rank, Suit
from cardrules.pictures._svg import INK, RED, at, box, line, shape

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


def padlock(x: float, y: float, fill: str) -> str:
    """About 16 across and 20 high."""
    return at(
        x,
        y,
        line("M-4.5-1V-4.5A4.5 4.5 0 0 1 4.5-4.5V-1", fill, 2.4),
        at(0, 4, box(16, 12, 2.5, fill)),
    )


def colour_of(suit: Suit) -> str:
    return RED if suit in (Suit.DIAMONDS, Suit.HEARTS) else INK


def pip(x: float, y: float, suit: Suit, size: float, *, turn: float = 0, fill: str = "") -> str:
    return at(x, y, shape(_SUITS[suit], fill or colour_of(suit)), scale=size / 20, turn=turn)


def index(rank: Rank, suit: Suit) -> str:
    """A card's corner: the rank at the origin, over the suit."""
    return line(_RANKS[rank], colour_of(suit), 2.8) + pip(0, 22.5, suit, 16)
