"""The playground's Python, called without a browser."""

import itertools
from importlib import import_module

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import Record, RuleError, king, lobby, president, testing
from tests.playground.conftest import DOCS
from tests.playground.pages import KING_RULE, PRESIDENT_RULE


@pytest.fixture(scope="module")
def match():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(DOCS / "_playground")
        patch.syspath_prepend(DOCS.parent / "examples")
        yield import_module("in_browser.match")


@pytest.mark.parametrize(("game", "preset"), [(president, ""), (president, "uecda"), (king, "")])
@settings(max_examples=25)
@given(data=st.data())
def test_the_python_and_the_link_both_make_the_match(match, game, preset, data):
    config = data.draw(testing.configs(game))
    settings = lobby.describe(game, config, defaults=True)
    texts = {each.name: each.text for each in settings if not each.is_rule}
    texts["house_rules"] = " ".join(each.text for each in settings if each.is_rule) or "empty"
    dealt = match.deal(game.name, preset, {}, "7", change=texts)
    names = {}
    exec(dealt["python"], names)
    assert names["state"] == game.new_game(config, seed=7)
    linked = match.deal(game.name, preset, dealt["options"], "7")
    assert Record.parse(linked["record"]).config == config


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (president, {"mode": "quick", "players": "8", "rounds": "2"}),
        (king, {"schedule": "festa"}),
        (president, {"players": "12", "decks": "2", "jump_in": "true", "rounds": "1"}),
        (king, {"schedule": "no_men no_king", "free_order": "true"}),
    ],
)
def test_a_match_ends_with_no_clock(match, game, options):
    shown = match.deal(game.name, "", options, "7")
    while not (state := Record.parse(shown["record"]).replay()).is_over:
        if shown["pause"] is None:
            move = game.view(state, 0).legal_actions[-1]
            shown = match.act(str(move), shown["frame"]["ticket"])
        else:
            shown = match.move_bot()
    assert shown["pause"] is None


def test_an_illegal_move_is_explained(match):
    # With this seed, seat 1 opens.
    ticket = match.deal("president", "", {}, "7")["frame"]["ticket"]
    assert "turn" in match.act("0 pass", ticket)["refusal"]


@pytest.mark.parametrize("game", ["president", "king"])
def test_a_resumed_match_goes_on_as_it_would_have(match, game):
    shown = match.deal(game, "", {}, "7")
    seen = [shown]
    for _ in range(30):
        if shown["pause"] is None:
            record = Record.parse(shown["record"])
            move = record.game.view(record.replay(), 0).legal_actions[0]
            shown = match.act(str(move), shown["frame"]["ticket"])
        else:
            shown = match.move_bot()
        seen.append(shown)
    for before, after in itertools.pairwise(seen):
        resumed = match.deal(game, "", {}, "7", moves=before["moves"])
        assert resumed["frame"]["view"] == before["frame"]["view"]
        if resumed["pause"] is not None:
            assert match.move_bot()["record"] == after["record"]


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("president", PRESIDENT_RULE.replace("play.rank is Rank.TEN", "play.count > 2 and oops")),
        ("king", KING_RULE.replace("Rank.ACE", "(trick.trump and oops)")),
    ],
    ids=["on three of a kind", "under trumps"],
)
def test_a_fault_that_would_come_late_is_found_before_the_deal(match, game, rule):
    with pytest.raises(RuleError, match="oops"):
        match.deal(game, "", {}, "7", rule)
