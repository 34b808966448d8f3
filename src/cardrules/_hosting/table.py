"""A match with its clock, for a server. It never reads the time: the host passes it in."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Any, Final, Generic, final

import attrs

from cardrules._core.annotations import choices, class_of
from cardrules._core.dealing import DealLike
from cardrules._core.engine import checked_viewer
from cardrules._core.errors import ConfigError, IllegalAction
from cardrules._core.options import checked_whole, plain_int
from cardrules._core.printing import PrintedAsRepr
from cardrules._core.protocols import Game
from cardrules._core.refusals import TABLE_SENTENCES, TableRefusal, refusal, wrong_type
from cardrules._hosting import clock
from cardrules._hosting.entries import Pause, TableEntry, TakeBack, Unpause
from cardrules._hosting.record import A, ActionT, ConfigT, E, EventT, Record, S, StateT, V, ViewT
from cardrules._hosting.record_start import first_events

_MOST_TIMEOUTS = 10_000
"""In one call, should a game's timeouts never end its deal."""
_SEEN_THE_DEAL = -1
"""The ``since`` of a client that has had the first deal and no entry."""


class Host(Enum):
    """The type of :data:`HOST`, so that a sender can be annotated as ``int | Host | None``.

    No number, text or ``None`` that a client sends equals it.
    """

    HOST = "host"

    def __repr__(self) -> str:
        return "cardrules.HOST"


HOST: Final = Host.HOST
"""The sender, in :meth:`Table.submit`, that may act for any seat and send the host's actions."""


