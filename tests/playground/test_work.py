"""The reader's rules and matches outlast a reload, another tab and a link."""

import re
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.playground.pages import (
    KING_RULE,
    PRESIDENT_RULE,
    another_tab,
    editor,
    moves,
    part,
    play_by,
    take_turns,
    wait_for_my_turn,
)

NINES = PRESIDENT_RULE.replace("Rank.TEN", "Rank.NINE")
FORBID_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {
  get() {
    if (new Error().stack.includes("/playground/")) throw new DOMException("", "SecurityError");
    return { getItem: () => null, removeItem() {} };  // The theme's scripts expect no refusal.
  },
});
"""
FILL_STORAGE = """
for (const store of [localStorage, sessionStorage]) {
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try { store.setItem(size, "x".repeat(size)); } catch {}
  }
}
"""


def link_with(rule):
    return "playground.html#" + urlencode({"game": "president", "seed": 3, "rule": rule})


def drafts(page):
    """The text of each draft in the list."""
    choose, texts = part(page, "drafts").locator("select"), []
    for index in range(choose.locator("option").count()):
        choose.select_option(index=index)
        texts.append(editor(page).input_value())
    return texts


def test_the_rule_and_the_match_outlast_a_reload_the_guide_and_a_link(read):
    page = read("playground.html#game=president&seed=7")
    part(page, "pace").select_option(label="Instant")
    play_by(page, NINES)
    take_turns(page, 2)
    before, unapplied = moves(page), f"{NINES}\n# To do"
    editor(page).fill(unapplied)
    expect(part(page, "rule-state")).to_contain_text("This draft is not in play.")

    def assert_all_is_kept(page):
        wait_for_my_turn(page)
        assert moves(page) == before
        assert NINES in part(page, "python").text_content()
        assert editor(page).input_value() == unapplied

    page.reload()
    assert_all_is_kept(page)
    page.locator("article a[href='guides/house-rule.html']").click()
    page.wait_for_url("**/house-rule.html")
    page.go_back()
    assert_all_is_kept(page)

    later = another_tab(page, "playground.html")
    expect(editor(later)).to_have_value(unapplied)
    assert not later.workers
    later.evaluate("link => location.href = link", link_with("# A friend's"))
    expect(editor(later)).to_have_value("# A friend's")
    part(later, "earlier").select_option(index=1)
    part(later, "drafts").locator("select").select_option(index=1)
    assert_all_is_kept(later)
    take_turns(later, 1)
    assert moves(page) == before


def test_a_link_carries_the_rule_which_runs_only_when_asked(read):
    rule = f"{NINES}\nprint('It ran.')  # </textarea><img src=x> & ♠ 100% +"
    author = read("playground.html#game=president&seed=7")
    play_by(author, rule)
    expect(part(author, "rule-state")).to_contain_text("played by this rule")
    author.locator("h1 .headerlink").dispatch_event("click")
    expect(author).to_have_url(re.compile("rule="))
    link, python = urlsplit(author.url).fragment, part(author, "python").text_content()
    author.close()

    page = read(f"playground.html#{link}")
    for _ in range(2):
        expect(editor(page)).to_have_value(rule)
        expect(part(page, "offer")).to_be_visible()
        expect(part(page, "from-link")).to_be_visible()
        assert not page.workers
        page.reload()
    for begin in (page.get_by_role("button", name="Play without the link's").click, page.reload):
        begin()
        expect(part(page, "python")).to_contain_text("president.Config()")
        expect(part(page, "offer")).to_be_visible()
        expect(page.locator(".output")).to_be_empty()

    part(page, "rule-play").click()
    expect(page.locator(".output")).to_have_text("It ran.")
    expect(part(page, "python")).to_have_text(python)
    expect(part(page, "offer")).to_be_hidden()
    assert page.locator("img[src=x]").count() == 0


def test_each_game_and_each_tab_keeps_its_draft(read):
    first = read("playground.html")
    editor(first).fill("# President")
    part(first, "game").select_option("king")
    expect(editor(first)).to_have_value(KING_RULE)
    editor(first).fill("# First tab")
    second = another_tab(first, "playground.html#game=king")
    expect(editor(second)).to_have_value("# First tab")
    editor(second).fill("# Second tab")
    for page, text in [(first, "# First tab"), (second, "# Second tab")]:
        page.reload()
        expect(editor(page)).to_have_value(text)

    first.close()
    later = another_tab(second, "playground.html")
    second.close()
    expect(editor(later)).to_have_value("# President")
    part(later, "game").select_option("king")
    assert drafts(later) == ["# Second tab", "# First tab", KING_RULE]


def test_links_overwrite_no_draft_and_an_emptied_one_goes(read):
    page = read("playground.html")
    editor(page).fill("# Mine")
    page = another_tab(page, link_with("# Ana's"))
    editor(page).press("End")
    editor(page).press_sequentially(", edited")
    page.reload()
    expect(editor(page)).to_have_value("# Ana's, edited")
    expect(part(page, "from-link")).to_be_visible()

    page = another_tab(page, link_with("# Bia's"))
    assert drafts(page) == ["# Bia's", "# Ana's, edited", "# Mine", PRESIDENT_RULE]
    expect(part(page, "from-link")).to_be_hidden()
    part(page, "read").click()
    editor(page).fill("")
    expect(part(page, "rule-play")).to_be_disabled()
    part(page, "drafts").locator("select").select_option(label="The example")
    assert drafts(page) == ["# Ana's, edited", "# Mine", PRESIDENT_RULE]


@pytest.mark.parametrize("script", [FORBID_STORAGE, FILL_STORAGE], ids=["forbidden", "full"])
def test_without_storage_the_page_works_and_warns(read, script):
    page = read("playground.html")
    expect(part(page, "unsaved")).to_be_hidden()
    page.context.add_init_script(script)
    page.reload()
    editor(page).fill(NINES)
    expect(part(page, "unsaved")).to_be_visible()
    for game, text in [("king", KING_RULE), ("president", NINES)]:
        part(page, "game").select_option(game)
        expect(editor(page)).to_have_value(text)
