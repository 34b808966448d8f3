"""The playground's own page."""

from urllib.parse import urlencode, urlsplit

import attrs
from playwright.sync_api import expect

from cardrules import king, president
from tests.playground.pages import (
    KING_RULE,
    PHONE,
    PRESIDENT_RULE,
    editor,
    made_by_the_python,
    moves,
    part,
    play_by,
    record,
    sit,
    take_turns,
    wait_for_my_turn,
)

LINK_OF_0_2_0 = "game=president&preset=uecda&seed=7&rounds=3"


def test_a_round_of_president_by_a_preset_and_house_rules(read):
    page = read("playground.html#game=president&seed=7")
    part(page, "preset").select_option("uecda")
    assert not page.workers
    sit(page)
    page.get_by_text("House rules and options").click()
    page.locator("[name=suit_lock]").uncheck()
    expect(part(page, "record")).not_to_contain_text("suit_lock")
    page.locator("[name='rank_closes.rank']").select_option(label="7")
    expect(part(page, "record")).to_contain_text("rank=7")
    for rounds, shown in [("0", page.locator(".error")), ("1", part(page, "python"))]:
        page.locator("[name=rounds]").fill(rounds)
        page.keyboard.press("Enter")
        expect(shown).to_contain_text("rounds")
    take_turns(page)

    rules = president.rules
    kept = [rules.SpadeThree(), rules.SequenceRevolution(), rules.SequencesMustClear()]
    uecda = president.PRESETS["uecda"]
    config = attrs.evolve(uecda, rounds=1, house_rules=[rules.RankCloses("7"), *kept])
    played = record(page)
    assert played.config == config
    assert sorted(played.replay().scores) == [1, 2, 3, 4, 5]
    assert made_by_the_python(page)["state"] == president.new_game(config, seed=7)

    shared = urlsplit(page.url).fragment
    page.evaluate("localStorage.clear()")
    for link, wanted in [(LINK_OF_0_2_0, attrs.evolve(uecda, rounds=3)), (shared, config)]:
        page.evaluate("text => location.hash = text", link)
        sit(page)
        assert (record(page).config, record(page).seed) == (wanted, 7)


def test_a_hand_of_king_on_a_phone_by_the_readers_rule(read):
    page = read("playground.html#game=king&seed=7&schedule=no_tricks", **PHONE)
    part(page, "pace").select_option(label="Instant")
    play_by(page, KING_RULE.replace("Rank.ACE", "Rank.THREE"))
    expect(part(page, "record")).to_contain_text("house_rules: my_rule")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    take_turns(page)

    names = made_by_the_python(page)
    played = record(page, rules=[names["MyRule"]])
    assert played.config == names["config"]
    assert played.replay().is_over
    opening = played.actions[0]
    threes = [card for card in names["state"].hands[opening.seat] if str(card).startswith("3")]
    assert opening in [king.Play(opening.seat, card) for card in threes]


def test_the_match_goes_on_beside_the_error_of_a_faulty_rule(read):
    page = read("playground.html#game=president&seed=7")
    sit(page)
    take_turns(page, 2)
    before, address = moves(page), page.url
    for old, new, told in [
        ("Rank.TEN", "Rank.SEVN", "The rule my_rule failed in effects()."),
        ("Close()", "Clse()", "line 13"),
        ("class MyRule", "class", "SyntaxError"),
        ("(president.rules.Rule)", "", "There is no rule here."),
        ("@attrs.frozen", "", "Put @attrs.frozen on MyRule."),
        ("from cardrules", "from cardrule", "Did you mean cardrules?"),
    ]:
        play_by(page, PRESIDENT_RULE.replace(old, new))
        expect(page.locator(".error")).to_contain_text(told)
        expect(part(page, "rule-state")).to_contain_text("not in play")
        assert (moves(page), page.url) == (before, address)

    endless = PRESIDENT_RULE.replace("yield", "print('Here we go.')\n            while True: _ =")
    play_by(page, endless)
    expect(page.locator(".output")).to_contain_text("Here we go.")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".error")).to_have_text("Stopped.")
    take_turns(page, 1)
    assert moves(page)[: len(before)] == before != moves(page)
    assert record(page).config == president.Config()
    assert editor(page).input_value() == endless


def test_a_rule_that_fails_later_halts_its_match_and_costs_no_other(read):
    page = read("playground.html#game=president&seed=7")
    sit(page)
    take_turns(page, 1)
    before = moves(page)
    missed_by_the_trial = "from in_browser import match\nmatch.TRIAL_MOVES = 0\n"
    play_by(page, missed_by_the_trial + PRESIDENT_RULE.replace("Rank.TEN", "Rank.SEVN"))
    expect(page.locator(".error")).to_contain_text("SEVN")
    expect(page.locator("#prompt")).to_contain_text("this match cannot go on")
    expect(part(page, "rule-state")).to_contain_text("failed")

    part(page, "earlier").select_option(label=f"President, seed 7, move {len(before) + 1}")
    wait_for_my_turn(page)
    assert moves(page) == before

    play_by(page, missed_by_the_trial + PRESIDENT_RULE.replace("Rank.TEN", "all(iter(object, 0))"))
    expect(part(page, "rule-state")).to_contain_text("played by this rule")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".error")).to_have_text("Stopped.")
    expect(part(page, "earlier")).to_contain_text("seed 7")


def test_a_links_options_are_only_text(read):
    code = "print('It', 'ran.')"
    links = [{name: code} for name in ("rounds", "seed", "preset")]
    links += [{"house_rules": "this:Rule"}, {"jokers": "<img src=x onerror=alert(1)>"}]
    page = read("playground.html#" + urlencode({"game": "president", **links[0]}))
    expect(page.locator(".output")).to_contain_text("This link sets")
    assert not page.workers
    assert not any("pyodide" in url for url in read.requests)
    for link in links:
        page.evaluate("text => location.hash = text", urlencode({"game": "president", **link}))
        expect(page.locator(".error")).to_have_count(0)
        part(page, "play").click()
        expect(page.locator(".output")).to_contain_text("Those choices were set aside.")
        assert page.locator(".output .text, .output img").count() == 0
    sit(page)
    assert record(page).config == president.Config()
