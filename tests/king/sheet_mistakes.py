"""Each way to get a row of the score sheet wrong, with its code."""

from cardrules import king
from cardrules.king import Sale, ScoreSheet

EMPTY = ScoreSheet()
FESTA = ScoreSheet(king.Config(schedule=["festa"], max_bid=5))
_SALAD = king.Terms("salad", trick=-5, cards={"Qc Qd Qh Qs Kh": -20}, tricks={13: -40})
SALAD = ScoreSheet(king.Config(schedule=[_SALAD]))
TRICKS = [3, 4, 6, 0]


def sold(direction=None, **terms):
    sale = Sale(**{"owner": 1, "buyer": 2, "tricks": 3, "direction": "up", **terms})
    return FESTA.add(TRICKS, direction=direction, sale=sale)


MISTAKES = [
    ("sheet_full", lambda: sold().add(TRICKS)),
    ("no_such_row", EMPTY.undo),
    ("no_contract", lambda: ScoreSheet(king.PRESETS["turkish"]).add(TRICKS)),
    *[("no_such_row", lambda n=n: sold().correct(n, TRICKS)) for n in (1, -1, False, "0")],
    *[
        ("bad_counts", lambda taken=taken: EMPTY.add(taken))
        for taken in ([6, 7, 0], [14, -1, 0, 0], [12, True, 0, 0], {3, 4, 6, 0}, "3460", 13)
    ],
    ("bad_counts", lambda: SALAD.add(TRICKS)),
    ("wrong_sum", lambda: EMPTY.add([3, 4, 5, 0])),
    ("too_few_tricks", lambda: SALAD.add(TRICKS, [5, 0, 0, 0], [0, 0, 0, 1])),
    ("too_few_tricks", lambda: SALAD.add([1, 12, 0, 0], [5, 0, 0, 0], [0, 1, 0, 0])),
    ("not_a_festa", lambda: EMPTY.add(TRICKS, direction="up")),
    ("not_a_festa", lambda: EMPTY.add(TRICKS, sale=sold().rows[0].sale)),
    ("bad_direction", lambda: FESTA.add(TRICKS)),
    ("bad_direction", lambda: FESTA.add(TRICKS, direction="sideways")),
    ("bad_direction", lambda: sold("down")),
    ("bad_sale", lambda: sold(owner=0)),
    ("bad_sale", lambda: sold(buyer=1)),
    ("bad_sale", lambda: sold(buyer=4)),
    ("bad_sale", lambda: sold(tricks=6)),
]
