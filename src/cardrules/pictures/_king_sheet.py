"""King's score sheet: a row for each hand, and a column for each seat."""

from collections.abc import Iterable, Sequence

from cardrules import king
from cardrules._core.match import leaders
from cardrules._core.refusals import wrong_type
from cardrules.messages import ENGLISH, Language
from cardrules.messages._language import checked_language
from cardrules.pictures._king import contract_name, sale_terms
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


def score_sheet(
    match: king.State | Iterable[king.Result],
    *,
    names: Sequence[str] = (),
    language: Language = ENGLISH,
) -> Svg:
    """King's finished hands and their totals. A state's sheet also lists the hands to come.

    It shows no card, so every seat may see it.
    """
    to_come: Sequence[king.Contract | king.Terms] = ()
    if isinstance(match, king.State):
        to_come = match.config.schedule[len(match.results) :]
        match = match.results
    results = list(match) if isinstance(match, Iterable) else None
    if results is None or not all(isinstance(result, king.Result) for result in results):
        raise wrong_type(match, "a king.State or its results")
    return _sheet(results, to_come, called(names, 4, checked_language(language)), language)


def _sheet(
    results: Sequence[king.Result],
    to_come: Sequence[king.Contract | king.Terms],
    names: Sequence[str],
    language: Language,
) -> Svg:
    rows = [_played(result, names, language) for result in results]
    rows += [_heading(language.contract(contract), "", _FAINT) for contract in to_come]
    numbers = [result.deal_number + 1 for result in results]
    numbers += [max(numbers, default=0) + 1 + later for later in range(len(to_come))]
    bottom = _HEAD + _ROW * len(rows)
    height = bottom + _FOOT
    totals = tuple(sum(result.scores[seat] for result in results) for seat in range(4))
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
            at(0, _HEAD + _ROW * (place + 0.5), _ruled(number, shaded=place % 2 == 1), row)
            for place, (number, row) in enumerate(zip(numbers, rows, strict=True))
        ),
        *(line(f"M{x - _COLUMN / 2:g} {_HEAD + 1}V{bottom}", _RULE, 1) for x in _CENTRES),
        line(f"M1 {bottom}H{_WIDTH - 1}", _GREEN, 2),
        at(0, bottom + _FOOT / 2, _totals(totals, leaders(totals) if results else (), language)),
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


def _played(result: king.Result, names: Sequence[str], language: Language) -> str:
    name = contract_name(result.contract, result.declaration, language)
    if result.contract is king.Contract.FESTA:
        name += f" · {names[result.first_seat]}"
    note = sale_terms(result.sale, names, language) if result.sale else ""
    trump = result.declaration and result.declaration.trump
    cells = [
        text(x, 0, numeral(points, signed=True), 17, _ink(points), room=_COLUMN - 10)
        for x, points in zip(_CENTRES, result.scores, strict=True)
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
