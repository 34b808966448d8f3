"""The smallest real host: a match of President over WebSockets, with bots, a clock and a log.

    python examples/small_host.py --people 2

It needs the websockets package, and prints a secret address for each person. A client there gets
its update after every change, and answers with {"ticket": ..., "action": ...}: the update's ticket
and one of its view's legal_actions. Started again, the host goes on from its log.
"""

import argparse
import asyncio
import contextlib
import hmac
import json
import os
import random
from pathlib import Path
from time import time

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from cardrules import HOST, Outcome, Record, Table, from_json, president, to_json
from cardrules.bots import heuristic_bot

BOT_SECONDS = 1


class Host:
    def __init__(self, log: Path, people: int) -> None:
        if not log.exists():
            log.touch(0o600)  # It holds the seed, which gives away every card.
            log.write_text(f"{Record.start(president, president.Config())}\n", "utf-8")
        self.log, self.table = log, Table.resume(Record.parse(log.read_text("utf-8")), now=time())
        key = str(self.table.record.seed).encode()
        self.seats = {f"/{hmac.digest(key, bytes([n]), 'sha256').hex()}": n for n in range(people)}
        self.clients: dict[ServerConnection, tuple[int | None, int]] = {}

    def show(self, client: ServerConnection, seat: int | None, since: int) -> None:
        update = self.table.update_for(seat, since)
        self.clients[client] = seat, update.next_since
        broadcast([client], to_json(update))  # Unlike send, it never waits for a slow client.

    def keep(self, outcome: Outcome) -> None:
        """Store what happened, and only then tell anyone."""
        if outcome.applied:
            with self.log.open("a", encoding="utf-8") as log:
                print(*outcome.applied, sep="\n", file=log, flush=True)
                os.fsync(log.fileno())
            self.table = outcome.table
            for client, (seat, since) in self.clients.items():
                self.show(client, seat, since)

    async def talk(self, client: ServerConnection) -> None:
        seat = self.seats.get(client.request.path if client.request else "")  # Or a spectator.
        self.show(client, seat, 0)
        with contextlib.suppress(ConnectionClosed):
            async for text in client:
                try:
                    message = json.loads(text)
                    sent = {"format": 1, "game": "president", **message["action"]}
                    action = from_json(json.dumps(sent), president.Action)
                    outcome = self.table.submit(seat, action, now=time(), ticket=message["ticket"])
                except (ValueError, TypeError, KeyError, RecursionError) as error:
                    await client.send(json.dumps({"type": "unreadable", "message": repr(error)}))
                    continue
                self.keep(outcome)
                if outcome.refusal:
                    await client.send(to_json(outcome.refusal))
        del self.clients[client]

    def play_on(self) -> None:
        """Apply any timeout that is due, and let a bot move if it is to act."""
        self.keep(self.table.tick(time()))
        for seat in set(self.table.state.to_act) - set(self.seats.values()):
            move = heuristic_bot(self.table.view(seat), random.Random())
            self.keep(self.table.submit(HOST, move, now=time()))


async def main(log: Path, people: int, port: int) -> None:
    host = Host(log, people)
    async with serve(host.talk, "127.0.0.1", port, max_size=1000):
        for path, seat in host.seats.items():
            print(f"Seat {seat}: ws://127.0.0.1:{port}{path}", flush=True)
        while not host.table.state.is_over:
            await asyncio.sleep(BOT_SECONDS)
            host.play_on()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Host a match of President for four.")
    parser.add_argument("--people", type=int, choices=range(1, 5), default=1)
    parser.add_argument("--log", type=Path, default="match.txt")
    parser.add_argument("--port", type=int, default=8765)
    asyncio.run(main(**vars(parser.parse_args())))
