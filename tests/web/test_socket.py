import asyncio
import contextlib
import json
import mimetypes
import re
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import cardrules
from cardrules import king, president
from cardrules.messages import PORTUGUESE
from examples.web_table import limits
from examples.web_table.__main__ import settings
from examples.web_table.app import make_app
from examples.web_table.store import Store
from examples.web_table.words import WORDS
from tests.web.hosting import PATIENCE, ROOT, encoded, move_text
from tests.web.local import LocalServer
from tests.web.proxy import ADDRESS, Proxy

CARD = re.compile(r'"([2-9TJQKA][cdhs])"|(10|[2-9JQKA])([♣♦♥♠])')
LETTERS = dict(zip("♣♦♥♠", "cdhs", strict=True))
TOO_MANY_RULES = [
    f"{rule}(rank={rank})" for rule in ("rank_closes", "rank_reverses") for rank in "23456789TJQ"
]


class Person:
    def __init__(self, connection):
        self.connection, self.traffic = connection, []

    def send(self, kind, **fields):
        self.connection.send(encoded(kind, **fields))
        return self

    def until(self, kind, condition=lambda message: True):
        for _ in range(2000):
            message = json.loads(self.connection.recv(PATIENCE))
            self.traffic.append(message)
            if message["type"] == "seated":
                self.table, self.token = message["table"], message["token"]
            if message["type"] == kind and condition(message):
                return message
        pytest.fail(f"No {kind} came.")

    def turn(self):
        def is_turn(frame):
            view = frame.get("view")
            return view and (view["legal_actions"] or view["phase"] == "over")

        return self.until("table", is_turn)

    def move(self, frame):
        action = move_text(frame["view"]["legal_actions"][0])
        return self.send("act", action=action, ticket=frame["ticket"])

    def refusal(self):
        return self.until("refused")["code"]

    def closure(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("nothing")
        return closed.value.rcvd


@pytest.fixture
def arrive():
    with contextlib.ExitStack() as stack:

        def arrive(server, **given):
            given = {"max_queue": None, "proxy": None, "close_timeout": 1} | given
            return Person(stack.enter_context(connect(server.socket_url, **given)))

        yield arrive


@pytest.fixture
def table(arrive):
    """Makes a table for some people and deals. In King, Bot 1 leads and seat 0 plays last."""

    def table(server, game="king", people=1, language="en", start=True, **options):
        host = arrive(server).send(
            "create", game=game, name="Ana", options=options, language=language
        )
        host.until("seated")
        guests = [arrive(server).send("join", table=host.table) for _ in range(1, people)]
        for number, guest in enumerate(guests):
            guest.send("sit", name=f"Guest {number}").until("seated")
        if start:
            host.send("start")
        return [host, *guests] if guests else host

    return table


def cards_in(message):
    found = CARD.findall(json.dumps(message, ensure_ascii=False))
    return {code or rank.replace("10", "T") + LETTERS[suit] for code, rank, suit in found}


@pytest.mark.parametrize(
    ("game", "options"),
    [("king", {"schedule": ["no_hearts", "festa"]}), ("president", {"players": 5, "rounds": 2})],
)
def test_traffic_holds_no_hidden_card_and_no_secret(server, table, arrive, game, options):
    ana = table(server, game, **options)
    spectator = arrive(server).send("join", table=ana.table)
    for _ in range(200):
        if (frame := ana.turn())["view"]["phase"] == "over":
            break
        ana.move(frame)
    spectator.turn()
    record = server.record(ana.table)
    states = list(record.states())
    assert states[-1].is_over
    for seat, person in ((0, ana), (None, spectator)):
        frames = [message for message in person.traffic if "view" in message]
        assert len(frames) > 50
        for frame in frames:
            state = states[frame["actions"]]
            hands = [hand for other, hand in enumerate(state.hands) if other != seat]
            swaps = [s for s in getattr(state, "exchanges", ()) if seat in (s.giver, s.receiver)]
            hidden = {str(card) for hand in hands for card in hand}
            hidden -= {str(card) for swap in swaps for card in swap.cards}
            # What was played in the deal before says nothing of where those cards are now.
            kinds = [event["event"]["type"] for event in frame["events"]]
            since = kinds.index("dealt") if "dealt" in kinds else 0
            view = frame["view"] | {"config": None}  # It names the opening card, not its holder.
            seen = cards_in(frame | {"view": view, "events": frame["events"][since:]})
            assert seen.isdisjoint(hidden)
            assert seat is None or seen >= set(map(str, state.hands[seat]))
        assert not any(cards_in(message) for message in person.traffic if "view" not in message)
        assert not re.search(f"seed|{record.seed}|{record.seed:x}", json.dumps(person.traffic))
    assert ana.token not in json.dumps(spectator.traffic)
    assert not any(ana.token.encode() in file.read_bytes() for file in server.db.parent.iterdir())


def test_a_move_is_stored_before_it_is_acknowledged_and_counts_once(server, table):
    ana = table(server, language="pt")
    frame = ana.turn()
    number = ana.move(frame).until("accepted")["number"]
    assert server.actions(ana.table)[number] == move_text(frame["view"]["legal_actions"][0])
    refused = ana.move(frame).until("refused")
    assert (refused["code"], refused["text"]) == ("stale", PORTUGUESE.text("refusal.stale"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "null",
        "[" * 2000,
        '{"type": "act"',
        '{"type": "dance"}',
        '{"type": ["act"]}',
        '{"type": "act", "action": "0 pass"}',
        '{"type": "act", "action": "0 pass", "ticket": true}',
        '{"type": "act", "action": "0 pass", "ticket": 3, "seat": 1}',
        '{"type": "act", "action": "\\ud800", "ticket": 3}',
        '{"type": "act", "action": "0 play Zz", "ticket": 3}',
        '{"type": "end"}',
        '{"type": "join", "table": "another"}',
        b"\x00\xff",
    ],
    ids=lambda text: repr(text[:60]),
)
def test_a_malformed_message_is_refused_and_the_socket_plays_on(server, table, text):
    ana = table(server)
    frame = ana.turn()
    ana.connection.send(text)
    assert ana.refusal() == "malformed"
    assert ana.move(frame).until("accepted")["number"] == 3


def test_nobody_acts_for_another(server, table, arrive):
    ana, rui = table(server, "president", people=2, start=False, mode="quick", rounds=None)
    assert ana.send("act", action="0 pass", ticket=0).refusal() == "not_started"
    assert rui.send("start").refusal() == "not_host"
    assert rui.send("sit", name="Twice").refusal() == "no_seat_free"
    stranger = arrive(server).send("join", table=ana.table, token="not the token")
    assert stranger.send("sit", name="Ana").refusal() == "name_taken"
    assert stranger.send("sit", name="ANA").refusal() == "name_taken"
    assert stranger.send("sit", name="Bot 3").refusal() == "name_taken"
    ana.send("start").turn()
    assert rui.send("end").refusal() == "not_host"
    assert rui.send("act", action="end", ticket=0).refusal() == "host_only"
    assert rui.send("act", action="0 pass", ticket=0).refusal() == "not_your_seat"
    assert stranger.send("act", action="0 pass", ticket=0).refusal() == "not_seated"
    assert stranger.send("sit", name="Late").refusal() == "no_seat_free"
    assert not any(action[0] in "01e" for action in server.actions(ana.table))


def test_only_the_host_changes_the_rules_and_only_until_the_deal(server, table):
    ana, rui, *_ = table(server, "president", people=4, start=False)
    assert rui.send("configure", options={"jokers": "1"}).refusal() == "not_host"
    for change, code in [
        ({"options": {"players": "3"}}, "too_few_seats"),
        ({"options": {"jokers": "3"}}, "bad_options"),
        ({"options": {"jokers": {}}}, "bad_options"),
        ({"options": {"turn_seconds": "0.1"}}, "clock_too_short"),
        ({"options": {"house_rules": "os:system"}}, "bad_options"),
        ({"options": {"house_rules": " ".join(TOO_MANY_RULES)}}, "too_many_rules"),
        ({"preset": "poker"}, "bad_options"),
    ]:
        assert ana.send("configure", **change).refusal() == code
        assert ana.send("start", **change).refusal() == code
    assert server.record(ana.table).config == president.Config()
    ana.send("configure", preset="classic_american", options={"suit_lock": "on"})
    settings = rui.until("table", lambda frame: frame["rules"]["settings"])["rules"]["settings"]
    assert settings[-1]["label"] == "Suit lock"
    assert server.record(ana.table).config.target_score == 11
    assert ana.send("start").send("configure", preset="uecda").refusal() == "dealt"


def test_a_seat_freed_in_mid_match_goes_to_whoever_sits_and_not_to_its_old_token(
    server, table, arrive
):
    ana, rui = table(server, people=2, first_dealer=3)
    held = rui.until("table", lambda frame: "view" in frame)["hand"]
    assert rui.send("free", name="Ana").refusal() == "not_host"
    assert ana.send("free", name="Bot 9").refusal() == "nobody_there"
    ana.send("free", name="Guest 0")
    told = rui.until("table", lambda frame: "notice" in frame)
    assert (told["seat"], told["hand"], told["presence"][1]) == (None, [], "free")
    back = arrive(server).send("join", table=ana.table, token=rui.token)
    assert back.until("table")["seat"] is None
    assert back.send("sit", name="ana").refusal() == "name_taken"
    assert back.send("sit", name="Guest 0").until("table")["hand"] == held
    ana.send("leave")
    frame = back.turn()  # A bot has led in her place.
    assert (frame["host"], frame["actions"]) == (1, 1)


def test_the_host_seats_someone_who_asks_and_nobody_else_does(server, table, arrive):
    ana, rui = table(server, people=2, first_dealer=3)
    held = rui.until("table", lambda frame: "view" in frame)["hand"]
    eva, gil = (arrive(server).send("join", table=ana.table) for _ in range(2))
    assert eva.send("ask", name="guest0").refusal() == "name_taken"
    assert eva.send("ask", name="Eva").until("table", lambda frame: frame["asking"])["hand"] == []
    assert gil.send("ask", name="EVA").refusal() == "name_taken"
    assert rui.send("free", name="Bot 3", to="Eva").refusal() == "not_host"
    assert ana.send("free", name="Bot 3", to="Gil").refusal() == "not_asking"
    assert ana.send("free", name="Nobody", to="Eva").refusal() == "no_seat_free"
    eva.connection.close()
    rui.connection.close()
    ana.until("table", lambda frame: frame["presence"][1] == "away" and not frame["asking"])

    gil.send("ask", name="Guest 0")  # He is back, on another device.
    ana.until("table", lambda frame: frame["asking"])
    assert ana.send("free", name="Bot 3", to="Guest 0").refusal() == "name_taken"
    ana.send("free", name="Guest 0", to="Guest 0")
    assert (gil.until("seated")["seat"], gil.until("table")["hand"]) == (1, held)
    assert gil.token not in json.dumps(ana.until("table", lambda frame: "notice" in frame))
    assert (
        arrive(server).send("join", table=ana.table, token=rui.token).until("table")["hand"] == []
    )
    ana.send("free", name="Bot 4").until("table", lambda frame: frame["presence"][3] == "free")


def test_who_has_been_there_longest_is_stored(server, table, arrive):
    ana, _ = table(server, people=2)
    ana.send("leave").send("sit", name="Eva").until("seated")
    [(seats,)] = server.sql("SELECT seats FROM tables WHERE id = ?", ana.table)
    copy = server.lay(server.record(ana.table), [])
    server.sql("UPDATE tables SET seats = ? WHERE id = ?", seats, copy)
    frame = arrive(server).send("join", table=copy, token=ana.token).until("table")
    assert (frame["seat"], frame["host"], "notice" in frame) == (0, 1, False)


def test_the_host_takes_back_pauses_abandons_and_plays_again(server, table, arrive):
    ana = table(server)
    first = ana.turn()
    assert ana.send("take_back").refusal() == "nothing_to_take_back"
    assert ana.send("again").refusal() == "not_over"
    ana.move(first).turn()  # If she takes the trick, her turn comes before the acknowledgement.
    again = ana.send("take_back").until("table", lambda frame: "notice" in frame)
    assert (again["view"], again["notice"]) == (first["view"], "Ana took back their own last move.")
    assert ana.move(first).refusal() == "stale"
    ana.send("pause").until("accepted")
    assert ana.move(again).refusal() == "paused"
    copy = server.lay(server.record(ana.table), again["names"])
    reloaded = arrive(server).send("join", table=copy, token="Ana").until("table")
    assert (reloaded["paused_by_host"], reloaded["view"]) == (True, first["view"])
    ana.send("unpause").until("accepted")
    ana.send("abandon").until("accepted")
    assert server.actions(ana.table)[-3:] == ["pause", "unpause", "abandon"]
    assert ana.send("again").until("table")["names"] == ["Ana"]
    assert server.actions(ana.table) == []


@pytest.mark.parametrize("game", [president, king])
def test_a_program_can_send_back_the_defaults_that_it_is_given(server, table, game):
    form = httpx.get(f"{server.url}/setup.json", trust_env=False).json()["forms"][game.name]
    ana = table(server, game.name, start=False, **{each["name"]: each["default"] for each in form})
    assert server.record(ana.table).config == game.Config()


def test_the_readmes_frame_is_made_without_a_server():
    readme = (ROOT / "examples" / "web_table" / "README.md").read_text("utf-8")
    exec(re.search("```python\n(.*?)```", readme, re.DOTALL)[1], made := {})
    assert json.loads(made["frame"])["deal"] == "Round 1 of 100"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": " \u202e\x00\n"}, "bad_name"),
        ({"name": "x" * 21}, "bad_name"),
        ({"name": "Bot 2"}, "name_taken"),
        ({"name": "You"}, "name_taken"),
        ({"name": "ＢＯＴ\u200d2"}, "name_taken"),
        ({"game": "president", "options": {"rounds": 10**100}}, "bad_options"),
        ({"game": "president", "options": {"rounds": 2**53 + 1}}, "too_large"),
        ({"preset": "uecda"}, "bad_options"),
        ({"options": {"house_rules": [{"type": "must_shed"}]}}, "bad_options"),
        ({"game": "poker"}, "malformed"),
        ({"seed": 1}, "malformed"),
        ({"options": {"seed": 1}}, "bad_options"),
        ({"options": {"schedule": []}}, "bad_options"),
        ({"options": {"max_bid": {"a": 1}}}, "bad_options"),
        ({"options": {"turn_seconds": 1e-9}}, "clock_too_short"),
        ({"options": {"turn_seconds": "soon"}}, "bad_options"),
    ],
)
def test_a_bad_table_is_not_made(server, arrive, fields, code):
    before = server.sql("SELECT id FROM tables")
    assert arrive(server).send("create", **{"game": "king", "name": "A"} | fields).refusal() == code
    assert server.sql("SELECT id FROM tables") == before


