import random

import attrs
import pytest

from cardrules import DECK, king
from cardrules._core.cards import as_cards
from cardrules.bots import SearchBot, heuristic_bot
from tests.helpers import after

TURKISH = king.PRESETS["turkish"]
TRUMPS = king.Terms("trumps", trick=50, trumps=True)
LONG_SPADES = "As Ks Qs Js Ts 9s Ah Kh Ad 5d Ac 4c 3c"
ALL_LOW = "2c 3c 4c 2d 3d 4d 2h 3h 4h 2s 3s 4s 5s"


def dealt(config, hand):
    """Seat 1, which acts first, holds the hand."""
    rest = [card for card in DECK if card not in as_cards(hand)]
    return king.new_game(config, seed=0, deals=[[rest[::3], hand, rest[1::3], rest[2::3]]])


def move(state, bot=heuristic_bot):
    return bot(king.view(state, state.to_act[0]), random.Random(0))


@pytest.mark.parametrize("bot", [heuristic_bot, SearchBot(simulations=30)], ids=["rule", "search"])
def test_k23_it_takes_trumps_with_a_strong_hand_and_a_negative_with_a_weak_one(bot):
    assert str(move(dealt(TURKISH, LONG_SPADES), bot)) == "1 choose trumps spades"
    assert move(dealt(TURKISH, ALL_LOW), bot).contract != "trumps"


@pytest.mark.parametrize("bot", [heuristic_bot, SearchBot(simulations=30)], ids=["rule", "search"])
def test_k23_a_safe_hand_is_spent_on_the_contract_that_usually_costs_most(bot):
    cheap, dear = king.Terms("cheap", trick=-1), king.Terms("dear", trick=-100)
    config = king.Config(schedule=[cheap, dear], free_order=True)
    assert move(dealt(config, ALL_LOW), bot).contract == "dear"
    assert move(dealt(config, LONG_SPADES), bot).contract == "cheap"


def test_k23_it_is_readier_to_take_trumps_the_more_of_them_it_must_still_take():
    def taken(positives):
        schedule = [TRUMPS] * 4 * positives + ["no_tricks"] * 4 * (5 - positives)
        config = king.Config(schedule=schedule, free_order=True)
        return sum(move(king.new_game(config, seed=n)).contract == "trumps" for n in range(100))

    assert taken(1) < 35  # Its share of trumps is 20 in 100, and then 80.
    assert taken(4) > 65


def test_k22_where_tricks_cost_it_names_its_weakest_suit():
    config = king.Config(schedule=[attrs.evolve(TRUMPS, trick=-50)])
    assert move(dealt(config, "As Ks Qs Js Ts Ah Kh 9h 8h Ac 4c 3c 2d")).trump == "diamonds"


def test_k24_it_neither_bids_nor_declares_down():
    state = dealt(king.Config(schedule=["festa"], allow_down=False), ALL_LOW)
    assert move(after(state, "2 pass", "3 pass", "0 pass")).direction == "up"


@pytest.mark.parametrize(
    ("hand", "declaration"),
    [
        (ALL_LOW, "down lead 2"),
        ("2c 2d 3d 4d 5d 2h 3h 4h 5h 2s 3s 4s 5s", "down lead 1"),
        (LONG_SPADES, "up spades lead 2"),
    ],
)
def test_it_leads_itself_to_be_rid_of_a_low_singleton(hand, declaration):
    state = after(dealt(king.Config(schedule=["festa"]), hand), "2 pass", "3 pass", "0 pass")
    assert str(move(state)) == f"1 declare {declaration}"


def test_it_seldom_underruffs_by_choice_or_leaves_a_trick_in_last_seat():
    underruffed, left = [], []
    for seed in range(60):
        state = king.new_game(king.Config(schedule=[TRUMPS]), seed=seed)
        state = king.apply(state, move(state))
        while not state.is_over:
            best, legal, trick = move(state), king.legal_actions(state), state.trick
            if trick:
                led, trump = trick[0].card.suit, state.trump

                def height(play, led=led, trump=trump):
                    return play.card.suit is trump, play.card.suit is led, play.card.rank

                winners = [it for it in legal if height(it) > max(map(height, trick))]
                losers = [it for it in legal if it not in winners]
                under = [it for it in losers if it.card.suit is trump and trump is not led]
                if under and len(under) < len(legal):
                    underruffed.append(best in under)
                if winners and losers and len(trick) == 3:
                    left.append(best not in winners)
            state = king.apply(state, best)
    assert sum(underruffed) < len(underruffed) / 10
    assert sum(left) < len(left) / 10


@pytest.mark.parametrize("bot", [heuristic_bot, SearchBot(simulations=400)], ids=["rule", "search"])
@pytest.mark.parametrize(
    "others",
    [
        "2c 9c Ac 2d 3d 9d 3s 5s Ts Qs Ks",
        "4c 6c Jc 4d Kd Ad 3s 4s Ts Js As",
        "3c 4c 5c 7c Jc Qc 3d 5d 7d 8d 7s",
        "4c 2d 7d 9d Td Jd Qd 2s 3s 5s As",
    ],
)
def test_last_to_play_it_does_not_take_its_own_queen_while_the_ace_and_king_are_out(bot, others):
    mine, trick = as_cards(f"Qh 2h {others}"), as_cards("Jh 6h 5h")
    rest = [card for card in DECK if card not in (*mine, *trick)]
    hands = [mine, *[[card, *rest[n::3]] for n, card in enumerate(trick)]]
    state = king.new_game(king.Config(schedule=["no_queens"]), deals=[hands])
    assert str(move(after(state, "1 play Jh", "2 play 6h", "3 play 5h"), bot)) == "0 play 2h"
