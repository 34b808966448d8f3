import contextlib
import os
import re
import signal

import attrs
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from cardrules import king, pictures, president
from cardrules.messages import PORTUGUESE

PHONE = {"viewport": {"width": 360, "height": 660}, "has_touch": True, "is_mobile": True}
CORNER = {"x": 10, "y": 20}
MY_MOVE = "#near.acting, #table[data-phase=over]"


def create(page, game, name="Ana", **options):
    page.click(f"#games label:has([value={game}])")
    page.fill("#create [name=player]", name)
    for option, value in options.items():
        page.select_option(f"[name={option}]", str(value).replace("None", "null"))
    page.click("#create .primary")
    expect(page.locator("#start")).to_be_visible()
    return page.input_value("#link")


def sit(page, name):
    page.fill("#sit input", name)
    page.click("#sit button")
    expect(page.locator("#sit")).to_be_hidden()
    return page


def deal(host, *guests):
    host.click("#start")
    for page in (host, *guests):
        expect(page.locator("#table")).to_be_visible()


def hand(page):
    return page.locator("#hand button").evaluate_all("cards => cards.map(card => card.value)")


def pick(page, which=".playable"):
    card = page.locator(f"#hand {which}").first
    card.click(position=CORNER)
    return card.get_attribute("value")


def press(page, button):
    before = page.get_attribute("#table", "data-actions")
    page.click(f"#controls [name={button}]")
    page.wait_for_selector(f"#table:not([data-actions='{before}'])")


def next_phase(page):
    page.wait_for_selector(MY_MOVE)
    return page.get_attribute("#table", "data-phase")


def play_to_the_end(page):
    """Take the first playable card, and buy or sell every festa that there is a chance to."""
    for _ in range(200):
        phase = next_phase(page)
        if phase == "over":
            return
        if phase == "exchange":
            pick(page, "button:first-child")
            pick(page, "button:last-child")
            press(page, "give")
        elif phase != "play":
            press(page, page.locator("#controls button").last.get_attribute("name"))
        elif page.locator("#hand .playable").count():
            pick(page)
            press(page, "play")
        else:
            press(page, "pass")
    pytest.fail("The match did not end.")


def record_of(server, link):
    return server.record(link.rpartition("/")[2])


def assert_shows_the_result(page, state):
    assert state.is_over
    expect(page.locator("#sheet tfoot td")).to_have_text([str(score) for score in state.scores])
    expect(page.locator("#sheet tbody tr")).to_have_count(len(state.results))
    expect(page.locator(".winners h2")).to_have_count(len(state.winners))


def test_a_whole_king_match_against_bots(server, visit):
    page = visit(server.url)
    link = create(page, "king")
    deal(page)
    play_to_the_end(page)
    record = record_of(server, link)
    assert_shows_the_result(page, record.replay())
    assert len(record.replay().results) == 10
    assert sum(record.replay().scores) == 0
    assert any(isinstance(move, king.Declare) and move.seat == 0 for move in record.actions)


