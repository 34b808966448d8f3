"""``check_rule`` passes a sound rule, and catches each way of being unsound."""

import itertools
import random

import attrs
import pytest

from cardrules import ConfigError, IllegalAction, Rank, Suit, king, president, testing
from cardrules.president import rules
from cardrules.testing import _rules
from tests.sizes import deep

SHORT = president.Config(rounds=1)


@pytest.mark.parametrize("config", [SHORT, deep(None)])
def test_a_sound_rule_passes_although_pickle_cannot_find_its_class(config):
    @attrs.frozen
    class HeartsBurn(rules.Rule):
        rank: Rank = Rank.TEN
        reads_suits = True

        def effects(self, pile, play):
            if play.rank is self.rank and Suit.HEARTS in play.suits:
                yield rules.Close()

    testing.check_rule(HeartsBurn(), config, matches=3)


def by_luck():
    rng = random.Random(0)
    return lambda: rng.random() < 0.05


def by_counting():
    calls = itertools.count(1)
    return lambda: next(calls) % 7 == 0


def once():
    calls = itertools.count()
    return lambda: next(calls) == 0


@pytest.mark.parametrize("source", [by_luck, by_counting, once])
@pytest.mark.parametrize("hook", ["allows", "effects"])
def test_a_hook_that_is_not_pure_is_caught(hook, source):
    fires = source()
    hooks = {
        "allows": lambda self, pile, play: fires(),
        "effects": lambda self, pile, play: [rules.Close()] * fires(),
    }
    rule = attrs.frozen(type("Moody", (rules.Rule,), {hook: hooks[hook]}))()
    with pytest.raises(testing.InvariantError, match=rf"must be pure, but {hook}\(\) of moody"):
        testing.check_rule(rule, SHORT, matches=1)


def a_duty(fires):
    @attrs.frozen
    class ClubsFirst(king.rules.Rule):
        def demands(self, trick):
            if fires():
                yield king.rules.Demand("2c 3c 4c", king.Refusal.MUST_SHED, "Play a low club.")

    return ClubsFirst()


def test_a_rule_of_king_is_checked_too():
    testing.check_rule(a_duty(lambda: True), matches=2)
    with pytest.raises(testing.InvariantError, match=r"pure, but demands\(\) of clubs_first"):
        testing.check_rule(a_duty(by_counting()), matches=1)


def test_one_of_our_own_rules_passes():
    testing.check_rule(rules.SuitLock(), SHORT, matches=1)


def test_a_hook_that_raises_is_reported_with_its_name_and_a_record():
    @attrs.frozen
    class Careless(rules.Rule):
        limit: int = 3

        def effects(self, pile, play):
            return [rules.Close()] * (pile.top.count > self.limit)

    told = r"(?s)careless failed in effects.*AttributeError.*house_rules: careless\(limit=2\)"
    with pytest.raises(testing.InvariantError, match=told):
        testing.check_rule(Careless(2), SHORT, matches=1)


def test_a_rule_that_cannot_be_stored_is_caught():
    @attrs.frozen
    class Opaque(rules.Rule):
        test: object = print

    with pytest.raises(testing.InvariantError, match=r"JSON cannot hold Opaque\.test"):
        testing.check_rule(Opaque(len), SHORT, matches=1)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["suit_lock"], "rule takes"),
        ([rules.SuitLock], r"Write SuitLock\(\)"),
        ([rules.SuitLock(), king.Config()], "config takes a president.Config"),
    ],
)
def test_a_wrong_argument_is_named(arguments, told):
    with pytest.raises(ConfigError, match=told):
        testing.check_rule(*arguments)


NO = IllegalAction(president.Refusal.TOO_WEAK, "No.")


def rule_with(base=rules.Rule, **hooks):
    return attrs.frozen(type("Mine", (base,), hooks))()


@pytest.fixture(params=[5_000, deep(_rules._MOST_QUESTIONS)])
def questions(request, monkeypatch):
    """A hook that never acts is asked every one of them."""
    monkeypatch.setattr(_rules, "_MOST_QUESTIONS", request.param)


@pytest.mark.usefixtures("questions")
@pytest.mark.parametrize(
    "hooks",
    [
        {},
        {"effects": lambda self, pile, play: [rules.Close()] * (play.rank == "T")},
        {"refuses": lambda self, pile, play: NO if pile.top is None else None},
        {"refuses": lambda self, pile, play: NO if play.count != pile.top.count else None},
    ],
)
def test_a_rule_that_changes_nothing_fails_with_the_likely_causes(hooks):
    with pytest.raises(testing.InvariantError, match=r"(?s)changes nothing.*Rank\.TEN.*opening"):
        testing.check_rule(rule_with(**hooks), SHORT, matches=1)


@pytest.mark.usefixtures("questions")
def test_a_duty_that_changes_nothing_fails():
    with pytest.raises(testing.InvariantError, match=r"(?s)changes nothing.*Suit\.HEARTS"):
        testing.check_rule(a_duty(lambda: False), matches=1)


@pytest.mark.usefixtures("questions")
def test_an_idle_hook_beside_one_that_acts_is_named():
    rule = rule_with(rules.RankCloses, fouls=lambda self, pile, play: play.rank == "T")
    with pytest.warns(UserWarning, match=r"fouls\(\) of mine never changed"):
        testing.check_rule(rule, SHORT, matches=1)


def test_a_hook_that_yields_may_not_return_its_effects():
    def effects(self, pile, play):
        if play.count == 1:
            return [rules.Close()]
        yield rules.Skip()

    with pytest.raises(testing.InvariantError, match=r"cannot also return \[Close\(\)\]"):
        testing.check_rule(rule_with(effects=effects), SHORT, matches=1)


@pytest.mark.parametrize("config", [SHORT, deep(None)])
def test_allows_written_as_a_ban_points_to_refuses(config):
    no_kings = rule_with(allows=lambda self, pile, play: play.rank is not Rank.KING)
    with pytest.raises(testing.InvariantError, match=r"lets through 9\d%.*refuses"):
        testing.check_rule(no_kings, config, matches=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rule",
    [
        rules.SpadeThree(),
        deep(rules.SequenceRevolution(13)),
        deep(rules.SequencesMustClear()),
        deep(rules.JokerBeatsAll()),
        deep(rules.TwoBeatsMore(any_count=False)),
        king.rules.MustOvertrump(),
        deep(king.rules.MustDrop()),
    ],
    ids=repr,
)
def test_a_rule_that_seldom_acts_passes_in_one_match(rule):
    testing.check_rule(rule, matches=1)


def test_a_rule_is_checked_with_its_fields_converted():
    @attrs.frozen
    class Burns(rules.Rule):
        ranks: tuple[Rank, ...]

        def effects(self, pile, play):
            return [rules.Close()] * (play.rank in self.ranks)

    testing.check_rule(Burns(["T"]), SHORT, matches=1)
