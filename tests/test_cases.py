"""The positions in ``cases/``, whose README gives the format."""

import tomllib
from pathlib import Path

import pytest

import cardrules
from cardrules import king, president


def load(game):
    for path in sorted((Path(__file__).parent / "cases").glob(f"{game.name}*.toml")):
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]:
            yield pytest.param(game, case, id=case["name"])


def take(state, line):
    text, _, code = line.partition(" ! ")
    text, checks_turn, seats = text.partition(" > ")
    text, _, times = text.partition(" * ")
    action = state.game.parse_action(text)
    if code:
        with pytest.raises(cardrules.IllegalAction) as refused:
            cardrules.apply(state, action)
        assert refused.value.code == code, line
        assert cardrules.why_illegal(state, action) == refused.value
        return state
    for _ in range(int(times or 1)):
        state = cardrules.apply(state, action)
    if checks_turn:
        assert state.to_act == tuple(map(int, seats.split())), line
    return state


def config_of(game, written):
    """A house rule is written as its class's name with its fields, and terms as their fields."""
    options = {name: None if value == "none" else value for name, value in written.items()}
    if rules := options.get("house_rules"):
        options["house_rules"] = [getattr(game.rules, name)(**fields) for name, fields in rules]
    if schedule := options.get("schedule"):
        options["schedule"] = [
            game.Terms(**each) if isinstance(each, dict) else each for each in schedule
        ]
    return game.Config(**options)


@pytest.mark.parametrize(("game", "case"), [*load(president), *load(king)])
def test_case(game, case):
    deals = [deal.split("|") for deal in case.get("deals", ())]
    state = game.new_game(config_of(game, case["config"]), seed=0, deals=deals)
    for line in case["steps"]:
        state = take(state, line)
    if "phase" in case:
        assert state.phase == case["phase"]
    if "scores" in case:
        assert state.scores == tuple(case["scores"])
    if "hands" in case:
        hands = [sorted(cardrules.parse_cards(hand)) for hand in case["hands"].split("|")]
        assert list(map(list, state.hands)) == hands
