import contextlib
import re

import attrs
import pytest
from playwright.sync_api import expect

from cardrules import Record, king, lobby, pictures, president
from cardrules.messages import ENGLISH, PORTUGUESE
from cardrules.president import rules
from tests.web.hosting import Server
from tests.web.local import LocalServer
from tests.web.pages import (
    cards,
    click,
    create,
    cut_off,
    deal,
    next_phase,
    pick,
    play_to_the_end,
    press,
    raised,
    return_to,
    set_option,
    sit,
)
from tests.web.proxy import Proxy

NAMES = ["Ana", "Rui", "Maria da Conceição", "Duarte", "W" * 20, "Eva", "Gil", "Inês", *"JKLM"]
PHONE = (360, 640)
SMALL_SCREENS = [(320, 454), (568, 272), (375, 553), (667, 331), (390, 664), PHONE]
SALE = ["2 bid 3 up", "3 pass", "0 bid 4 up", "2 pass", "1 accept"]
"""Seat 0 buys the festa of seat 1."""


def match(game, config, *actions, **dealing):
    record = Record.start(game, config, **dealing or {"seed": 1})
    for action in actions:
        record = record.appended(game.parse_action(action))
    return record


def played_on(record, is_there):
    while not is_there(state := record.replay()):
        record = record.appended(record.game.legal_actions(state)[0])
    return record


def three_hands(deal, *actions, **options):
    config = president.Config(**{"players": 3, "rounds": 1, "turn_seconds": None} | options)
    return match(president, config, *actions, deals=[deal], seed=1)


@pytest.fixture
def resume(server, visit):
    """Stores a match whose seats are all people's, so that it stands still, and opens seat 0."""

    def resume(record, page=None, people=8, **settings):
        table = server.lay(record, NAMES[: record.game.players(record.config)], people)
        return return_to(page or visit(**settings), server, table, "Ana")

    return resume


def table_of(link):
    return link.rpartition("/")[2]


def record_of(server, link):
    return server.record(table_of(link))


def assert_shows_the_result(page, state):
    assert state.is_over
    expect(page.locator("#sheet tfoot td")).to_have_text(
        [str(score).replace("-", "−") for score in state.scores]
    )
    expect(page.locator("#sheet tbody tr")).to_have_count(len(state.results))
    expect(page.locator("#standings .winner")).to_have_count(len(state.winners))


def assert_offers_every_option_and_rule(page, game):
    names = {*attrs.fields_dict(game.Config), *(rule.name for rule in lobby.rules(game))}
    offered = page.locator("#rules [name]").evaluate_all("all => all.map(each => each.name)")
    assert names - set(offered) == {"house_rules"}


def test_the_waiting_room_with_two_people_and_then_a_rematch(server, visit):
    ana = visit(server.url)
    link = create(ana, "president", preset="Daifugō (UECda)")
    assert_offers_every_option_and_rule(ana, president)
    assert not re.search(r"(?i)seat 0|\w_\w", ana.inner_text("#rules"))
    rui = sit(visit(link, PHONE, language="pt"), "Rui")
    expect(ana.locator("#seats small")).to_contain_text(["You · host · Seat 1", "Seat 2"])
    expect(rui.locator("#rule-preset b")).to_have_text("Daifugō (UECda)")
    shown = rui.inner_text("#rules")
    for setting in lobby.describe(
        president, president.PRESETS["uecda"], defaults=True, language=PORTUGUESE
    ):
        assert setting.label in shown
        assert setting.explanation in shown
    assert rui.locator("#rules :is(input, select, button)").count() == 0

    changes = {"players": 3, "suit_lock": False, "rank_closes.rank": 7}
    for name, value in (changes | {"forbidden_finish": True}).items():
        set_option(ana, name, value)
    set_option(ana, "forbidden_finish.ranks.add", 8)
    expect(rui.locator("[id='rule-forbidden_finish.ranks'] b")).to_have_text("8")
    expect(rui.locator("#rule-players b")).to_have_text("3")
    expect(rui.locator("#rule-suit_lock")).to_have_count(0)
    agreed = record_of(server, link).config
    assert {rules.RankCloses(rank="7"), rules.ForbiddenFinish(ranks="8")} < {*agreed.house_rules}

    deal(ana, rui)
    rui.click("#show-menu")
    expect(rui.locator("#menu [id='rule-rank_closes.rank'] b")).to_have_text("7")
    expect(rui.locator("#menu #how-to-play")).to_be_visible()
    rui.click("#hide-menu")
    ana.click("#show-menu")
    assert ana.locator("#rules :is(input, select, button)").count() == 0
    ana.click("#orders [name=pause]")
    expect(rui.locator("#toast")).to_have_text("Ana pôs a partida em pausa.")
    expect(rui.locator("#prompt")).to_have_text("O anfitrião pôs a partida em pausa.")
    ana.click("#offers [name=unpause]")
    expect(rui.locator("#toast")).to_have_text("Ana retomou a partida.")
    ana.click("#show-menu")
    ana.once("dialog", lambda dialog: dialog.accept())
    ana.click("#orders [name=abandon]")
    expect(rui.locator("#toast")).to_have_text("Ana terminou a partida.")
    expect(ana.locator("#latest")).to_have_text("The match ended with no score, so nobody won.")
    expect(ana.locator("#standings li span")).to_have_text(["–"] * 3)
    expect(ana.locator("#standings .winner")).to_have_count(0)

    first = record_of(server, link)
    ana.click("#offers [name=again]")
    expect(rui.locator("#lobby #seats bdi")).to_have_text(["Ana", "Rui", "Livre"])
    deal(ana, rui)
    expect(rui.locator("#standings")).to_be_hidden()
    assert len(cards(rui)) >= 17
    second = record_of(server, link)
    assert (second.config, second.replay().is_over) == (agreed, False)
    assert second.seed != first.seed


