import random
import struct
from types import SimpleNamespace

import attrs
import pytest

import cardrules
from cardrules import arena, king, president, testing
from cardrules._core import network
from cardrules.bots import SearchBot, heuristic_bot, random_bot
from cardrules.president import rules
from cardrules.president._parts import heuristic
from cardrules.president._parts.heuristic import features
from tests import toy
from tests.helpers import after, king_game, president_game
from tests.odd_rules import ODD_RULES, MarksEverything, Seesaw


def choice(state):
    return str(heuristic_bot(cardrules.view(state, state.to_act[0]), random.Random(0)))


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
@pytest.mark.parametrize("bot", [random_bot, heuristic_bot])
def test_it_moves_legally_under_every_option(bot, game):
    testing.check_bot(bot, game)


def test_it_cashes_a_sure_winner_before_its_last_loser():
    assert choice(president_game("4c 2d | 5c 6c | 5d 6d")) == "0 play 2d"


@pytest.mark.parametrize(
    ("hand", "options", "move"),
    [
        ("4c 4s 2h", {}, "2h"),
        ("4c 4s 4h 2d 2h", {}, "2d"),
        ("3c 3d 3h 8c", {"house_rules": [rules.RankCloses()]}, "8c"),
        ("3c 3d 3h 6c", {"house_rules": [Seesaw()]}, "6c"),
        ("4c 4s Xr", {"jokers": 1, "wild_jokers": False}, "Xr"),
        ("3h 4h 5h 2c", {"sequences": True}, "2c"),
    ],
)
def test_it_keeps_its_one_loser_for_last_whichever_rule_makes_the_winner(hand, options, move):
    state = president_game(f"{hand} | 5c 7c 9c Tc | 5d 7d 9d Td", **options)
    assert choice(state).startswith(f"0 play {move}")


def test_it_knows_that_single_cards_cannot_answer_a_pair():
    assert choice(president_game("3c 4c 4d | 5c | 5d")) == "0 play 4c 4d"


def test_it_knows_that_a_rival_with_one_card_cannot_answer_once_the_others_have_passed():
    """Only seat 3 is left to answer, so the sevens hold, and the twos bring the threes home."""
    state = president_game("4c 4d | 5c 6c 7c 8c | 3c 3s 7d 7h 2d 2h | Kc", skip_on_match=False)
    assert choice(after(state, "0 play 4c 4d", "1 pass")) == "2 play 7d 7h"


@pytest.mark.parametrize("rank", "9JKA")
def test_it_breaks_its_last_pair_to_answer(rank):
    hands = f"4c 4d 4h 6c 7c 8c | {rank}c {rank}d | 3c 5d {rank}h 2c 7d"
    state = president.position(president.Config(players=3), hands)
    assert choice(after(state, "0 play 4c")) == f"1 play {rank}c"


@pytest.mark.parametrize("hand", ["3s 2h", "3s Ad Ah As 2h"])
def test_p19_where_a_trick_wins_no_lead_it_opens_with_its_loser(hand):
    assert choice(president_game(f"{hand} | 5c 6c | 5d 6d", mode="quick")) == "0 play 3s"


def test_p25_it_leads_a_sequence_and_does_not_break_one_to_answer():
    hands = "4h 5h 6h 9c Kd Ks | 3c 3s Tc Td Jc Jd | 3d 3h Ts Th Js Jh"
    assert choice(president_game(hands, sequences=True)) == "0 play 4h 5h 6h"
    state = president_game("3c Td Jd Qd | 4h 5h 6h 9c Kd | 3d Ts Th", sequences=True)
    assert choice(after(state, "0 play 3c")) == "1 play 9c"


def test_p24_it_goes_out_with_a_wild_joker_and_does_not_waste_one():
    assert choice(president_game("5h 7h Xr | 3c | 3d", jokers=1, sequences=True)).endswith("Xr=6h")
    state = president_game("3c 3d Td Jd | 4h 6c 7c 7d 9s Xr | 3h Ts Th", jokers=1)
    assert choice(after(state, "0 play 3c 3d")) == "1 play 7c 7d"


