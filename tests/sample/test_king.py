import pytest

from cardrules import king
from tests.king.variants import RULES, SALAD
from tests.sample.worlds import assert_samples_evenly, holders, played, states_of
from tests.sizes import deep


def suit(mark, ranks="23456789TJQKA"):
    return " ".join(rank + mark for rank in ranks) + " "


def hand_of(contract, deal, moves, **options):
    config = king.Config(schedule=[contract], first_dealer=3, **options)
    return played(king.new_game(config, seed=0, deals=[deal]), moves)


@pytest.mark.parametrize("contract", list(king.Contract))
@pytest.mark.parametrize("seat", [deep(0), 3, deep(None)])
def test_every_world_of_an_endgame_comes_evenly(contract, seat):
    config = king.Config(schedule=[contract], king_forced_on_hearts=seat == 3)
    states = list(states_of(king, config, seed=list(king.Contract).index(contract)))
    assert_samples_evenly(states[-7 if seat is None else -9], seat)


def test_a_hand_that_stopped_early_still_hides_its_cards():
    config = king.Config(schedule=["no_men"], stop_early=True)
    ends = (list(states_of(king, config, seed))[-1] for seed in range(100))
    assert assert_samples_evenly(next(end for end in ends if len(end.hands[0]) == 2), 0) > 1


MIXED = [
    suit("c", "23456789TJQ") + "2h 3h",
    suit("d", "23456789TJQ") + "4h 5h",
    suit("h", "6789TJQKA") + "Kc Kd Ks Qs",
    suit("s", "23456789TJA") + "Ac Ad",
]


def test_k5_a_seat_that_did_not_follow_has_none_of_the_suit():
    found = holders(hand_of("no_tricks", MIXED, "0 play 2c, 1 play 2d"), 0)
    assert found["Kc"] == found["Ac"] == {2, 3}
    assert found["Kh"] == {1, 2, 3}


def test_k7_a_seat_that_discarded_another_card_lacks_the_king():
    found = holders(hand_of("no_king", MIXED, "0 play 2c, 1 play 2d"), 0)
    assert found["Kh"] == {2, 3}
    assert found["Qh"] == {1, 2, 3}


HEARTS_ALONE = [suit("h", "23456789TJQ") + "Ac Ad", suit("c", "23456789TJQ") + "Ah 2s",
    suit("d", "23456789TJQ") + "Kh Kc", suit("s", "3456789TJQKA") + "Kd"]  # fmt: skip
TO_A_HEART_LEAD = (
    "0 play Ac, 1 play 2c, 2 play Kc, 3 play 3s, 0 play Ad, 1 play 3c, 2 play 2d, 3 play Kd, "
    "0 play 2h"
)


@pytest.mark.parametrize(
    ("contract", "only_hearts"), [("no_hearts", True), ("no_king", True), ("no_men", False)]
)
def test_k6_a_heart_lead_shows_a_hand_of_hearts(contract, only_hearts):
    found = holders(hand_of(contract, HEARTS_ALONE, TO_A_HEART_LEAD), 3)
    assert all(card[1] == "h" for card in found if 0 in found[card]) == only_hearts


@pytest.mark.parametrize(("forced", "seats"), [(True, {0, 2}), (False, {0, 1, 2})])
def test_k7_a_king_that_a_heart_lead_did_not_force_out(forced, seats):
    deal = [suit("h", "23456789TJQ") + "Ac Ad", suit("c", "23456789TJQ") + "Ah Kd",
        suit("d", "23456789TJQ") + "Kh Kc", suit("s")]  # fmt: skip
    moves = (
        "0 play Ac, 1 play 2c, 2 play Kc, 3 play 2s, 0 play Ad, 1 play Kd, 2 play 2d, 3 play 3s, "
        "0 play 2h, 1 play Ah"
    )
    assert holders(hand_of("no_king", deal, moves, king_forced_on_hearts=forced), 3)["Kh"] == seats


def test_a_tight_position():
    """Seat 0 has shown that it holds the twelve hearts: 1 blind deal in 1,251,677,700 fits."""
    deal = [suit("h"), suit("c"), suit("d"), suit("s")]
    state = hand_of("no_hearts", deal, "0 play 2h, 1 play 2c, 2 play 2d, 3 play 2s")
    found = holders(state, 3, draws=20)
    assert all(found[card] == {0} for card in suit("h", "3456789TJQKA").split())


@pytest.mark.parametrize("contract", ["no_men", "festa", SALAD], ids=str)
@pytest.mark.parametrize("way", [1, -1], ids=["ours first", "a user's first"])
def test_k21_every_world_comes_evenly_under_house_rules(contract, way):
    config = king.Config(schedule=[contract], house_rules=RULES[::way])
    assert_samples_evenly(list(states_of(king, config, seed=2))[-10], 0)


def test_k21_a_card_that_fails_a_demand_shows_only_what_met_the_earlier_ones():
    """Seat 1 followed under the ace without the queen, which says nothing of other queens."""
    deal = [suit("c", "23456789TJ") + "Ac 2h 3h", suit("c", "K") + suit("d", "23456789TJKA"),
        suit("h", "456789TJQKA") + "Qc Qd", suit("s")]  # fmt: skip
    duties = [king.rules.MustShed(), king.rules.MustDrop()]
    state = hand_of("no_queens", deal, "0 play Ac, 1 play Kc, 2 play Qc", house_rules=duties)
    assert holders(state, 0)["Qd"] == {1, 2, 3}
    state = hand_of("no_queens", deal, "0 play Ac, 1 play Kc", house_rules=duties)
    assert holders(state, 0)["Qc"] == {2, 3}