def test_a_ghost_is_freed_from_a_full_table_and_a_dead_link_offers_a_new_one(server, visit):
    config = president.Config(players=3)
    table = server.lay(match(president, config), NAMES[:3], people=3)
    server.sql("UPDATE tables SET started = 0 WHERE id = ?", table)
    ana, rui = return_to(visit(), server, table, "Ana"), return_to(visit(), server, table)
    expect(rui.locator("#waiting")).to_contain_text("This table is full.")
    ana.click("#seats li:has-text('Rui') [name=free]")
    sit(rui, "Rui")
    ana.click("#seats [name=leave]")
    expect(rui.locator("#seats bdi")).to_have_text([NAMES[2], "Rui", "Empty"])
    expect(ana.locator("#sit")).to_be_visible()
    rui.goto(f"{server.url}/t/gone")
    expect(rui.locator("#gone h1")).to_contain_text("There is no such table.")
    rui.click("#gone [name=new]")
    expect(rui.locator("#create")).to_be_visible()


def test_the_host_gives_a_late_friend_the_seat_of_a_bot(server, visit, resume):
    ana = resume(three_hands("Qh 3c | 4c 9d | 7c Kd"), people=1, size=(320, 454))
    eva = return_to(visit(), server, table_of(ana.url))
    eva.click("#offers [name=sit]")
    eva.keyboard.type("Eva\n")
    expect(ana.locator("#toast")).to_have_text("Eva asks for a seat.")
    expect(eva.locator("#prompt")).to_contain_text("You have asked for a seat.")
    expect(ana.locator("#show-menu")).to_have_attribute("data-asking", "1")
    assert ana.locator("#table").bounding_box() == {"x": 0, "y": 0, "width": 320, "height": 454}
    assert (cards(eva), cut_off(ana, (320, 454))) == ([], [])
    ana.click("#show-menu")
    ana.get_by_label("In place of").select_option(NAMES[2])
    ana.click("#asking [name=give]")
    expect(ana.locator("#toast")).to_have_text(f"Eva took the seat of {NAMES[2]}.")
    expect(ana.locator("#show-menu")).to_have_attribute("data-asking", "0")
    expect(eva.locator("#me bdi")).to_have_text("Eva")
    assert cards(eva) == ["7c", "Kd"]


def test_the_role_of_host_stays_with_who_has_been_there_longest(server, visit):
    table = server.lay(three_hands("Qh 3c | 4c 9d | 7c Kd", "0 play 3c"), NAMES[:3], people=2)
    ana, rui = (return_to(visit(), server, table, name) for name in NAMES[:2])
    ana.click("#show-menu")
    ana.once("dialog", lambda dialog: dialog.accept())
    ana.click("#seats [name=leave]")
    expect(rui.locator("#toast")).to_have_text("Ana left the seat. Rui is now the host.")
    ana.click("#offers [name=sit]")
    sit(ana, "Eva")
    expect(rui.locator("#toast")).to_have_text("Eva took a seat.")
    expect(rui.locator("#seats small")).to_have_text(["Seat 1", "You · host · Seat 2", "Seat 3"])
    expect(ana.locator("#orders button")).to_have_count(0)


