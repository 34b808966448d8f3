"""A table of any game: the felt, the seats round it and the strip above it."""

from collections.abc import Collection, Sequence

import attrs

from cardrules._core.cards import Card, Suit
from cardrules.pictures import _cards as cards
from cardrules.pictures._marks import pip
from cardrules.pictures._svg import (
    GOLD,
    INK,
    PAPER,
    RED,
    Svg,
    at,
    box,
    document,
    line,
    numeral,
    shape,
    tag,
    text,
    width_of,
)

CHALK = "#cfe6da"
"""For words written on the felt."""

_WIDTH, _HEIGHT, _STRIP = 1000, 760, 60
_MIDDLE = (500, 398)
_NIGHT = "#131b22"
_PLATE = 196

_LEFT, _RIGHT = (164, 420), (836, 420)
_TWO_LEFT, _TWO_RIGHT = [(146, 540), (146, 370)], [(854, 370), (854, 540)]
_TOP = [(500, 200)]
_TWO_TOP, _THREE_TOP = [(345, 200), (655, 200)], [(255, 200), *_TOP, (745, 200)]
_PLACES = {
    3: [(225, 240), (775, 240)],
    4: [_LEFT, *_TOP, _RIGHT],
    5: [_LEFT, *_TWO_TOP, _RIGHT],
    6: [_LEFT, *_THREE_TOP, _RIGHT],
    7: [*_TWO_LEFT, *_TWO_TOP, *_TWO_RIGHT],
    8: [*_TWO_LEFT, *_THREE_TOP, *_TWO_RIGHT],
}
"""Where the name plates lie, clockwise from the nearest seat's left."""
_NEAREST = (500, 706)


@attrs.frozen
class Seat:
    name: str
    score: int
    standing: str
    """The line under the name."""
    said: str
    """A label beside the plate: a pass, a bid, a place."""
    acting: bool
    size: int
    cards: Sequence[Card] | None
    """From left to right, or ``None`` if they are hidden."""


@attrs.frozen
class Scene:
    title: str
    subtitle: str
    note: str
    """What is in force: a contract, a revolution."""
    seats: Sequence[Seat]
    nearest: int
    """The seat at the bottom."""
    middle: str
    """Markup, centred on the origin, within 440 by 270."""
    playable: Collection[Card] | None
    """Which of the nearest seat's cards to leave bright. ``None`` leaves them all."""
    trump: Suit | None = None
    alarm: bool = False


def label(words: str, fill: str, ink: str, *, room: float, size: float = 14) -> str:
    width = min(width_of(words, size), room) + 1.4 * size
    pill = box(width, 1.7 * size, 0.85 * size, fill)
    return pill + text(0, 0, words, size, ink, room=room, bold=True) if words else ""


def notice(heading: str, lines: Sequence[str]) -> str:
    """Words for the middle of the table, when no cards lie there."""
    top = -14 * len(lines)
    return text(0, top, heading, 28, GOLD, room=440, bold=True) + "".join(
        text(0, top + 38 + 26 * row, words, 17, CHALK, room=440) for row, words in enumerate(lines)
    )


def outcome(winners: Sequence[int], scores: Sequence[int], names: Sequence[str]) -> str:
    """A cup, over the winners and their points."""
    cup = line("M-19-18H-31Q-31 3-12 5M19-18H31Q31 3 12 5", GOLD, 4) + shape(
        "M-21-27H21Q23 8 4 13V24H14V31H-14V24H-4V13Q-23 8-21-27Z", GOLD
    )
    who = ", ".join(names[seat] for seat in winners)
    return at(0, -56, cup, scale=1.3) + at(0, 36, notice(who, [numeral(max(scores))]))


