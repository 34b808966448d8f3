"""What a reader does on the playground's page."""

import math
from urllib.parse import urljoin

from playwright.sync_api import expect

from cardrules import Record
from tests.playground.conftest import DOCS

PRESIDENT_RULE, KING_RULE = (
    (DOCS / "_playground" / "first_rules" / name).read_text(encoding="utf-8").rstrip()
    for name in ("president.py", "king.py")
)
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def part(page, name):
    return page.locator(f"[data-part={name}]")


def sit(page):
    part(page, "pace").select_option(label="Instant")
    part(page, "play").click()
    expect(part(page, "board")).to_be_visible()


def made_by_the_python(page):
    names = {}
    exec(part(page, "python").text_content(), names)
    return names


def record(page, **more):
    return Record.parse(part(page, "record").text_content(), **more)


def moves(page):
    return [line for line in part(page, "record").text_content().splitlines() if line[:1].isdigit()]


def wait_for_my_turn(page):
    """Returns False if the match has ended instead."""
    expect(part(page, "board")).to_be_visible()
    page.locator("#near.acting, #standings li").first.wait_for()
    return part(page, "board").get_attribute("data-phase") != "over"


def take_turns(page, most=math.inf):
    """Play the first card that may be played, or else pass."""
    board = part(page, "board")
    while wait_for_my_turn(page) and (most := most - 1) >= 0:
        before = board.get_attribute("data-actions")
        if (cards := page.locator("#hand .playable")).count():
            cards.first.click(position={"x": 8, "y": 20})
            page.locator("#controls [name=play]").click()
        else:
            page.locator("#controls [name=pass]").click()
        expect(board).not_to_have_attribute("data-actions", before)


def editor(page):
    return page.get_by_label("Your rule")


def play_by(page, code):
    editor(page).fill(code)
    part(page, "rule-play").click()


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(urljoin(page.url, address))
    return tab
