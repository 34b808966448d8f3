"""One table: its people, its bots and its clock.

Every change takes the lock, is stored, and only then replaces what is in memory and is sent.
So a failed write leaves the table as it was, and nobody sees a move that a crash could undo.
"""

import asyncio
import contextlib
import random
import secrets
import sqlite3
import time
from collections.abc import Iterable

from cardrules import HOST, FormatError, Outcome, Record, Table

from . import frames, limits, options, pacing, seats
from .client import Client
from .protocol import Act, Configure, Create, Free, Incoming, Join, Leave, Order, Sit
from .seats import Seat
from .store import Saved, Store
from .words import Refused, Words

RECAP_ACTIONS = 12


class Room:
    def __init__(self, table_id: str, saved: Saved, store: Store, pace: float) -> None:
        self.id, self.store, self.pace = table_id, store, pace
        self.game, self.seats, self.started = saved.record.game, saved.seats, saved.started
        self.table = self._resumed(saved.record)
        self.clients: list[Client] = []
        self.lock, self.changed, self.rng = asyncio.Lock(), asyncio.Event(), random.Random()
        self.seen_at: dict[Seat, float] = {}
        self.presence: list[str] = []
        self.stirred_at = self.bot_due = time.time()
        self.running = False
        self.have_waited: list[int] = []
        """The bots that could jump in at this position, and chose to wait."""

    async def join(self, client: Client, token: str | None) -> None:
        """An unknown token is a spectator's."""
        async with self.lock:
            hashes = [seat.token_hash for seat in self.seats]
            if token is not None and seats.hashed(token) in hashes:
                client.seat = hashes.index(seats.hashed(token))
                self.stirred_at = time.time()
            alike = [other for other in self.clients if other.seat == client.seat]
            if client.seat is None and len(alike) >= limits.SPECTATORS:
                raise Refused("too_many_spectators")
            if client.seat is not None and len(alike) >= limits.SOCKETS_A_SEAT:
                alike[0].dismiss("replaced")
                self.leave(alike[0])
            if self._take_stock(arriving=client.seat):
                self._show_all()
            self.clients.append(client)
            self._show(client, recap=True)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
        self.changed.set()

    async def handle(self, client: Client, message: Incoming) -> None:
        async with self.lock:
            if isinstance(message, Create | Join):
                raise Refused("malformed", "This socket is at a table already.")
            if isinstance(message, Sit):
                return await self._sit(client, message.name)
            if client.seat is None:
                raise Refused("not_seated")
            self.stirred_at = time.time()
            if self._take_stock():
                self._show_all()
            name = self.seats[client.seat].name
            if isinstance(message, Act):
                await self._act(client, message)
            elif isinstance(message, Leave):
                await self._free(name, "left")
            elif client.seat != self._host():
                raise Refused("not_host")
            elif isinstance(message, Free):
                await self._free(message.name, "freed")
            elif isinstance(message, Configure):
                await self._configure(message)
            else:
                await self._obey(client, message, name)

    async def play_on(self) -> None:
        """Wait a second at most, then let the clock or a bot act if its time has come."""
        due = [time.time() + 1]
        if self.running and self.table.deadline is not None:
            due.append(self.table.deadline)
        if self._bots_to_ask():
            due.append(self.bot_due)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), min(due) - time.time())
        self.changed.clear()
        async with self.lock:
            if self._take_stock():
                self._show_all()
            if self.running:
                await self._commit(self.table.tick(time.time()))
            if time.time() >= self.bot_due and (bots := self._bots_to_ask()):
                move = await asyncio.to_thread(pacing.bots_move, self.table, bots, self.rng)
                if move is None:
                    self.have_waited += bots
                else:
                    seat = self.game.seat_of(move)
                    await self._commit(self.table.submit(seat, move, now=time.time()))

    # The seats and the rules

    async def _sit(self, client: Client, name: str) -> None:
        if client.seat is not None:
            raise Refused("no_seat_free")
        token = secrets.token_urlsafe(32)
        newcomer = Seat(name, seats.hashed(token))
        await self._arrange(seats.with_newcomer(self.seats, self._players(), newcomer))
        client.seat, self.stirred_at = self.seats.index(newcomer), time.time()
        client.send({"type": "seated", "table": self.id, "seat": client.seat, "token": token})
        self._announce("sat" if self.started else "", name)

    async def _free(self, name: str, notice: str) -> None:
        await self._arrange(seats.without(self.seats, name, started=self.started))
        self._announce(notice, name)

    async def _configure(self, message: Configure) -> None:
        if self.started:
            raise Refused("dealt")
        config = self.table.record.config
        config = options.amended(self.game, config, message.preset, texts=message.options)
        if self.game.players(config) < len(self.seats):
            raise Refused("too_few_seats")
        await self._wait_for_a_deal(config)
        self._announce()

    async def _wait_for_a_deal(self, config: object) -> None:
        await self._arrange(seats.people(self.seats), Record.start(self.game, config))

    async def _arrange(
        self, seated: list[Seat], record: Record | None = None, *, deal: bool = False
    ) -> None:
        """Keep new seats and, with ``record``, a new match. Each client follows its own seat."""
        started = deal or (self.started and record is None)
        await self.store.arrange(self.id, seated, record, started=started)
        numbers = {old: seated.index(seat) for old, seat in enumerate(self.seats) if seat in seated}
        for client in self.clients:
            client.seat = None if client.seat is None else numbers.get(client.seat)
        self.seats, self.started = seated, started
        if record is not None:
            self.table = self._resumed(record)

    # The match

    async def _obey(self, client: Client, order: Order, host: str) -> None:
        if order.type == "start":
            if not self.started:
                await self._arrange(seats.with_bots(self.seats, self._players()), deal=True)
                self._announce()
        elif order.type == "again":
            if not self.table.state.is_over:
                raise Refused("not_over")
            await self._wait_for_a_deal(self.table.record.config)
            self._announce("again", host)
        elif order.type == "end":
            outcome = self.table.submit(HOST, self._action("end"), now=time.time())
            await self._settle(client, outcome, "abandon")
        elif order.type == "take_back":
            count = self._since_a_person_moved()
            await self._settle(client, self.table.take_back(count, now=time.time()), order.type)
        else:
            await self._settle(client, getattr(self.table, order.type)(time.time()), order.type)

    def _since_a_person_moved(self) -> int:
        """How many actions there are from the last that was not a bot's, that one included."""
        for count, action in enumerate(reversed(self.table.record.actions), 1):
            if (seat := self.game.seat_of(action)) is None or self.seats[seat].token_hash:
                return count
        raise Refused("nothing_to_take_back")

    async def _act(self, client: Client, message: Act) -> None:
        action = self._action(message.action)
        outcome = self.table.submit(client.seat, action, now=time.time(), ticket=message.ticket)
        await self._settle(client, outcome, "")

    def _action(self, text: str) -> object:
        try:
            return self.game.parse_action(text)
        except FormatError as error:
            raise Refused("malformed", str(error)) from None

    async def _settle(self, client: Client, outcome: Outcome, notice: str) -> None:
        """Keep what came of a client's message, and answer it."""
        if not self.started:
            raise Refused("not_started")
        await self._commit(outcome, "" if outcome.refusal else notice)
        if outcome.refusal is None:
            client.send({"type": "accepted", "number": len(self.table.record.entries) - 1})
        else:
            why = client.language.refusal(outcome.refusal, self._names())
            client.send({"type": "refused", "code": outcome.refusal.code, "text": why})

    async def _commit(self, outcome: Outcome, notice: str = "") -> None:
        if not outcome.applied:
            return
        try:
            await self.store.append(self.id, len(self.table.record.entries), outcome.applied)
        except sqlite3.Error:
            self.running = False  # It restarts with a fresh clock: an outage plays no cards.
            raise
        self.table = outcome.table
        self._hold_bots(outcome.events_for(None))
        host = self._names()[self._host() or 0]
        for client in self.clients:
            self._show(client, recap=notice == "take_back", notice=notice, name=host)

    def _resumed(self, record: Record) -> Table:
        return Table.resume(record, now=time.time(), break_seconds=self.pace * pacing.BREAK_SECONDS)

    def _take_stock(self, arriving: int | None = None) -> bool:
        """Note who is here, and return whether that is news. With nobody playing, nothing moves."""
        now, here = time.time(), {arriving, *(client.seat for client in self.clients)} - {None}
        running = self.started and bool(here) and now - self.stirred_at < limits.IDLE_SECONDS
        if running and not self.running:
            self.table = self._resumed(self.table.record)
            self._hold_bots(())
        self.seen_at = {
            seat: now if number in here else self.seen_at.get(seat, now)
            for number, seat in enumerate(self.seats)
        }
        presence = [
            seat.presence(number in here, now - self.seen_at[seat])
            for number, seat in enumerate(self.seats)
        ]
        before, self.running, self.presence = (self.running, self.presence), running, presence
        return before != (running, presence)

    def _hold_bots(self, events: Iterable[object]) -> None:
        now, deadline = time.time(), self.table.deadline
        pause = self.pace * pacing.pause(self.table.record, events, self.rng)
        self.bot_due = now + (pause if deadline is None else min(pause, (deadline - now) / 2))
        self.have_waited = []
        self.changed.set()

    def _bots_to_ask(self) -> list[int]:
        if not self.running or self.table.is_paused:
            return []
        bots = [seat for seat, where in enumerate(self.presence) if where not in ("here", "away")]
        return pacing.with_moves(
            self.table, [seat for seat in bots if seat not in self.have_waited]
        )

    def _host(self) -> int | None:
        """The first person in the order of the seats who has not been away a while."""
        return next((s for s, where in enumerate(self.presence) if where in ("here", "away")), None)

    def _players(self) -> int:
        return self.game.players(self.table.record.config)

    def _names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    # What the clients are shown

    def _show_all(self) -> None:
        for client in self.clients:
            self._show(client)

    def _announce(self, notice: str = "", name: str = "") -> None:
        """Show everyone the table afresh, after a change of its seats or its rules."""
        self._take_stock()
        for client in self.clients:
            self._show(client, recap=True, notice=notice, name=name)

    def _show(
        self, client: Client, *, recap: bool = False, notice: str = "", name: str = ""
    ) -> None:
        table, code = self.table, client.language.code
        frame: dict[str, object] = {
            "type": "table",
            "game": self.game.name,
            "players": self._players(),
            "seat": client.seat,
            "host": self._host(),
            "names": self._names(),
            "presence": self.presence,
        }
        if notice:
            frame["notice"] = Words(code)(f"notice.{notice}", name=name)
        if recap:
            frame["rules"] = options.chosen(self.game, table.record.config, code)
        if self.started:
            if recap:
                client.since = max(0, len(table.record.entries) - RECAP_ACTIONS)
            update = table.update_for(client.seat, client.since)
            client.since = update.next_since
            frame |= frames.position(table, update, self._names(), code)
            frame |= {"recap": recap, "paused": update.is_paused or not self.running}
            deadline = update.deadline if self.running else None
            frame["seconds"] = deadline and round(deadline - time.time(), 2)
            frame["paused_by_host"] = update.is_paused
        client.send(frame)
