"""Playouts from small endgames, against exact odds that are worked out on the immutable engine."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import DECK, fast, king, president, testing
from tests.odd_rules import compiled_configs

N = 40_000


def exact_odds(state):
    """The chance of each score of the current deal."""
    moves = cardrules.legal_actions(state, distinct=True)
    odds = Counter()
    for move in moves:
        after = cardrules.apply(state, move)
        ended = len(after.results) > len(state.results)
        for scores, chance in (
            {after.results[-1].scores: 1} if ended else exact_odds(after)
        ).items():
            odds[scores] += chance / len(moves)
    return odds


def assert_playouts_follow(state, odds):
    rows = fast.playouts(state, N, seed=7)
    seen = Counter(map(tuple, rows.tolist()))
    assert set(seen) <= set(odds)
    for scores, chance in odds.items():
        assert abs(seen[scores] - N * chance) <= 5 * (N * chance * abs(1 - chance)) ** 0.5 + 4
    outcomes, chances = np.array(list(odds)), np.array(list(odds.values()))
    mean = chances @ outcomes
    error = np.sqrt(chances @ (outcomes - mean) ** 2 / N)
    assert (np.abs(rows.mean(axis=0) - mean) <= 5 * error + 1e-9).all()


def until(state, rng, stop):
    """Random play, up to the first state that ``stop`` accepts or else the deal's last."""
    while not stop(state):
        after = cardrules.apply(state, rng.choice(cardrules.legal_actions(state)))
        if len(after.results) > len(state.results):
            break
        state = after
    return state


def cards_left(state):
    return sum(map(len, state.hands))


@given(compiled_configs(king), st.integers(0, 2**32), st.integers(6, 11))
def test_king_endgames(config, seed, left):
    state = king.new_game(config, seed=seed)
    state = until(state, random.Random(seed), lambda state: cards_left(state) <= left)
    if cards_left(state) <= left:
        assert_playouts_follow(state, exact_odds(state))


@given(compiled_configs(president, rounds=1, players=st.integers(3, 4)), st.data())
def test_president_endgames(config, data):
    deal = data.draw(testing.deals(president, config, max_cards=4))
    left = 4 if config.mode == "quick" else 7
    state = president.new_game(config, deals=[deal], seed=0)
    rng = random.Random(data.draw(st.integers(0, 2**32)))
    state = until(state, rng, lambda state: cards_left(state) <= left)
    if cards_left(state) <= left:
        assert_playouts_follow(state, exact_odds(state))


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        ("2c | 2d | 3c", "4c 4d | 5c 9d | 9c Ah", {}),
        ("2c | 2d | 2h | 3c", "4c 4d | 5c Kd | 6c 6d | 9c Ah", {}),
        (
            "2c | 2d | 3c",
            "4c 4d 2c | 5c 2d 2h | 9c Qh 2s",
            {"exchange": [3], "later_opener": "opening_card", "points": [5, -1]},
        ),
    ],
)
def test_an_exchange_is_played_out(first, second, options):
    config = president.Config(players=first.count("|") + 1, rounds=2, **options)
    state = president.new_game(config, deals=[first, second], seed=0)
    while state.deal_number == 0:
        state = president.apply(state, president.Timeout())
    assert state.phase == "exchange"
    assert_playouts_follow(state, exact_odds(state))


def odds_with_a_suit_each(state):
    """Where each seat holds one suit, the trumps' seat takes every trick, or else the leader."""
    if state.phase == "play":
        declared = state.declaration
        taker = list(cardrules.Suit).index(declared.trump) if declared.trump else declared.lead
        taken = [13 * (seat == taker) for seat in range(4)]
        return {king.score_hand("festa", taken, direction=declared.direction, sale=state.sale): 1}
    moves, odds = king.legal_actions(state), Counter()
    for move in moves:
        for scores, chance in odds_with_a_suit_each(king.apply(state, move)).items():
            odds[scores] += chance / len(moves)
    return odds


@pytest.mark.parametrize(("max_bid", "allow_no_trump"), [(1, True), (2, False)])
def test_an_auction_is_played_out(max_bid, allow_no_trump):
    config = king.Config(schedule=["festa"], max_bid=max_bid, allow_no_trump=allow_no_trump)
    state = king.new_game(config, deals=[[DECK[13 * i : 13 * i + 13] for i in range(4)]])
    assert_playouts_follow(state, odds_with_a_suit_each(state))
