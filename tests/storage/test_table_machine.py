"""A host under late, doubled and racing messages, timeouts, pauses and restarts, and its model."""

import pickle

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardrules import (
    HOST,
    Pause,
    Record,
    Table,
    TakeBack,
    Unpause,
    from_json,
    king,
    president,
    to_json,
)
from tests import toy

SHORT_DEALS = ["3c 5c 5h Qh | 4d 5d Td 2d | 4s 5s Js As"] * 3
SETUPS = [
    (president, president.Config(players=3, mode="quick"), SHORT_DEALS),
    (president, president.Config(players=3, mode="quick", pass_is_final=False), SHORT_DEALS),
    (president, president.Config(players=5, mode="quick", rounds=None), ()),
    (president, president.Config(players=3), SHORT_DEALS),
    (king, king.Config(schedule=["festa", "no_king"], turn_seconds=15), ()),
    (king, king.Config(), ()),
    (toy, toy.Config(), ()),
]
PICK = st.integers(0, 999)
WAIT = st.sampled_from([0, 0, 0.5, 3, -20, 9, 10, 30, 75, 1e5])


class Host(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=PICK, rest=st.sampled_from([0, 7]))
    def start(self, setup, seed, rest):
        self.game, config, deals = setup
        self.table = Table.start(
            self.game, config, now=0, seed=seed, deals=deals, break_seconds=rest
        )
        self.header, self.rest = str(self.table.record), rest
        self.states = [self.game.new_game(config, seed=seed, deals=deals)]
        self.now = self.clock_start = self.position = 0
        self.paused_at = None
        self.log, self.sent, self.positions = [], [], {}
        self.standing = []  # Each action that stands: its place in the log, and its events.

    @property
    def state(self):
        return self.states[-1]

    def deadline(self):
        seconds = self.game.seconds_allowed(self.state)
        return None if seconds is None or self.paused_at is not None else self.clock_start + seconds

    def restart_clock(self, time, *, with_break=True):
        is_new_deal = self.standing and self.states[-2].deal_number != self.state.deal_number
        self.clock_start = time + (self.rest if is_new_deal and with_break else 0)
        if self.paused_at is not None:
            self.paused_at = None if self.state.is_over else time

    def is_overdue(self):
        return self.deadline() is not None and self.deadline() <= self.now

    def play(self, action, time):
        before = self.state
        after, events = self.game.step(before, action)
        self.states.append(after)
        self.standing.append((len(self.log), [event.for_seat(0) for event in events]))
        self.log.append(action)
        if self.game.restarts_clock(before, action, after):
            self.restart_clock(time)
            self.position += 1

    def wait(self, seconds):
        """Play the model's timeouts, and give the time that the host's clock shows."""
        shown, deal = self.now + seconds, self.state.deal_number
        self.now = max(self.now, shown)
        while self.is_overdue() and self.state.deal_number == deal:
            self.play(self.game.timeout_action(), self.deadline())
        return shown

    def take(self, outcome, count, code=None):
        assert getattr(outcome.refusal, "code", None) == code
        assert outcome.applied == tuple(self.log[count:])
        assert list(outcome.events_for(0)) == self.events_from(count)
        self.table = outcome.table

    def events_from(self, count):
        return [event for place, events in self.standing if place >= count for event in events]

    def receive(self, seat, action, ticket, position, wait):
        count, now = len(self.log), self.wait(wait)
        actor = self.game.seat_of(action)
        if seat is None:
            code = "not_your_seat"
        elif seat is not HOST and actor != seat:
            code = "host_only" if actor is None else "not_your_seat"
        elif actor is not None and self.paused_at is not None:
            code = "paused"
        elif self.is_overdue() or (ticket is not None and position != self.position):
            code = "stale"
        elif code := getattr(self.game.why_illegal(self.state, action), "code", None):
            pass
        else:
            self.play(action, self.now)
        outcome = self.table.submit(seat, action, now=now, ticket=ticket)
        self.take(outcome, count, code)

    def compose(self, pick):
        seat = self.state.to_act[pick % len(self.state.to_act)]
        moves = self.table.view(seat).legal_actions
        self.sent.append((seat, moves[-(pick // 8) % len(moves)], self.table.ticket, self.position))
        return self.sent[-1]

    @precondition(lambda self: not self.state.is_over)
    @rule(picks=st.lists(PICK, min_size=1, max_size=3), wait=WAIT)
    def seats_race(self, picks, wait):
        for index, message in enumerate([self.compose(pick) for pick in picks]):
            self.receive(*message, 0 if index else wait)

    @precondition(lambda self: not self.state.is_over)
    @rule(pick=PICK)
    def a_message_is_held_up(self, pick):
        self.compose(pick)

    @precondition(lambda self: self.sent)
    @rule(back=st.integers(0, 5), wait=WAIT, with_ticket=st.booleans())
    def a_message_comes_late_or_again(self, back, wait, with_ticket):
        seat, action, ticket, position = self.sent[~back % len(self.sent)]
        self.receive(seat, action, ticket if with_ticket else None, position, wait)

    @rule(seat=st.sampled_from([HOST, None, 0, 1, 2]), pick=PICK, wait=WAIT)
    def anyone_sends_anything(self, seat, pick, wait):
        actions = [self.game.timeout_action(), *self.game.legal_actions(self.state)[:2]]
        self.receive(seat, actions[pick % len(actions)], self.table.ticket, self.position, wait)

    @rule(wait=WAIT)
    def tick(self, wait):
        count, now = len(self.log), self.wait(wait)
        self.take(self.table.tick(now), count)

    @rule(wait=WAIT)
    def pause(self, wait):
        count, now = len(self.log), self.wait(wait)
        code = "game_over" if self.state.is_over else None if self.paused_at is None else "paused"
        if code is None:
            self.paused_at = min(self.now, self.deadline() or self.now)
            self.log.append(Pause())
        self.take(self.table.pause(now), count, code)

    @rule(wait=WAIT)
    def unpause(self, wait):
        count, now = len(self.log), self.now + wait
        self.now = max(self.now, now)
        code = "game_over" if self.state.is_over else "not_paused"
        if self.paused_at is not None:
            self.clock_start += self.now - self.paused_at
            code = self.paused_at = None
            self.log.append(Unpause())
        self.take(self.table.unpause(now), count, code)

    @rule(n=st.sampled_from([1, 1, 2, 5]), wait=WAIT)
    def take_back(self, n, wait):
        count, now, code = len(self.log), self.now + wait, None
        self.now = max(self.now, now)
        if self.state.is_over:
            code = "game_over"
        elif n > len(self.standing) or self.states[-1 - n].deal_number != self.state.deal_number:
            code = "too_far_back"
        else:
            del self.states[-n:], self.standing[-n:]
            self.restart_clock(self.now, with_break=False)
            self.position += 1
            self.log.append(TakeBack(n))
        self.take(self.table.take_back(n, now=now), count, code)

    @precondition(lambda self: self.game is not toy and len(self.log) > 12)
    @rule(wait=WAIT)
    def abandon(self, wait):
        count, now = len(self.log), self.wait(wait)
        scores, code = self.state.scores, "game_over" if self.state.is_over else None
        if code is None:
            self.play(self.game.Abandon(), self.now)
        self.take(self.table.abandon(now), count, code)
        assert (self.table.state.is_over, self.table.state.scores) == (True, scores)

    @rule(outage=st.sampled_from([0, 1e4]))
    def restart_from_the_hosts_log(self, outage):
        text = "\n".join([self.header, *map(str, self.log)])
        self.now += outage
        self.restart_clock(self.now)
        record, ticket = Record.parse(text, games=[self.game]), self.table.ticket
        self.table = Table.resume(record, now=self.now, break_seconds=self.rest)
        assert self.table.ticket == ticket

    @rule()
    def move_as_json(self):
        self.table = from_json(to_json(self.table), Table, games=[self.game])

    @rule()
    def move_as_a_pickle(self):
        self.table = pickle.loads(pickle.dumps(self.table))

    @rule(pick=PICK)
    def reconnect(self, pick):
        count = pick % (len(self.log) + 1)
        missed = self.events_from(count)
        if count == 0 and self.game is not toy:
            missed.insert(0, self.game.deal_event(self.states[0]).for_seat(0))
        assert list(self.table.events_since(count, 0)) == missed

    @invariant()
    def the_record_replays_to_the_table_and_has_lost_nothing(self):
        record = self.table.record
        assert list(record.entries) == self.log
        assert list(record.actions) == [self.log[place] for place, _ in self.standing]
        assert list(record.states()) == self.states
        assert self.table.state == self.state
        assert self.table.deadline == self.deadline()
        assert self.table.is_paused == (self.paused_at is not None)

    @invariant()
    def no_ticket_names_two_positions(self):
        assert self.positions.setdefault(self.table.ticket, self.position) == self.position


TestHost = Host.TestCase
TestHost.settings = settings(stateful_step_count=40)