def _felt() -> str:
    width, height = _WIDTH - 20, _HEIGHT - _STRIP - 10
    light = [
        tag("ellipse", rx=470 - 20 * ring, ry=325 - 14 * ring, fill="#3fc486", opacity=0.022)
        for ring in range(18)
    ]
    return at(_WIDTH / 2, _HEIGHT / 2, box(_WIDTH, _HEIGHT, 22, _NIGHT)) + at(
        _WIDTH / 2,
        _STRIP + height / 2,
        box(width, height, 110, "#5b3a24"),
        box(width - 8, height - 8, 106, "none", stroke="#7d5435", stroke_width=2),
        box(width - 26, height - 26, 97, "#0e4d37", stroke="#0a3526", stroke_width=4),
        *light,
        box(width - 54, height - 54, 84, "none", stroke=GOLD, opacity=0.22),
    )


def _strip(scene: Scene) -> str:
    after_title = 46 + width_of(scene.title, 24)
    right = _WIDTH - 30 - 38 * (scene.trump is not None)
    room = 480
    note = label(scene.note, *((RED, PAPER) if scene.alarm else (GOLD, INK)), room=room, size=16)
    drawn = [
        text(30, 31, scene.title, 24, PAPER, room=200, anchor="start", bold=True),
        text(
            after_title, 33, scene.subtitle, 17, "#9fb1bd", room=420 - after_title, anchor="start"
        ),
        at(right - min(width_of(scene.note, 16), room) / 2 - 11, 31, note),
    ]
    if scene.trump:
        drawn.append(at(right + 23, 31, box(30, 30, 15, PAPER), pip(0, 0, scene.trump, 18)))
    return "".join(drawn)


def _plate(seat: Seat) -> str:
    left, score = 16 - _PLATE / 2, numeral(seat.score)
    name_room = _PLATE - 38 - min(width_of(score, 18), 60)
    top = -10 if seat.standing else 0
    edge = GOLD if seat.acting else "#33434f"
    return "".join(
        [
            box(_PLATE + 10, 62, 19, GOLD, opacity=0.25) * seat.acting,
            box(_PLATE, 52, 14, _NIGHT, stroke=edge, stroke_width=1 + 1.5 * seat.acting),
            text(left, top, seat.name, 17, PAPER, room=name_room, anchor="start", bold=True),
            text(-left, top, score, 18, GOLD, room=60, anchor="end", bold=True),
            text(left, 11, seat.standing, 13, "#9fb1bd", room=_PLATE - 32, anchor="start"),
        ]
    )


def _far_seat(seat: Seat, room: float) -> str:
    if seat.cards is None:
        held = at(
            0,
            -50,
            cards.fan([cards.BACK] * seat.size, min(16, 150 / (seat.size or 1)), bend=2.6),
            scale=0.52,
        )
        count = at(
            _PLATE / 2 - 12, -44, label(str(seat.size), PAPER, INK, room=30, size=13)
        ) * bool(seat.size)
    else:
        scale = min(0.62, room / (cards.WIDTH + cards.INDEX_WIDTH * (seat.size - 1)))
        row = cards.held(seat.cards, None, cards.INDEX_WIDTH)
        held, count = at(0, -18 - 62 * scale, row, scale=scale), ""
    return held + _plate(seat) + count + at(0, 36, label(seat.said, PAPER, INK, room=170))


def _near_seat(seat: Seat, playable: Collection[Card] | None) -> str:
    if seat.cards is None:
        return at(0, -34, _far_seat(seat, 0))
    held = cards.held(seat.cards, playable, min(46, 520 / max(seat.size, 1)), bend=1.4)
    beside = _PLATE / 2 + 22 + min(width_of(seat.said, 14), 170) / 2
    return at(0, -84, held) + _plate(seat) + at(beside, 8, label(seat.said, PAPER, INK, room=170))


def drawn(scene: Scene) -> Svg:
    players = len(scene.seats)
    others = [scene.seats[(scene.nearest + step) % players] for step in range(1, players)]
    room = {3: 320, 4: 240}.get(players, 210)
    return document(
        _WIDTH,
        _HEIGHT,
        " · ".join(filter(None, [scene.title, scene.subtitle, scene.note])),
        _felt(),
        _strip(scene),
        *(
            at(*xy, _far_seat(seat, room))
            for xy, seat in zip(_PLACES[players], others, strict=True)
        ),
        at(*_MIDDLE, scene.middle),
        at(*_NEAREST, _near_seat(scene.seats[scene.nearest], scene.playable)),
    )
