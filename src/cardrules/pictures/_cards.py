"""Cards and fans of cards, each centred on the origin."""

import math
from collections.abc import Collection, Sequence

from cardrules._core.cards import Card, Rank, Suit
from cardrules.pictures._faces import half_court, index, jester, joker_corner, medallion, pip
from cardrules.pictures._svg import GOLD, PAPER, at, box, line, shape, tag

WIDTH, HEIGHT = 100, 140
INDEX_WIDTH = 26
"""How much of a card must show for it to be read."""
LIFT = 16
_ROW_STEP = 52

_SIDE, _END = 16, 45
_CORNERS = [(x, y) for x in (-_SIDE, _SIDE) for y in (-_END, _END)]
_SIX = [*_CORNERS, (-_SIDE, 0), (_SIDE, 0)]
_EIGHT = [*_CORNERS, *((x, y // 3) for x, y in _CORNERS)]
_PIPS = {
    Rank.TWO: [(0, -_END), (0, _END)],
    Rank.THREE: [(0, -_END), (0, 0), (0, _END)],
    Rank.FOUR: _CORNERS,
    Rank.FIVE: [*_CORNERS, (0, 0)],
    Rank.SIX: _SIX,
    Rank.SEVEN: [*_SIX, (0, -22)],
    Rank.EIGHT: [*_SIX, (0, -22), (0, 22)],
    Rank.NINE: [*_EIGHT, (0, 0)],
    Rank.TEN: [*_EIGHT, (0, -30), (0, 30)],
}

BLANK = box(WIDTH - 1, HEIGHT - 1, 8, PAPER, stroke="#b9b4a5")
SHADOW = at(-1, 2, box(WIDTH + 3, HEIGHT + 2, 10, "#000", opacity=0.16))
EMPTY = box(
    WIDTH, HEIGHT, 8, "none", stroke=PAPER, stroke_width=2, stroke_dasharray="7 6", opacity=0.25
)
BACK = (
    BLANK
    + box(WIDTH - 12, HEIGHT - 12, 4, "#8f1f2e")
    + box(WIDTH - 22, HEIGHT - 22, 2, "none", stroke=GOLD, stroke_width=1.5)
    + line("M0-50L31 0L0 50L-31 0ZM0-34L21 0L0 34L-21 0Z", GOLD, 1.5)
    + shape("M0-16L10 0L0 16L-10 0Z", GOLD)
)


def _both_ways(half: str) -> str:
    return half + at(0, 0, half, turn=180)


def _middle(card: Card) -> str:
    if card.is_joker:
        return jester(card)
    if card.rank in _PIPS:
        return "".join(pip(x, y, card.suit, 19, turn=180 * (y > 0)) for x, y in _PIPS[card.rank])
    if card.rank is Rank.ACE:
        return pip(0, 0, card.suit, 54 if card.suit is Suit.SPADES else 44)
    return _both_ways(half_court(card.rank, card.suit)) + medallion(card.suit)


def face(
    card: Card, *, dimmed: bool = False, corner_only: bool = False, stand_in: Card | None = None
) -> str:
    """``stand_in`` is the card that a joker stands for."""
    mark = joker_corner(card, stand_in) if card.is_joker else index(card.rank, card.suit)
    corner = at(13 - WIDTH / 2, 18 - HEIGHT / 2, mark)
    art = corner if corner_only else _both_ways(corner) + _middle(card)
    veil = box(WIDTH, HEIGHT, 8, "#123a2e", opacity=0.26) * dimmed
    stands_for = None if stand_in is None else str(stand_in)
    return tag("g", BLANK, art, veil, data_card=str(card), data_stand_in=stands_for)


def fan(faces: Sequence[str], step: float, *, bend: float = 0, raised: Sequence[int] = ()) -> str:
    """Cards ``step`` apart, each turned ``bend`` degrees from the last. ``raised`` stick out."""
    drawn = []
    for place, card in enumerate(faces):
        offset = place - (len(faces) - 1) / 2
        sag = step * offset * math.sin(math.radians(offset * bend)) / 2
        lift = LIFT * (place in raised)
        drawn.append(at(offset * step, sag - lift, SHADOW, card, turn=offset * bend))
    return "".join(drawn)


def in_two_rows(cards: Sequence[Card], playable: Collection[Card] | None) -> str:
    """A long hand. Its second half is centred on the origin, and the first shows above it."""
    half = math.ceil(len(cards) / 2)
    behind = held(cards[:half], playable, INDEX_WIDTH)
    return at(0, -_ROW_STEP - LIFT * bool(playable), behind) + held(
        cards[half:], playable, INDEX_WIDTH
    )


def row_width(count: int) -> int:
    """The least width in which so many cards can be read."""
    return WIDTH + INDEX_WIDTH * (count - 1)


def held(
    cards: Sequence[Card], playable: Collection[Card] | None, step: float, *, bend: float = 0
) -> str:
    """A hand. Unless ``playable`` is ``None``, those cards rise and the rest are dimmed."""
    covered = len(cards) - 1 if step <= INDEX_WIDTH and not playable else 0
    faces = [
        face(
            card, dimmed=playable is not None and card not in playable, corner_only=place < covered
        )
        for place, card in enumerate(cards)
    ]
    raised = [place for place, card in enumerate(cards) if card in (playable or ())]
    return fan(faces, step, bend=bend, raised=raised)
