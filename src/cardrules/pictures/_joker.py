"""The joker's face, centred on the origin."""

from cardrules._core.cards import JOKERS, Card
from cardrules.pictures._marks import index, star
from cardrules.pictures._svg import GOLD, INK, PAPER, RED, at, box, line, shape, tag

_SKIN = "#f6dcb8"


def _colour(joker: Card) -> str:
    return RED if joker == JOKERS[0] else INK


def corner(joker: Card, stand_in: Card | None) -> str:
    """A star where other cards have their rank, and beneath it any card that it stands for."""
    drawn = star(0, 0, _colour(joker), 21)
    if stand_in is None:
        return drawn + star(0, 19, GOLD, 11)
    tab = at(0, 10, box(21, 48, 5, "#fbeec3", stroke=GOLD, stroke_width=1.5))
    return drawn + at(0, 28, tab, at(0, 1, index(stand_in.rank, stand_in.suit), scale=0.85))


def jester(joker: Card) -> str:
    colour = _colour(joker)
    bells = [(-23, -14), (0, -46), (23, -14)]
    return "".join(
        [
            shape("M-11 20L-23 38L-8 34L0 48L8 34L23 38L11 20Z", colour),
            shape("M-4 22L-8 34L0 48L8 34L4 22Z", GOLD),
            tag("ellipse", cy=8, rx=15, ry=18, fill=_SKIN, stroke=INK),
            shape("M-8-4Q-11-26 0-43Q11-26 8-4Z", GOLD),
            shape("M-15-3Q-12-22-23-17Q-15-42 0-14Q15-42 23-17Q12-22 15-3Z", colour),
            at(0, -3, box(33, 6, 3, GOLD, stroke=INK, stroke_width=0.8)),
            *(tag("circle", cx=x, cy=y, r=3.6, fill=PAPER, stroke=INK) for x, y in bells),
            line("M-9 8Q-6 4.5-3 8M3 8Q6 4.5 9 8", INK, 1.5),
            line("M-8 14Q0 24 8 14", RED, 2),
        ]
    )