def test_taking_back_says_whose_move_went(server, resume):
    page = resume(three_hands("Qh 3c | 4c 9d | 7c Kd", "0 play 3c", "1 play 4c"))
    for told in ("Ana took back the last move of Rui.", "Ana took back their own last move."):
        page.click("#show-menu")
        page.click("#orders [name=take_back]")
        expect(page.locator("#toast")).to_have_text(told)
    assert cards(page) == ["3c", "Qh"]


def test_the_focus_stays_on_the_board_after_a_move_by_keyboard(server, visit):
    table = server.lay(three_hands("Qh 3c | 2d | 7c 8d"), NAMES[:3], people=3)
    ana, rui = (return_to(visit(), server, table, name) for name in NAMES[:2])
    ana.focus("#hand [value='3c']")
    for key in ("Enter", "Tab", "Tab", "Enter"):  # Raise the 3, go past the queen, and play.
        ana.keyboard.press(key)
    expect(ana.locator("#hand button")).to_have_count(1)
    expect(ana.locator("#hand [value=Qh]")).to_be_focused()
    rui.press("#hand .playable", "Enter")
    rui.press("#controls [name=play]", "Enter")
    expect(rui.locator("#prompt")).to_be_focused()  # He has no card left.


def test_king_with_a_duty_and_terms_of_its_own(server, visit):
    page = visit(server.url)
    link = create(page, "king", first_dealer="Fourth seat", must_shed=True)
    assert_offers_every_option_and_rule(page, king)
    assert not re.search(r"\b0\b|\w_\w", page.inner_text("#rule-first_dealer"))
    page.click("#rule-schedule summary")
    set_option(page, "schedule", "black_maria(cards={Qs: -13}) no_men")
    page.click("#rule-schedule .chips button:has-text('No men')")
    expect(page.locator("#rule-schedule .chips button")).to_have_text(["Black maria"])
    set_option(page, "schedule.add", "Festa")
    expect(page.locator("#rule-goal-1")).to_contain_text("Festa")
    expect(page.locator("#rule-goal-0 small")).to_have_text("Q♠ costs 13.")
    deal(page)
    expect(page.locator("#contract")).to_have_text("Black maria")
    expect(page.locator("#prompt")).to_have_text("Your turn. Q♠ costs 13.")
    play_to_the_end(page)
    record = record_of(server, link)
    assert (record.config.first_dealer, record.config.house_rules) == (3, (king.rules.MustShed(),))
    assert_shows_the_result(page, record.replay())
    expect(page.locator("#sheet tbody th")).to_contain_text(["Black maria", "Festa"])


def test_a_festa_shows_its_price_its_owner_and_its_buyer(server, resume):
    config = king.Config(schedule=["festa"])
    page = resume(match(king, config, *SALE[:2]))
    expect(page.locator("#controls option").first).to_have_text(re.compile(r"\(\d+ points\)$"))
    page.select_option("#controls select", label="4 up (100 points)")
    press(page, "bid")
    assert record_of(server, page.url).actions[-1] == king.Bid(0, 4, "up")

    owned = attrs.evolve(config, first_dealer=3)
    resume(match(king, owned, "1 bid 4 up", "2 pass", "3 pass"), page)
    press(page, "counter")
    assert record_of(server, page.url).actions[-1] == king.Counter(0, 5, "up")

    resume(match(king, config, *SALE), page)
    expect(page.locator("#latest")).to_have_text("Sold to Ana for 4 up (100 points).")
    page.get_by_label("Direction and trumps").select_option(index=1)
    page.get_by_label("Who leads").select_option(label="Duarte")
    press(page, "declare")
    record = record_of(server, page.url)
    assert record.actions[-1] == king.Declare(0, "up", "diamonds", lead=3)
    expect(page.locator("#me em")).to_have_text("buyer")
    expect(page.locator(".seat:has-text('Rui') em")).to_have_text("owner")

    while not record.replay().is_over:
        record = record.appended(king.legal_actions(record.replay())[0])
    resume(record, page)
    expect(page.locator("#sheet tbody td")).to_contain_text(["buyer", "owner"])


def test_a_whole_round_of_uecda_on_a_phone(server, resume):
    config = attrs.evolve(president.PRESETS["uecda"], rounds=1, turn_seconds=None)
    page = resume(match(president, config), people=1, size=PHONE)
    play_to_the_end(page)
    assert_shows_the_result(page, record_of(server, page.url).replay())


