"""The middle of a table: the trick, a notice or the winners. It is centred on the origin."""

import textwrap
from collections.abc import Mapping, Sequence

from cardrules._core.display import Play, Scene, Transfer
from cardrules.pictures import _cards as cards
from cardrules.pictures._svg import GOLD, INK, at, box, label, line, numeral, shape, text, width_of

CHALK = "#cfe6da"
"""For words written on the felt."""

_MOST_LINES, _LINE = 6, 48
_CROSS = [(4, 34, -3), (-96, -12, -8), (-4, -62, 3), (96, -12, 8)]
"""Where each of four seats' cards lies, and at what angle, clockwise from the nearest seat's."""
_PILE = [(-128, -8, -11), (-78, -22, -5), (0, -12, 2)]
"""Where the last three plays lie, and at what angle."""


def middle(scene: Scene, names: Sequence[str], nearest: int, *, is_trick_taking: bool) -> str:
    """It stays within 440 by 270."""
    if winners := scene.winners:
        return _outcome([names[seat] for seat in winners], scene.seats[winners[0]].score)
    if scene.transfers:
        return at(0, -92, _notice(scene.notice[:1])) + _transfers(scene.transfers, names)
    if not (plays := scene.trick or scene.last_trick):
        return _notice(scene.notice) or at(0, -12, cards.EMPTY)
    if not is_trick_taking:
        return _pile(plays, scene.marks, names, is_taken=not scene.trick)
    return _side_by_side(plays, nearest, len(names), is_taken=not scene.trick)


def _outcome(winners: Sequence[str], points: int) -> str:
    """A cup, over the winners and their points."""
    cup = line("M-19-18H-31Q-31 3-12 5M19-18H31Q31 3 12 5", GOLD, 4) + shape(
        "M-21-27H21Q23 8 4 13V24H14V31H-14V24H-4V13Q-23 8-21-27Z", GOLD
    )
    return at(0, -56, cup, scale=1.3) + at(0, 36, _notice([", ".join(winners), numeral(points)]))


def _notice(notice: Sequence[str]) -> str:
    if not notice:
        return ""
    heading, lines = notice[0], [line for each in notice[1:] for line in _wrapped(each)]
    top = -14 * len(lines)
    return text(0, top, heading, 28, GOLD, room=440, bold=True) + "".join(
        text(0, top + 38 + 26 * row, words, 17, CHALK, room=440) for row, words in enumerate(lines)
    )


def _wrapped(words: str) -> list[str]:
    """A sentence to a line, or as much of a long text as the middle of the table holds."""
    sentences = words.replace(". ", ".\n").splitlines()
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, _LINE)]
    if len(lines) <= _MOST_LINES:
        return lines
    return textwrap.wrap(words, _LINE, max_lines=_MOST_LINES, placeholder=" …")


def _side_by_side(plays: Sequence[Play], nearest: int, players: int, *, is_taken: bool) -> str:
    """Four seats' cards lie in a cross, each before its seat. Any other number lie in a row."""
    drawn, step = [], min(100, 340 / players)
    for place, play in enumerate(plays):
        in_a_row = (step * (place - (len(plays) - 1) / 2), -12, 0)
        x, y, turn = _CROSS[(play.seat - nearest) % players] if players == len(_CROSS) else in_a_row
        face = cards.face(play.cards[0], dimmed=is_taken)
        drawn.append(at(x, y, cards.SHADOW, face, turn=turn, scale=0.86))
    return at(0, 0, *drawn, scale=0.75 if is_taken else 1)


def _pile(
    plays: Sequence[Play], marks: Mapping[str, str], names: Sequence[str], *, is_taken: bool
) -> str:
    *under, top = shown = plays[-len(_PILE) :]
    spreads = [*(_spread(play, covered=True) for play in under), _spread(top, covered=is_taken)]
    pile = [
        at(x, y, spread, turn=turn)
        for spread, (x, y, turn) in zip(spreads, _PILE[-len(shown) :], strict=True)
    ]
    whose = text(0, 84, names[top.seat], 16, CHALK, room=200, bold=True)
    return at(26 * len(under), 0, *pile, whose, _marks(marks))


def _spread(play: Play, *, covered: bool) -> str:
    stand_ins = iter(play.stand_ins)
    faces = [
        cards.face(card, dimmed=covered, stand_in=next(stand_ins, None) if card.is_joker else None)
        for card in play.cards
    ]
    scale = min(1, 7 / len(faces)) * (0.85 if covered else 1)
    return at(0, 0, cards.fan(faces, 30, bend=min(4, 16 / len(faces))), scale=scale)


def _marks(marks: Mapping[str, str]) -> str:
    """What rules have left on the trick. A mark whose name ends in ``lock`` has a padlock."""
    if not marks:
        return ""
    words, is_locked = " · ".join(marks.values()), any(name.endswith("_lock") for name in marks)
    lock = _padlock(-min(width_of(words, 14), 360) / 2 - 24, 0, GOLD) * is_locked
    return at(0, 118, lock, label(words, GOLD, INK, room=360))


def _padlock(x: float, y: float, fill: str) -> str:
    """About 16 across and 20 high."""
    return at(
        x,
        y,
        line("M-4.5-1V-4.5A4.5 4.5 0 0 1 4.5-4.5V-1", fill, 2.4),
        at(0, 4, box(16, 12, 2.5, fill)),
    )


def _transfers(transfers: Sequence[Transfer], names: Sequence[str]) -> str:
    step, half = min(150, 480 / len(transfers)), (len(transfers) - 1) / 2
    return "".join(
        at(step * (place - half), 0, _transfer(transfer, names), scale=step / 150)
        for place, transfer in enumerate(transfers)
    )


def _transfer(swap: Transfer, names: Sequence[str]) -> str:
    sides = [cards.face(card) for card in swap.cards] if swap.cards else [cards.BACK] * swap.count
    return (
        at(0, -12, cards.fan(sides, 34, bend=6), scale=0.66)
        + text(0, 56, names[swap.giver], 15, CHALK, room=140)
        + text(0, 77, f"→ {names[swap.receiver]}", 15, CHALK, room=140, bold=True)
    )
