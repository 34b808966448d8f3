"""P23 to P25: building plays with jokers and sequences, and being told why one is not a play."""

import pickle

import attrs
import pytest

from cardrules import JOKERS, Card, ConfigError, FormatError, parse_cards, president
from cardrules.president import Play
from tests.helpers import after, president_game, refusal_of


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("8h Xr", "8h Xr=8c"),
        ("8c Xb Xr", "8c Xr=8d Xb=8h"),
        ("8h Xr=8s Xb", "8h Xr=8c Xb=8s"),
        ("8c 8d 8h Xb=8s Xr", "8c 8d 8h Xr=8s Xb"),
        ("8c 8d 8h 8s Xb", "8c 8d 8h 8s Xb"),
        ("5h 7h Xr", "5h 7h Xr=6h"),
        ("5h 6h Xb", "5h 6h Xb=7h"),
        ("5h 7h Xr Xb", "5h 7h Xr=6h Xb=8h"),
        ("Ah 2h Xr", "Ah 2h Xr=Kh"),
        ("Kh Ah Xr Xb", "Kh Ah Xr=Qh Xb=2h"),
        ("8h Xb=7h Xr", "8h Xr=7h Xb=9h"),
        ("XR = 4H, 6h 5h", "5h 6h Xr=4h"),
        ("5h 9h Xr", "5h 9h Xr"),
        ("Xb Xr", "Xr Xb"),
    ],
)
def test_p24_a_joker_gets_its_stand_in_when_the_play_is_built(given, meant):
    play = Play(2, given)
    assert str(play) == f"2 play {meant}"
    copies = Play(2, meant), Play(2, play.cards, play.stand_ins), eval(repr(play))
    assert {play, *copies, president.parse_action(f"2 play {given}")} == {play}
    assert pickle.loads(pickle.dumps(play)) == attrs.evolve(play) == play


def test_p24_each_choice_of_stand_in_is_a_move_of_its_own():
    low, high = Play(0, "5h 6h Xr=4h"), Play(0, "5h 6h Xr")
    assert low != high
    assert low.cards == high.cards == (*parse_cards("5h 6h"), JOKERS[0])
    assert low.stand_ins == (Card.parse("4h"),)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("Xr=8h", "only beside a card that is not a joker"),
        ("Xr=8h Xb=8s", "only beside a card that is not a joker"),
        ("8h Xr=8h", "cannot stand for 8h, which is already in the play"),
        ("8h Xr=8s Xb=8s", "cannot stand for 8s, which is already in the play"),
        ("8h Xr=Xb", "cannot stand for a joker"),
        ("8h 9h=8s", "Only a joker stands for another card"),
        ("8h Xr=", "'' is not a card"),
        ("8h Xr=8c Xr=8c", "already in the play"),
    ],
)
def test_p24_a_stand_in_that_cannot_be_is_refused_as_the_play_is_built(cards, cause):
    with pytest.raises(FormatError, match=cause):
        Play(0, cards)


@pytest.mark.parametrize(
    ("options", "cards", "code", "sentence"),
    [
        ({}, "Xb", "card_not_held", "This pack has no Xb"),
        ({}, "5h 6h 7h", "mixed_ranks", "not of one rank"),
        ({}, "5h 6h Xr", "mixed_ranks", "not of one rank"),
        ({"sequences": True}, "5h 6h", "mixed_ranks", "neither a set nor a sequence"),
        ({"sequences": True}, "5h 6h Xr=9h", "mixed_ranks", "no play with a joker as 9h"),
        ({"wild_jokers": False}, "5h Xr", "mixed_ranks", "Jokers are not wild"),
    ],
)
def test_a_refusal_names_its_cause(options, cards, code, sentence):
    state = president_game("5h 6h 7h Xr | 4c | 5c", jokers=1, **options)
    refused = refusal_of(state, f"0 play {cards}")
    assert (refused.code, sentence in str(refused)) == (code, True)


def test_p23_a_joker_is_strongest_in_either_order_and_is_the_last_card_that_a_timeout_plays():
    assert president.by_strength("Xb 3c Xr 2c", revolution=True) == parse_cards("2c 3c Xr Xb")
    assert [president.strength(card) for card in parse_cards("3c 2c Xr")] == [0, 12, 13]
    state = president_game("7c 7d 7h 7s 3c Xr | 4c | 5c", jokers=1)
    assert after(state, "0 play 7c 7d 7h 7s", "timeout").top == Play(0, "3c")


def test_p23_a_pack_with_one_joker_has_the_red():
    assert JOKERS[0] in sum(president.new_game(president.Config(jokers=1)).hands, ())
    with pytest.raises(ConfigError, match="holds Xb, but this pack has only the joker Xr"):
        president_game("Xr | Xb | 5c", jokers=1)


def test_suits_are_kept_apart_only_where_they_matter():
    def distinct(**options):
        state = president_game("8c 8d | 4c | 5c", **options)
        return len(president.legal_actions(state, distinct=True))

    lock = [president.rules.SuitLock()]
    assert (distinct(), distinct(sequences=True), distinct(house_rules=lock)) == (2, 3, 3)


def test_an_unknown_preset_is_named_with_the_nearest():
    with pytest.raises(ConfigError, match=r"^There is no preset 'uecd'. Did you mean uecda\?"):
        president.PRESETS["uecd"]
    assert president.PRESETS.get("uecd") is None
    assert president.PRESETS["le_president"] == president.Config()
    assert list(president.PRESETS) == [
        "le_president",
        "classic_american",
        "uecda",
        "tycoon",
        "daifugo",
    ]
