"""Moves as people type them, read against a view."""

import pickle
import random

import pytest

from cardrules import king, president
from cardrules.messages import LANGUAGES, PORTUGUESE, UnclearMove, read_command, read_move
from cardrules.president import rules
from tests import toy

HAND = "5d 5h 6h 7h 8c 8s Jc Qh Kd"
WILD = {"jokers": 1}
RUNS = {"jokers": 1, "sequences": True}
LOCK = {"jokers": 1, "house_rules": [rules.SuitLock()]}


def view_of(options, *actions, seat=0):
    jokers = ["Xr", "Xb"][: options.get("jokers", 0)]
    config = president.Config(players=3, opening_card=None, **options)
    state = president.new_game(config, deals=[f"{HAND} {' '.join(jokers)} | 9c 9d 9h Tc Jd | 3c"])
    for action in actions:
        state = president.apply(state, president.parse_action(action))
    return president.view(state, seat)


@pytest.mark.parametrize(
    ("options", "typed", "cards"),
    [
        *(
            (WILD, word, "Xr")
            for word in ("joker", "JK", "Curinga", "🃏", "🃏\ufe0f", "xr", "coringa")
        ),
        (WILD, "8 8 joker", "8c 8s Xr=8d"),
        (WILD, "88🃏", "8c 8s Xr=8d"),
        (WILD, "joker = 8h, 8, 8", "8c 8s Xr=8h"),
        (WILD, "8", "8c"),
        (RUNS, "5h 6h 7h", "5h 6h 7h"),
        (RUNS, "567", "5h 6h 7h"),
        (RUNS, "5 jk 7", "5h 7h Xr=6h"),
        (RUNS, "6h 7h joker=8", "6h 7h Xr=8h"),
        (RUNS, "5h 6h Xr=4h", "5h 6h Xr=4h"),
        (RUNS, "8 8 joker", "8c 8s Xr=8d"),
        ({"jokers": 2}, "joker", "Xr"),
        ({"jokers": 2}, "xb", "Xb"),
        ({"jokers": 2}, "joker xr", "Xr Xb"),
        ({"jokers": 2, "sequences": True}, "q joker=j joker=10", "Qh Xr=Th Xb=Jh"),
    ],
)
def test_p23_to_p25_jokers_and_sequences_are_typed_as_people_write_them(options, typed, cards):
    view = view_of(options)
    assert read_move(typed, view) == president.Play(0, cards)
    assert president.Play(0, cards) in view.legal_actions


@pytest.mark.parametrize(
    ("options", "typed", "code", "choices"),
    [
        (RUNS, "5h 6h joker", "which_stand_in", ["5h 6h Xr=4h", "5h 6h Xr=7h"]),
        (LOCK, "8 8 joker", "which_stand_in", ["8c 8s Xr=8d", "8c 8s Xr=8h"]),
        (RUNS, "5", "which_cards", ["5d", "5h"]),
    ],
)
def test_a_doubt_that_matters_is_asked_about(options, typed, code, choices):
    with pytest.raises(UnclearMove) as error:
        read_move(typed, view_of(options))
    unclear = pickle.loads(pickle.dumps(error.value))
    assert unclear.code == code
    assert set(unclear.choices) == {president.Play(0, cards) for cards in choices}


def test_the_trick_can_settle_the_doubt_and_a_joker_is_never_spent_unasked():
    after_a_pair = view_of(LOCK, "0 play 5d 5h", "1 play 9d 9h", "2 pass")
    assert read_move("k joker", after_a_pair) == president.Play(0, "Kd Xr=Kh")
    assert read_move("k", after_a_pair) == president.Play(0, "Kd")


@pytest.mark.parametrize(
    ("options", "seat", "typed", "cause"),
    [
        ({}, 0, "8 joker", "This pack has no jokers."),
        ({}, 0, "Xr", "This pack has no jokers."),
        (WILD, 1, "jk", "You hold no joker."),
        (WILD, 0, "joker joker", "You hold only 1 joker."),
        (WILD, 0, "xr xr", "You named Joker twice."),
        (WILD, 0, "joker=8h", "only beside other cards"),
        (WILD, 0, "8c joker=8c", "8♣ is in the play already"),
        (WILD, 0, "8c joker=", "as in joker=4h"),
        (WILD, 0, "8c=8h", "as in joker=4h"),
        (WILD, 0, "give joker=8h", "stands for nothing"),
        (WILD, 0, "jokr", "Did you mean joker?"),
        (WILD, None, "8", "You are watching"),
        (WILD, 0, "8 " * 1000, "is not a move"),
    ],
)
def test_what_is_no_move_is_told_its_cause(options, seat, typed, cause):
    with pytest.raises(UnclearMove) as error:
        read_move(typed, view_of(options, seat=seat))
    assert cause in str(error.value)


