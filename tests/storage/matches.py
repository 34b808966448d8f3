"""Matches for the storage tests, and every value that one of them gives rise to."""

import json
import random

import cardrules
from cardrules import HOST, Record, Table, president, to_json

SHORT = """\
game: president
seed: 7
players: 3
revolution: false
deal: 8c Qh | 8d 9d | 4s Ks

0 play 8c
1 play 8d
timeout
"""


def played(game, config, *, luck=0, actions=None, **start):
    """A record of random moves, to the match's end or of that many actions."""
    rng = random.Random(luck)
    record = Record.start(game, config, **{"seed": luck, **start})
    while not record.replay().is_over and len(record.actions) != actions:
        record = record.appended(rng.choice(cardrules.legal_actions(record.replay())))
    return record


def timed_out(rounds):
    """A long record that is quick to make: every action is a timeout."""
    record = Record.start(president, president.Config(players=3, rounds=None), seed=1)
    while record.replay().deal_number < rounds:
        record = record.appended(president.Timeout())
    return record


def values_in(record, every=1):
    """Each action and event, and at every so many actions the state, two views and refusals."""
    game = record.game
    yield record.config
    table = Table.start(game, record.config, now=0.5, seed=record.seed, deals=record.deals)
    if table.state != (first := next(record.states())):
        table = Table.resume(Record.from_state(first), now=0.5)
    for count, action in enumerate(record.actions, 1):
        yield action
        events = game.step(table.state, action)[1]
        yield from events
        yield from (event.for_seat(1) for event in events if event.for_seat(1) != event)
        table = table.submit(HOST, action, now=0.5).table
        if count % every == 0 or count == len(record.actions):
            yield table.state
            yield table.view(next(iter(table.state.to_act), 0))
            yield table.view(None)
            refusals = (table.submit(seat, action, now=0.5).refusal for seat in (HOST, 0))
            yield from (refusal for refusal in refusals if refusal is not None)
    yield record
    yield table


GONE = object()


def changed(value, path, new):
    """The value's JSON, with ``new`` at a path such as ``history.1.seat``."""
    data = inner = json.loads(to_json(value))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        inner = inner[step]
    if new is GONE:
        del inner[last]
    else:
        inner[last] = new
    return json.dumps(data)
