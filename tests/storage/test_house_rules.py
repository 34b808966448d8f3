"""House rules and King's terms in records, JSON and the schema."""

import json

import attrs
import jsonschema
import pytest

from cardrules import (
    Card,
    ConfigError,
    FormatError,
    Record,
    Table,
    from_json,
    json_schema,
    king,
    parse_cards,
    president,
    to_json,
)
from cardrules._core.house_rules import built_in_rules
from tests.storage.house import Fussy, MustPlay, Passed, TenBurns, Why
from tests.storage.matches import played, values_in

OWN = [TenBurns, Fussy, Passed, MustPlay]
FUSSY = Fussy(Card.parse("Xb"), says="Nove, não! #9", marks=frozenset({"hot", "cold"}))
SALAD = king.Terms(name="salad", trick=-5, cards={"Qc Qd": -25, "Kh": 80}, tricks={13: -50})
TENS = Record.start(president, president.Config(house_rules=[TenBurns()]), seed=7)


def ours(game):
    return [rule() for rule in built_in_rules(game.rules.Rule)]


@pytest.mark.parametrize(
    ("game", "config"),
    [
        (president, president.Config(rounds=1, house_rules=[TenBurns(), FUSSY, Passed()])),
        (
            president,
            president.Config(rounds=2, jokers=2, sequences=True, house_rules=ours(president)),
        ),
        (president, president.Config(rounds=2, players=6, exchange=(3, 1, 2), points=(10**6, -5))),
        (president, president.Config(rounds=2, exchange=(), points=(), opening_card=None)),
        (
            king,
            king.Config(schedule=[SALAD, "no_king", king.terms("no_men")], house_rules=ours(king)),
        ),
        (king, king.Config(schedule=["festa"], house_rules=[MustPlay(parse_cards("2c As"))])),
        (king, king.Config(schedule=[king.Terms(name="dear", trick=10**7)])),
    ],
)
def test_a_match_with_house_rules_is_stored_whole(game, config, tmp_path):
    record = played(game, config)
    record.save(tmp_path / "match.txt")
    assert Record.load(tmp_path / "match.txt", rules=OWN) == record
    assert "json" not in str(record)
    validator = jsonschema.Draft202012Validator(json_schema(game, rules=OWN))
    checked = set()
    for value in values_in(record, every=40):
        text = to_json(value)
        assert from_json(text, rules=iter(OWN)) == value
        if type(value) not in {*checked, game.State, Record, Table}:
            validator.validate(json.loads(text))
            checked.add(type(value))


def test_a_record_names_its_rules():
    config = president.Config(house_rules=[TenBurns(), president.rules.RankCloses("7")])
    text = "game: president\nseed: 7\nhouse_rules: ten_burns rank_closes(rank=7)\n"
    assert str(Record.start(president, config, seed=7)) == text
    assert Record.parse(text, rules=[TenBurns]).config == config


@pytest.mark.parametrize("game", [president, king])
def test_a_config_that_was_saved_without_the_field_has_no_rules(game):
    data = json.loads(to_json(game.Config()))
    assert data.pop("house_rules") == []
    assert from_json(json.dumps(data)) == game.Config()


@pytest.mark.parametrize("given", [[], [Fussy, MustPlay]])
def test_a_rule_that_was_not_given_is_never_found(given):
    with pytest.raises(FormatError, match=r"^Line 3: There is no rule 'ten_burns'.*rules="):
        Record.parse(str(TENS), rules=given)
    for value in (TENS, TENS.config, TENS.replay(), Table.resume(TENS, now=0).view(0)):
        assert from_json(to_json(value), rules=[TenBurns]) == value
        with pytest.raises(FormatError, match=r"house_rules\[0\].type: There is no rule 'ten_b"):
            from_json(to_json(value), rules=given)
    validator = jsonschema.Draft202012Validator(json_schema(president, rules=given))
    assert not validator.is_valid(json.loads(to_json(TENS.config)))


def test_a_rule_of_one_game_is_unknown_to_the_other():
    with pytest.raises(FormatError, match="There is no rule 'ten_burns'"):
        Record.parse("game: king\nseed: 1\nhouse_rules: ten_burns", rules=OWN)


def test_a_rule_above_the_header_is_not_dropped_as_a_title():
    with pytest.raises(FormatError, match="Line 1: Write a colon after house_rules"):
        Record.parse("House rules suit lock, ten_burns\ngame: president\nseed: 1")


def test_a_rule_may_have_the_name_of_an_event():
    assert from_json(to_json(president.Passed(1)), rules=[Passed]) == president.Passed(1)
    assert "seat" in json_schema(president, rules=[Passed])["$defs"]["Passed"]["required"]
    with pytest.raises(TypeError, match="Expected a config"):
        to_json(Passed())


def test_a_rule_with_the_name_of_one_of_ours_is_never_taken_for_it():
    @attrs.frozen
    class SuitLock(president.rules.Rule):
        pass

    record = Record.start(president, president.Config(house_rules=[SuitLock()]))
    for call in (
        lambda: str(record),
        lambda: to_json(record),
        lambda: Record.parse(str(TENS), rules=[SuitLock]),
        lambda: json_schema(president, rules=[SuitLock]),
    ):
        with pytest.raises(ConfigError, match=r"built-in rule suit_lock.*Rename the class"):
            call()


def test_rules_takes_rule_classes_each_with_its_own_name():
    twin = attrs.make_class("TenBurns", {}, bases=(president.rules.Rule,), frozen=True)
    with pytest.raises(ConfigError, match="two different classes named ten_burns"):
        Record.parse(str(TENS), rules=[TenBurns, twin])
    for wrong in (TenBurns, ["ten_burns"], [int], None):
        with pytest.raises(TypeError, match="rules"):
            from_json(to_json(TENS), rules=wrong)
    assert (
        Record.parse(str(TENS), rules=[*TENS.config.house_rules, president.rules.SuitLock]) == TENS
    )


def test_a_field_that_could_not_be_read_back_is_refused_when_written():
    @attrs.frozen
    class Odd(president.rules.Rule):
        held: object = None

    record = Record.start(president, president.Config(house_rules=[Odd(b"x")]))
    for write in (str, to_json):
        with pytest.raises(TypeError, match=r"JSON cannot hold Odd\.held"):
            write(record)


def test_the_refusal_of_one_of_our_rules_names_its_game():
    config = president.Config(players=3, house_rules=[president.rules.SuitLock()])
    state = president.new_game(config, deals=["4c Qh | 5c 3d | 6s Ks"])
    for text in ("0 play 4c", "1 play 5c"):
        state = president.apply(state, president.parse_action(text))
    refusal = president.why_illegal(state, president.Play(2, "6s"))
    assert json.loads(to_json(refusal))["game"] == "president"
    assert from_json(to_json(refusal)) == refusal


def test_the_refusal_of_a_users_rule_keeps_its_code():
    config = president.Config(players=3, house_rules=[FUSSY])
    state = president.new_game(config, deals=["8c Qh | 9d 3d | 4s Ks"])
    state = president.apply(state, president.Play(0, "8c"))
    refusal = president.why_illegal(state, president.Play(1, "9d"))
    again = from_json(to_json(refusal))
    assert again == refusal
    assert again.code == Why.NO_NINES