def test_a_name_is_tidied(server, arrive):
    ana = arrive(server).send("create", game="king", name=" Ze\u0301\t\u202e<b>\x07 ")
    assert ana.until("table", lambda frame: frame["names"])["names"] == ["Zé <b>"]


def test_the_pages_types_do_not_depend_on_the_system(tmp_path, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".html"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")

    async def types_served(store):
        transport = httpx.ASGITransport(make_app(store, 0))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            answers = [
                await client.get(path) for path in ("/", "/static/style.css", "/static/main.js")
            ]
        return [answer.headers["content-type"].partition(";")[0] for answer in answers]

    # Playwright may be running an event loop on this thread.
    with (
        contextlib.closing(Store(tmp_path / "tables.db")) as store,
        ThreadPoolExecutor(1) as thread,
    ):
        types = thread.submit(asyncio.run, types_served(store)).result()
    assert types == ["text/html", "text/css", "text/javascript"]


def test_a_write_goes_past_the_drives_cache(tmp_path):
    with contextlib.closing(Store(tmp_path / "tables.db")) as store:
        assert store.db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_oversized_message_or_a_flood_closes_only_that_socket(server, limit, table, arrive):
    limit(MESSAGES_A_SECOND=1)
    ana = table(server)
    frame = ana.turn()
    big, flood = (arrive(server).send("join", table=ana.table, token=ana.token) for _ in range(2))
    big.connection.send(" " * (limits.MESSAGE_BYTES + 1))
    assert big.closure().code == 1009
    with contextlib.suppress(ConnectionClosed):
        for _ in range(5 * limits.MESSAGES_AT_ONCE):
            flood.send("act", action="0 pass", ticket=frame["ticket"])
    assert flood.closure().reason == "flooding"
    assert ana.move(frame).until("accepted")["number"] == 3


def test_a_client_that_never_reads_is_dropped_and_holds_nobody_up(server, limit, arrive):
    limit(SPECTATORS=1, UNSENT_MESSAGES=20)
    # Huge names make huge frames, which soon fill the system's buffers.
    laid = server.lay(cardrules.Record.start(king, king.Config()), ["Ana", *["B" * 20_000] * 3])
    ana = arrive(server).send("join", table=laid, token="Ana")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    deaf = arrive(server, sock=narrow, max_queue=1, ping_interval=None, close_timeout=0)
    deaf.send("join", table=laid).until("table")
    answers = []
    while len(answers) < 15 and "table" not in answers:
        answer = arrive(server).send("join", table=laid).connection.recv(PATIENCE)
        answers.append(json.loads(answer)["type"])
        for _ in range(8):
            ana.move(ana.turn())
    assert (answers[0], answers[-1]) == ("refused", "table"), "Its place should come free."


def test_a_failed_write_changes_nothing(server, limit, table, caplog):
    limit(RETRY_SECONDS=0)
    ana = table(server, turn_seconds=100)
    frame = ana.turn()
    when = f"new.table_id = '{ana.table}' BEGIN SELECT raise(ABORT, 'The disk is full.'); END"
    server.sql(f"CREATE TRIGGER full BEFORE INSERT ON actions WHEN {when}")
    assert ana.move(frame).refusal() == "not_saved"
    for _ in range(2):  # Two timeouts fall due, and cannot be written either.
        server.skip(ana.table, 0)
        with contextlib.suppress(sqlite3.Error):
            server.skip(ana.table, 101)
    server.sql("DROP TRIGGER full")
    server.skip(ana.table, 0)
    assert len(server.actions(ana.table)) == frame["actions"] == 3
    server.skip(ana.table, 101)
    later = ana.until("table", lambda later: later["actions"] > frame["actions"])
    assert later["actions"] == frame["actions"] + 1
    state = list(server.record(ana.table).states())[later["actions"]]
    assert later["view"] == json.loads(cardrules.to_json(king.view(state, 0)))
    assert "The database failed: The disk is full." in caplog.messages
    caplog.clear()


def test_the_clock_plays_for_a_seat_until_the_table_is_idle(server, table):
    ana = table(server, turn_seconds=100)
    ana.turn()
    server.skip(ana.table, 101)
    ana.turn()
    assert server.actions(ana.table).count("timeout") == 1
    server.skip(ana.table, limits.IDLE_SECONDS)
    paused = ana.until("table", lambda frame: frame["paused"])
    server.skip(ana.table, 1000)
    assert paused["seconds"] is None
    assert len(server.actions(ana.table)) == paused["actions"]
    assert not ana.send("act", action="0 pass", ticket=-1).until("table")["paused"]


def test_a_table_with_only_a_spectator_stands_still(server, table, arrive):
    ana = table(server, turn_seconds=100)
    ana.turn()
    spectator = arrive(server).send("join", table=ana.table)
    spectator.until("table")
    ana.connection.close()
    paused = spectator.until("table", lambda frame: frame["paused"])
    server.skip(ana.table, 300)
    assert len(server.actions(ana.table)) == paused["actions"]


def test_a_bot_stands_in_for_someone_away_until_they_return(server, table, arrive):
    ana, rui = table(server, people=2, first_dealer=3)
    ana.turn()
    ana.connection.close()
    rui.until("table", lambda frame: frame["presence"][0] == "away")
    server.skip(ana.table, limits.AWAY_SECONDS + 1)
    assert rui.until("table")["notice"] == "Guest 0 is now the host."
    frame = rui.turn()
    assert (frame["presence"][0], frame["host"], frame["actions"]) == ("stand_in", 1, 1)
    back = arrive(server).send("join", table=ana.table, token=ana.token).until("table")
    assert (back["presence"][0], back["host"], back["seat"]) == ("here", 0, 0)
    assert rui.until("table")["notice"] == "Ana is now the host."


def test_sockets_and_tables_cannot_pile_up(server, limit, table, arrive):
    ana = table(server)
    ana.turn()
    [(stored,)] = server.sql("SELECT count(*) FROM tables")
    limit(SOCKETS_A_SEAT=1, SPECTATORS=1, TABLES=stored)
    arrive(server).send("join", table=ana.table).until("table")
    assert arrive(server).send("join", table=ana.table).refusal() == "too_many_spectators"
    again = arrive(server).send("join", table=ana.table, token=ana.token)
    assert (again.until("table")["seat"], ana.closure().reason) == (0, "replaced")
    assert arrive(server).send("create", game="king", name="B").refusal() == "too_many_tables"
    aged = "UPDATE tables SET touched = touched - ? WHERE id = ?"
    server.sql(aged, limits.KEPT_SECONDS, ana.table)
    table(server)
    assert server.actions(ana.table) == []
    limit(FIRST_MESSAGE_SECONDS=0)
    assert arrive(server).closure().reason == "silent"


@pytest.fixture
def creates(arrive):
    """Asks for a table from a loopback address, and gives the type of the answer or its code."""

    def creates(server, source, **headers):
        address = urlsplit(server.url)
        link = socket.create_connection((address.hostname, address.port), None, (source, 0))
        visitor = arrive(server, sock=link, additional_headers=headers)
        visitor.send("create", game="king", name="A")
        answer = json.loads(visitor.connection.recv(PATIENCE))
        return answer.get("code", answer["type"])

    return creates


def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(server, limit, creates):
    limit(TABLES_AN_ADDRESS=1)
    with Proxy(server.port) as proxy:
        answers = [creates(proxy, source) for source in ("127.0.0.3", "127.0.0.4", "127.0.0.3")]
    assert answers == ["table", "table", "too_many_tables"]


def test_with_flags_only_the_named_proxy_and_origin_are_believed(tmp_path, limit, creates):
    limit(TABLES_AN_ADDRESS=1)
    server, other = LocalServer(tmp_path), {"X-Forwarded-For": "127.0.0.9"}
    with contextlib.ExitStack() as stack:
        proxy = stack.enter_context(Proxy(server.port, tells_host=False))
        server.start("--proxy", ADDRESS, "--origin", f"{proxy.url}/")
        stack.callback(server.kill)
        assert creates(proxy, "127.0.0.3", Origin=proxy.url) == "table"
        assert creates(proxy, "127.0.0.4") == "table"
        assert creates(proxy, "127.0.0.3", **other) == "too_many_tables"
        assert creates(server, "127.0.0.3", **other) == "too_many_tables"
        with pytest.raises(InvalidStatus, match="403"):
            creates(server, "127.0.0.5", Origin=server.url)


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "null", "http://127.0.0.1"])
def test_a_page_of_another_origin_gets_no_socket(server, arrive, caplog, origin):
    arrive(server, origin=server.url).send("create", game="king", name="A").until("seated")
    with pytest.raises(InvalidStatus, match="403"):
        arrive(server, origin=origin)
    assert "--origin" in caplog.text
    caplog.clear()


