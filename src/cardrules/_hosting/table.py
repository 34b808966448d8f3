"""A match with its clock, for a server. It never reads the time: the host passes it in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, final

import attrs

from cardrules._core.annotations import choices, class_of
from cardrules._core.dealing import DealLike
from cardrules._core.errors import IllegalAction
from cardrules._core.numbers import checked_whole, plain_int
from cardrules._core.printing import PrintedAsRepr
from cardrules._core.protocols import Game
from cardrules._core.refusals import TABLE_SENTENCES, TableRefusal, refusal, wrong_type
from cardrules._core.state import checked_viewer
from cardrules._hosting import clock
from cardrules._hosting.generics import ActionT, ConfigT, EventT, StateT, ViewT
from cardrules._hosting.record import Record

_MOST_TIMEOUTS = 10_000
"""In one call, should a game's timeouts never end its deal."""


@final
@attrs.frozen(repr=False)
class Table(PrintedAsRepr, Generic[StateT, ViewT, ActionT, EventT]):
    """A match with its clock and its record. Get one from :meth:`start` or :meth:`resume`.

    It is immutable: :meth:`submit` and :meth:`tick` return the next table in an
    :class:`Outcome`. Every ``now`` is in seconds since the epoch. One that is earlier than the
    last counts as the last, and one that is not a finite number raises :class:`ConfigError`.
    """

    record: Record[StateT, ActionT]
    """The match so far, with its seed. For the host only."""
    deadline: float | None
    """When the next timeout is due, or ``None`` if no clock is running."""
    ticket: int
    """Names this position. Send it with each view, and have the client send it back."""
    _now: float = attrs.field(eq=False)

    @staticmethod
    def start(
        game: Game[ConfigT, StateT, ViewT, ActionT, Any, EventT],
        config: ConfigT,
        *,
        now: float,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
    ) -> Table[StateT, ViewT, ActionT, EventT]:
        """A new match, with its clock running. Leave out ``seed``: a small one can be guessed."""
        return Table.resume(Record.start(game, config, seed=seed, deals=deals), now=now)

    @staticmethod
    def resume(record: Record[StateT, ActionT], *, now: float) -> Table[StateT, Any, ActionT, Any]:
        """The table again, with the same ticket and a fresh clock: an outage plays no cards."""
        if not isinstance(record, Record):
            raise wrong_type(record, "a Record")
        now = clock.checked_time(now)
        return Table(record, clock.deadline(record.replay(), now), clock.ticket(record), now)

    @property
    def state(self) -> StateT:
        """The whole position, hidden cards included. For the host only."""
        return self.record.replay()

    def view(self, seat: int | None) -> ViewT:
        """All that ``seat`` may know. ``None`` is a spectator."""
        seen: ViewT = self.record.game.view(self.state, self._viewer(seat))
        return seen

    def events_since(self, n: int, seat: int | None) -> tuple[EventT, ...]:
        """What happened after the record's first ``n`` actions, as ``seat`` may see it."""
        seat, actions = self._viewer(seat), self.record.actions
        n = checked_whole("n", n, 0, len(actions))
        state, missed = self.record._state_at(n), []
        for action in actions[n:]:
            state, events = self.record.game.step(state, action)
            missed += [event.for_seat(seat) for event in events]
        return tuple(missed)

    def tick(self, now: float) -> Outcome[StateT, ViewT, ActionT, EventT]:
        """Apply the timeouts that are due, each at its own deadline.

        One call stops at the end of a deal. More are due if the new ``deadline`` has passed too.
        """
        now = max(clock.checked_time(now), self._now)
        table = Table(self.record, self.deadline, self.ticket, now)
        applied: list[ActionT] = []
        happened: list[EventT] = []
        before: Any = self.state
        while (due := table._overdue()) is not None and len(applied) < _MOST_TIMEOUTS:
            applied.append(before.game.timeout_action())
            table, events = table._after(applied[-1], due)
            happened += events
            if table.record._last.deal_number != before.deal_number:
                break
        return Outcome(table, tuple(applied), None, tuple(happened))

    def submit(
        self, seat: int | None, action: ActionT, *, now: float, ticket: int | None = None
    ) -> Outcome[StateT, ViewT, ActionT, EventT]:
        """Apply any timeouts that are due, then ``action``. A refusal is returned, not raised.

        ``seat`` is who the host knows the sender to be. ``None`` is the host itself, which may
        act for any seat, so never pass it for a spectator. Without a ``ticket``, the action is
        judged in whatever position it finds.
        """
        game = self.record.game
        if seat is not None and type(plain_int(seat)) is not int:
            raise wrong_type(seat, "a seat number, or None for the host")
        if not isinstance(action, tuple(map(class_of, choices(game.Action)))):
            raise wrong_type(action, f"an action of {game.name}")
        ticked = self.tick(now)
        table = ticked.table
        refused = table._own_refusal(seat, action, ticket)
        if refused is None:
            refused = game.why_illegal(table.state, action)
        if refused is not None:
            return Outcome(table, ticked.applied, refused, ticked._events)
        table, events = table._after(action, table._now)
        return Outcome(table, (*ticked.applied, action), None, (*ticked._events, *events))

    def _viewer(self, seat: int | None) -> int | None:
        return checked_viewer(seat, self.record.game.players(self.record.config))

    def _overdue(self) -> float | None:
        return self.deadline if self.deadline is not None and self.deadline <= self._now else None

    def _own_refusal(
        self, seat: int | None, action: ActionT, ticket: int | None
    ) -> IllegalAction | None:
        actor = self.record.game.seat_of(action)
        if seat is not None and actor is None:
            return refusal(TABLE_SENTENCES, TableRefusal.HOST_ONLY)
        if seat is not None and actor != seat:
            return refusal(TABLE_SENTENCES, TableRefusal.NOT_YOUR_SEAT, seat=actor)
        ticket = self.ticket if ticket is None else plain_int(ticket)
        if type(ticket) is not int or ticket != self.ticket or self._overdue() is not None:
            return refusal(TABLE_SENTENCES, TableRefusal.STALE)
        return None

    def _after(
        self, action: ActionT, time: float
    ) -> tuple[Table[StateT, ViewT, ActionT, EventT], tuple[EventT, ...]]:
        state, events = self.record.game.step(self.state, action)
        record, deadline = self.record._after(action, state), clock.deadline(state, time)
        if clock.restarts(self.state, action, state):
            return Table(record, deadline, len(record.actions), self._now), events
        if deadline is not None and self.deadline is not None:
            deadline = self.deadline
        return Table(record, deadline, self.ticket, self._now), events

    def __repr__(self) -> str:
        state: Any = self.state
        return (
            f"<Table of {state.game.name}: deal_number={state.deal_number} to_act={state.to_act} "
            f"ticket={self.ticket} deadline={self.deadline}>"
        )


@final
@attrs.frozen(repr=False)
class Outcome(PrintedAsRepr, Generic[StateT, ViewT, ActionT, EventT]):
    """What came of :meth:`Table.submit` or :meth:`Table.tick`."""

    table: Table[StateT, ViewT, ActionT, EventT]
    """The next table. Keep it even after a refusal, since timeouts may have been applied."""
    applied: tuple[ActionT, ...]
    """The actions to append to the host's log. They can name hidden cards."""
    refusal: IllegalAction | None
    """Why the submitted action was refused, for its sender. ``None`` if it was not."""
    _events: tuple[Any, ...]

    def events_for(self, seat: int | None) -> tuple[EventT, ...]:
        """What happened, in order, as ``seat`` may see it. ``None`` is a spectator."""
        seat = self.table._viewer(seat)
        return tuple([event.for_seat(seat) for event in self._events])

    def __repr__(self) -> str:
        code = self.refusal and self.refusal.code
        return f"<Outcome: applied={len(self.applied)} refusal={code} table={self.table!r}>"