def test_a_joker_in_a_sequence_is_asked_about_and_then_shown(server, resume):
    page = resume(three_hands("5h 6h 9c Qh Xr | 4c 9d | 7c Kd", jokers=1, sequences=True))
    click(page, "9c", "Xr")
    press(page, "play")  # No rule here reads suits, so any nine will do.
    resume(three_hands("5h 6h 9c Qh Xr | 4c 9d | 7c Kd", jokers=1, sequences=True), page)
    click(page, "9c", "5h", "6h")
    assert raised(page) == ["5h", "6h", "Xr"]
    page.click("#controls [name=play]")
    expect(page.locator("#prompt")).to_have_text("What does the joker stand for?")
    expect(page.locator("#controls .answer")).to_have_text(["4♥", "7♥"])
    expect(page.locator("#controls .answer").first).to_be_focused()
    expect(page.locator("#controls .answer :text('4♥')")).to_have_css("color", "rgb(200, 32, 47)")
    press(page, "answer")
    assert record_of(server, page.url).actions[-1] == president.Play(0, "5h 6h Xr=4h")
    expect(page.locator("#pile img").first).to_have_attribute("alt", "red joker = four of hearts")
    expect(page.locator("#pile img").first).not_to_have_js_property("naturalWidth", 0)


def test_a_lock_and_a_reversal_are_shown_and_a_refusal_says_why(resume):
    played = ["0 play 3h", "1 play 5h", "2 play Jh"]
    house_rules = [rules.SuitLock(), rules.RankReverses()]
    page = resume(three_hands("3h 4c 6h Qh | 5h 9d | Jh Kd", *played, house_rules=house_rules))
    expect(page.locator("#marks")).to_have_text("Suits locked")
    expect(page.locator("#contract")).to_have_text("Reversed for this trick")
    assert (cards(page), cards(page, ".playable")) == (["Qh", "6h", "4c"], ["6h"])
    click(page, "4c")
    page.click("#controls [name=play]")
    expect(page.locator("#toast")).to_have_text("The suits are locked. Play hearts, or pass.")


def test_clicking_both_cards_of_a_pair_selects_it(resume):
    page = resume(three_hands("8c 8d 8s | Kd Ks | 4c 4d Qh", "2 play 4c 4d"))
    click(page, "8c")
    assert raised(page) == ["8c", "8d"]
    click(page, "8d")
    assert raised(page) == ["8c", "8d"]
    click(page, "8s")
    assert raised(page) == ["8c", "8s"]


def test_the_exchange_says_what_went_to_whom(resume):
    config = president.Config(players=4, turn_seconds=None)
    deals = ["Qh | Kc | Ac | 3c", "3c 4c 5c | 6c 7c | 8c 9c | Tc Kd Ad"]
    page = resume(match(president, config, "0 play Qh", "1 play Kc", "2 play Ac", deals=deals))
    expect(page.locator("#prompt")).to_have_text("Give any 2 cards to Duarte.")
    assert (cards(page, "[data-tag=new]"), page.locator("#pile img").count()) == (["Kd", "Ad"], 0)
    click(page, "3c", "4c")
    press(page, "give")
    told = "Duarte had to give K♦ A♦ to Ana. Ana gave 3♣ 4♣ to Duarte."
    expect(page.locator("#latest")).to_have_text(told)
    assert (cards(page, "[data-tag=new]"), page.locator("#pile img").count()) == (["Kd", "Ad"], 0)


def test_a_double_click_on_the_last_move_stays_at_the_ranked_results(resume):
    page = resume(three_hands("Kc | Qh | 3c", "1 play Qh", "2 pass"))
    click(page, "Kc")
    press(page, "play")
    for button in ("again", "new"):
        expect(page.locator(f"#offers [name={button}]")).to_be_enabled()
        page.dispatch_event(f"#offers [name={button}]", "click", {"detail": 2})
    page.click("#show-menu")
    expect(page.locator("#menu #people")).to_be_visible()
    expect(page.locator("#standings li")).to_have_text(["1Rui2", "2Ana1", f"3{NAMES[2]}0"])