def test_a_missing_or_damaged_table_is_refused(server, arrive):
    server.sql("INSERT INTO tables VALUES ('torn', 'game: ki', '[]', 0, '', ?)", time.time())
    assert arrive(server).send("join", table="torn").refusal() == "damaged"
    assert arrive(server).send("join", table="none").refusal() == "no_such_table"
    assert httpx.get(f"{server.url}/cards/Zz.svg", trust_env=False).status_code == 404


def test_a_file_that_is_no_database_is_left_alone(tmp_path, capsys):
    (db := tmp_path / "tables.db").write_text("My notes. " * 20)
    with pytest.raises(SystemExit, match="1"):
        settings([f"--db={db}"])
    assert capsys.readouterr().err == f"Cannot open {db}: file is not a database\n"
    assert db.read_text() == "My notes. " * 20


def test_every_word_that_the_page_or_the_server_names_exists():
    folder = ROOT / "examples" / "web_table"
    source = "".join(
        path.read_text("utf-8") for path in (*folder.glob("*.py"), *folder.rglob("*.js"))
    )
    source += (folder / "static" / "index.html").read_text("utf-8")
    keys = set(re.findall(r'"((?:page|label|move)\.\w+)"', source)) - {"page.js"}
    keys |= {f"refused.{code}" for code in re.findall(r'Refused\("(\w+)"', source)}
    keys -= {"refused.bad_options"}  # The lobby words it.
    assert len(keys) > 40
    for words in WORDS.values():
        assert keys <= words.keys()