def test_a_stand_in_that_makes_no_play_is_for_the_game_to_refuse():
    view = view_of(RUNS)
    refusal = president.why_illegal(view, read_move("5c 6c curinga=9c", view, language=PORTUGUESE))
    assert PORTUGUESE.refusal(refusal).startswith(
        "5♥ 6♥ não formam uma jogada com o curinga como 9♥"
    )


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_move_reads_back_from_its_own_label(language):
    config = president.Config(jokers=2, sequences=True, rounds=2, house_rules=[rules.SuitLock()])
    state, rng = president.new_game(config, seed=1), random.Random(1)
    while not state.is_over:
        view = president.view(state, state.to_act[0])
        move = rng.choice(view.legal_actions)
        read = read_move(language.move(move), view, language=language)
        assert president.action_key(read, config) == president.action_key(move, config)
        state = president.apply(state, move)


def test_king_and_a_users_game_are_read_too():
    view = king.view(king.new_game(king.Config(schedule=["festa"]), seed=1), 2)
    assert read_move("3 para cima", view, language=PORTUGUESE) == king.Bid(2, 3, "up")
    with pytest.raises(UnclearMove, match="Este baralho não tem curingas"):
        read_move("curinga", view, language=PORTUGUESE)
    state = toy.new_game(toy.Config(), seed=1)
    move = toy.legal_actions(state)[0]
    assert read_move(str(move).partition(" ")[2], toy.view(state, move.seat)) == move
    with pytest.raises(UnclearMove, match="'dance' is not a move"):
        read_move("dance", toy.view(state, 0))
    with pytest.raises(TypeError, match="Expected a view"):
        read_move("pass", state)


def test_a_command_is_told_from_a_move():
    lines = ["SAIR", "?", "pontuação", "passo", "help me", ""]
    told = [read_command(line, language=PORTUGUESE) for line in lines]
    assert told == ["quit", "help", "score", None, None, None]


def test_a_word_that_is_only_skipped_is_never_suggested():
    with pytest.raises(UnclearMove) as error:
        read_move("par de 8", view_of({}), language=PORTUGUESE)
    assert "dizer para" not in str(error.value)


def two_decks(*actions, seat=0, **options):
    config = president.Config(players=3, decks=2, jokers=4, opening_card=None, **options)
    state = president.new_game(config, deals=["7c 8h 8h 8s Xr Xr | 9c 9c | 7d 7d 7h 4c"])
    for action in actions:
        state = president.apply(state, president.parse_action(action))
    return president.view(state, seat)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("8h 8h", "8h 8h"), ("888", "8h 8h 8s"), ("jk jk", "Xr Xr"), ("8h 8h xr xr", "8h 8h Xr Xr")],
)
def test_p31_a_card_that_is_held_twice_may_be_named_twice(typed, cards):
    assert read_move(typed, two_decks()) == president.Play(0, cards)
    with pytest.raises(UnclearMove, match="You named 8♠ twice"):
        read_move("8s 8s", two_decks())


def test_p36_p38_a_rank_is_enough_to_jump_in_or_to_give_one_card():
    out_of_turn = two_decks("0 play 7c", seat=2, jump_in=True)
    assert read_move("7", out_of_turn) == president.Play(2, "7d 7d 7h")
    owing = two_decks("0 play 7c", house_rules=[rules.RankDiscards("7")])
    assert read_move("8", owing) == read_move("discard 8h", owing) == president.Give(0, "8h")


TURKISH = king.view(king.new_game(king.PRESETS["turkish"], seed=1), 1)


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("no tricks", "no_tricks"),
        ("Choose NO_HEARTS", "no_hearts"),
        ("queens", "no_queens"),
        ("trumps hearts", "trumps hearts"),
        ("spades", "trumps spades"),
        ("no trumps", "trumps"),
        ("escolho trunfo de copas", "trumps hearts"),
        ("nao fazer o king", "no_king"),
    ],
)
def test_k23_a_contract_is_chosen_by_its_name(typed, choice):
    assert str(read_move(typed, TURKISH, language=PORTUGUESE)) == f"1 choose {choice}"


def test_k23_a_word_that_fits_two_choices_is_asked_about():
    with pytest.raises(UnclearMove) as error:
        read_move("hearts", TURKISH)
    assert error.value.choices == (king.Choose(1, "no_hearts"), king.Choose(1, "trumps", "hearts"))
    with pytest.raises(UnclearMove, match="'qh' is not a contract"):
        read_move("qh", TURKISH)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_choice_reads_back_from_its_own_label(language):
    for move in TURKISH.legal_actions:
        assert read_move(language.move(move), TURKISH, language=language) == move
