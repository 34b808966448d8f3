"""King's score sheet: a row for each hand, and a column for each seat."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardrules import king
from cardrules._core.cards import Suit
from cardrules._core.match import leaders
from cardrules._core.refusals import wrong_type
from cardrules.messages import ENGLISH, Language
from cardrules.messages._language import checked_language
from cardrules.pictures._king import sale_terms
from cardrules.pictures._marks import pip
from cardrules.pictures._names import called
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
    text,
)

_HEAD, _ROW, _FOOT = 60, 42, 56
_FIRST, _COLUMN = 300, 112
_WIDTH = _FIRST + 4 * _COLUMN + 12
_CENTRES = [_FIRST + _COLUMN * (seat + 0.5) for seat in range(4)]
_GREEN, _FAINT, _RULE = "#0e5a3f", "#7d786a", "#e4dfd0"


class _Row(NamedTuple):
    """A hand, which has no scores while it is still to come."""

    deal_number: int
    contract: king.Contract | king.Terms
    owner: int | None = None
    scores: tuple[int, ...] = ()
    direction: king.Direction | None = None
    sale: king.Sale | None = None
    trump: Suit | None = None


def score_sheet(
    match: king.State | king.ScoreSheet | Iterable[king.Result],
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """King's finished hands and their totals. A state or a sheet also lists the hands to come.

    It shows no card, so every seat may see it. A sheet's own names serve unless others are given.
    """
    if isinstance(match, king.ScoreSheet):
        rows, names = _rows_on_sheet(match), names or match.names
    else:
        rows = _rows_of_match(match)
    if isinstance(match, king.State):  # A position may carry scores from hands that have no row.
        totals = match.scores
    else:
        totals = tuple(sum(row.scores[seat] for row in rows if row.scores) for seat in range(4))
    return _sheet(rows, totals, called(names, 4, checked_language(language)), language)


def _rows_on_sheet(sheet: king.ScoreSheet) -> list[_Row]:
    rows = [_Row(hand.deal_number, hand.contract, hand.owner) for hand in sheet.hands]
    for number, (row, scores) in enumerate(zip(sheet.rows, sheet.points, strict=True)):
        rows[number] = rows[number]._replace(scores=scores, direction=row.direction, sale=row.sale)
    return rows


def _rows_of_match(match: king.State | Iterable[king.Result]) -> list[_Row]:
    if isinstance(match, king.State):
        rows = _rows_of_match(match.results)
        schedule = [_Row(*numbered) for numbered in enumerate(match.config.schedule)]
        return rows + schedule[rows[-1].deal_number + 1 if rows else match.deal_number :]
    results = list(match) if isinstance(match, Iterable) else None
    if results is None or not all(isinstance(result, king.Result) for result in results):
        raise wrong_type(match, "a king.State or its results, or a king.ScoreSheet")
    return list(map(_row_of_result, results))


def _row_of_result(result: king.Result) -> _Row:
    row = _Row(result.deal_number, result.contract, scores=result.scores, sale=result.sale)
    if (declared := result.declaration) is None:
        return row
    return row._replace(owner=result.first_seat, direction=declared.direction, trump=declared.trump)


def _sheet(
    rows: Sequence[_Row], totals: tuple[int, ...], names: Sequence[str], language: Language
) -> Svg:
    has_begun = any(totals) or any(row.scores for row in rows)
    bottom = _HEAD + _ROW * len(rows)
    height = bottom + _FOOT
    return document(
        _WIDTH,
        height,
        f"{language.text('label.king')} · {language.text('label.score')}",
        at(_WIDTH / 2, height / 2, box(_WIDTH - 1, height - 1, 16, PAPER, stroke="#cfc9b6")),
        at(_WIDTH / 2, _HEAD / 2, box(_WIDTH, _HEAD, 16, _GREEN)),
        at(_WIDTH / 2, _HEAD - 10, box(_WIDTH, 20, 0, _GREEN)),
        text(22, 31, language.text("label.king"), 24, GOLD, room=250, anchor="start", bold=True),
        *(
            text(x, 31, name, 16, PAPER, room=_COLUMN - 10, bold=True)
            for x, name in zip(_CENTRES, names, strict=True)
        ),
        *(
            at(
                0,
                _HEAD + _ROW * (place + 0.5),
                _ruled(row.deal_number + 1, shaded=place % 2 == 1),
                _written(row, names, language),
            )
            for place, row in enumerate(rows)
        ),
        *(line(f"M{x - _COLUMN / 2:g} {_HEAD + 1}V{bottom}", _RULE, 1) for x in _CENTRES),
        line(f"M1 {bottom}H{_WIDTH - 1}", _GREEN, 2),
        at(0, bottom + _FOOT / 2, _totals(totals, leaders(totals) if has_begun else (), language)),
    )


def _ruled(number: int, *, shaded: bool) -> str:
    shade = at(_WIDTH / 2, 0, box(_WIDTH - 2, _ROW, 0, "#f5f1e4")) * shaded
    return shade + text(30, 0, str(number), 13, _FAINT, room=36)


def _heading(name: str, note: str, ink: str) -> str:
    room = _FIRST - 88
    if not note:
        return text(54, 0, name, 16, ink, room=room, anchor="start")
    return text(54, -8, name, 15, ink, room=room, anchor="start") + text(
        54, 10, note, 12, _FAINT, room=room, anchor="start"
    )


def _written(row: _Row, names: Sequence[str], language: Language) -> str:
    name = language.contract(row.contract)
    if row.direction is not None:
        name += f" {language.text(f'direction.{row.direction}')}"
    if row.owner is not None:
        name += f" · {names[row.owner]}"
    if not row.scores:
        return _heading(name, "", _FAINT)
    note, trump = sale_terms(row.sale, names, language) if row.sale else "", row.trump
    cells = [
        text(x, 0, numeral(points, signed=True), 17, _ink(points), room=_COLUMN - 10)
        for x, points in zip(_CENTRES, row.scores, strict=True)
    ]
    return "".join(
        [_heading(name, note, INK), pip(_FIRST - 18, 0, trump, 17) if trump else "", *cells]
    )


def _ink(points: int) -> str:
    return RED if points < 0 else _GREEN if points else _FAINT


def _totals(totals: Sequence[int], ahead: Sequence[int], language: Language) -> str:
    drawn = [
        text(54, 0, language.text("label.total"), 18, INK, room=200, anchor="start", bold=True)
    ]
    for seat, (x, total) in enumerate(zip(_CENTRES, totals, strict=True)):
        drawn.append(at(x, 0, box(_COLUMN - 20, 34, 17, GOLD)) * (seat in ahead))
        drawn.append(text(x, 0, numeral(total, signed=True), 20, INK, room=_COLUMN - 28, bold=True))
    return "".join(drawn)
