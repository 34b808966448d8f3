"""One table: its people, its bots and its clock.

Every change takes the lock, is stored, and only then replaces what is in memory and is sent.
So a failed write leaves the table as it was, and nobody sees a move that a crash could undo.
"""

import asyncio
import contextlib
import hashlib
import random
import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from typing import Any

from cardrules import FormatError, Outcome, Table, bots

from . import frames, limits, pacing
from .client import Client
from .protocol import Act, Incoming, Order, Refused, Sit, likeness
from .store import Saved, Seat, Store

RECAP_ACTIONS = 12


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    def __init__(self, table_id: str, saved: Saved, store: Store, pace: float) -> None:
        now = time.time()
        self.id, self.store, self.pace = table_id, store, pace
        self.table: Table = Table.resume(saved.record, now=now)
        self.game, self.seats, self.started = saved.record.game, saved.seats, saved.started
        self.players = self.game.players(saved.record.config)
        self.clients: list[Client] = []
        self.lock, self.changed, self.rng = asyncio.Lock(), asyncio.Event(), random.Random()
        self.seen_at = [now] * self.players
        self.presence: list[str] = []
        self.stirred_at = self.bot_due = now
        self.running = False

    async def join(self, client: Client, token: str | None) -> None:
        """An unknown token is a spectator's."""
        async with self.lock:
            hashes = [seat.token_hash for seat in self.seats]
            if token is not None and hashed(token) in hashes:
                client.seat = hashes.index(hashed(token))
                self.stirred_at = time.time()
            alike = [other for other in self.clients if other.seat == client.seat]
            if client.seat is None and len(alike) >= limits.SPECTATORS:
                raise Refused("too_many_spectators")
            if client.seat is not None and len(alike) >= limits.SOCKETS_A_SEAT:
                alike[0].dismiss("replaced")
                self.leave(alike[0])
            self._take_stock(arriving=client.seat)
            self.clients.append(client)
            since = max(0, len(self.table.record.actions) - RECAP_ACTIONS)
            self._show(client, self.table.events_since(since, client.seat), recap=True)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
        self.changed.set()

    async def handle(self, client: Client, message: Incoming) -> None:
        async with self.lock:
            if isinstance(message, Sit):
                return await self._sit(client, message.name)
            if not isinstance(message, Act | Order):
                raise Refused("malformed", "This socket is at a table already.")
            if client.seat is None:
                raise Refused("not_seated")
            self.stirred_at = time.time()
            self._take_stock()
            if isinstance(message, Act):
                await self._submit(client, client.seat, message.action, message.ticket)
            elif client.seat != self._host():
                raise Refused("not_host")
            elif message.type == "end":
                await self._submit(client, None, "end", None)
            elif not self.started:
                empty = range(len(self.seats), self.players)
                await self._seat([Seat(f"Bot {seat}", None) for seat in empty], start=True)

    async def play_on(self) -> None:
        """Wait a second at most, then let the clock or a bot act if its time has come."""
        due = [time.time() + 1]
        if self.running and self.table.deadline is not None:
            due.append(self.table.deadline)
        if self.running and self._bots_to_act():
            due.append(self.bot_due)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), min(due) - time.time())
        self.changed.clear()
        async with self.lock:
            self._take_stock()
            if self.running:
                await self._commit(self.table.tick(time.time()))
            if self.running and time.time() >= self.bot_due and (seats := self._bots_to_act()):
                view = self.table.view(seat := self.rng.choice(seats))
                move = await asyncio.to_thread(bots.heuristic_bot, view, self.rng)
                await self._commit(self.table.submit(seat, move, now=time.time()))

    async def _sit(self, client: Client, name: str) -> None:
        if client.seat is not None or len(self.seats) == self.players:
            raise Refused("no_seat_free")
        if likeness(name) in map(likeness, self._names()):
            raise Refused("name_taken")
        token, seat = secrets.token_urlsafe(32), len(self.seats)
        await self._seat([Seat(name, hashed(token))], start=False)
        client.seat = seat
        client.send({"type": "seated", "table": self.id, "seat": seat, "token": token})
        self._take_stock()

    async def _seat(self, newcomers: Sequence[Seat], *, start: bool) -> None:
        seats = [*self.seats, *newcomers]
        await self.store.seat(self.id, seats, started=start)
        self.seats, self.started = seats, start
        if start:
            self._take_stock()

    async def _submit(
        self, client: Client, seat: int | None, text: str, ticket: int | None
    ) -> None:
        if not self.started:
            raise Refused("not_started")
        try:
            action = self.game.parse_action(text)
        except FormatError as error:
            raise Refused("malformed", str(error)) from None
        outcome = self.table.submit(seat, action, now=time.time(), ticket=ticket)
        await self._commit(outcome)
        if outcome.refusal is None:
            client.send({"type": "accepted", "number": len(self.table.record.actions) - 1})
        else:
            why = client.language.refusal(outcome.refusal, self._names())
            client.send({"type": "refused", "code": outcome.refusal.code, "text": why})

    async def _commit(self, outcome: Outcome) -> None:
        if not outcome.applied:
            return
        try:
            await self.store.append(self.id, len(self.table.record.actions), outcome.applied)
        except sqlite3.Error:
            self.running = False  # It restarts with a fresh clock: an outage plays no cards.
            raise
        self.table = outcome.table
        self._hold_bots(outcome.events_for(None))
        for client in self.clients:
            self._show(client, outcome.events_for(client.seat))

    def _take_stock(self, arriving: int | None = None) -> None:
        """Note who is here, and tell of any change. With nobody playing, the match stands still."""
        now, here = time.time(), {arriving, *(client.seat for client in self.clients)} - {None}
        self.seen_at = [now if seat in here else seen for seat, seen in enumerate(self.seen_at)]
        running = self.started and bool(here) and now - self.stirred_at < limits.IDLE_SECONDS
        if running and not self.running:
            self.table = Table.resume(self.table.record, now=now)
            self._hold_bots(())
        presence = []
        for number, seat in enumerate(self.seats):
            away = "stand_in" if now - self.seen_at[number] > limits.AWAY_SECONDS else "away"
            presence.append(
                "bot" if seat.token_hash is None else "here" if number in here else away
            )
        if (running, presence) != (self.running, self.presence):
            self.running, self.presence = running, presence
            for client in self.clients:
                self._show(client, ())

    def _hold_bots(self, events: Iterable[object]) -> None:
        now, deadline = time.time(), self.table.deadline
        pause = self.pace * pacing.pause(self.table.record.config, events, self.rng)
        self.bot_due = now + (pause if deadline is None else min(pause, (deadline - now) / 2))
        self.changed.set()

    def _bots_to_act(self) -> list[int]:
        return [s for s in self.table.state.to_act if self.presence[s] in ("bot", "stand_in")]

    def _host(self) -> int | None:
        """Whoever made the table or, once they have been away a while, the next person."""
        return next((s for s, where in enumerate(self.presence) if where in ("here", "away")), None)

    def _names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def _show(self, client: Client, events: Iterable[Any], *, recap: bool = False) -> None:
        frame: dict[str, object] = {
            "type": "table",
            "game": self.game.name,
            "players": self.players,
            "seat": client.seat,
            "host": self._host(),
            "names": self._names(),
            "presence": self.presence,
        }
        if self.started:
            deadline = self.table.deadline if self.running else None
            frame |= frames.position(
                self.table, client.seat, events, self._names(), client.language
            )
            frame |= {"recap": recap, "paused": not self.running}
            frame["seconds"] = deadline and round(deadline - time.time(), 2)
        client.send(frame)
