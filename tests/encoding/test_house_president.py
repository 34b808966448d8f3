import itertools
from math import comb

import attrs
import numpy as np
import pytest

from cardrules import ConfigError, FormatError, Rank, encoding, president
from cardrules.president import PRESETS, Config, Give, Play, rules
from tests.encoding.test_history import history
from tests.encoding.test_ids import parts, played, views

UECDA = attrs.evolve(PRESETS["uecda"], rounds=2)


@attrs.frozen
class Echoes(rules.Rule):
    """A 5 or a 6 leaves its rank on the trick."""

    def effects(self, pile, play):
        if play.rank in (Rank.FIVE, Rank.SIX):
            yield rules.Mark(f"echo {play.rank}")


MOVING = [rules.RankHandsOn(), rules.RankDiscards(), rules.RankChangesDirection()]
CONFIGS = {
    "two decks": Config(
        players=12, rounds=2, decks=2, jokers=3, hand_size=5, jump_in=True, president_falls=True
    ),
    "two players": Config(players=2, rounds=1, decks=2, must_play=True, house_rules=MOVING),
    "two decks by suit": Config(
        rounds=2, decks=2, jokers=1, hand_size=9, ace_high=True, sequences=True, house_rules=MOVING
    ),
    "uecda": UECDA,
    "classic_american": attrs.evolve(PRESETS["classic_american"], target_score=3),
    "two jokers": Config(players=3, rounds=2, jokers=2, exchange=[3], points=[1, 0, -7]),
    "plain jokers": Config(players=6, mode="quick", rounds=2, jokers=2, wild_jokers=False),
    "sequences": Config(players=8, rounds=2, jokers=2, sequences=True, exchange=[3, 2, 1, 1]),
    "suits": Config(rounds=2, jokers=2, house_rules=[rules.SuitLock(), rules.JokerBeatsAll()]),
    "own rule": Config(
        rounds=2,
        points=[],
        return_weakest=True,
        house_rules=[Echoes(), rules.RankReverses(), rules.MatchSkips(), rules.TwoBeatsMore()],
    ),
}
every_config = pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)


@every_config
def test_ids_masks_and_distinct_moves_agree_and_arrays_stay_in_range(config):
    for state, view in views(config, seed=1):
        ids = np.flatnonzero(encoding.legal_mask(view))
        distinct = president.legal_actions(state, view.seat, distinct=True)
        assert len(ids) == len(distinct)
        assert {encoding.action_from_id(view, each) for each in ids} == set(distinct)
        if view.seat in view.to_act or view.is_over:
            row = encoding.observation(view, history=True)
            assert row.shape == (encoding.observation_size(config, history=True),)
            assert np.abs(row).max() <= 1
            assert np.array_equal(
                row[: encoding.observation_size(view)], encoding.observation(view)
            )