@final
@attrs.frozen(repr=False)
class Table(PrintedAsRepr, Generic[StateT, ViewT, ActionT, EventT]):
    """A match with its clock and its record. Get one from :meth:`start` or :meth:`resume`.

    It is immutable: each method that takes ``now`` returns the next table in an
    :class:`Outcome`. Every ``now`` is in seconds since the epoch. One that is earlier than the
    last counts as the last. One that cannot be seconds, such as a time in milliseconds, raises
    :class:`ConfigError`.
    """

    record: Record[StateT, ActionT]
    """The match so far, with its seed. For the host only."""
    deadline: float | None
    """When the next timeout is due, or ``None`` if no clock is running."""
    ticket: int
    """Names this position. Send it with each view, and have the client send it back."""
    _now: float = attrs.field(eq=False)
    break_seconds: float = 0.0
    """The time between two deals, which is added to the new deal's first clock."""
    _seconds_left: float | None = None
    """What the clock showed when it was stopped. ``None`` unless it is paused."""

    @staticmethod
    def start(
        game: Game[ConfigT, S, V, A, Any, E],
        config: ConfigT,
        *,
        now: float,
        seed: int | None = None,
        deals: Iterable[DealLike] = (),
        break_seconds: float = 0,
    ) -> Table[S, V, A, E]:
        """A new match, with its clock running. Leave out ``seed``: a small one can be guessed."""
        record = Record.start(game, config, seed=seed, deals=deals)
        return Table.resume(record, now=now, break_seconds=break_seconds)

    @staticmethod
    def resume(
        record: Record[S, A], *, now: float, break_seconds: float = 0
    ) -> Table[S, Any, A, Any]:
        """The table again, with the same ticket and a fresh clock: an outage plays no cards.

        A table that was paused still is. A record does not hold ``break_seconds``.

        Raises :class:`ConfigError` for a record that has no seed and still has shuffled deals to
        play, since anyone could work them out.
        """
        if not isinstance(record, Record):
            raise wrong_type(record, "a Record")
        if record._lacks_a_seed():
            raise ConfigError(
                "This record has no seed, so anyone could work out the deals that it does not fix. "
                "Give it a seed: line with a secret number, such as secrets.randbits(256). If it "
                "starts at a state, give that state such a seed: there, 0 counts as none."
            )
        return Table._open(record, now, break_seconds)

    @staticmethod
    def _open(record: Record[S, A], now: float, break_seconds: float = 0) -> Table[S, Any, A, Any]:
        """As :meth:`resume`, with or without a seed, for a player who holds the record anyway."""
        clock.check_members(record.game)
        now, rest = clock.checked_time(now), clock.checked_break(break_seconds)
        table: Table[S, Any, A, Any] = Table(record, None, 0, now, rest)
        wait = rest if clock.is_between_deals(record) else 0
        return table._restarted(record, clock.ticket(record), now, wait)

    @property
    def is_paused(self) -> bool:
        """Whether the host has paused the match. One that is over is not paused."""
        return self.record._is_paused

    @property
    def state(self) -> StateT:
        """The whole position, hidden cards included. For the host only."""
        return self.record.replay()

    def view(self, seat: int | None) -> ViewT:
        """All that ``seat`` may know. ``None`` is a spectator."""
        seen: ViewT = self.record.game.view(self.state, self._viewer(seat))
        return seen

    def update_for(self, seat: int | None, since: int = 0) -> Update[ViewT, EventT]:
        """All that the client in ``seat`` needs, and may be sent. ``None`` is a spectator.

        ``since`` is the ``next_since`` of the client's last update, or a count of the record's
        entries. From 0, the events begin with the first deal.
        """
        seat, entries = self._viewer(seat), self.record.entries
        since = checked_whole("since", since, _SEEN_THE_DEAL, len(entries))
        seen = max(since, 0)
        return Update(
            view=self.view(seat),
            events=self._events_after(seen, seat, with_deal=since == 0),
            next_since=len(entries) or _SEEN_THE_DEAL,
            ticket=self.ticket,
            deadline=self.deadline,
            is_paused=self.is_paused,
            taken_back=any(isinstance(entry, TakeBack) for entry in entries[seen:]),
        )

    def events_since(self, n: int, seat: int | None) -> tuple[EventT, ...]:
        """What happened after the record's first ``n`` entries, as ``seat`` may see it.

        From 0, that begins with the first deal, if the game has a ``deal_event``. Actions that
        were taken back are left out.
        """
        n = checked_whole("n", n, 0, len(self.record.entries))
        return self._events_after(n, self._viewer(seat), with_deal=n == 0)

    def _events_after(self, n: int, seat: int | None, *, with_deal: bool) -> tuple[EventT, ...]:
        record = self.record
        start = len(record.actions) - record._standing_since(n)
        game: Any = record.game
        state = record._state_at(start)
        missed = first_events(state) if with_deal else []
        for action in record.actions[start:]:
            state, events = game.step(state, action)
            missed += events
        return tuple([event.for_seat(seat) for event in missed])

    def tick(self, now: float) -> Outcome[StateT, ViewT, ActionT, EventT]:
        """Apply the timeouts that are due, each at its own deadline.

        One call stops at the end of a deal. More are due if the new ``deadline`` has passed too.
        """
        table = self._at(now)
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
        self, seat: int | Host | None, action: ActionT, *, now: float, ticket: int | None = None
    ) -> Outcome[StateT, ViewT, ActionT, EventT]:
        """Apply any timeouts that are due, then ``action``. A refusal is returned, not raised.

        ``seat`` is who the host knows the sender to be. ``None`` is a spectator, whose every
        action is refused. :data:`HOST` may act for any seat, and send the host's actions. Without
        a ``ticket``, the action is judged in whatever position it finds.
        """
        game = self.record.game
        if seat is not None and seat is not HOST and type(plain_int(seat)) is not int:
            raise wrong_type(seat, "a seat number, cardrules.HOST, or None for a spectator")
        if ticket is not None and type(plain_int(ticket)) is not int:
            raise wrong_type(ticket, "a whole number for ticket")
        if not isinstance(action, tuple(map(class_of, choices(game.Action)))):
            raise wrong_type(action, f"an action of {game.name}")
        ticked = self.tick(now)
        if refused := ticked.table._own_refusal(seat, action, ticket):
            return attrs.evolve(ticked, refusal=refused)
        return ticked._then(ticked.table._act(action))

    def pause(self, now: float) -> Outcome[StateT, ViewT, Any, EventT]:
        """Apply any timeouts that are due, then stop the clock. For the host only.

        Until :meth:`unpause`, ``deadline`` is ``None`` and a seat's move is refused as ``paused``.
        """
        ticked = self.tick(now)
        return ticked._then(ticked.table._enter(Pause()))

    def unpause(self, now: float) -> Outcome[StateT, ViewT, Any, EventT]:
        """Go on, with the same ticket and the time that was left. For the host only."""
        return self._at(now)._enter(Unpause())

    def take_back(self, n: int, *, now: float) -> Outcome[StateT, ViewT, Any, EventT]:
        """Withdraw the last ``n`` of ``record.actions``, all of this deal. For the host only.

        The table gets a new ticket and a fresh clock. No timeout is applied first, so ``n`` counts
        from the last action that the host knows of. What the players saw stays seen.
        """
        return self._at(now)._enter(TakeBack(n))

    def abandon(self, now: float) -> Outcome[StateT, ViewT, ActionT, EventT]:
        """Apply any timeouts that are due, then end the match. For the host only.

        Finished deals keep their scores. Raises :class:`ConfigError` for a game of your own that
        has no ``abandon_action()``.
        """
        game = self.record.game
        if not hasattr(game, "abandon_action"):
            raise ConfigError(f"{game.name} has no abandon_action(), so it cannot be abandoned.")
        ticked = self.tick(now)
        return ticked._then(ticked.table._act(game.abandon_action()))

    def _at(self, now: float) -> Table[StateT, ViewT, ActionT, EventT]:
        now = max(clock.checked_time(now), self._now)
        return Table(
            self.record, self.deadline, self.ticket, now, self.break_seconds, self._seconds_left
        )

    def _viewer(self, seat: int | None) -> int | None:
        return checked_viewer(seat, self.record.game.players(self.record.config))

    def _overdue(self) -> float | None:
        return self.deadline if self.deadline is not None and self.deadline <= self._now else None

    def _own_refusal(
        self, seat: int | Host | None, action: ActionT, ticket: int | None
    ) -> IllegalAction | None:
        actor = self.record.game.seat_of(action)
        if seat is None:
            return refusal(TABLE_SENTENCES, TableRefusal.NOT_YOUR_SEAT, case="spectator")
        if seat is not HOST and actor is None:
            return refusal(TABLE_SENTENCES, TableRefusal.HOST_ONLY)
        if seat is not HOST and actor != seat:
            return refusal(TABLE_SENTENCES, TableRefusal.NOT_YOUR_SEAT, seat=actor)
        if actor is not None and self.is_paused:
            return refusal(TABLE_SENTENCES, TableRefusal.PAUSED)
        if ticket not in (None, self.ticket) or self._overdue() is not None:
            return refusal(TABLE_SENTENCES, TableRefusal.STALE)
        return None

    def _act(self, action: ActionT) -> Outcome[StateT, ViewT, ActionT, EventT]:
        if (refused := self.record.game.why_illegal(self.state, action)) is not None:
            return Outcome(self, (), refused, ())
        table, events = self._after(action, self._now)
        return Outcome(table, (action,), None, events)

    def _enter(self, entry: TableEntry) -> Outcome[StateT, ViewT, Any, EventT]:
        if refused := self.record._why_not(entry):
            return Outcome(self, (), refused, ())
        record, now = self.record.appended(entry), self._now
        if isinstance(entry, TakeBack):
            table = self._restarted(record, len(record.entries), now)
        elif isinstance(entry, Pause):
            left = None if self.deadline is None else max(self.deadline - now, 0)
            table = attrs.evolve(self, record=record, deadline=None, seconds_left=left)
        else:
            deadline = None if self._seconds_left is None else now + self._seconds_left
            table = attrs.evolve(self, record=record, deadline=deadline, seconds_left=None)
        return Outcome(table, (entry,), None, ())

    def _after(
        self, action: ActionT, time: float
    ) -> tuple[Table[StateT, ViewT, ActionT, EventT], tuple[EventT, ...]]:
        state, events = self.record.game.step(self.state, action)
        record = self.record._after(action, state)
        wait = self.break_seconds if clock.is_between_deals(record) else 0
        table = self._restarted(record, len(record.entries), time, wait)
        if clock.restarts(self.state, action, state):
            return table, events
        if table.deadline is not None and self.deadline is not None:
            table = attrs.evolve(table, deadline=self.deadline + wait)
        return attrs.evolve(table, ticket=self.ticket), events

    def _restarted(
        self, record: Record[StateT, ActionT], ticket: int, time: float, wait: float = 0
    ) -> Table[StateT, ViewT, ActionT, EventT]:
        """The table with a clock that starts ``wait`` after ``time``, or after the pause."""
        state, rest = record.replay(), self.break_seconds
        if record._is_paused:
            return Table(record, None, ticket, self._now, rest, clock.deadline(state, wait))
        return Table(record, clock.deadline(state, time + wait), ticket, self._now, rest)

    def __repr__(self) -> str:
        state: Any = self.state
        return (
            f"<Table of {state.game.name}: deal_number={state.deal_number} to_act={state.to_act} "
            f"ticket={self.ticket} deadline={self.deadline}{' paused' if self.is_paused else ''}>"
        )


