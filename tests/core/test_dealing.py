"""The known deals were worked out from the manual's four steps, by a program in JavaScript."""

import hashlib
import re

import pytest

import cardrules
from cardrules import DECK, ConfigError, king, president, shuffled
from tests.helpers import ONE_SUIT_EACH

KNOWN = {
    (0, 0): "2c 4c 2d 6d Ad 3h 5h Ah 5s 6s 7s 8s Ks | 6c 8c Tc Ac 7d 9d Kd 4h 8h Kh 2s Qs As | "
    "5c 9c Jc Qc Kc 3d 4d 8d Td 2h 9h Th 3s | 3c 7c 5d Jd Qd 6h 7h Jh Qh 4s 9s Ts Js",
    (7, 1): "4c 6c 9c 2d 9d 2h Th Jh Qh Ah 4s 9s Js | 5c 8c Tc Jc Qc 5d 3h 7h 8h 9h 6s 7s Qs | "
    "7c 3d Qd Kd 4h 5h 6h Kh 2s 3s 8s Ts Ks | 2c 3c Kc Ac 4d 6d 7d 8d Td Jd Ad 5s As",
    (7, 2): "2c 5c 7c 9c Jc Qc Kc 3h 4h 6h | 8c 2d Td Qd Kd Jh Ah 8s Qs Ks | "
    "3d 5d 6d 7d 9d 7h 8h Th 3s 7s As | 6c Ac 4d Jd Ad 5h 9h 5s 6s Ts Js | "
    "3c 4c Tc 8d 2h Qh Kh 2s 4s 9s",
    (2**256 - 1, 0): "5c 8c Qc Ac 5d 8d Td Kd 4h Kh Ah 5s 8s 9s Ts Js Qs As | "
    "3c Tc 4d 6d 7d Jd Qd Ad 3h 6h 8h 9h Qh 2s 4s 7s Ks | "
    "2c 4c 6c 7c 9c Jc Kc 2d 3d 9d 2h 5h 7h Th Jh 3s 6s",
}


def dealt(state, number):
    while state.deal_number < number:
        state = cardrules.apply(state, state.game.Timeout())
    return " | ".join(" ".join(map(str, hand)) for hand in state.game.deal_event(state).hands)


@pytest.mark.parametrize(("seed", "number"), KNOWN, ids=range(len(KNOWN)))
def test_a_known_seed_gives_its_known_deal(seed, number):
    hands = KNOWN[seed, number]
    config = president.Config(players=hands.count("|") + 1)
    assert dealt(president.new_game(config, seed=seed), number) == hands
    if config.players == 4:
        assert dealt(king.new_game(seed=seed), number) == hands


def test_after_the_fixed_deals_the_seed_deals_as_it_would_have():
    state = king.new_game(seed=7, deals=[ONE_SUIT_EACH])
    assert state.hands == tuple(ONE_SUIT_EACH)
    assert dealt(state, 1) == KNOWN[7, 1]


def test_a_drawn_seed_is_long_and_left_out_of_the_repr():
    for game in (president, king):
        state = game.new_game()
        assert state.seed.bit_length() > 200
        assert str(state.seed) not in repr(state)


def test_shuffled_takes_any_deck_of_up_to_1000():
    assert sorted(shuffled("abcde", 1, 0)) == list("abcde")
    assert shuffled([], 1, 0) == ()
    with pytest.raises(ConfigError, match="up to 1,000 cards, not 1,001"):
        shuffled(range(1001), 1, 0)
    with pytest.raises(ConfigError, match="deal takes"):
        shuffled(DECK, 1, -1)


@pytest.mark.parametrize("seed", [-1, 2**256, 1.0, "7", True])
@pytest.mark.parametrize("game", [president, king])
def test_a_wrong_seed_is_named(game, seed):
    with pytest.raises(ConfigError, match="seed takes"):
        game.new_game(seed=seed)


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        ("3c | 4c | 5c", "deals takes a list"),
        ([["3c", "4c"]], "deals[0] takes 3 hands"),
        ([{"3c", "4c", "5c"}], "deals[0] takes one hand for each seat"),
        ([["3c", "4c", "3c"]], "deals[0] holds 3c twice"),
        ([["3c", "4c", "1x"]], "deals[0], seat 2: '1x' is not a card"),
        ([["3c", "", "5c"]], "deals[0] must give each seat at least 1 card,"),
        (["3c | 4c | 5c", "3c 3d | 4c | 5c 5d"], "deals[1] must give each seat at least 2 cards"),
    ],
)
def test_p2_a_wrong_deal_is_named_even_past_the_end_of_the_match(deals, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        president.new_game(president.Config(players=3, rounds=1), deals=deals)


def test_k1_a_fixed_deal_gives_each_seat_13_cards():
    with pytest.raises(ConfigError, match=r"deals\[0\] must give each seat 13 .* seat 3 has 12"):
        king.new_game(deals=[[*ONE_SUIT_EACH[:3], ONE_SUIT_EACH[3][1:]]])


def test_deals_past_the_end_are_unused():
    config = king.Config(schedule=["no_men"])
    one, two = (king.new_game(config, seed=1, deals=[ONE_SUIT_EACH] * n) for n in (1, 2))
    assert one == two
    config = president.Config(rounds=1)
    one, two = (president.new_game(config, seed=1, deals=[ONE_SUIT_EACH] * n) for n in (1, 2))
    assert one == two


@pytest.mark.parametrize(("size", "digests"), [(54, 1), (64, 1), (65, 3), (96, 3), (1000, 32)])
def test_a_longer_deck_is_shuffled_by_the_same_steps(size, digests):
    texts = ["cardrules:7:2", *(f"cardrules:7:2:{i}" for i in range(1, digests))]
    n = int("".join(hashlib.sha512(text.encode()).hexdigest() for text in texts), 16)
    deck = list(range(size))
    for i in reversed(range(1, size)):
        n, j = divmod(n, i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    assert shuffled(range(size), 7, 2) == tuple(deck)


@pytest.mark.parametrize("game", [king, president])
def test_a_pack_without_jokers_is_dealt_none(game):
    with pytest.raises(ConfigError, match="holds Xr, but this pack has no jokers"):
        game.new_game(deals=["Xr | 3c | 4c | 5c"])
