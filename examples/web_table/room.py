"""One table: its people, its bots and its clock.

Every change takes the lock, is stored, and only then replaces what is in memory and is sent.
So a failed write leaves the table as it was, and nobody sees a move that a crash could undo.
"""

import asyncio
import contextlib
import random
import secrets
import sqlite3
from collections.abc import Iterable
from time import time

from cardrules import HOST, FormatError, Outcome, Record, Table, lobby

from . import frames, limits, options, pacing, seats
from .client import Client
from .protocol import Act, Configure, Create, Free, Incoming, Join, Sit
from .seats import Seat
from .store import Store
from .words import Refused

RECAP_ACTIONS = 12


class Room:
    def __init__(
        self, id: str, store: Store, pace: float, record: Record, seated: list[Seat], started: bool
    ) -> None:
        self.id, self.store, self.pace = id, store, pace
        self.game, self.seats, self.started = record.game, seated, started
        self.table = self._resumed(record)
        self.clients: list[Client] = []
        self.lock, self.changed, self.rng = asyncio.Lock(), asyncio.Event(), random.Random()
        self.seen_at: dict[Seat, float] = {}
        self.presence: list[str] = []
        self.asking: list[str] = []
        self.known_host: Seat | None = None
        self.stirred_at = self.bot_due = time()
        self.running = False
        self.have_waited: list[int] = []  # The bots that could jump in here, and chose to wait.

    async def join(self, client: Client, token: str | None) -> None:
        """An unknown token is a spectator's."""
        async with self.lock:
            client.token_hash = seats.hashed(token or "")
            seat = self._seat_of(client)
            alike = [other for other in self.clients if self._seat_of(other) == seat]
            if seat is None and len(alike) >= limits.SPECTATORS:
                raise Refused("too_many_spectators")
            if seat is not None and len(alike) >= limits.SOCKETS_A_SEAT:
                alike[0].dismiss("replaced")
                self.leave(alike[0])
            self.clients.append(client)
            if not self._tell_any_news(stirred=seat is not None):
                self._show(client)

    def leave(self, client: Client) -> None:
        if client in self.clients:
            self.clients.remove(client)
        self.changed.set()

    async def handle(self, client: Client, message: Incoming) -> None:
        async with self.lock:
            seat = self._seat_of(client)
            self._tell_any_news(stirred=seat is not None)
            if isinstance(message, Create | Join):
                raise Refused("malformed", detail="This socket is at a table already.")
            if isinstance(message, Sit):
                if seat is not None:
                    raise Refused("no_seat_free")
                await (self._sit if message.type == "sit" else self._ask)(client, message.name)
            elif seat is None:
                raise Refused("not_seated")
            elif isinstance(message, Act):
                action = self._action(message.action)
                outcome = self.table.submit(seat, action, now=time(), ticket=message.ticket)
                await self._settle(client, outcome)
            elif message.type == "leave":
                await self._free(self.seats[seat].name, "left")
            elif seat != self._host():
                raise Refused("not_host")
            elif isinstance(message, Free):
                await self._free(message.name, "freed", message.to)
            elif isinstance(message, Configure):
                await self._configure(client, message)
            else:
                await self._obey(client, message.type, seat)

    async def play_on(self) -> None:
        """Wait a second at most, then let the clock or a bot act if its time has come."""
        deadline = self.table.deadline if self.running else None
        due = [time() + 1, deadline, self.bot_due if self._bots() else None]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), min(filter(None, due)) - time())
        self.changed.clear()
        async with self.lock:
            self._tell_any_news()
            if self.running:
                await self._commit(self.table.tick(time()))
            if time() >= self.bot_due and (bots := self._bots()):
                move = await asyncio.to_thread(pacing.bots_move, self.table, bots, self.rng)
                if move is None:
                    self.have_waited += bots
                else:
                    await self._commit(self.table.submit(HOST, move, now=time()))

    # The seats and the rules

    async def _sit(self, client: Client, name: str, instead_of: str | None = None) -> None:
        token, arrival = secrets.token_urlsafe(32), max([0, *(it.arrival for it in self.seats)])
        newcomer = Seat(name, seats.hashed(token), arrival + 1)
        await self._arrange(seats.with_newcomer(self.seats, self._players(), newcomer, instead_of))
        client.token_hash, client.asks_as, self.stirred_at = seats.hashed(token), "", time()
        seat = self._seat_of(client)
        client.send({"type": "seated", "table": self.id, "seat": seat, "token": token})
        notice = "replaced" if instead_of not in (None, name) else "sat" * self.started
        self._tell(notice, name=name, other=instead_of)

    async def _ask(self, client: Client, name: str) -> None:
        """The name of someone who is absent will do, since they may be on another device."""
        here = [self.seats[n].name for n, where in enumerate(self.presence) if where == "here"]
        if lobby.name_key(name) in map(lobby.name_key, {*here, *self.asking} - {client.asks_as}):
            raise Refused("name_taken")
        is_new, client.asks_as = not client.asks_as, name
        self._tell("asks" * is_new, name=name)

    async def _free(self, name: str, notice: str, to: str | None = None) -> None:
        if to is None:
            await self._arrange(seats.without(self.seats, name, started=self.started))
            self._tell(notice, name=name)
        elif to in self.asking:
            await self._sit(next(it for it in self.clients if it.asks_as == to), to, name)
        else:
            raise Refused("not_asking")

    async def _configure(self, client: Client, message: Configure) -> None:
        """A start may bring changes too, so that it deals by all of them or not at all."""
        if self.started:
            raise Refused("dealt")
        config, texts = self.table.record.config, message.options
        config = options.amended(self.game, config, message.preset, texts, client.language)
        if (players := self.game.players(config)) < len(self.seats):
            raise Refused("too_few_seats", option="players" if "players" in texts else "preset")
        record = None if config == self.table.record.config else Record.start(self.game, config)
        if message.type == "start":
            await self._arrange(seats.with_bots(self.seats, players), record, deal=True)
        else:
            await self._arrange(self.seats, record)
            client.send({"type": "configured", "preset": message.preset, "options": texts})
        self._tell()

    async def _arrange(
        self, seated: list[Seat], record: Record | None = None, *, deal: bool = False
    ) -> None:
        """Keep new seats and, with ``record``, a new match."""
        started = deal or (self.started and record is None)
        await self.store.arrange(self.id, seated, started, record)
        self.seats, self.started = seated, started
        if record is not None:
            self.table = self._resumed(record)
        for client in self.clients:
            client.since = None

    # The match

    async def _obey(self, client: Client, order: str, host: int) -> None:
        name, table = self.seats[host].name, self.table
        if order == "again":
            if not table.state.is_over:
                raise Refused("not_over")
            record = Record.start(self.game, table.record.config)
            await self._arrange(seats.people(self.seats), record)
            self._tell("again", name=name)
        elif order == "end":
            outcome = table.submit(HOST, self._action("end"), now=time())
            await self._settle(client, outcome, "abandon", name=name)
        elif order == "take_back":
            count, mover = self._last_move_of_a_person()
            outcome = table.take_back(count, now=time())
            movers = outcome.table.state.to_act if mover is None else (mover,)  # A timeout's.
            whose = ", ".join(self.seats[seat].name for seat in movers)
            notice = "take_back_own" if movers == (host,) else "take_back"
            await self._settle(client, outcome, notice, name=name, other=whose)
        else:
            await self._settle(client, getattr(table, order)(time()), order, name=name)

    def _last_move_of_a_person(self) -> tuple[int, int | None]:
        """How many actions there are from the last that was not a bot's, and that one's seat."""
        for count, action in enumerate(reversed(self.table.record.actions), 1):
            if (seat := self.game.seat_of(action)) is None or self.seats[seat].token_hash:
                return count, seat
        raise Refused("nothing_to_take_back")

    def _action(self, text: str) -> object:
        try:
            return self.game.parse_action(text)
        except FormatError as error:
            raise Refused("malformed", detail=str(error)) from None

    async def _settle(self, client: Client, outcome: Outcome, notice: str = "", **who: str) -> None:
        """Keep what came of a client's message, and answer it."""
        if not self.started:
            raise Refused("not_started")
        await self._commit(outcome, "" if outcome.refusal else notice, **who)
        if refusal := outcome.refusal:
            client.refuse(refusal.code, client.language.refusal(refusal, self._names()))
        else:
            client.send({"type": "accepted", "number": len(self.table.record.entries) - 1})

    async def _commit(self, outcome: Outcome, notice: str = "", **who: str) -> None:
        if not outcome.applied:
            return
        try:
            await self.store.append(self.id, len(self.table.record.entries), outcome.applied)
        except sqlite3.Error:
            self.running = False  # It restarts with a fresh clock: an outage plays no cards.
            raise
        self.table = outcome.table
        self._hold_bots(outcome.events_for(None))
        self._tell(notice, **who)

    def _resumed(self, record: Record) -> Table:
        return Table.resume(record, now=time(), break_seconds=self.pace * pacing.BREAK_SECONDS)

    def _hold_bots(self, events: Iterable[object]) -> None:
        now, deadline = time(), self.table.deadline
        pause = self.pace * pacing.pause(self.table.record, events, self.rng)
        self.bot_due = now + (pause if deadline is None else min(pause, (deadline - now) / 2))
        self.have_waited = []
        self.changed.set()

    def _bots(self) -> list[int]:
        """The seats for which a bot is to be asked now."""
        if not self.running or self.table.is_paused:
            return []
        not_asked = {*self._people(), *self.have_waited}
        return pacing.with_moves(self.table, set(range(len(self.seats))) - not_asked)

    # Who is here, and what they are shown

    def _seat_of(self, client: Client) -> int | None:
        hashes = [seat.token_hash for seat in self.seats]
        return hashes.index(client.token_hash) if client.token_hash in hashes else None

    def _people(self) -> list[int]:
        """The seats of those who have not been away a while."""
        return [seat for seat, where in enumerate(self.presence) if where in ("here", "away")]

    def _host(self) -> int | None:
        return min(self._people(), key=lambda seat: self.seats[seat].arrival, default=None)

    def _players(self) -> int:
        return self.game.players(self.table.record.config)

    def _names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def _take_stock(self) -> bool:
        """Note who is here, and return whether that is news. With nobody playing, nothing moves."""
        before = self.running, self.presence, self.asking
        now, here = time(), set(map(self._seat_of, self.clients)) - {None}
        running = self.started and bool(here) and now - self.stirred_at < limits.IDLE_SECONDS
        if running and not self.running:
            self.table = self._resumed(self.table.record)
            self._hold_bots(())
        seated = list(enumerate(self.seats))
        self.seen_at = {it: now if n in here else self.seen_at.get(it, now) for n, it in seated}
        self.presence = [it.presence(n in here, now - self.seen_at[it]) for n, it in seated]
        self.running, self.asking = running, [it.asks_as for it in self.clients if it.asks_as]
        return before != (self.running, self.presence, self.asking)

    def _tell_any_news(self, *, stirred: bool = False) -> bool:
        self.stirred_at = time() if stirred else self.stirred_at
        if is_news := self._take_stock():
            self._tell()
        return is_news

    def _tell(self, notice: str = "", **who: object) -> None:
        """Show everyone the table, with a notice and with any change of host."""
        self._take_stock()
        notices = [notice] if notice else []
        if (host := self._host()) is not None:
            notices += ["host"] * (self.known_host not in (None, self.seats[host]))
            self.known_host, who["host"] = self.seats[host], self.seats[host].name
        for client in self.clients:
            self._show(client, " ".join(client.say(f"notice.{each}", **who) for each in notices))

    def _show(self, client: Client, notice: str = "") -> None:
        table, seat, code = self.table, self._seat_of(client), client.language.code
        frame: dict[str, object] = {"type": "table", "game": self.game.name, "seat": seat}
        frame |= {"players": self._players(), "names": self._names(), "host": self._host()}
        frame |= {"presence": self.presence, "asking": self.asking, "asks_as": client.asks_as}
        if notice:
            frame["notice"] = notice
        update = None if client.since is None else table.update_for(seat, client.since)
        if update is None or update.taken_back:
            update = table.update_for(seat, max(0, len(table.record.entries) - RECAP_ACTIONS))
            frame["rules"] = options.chosen(self.game, table.record.config, code)
        if self.started:
            client.since, deadline = update.next_since, update.deadline if self.running else None
            frame |= frames.position(table, update, self._names(), code)
            frame["recap"], frame["paused_by_host"] = "rules" in frame, update.is_paused
            frame["paused"] = update.is_paused or not self.running
            frame["seconds"] = deadline and round(deadline - time(), 2)
        client.send(frame)