@final
@attrs.frozen(repr=False)
class Outcome(PrintedAsRepr, Generic[StateT, ViewT, ActionT, EventT]):
    """What came of :meth:`Table.submit`, :meth:`Table.tick` or a call of the host's."""

    table: Table[StateT, ViewT, ActionT, EventT]
    """The next table. Keep it even after a refusal, since timeouts may have been applied."""
    applied: tuple[ActionT, ...]
    """The entries to append to the host's log, each as its ``str``. They can name hidden cards.

    All are actions of the game, except the one that a pause, an unpause or a take-back adds.
    """
    refusal: IllegalAction | None
    """Why the action or the call was refused, for its sender. ``None`` if it was not."""
    _events: tuple[Any, ...]

    def events_for(self, seat: int | None) -> tuple[EventT, ...]:
        """What happened, in order, as ``seat`` may see it. ``None`` is a spectator."""
        seat = self.table._viewer(seat)
        return tuple([event.for_seat(seat) for event in self._events])

    def _then(
        self, later: Outcome[StateT, ViewT, ActionT, EventT]
    ) -> Outcome[StateT, ViewT, ActionT, EventT]:
        applied, events = self.applied + later.applied, (*self._events, *later._events)
        return Outcome(later.table, applied, later.refusal, events)

    def __repr__(self) -> str:
        code = self.refusal and self.refusal.code
        return f"<Outcome: applied={len(self.applied)} refusal={code} table={self.table!r}>"


@final
@attrs.frozen
class Update(Generic[ViewT, EventT]):
    """All that one client needs, and nothing that it may not see, from :meth:`Table.update_for`."""

    view: ViewT
    """The seat's view, which is enough to draw a whole screen."""
    events: tuple[EventT, ...]
    """What the client has missed, in order. Actions that were taken back are left out."""
    next_since: int
    """The ``since`` of the client's next update, so that it gets each event once.

    It is the count of the record's entries, or -1 while there are none, as 0 asks for the deal.
    """
    ticket: int
    """Names this position. The client sends it back with its move."""
    deadline: float | None
    """When the next timeout is due, or ``None`` if no clock is running."""
    is_paused: bool
    """Whether the host has paused the match."""
    taken_back: bool
    """Whether a move was taken back meanwhile, so that events sent earlier may no longer stand."""
