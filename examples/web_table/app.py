"""The routes, and the life of a socket. A table is in memory only while someone is at it."""

import asyncio
import collections
import contextlib
import logging
import mimetypes
import secrets
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

from fastapi import FastAPI, HTTPException, Response, WebSocket
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cardrules import CardRulesError, Record
from cardrules.messages import ENGLISH, LANGUAGES

from . import frames, limits, options
from .client import Client
from .options import GAMES
from .protocol import Create, Join, Sit
from .room import Room
from .store import Store
from .words import WORDS, Refused

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
"""Windows takes these from its registry, which may call a script plain text."""
PAGE_HEADERS = {"Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'"}

log = logging.getLogger("web_table")


class Rooms:
    """Loads a table for its first visitor, and keeps its bots and clock going until the last."""

    def __init__(self, store: Store, pace: float) -> None:
        self.store, self.pace = store, pace
        self.open: dict[str, tuple[Room, asyncio.Task[None]]] = {}
        self.visitors: collections.Counter[str] = collections.Counter()
        self.loading = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Room]:
        async with self.loading:
            if table_id not in self.open:
                room = Room(table_id, self.store, self.pace, *await self.store.load(table_id))
                self.open[table_id] = room, asyncio.create_task(self._keep(room))
            self.visitors[table_id] += 1
        try:
            yield self.open[table_id][0]
        finally:
            self.visitors[table_id] -= 1

    async def _keep(self, room: Room) -> None:
        while self.visitors[room.id]:
            try:
                await room.play_on()
            except Exception:
                log.exception("Table %s could not play on, and will try again.", room.id)
                await asyncio.sleep(limits.RETRY_SECONDS)
        del self.open[room.id], self.visitors[room.id]


@contextlib.contextmanager
def refusals_to(client: Client) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        client.refuse(refused.code, **refused.fields)
    except sqlite3.Error as error:
        log.error("The database failed: %s", error)
        client.refuse("not_saved")


def is_welcome(socket: WebSocket, origins: Sequence[str]) -> bool:
    """Whether our own page or a program opened it. No page can set these headers itself."""
    if (origin := socket.headers.get("origin")) is None or origins:
        return origin is None or origin in origins
    host = socket.headers.get("x-forwarded-host") or socket.headers.get("host", "")
    return origin.partition("://")[2] == host.partition(",")[0]


async def serve(client: Client, address: str, rooms: Rooms) -> None:
    first = await client.receive(limits.FIRST_MESSAGE_SECONDS)
    if not isinstance(first, Create | Join):
        raise Refused("malformed", detail="The first message is create or join.")
    client.language = LANGUAGES.get(first.language, ENGLISH)
    if isinstance(first, Create):
        game = GAMES[first.game]
        config = options.amended(game, game.Config(), first.preset, first.options, client.language)
        table_id, token = secrets.token_hex(10), None
        await rooms.store.create(table_id, Record.start(game, config), address)
    else:
        table_id, token = first.table, first.token
    async with rooms.visit(table_id) as room:
        try:
            await room.join(client, token)
            if isinstance(first, Create):
                await room.handle(client, Sit(type="sit", name=first.name))
            while True:
                with refusals_to(client):
                    await room.handle(client, await client.receive())
        finally:
            room.leave(client)


def make_app(store: Store, pace: float, origins: Sequence[str] = ()) -> FastAPI:
    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        store.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.rooms = Rooms(store, pace)
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    @app.get("/t/{table_id}")
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html", headers=PAGE_HEADERS)

    @app.get("/setup.json")
    async def setup() -> dict[str, object]:
        return {"words": WORDS, "forms": {name: options.defaults(name) for name in GAMES}}

    @app.get("/lobby/{language}.json")
    async def lobby(language: str) -> dict[str, object]:
        code = LANGUAGES.get(language, ENGLISH).code
        games = {name: options.form(name, code) for name in GAMES}
        return {"language": code, "words": WORDS[code], "games": games}

    @app.get("/cards/{card}.svg")
    async def card(card: str) -> Response:
        try:
            picture = frames.card_picture(card)
        except CardRulesError:
            raise HTTPException(404) from None
        return Response(picture, 200, {"Cache-Control": "max-age=86400"}, "image/svg+xml")

    @app.websocket("/socket")
    async def socket(socket: WebSocket) -> None:
        if not is_welcome(socket, origins):
            log.warning("Refused a page of %r. If yours, pass --origin.", socket.headers["origin"])
            return await socket.close()
        client = Client(socket)
        async with client.connected():
            with refusals_to(client):
                await serve(client, socket.client.host if socket.client else "", app.state.rooms)

    return app
