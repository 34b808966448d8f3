import random
from collections import Counter

import pytest

from cardrules import DECK, parse_cards, president
from cardrules.president import _counting, rules
from cardrules.president._clues import read_clues
from cardrules.president._witness import witness_of
from tests.president.odd_rules import EvensBind, FivesSkip
from tests.sample.worlds import assert_even, assert_samples_evenly, holders, played
from tests.sizes import seeds


def whole_deck(deal):
    """The deal, with all the other cards in place of ``*``, so that few are hidden from it."""
    named = parse_cards(deal.replace("|", " ").replace("*", " "))
    return deal.replace("*", " ".join(str(card) for card in DECK if card not in named))


def first_round(deal, moves="", **options):
    config = president.Config(players=deal.count("|") + 1, **options)
    state = president.new_game(config, seed=0, deals=[whole_deck(deal)])
    return played(state, moves) if moves else state


def second_round(deal, moves="", **options):
    """The seats came in their own order in round 1, so seat 0 is president."""
    players = deal.count("|") + 1
    singles = [f"{rank}c" for rank in range(3, 3 + players)]
    config = president.Config(players=players, rounds=2, **options)
    state = president.new_game(config, seed=0, deals=[singles, whole_deck(deal)])
    state = played(state, ",".join(f"{seat} play {singles[seat]}" for seat in range(players - 1)))
    return played(state, moves) if moves else state


@pytest.mark.parametrize(
    ("deal", "moves", "worlds"),
    [
        # Six cards in two hands of three.
        ("* | 3c 4c 5c | 6c 7c 8c", "", 20),
        # P3: seat 1 opens, so it has the queen and two of the other five.
        ("* | Qh 4c 5c | 6c 7c 8c", "", 10),
        # P7: a pass proves nothing.
        ("* | 9c 4c 5c | 6c 7c 8c", "0 play 3c, 1 pass, 2 pass", 20),
        # P11: seat 2 was skipped, so seat 1 has both eights and one of the other four.
        ("* | 8d 8h 8s 3c | 4c 5c 6c", "0 play 8c, 1 play 8d", 4),
        # P11: seat 2 is bound, which rules out the same four.
        ("* | 8d 8h 4c 3c | 8s 5c 6c", "0 play 8c, 1 play 8d", 16),
        ("* | 8d 8h 4c 3c | 8s 5c 6c", "0 play 8c, 1 play 8d, 2 pass", 16),
        # It has shown one eight, and may have the other.
        ("* | 8d 8h 4c 3c | 8s 5c 6c", "0 play 8c, 1 play 8d, 2 play 8s", 10),
        # Seat 0 has one of the eights left, so the bound seat has the other.
        ("* | 8d 7h 4c 3c | 8s 5c 6c", "0 play 8c, 1 play 8d", 10),
        # Bound on two ranks, with three of the six: 20 hands, less 4 + 4 that lack a rank.
        (
            "* | 8d 8h 9d 9h 3c | 8s 9s 6c",
            "0 play 8c, 1 play 8d, 2 pass, 0 play 2c, 0 play 9c, 1 play 9d, 2 pass",
            12,
        ),
    ],
)
def test_every_world_of_a_first_round_comes_evenly(deal, moves, worlds):
    assert assert_samples_evenly(first_round(deal, moves), 0, each=60) == worlds


GIFTS = "0 give 3c 5c, 1 give 4c"


@pytest.mark.parametrize(
    ("seat", "deal", "moves"),
    [
        (0, "* | 4c 9c | 6c Kc | 7c Tc Jc", ""),
        (0, "* | 4c 9c | 6c Kc | 7c Tc Jc", "0 give 3c Jc"),
        (0, "* | 4c 9c | 6c Kc | 7c Tc Jc", f"{GIFTS}, 3 play 3c, 0 pass, 1 play 9c"),
        (1, "3c 5c | * | 6c Kc | 7c Tc Jc", ""),
        (1, "3c 5c | * | 6c Kc | 7c Tc Jc", f"{GIFTS}, 3 play 5c, 0 play Tc"),
        (2, "3c 5c | 4c 9c | * | 7c Tc Jc", f"{GIFTS}, 3 play 7c, 0 play Jc, 1 play 2s"),
        (3, "3c 5c | 4c 9c | 6c Kc | *", ""),
        (3, "3c 5c | 4c 9c | 6c Kc | *", GIFTS),
        # Neither exchange is seen.
        (2, "3c 5c | 4c 9c | * | 6c Kc | 7c Tc", "0 give 3c 5c, 1 give 4c, 4 play 5c, 0 play Tc, "
            "1 play Kc, 2 pass, 3 pass, 4 pass, 0 pass, 1 play 9c"),
        # A seat of the unseen exchange is bound, or skipped.
        (1, "3c 5c | * | 8d 2s | 8h 9c Jc", "0 give 3c Jc, 1 give 4c, 3 play 3c, 0 pass, "
            "1 play 8c, 2 play 8d"),
        (0, "* | 8d 9c | 8h Kc | 3d 8s Tc Jc", "0 give 3c 4c, 1 give 9c, 3 play 3c, 0 play 8c, "
            "1 play 8d, 2 pass"),
        (1, "8h 8s 5c | * | 8d 2s | 3c 9c Jc", "0 give 5c Jc, 1 give 4c, 3 play 3c, 0 pass, "
            "1 play 8c, 2 play 8d"),
    ],
)  # fmt: skip
def test_every_world_of_an_exchange_comes_evenly(seat, deal, moves):
    assert assert_samples_evenly(second_round(deal, moves), seat, each=15) > 1


