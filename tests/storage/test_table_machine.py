"""A host under late, doubled and racing messages, timeouts and restarts, against a plain model."""

import pickle

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cardrules import Record, Table, from_json, king, president, to_json
from tests import toy

SHORT_DEALS = ["3c 5c 5h Qh | 4d 5d Td 2d | 4s 5s Js As"] * 3
SETUPS = [
    (president, president.Config(players=3, mode="quick"), SHORT_DEALS),
    (president, president.Config(players=3, mode="quick", pass_is_final=False), SHORT_DEALS),
    (president, president.Config(players=5, mode="quick", rounds=None), ()),
    (president, president.Config(players=3), SHORT_DEALS),
    (king, king.Config(schedule=["festa", "no_king"], turn_seconds=15), ()),
    (toy, toy.Config(), ()),
]
PICK = st.integers(0, 999)
WAIT = st.sampled_from([0, 0, 0.5, 3, -20, 9, 10, 30, 75, 1e5])


class Host(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=PICK)
    def start(self, setup, seed):
        self.game, config, deals = setup
        self.table = Table.start(self.game, config, now=0, seed=seed, deals=deals)
        self.header = str(self.table.record)
        self.state = self.game.new_game(config, seed=seed, deals=deals)
        self.now = self.clock_start = self.position = 0
        self.log, self.events, self.sent = [], [], []

    def deadline(self):
        seconds = self.game.seconds_allowed(self.state)
        return None if seconds is None else self.clock_start + seconds

    def is_overdue(self):
        return self.deadline() is not None and self.deadline() <= self.now

    def play(self, action, time):
        before = self.state
        self.state, events = self.game.step(before, action)
        self.log.append(action)
        self.events.append([event.for_seat(0) for event in events])
        if self.game.restarts_clock(before, action, self.state):
            self.clock_start, self.position = time, self.position + 1

    def wait(self, seconds):
        """Play the model's timeouts, and give the time that the host's clock shows."""
        shown, deal = self.now + seconds, self.state.deal_number
        self.now = max(self.now, shown)
        while self.is_overdue() and self.state.deal_number == deal:
            self.play(self.game.timeout_action(), self.deadline())
        return shown

    def take(self, outcome, count):
        assert outcome.applied == tuple(self.log[count:])
        assert list(outcome.events_for(0)) == self.events_from(count)
        self.table = outcome.table

    def events_from(self, count):
        return [event for events in self.events[count:] for event in events]

    def receive(self, seat, action, ticket, position, wait):
        count, now = len(self.log), self.wait(wait)
        actor = self.game.seat_of(action)
        if seat is not None and actor != seat:
            code = "host_only" if actor is None else "not_your_seat"
        elif self.is_overdue() or (ticket is not None and position != self.position):
            code = "stale"
        elif code := getattr(self.game.why_illegal(self.state, action), "code", None):
            pass
        else:
            self.play(action, self.now)
        outcome = self.table.submit(seat, action, now=now, ticket=ticket)
        assert getattr(outcome.refusal, "code", None) == code
        self.take(outcome, count)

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

    @rule(seat=st.sampled_from([None, 0, 1, 2]), pick=PICK, wait=WAIT)
    def anyone_sends_anything(self, seat, pick, wait):
        actions = [self.game.timeout_action(), *self.game.legal_actions(self.state)[:2]]
        self.receive(seat, actions[pick % len(actions)], self.table.ticket, self.position, wait)

    @rule(wait=WAIT)
    def tick(self, wait):
        count, now = len(self.log), self.wait(wait)
        self.take(self.table.tick(now), count)

    @rule(outage=st.sampled_from([0, 1e4]))
    def restart_from_the_hosts_log(self, outage):
        text = "\n".join([self.header, *map(str, self.log)])
        self.now = self.clock_start = self.now + outage
        self.table = Table.resume(Record.parse(text, games=[self.game]), now=self.now)

    @rule()
    def move_as_json(self):
        self.table = from_json(to_json(self.table), Table, games=[self.game])

    @rule()
    def move_as_a_pickle(self):
        self.table = pickle.loads(pickle.dumps(self.table))

    @rule(pick=PICK)
    def reconnect(self, pick):
        count = pick % (len(self.log) + 1)
        assert list(self.table.events_since(count, 0)) == self.events_from(count)

    @invariant()
    def the_record_replays_to_the_table_and_has_lost_nothing(self):
        assert list(self.table.record.actions) == self.log
        assert list(self.table.record.states())[-1] == self.table.state == self.state
        assert self.table.deadline == self.deadline()


TestHost = Host.TestCase
TestHost.settings = settings(stateful_step_count=40)
