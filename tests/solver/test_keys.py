import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import king, president
from cardrules import transposition_key as key
from tests import toy
from tests.helpers import after, king_game, president_game
from tests.king import variants
from tests.president.odd_rules import SevensCap
from tests.sizes import seeds
from tests.solver.endings import deal_scores, ending, has_ended, small_president_deal


def check_equal_keys_have_equal_futures(root, *, distinct=False, stop=lambda state: False):
    """By induction: states with one key have the same actions, and each leads to one key."""
    game, futures, waiting = root.game, {}, [root]

    def key_of(state):
        if has_ended(state, root):
            return "ended", state.is_over, deal_scores(state, root)
        return game.transposition_key(state, distinct=True) if distinct else key(state)

    while waiting:
        state = waiting.pop()
        actions = (*game.legal_actions(state), game.Timeout())
        after_each = [game.apply(state, action) for action in actions]
        if distinct:
            actions = [game.action_key(action, state.config) for action in actions]
        future = set(zip(actions, map(key_of, after_each), strict=True))
        if key_of(state) not in futures:
            waiting += [each for each in after_each if not (has_ended(each, root) or stop(each))]
        assert futures.setdefault(key_of(state), future) == future


@pytest.mark.parametrize("seed", seeds(6, 20))
def test_in_president_equal_keys_have_equal_futures(seed):
    root = (
        small_president_deal(seed, 7) if seed % 5 else small_president_deal(seed, 5, mode="quick")
    )
    check_equal_keys_have_equal_futures(root, distinct=seed % 2)


def test_in_the_exchange_equal_keys_have_equal_futures():
    deals = ("3c | 4c | 5c | 6c", "3c Qh | 4c Qs | 5c 5d | 6c Ac")
    state = president_game(*deals, later_opener="opening_card", exchange=[1, 1])
    check_equal_keys_have_equal_futures(after(state, "0 play 3c", "1 play 4c", "2 play 5c"))


@settings(max_examples=settings.default.max_examples * 2 // 5)
@given(variants.configs(), st.integers(0, 999))
def test_in_king_equal_keys_have_equal_futures(config, seed):
    check_equal_keys_have_equal_futures(ending(king, config, seed, 11))


def test_in_an_auction_equal_keys_have_equal_futures():
    root = king_game("festa", max_bid=2)
    check_equal_keys_have_equal_futures(root, stop=lambda state: state.phase is king.Phase.PLAY)


def tricks(*ranks):
    """Seat 1 leads each trick and takes it, as every seat holds one suit."""
    return [f"{seat} play {rank}{'cdhs'[seat]}" for rank in ranks for seat in (1, 2, 3, 0)]


def test_tricks_in_another_order_meet():
    state = king_game("no_queens")
    one, other = after(state, *tricks("2", "Q")), after(state, *tricks("Q", "2"))
    assert one != other
    assert key(one) == key(other) != key(after(state, *tricks("2", "K")))


def test_auctions_that_end_alike_meet():
    state = king_game("festa")
    one = after(state, "2 pass", "3 pass", "0 pass")
    other = after(state, "2 bid 3 up", "3 pass", "0 pass", "1 refuse")
    assert key(one) == key(other)


def test_each_way_to_play_a_festa_has_its_own_key():
    state = after(king_game("festa", allow_no_trump=True), "2 pass", "3 pass", "0 pass")
    moves = king.legal_actions(state)
    assert len({key(king.apply(state, move)) for move in moves}) == len(moves) == 24


def test_plays_in_another_order_meet():
    state = president_game("3c 4c 9c | 5c 6c | 7c 8c")
    one = after(state, "0 play 3c", "1 pass", "2 pass", "0 play 4c", "1 pass", "2 pass")
    other = after(state, "0 play 4c", "1 pass", "2 pass", "0 play 3c", "1 pass", "2 pass")
    assert one != other
    assert key(one) == key(other)


def test_a_users_mark_tells_two_piles_apart():
    def keys(*rules):
        state = president_game("3c 7c 9c | 8c Kd | 4c Kc", house_rules=rules)
        return {
            key(after(state, f"0 play {a}", "1 pass", "2 pass", f"0 play {b}", "1 play 8c"))
            for a, b in (("3c", "7c"), ("7c", "3c"))
        }

    assert (len(keys()), len(keys(SevensCap()))) == (1, 2)


@pytest.mark.parametrize(("sequences", "count"), [(False, 1), (True, 2)])
def test_distinct_drops_only_the_suits_that_do_not_matter(sequences, count):
    state = president_game("3c 3d 4c 5c | 6c 7d | 8c 9d", sequences=sequences)
    states = [after(state, f"0 play {card}") for card in ("3c", "3d")]
    assert len(set(map(key, states))) == 2
    assert len({president.transposition_key(each, distinct=True) for each in states}) == count


def test_other_options_give_another_key():
    assert key(king_game("no_tricks")) != key(king_game("no_men"))
    assert key(president_game("3c | 4c | 5c")) != key(president_game("3c | 4c | 5c", points=[9]))


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
def test_a_key_outlives_a_process_and_ignores_the_seed(game):
    state = ending(game, game.Config(), 1, 30)
    assert {pickle.loads(pickle.dumps(key(state)))} == {key(pickle.loads(pickle.dumps(state)))}
    hands = game.new_game(seed=1).hands
    assert key(game.new_game(seed=2, deals=[hands])) == key(game.new_game(seed=1))
    assert key(cardrules.sample(game.view(state, 0), random.Random(0))) != key(state)


def test_only_a_state_of_a_game_with_a_key_has_one():
    with pytest.raises(TypeError, match="toy is not Solvable"):
        key(toy.new_game())
    for game in (president, king):
        with pytest.raises(TypeError, match=f"Expected a {game.name}.State"):
            key(game.view(game.new_game(), 0))
