"""Many web tables at once on one server process: is anything lost, and how long does a move take?

Half the tables play King and half President with no limit. Each has four people, on a socket
each, who think for a moment and then make a random move. At the end the server is killed and
restarted, and every seat rejoins.

Run it from the project's folder: python -m benchmarks.web_tables
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]
from websockets.asyncio.client import ClientConnection, connect

from tests.web.hosting import PATIENCE, Server, encoded, move_text

GAMES = [("king", {}), ("president", {"rounds": None, "turn_seconds": None})]


@dataclass
class Match:
    table: str = ""
    tokens: list[str] = field(default_factory=list)
    sockets: list[ClientConnection] = field(default_factory=list)
    frames: list[Any] = field(default_factory=list)
    """What each seat was shown last."""
    acknowledged: list[str] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)


async def until(socket: ClientConnection, key: str) -> Any:
    """The next message that has this key."""
    async with asyncio.timeout(PATIENCE):
        while key not in (message := json.loads(await socket.recv())):
            if message["type"] == "refused":
                raise RuntimeError(f"The server refused: {message}")
    return message


async def gathered(server: Server, game: str, options: object) -> Match:
    match = Match()
    for seat in range(4):
        match.sockets.append(socket := await connect(server.socket_url, proxy=None))
        if seat == 0:
            await socket.send(encoded("create", game=game, options=options, name="Host"))
        else:
            await socket.send(encoded("join", table=match.table))
            await socket.send(encoded("sit", name=f"Guest {seat}"))
        seated = await until(socket, "token")
        match.table = seated["table"]
        match.tokens.append(seated["token"])
    await match.sockets[0].send(encoded("start"))
    match.frames = [await until(socket, "view") for socket in match.sockets]
    return match


async def play(match: Match, seconds: float, think: float, rng: random.Random) -> None:
    stop = time.monotonic() + seconds
    while time.monotonic() < stop and (to_act := match.frames[0]["view"]["to_act"]):
        await asyncio.sleep(rng.uniform(0, 2 * think))
        frame, mover = match.frames[to_act[0]], match.sockets[to_act[0]]
        action = move_text(rng.choice(frame["view"]["legal_actions"]))
        sent = time.perf_counter()
        await mover.send(encoded("act", action=action, ticket=frame["ticket"]))
        match.frames = [await until(socket, "view") for socket in match.sockets]
        await until(mover, "number")
        match.latencies.append(time.perf_counter() - sent)
        match.acknowledged.append(action)
        if any(frame["actions"] != len(match.acknowledged) for frame in match.frames):
            raise RuntimeError(f"A seat at table {match.table} missed a move.")


async def is_intact(server: Server, match: Match) -> bool:
    """Whether the database holds exactly the moves made, and each seat gets its last view back."""
    for token, frame in zip(match.tokens, match.frames, strict=True):
        async with connect(server.socket_url, proxy=None) as socket:
            await socket.send(encoded("join", table=match.table, token=token))
            if (await until(socket, "view"))["view"] != frame["view"]:
                return False
    return server.actions(match.table) == match.acknowledged


async def measure(server: Server, tables: int, seconds: float, think: float) -> bool:
    matches = [await gathered(server, *GAMES[number % 2]) for number in range(tables)]
    process = psutil.Process(server.process.pid)
    busy, began = sum(process.cpu_times()[:2]), time.monotonic()
    await asyncio.gather(
        *(play(m, seconds, think, random.Random(n)) for n, m in enumerate(matches))
    )
    busy, took = sum(process.cpu_times()[:2]) - busy, time.monotonic() - began
    memory = process.memory_info().rss
    server.kill()
    server.start()
    intact = sum([await is_intact(server, match) for match in matches])

    latencies = [1000 * latency for match in matches for latency in match.latencies]
    centiles = statistics.quantiles(latencies, n=100, method="inclusive")
    figures = {
        "Tables, sockets": f"{tables}, {4 * tables}",
        "Moves": f"{len(latencies):,} in {took:.0f} s",
        "Latency, median": f"{centiles[49]:.1f} ms",
        "Latency, 95th percentile": f"{centiles[94]:.1f} ms",
        "Latency, 99th percentile": f"{centiles[98]:.1f} ms",
        "Latency, worst": f"{max(latencies):.1f} ms",
        "Server CPU a move": f"{1000 * busy / len(latencies):.1f} ms",
        "Server memory": f"{memory / 1e6:.0f} MB",
        "Tables intact after a kill and a restart": f"{intact} of {tables}",
    }
    print("| measure | result |\n|---|---|")
    print("\n".join(f"| {name} | {figure} |" for name, figure in figures.items()))
    return intact == tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--think", type=float, default=2, help="mean seconds before each move")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), TABLES_AN_ADDRESS=given.tables)
        server.start()
        try:
            intact = asyncio.run(measure(server, given.tables, given.seconds, given.think))
        finally:
            server.kill()
    sys.exit(0 if intact else "Something was lost.")


if __name__ == "__main__":
    main()
