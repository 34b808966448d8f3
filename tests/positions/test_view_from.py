"""A view built from one hand and the public moves is the view that the whole state gives."""

import random
import re

import pytest

from cardrules import ConfigError, FormatError, king, president
from cardrules.president import rules
from tests.helpers import ONE_SUIT_EACH
from tests.king.variants import any_config
from tests.positions.twins import random_states
from tests.president.house_matches import MOVING_CARDS, any_match
from tests.sizes import deep, seeds


def assert_same_but_for_the_last_result(built, real):
    names = [name for name in dir(real) if not name.startswith("_") and name != "last_result"]
    assert built.last_result is None
    for name in names:
        if not callable(shown := getattr(real, name)):
            assert getattr(built, name) == shown, name


def as_typed(entry):
    if isinstance(entry, president.Skipped):
        return [f"{entry.seat} skipped"]
    if isinstance(entry, president.TrickClosed) and entry.reason == "timeout":
        return ["timeout"]
    if isinstance(entry, president.HandedOn):
        return [f"{entry.giver} " + (f"give {entry.cards[0]}" if entry.cards else "handed on")]
    if isinstance(entry, president.Discarded):
        return [f"{entry.seat} give {entry.cards[0]}"]
    return [str(entry)] if isinstance(entry, president.Move) else []


@pytest.mark.parametrize("seed", [*seeds(5, 20), 20, 21, deep(22), deep(23)])
def test_president(seed):
    options = MOVING_CARDS if seed >= 20 else {}
    rng, states = random.Random(seed), list(any_match(seed, **options).states())[:-1]
    in_exchange = [state for state in states if state.phase == "exchange"]
    moving = [state for state in states if state.phase in ("hand_on", "discard")]
    fallen = [state for state in states if any(out.forfeited for out in state.finished)]
    for state in rng.sample(states, 2) + in_exchange[-2:] + moving[-1:] + fallen[-1:]:
        seat, dealt = rng.randrange(state.config.players), president.deal_event(state)
        if state.phase == "exchange":  # Only its two seats can say that it is not yet made.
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
    states = random_states(king.new_game(any_config(rng), seed=seed), rng, deals=3)
    choosing = [state for state in states if state.phase == "choose"]
    for state in rng.sample(states[:-1], 3) + choosing[-1:]:
        seat = rng.randrange(4)
        hand = king.deal_event(state).hands[seat]
        given = {"deal_number": state.deal_number, "scores": state.scores}
        given["previous_contracts"] = list(map(str, state.previous_contracts))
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


MOVES = {"house_rules": [rules.RankHandsOn(), rules.RankDiscards()]}


@pytest.mark.parametrize(
    ("options", "history", "cause"),
    [
        (MOVES, "2 play 7c; 2 handed on", "The seat saw this card"),
        (MOVES, "2 play 7c; 2 give 3c", "own hand"),
        (MOVES, "1 play Tc; 1 handed on", "no card to hand on"),
        (MOVES, "1 play 7c; 2 pass", "must first hand on"),
        (MOVES, "1 play Tc; 1 give Kc; 2 play Kc", "already been played"),
        (MOVES, "0 play 7d; 0 give Kd; 1 pass; 2 play Kd", "No deal"),
        ({"decks": 2}, "1 play 3c; 2 play 3c", "own hand"),
        (
            {"must_play": True},
            "0 play 7d; 1 pass; 2 play 8c; 0 play Kd; 2 pass; 0 play 3c; 1 play 9c",
            "No deal",
        ),
        ({"jump_in": True}, "1 play 4c 4h; 1 play 4s", "not your turn"),
    ],
)
def test_president_refuses_the_last_move_under_these_options(monkeypatch, options, history, cause):
    monkeypatch.setattr("cardrules._core.shuffling._SEARCHES", 1)  # Each would run to its end.
    config = president.Config(players=3, **options)
    with pytest.raises(FormatError, match=rf"^history\[{history.count(';')}\].*{cause}"):
        president.view_from(config, 0, "3c 7d Kd 2s", history, hand_sizes=[4, 4, 4])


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