@every_config
def test_ids_round_trip_and_are_refused_unless_in_the_mask(config):
    acting = [(state, view) for state, view in views(config, seed=2) if view.legal_actions]
    giving = [each for each in acting if each[1].to_give][:1]
    count = encoding.action_count(config)
    for state, view in [acting[0], acting[1], *giving]:
        mask = encoding.legal_mask(view)
        for number in range(0, count, 1 + count // 700):
            move = encoding.action_from_id(view, number)
            assert encoding.action_id(move, config) == number
            assert (president.why_illegal(state, move) is None) == mask[number]


def sequences(jokers):
    """Each suit, start and length, with each choice of the cards that jokers stand for."""
    return 4 * sum((14 - size) * comb(size, n) for size in range(3, 14) for n in range(jokers + 1))


@pytest.mark.parametrize(
    ("config", "count"),
    [
        (Config(house_rules=[Echoes()], exchange=[], points=[3], target_score=5), 157),
        (Config(exchange=[2, 1, 3]), 157),  # Four seats make only two pairs.
        (Config(exchange=[3]), 157 + comb(15, 3)),
        (Config(jokers=1, wild_jokers=False), 157 + 1 + 1 + 13),
        (Config(jokers=2), 157 + 2 + 2 * 52 + 2 + 13),
        (Config(decks=2, jump_in=True, ace_high=True, house_rules=MOVING), 157 + 13 * 4),
        (Config(sequences=True), 13 * 15 + sequences(0) + 1 + 52 + comb(52, 2)),
        # A set with a joker: the suits of one to three cards and of the stand-in, or all four.
        (UECDA, 13 * (15 + 4 * 3 + 6 * 2 + 4 + 1) + 1 + sequences(1) + 1 + 53 + comb(53, 2)),
    ],
)
def test_there_is_one_id_for_each_move_that_the_rules_tell_apart(config, count):
    assert encoding.action_count(config) == count


@pytest.mark.parametrize(
    ("config", "ids"),
    [
        (Config(exchange=[3]), {"give 3c 3d 3h": 157, "give 3c 3d 4s": 158, "give 2c 2d 2h": 611}),
        (
            Config(jokers=2),
            {"play 2s": 48, "give 2c 2s": 156, "play Xb": 157, "play 3h Xr": 158, "give Xb": 263},
        ),
        (
            UECDA,
            {
                "play 3d": 1,
                "pass": 52,
                "give 3d": 54,
                "give 3c 3d": 105,
                "play 3c 3d": 1431,
                "play Xr": 1574,
                "play 3c Xr=3d": 1575,
                "play 3c 4c 5c": 1952,
                "play 3c 4c Xr=5c": 2216,
                "give Xr": 3888,
                "give 2s Xr": 3940,
            },
        ),
    ],
)
def test_ids_come_in_the_order_of_the_manual(config, ids):
    moves = {text: president.parse_action(f"0 {text}") for text in ids}
    assert {text: encoding.action_id(move, config) for text, move in moves.items()} == ids


@pytest.mark.parametrize(
    ("config", "move"),
    [
        (Config(), Play(0, "Xr")),
        (Config(), Play(0, "3c 4c 5c")),
        (Config(jokers=1), Play(0, "Xb")),
        (Config(jokers=1), Give(0, "Xb")),
        (Config(jokers=1, wild_jokers=False), Play(0, "3c Xr")),
        (UECDA, Play(0, "3c Xr=9d")),
        (UECDA, Give(0, "3c 4c 5c")),
    ],
)
def test_a_move_that_the_config_never_allows_has_no_id(config, move):
    with pytest.raises(FormatError, match="has no id"):
        encoding.action_id(move, config)


def after(config, deal, *actions):
    return played(president.new_game(config, deals=[deal]), *actions)


def test_a_locked_sequence_worked_out_from_the_layout():
    config = attrs.evolve(UECDA, players=3, points=None)
    deal = "3d 4d 5d 2c | 9d Td Xr 4s | 3s Kh"
    view = president.view(after(config, deal, "0 play 3d 4d 5d", "1 play 9d Td Xr=Jd"), 2)
    seen = parts(view)
    assert len(seen.pop("marks")) == 32
    assert seen == {
        "hand": {3: 1, 42: 1},
        "played": dict.fromkeys([1, 5, 9, 25, 29, 52], 1),
        "played_by": dict.fromkeys([53 + 1, 53 + 5, 53 + 9, 106 + 25, 106 + 29, 106 + 52], 1),
        "top": dict.fromkeys([25, 29, 33, 52], 1),
        "top_count": {0: 3 / 13},
        "top_is_sequence": {0: 1},
        "top_seat": {2: 1},
        "to_act": {0: 1},
        "hand_sizes": {0: 2 / 52, 1: 1 / 52, 2: 1 / 52},
        "deals_left": {0: 1 / 2},
    }
    assert history(view, {"play": 53, "stand": 53, "then": 53}) == {
        "play_seats": {(0, 1): 1, (1, 2): 1},
        "play_ranks": dict.fromkeys([(0, 0), (0, 1), (0, 2), (1, 6), (1, 7)], 1 / 4),
        "play_suits": {(0, 1): 1, (1, 1): 1},
        "play_jokers": {(1, 0): 1 / 2},
        "stand_in_ranks": {(1, 8): 1 / 4},
        "stand_in_suits": {(1, 1): 1},
    }


def test_a_wild_pair_looks_the_same_in_any_suit_and_with_either_joker():
    config = Config(players=3, jokers=2, opening_card=None)
    for pair, other in [("4c Xr", "Xb"), ("4s Xb", "Xr")]:
        seen = parts(
            president.view(after(config, f"{pair} 5c | {other} | 6c", f"0 play {pair}"), 1)
        )
        assert {name: seen[name] for name in ("hand", "played_by", "top", "top_count", "run")} == {
            "hand": {52: 1},
            "played_by": {28 + 1: 1 / 4, 28 + 13: 1 / 4},
            "top": {4: 1, 5: 1, 52: 1},
            "top_count": {0: 2 / 13},
            "run": {0: 2 / 4},
        }


def test_a_gift_of_three_and_a_scale_of_points_worked_out_from_the_layout():
    config = Config(players=3, exchange=[3], points=[4, 1, -8], target_score=5, opening_card=None)
    deals = ["3c | 4c | 5c", "3c 4c 5c | 6c 7c 8c | Kc Kd Ac"]
    state = played(president.new_game(config, deals=deals), "0 play 3c", "1 play 4c")
    seen = parts(president.view(state, 0))
    assert {name: seen[name] for name in ("received", "to_give", "scores", "to_target")} == {
        "received": {10: 2 / 3, 11: 1 / 3},
        "to_give": {2: 1},
        "scores": {0: 4 / 16, 1: 1 / 16, 2: -8 / 16},
        "to_target": {0: 4 / 5, 1: 1 / 5, 2: -1},
    }


def test_a_reversal_for_the_trick_and_a_seat_passed_over_both_show():
    house_rules = [rules.RankReverses(), rules.MatchSkips()]
    config = Config(players=3, opening_card=None, skip_on_match=False, house_rules=house_rules)
    state = after(config, "Jc 3c | Jd 4c | 5c 6c", "0 play Jc")
    seen = parts(president.view(state, 0))
    assert seen["revolution"] == seen["reversed_for_trick"] == {0: 1}
    view = president.view(played(state, "1 play Jd"), 0)
    assert "reversed_for_trick" not in parts(view)
    assert history(view, {"play": 52, "then": 52})["then_passed_over"] == {(1, 2): 1}


def test_each_set_of_a_users_marks_has_its_own_values():
    config = Config(players=3, opening_card=None, house_rules=[Echoes()])
    deal, where = "4c 5c 9c | 6c 7c 9d | 8c 9h", encoding.layout(config)["marks"]
    neither, five, six, both = (
        encoding.observation(president.view(after(config, deal, f"0 play {a}", f"1 play {b}"), 2))[
            where
        ]
        for b, a in itertools.product(["7c", "6c"], ["4c", "5c"])
    )
    assert not neither.any()
    assert set(five) == set(six) == {-1, 1}
    assert not np.array_equal(five, six)
    assert np.array_equal(both, (five + six) / 2)


def test_two_decks_count_to_eight_and_ace_high_from_the_two():
    config = Config(players=2, decks=2, ace_high=True, opening_card=None, revolution=False)
    config = attrs.evolve(config, four_closes=False)
    start = president.new_game(config, deals=["2c 2c 2d 2d 2h 3c | As As 4c"])
    assert parts(president.view(start, 0))["hand"] == dict.fromkeys([0, 1, 2, 3, 4, 52], 1)
    seen = parts(president.view(played(start, "0 play 2c 2c 2d 2d 2h"), 1))
    assert seen["top"] == dict.fromkeys([0, 1, 2, 3, 52], 1)
    assert (seen["played_by"], seen["hand_sizes"]) == ({13: 5 / 8}, {0: 3 / 104, 1: 1 / 104})
    assert encoding.action_id(Play(0, "2c 2c 2d 2d 2h"), config) == 157


def test_the_direction_and_cards_that_move_show_only_to_those_who_see_them():
    config = Config(players=3, opening_card=None, house_rules=MOVING)
    start = president.new_game(config, deals=["7c 7d 3c 4c 5c | 9c 9d 6c | Tc Td Kc"])
    owing = played(start, "0 play 7c 7d")
    assert parts(president.view(owing, 2))["owed"] == {0: 2 / 13}
    state = played(owing, "0 give 3c", "0 give 4c", "1 play 9c 9d")
    giver, receiver, other = (parts(president.view(state, seat)) for seat in range(3))
    assert giver["handed_on"] == receiver["handed_in"] == {0: 1 / 4, 1: 1 / 4}
    assert other["counterclockwise"] == {0: 1}
    assert not other.keys() & {"handed_on", "handed_in"}
    assert "received" not in receiver
    where = encoding.layout(config, history=True)
    for seat, cards in enumerate([2, 2, 0]):
        row = encoding.observation(president.view(state, seat), history=True)
        assert row[where["handed_ranks"]].sum() == cards / 4
        assert row[where["handed_to"]][(1 - seat) % 3] == pytest.approx(2 / 13)


def test_an_effect_that_the_layout_did_not_foresee_is_refused():
    @attrs.frozen
    class ThirdTurns(rules.Rule):
        def effects(self, pile, play):
            if pile.run == 2 and play.count == 1:
                yield rules.ChangeDirection()

    config = Config(players=3, opening_card=None, skip_on_match=False, house_rules=[ThirdTurns()])
    start = president.new_game(config, deals=["3c 4c | 3d 4d | 3h 4h"])
    with pytest.raises(ConfigError, match="no part for a change of direction"):
        parts(president.view(played(start, "0 play 3c", "1 play 3d", "2 play 3h"), 0))
