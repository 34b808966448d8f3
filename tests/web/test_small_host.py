import asyncio
import contextlib
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from websockets.asyncio.client import connect

from cardrules import Record, president
from examples import small_host
from tests.web.hosting import PATIENCE


@contextlib.asynccontextmanager
async def hosted(log, capsys):
    """Runs the host for one person, and gives the address that it prints."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host = asyncio.create_task(small_host.main(log, 1, port))
    while not (printed := capsys.readouterr().out) and not host.done():
        await asyncio.sleep(0)
    yield printed.removeprefix("Seat 0: ").strip()
    host.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await host


async def next_turn(client):
    while True:
        update = json.loads(await client.recv())
        if update["view"]["legal_actions"] or update["view"]["is_over"]:
            return update


def answer(update):
    return json.dumps({"ticket": update["ticket"], "action": update["view"]["legal_actions"][0]})


async def reply(client, text):
    await client.send(text)
    return json.loads(await client.recv())


def test_a_match_is_played_to_its_end_across_a_restart(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(small_host, "BOT_SECONDS", 0.001)
    log = tmp_path / "match.txt"
    log.write_text(f"{Record.start(president, president.Config(rounds=2), seed=1)}\n")

    async def play():
        async with hosted(log, capsys) as address, connect(address, proxy=None) as ana:
            first = await next_turn(ana)
            for text in ("", "[]", "[" * 999, '{"ticket": 0, "action": {"type": "dance"}}'):
                assert (await reply(ana, text))["type"] == "unreadable"
            assert (await reply(ana, answer(first | {"ticket": -1})))["code"] == "stale"
            async with connect(address[:-1], proxy=None) as stranger:
                assert (await stranger.recv()).count('"hand":[]') == 1
                assert (await reply(stranger, answer(first)))["code"] == "not_your_seat"
            monkeypatch.setattr(small_host, "time", lambda: time.time() + 31)
            before = await next_turn(ana)
            assert "timeout" in log.read_text().split()
        async with hosted(log, capsys) as again, connect(again, proxy=None) as ana:
            assert again.rpartition("/")[2] == address.rpartition("/")[2]
            update = await next_turn(ana)
            assert update["view"] == before["view"]
            while not update["view"]["is_over"]:
                await ana.send(answer(update))
                update = await next_turn(ana)
        return update["view"]["scores"]

    with ThreadPoolExecutor(1) as thread:  # Playwright may be running an event loop on this one.
        scores = thread.submit(asyncio.run, asyncio.wait_for(play(), PATIENCE)).result()
    state = Record.parse(log.read_text()).replay()
    assert (state.is_over, list(state.scores), sum(scores)) == (True, scores, 2 * (3 + 2 + 1))


def test_a_new_log_has_a_secret_seed_and_the_host_stays_small(tmp_path):
    hosts = [small_host.Host(tmp_path / name, 2) for name in ("one.txt", "other.txt")]
    assert len({*hosts[0].seats, *hosts[1].seats}) == 4
    assert len(Path(small_host.__file__).read_text("utf-8").splitlines()) < 100
