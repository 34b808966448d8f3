"""A table of any game: the felt, the seats round it and the strip above it."""

import math
from collections.abc import Collection, Mapping, Sequence

from cardrules._core.cards import Card
from cardrules._core.display import Scene, Seat
from cardrules._core.errors import ConfigError
from cardrules.pictures import _cards as cards
from cardrules.pictures._faces import pip
from cardrules.pictures._svg import (
    GOLD,
    INK,
    PAPER,
    RED,
    Svg,
    at,
    box,
    document,
    label,
    numeral,
    tag,
    text,
    width_of,
)

_WIDTH, _HEIGHT, _STRIP = 1000, 760, 60
_MIDDLE = (500, 398)
_NIGHT = "#131b22"
_PLATE = 196

_LEFT, _RIGHT = (164, 420), (836, 420)
_TWO_LEFT, _TWO_RIGHT = [(146, 540), (146, 370)], [(854, 370), (854, 540)]
_TOP = [(500, 200)]
_TWO_TOP, _THREE_TOP = [(345, 200), (655, 200)], [(255, 200), *_TOP, (745, 200)]
_MOST_AT_FULL_SIZE = 8
_THREE_LEFT = [(130, 570), (130, 445), (130, 320)]
_THREE_RIGHT = [(_WIDTH - x, y) for x, y in reversed(_THREE_LEFT)]
_FOUR_TOP, _FIVE_TOP = (
    [(x, 180) for x in range(230, 771, 180)],
    [(x, 180) for x in range(176, 825, 162)],
)
_PLACES = {
    2: _TOP,
    3: [(225, 240), (775, 240)],
    4: [_LEFT, *_TOP, _RIGHT],
    5: [_LEFT, *_TWO_TOP, _RIGHT],
    6: [_LEFT, *_THREE_TOP, _RIGHT],
    7: [*_TWO_LEFT, *_TWO_TOP, *_TWO_RIGHT],
    8: [*_TWO_LEFT, *_THREE_TOP, *_TWO_RIGHT],
    9: [*_TWO_LEFT, *_FOUR_TOP, *_TWO_RIGHT],
    10: [*_THREE_LEFT, *_THREE_TOP, *_THREE_RIGHT],
    11: [*_THREE_LEFT, *_FOUR_TOP, *_THREE_RIGHT],
    12: [*_THREE_LEFT, *_FIVE_TOP, *_THREE_RIGHT],
}
"""Where the name plates lie, clockwise from the nearest seat's left."""
_NEAREST = (500, 706)
_MOST_IN_A_FAN, _MOST_IN_A_ROW = 20, 28
"""How many cards of the nearest hand can be read."""
_SMALLEST_ROW = 0.42
"""Below this scale, a far seat's open hand takes a second row."""


def drawn(
    game: str,
    scene: Scene,
    names: Sequence[str],
    hands: Mapping[int, Sequence[Card]],
    nearest: int,
    middle: str,
) -> Svg:
    """``hands`` are those that lie face up, and ``nearest`` is the seat at the bottom."""
    players = len(scene.seats)
    if players not in _PLACES:
        raise ConfigError(f"A picture has room for 2 to {max(_PLACES)} seats, not {players}.")
    room, scale = (
        {2: 500, 3: 320, 4: 240}.get(players, 210),
        1 if players <= _MOST_AT_FULL_SIZE else 0.72,
    )
    others = [(nearest + step) % players for step in range(1, players)]
    near = _near_seat(scene.seats[nearest], names[nearest], hands.get(nearest), scene.playable)
    return document(
        _WIDTH,
        _HEIGHT,
        " · ".join(filter(None, [game, scene.title, scene.caption])),
        _felt(),
        _strip(game, scene),
        *(
            at(*xy, _far_seat(scene.seats[seat], names[seat], hands.get(seat), room), scale=scale)
            for xy, seat in zip(_PLACES[players], others, strict=True)
        ),
        at(*_MIDDLE, middle),
        at(*_NEAREST, near),
    )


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


def _strip(game: str, scene: Scene) -> str:
    after_title = 46 + width_of(game, 24)
    right = _WIDTH - 30 - 38 * (scene.trump is not None)
    room = 480
    note = label(
        scene.caption, *((RED, PAPER) if scene.is_alarming else (GOLD, INK)), room=room, size=16
    )
    drawn = [
        text(30, 31, game, 24, PAPER, room=200, anchor="start", bold=True),
        text(after_title, 33, scene.title, 17, "#9fb1bd", room=420 - after_title, anchor="start"),
        at(right - min(width_of(scene.caption, 16), room) / 2 - 11, 31, note),
    ]
    if scene.trump:
        drawn.append(at(right + 23, 31, box(30, 30, 15, PAPER), pip(0, 0, scene.trump, 18)))
    return "".join(drawn)


def _plate(seat: Seat, name: str) -> str:
    left, score = 16 - _PLATE / 2, numeral(seat.score)
    name_room = _PLATE - 38 - min(width_of(score, 18), 60)
    top = -10 if seat.standing else 0
    edge = GOLD if seat.is_acting else "#33434f"
    return "".join(
        [
            box(_PLATE + 10, 62, 19, GOLD, opacity=0.25) * seat.is_acting,
            box(_PLATE, 52, 14, _NIGHT, stroke=edge, stroke_width=1 + 1.5 * seat.is_acting),
            text(left, top, name, 17, PAPER, room=name_room, anchor="start", bold=True),
            text(-left, top, score, 18, GOLD, room=60, anchor="end", bold=True),
            text(left, 11, seat.standing, 13, "#9fb1bd", room=_PLATE - 32, anchor="start"),
        ]
    )


def _far_seat(seat: Seat, name: str, hand: Sequence[Card] | None, room: float) -> str:
    if hand is None:
        backs = [cards.BACK] * min(seat.held, _MOST_IN_A_FAN)
        held = at(0, -50, cards.fan(backs, min(16, 150 / (len(backs) or 1)), bend=2.6), scale=0.52)
        count = at(
            _PLATE / 2 - 12, -44, label(str(seat.held), PAPER, INK, room=30, size=13)
        ) * bool(seat.held)
    else:
        scale = min(0.62, room / cards.row_width(seat.held))
        if scale < _SMALLEST_ROW:
            scale = min(0.56, room / cards.row_width(math.ceil(seat.held / 2)))
            row = cards.in_two_rows(hand, None)
        else:
            row = cards.held(hand, None, cards.INDEX_WIDTH)
        held, count = at(0, -18 - 62 * scale, row, scale=scale), ""
    return held + _plate(seat, name) + count + at(0, 36, label(seat.said, PAPER, INK, room=170))


def _near_seat(
    seat: Seat, name: str, hand: Sequence[Card] | None, playable: Collection[Card] | None
) -> str:
    if hand is None:
        return at(0, -34, _far_seat(seat, name, None, 0))
    if seat.held <= _MOST_IN_A_FAN:
        held = cards.held(hand, playable, min(46, 520 / max(seat.held, 1)), bend=1.4)
    elif seat.held <= _MOST_IN_A_ROW:
        held = cards.held(hand, playable, cards.INDEX_WIDTH)
    else:
        held = at(0, 22, cards.in_two_rows(hand, playable), scale=0.85)
    beside = _PLATE / 2 + 22 + min(width_of(seat.said, 14), 170) / 2
    return (
        at(0, -84, held)
        + _plate(seat, name)
        + at(beside, 8, label(seat.said, PAPER, INK, room=170))
    )