def crowded_tables():
    festa = king.Config(schedule=["festa"], allow_no_trump=True, turn_seconds=999)
    owned = attrs.evolve(festa, first_dealer=3)
    eight = president.Config(players=8, turn_seconds=999)
    wild = attrs.evolve(eight, players=3, jokers=2, sequences=True)
    twelve = attrs.evolve(eight, players=12, decks=2)
    return {
        "trick": played_on(
            match(king, attrs.evolve(festa, schedule=["no_king"])), lambda it: it.last_trick
        ),
        "exchange": played_on(match(president, eight), lambda it: it.phase == "exchange"),
        "titles": played_on(match(president, twelve), lambda it: it.deal_number and it.trick),
        "54 cards": match(president, attrs.evolve(twelve, players=2, jokers=4)),
        "offer": match(king, owned, "1 bid 1 down", "2 pass", "3 pass"),
        "declare": match(king, festa, *SALE),
        "festa": match(king, festa, *SALE, "0 declare up notrump lead 0"),
        "three": match(president, wild),
        "eight": match(president, eight),
        "standings": match(president, eight, "abandon"),
    }


def test_nothing_is_cut_off_on_a_small_screen(visit, resume):
    page, faults = visit(language="pt"), {}
    for name, record in crowded_tables().items():
        faults[name] = cut_off(resume(record, page, people=12), *SMALL_SCREENS)
    assert {where: parts for where, parts in faults.items() if parts} == {}


def test_a_refused_option_stops_the_deal_and_stands_by_its_field_until_mended(server, visit):
    page = visit(server.url, PHONE, language="pt")
    link = create(page, "president")
    seconds, why = page.locator("[name=turn_seconds]"), page.locator("#rules [role=alert]")
    seconds.fill("1 min")
    page.click("#start")
    expect(page.locator("#rule-turn_seconds [role=alert]")).to_have_text(
        "Segundos por vez: Indique um número, e não '1 min'."
    )
    expect(seconds).to_be_focused()
    expect(why).to_be_in_viewport()
    expect(seconds).to_have_value("1 min")
    set_option(page, "turn_seconds", "1")
    expect(why).to_have_text("Indique 2 segundos ou mais.")

    set_option(page, "jokers", 4)
    set_option(page, "points", "1,000 500")
    expect(why).to_contain_text(["segundos", "dois baralhos", "'1,000 500'"])
    set_option(page, "decks", 2)
    page.click("[name='points.undo']")
    expect(why).to_have_count(1)
    expect(page.locator("[name=points]")).to_have_value("")
    page.click("#start")
    expect(seconds).to_be_focused()
    assert server.sql("SELECT started FROM tables WHERE id = ?", table_of(link)) == [(0,)]

    set_option(page, "turn_seconds", "60")
    expect(why).to_have_count(0)
    page.fill("[name=rounds]", "5")
    deal(page)
    agreed = president.Config(turn_seconds=60, jokers=4, decks=2, rounds=5)
    assert record_of(server, link).config == agreed


def test_of_two_who_race_for_a_trick_one_counts_and_the_other_keeps_its_card(server, visit):
    record = three_hands("3c 5c | 4d 6d | Qh", mode="quick", quick_seconds=999)
    table = server.lay(record, NAMES[:3], people=3)
    ana, rui = (return_to(visit(), server, table, name) for name in NAMES[:2])
    picked = [pick(ana), pick(rui)]
    with server.held():
        for page in (ana, rui):
            page.click("#controls [name=play]")
    for page in (ana, rui):
        expect(page.locator("#table")).to_have_attribute("data-actions", "1")
    [first] = server.record(table).actions
    winner, loser = (ana, rui) if first.seat == 0 else (rui, ana)
    expect(loser.locator("#toast")).to_have_text(ENGLISH.text("refusal.stale"))
    expect(winner.locator("#toast")).to_be_hidden()
    expect(winner.locator("#clock")).to_have_text(re.compile(r"^9\d\d$"))
    assert first == president.Play(first.seat, picked[first.seat])
    assert (len(cards(winner)), len(cards(loser))) == (1, 2)


def test_names_stay_text(server, visit):
    names = ["<img src=x>&amp;", '"><b id=x>{name}$&']
    host = visit(server.url)
    link = create(host, "president", names[0])
    guest = sit(return_to(visit(), server, table_of(link)), names[1])
    expect(host.locator("#seats bdi")).to_contain_text(names)
    expect(guest.locator("#waiting")).to_have_text(f"Waiting for {names[0]}…")
    assert host.url == link
    deal(host, guest)
    for page in (host, guest):
        expect(page.locator("#sheet thead th")).to_contain_text(names)
        assert set(names) <= set(page.locator(".seat bdi").all_text_contents())
        assert page.locator("img[src=x], #x").count() == 0