@pytest.mark.parametrize(
    ("deal", "moves", "options", "worlds"),
    [
        # P23: the joker is one more unseen card, so there are seven in hands of three and four.
        ("* | 3c 4c 5c | 6c 7c 8c Xr", "", {"jokers": 1}, 35),
        # P26: seat 2 opens, so it has the 3 of clubs and two of the other five.
        ("* | 4c 5c 6c | 3c 7c 8c", "", {"opening_card": "3c"}, 10),
        # P30: a skip by a rule proves nothing.
        ("* | 5d 5h 6c | 3c 7c 8c", "0 play 5c", {"house_rules": [FivesSkip()]}, 20),
        # Bound on a led 4, seat 1 has one of the three left or more: 20 hands, less one.
        ("* | 4d 4h 6c | 4s 7c 8c", "0 play 4c", {"house_rules": [EvensBind()]}, 19),
        # Skipped on a pair, it has fewer than two: 20 hands, less the four that have both.
        ("* | 4h 5c 6c | 4s 7c 8c", "0 play 4c 4d", {"house_rules": [EvensBind()]}, 16),
    ],
)
def test_every_world_under_house_rules_comes_evenly(deal, moves, options, worlds):
    assert assert_samples_evenly(first_round(deal, moves, **options), 0, each=40) == worlds


@pytest.mark.parametrize(
    ("seat", "deal", "moves", "options"),
    [
        (1, "3c 5c 6c | * | 7c Tc Jc", "", {"exchange": [3]}),
        (1, "3c 5c 6c | * | 7c Tc Jc", "0 give 3c 5c Jc, 2 play 3c", {"exchange": [3]}),
        (1, "3c 5c 9c | * | 4c 7c Jc", "", {"return_weakest": True}),
        (2, "3c 9c Tc | 4c 7c Jc | *", "", {"return_weakest": True, "exchange": [1]}),
        (
            1,
            "3c 9c | * | 4c 7c",
            "0 give 3c 7c",
            {"later_opener": "opening_card", "opening_card": "7c"},
        ),
    ],
)
def test_a_few_worlds_come_evenly_under_any_exchange(seat, deal, moves, options):
    assert assert_samples_evenly(second_round(deal, moves, **options), seat, each=10) > 1


def test_a_giver_keeps_nothing_stronger_and_holds_what_it_was_given():
    found = holders(second_round("* | 4c Js Qc 2c | 7c Tc Jc Jh", "0 give 3c Ac"), 0)
    assert found["3c"] == found["Ac"] == {2}
    assert found["Js"] == found["Qc"] == found["2c"] == {1}
    assert found["7c"] == found["Tc"] == found["4c"] == {1, 2}


def test_the_receiver_keeps_what_it_did_not_give_back():
    found = holders(second_round("3c 4c 5c | 6c 7c | *", "0 give 3c 2h"), 2)
    assert found["2s"] == {0}
    assert found["4c"] == {0, 1}


def test_with_part_of_the_deck_the_queen_of_hearts_is_seat_0s_or_not_dealt():
    state = first_round("3c | 4c 5c | 6c", "0 play 3c")
    assert holders(state, 2, draws=500)["Qh"] == set()
    state = first_round("3c 4c | 5c | 6c", "0 play 3c, 1 play 5c")
    assert assert_samples_evenly(state, 2) == 49


def test_in_quick_mode_the_opener_shows_nothing():
    state = first_round("3c 4c | Qh 5c | *", "1 play 5c, timeout", mode="quick")
    assert assert_samples_evenly(state, 2) == 3


def test_a_spectator_of_a_finished_match():
    state = first_round("3c | 4c | 5c", "0 play 3c, 1 play 4c", rounds=1)
    assert assert_samples_evenly(state, None) == 49  # Any card but those two and the queen.


