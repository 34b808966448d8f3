"""A refusal's sentence says what to do, with the right facts."""

import pytest

from tests.helpers import after, king_game, president_game, refusal_of

DEAL = "8c 8d 3c 4c 4d 4h 4s | 8h 7d 7h 9s | 8s Kc"
REVOLUTION = ["0 play 4c 4d 4h 4s", "0 play 8c"]
QUICK = {"mode": "quick"}


@pytest.mark.parametrize(
    ("options", "actions", "sentence"),
    [
        ({}, ["end"], "Play on to the end of round 3."),
        ({}, ["3 pass"], "There is no seat 3. Name a seat from 0 to 2."),
        ({}, ["0 give 3c"], "No cards are owed."),
        ({}, ["1 pass"], "Wait for seat 0."),
        ({}, ["0 play 8c 8h 8s"], "You do not hold 8h 8s."),
        ({}, ["0 play 8c 3c"], "3c 8c are not of one rank."),
        ({}, ["0 play 8c 8d", "1 play 9s"], "(2, not 1)"),
        ({}, ["0 play 8c", "1 play 8h", "2 play Kc"], "Play another 8, or pass."),
        ({}, ["0 play 8c", "1 play 7d"], "Play 8 or stronger"),
        ({"allow_equal": False}, ["0 play 8c", "1 play 8h"], "a rank stronger than 8"),
        ({}, [*REVOLUTION, "1 play 9s"], "Play 8 or lower"),
        ({"allow_equal": False}, [*REVOLUTION, "1 play 8h"], "a rank lower than 8"),
        (QUICK, ["0 play 3c", "1 pass", "1 pass"], "You have passed."),
        (QUICK, ["2 play 8s", "2 play Kc", "2 pass"], "You have no cards left."),
        (QUICK, [f"1 play {card}" for card in ("7d", "7h", "8h", "9s", "9s")], "no cards left"),
        ({**QUICK, "beat_own_play": False}, ["0 play 3c", "0 pass"], "The top play is yours."),
        ({**QUICK, "beat_own_play": False}, ["1 play 7d", "1 pass"], "The top play is yours."),
    ],
)
def test_president(options, actions, sentence):
    state = after(president_game(DEAL, **options), *actions[:-1])
    assert sentence in str(refusal_of(state, actions[-1]))


@pytest.mark.parametrize("mode", ["classic", "quick"])
@pytest.mark.parametrize(
    ("action", "sentence"),
    [
        ("0 play 3c", "The exchange comes first. Seat 0 must give cards."),
        ("0 give 3c", "as you received: 2, not 1."),
        ("1 give 5c 6c", "Wait for seat 0."),
    ],
)
def test_the_exchange(mode, action, sentence):
    state = president_game("3c | 4c | 5c", "3c 4c | 5c 6c | 7c 8c", mode=mode)
    assert sentence in str(refusal_of(after(state, "0 play 3c", "1 play 4c"), action))


@pytest.mark.parametrize(
    ("max_bid", "actions", "sentence"),
    [
        (13, ["4 pass"], "There is no seat 4. Name a seat from 0 to 3."),
        (13, ["2 play 2h"], "The auction is on. Seat 2 must bid or pass."),
        (5, ["2 bid 6 up"], "Name 5 at most."),
        (13, ["2 bid 3 up", "3 bid 1 down"], "at least 4 up or 2 down"),
        (13, ["2 bid 1 up", "3 bid 2 down", "0 pass", "2 bid 5 up"], "at least 6 up or 2 down"),
        (3, ["2 bid 3 up", "3 bid 1 up"], "Bid at least 2 down, or pass."),
        (3, ["2 bid 3 down", "3 bid 3 down"], "no higher bid is allowed"),
        (
            13,
            ["2 bid 1 up", "3 pass", "0 pass", "1 accept", "2 declare down lead 0"],
            "Declare up.",
        ),
    ],
)
def test_kings_auction(max_bid, actions, sentence):
    state = after(king_game("festa", max_bid=max_bid), *actions[:-1])
    assert sentence in str(refusal_of(state, actions[-1]))


def test_kings_play():
    state = king_game("no_tricks")
    assert "You do not hold 2c." in str(refusal_of(state, "1 play 2c"))
    state = after(state.game.new_game(seed=7), "1 play 3d")
    assert "Play one of your diamonds." in str(refusal_of(state, "2 play 2c"))