def test_on_a_phone_the_host_ends_a_match_with_no_limit(server, visit):
    page = visit(server.url, **PHONE)
    link = create(page, "president", players=3, rounds="None", turn_seconds="None")
    deal(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    expect(page.locator("#controls [name=play]")).to_be_in_viewport(ratio=1)
    page.click("#show-side")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#end")
    expect(page.locator("#table")).to_have_attribute("data-phase", "over")
    assert record_of(server, link).actions[-1] == president.End()


def test_on_a_phone_a_classic_match_with_its_exchanges(server, visit):
    page = visit(server.url, **PHONE)
    link = create(page, "president", players=3, rounds=3, turn_seconds="None")
    deal(page)
    play_to_the_end(page)
    assert_shows_the_result(page, record_of(server, link).replay())


def test_a_quick_round_to_the_end(own_server, visit):
    server = own_server(pace=0.15)
    page = visit(server.url)
    link = create(page, "president", mode="quick", players=3, rounds=1, quick_seconds=5)
    deal(page)
    expect(page.locator("#clock")).to_have_text(re.compile("^[1-5]$"))
    for _ in range(300):
        if next_phase(page) == "over":
            break
        # The bots race the page, so a card or a button may be gone before it is clicked.
        with contextlib.suppress(PlaywrightTimeout):
            cards = page.locator("#hand .playable[aria-pressed=false]")
            if plays := cards.count():
                cards.first.click(position=CORNER, timeout=500)
            page.click(f"#controls [name={'play' if plays else 'pass'}]", timeout=500)
    record = record_of(server, link)
    assert_shows_the_result(page, record.replay())
    assert any(president.seat_of(action) == 0 for action in record.actions)


@pytest.mark.skipif(os.name != "posix", reason="It holds the server with SIGSTOP.")
def test_of_two_who_race_for_a_trick_one_counts_and_the_other_keeps_its_card(own_server, visit):
    server = own_server(pace=100)
    ana = visit(server.url, locale="pt-PT")
    link = create(ana, "president", mode="quick", quick_seconds="None")
    rui = sit(visit(link, locale="pt-BR"), "Rui")
    deal(ana, rui)
    cards = [pick(ana), pick(rui)]
    server.process.send_signal(signal.SIGSTOP)
    for page in (ana, rui):
        page.click("#controls [name=play]")
    server.process.send_signal(signal.SIGCONT)
    for page in (ana, rui):
        expect(page.locator("#table")).to_have_attribute("data-actions", "1")
    [first] = record_of(server, link).actions
    winner, loser = (ana, rui) if first.seat == 0 else (rui, ana)
    expect(loser.locator("#toast")).to_have_text(PORTUGUESE.text("refusal.stale"))
    expect(winner.locator("#toast")).to_be_hidden()
    assert first == president.Play(first.seat, cards[first.seat])
    assert (len(hand(winner)), len(hand(loser))) == (12, 13)
    assert cards[1 - first.seat] in hand(loser)


def test_a_reload_rejoins_and_the_link_alone_only_watches(server, visit):
    page = visit(server.url)
    link = create(page, "king")
    deal(page)
    next_phase(page)
    held = hand(page)
    page.reload()
    next_phase(page)
    assert hand(page) == held
    expect(page.locator("#log li")).to_have_count(3)
    [token] = [
        value for key, value in page.evaluate("({...localStorage})").items() if "token" in key
    ]
    assert page.url == link
    assert token not in link
    stranger = visit(link)
    expect(stranger.locator("#prompt")).to_have_text("You are watching.")
    assert hand(stranger) == []


def test_a_server_killed_in_mid_trick_goes_on_where_it_was(own_server, visit):
    server = own_server()
    page = visit(server.url)
    link = create(page, "king")
    deal(page)
    next_phase(page)
    held = hand(page)
    expect(page.locator("#pile img")).to_have_count(3)
    server.kill()
    expect(page.locator("#toast")).to_contain_text("Connection lost")
    server.start()
    expect(page.locator("#toast")).to_be_hidden()
    expect(page.locator("#pile img")).to_have_count(3)
    assert hand(page) == held
    card = pick(page)
    press(page, "play")
    assert record_of(server, link).actions[3] == king.Play(0, card)


def test_names_stay_text(server, visit):
    names = ["<img src=x>&amp;", '"><b id=x>{name}$&']
    host = visit(server.url)
    link = create(host, "president", names[0], mode="quick", quick_seconds="None")
    guest = sit(visit(link), names[1])
    expect(host.locator("#seats bdi")).to_contain_text(names)
    expect(guest.locator("#waiting")).to_have_text(f"Waiting for {names[0]}…")
    deal(host, guest)
    for page in (host, guest):
        expect(page.locator("#sheet thead th")).to_contain_text(names)
        assert set(names) <= set(page.locator(".seat bdi").all_text_contents())
        assert page.locator("img[src=x], #x").count() == 0


@pytest.mark.parametrize("game", [president, king])
def test_the_form_has_every_option_and_starts_at_the_defaults(server, visit, game):
    page = visit(server.url)
    link = create(page, game.name)
    assert record_of(server, link).config == game.Config()
    for option in attrs.fields_dict(game.Config):
        assert page.locator(f"#create [name={option}]").count() == 1


def test_long_names_fit_their_plates_in_a_picture(visit):
    page = visit("about:blank")
    names = ["W" * 40, "Maria da Conceição Albuquerque", "ЖШЩЮ" * 9, "m" * 12]
    page.set_content(pictures.table(king.new_game(seed=1), names=names))
    overlaps = """names => names.map(name =>
        name.getBoundingClientRect().right > name.nextSibling.getBoundingClientRect().left)"""
    assert page.locator("rect + text[text-anchor=start]").evaluate_all(overlaps) == [False] * 4
