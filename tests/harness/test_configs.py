"""``configs`` draws from the classes themselves, so nothing here lists an option or a rule."""

import functools

import attrs
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from cardrules import Rank, king, president, testing
from cardrules.testing import _configs
from tests import toy


def drawn(strategy, count):
    found = []

    @settings(max_examples=count, phases=[Phase.generate], derandomize=True)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


@functools.cache
def many_configs(game):
    return drawn(testing.configs(game), 400)


def constant_fields(values):
    names = attrs.fields_dict(type(values[0]))
    return [name for name in names if len({getattr(value, name) for value in values}) == 1]


def rule_classes(game):
    exported = [getattr(game.rules, name) for name in game.rules.__all__]
    return {each for each in exported if game.rules.Rule in getattr(each, "__mro__", ())[1:]}


@pytest.mark.parametrize("game", [president, king])
def test_every_option_rule_and_parameter_varies(game):
    configs = many_configs(game)
    rules = [rule for config in configs for rule in config.house_rules]
    assert constant_fields(configs) == []
    assert set(map(type, rules)) == rule_classes(game) != set()
    for cls in rule_classes(game):
        assert constant_fields([rule for rule in rules if type(rule) is cls]) == [], cls
    assert any(len(config.house_rules) > 1 for config in configs)


def test_every_field_of_kings_terms_varies():
    schedules = [config.schedule for config in many_configs(king)]
    terms = [each for schedule in schedules for each in schedule if isinstance(each, king.Terms)]
    assert constant_fields(terms) == []


def test_the_game_with_no_house_option_still_comes_up():
    configs = many_configs(president)[:100]
    house = [f.name for f in attrs.fields(president.Config) if f.metadata["origin"] == "house"]
    plain = [
        config
        for config in configs
        if all(getattr(config, name) == getattr(president.Config(), name) for name in house)
    ]
    assert 10 < len(plain) < 70


def test_a_rule_that_is_exported_is_drawn_with_no_other_edit(monkeypatch):
    @attrs.frozen
    class Newcomer(president.rules.Rule):
        rank: Rank
        times: int = 1

    monkeypatch.setattr(president.rules, "Newcomer", Newcomer, raising=False)
    monkeypatch.setattr(president.rules, "__all__", ["Newcomer"])
    monkeypatch.setattr(_configs, "_field_values", _configs._field_values.__wrapped__)
    rules = [rule for each in drawn(testing.configs(president), 50) for rule in each.house_rules]
    assert set(map(type, rules)) == {Newcomer}
    assert constant_fields(rules) == []


@given(testing.configs(president, points=(7, 6, 5, 4, 3, 2, 1), players=st.integers(7, 8)))
def test_the_other_options_fit_those_that_are_given(config):
    assert config.points == (7, 6, 5, 4, 3, 2, 1)


def test_in_a_users_game_only_the_flags_vary():
    assert set(drawn(testing.configs(toy), 10)) == {toy.Config(), toy.Config(swaps=False)}


@given(st.sampled_from([{"jokers": 4}, {"hand_size": 26}, {"hand_size": 6}]), st.data())
def test_a_given_option_gets_the_pack_or_the_table_that_it_needs(given, data):
    config = data.draw(testing.configs(president, **given))
    assert attrs.evolve(config, **given) == config


def test_the_ends_of_each_range_come_up():
    configs = many_configs(president)
    assert {config.players for config in configs} == set(range(2, 13))
    assert {config.jokers for config in configs} == set(range(5))
