import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import ConfigError, king, testing
from cardrules.king import Sale, score_hand
from tests.sizes import deep

TOTALS = dict(zip(king.Contract, (-260, -260, -200, -240, -160, -180, 325), strict=True))


def sale(tricks=2, direction="down", owner=0, buyer=1):
    return Sale(owner=owner, buyer=buyer, tricks=tricks, direction=direction)


@pytest.mark.parametrize("matches", [4, deep(40)])
def test_the_harness_passes(matches):
    testing.check_game(king, matches=matches)


SCHEDULES = st.lists(st.sampled_from(king.Contract), min_size=1, max_size=3)


@given(testing.records(king, testing.configs(king, schedule=SCHEDULES)))
def test_k3_k4_each_hand_has_its_total_and_the_scores_that_a_scorer_would_give(record):
    results = record.replay().results
    arranged = sorted if record.config.free_order else list
    assert arranged(result.contract for result in results) == arranged(record.config.schedule)
    for row in results:
        assert sum(row.scores) == TOTALS[row.contract]
        way = row.declaration and row.declaration.direction
        assert score_hand(row.contract, row.taken, direction=way, sale=row.sale) == row.scores


@given(testing.records(king, testing.configs(king, schedule=king.Config().schedule)))
def test_k4_the_full_match_sums_to_zero(record):
    assert sum(record.replay().scores) == 0


@pytest.mark.parametrize(
    ("contract", "taken", "scores"),
    [
        ("no_tricks", [1, 2, 4, 6], (-20, -40, -80, -120)),
        ("no_hearts", [0, 13, 0, 0], (0, -260, 0, 0)),
        ("no_queens", [1, 0, 3, 0], (-50, 0, -150, 0)),
        ("no_men", [1, 2, 5, 0], (-30, -60, -150, 0)),
        ("no_king", [0, 0, 0, 1], (0, 0, 0, -160)),
        ("last_two", [1, 0, 0, 1], (-90, 0, 0, -90)),
    ],
)
def test_k3_a_negative_hand(contract, taken, scores):
    assert score_hand(contract, taken) == scores


def test_k15_a_festa_with_and_without_a_sale():
    taken = [0, 5, 7, 1]
    assert score_hand("festa", taken, direction="up") == (0, 125, 175, 25)
    assert score_hand("festa", taken, direction="down") == (325, -50, -200, 250)
    assert score_hand("festa", taken, sale=sale()) == (475, -200, -200, 250)
    assert score_hand("festa", taken, sale=sale(13, "up", 3, 0)) == (-325, 125, 175, 350)
    assert score_hand("festa", taken, sale=sale(1, "up", 0, 3)) == (25, 125, 175, 0)


@pytest.mark.parametrize(
    ("contract", "taken", "more", "cause"),
    [
        ("no_kings", [1, 0, 0, 0], {}, "contract takes no_tricks, "),
        ("no_queens", [1, 1, 1, 0], {}, "adds up to 3, but no_queens has 4 queens"),
        ("no_queens", [5, -1, 0, 0], {}, "taken[1] takes a whole number from 0"),
        ("no_queens", [4.0, 0, 0, 0], {}, "taken[0] takes a whole number"),
        ("no_queens", [4, 0, 0], {}, "four counts, one a seat, not [4, 0, 0]"),
        ("no_tricks", {1, 2, 4, 6}, {}, "four counts"),
        ("no_tricks", 13, {}, "four counts"),
        ("no_king", [1, 0, 0, 0], {"direction": "up"}, "Only a festa"),
        ("no_king", [1, 0, 0, 0], {"sale": sale()}, "Only a festa"),
        ("festa", [13, 0, 0, 0], {}, "direction takes up or down"),
        ("festa", [13, 0, 0, 0], {"direction": "up", "sale": sale()}, "sale was for tricks down"),
        ("festa", [13, 0, 0, 0], {"sale": sale(buyer=0)}, "another seat than the owner"),
        ("festa", [13, 0, 0, 0], {"sale": sale(buyer=4)}, "sale.buyer takes"),
        ("festa", [13, 0, 0, 0], {"sale": sale(owner=4)}, "sale.owner takes"),
        ("festa", [13, 0, 0, 0], {"sale": sale(14)}, "sale.tricks takes"),
        ("festa", [13, 0, 0, 0], {"sale": 150}, "sale takes a king.Sale, not 150"),
    ],
)
def test_counts_that_do_not_add_up_are_refused(contract, taken, more, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        score_hand(contract, taken, **more)
