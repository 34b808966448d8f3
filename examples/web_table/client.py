"""One socket. Sending only queues, so a slow or dead client cannot hold up its table."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncIterator
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect

from cardrules.messages import ENGLISH

from . import limits, protocol
from .words import WORDS

POLICY_VIOLATION = 1008


class Gone(Exception):
    """The client left, or was sent away."""


class Client:
    def __init__(self, socket: WebSocket) -> None:
        self.token_hash = ""
        self.asks_as = ""  # The name under which a spectator has asked for a seat.
        self.since: int | None = None  # Where its next events begin. None asks for a recap.
        self.language = ENGLISH
        self._socket = socket
        self._outbox: asyncio.Queue[str] = asyncio.Queue(limits.UNSENT_MESSAGES)
        self._dismissal: asyncio.Future[str] = asyncio.Future()
        self._credit, self._credited_at = float(limits.MESSAGES_AT_ONCE), time.monotonic()

    def send(self, message: dict[str, object]) -> None:
        try:
            self._outbox.put_nowait(json.dumps(message, separators=(",", ":")))
        except asyncio.QueueFull:
            self.dismiss("too_slow")

    def say(self, key: str, **facts: object) -> str:
        return WORDS[self.language.code][key].format(**facts)

    def refuse(self, code: str, text: str = "", **fields: str) -> None:
        text = text or self.say(f"refused.{code}", **vars(limits))
        self.send({"type": "refused", "code": code, "text": text, **fields})

    def dismiss(self, reason: str) -> None:
        """Close the socket, once any message that is being handled is done with."""
        if not self._dismissal.done():
            self._dismissal.set_result(reason)

    async def receive(self, timeout: float | None = None) -> protocol.Incoming:
        arrival = asyncio.ensure_future(self._socket.receive())
        either: list[asyncio.Future[Any]] = [arrival, self._dismissal]
        await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        if not arrival.done():
            self.dismiss("silent")
        elif not self._within_rate():
            self.dismiss("flooding")
        if self._dismissal.done() or arrival.result()["type"] == "websocket.disconnect":
            arrival.cancel()
            raise Gone
        return protocol.read(arrival.result().get("text") or "")

    @contextlib.asynccontextmanager
    async def connected(self) -> AsyncIterator[None]:
        """Send what is queued while the block runs, and close the socket after it."""
        await self._socket.accept()
        sender = asyncio.create_task(self._send_queued())
        try:
            with contextlib.suppress(Gone):
                yield
            with contextlib.suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
                async with asyncio.timeout(1):
                    await self._outbox.join()
                    if self._dismissal.done():
                        await self._socket.close(POLICY_VIOLATION, self._dismissal.result())
        finally:
            sender.cancel()

    async def _send_queued(self) -> None:
        while True:
            text = await self._outbox.get()
            with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # It has just closed.
                await self._socket.send_text(text)
            self._outbox.task_done()

    def _within_rate(self) -> bool:
        now = time.monotonic()
        earned = (now - self._credited_at) * limits.MESSAGES_A_SECOND
        self._credit = min(self._credit + earned, limits.MESSAGES_AT_ONCE) - 1
        self._credited_at = now
        return self._credit >= 0