def test_it_takes_a_joker_with_the_three_of_spades():
    options = {"jokers": 1, "strongest_closes": False, "house_rules": [rules.SpadeThree()]}
    state = president_game("Xr 4c 5c | 3s 6d 9d | 7c 8c", **options)
    assert choice(after(state, "0 play Xr")) == "1 play 3s"


def test_it_does_not_keep_a_forbidden_rank_for_last():
    options = {"house_rules": [rules.ForbiddenFinish(ranks=["K"])]}
    assert choice(president_game("4c Kd | 5c 6c | 5d 6d", **options)) == "0 play Kd"


def test_p29_alone_in_a_trick_it_sheds_a_loser_on_its_own_play():
    state = president_game("3c 5c 4d 4h | 6c 6d | 7c 7d", top_seat_answers=True)
    assert choice(after(state, "0 play 3c", "1 pass", "2 pass")) == "0 play 5c"


@pytest.mark.parametrize("rule", [*ODD_RULES, MarksEverything()], ids=repr)
def test_it_stays_legal_under_a_rule_that_it_has_never_seen(rule):
    config = president.Config(rounds=2, jokers=2, sequences=True, house_rules=[rule])
    state = president.new_game(config, seed=1)
    while not state.is_over:
        view = president.view(state, state.to_act[0])
        move = heuristic_bot(view, random.Random(0))
        assert move in view.legal_actions
        state = president.apply(state, move)


@pytest.mark.parametrize("preset", president.PRESETS)
def test_it_comes_first_three_times_as_often_as_random_play_in_each_preset(preset):
    config = attrs.evolve(president.PRESETS[preset], rounds=1)
    result = arena.run(
        president, heuristic_bot, against=random_bot, config=config, deals=25, seed=1
    )
    assert result[0].win_rate.mean > 3 / config.players


def test_p15_it_does_not_keep_a_2_for_last():
    state = president_game("Ac Ad 2d | 5c 6c | 5d 6d", finish_on_two_penalty=True)
    assert choice(state) != "0 play Ac Ad"


def test_p17_it_gives_low_lone_cards_and_keeps_its_pair():
    state = president_game("3c | 4c | 5c", "3c 3d 4c 5c Kc | 7c 8c | Ac 2c 9c")
    assert choice(after(state, "0 play 3c", "1 play 4c")) == "0 give 4c 5c"


def test_p27_it_keeps_a_sequence_in_the_exchange():
    state = president_game("3c | 4c | 5c", "3c 4c 5c 7d 9h | 7c 8c | Ac 2c 9c", sequences=True)
    assert choice(after(state, "0 play 3c", "1 play 4c")) == "0 give 7d 9h"


@pytest.mark.parametrize("rule", [rules.RankHandsOn("7"), rules.RankDiscards("7")], ids=repr)
def test_p38_it_sheds_its_worst_cards_and_a_weak_pair_whole(rule):
    start = president_game("7c 7d 3c 3d 6c Kc 2c | 4c 5c 8c 8d | 4d 5d 9c 9d", house_rules=[rule])
    assert choice(after(start, "0 play 7c")) == "0 give 6c"
    start = president_game("7c 7d 3c 3d Ac Ad 2c | 4c 5c 8c 8d | 4d 5d 9c 9d", house_rules=[rule])
    assert choice(after(start, "0 play 7c 7d")) == "0 give 3c"
    assert choice(after(start, "0 play 7c 7d", "0 give 3c")) == "0 give 3d"


def test_p38_it_goes_out_by_discarding_its_last_card():
    state = president_game("Tc 3c | 4c Ac | 4d Ad", house_rules=[rules.RankDiscards()])
    assert choice(state) == "0 play Tc"


def test_p31_p33_it_knows_both_copies_of_a_card_and_that_the_ace_is_high():
    options = {"decks": 2, "ace_high": True}
    assert choice(president_game("2c 2c 2d 7c 9d | 5c 6c 8c 8c", **options)) == "0 play 2c 2c 2d"
    assert choice(president_game("2c Ad | 5c 6c", **options)) == "0 play Ad"


