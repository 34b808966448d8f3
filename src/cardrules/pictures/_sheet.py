"""A score sheet: a row for each deal, and a column for each seat."""

from collections.abc import Sequence

from cardrules._core.display import Row, Words
from cardrules._core.match import leaders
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
    line,
    numeral,
    text,
)

_HEAD, _ROW, _FOOT = 60, 42, 56
_FIRST, _COLUMN = 300, 112
_GREEN, _FAINT, _RULE = "#0e5a3f", "#7d786a", "#e4dfd0"


def drawn(game: str, rows: Sequence[Row], totals: tuple[int, ...], say: Words) -> Svg:
    width, centres = _FIRST + len(totals) * _COLUMN + 12, _centres(totals)
    has_begun = any(totals) or any(row.scores for row in rows)
    bottom = _HEAD + _ROW * len(rows)
    height = bottom + _FOOT
    return document(
        width,
        height,
        f"{game} · {say('label.score')}",
        at(width / 2, height / 2, box(width - 1, height - 1, 16, PAPER, stroke="#cfc9b6")),
        at(width / 2, _HEAD / 2, box(width, _HEAD, 16, _GREEN)),
        at(width / 2, _HEAD - 10, box(width, 20, 0, _GREEN)),
        text(22, 31, game, 24, GOLD, room=250, anchor="start", bold=True),
        *(
            text(x, 31, name, 16, PAPER, room=_COLUMN - 10, bold=True)
            for x, name in zip(centres, say.names, strict=True)
        ),
        *(
            at(
                0,
                _HEAD + _ROW * (place + 0.5),
                _ruled(row.deal_number, width, shaded=place % 2 == 1),
                _written(row, say.names),
            )
            for place, row in enumerate(rows)
        ),
        *(line(f"M{x - _COLUMN / 2:g} {_HEAD + 1}V{bottom}", _RULE, 1) for x in centres),
        line(f"M1 {bottom}H{width - 1}", _GREEN, 2),
        at(0, bottom + _FOOT / 2, _totals(totals, leaders(totals) if has_begun else (), say)),
    )


def _centres(cells: Sequence[object]) -> list[float]:
    return [_FIRST + _COLUMN * (seat + 0.5) for seat in range(len(cells))]


def _ruled(deal_number: int | None, width: int, *, shaded: bool) -> str:
    shade = at(width / 2, 0, box(width - 2, _ROW, 0, "#f5f1e4")) * shaded
    number = "" if deal_number is None else str(deal_number + 1)
    return shade + text(30, 0, number, 13, _FAINT, room=36)


def _heading(name: str, note: str, ink: str) -> str:
    room = _FIRST - 88
    if not note:
        return text(54, 0, name, 16, ink, room=room, anchor="start")
    return text(54, -8, name, 15, ink, room=room, anchor="start") + text(
        54, 10, note, 12, _FAINT, room=room, anchor="start"
    )


def _written(row: Row, names: Sequence[str]) -> str:
    whose = row.chooser if row.owner is None else row.owner
    name = row.name if whose is None else f"{row.name} · {names[whose]}"
    if not row.scores:
        return _heading(name, "", INK if row.titles else _FAINT) + "".join(
            text(x, 0, words, 17, INK, room=_COLUMN - 10)
            for x, words in zip(_centres(row.titles), row.titles, strict=True)
        )
    cells = [
        text(x, 0, numeral(points, signed=True), 17, _ink(points), room=_COLUMN - 10)
        for x, points in zip(_centres(row.scores), row.scores, strict=True)
    ]
    return "".join(
        [
            _heading(name, row.note, INK),
            pip(_FIRST - 18, 0, row.trump, 17) if row.trump else "",
            *cells,
        ]
    )


def _ink(points: int) -> str:
    return RED if points < 0 else _GREEN if points else _FAINT


def _totals(totals: Sequence[int], ahead: Sequence[int], say: Words) -> str:
    drawn = [text(54, 0, say("label.total"), 18, INK, room=200, anchor="start", bold=True)]
    for seat, (x, total) in enumerate(zip(_centres(totals), totals, strict=True)):
        drawn.append(at(x, 0, box(_COLUMN - 20, 34, 17, GOLD)) * (seat in ahead))
        drawn.append(text(x, 0, numeral(total, signed=True), 20, INK, room=_COLUMN - 28, bold=True))
    return "".join(drawn)
