"""Pausing, taking back, abandoning, and the break between deals."""

import json
import math
import pickle
import random

import pytest

from cardrules import (
    HOST,
    ConfigError,
    FormatError,
    Pause,
    Record,
    Table,
    TakeBack,
    from_json,
    king,
    pictures,
    president,
    to_json,
)
from cardrules.president import Pass, Play, Timeout
from tests import toy
from tests.reference.follow import follow
from tests.storage.matches import timed_out
from tests.storage.test_table import DEAL, RESTARTS, after, table_of


def test_a_pause_keeps_the_time_that_was_left():
    paused = table_of().pause(112).table
    assert (paused.is_paused, paused.deadline, paused.tick(1e9).applied) == (True, None, ())
    for seat in (0, HOST):
        assert paused.submit(seat, Play(0, "3c"), now=500).refusal.code == "paused"
    assert paused.unpause(1000).table.deadline == 1018


def test_a_pause_applies_the_timeouts_that_were_due():
    outcome = table_of().pause(135)
    assert outcome.applied == (Timeout(), Pause())
    assert outcome.table.unpause(200).table.deadline == 225


def test_a_late_answer_to_a_withdrawn_play_is_stale_after_any_restart():
    first = table_of()
    seen = after(first, Play(0, "3c"), 101)
    back = seen.take_back(1, now=110).table
    assert (back.state, back.deadline) == (first.state, 140)
    for restart in RESTARTS:
        again = after(restart(back), Play(0, "5c"), 0)
        assert again.submit(1, Play(1, "6d"), now=0, ticket=seen.ticket).refusal.code == "stale"


def test_actions_and_states_still_pair_up_and_the_text_only_grows():
    table = after(after(table_of(), Play(0, "3c"), 101), Pass(1), 102)
    before = str(table.record)
    table = table.pause(103).table.take_back(2, now=104).table.unpause(105).table
    record = after(table, Play(0, "5c"), 106).record
    assert str(record) == before + "pause\ntake back 2\nunpause\n0 play 5c\n"
    assert record.actions == (Play(0, "5c"),)
    assert [state.top for state in record.states()] == [None, Play(0, "5c")]
    assert Record.parse(str(record).upper()) == from_json(to_json(record)) == record


def test_a_take_back_forgets_the_states_that_it_withdrew():
    record = timed_out(3)
    start = Record.start(president, record.config, seed=record.seed)
    for action in record.actions[:66]:
        start = start.appended(action)
    record = start.appended(TakeBack(5))
    for _ in range(8):
        record = record.appended(president.legal_actions(record.replay())[0])
    table = Table.resume(record, now=0).take_back(2, now=0).table
    assert table.state == list(record.states())[-3]


@pytest.mark.parametrize("n", [0, -1, True, "1", 1.0, None])
def test_take_back_takes_a_count(n):
    with pytest.raises(ConfigError, match="take back takes a whole number from 1"):
        table_of().take_back(n, now=101)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("0 play 3c\ntake back 2", "Line 4: .*too_far_back"),
        ("pause\npause", "Line 4: .*paused"),
        ("unpause", "Line 3: .*not_paused"),
        ("abandon\ntake back 1", "Line 4: .*game_over"),
        ("0 play 3c\ntake back", "Line 4: Say how many"),
        ("0 play 3c\ntake back 0", "Line 4: .*from 1"),
    ],
)
def test_a_record_refuses_an_entry_that_no_table_could_have_made(lines, cause):
    with pytest.raises(FormatError, match=cause):
        Record.parse(f"game: president\ndeal: {DEAL} | Ah\n{lines}")


def test_a_title_may_still_be_the_word_pause():
    assert Record.parse("Pause\ngame: king\nseed: 1").entries == ()


def test_the_break_is_added_to_the_first_clock_of_each_later_deal():
    config = president.Config(players=3)
    table = Table.start(president, config, now=0, deals=[DEAL], break_seconds=8)
    assert table.deadline == 30
    outcome = table.tick(1e6)
    dealt_at = 30 * len(outcome.applied)
    assert outcome.table.deadline == dealt_at + 38
    assert outcome.table.take_back(1, now=0).refusal.code == "too_far_back"
    assert Table.resume(outcome.table.record, now=0, break_seconds=8).deadline == 38


@pytest.mark.parametrize("seconds", [-1, math.inf, math.nan, "5", None, True])
def test_a_break_is_a_length_of_time(seconds):
    with pytest.raises(ConfigError, match="break_seconds takes"):
        Table.start(king, king.Config(), now=0, break_seconds=seconds)


@pytest.mark.parametrize(
    ("key", "value"),
    [("deadline", 5), ("seconds_left", None), ("seconds_left", -1), ("break_seconds", -1)],
)
def test_a_stored_clock_must_fit_its_record(key, value):
    data = json.loads(to_json(table_of().pause(101).table))
    with pytest.raises(FormatError, match=key):
        from_json(json.dumps(data | {key: value}))


def test_the_first_deal_is_among_the_events_since_the_start():
    [dealt] = table_of().events_since(0, 1)
    assert [hand and " ".join(map(str, hand)) for hand in dealt.hands] == [
        None,
        "4d 6d Td Kd",
        None,
    ]


def test_a_game_with_no_such_action_cannot_be_abandoned():
    with pytest.raises(ConfigError, match="abandon_action"):
        Table.start(toy, toy.Config(), now=0).abandon(0)


@pytest.mark.parametrize(
    ("game", "config", "deals"),
    [
        (president, president.Config(players=3, rounds=2), [DEAL] * 2),
        (president, president.Config(players=3, rounds=2, mode="quick"), [DEAL] * 2),
        (king, king.Config(schedule=["no_king", "festa"]), ()),
    ],
)
def test_a_match_can_be_abandoned_at_any_moment(game, config, deals):
    record, rng, phases = Record.start(game, config, seed=3, deals=deals), random.Random(1), set()
    while not (state := record.replay()).is_over:
        if state.phase not in phases or rng.random() < 0.15:
            phases.add(state.phase)
            check_abandoning(record)
        record = record.appended(rng.choice(game.legal_actions(state)))
    assert phases >= {"play", "auction" if game is king else "exchange"}


def check_abandoning(record):
    game, before = record.game, record.replay()
    outcome = Table.resume(record, now=0).abandon(0)
    over = outcome.table.state
    assert (over.is_over, over.scores, over.results) == (True, before.scores, before.results)
    assert over != before
    assert outcome.events_for(0) == (game.Abandoned(), game.MatchEnded(over.scores, over.winners))
    seen = game.view(over, 1)
    assert game.view(game.sample(seen, random.Random(0)), 1) == seen
    assert pictures.table(seen).startswith("<svg")
    for value in (over, seen, outcome.table, outcome.applied[0], outcome.events_for(0)):
        assert from_json(to_json(value)) == pickle.loads(pickle.dumps(value)) == value
    follow(outcome.table.record)


@pytest.mark.parametrize("game", [president, king])
def test_nothing_is_left_to_score_in_an_abandoned_deal(game):
    fast = pytest.importorskip("cardrules.fast")
    over = game.apply(game.new_game(seed=1), game.Abandon())
    assert fast.playouts(over, 2).tolist() == [[0] * 4] * 2
