"""How a config takes a user's rule: its fields, its hooks' names, and answers of its own."""

import dataclasses
import random
from collections.abc import Mapping, Sequence
from typing import Literal

import attrs
import pytest

import cardrules
from cardrules import Card, ConfigError, Rank, Record, Suit, king, president
from cardrules.president import rules
from tests.helpers import after

DEAL = "Tc 3c | Kd 4c | 5c 6c"


def with_field(kind, **options):
    members = {"held": attrs.field(**options), "__annotations__": {"held": kind}}
    return attrs.frozen(type("Holds", (rules.Rule,), members))


def closes_on_a_ten(config):
    return after(president.new_game(config, deals=[DEAL]), "0 play Tc").to_act == (0,)


@attrs.frozen
class Price:
    rank: Rank


@pytest.mark.parametrize("frozen", [attrs.frozen, dataclasses.dataclass(frozen=True)])
def test_a_rank_given_as_text_counts_before_a_save_and_after(frozen):
    @frozen
    class Burns(rules.Rule):
        ranks: tuple[Rank, ...]

        def effects(self, pile, play):
            return [rules.Close()] * (play.rank in self.ranks)

    config = president.Config(players=3, house_rules=[Burns(("T",))])
    loaded = Record.parse(str(Record.start(president, config, seed=0)), rules=[Burns]).config
    assert closes_on_a_ten(config)
    assert closes_on_a_ten(loaded)


@pytest.mark.parametrize(
    ("kind", "given", "held"),
    [
        (Rank, 10, Rank.TEN),
        (Rank | None, "T", Rank.TEN),
        (Rank | None, None, None),
        (Suit, "h", Suit.HEARTS),
        (Card, "Qh", Card("Qh")),
        (str, Suit.HEARTS, "hearts"),
        (float, 2, 2),
        (Literal["a", "b"], "b", "b"),
        (tuple[Rank, ...], "T J", (Rank.TEN, Rank.JACK)),
        (Sequence[Rank], ["T"], (Rank.TEN,)),
        (frozenset[Suit], ("s",), frozenset({Suit.SPADES})),
        (tuple[Rank, int], ["T", 2], (Rank.TEN, 2)),
        (Mapping[Rank, int], {"T": 2}, {Rank.TEN: 2}),
        (Price, Price("T"), Price(Rank.TEN)),
    ],
)
def test_a_field_becomes_what_its_annotation_says(kind, given, held):
    cls = with_field(kind)
    config = president.Config(house_rules=[cls(given)])
    loaded = cardrules.from_json(cardrules.to_json(config), rules=[cls])
    assert repr(config.house_rules[0].held) == repr(loaded.house_rules[0].held) == repr(held)


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        (Rank, "Z"),
        (Rank, None),
        (int, "3"),
        (int, 2.5),
        (int, True),
        (bool, "false"),
        (str, 3),
        (Literal["a"], "b"),
        (tuple[str, ...], "abc"),
        (tuple[Rank, ...], Rank.TEN),
        (tuple[int, int], (1,)),
        (Price, "T"),
    ],
)
def test_a_field_that_cannot_be_converted_is_refused(kind, given):
    with pytest.raises(ConfigError, match=r"Holds\.held is annotated as"):
        president.Config(house_rules=[with_field(kind)(given)])


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        (with_field(int, converter=lambda n: n + 1)(1), "that changes them"),
        (with_field(Rank, converter=Rank.parse)("T"), "refuses them"),
        (with_field(list[Rank])((Rank.TEN,)), "Annotate it as a tuple"),
    ],
)
def test_a_rule_that_would_not_load_as_it_was_saved_is_refused(rule, told):
    with pytest.raises(ConfigError, match=told):
        president.Config(house_rules=[rule])


@pytest.mark.parametrize(
    ("game", "base", "names"),
    [
        (president, rules.Rule, ["effects", "refuse"]),
        (president, rules.Rule, ["effects", "forbids"]),
        (president, rules.RankCloses, ["effect"]),
        (king, king.rules.MustTrump, ["demand"]),
    ],
)
def test_a_misspelt_hook_is_refused_beside_a_right_one(game, base, names):
    members = dict.fromkeys(names, lambda self, pile, play: None)
    with pytest.raises(ConfigError, match=f"{names[-1]} is no hook"):
        game.Config(house_rules=[attrs.frozen(type("Mine", (base,), members))()])


def test_a_helper_method_is_not_taken_for_a_hook():
    @attrs.frozen
    class Burns(rules.Rule):
        def affects(self, pile, play):
            return play.rank is Rank.TEN

        def describe(self):
            return "Tens burn."

        def effects(self, pile, play):
            return [rules.Close() for _ in range(1) if self.affects(pile, play)]

    assert closes_on_a_ten(president.Config(players=3, house_rules=[Burns()]))


@attrs.frozen
class Burns(rules.Rule):
    rank: Rank = attrs.field(eq=False)

    def effects(self, pile, play):
        return [rules.Close()] * (play.rank is self.rank)


@attrs.frozen
class Leads(king.rules.Rule):
    card: Card = attrs.field(eq=False)

    def demands(self, trick):
        yield king.rules.Demand([self.card], king.Refusal.MUST_SHED, "Play it.")


def test_an_edited_hook_is_asked_afresh_by_a_new_config(monkeypatch):
    rule = Burns(Rank.TEN)
    assert closes_on_a_ten(president.Config(players=3, house_rules=[rule]))
    monkeypatch.setattr(Burns, "effects", lambda self, pile, play: ())
    assert not closes_on_a_ten(president.Config(players=3, house_rules=[rule]))


def test_rules_that_are_equal_do_not_share_their_answers():
    configs = [president.Config(players=3, house_rules=[Burns(rank)]) for rank in "T9"]
    assert list(map(closes_on_a_ten, configs)) == [True, False]
    views = [president.view(president.new_game(each, deals=[DEAL]), 0) for each in configs]
    samples = [president.sample(view, random.Random(0)) for view in views]
    assert [after(state, "0 play Tc").to_act for state in samples] == [(0,), (1,)]


def test_nor_do_they_in_king_or_its_compiled_tables():
    fast = pytest.importorskip("cardrules.fast")
    encoding = pytest.importorskip("cardrules.encoding")
    for card in ("2c", "3c"):
        config = king.Config(schedule=["no_king"], house_rules=[Leads(card)])
        state = king.position(config, "2c 3c | 4c 2d | 5c 3d | Kh Ah", leader=0)
        assert king.legal_actions(state) == (king.Play(0, card),)
        batch = fast.Batch(config, 1, seed=0)
        batch.load(0, state)
        (legal,) = batch.legal_masks()[0].nonzero()
        assert list(legal) == [encoding.action_id(king.Play(0, card), config)]


def test_the_encoding_follows_a_rule_that_comes_to_read_suits(monkeypatch):
    encoding = pytest.importorskip("cardrules.encoding")

    def count():
        return encoding.action_count(president.Config(house_rules=[Burns("T")]))

    before = count()
    monkeypatch.setattr(Burns, "reads_suits", True)
    with_suits = encoding.action_count(president.Config(house_rules=[rules.SuitLock()]))
    assert before < count() == with_suits
