"""What King's network is told, and which cards it chooses among."""

import itertools
import random

import pytest

from benchmarks.rival import heuristic_010
from cardrules import DECK, arena, king
from cardrules._core.cards import as_cards
from cardrules._core.network import HIDDEN, stored_weights
from cardrules.bots import heuristic_bot
from cardrules.king._pack import PACK
from cardrules.king._parts import heuristic
from cardrules.king._parts.heuristic import features
from cardrules.king._parts.heuristic.character import character_of
from cardrules.king._rulebook import rulebook_of
from tests.king import variants

TURKISH = king.PRESETS["turkish"]
HEARTS, SPADES = DECK[26:39], DECK[39:]


def rules_of(config, name, trump=None):
    contract = next(it for it in config.schedule if str(it) == name)
    return rulebook_of(config).for_hand(contract, None, trump)


def test_the_weights_have_a_row_for_each_feature():
    assert len(stored_weights(heuristic.__name__)) == HIDDEN * (features.NUMBERING.count + 1)


@pytest.mark.parametrize(
    ("config", "name", "barred", "barred_later", "forced"),
    [
        (king.Config(), "no_queens", "", "", ""),
        (king.Config(), "no_king", HEARTS, HEARTS, "Kh"),
        (TURKISH, "no_hearts", HEARTS, "", HEARTS),
        (TURKISH, "no_queens", "", "", "Qc Qd Qh Qs"),
    ],
)
def test_a_hand_s_character_has_its_duties(config, name, barred, barred_later, forced):
    found = character_of(rules_of(config, name))
    expected = [PACK.set_of(as_cards(cards)) for cards in (barred, barred_later, forced)]
    assert [found.barred, found.barred_later, found.forced] == expected


def test_a_user_s_duty_to_beat_is_seen_as_ours_is():
    own = king.Config(schedule=[variants.TRUMPS], house_rules=[variants.MustHead()])
    ours = king.Config(schedule=[variants.TRUMPS], house_rules=[king.rules.MustOvertrump()])
    found = [character_of(rules_of(it, "trumps", SPADES[0].suit)).duties for it in (own, ours)]
    assert found == [0b010, 0b010]


@pytest.mark.parametrize("name", ["no_tricks", "no_hearts", "no_men"])
def test_of_cards_that_are_as_good_as_each_other_only_the_lowest_is_a_candidate(name):
    rules, rng = rules_of(king.Config(), name), random.Random(0)

    def is_alike(low, high):
        prices = {rules.terms.points(it) for it in DECK[DECK.index(low) : DECK.index(high) + 1]}
        return low.suit is high.suit and len(prices) == 1

    for _ in range(200):
        cards = rng.sample(DECK, 4 * rng.randint(1, 13))
        hand, table = cards[: len(cards) // 4], cards[-1:]
        in_play = [card for card in DECK if card in cards]
        pairs = itertools.pairwise(in_play)
        spare = {high for low, high in pairs if low in hand and is_alike(low, high)}
        held, trick = PACK.set_of(hand), PACK.set_of(table)
        others = PACK.set_of(cards) ^ held ^ trick
        sight = features.Sight(
            0, held, others, 0, trick, 0, 0, 0, rules.prices, character_of(rules)
        )
        assert set(PACK.cards_in(features.candidates(sight, held))) == set(hand) - spare


def test_it_is_ahead_of_the_first_release_s_heuristic():
    config = king.Config(schedule=["last_two"])
    result = arena.run(king, heuristic_bot, against=heuristic_010, config=config, deals=60, seed=1)
    assert result[0].score.low > -180 / 4
