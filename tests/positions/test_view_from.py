"""A view built from one hand and the public moves is the view that the whole state gives."""

import json
import random
import re

import pytest

from cardrules import ConfigError, FormatError, king, president, to_json
from tests.helpers import ONE_SUIT_EACH
from tests.positions.twins import king_config, random_states
from tests.president.house_matches import any_match


def assert_same_but_for_the_last_result(built, real):
    assert json.loads(to_json(built)) == json.loads(to_json(real)) | {"last_result": None}


def as_typed(entry):
    if isinstance(entry, president.Skipped):
        return [f"{entry.seat} skipped"]
    if isinstance(entry, president.TrickClosed) and entry.reason == "timeout":
        return ["timeout"]
    return [str(entry)] if isinstance(entry, president.Move) else []


@pytest.mark.parametrize("seed", range(20))
def test_president(seed):
    rng, states = random.Random(seed), list(any_match(seed).states())[:-1]
    in_exchange = [state for state in states if state.to_give]
    for state in rng.sample(states, 2) + in_exchange[-2:]:
        seat, dealt = rng.randrange(state.config.players), president.deal_event(state)
        if state.to_give:  # Only the two seats of an exchange can say that it is not yet made.
            low = next(each.giver for each in state.exchanges if each.receiver in state.to_act)
            seat = rng.choice([low, *state.to_act])
        real = president.view(state, seat)
        typed = [text for entry in real.history for text in as_typed(entry)]
        built = president.view_from(
            state.config,
            seat,
            dealt.hands[seat],
            rng.choice([real.history, typed]),
            deal_number=state.deal_number,
            scores=state.scores,
            ranking=real.previous_ranking,
            gave=next((each.cards for each in real.exchanges if each.giver == seat), ()),
            received=next((each.cards for each in real.exchanges if each.receiver == seat), ()),
            hand_sizes=dealt.hand_sizes,
            opener=None if real.history else real.opener,
        )
        assert_same_but_for_the_last_result(built, real)


@pytest.mark.parametrize("seed", range(12))
def test_king(seed):
    rng = random.Random(seed)
    states = random_states(king.new_game(king_config(rng), seed=seed), rng, deals=2)
    for state in rng.sample(states[:-1], 3):
        seat = rng.randrange(4)
        hand = king.deal_event(state).hands[seat]
        given = {"deal_number": state.deal_number, "scores": state.scores}
        built = king.view_from(state.config, seat, hand, state.history, **given)
        assert_same_but_for_the_last_result(built, king.view(state, seat))


@pytest.mark.parametrize("players", [3, 5, 7])
def test_hand_sizes_default_to_those_of_a_seeded_deal(players):
    state = president.new_game(president.Config(players=players), seed=1)
    built = president.view_from(state.config, 2, state.hands[2], opener=state.opener)
    assert built == president.view(state, 2)


@pytest.mark.parametrize(
    ("history", "index", "cause"),
    [
        ("1 play 3c", 0, "3c is in the seat's own hand"),
        ("1 play 8c; 2 play 8c", 1, "8c has already been played"),
        ("1 play 8c; 2 play 7c", 1, ""),
        ("1 play 8c 8d 8h 8s", 0, "Seat 1 holds only 3"),
        ("1 play 8c; 2 dances", 1, ""),
        ("1 play 8c; 2 skipped", 1, "does not follow"),
        ("1 play 8c; 2 play 8d; 0 play 9d", 2, ""),
        ("1 play 4c; 2 pass; 0 play 4d; 2 pass", 3, "put '1 skipped' before this move"),
        ("1 play 4c; 2 pass; 0 play 4d; 1 skipped; 0 play 3c; 1 play 4h; 2 pass", 5, "No deal"),
        ("1 play 4c; 2 pass; 0 play 4d; 1 skipped; 0 play 3c; 1 play 4h; 1 pass", 5, "No deal"),
        ("1 play Qc Qd Qh; 2 pass; 0 pass; 2 play 5c 5d 5h", 3, "ends the deal"),
    ],
)
def test_president_refuses_at_the_move_that_shows_it(history, index, cause):
    with pytest.raises(FormatError, match=rf"^history\[{index}\].*{re.escape(cause)}"):
        president.view_from(
            president.Config(players=3), 0, "3c 4d 9d", history, hand_sizes=[3, 3, 3]
        )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"hand_sizes": None}, "hand takes the 18 cards"),
        ({}, "opener is needed"),
        ({"received": "As"}, "exchanges no cards"),
        ({"deal_number": 1}, "ranking is needed"),
        ({"deal_number": 1, "ranking": [0, 1, 2]}, "received takes the 2"),
        ({"deal_number": 1, "ranking": [0, 1, 2], "received": "As 9d"}, "no exchange of 2"),
        ({"deal_number": 1, "ranking": [0, 1, 2], "received": "3d 3h"}, "No deal fits"),
        ({"deal_number": 1, "ranking": [2, 1, 0], "gave": "3c 4d"}, "no exchange of 2"),
    ],
)
def test_president_refuses_a_start_that_cannot_be(given, cause):
    with pytest.raises(ConfigError, match=cause):
        president.view_from(
            president.Config(players=3), 0, "3c 4d 9d", **{"hand_sizes": [3, 3, 3], **given}
        )


@pytest.mark.parametrize(
    ("history", "index", "cause"),
    [
        ("2 play 2d", 0, ""),
        ("1 play 2c", 0, "own hand"),
        ("1 play 2d; 2 play 2d", 1, "already been played"),
        ("timeout", 0, "Give the move"),
        (
            "1 play Ad; 2 play 2h; 3 play 2d; 0 play 2c; 1 play 3d; 2 play 4d; 3 play 5d",
            5,
            "No deal",
        ),
        # Twelve diamonds are left, and with three seats shown void only seat 1 can hold them.
        ("1 play Ad; 2 play 2h; 3 play 2s; 0 play 2c; 1 play 3h", 4, "No deal"),
    ],
)
def test_king_refuses_at_the_move_that_shows_it(history, index, cause):
    with pytest.raises(FormatError, match=rf"^history\[{index}\].*{cause}"):
        king.view_from(king.Config(), 0, ONE_SUIT_EACH[0], history)