@pytest.mark.parametrize("bot", [heuristic_bot, SearchBot(simulations=20)], ids=["rule", "search"])
def test_p36_it_jumps_to_go_out_and_waits_where_that_would_be_a_foul(bot):
    def answer(**options):
        state = president_game("5c 5d 6c 6d | 7c 7d 8c | 5h 5s", jump_in=True, **options)
        return bot(president.view(after(state, "0 play 5c 5d"), 2), random.Random(0))

    assert str(answer()) == "2 play 5h 5s"
    if bot is heuristic_bot:
        assert answer(house_rules=[rules.ForbiddenFinish(ranks=["5"])]) is None


def test_p36_it_does_not_spend_its_aces_on_a_jump_while_it_has_many_losers():
    hands = "Ac 3d 4d 6d 8d Td Jd Qd | 3h 4h 6h 8h Th Jh Qs Kh | Ad Ah As 3c 4c 5c 6c 7c 8c"
    view = president.view(after(president_game(hands, jump_in=True), "0 play Ac"), 2)
    assert heuristic_bot(view, random.Random(0)) is None
    tried = SearchBot(simulations=4).analyse(view, random.Random(0))
    assert {each.move for each in tried} == {*view.legal_actions, None}


def test_the_shipped_weights_fit_the_features():
    weights = network.stored_weights(heuristic.__name__)
    assert len(weights) == (features.NUMBERING.count + 1) * network.HIDDEN


def test_the_network_adds_rows_drops_negative_sums_and_weighs_the_rest():
    rows = [[5, -3, 100], [-7, -3, 100], [4, 1, 100], [3, 50, -2]]
    weights = b"".join(struct.pack("3b", *row).ljust(network.HIDDEN, b"\0") for row in rows)
    net = network.Network(weights)
    assert net.merit(net.total([0, 1, 2])) == (2 * 3 + 0 * 50 + 300 * -2) << network.TIE_BITS


def test_it_discards_a_queen_in_no_queens():
    assert choice(after(king_game("no_queens"), "1 play 5d")) == "2 play Qh"


def test_it_sells_a_festa_for_a_high_price_and_names_its_long_suit():
    state = after(king_game("festa"), "2 bid 13 up", "3 pass", "0 pass")
    assert choice(state) == "1 accept"
    assert choice(after(state, "1 accept")).startswith("2 declare up hearts")


@pytest.mark.parametrize(
    ("game", "config", "floor"),
    [
        (king, king.Config(), 1200),
        (king, king.Config(schedule=king.Config().schedule[:6]), -180),
        (president, president.Config(rounds=1), 2.5),
    ],
)
def test_it_is_far_ahead_of_random_play(game, config, floor):
    result = arena.run(game, heuristic_bot, against=random_bot, config=config, deals=20, seed=1)
    assert result[0].score.low > floor


def test_a_bot_with_nothing_to_do_says_why():
    state, rng = king.new_game(), random.Random(0)
    with pytest.raises(ValueError, match="Seat 0 has no move here"):
        heuristic_bot(king.view(state, 0), rng)
    with pytest.raises(TypeError, match="Expected a view"):
        random_bot(state, rng)
    with pytest.raises(TypeError, match="the part heuristic, and toy has none"):
        heuristic_bot(toy.view(toy.new_game(), 0), rng)


def test_a_game_needs_only_choose_to_have_a_heuristic(monkeypatch):
    last = SimpleNamespace(choose=lambda view: view.legal_actions[-1])
    monkeypatch.setattr(toy, "parts", SimpleNamespace(heuristic=last), raising=False)
    state, rng = toy.new_game(), random.Random(0)
    view = toy.view(state, state.to_act[0])
    assert heuristic_bot(view, rng) == view.legal_actions[-1]
    assert SearchBot(simulations=8)(view, rng) in view.legal_actions
