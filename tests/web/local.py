"""The web table's server on a thread of the tests, which can then set its limits and its time."""

import asyncio
import contextlib
import threading
import time

import uvicorn

from examples.web_table.__main__ import settings
from tests.web.hosting import PATIENCE, Server


class Clock:
    """The real time, and all that the tests have skipped."""

    skipped = 0.0

    def __call__(self):
        return time.time() + self.skipped


CLOCK = Clock()


class LocalServer(Server):
    def start(self, *flags):
        config = uvicorn.Config(**settings([*self.flags, *flags]), log_config=None)
        self.uvicorn, self.rooms = uvicorn.Server(config), config.app.state.rooms
        self.thread = threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True)
        self.thread.start()
        self.wait_for_the_port(self.thread.is_alive)

    async def _serve(self):
        self.loop = asyncio.get_running_loop()
        await self.uvicorn.serve()

    def kill(self):
        self.uvicorn.should_exit = True
        self.thread.join(PATIENCE)

    def skip(self, table, seconds):
        """Move the time on, and return once the table has done what is then due."""

        async def play_on():
            room, _ = self.rooms.open[table]
            CLOCK.skipped += seconds
            room.changed.set()
            await room.play_on()

        asyncio.run_coroutine_threadsafe(play_on(), self.loop).result(PATIENCE)

    @contextlib.contextmanager
    def held(self):
        """The server reads nothing until the block ends."""
        has_stopped, may_go_on = threading.Event(), threading.Event()
        self.loop.call_soon_threadsafe(lambda: (has_stopped.set(), may_go_on.wait(PATIENCE)))
        has_stopped.wait(PATIENCE)
        try:
            yield
        finally:
            may_go_on.set()