def test_two_copies_of_a_card_jump_in_and_one_card_is_handed_on(resume):
    options = {"decks": 2, "jump_in": True, "house_rules": [rules.RankHandsOn()]}
    page = resume(
        three_hands("7c 7c 7d 4c 4c 9d | Qh 7h 3c | 5c Kc", "1 play 7h", "1 give Qh", **options)
    )
    click(page, "7c+")
    assert raised(page) == ["7c", "7c+", "7d"]
    press(page, "play")
    expect(page.locator("#prompt")).to_contain_text("3 to go")
    click(page, "4c")
    assert raised(page) == ["4c"]
    press(page, "give")
    assert (cards(page), raised(page)) == (["4c", "9d"], [])


def test_a_contract_is_chosen_from_a_list(resume):
    page = resume(match(king, attrs.evolve(king.PRESETS["turkish"], dealer_leads=True)), size=PHONE)
    page.select_option("#controls select", label="Trumps, hearts")
    press(page, "choose")
    expect(page.locator("#contract")).to_contain_text("hearts")


def test_a_bot_jumps_in_while_a_person_is_to_act(resume):
    record = three_hands("Qh 8c 8d | 4c 5c | 8h 8s", "0 play 8c 8d", jump_in=True)
    page = resume(record, people=2)
    expect(page.locator("#log")).to_contain_text("played 8♥ 8♠")


# These leave the shared server's page, which the next test would have to load again.


OPEN_A_SOCKET = """url => new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onopen = socket.onerror = ({ type }) => resolve(type);
})"""


def test_a_table_is_played_through_a_proxy_and_another_sites_page_is_refused(server, visit, caplog):
    with Proxy(server.port) as proxy:
        page = visit(proxy.url)
        link = create(page, "king")
        deal(page)
        assert link.startswith(proxy.url)
        assert server.sql("SELECT address FROM tables WHERE id = ?", table_of(link)) == [
            ("127.0.0.1",)
        ]
        page.goto(f"{server.url}/cards/back.svg")  # To the proxy's address, this is another site.
        assert page.evaluate(OPEN_A_SOCKET, server.socket_url) == "open"
        assert page.evaluate(OPEN_A_SOCKET, proxy.socket_url) == "error"
    assert caplog.messages == [f"Refused a page of '{server.url}'. If yours, pass --origin."]
    caplog.clear()


@pytest.fixture
def server_to_restart(tmp_path):
    """A server in a process, to kill, and one on a thread that has the same port and file."""
    first, second = Server(tmp_path), LocalServer(tmp_path)
    second.flags, second.port = first.flags, first.port
    first.start()
    with contextlib.ExitStack() as stack:
        stack.callback(first.kill)
        yield first, lambda: (second.start(), stack.callback(second.kill))
    assert first.log.read_text() == f"Open {first.url}/ and stop with Ctrl-C.\n"


def test_a_reload_or_a_killed_server_goes_on_and_the_link_alone_only_watches(
    server_to_restart, visit
):
    server, restart = server_to_restart
    table = server.lay(match(king, king.Config()), NAMES[:4])
    page = return_to(visit(f"{server.url}/cards/back.svg"), server, table, "Ana")
    next_phase(page)
    held, link = cards(page), page.url
    page.reload()
    next_phase(page)
    assert cards(page) == held
    expect(page.locator("#log li")).to_have_count(4)  # The deal, and three cards.
    server.kill()
    expect(page.locator("#toast")).to_contain_text("Connection lost")
    restart()
    expect(page.locator("#toast")).to_be_hidden()
    expect(page.locator("#pile img")).to_have_count(3)
    assert cards(page) == held
    card = pick(page)
    press(page, "play")
    assert record_of(server, link).actions[3] == king.Play(0, card)
    stranger = visit(link)
    expect(stranger.locator("#prompt")).to_contain_text("This table is full.")
    assert cards(stranger) == []


def test_long_names_fit_their_plates_in_a_picture(visit):
    page = visit("about:blank")
    names = ["W" * 40, "Maria da Conceição Albuquerque", "ЖШЩЮ" * 9, "m" * 12]
    page.set_content(pictures.table(king.new_game(seed=1), names=names))
    overlaps = """names => names.map(name =>
        name.getBoundingClientRect().right > name.nextSibling.getBoundingClientRect().left)"""
    assert page.locator("rect + text[text-anchor=start]").evaluate_all(overlaps) == [False] * 4
