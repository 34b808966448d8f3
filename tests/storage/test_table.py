import math
import pickle

import pytest
from hypothesis.vendor.pretty import pretty

from cardrules import HOST, ConfigError, Record, Table, from_json, king, president, to_json
from cardrules.president import Pass, Play, Timeout
from tests import toy
from tests.storage.matches import played, timed_out

DEAL = "3c 5c 9c Qh | 4d 6d Td Kd | 4s 7s Js As"
RESTARTS = [
    lambda table: Table.resume(Record.parse(str(table.record)), now=0),
    lambda table: from_json(to_json(table)),
    lambda table: pickle.loads(pickle.dumps(table)),
]


def table_of(**options):
    config = president.Config(players=3, **options)
    return Table.start(president, config, now=100, deals=[DEAL])


def after(table, action, now):
    outcome = table.submit(action.seat, action, now=now, ticket=table.ticket)
    assert outcome.refusal is None
    return outcome.table


def test_each_turn_has_thirty_seconds():
    table = table_of()
    assert table.deadline == 130
    assert after(table, Play(0, "3c"), 112).deadline == 142
    assert table.tick(129.9).applied == ()
    assert table.tick(130).applied == (Timeout(),)


def test_timeouts_fall_at_their_own_deadlines():
    outcome = table_of().tick(175)
    assert outcome.applied == (Timeout(), Timeout())
    assert outcome.table.deadline == 190
    assert outcome.events_for(None) == (
        president.TimedOut(0),
        president.Played(0, Play(0, "3c").cards),
        president.TimedOut(1),
        president.Passed(1),
    )


def test_a_late_move_is_refused_and_the_timeout_counts():
    table = table_of()
    for ticket, code in ((table.ticket, "stale"), (None, "not_your_turn")):
        outcome = table.submit(0, Play(0, "5c"), now=131, ticket=ticket)
        assert (outcome.refusal.code, outcome.applied) == (code, (Timeout(),))
        assert outcome.table.state.top == Play(0, "3c")


def test_a_move_after_another_seats_timeout_comes_second():
    outcome = table_of().submit(1, Play(1, "4d"), now=131)
    assert (outcome.refusal, outcome.applied) == (None, (Timeout(), Play(1, "4d")))
    assert outcome.table.deadline == 161


@pytest.mark.parametrize("seconds", [30, 1e-300])
def test_one_call_applies_one_deal_at_most(seconds):
    outcome = table_of(rounds=None, turn_seconds=seconds).tick(1e10)
    assert outcome.table.state.deal_number == 1
    assert outcome.table.state.history == ()
    late = outcome.table.submit(HOST, president.End(), now=1e10)
    assert (late.refusal.code, late.table.state.deal_number) == ("stale", 2)


def test_a_game_whose_timeouts_lead_nowhere_does_not_hang(monkeypatch):
    monkeypatch.setattr(toy, "step", lambda state, action: (state, ()))
    monkeypatch.setattr(toy, "restarts_clock", lambda *_: False)
    outcome = Table.start(toy, toy.Config(), now=0).tick(1e9)
    assert (len(outcome.applied), outcome.table.deadline) == (10_000, 20 * 10_001)


def test_an_earlier_now_counts_as_the_last():
    table = table_of().tick(120).table
    for same in (table, RESTARTS[1](table), RESTARTS[2](table)):
        assert after(same, Play(0, "3c"), 5).deadline == 150


def test_no_clock_runs_without_seconds_or_after_the_match():
    assert Table.start(king, king.Config(), now=0).tick(1e9).applied == ()
    assert table_of(turn_seconds=None).deadline is None
    over = table_of(rounds=1).tick(1e9).table
    assert (over.state.is_over, over.deadline) == (True, None)


def test_in_a_race_the_first_counts_and_the_second_keeps_its_cards():
    seen = after(table_of(mode="quick"), Play(0, "3c"), 101)
    second = after(seen, Play(1, "4d"), 102).submit(2, Play(2, "7s"), now=102, ticket=seen.ticket)
    assert (second.refusal.code, second.applied) == ("stale", ())
    assert second.table.state.top == Play(1, "4d")
    assert second.table.view(2).hand == seen.view(2).hand


@pytest.mark.parametrize("restart", RESTARTS)
def test_a_quick_pass_keeps_the_ticket_and_the_clock_until_the_trick_closes(restart):
    opened = after(table_of(mode="quick"), Play(0, "3c"), 101)
    passed = after(opened, Pass(1), 105)
    assert (passed.ticket, passed.deadline) == (opened.ticket, 111)
    assert restart(passed).ticket == opened.ticket
    closed = after(passed, Pass(2), 107)
    assert (closed.state.top, closed.deadline) == (None, 117)
    assert restart(closed).ticket == closed.ticket != opened.ticket


def test_a_ticket_survives_any_number_of_actions_that_keep_it(monkeypatch):
    monkeypatch.setattr(toy, "restarts_clock", lambda before, *_: before.deal_number == 0)
    record = played(toy, toy.Config(rounds=10, swaps=False))
    assert Table.resume(record, now=0).ticket == 9  # Three seats play three cards each.


def test_resuming_gives_a_fresh_clock():
    table = after(table_of(), Play(0, "3c"), 101)
    resumed = Table.resume(table.record, now=9000)
    assert (resumed.state, resumed.deadline) == (table.state, 9030)