def skipped_on(ranks):
    return ",".join(f"0 play {r}c, 1 play {r}d, 0 play {a}" for r, a in ranks)


def test_a_tight_position():
    """Seat 2 lacks four ranks and holds nine cards: 1 blind deal in 2,431 fits."""
    deal = "* | 4d 4h 4s 5d 5h 5s 6d 6h 6s 7d 7h 7s | 8c 8d 8h 8s 9c 9d 9h 9s Tc"
    state = first_round(deal, skipped_on(zip("4567", ["2c", "2d", "2h", "2s"], strict=True)))
    seen = president.view(state, 0)
    assert president.sample(seen, random.Random(0)).hands == state.hands


def test_the_later_stages_are_even_too(monkeypatch):
    monkeypatch.setattr(_counting, "_FIRST_TRIES", 1)
    state = first_round("* | 8d 8h 8s 3c 3d 3h | 4c", "0 play 8c, 1 play 8d")
    worlds, rng = (
        _counting.Counting(read_clues(seen := president.view(state, 0), witness_of(seen).ledger)),
        random.Random(0),
    )
    drawn = Counter(worlds.draw(rng).held[2] for _ in range(2000))
    assert len(worlds._stages) == 2
    assert len(drawn) == 4
    assert_even(drawn, dict.fromkeys(drawn, 500))


@pytest.mark.parametrize(
    ("deal", "moves", "worlds"),
    [
        # Seat 1 has nothing from the 7 up, so it holds three of the four low cards.
        ("* | 3c 4c 5c | 6c 8c 9c", "0 play 7d, 1 pass", 4),
        # It has no pair from the 7s up: 4 of the 20 hands have both 8s, and 4 both 9s.
        ("* | 3c 8c 9c | 4c 8d 9d", "0 play 7d 7h, 1 pass", 12),
    ],
)
def test_p34_a_pass_proves_that_the_seat_had_no_answer(deal, moves, worlds):
    assert assert_samples_evenly(first_round(deal, moves, must_play=True), 0, each=40) == worlds


def test_p34_a_wild_joker_would_have_been_an_answer():
    state = first_round("* | 3c 4c Kc | 5c 6c Xr", "0 play 7d 7h, 1 pass", must_play=True, jokers=1)
    seen, rng = president.view(state, 0), random.Random(0)
    pairs = [
        set(parse_cards("Kc Xr")) <= set(president.sample(seen, rng).hands[1]) for _ in range(99)
    ]
    assert not any(pairs)
    assert holders(state, 0)["Xr"] == {1, 2}


def test_p38_a_card_that_was_handed_on_stays_put_until_its_holder_hands_one_on_unseen():
    options = {"house_rules": [rules.RankHandsOn()], "skip_on_match": False}
    state = first_round("* | 7d 4c 5c | 6c 8c", "0 play 7c, 0 give 3h", **options)
    assert holders(state, 0)["3h"] == {1}
    assert holders(played(state, "1 play 7d, 1 give 4c"), 0)["3h"] == {1, 2}


def test_p32_the_cards_set_aside_may_be_any_that_the_seat_has_not_seen():
    state = president.new_game(president.Config(hand_size=3, opening_card=None), seed=1)
    unseen = {str(card) for card in DECK if card not in state.hands[0]}
    assert {card for card, seats in holders(state, 0, 400).items() if seats == {1, 2, 3}} == unseen


def test_p31_the_second_copy_of_a_played_card_is_still_to_be_found():
    state = president.new_game(president.Config(decks=2, opening_card=None), seed=1)
    card = next(card for card in state.hands[0] if state.hands[0].count(card) == 1)
    assert holders(played(state, f"0 play {card}"), 0, 60)[str(card)] == {1, 2, 3}


@pytest.mark.parametrize("seed", seeds(4, 12))
def test_a_world_is_found_however_many_cards_have_moved_unseen(seed):
    rng = random.Random(seed)
    config = president.Config(
        players=rng.choice([2, 3, 4, 12]),
        rounds=2,
        decks=rng.choice([1, 2]),
        jokers=rng.choice([0, 2]),
        must_play=True,
        president_falls=True,
        jump_in=True,
        house_rules=[*map(rules.RankHandsOn, "479"), rules.RankDiscards()],
    )
    states = [president.new_game(config, seed=seed)]
    while not states[-1].is_over:
        states.append(president.apply(states[-1], rng.choice(president.legal_actions(states[-1]))))
    for state in (rng.choice(states), states[-1]):
        seen = president.view(state, rng.choice([None, *range(config.players)]))
        replayed = president.restore(president.snapshot(president.sample(seen, rng)))
        assert president.view(replayed, seen.seat) == seen
