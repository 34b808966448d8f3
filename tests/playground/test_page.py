"""The playground's own page."""

from urllib.parse import parse_qs, urlencode, urlsplit

import attrs
from playwright.sync_api import expect

from cardrules import Record, king, president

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


def play_to_the_end(page):
    """Play the first card that may be played, or else pass."""
    board = part(page, "board")
    while True:
        page.locator("#near.acting, #standings li").first.wait_for()
        if board.get_attribute("data-phase") == "over":
            return
        before = board.get_attribute("data-actions")
        if (cards := page.locator("#hand .playable")).count():
            cards.first.click(position={"x": 8, "y": 20})
            page.locator("#controls [name=play]").click()
        else:
            page.locator("#controls [name=pass]").click()
        expect(board).not_to_have_attribute("data-actions", before)


def play_by(page, code):
    page.get_by_label("Your rule").fill(code)
    part(page, "rule-play").click()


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
    play_to_the_end(page)

    rules = president.rules
    kept = [rules.SpadeThree(), rules.SequenceRevolution(), rules.SequencesMustClear()]
    uecda = president.PRESETS["uecda"]
    config = attrs.evolve(uecda, rounds=1, house_rules=[rules.RankCloses("7"), *kept])
    played = record(page)
    assert played.config == config
    assert sorted(played.replay().scores) == [1, 2, 3, 4, 5]
    assert made_by_the_python(page)["state"] == president.new_game(config, seed=7)

    shared = read("playground.html#" + urlsplit(page.url).fragment)
    sit(shared)
    assert (record(shared).config, record(shared).seed) == (config, 7)


def test_a_hand_of_king_on_a_phone_by_the_readers_rule(read):
    page = read("playground.html#game=king&seed=7&schedule=no_tricks", **PHONE)
    part(page, "pace").select_option(label="Instant")
    play_by(page, page.get_by_label("Your rule").input_value().replace("Rank.ACE", "Rank.THREE"))
    expect(part(page, "record")).to_contain_text("house_rules: my_rule")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    play_to_the_end(page)

    names = made_by_the_python(page)
    played = record(page, rules=[names["MyRule"]])
    assert played.config == names["config"]
    assert played.replay().is_over
    opening = played.actions[0]
    threes = [card for card in names["state"].hands[opening.seat] if str(card).startswith("3")]
    assert opening in [king.Play(opening.seat, card) for card in threes]
    assert set(parse_qs(urlsplit(page.url).fragment)) == {"game", "seed", "schedule"}


def test_a_faulty_rule_is_explained_and_an_endless_one_can_be_stopped(read):
    page = read("playground.html#game=president&seed=7")
    rule = page.get_by_label("Your rule").input_value()
    sit(page)
    for code, told in [
        ("class (", "SyntaxError"),
        ("x = 1", "There is no rule here."),
        (rule.replace("@attrs.frozen", ""), "Put @attrs.frozen on MyRule."),
    ]:
        play_by(page, code)
        expect(page.locator(".error")).to_contain_text(told)
        expect(part(page, "board")).to_be_visible()
    play_by(page, rule.replace("play.rank", "play.rnak"))
    expect(page.locator(".error")).to_contain_text("The rule my_rule failed in effects().")

    endless = f"{rule}\nprint('Here we go.')\nwhile True: pass"
    play_by(page, endless)
    expect(page.locator(".output")).to_contain_text("Here we go.")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".error")).to_have_text("Stopped.")
    assert page.get_by_label("Your rule").input_value() == endless
    sit(page)
    assert record(page).config == president.Config()


def test_a_link_runs_no_code(read):
    code = "print('It', 'ran.')"
    links = [{name: code} for name in ("rule", "seed", "preset", "rounds")]
    links += [{"house_rules": "this:Rule"}, {"jokers": "<img src=x onerror=alert(1)>"}]
    page = read("playground.html#" + urlencode({"game": "president", **links[0]}))
    expect(page.locator(".output")).to_contain_text("This link sets")
    assert not page.workers
    assert not any("pyodide" in url for url in read.requests)
    for link in links:
        page.evaluate("text => location.hash = text", urlencode({"game": "president", **link}))
        part(page, "play").click()
        expect(page.locator(".output")).to_contain_text("The link's choices were set aside.")
        assert page.locator(".output .text, .output img").count() == 0
        assert code not in page.get_by_label("Your rule").input_value()
    sit(page)
    assert record(page).config == president.Config()