@pytest.mark.parametrize(
    ("seat", "action", "ticket", "code"),
    [
        (0, Timeout(), 99, "host_only"),
        (0, president.End(), 0, "host_only"),
        (1, Play(0, "3c"), 99, "not_your_seat"),
        (1, Play(0, "As"), 0, "not_your_seat"),
        (1, Pass(10**5000), 0, "not_your_seat"),
        (0, Play(0, "As"), 99, "stale"),
        (0, Play(0, "3c"), -1, "stale"),
        (None, Play(0, "3c"), 0, "not_your_seat"),
        (None, Timeout(), 0, "not_your_seat"),
        (None, president.Abandon(), None, "not_your_seat"),
        (0, Play(0, "As"), 0, "card_not_held"),
        (7, Pass(7), 0, "no_such_seat"),
    ],
)
def test_what_a_seat_sends_leaves_the_table_unharmed(seat, action, ticket, code):
    table = table_of()
    outcome = table.submit(seat, action, now=101, ticket=ticket)
    assert (outcome.refusal.code, outcome.applied, outcome.events_for(0)) == (code, (), ())
    assert outcome.table == table


def test_the_host_may_act_for_a_seat():
    assert table_of().submit(HOST, Play(0, "3c"), now=101).applied == (Play(0, "3c"),)


def test_the_host_is_still_the_host_in_another_process():
    assert pickle.loads(pickle.dumps(HOST)) is HOST


@pytest.mark.parametrize("ticket", [False, "0", 0.0, []])
def test_a_ticket_that_is_no_whole_number_is_the_hosts_own_error(ticket):
    with pytest.raises(TypeError, match="a whole number for ticket"):
        table_of().submit(0, Play(0, "3c"), now=101, ticket=ticket)


@pytest.mark.parametrize("member", ["timeout_action", "seconds_allowed", "restarts_clock"])
def test_a_game_with_a_part_of_a_clock_is_not_hosted(member, monkeypatch):
    monkeypatch.delattr(toy, member)
    with pytest.raises(ConfigError, match=f"part of Clocked. Give it {member} too"):
        Table.start(toy, toy.Config(), now=0)


@pytest.mark.parametrize(
    "now", [1.7e12, 17 * 10**17, -1.7e12, math.nan, math.inf, 10**400, "5", None, True, 1j]
)
def test_a_now_that_cannot_be_seconds_is_refused(now):
    table = table_of()
    for call in (
        lambda: Table.start(king, king.Config(), now=now),
        lambda: Table.resume(table.record, now=now),
        lambda: table.tick(now),
        lambda: table.pause(now),
        lambda: table.unpause(now),
        lambda: table.take_back(1, now=now),
        lambda: table.abandon(now),
        lambda: table.submit(0, Play(0, "3c"), now=now),
    ):
        with pytest.raises(ConfigError, match="now takes"):
            call()


@pytest.mark.parametrize(
    ("seat", "action"),
    [
        ("0", Pass(0)),
        ("host", Pass(0)),
        (False, Pass(0)),
        (0, "0 pass"),
        (0, None),
        (0, king.Pass(0)),
    ],
)
def test_a_wrong_type_is_the_hosts_own_error(seat, action):
    with pytest.raises(TypeError, match="Expected"):
        table_of().submit(seat, action, now=101)


@pytest.mark.parametrize("seat", [-1, 3, True, "0"])
def test_only_a_seat_at_the_table_has_views_and_events(seat):
    table = table_of()
    for call in (table.view, table.tick(0).events_for, lambda seat: table.events_since(0, seat)):
        with pytest.raises(ConfigError, match="seat takes"):
            call(seat)


@pytest.mark.parametrize("n", [-1, 1, True, None])
def test_events_since_takes_a_count_of_the_actions(n):
    with pytest.raises(ConfigError, match="n takes"):
        table_of().events_since(n, 0)


def test_catching_up_replays_only_recent_actions(monkeypatch):
    table = Table.resume(timed_out(40), now=0)
    count, every = len(table.record.actions), table.events_since(0, 1)
    for n in (1, count // 2, count - 64, count - 1):
        missed = table.events_since(n, 1)
        assert missed == every[-len(missed) :]
        assert sum(type(event) is president.TimedOut for event in missed) == count - n
    calls, apply = [], president.apply
    monkeypatch.setattr(president, "apply", lambda *given: calls.append(1) or apply(*given))
    table.events_since(count - 500, 1)
    assert len(calls) < 100 < count - 500


def test_a_repr_tells_neither_the_seed_nor_a_card():
    def shown(seed):
        table = Table.start(president, president.Config(mode="quick"), now=0, seed=seed)
        outcome = table.tick(10)
        return [show(each) for each in (table, table.record, outcome) for show in (repr, pretty)]

    assert shown(2**200) == shown(2**201)


def test_tables_and_outcomes_are_immutable_and_pickle_at_any_length():
    outcome = Table.resume(timed_out(100), now=0).tick(1e6)
    again = pickle.loads(pickle.dumps(outcome))
    assert (again, hash(again)) == (outcome, hash(outcome))
    assert again.events_for(0) == outcome.events_for(0) != ()
    for value, name in ((outcome, "table"), (outcome.table, "deadline")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)
