import importlib.resources
import json
import pickle
import random

import attrs
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import Record, Table, from_json, json_schema, king, president, testing, to_json
from tests import toy
from tests.helpers import after, king_game, president_game, refusal_of
from tests.sizes import deep
from tests.storage.matches import SHORT, played, values_in

GAMES = pytest.mark.parametrize("game", [president, king, toy], ids=lambda game: game.name)


@GAMES
@settings(max_examples=settings.default.max_examples // 4)
@given(data=st.data())
def test_every_reachable_value_survives_json_and_pickle(game, data):
    for value in values_in(data.draw(testing.records(game)), every=data.draw(st.integers(7, 30))):
        text = to_json(value)
        assert from_json(text, type(value), games=[game]) == value
        assert pickle.loads(pickle.dumps(value)) == value
        assert text.isascii()


@GAMES
@settings(max_examples=settings.default.max_examples // 4)
@given(data=st.data())
def test_a_sampled_state_survives_json(game, data):
    view = game.view(data.draw(testing.states(game)), 0)
    state = game.sample(from_json(to_json(view), games=[game]), random.Random(0))
    assert from_json(to_json(state), games=[game]) == state


@pytest.mark.parametrize(
    ("value", "fields"),
    [
        (
            president.Play(2, "Ts Th"),
            {"type": "play", "seat": 2, "cards": ["Th", "Ts"], "stand_ins": []},
        ),
        (president.End(), {"type": "end"}),
        (
            president.Skipped(1, cardrules.Rank.JACK, 2),
            {"type": "skipped", "seat": 1, "rank": "J", "count": 2},
        ),
        (
            refusal_of(president_game("8c Qh | 8d | 4s"), "0 play As"),
            {
                "type": "refusal",
                "code": "card_not_held",
                "message": "You do not hold As. Choose from your own hand.",
                "details": {"seat": 0, "cards": ["As"]},
            },
        ),
    ],
)
def test_json_is_plain(value, fields):
    assert json.loads(to_json(value)) == {"format": 1, "game": "president", **fields}


def test_seeds_and_what_javascript_would_round_are_text():
    record = Record.start(president, president.Config(rounds=2**53), seed=7)
    for value in (record, record.replay(), Table.resume(record, now=0)):
        data = json.loads(to_json(value))
        assert (data["seed"], data["config"]["rounds"]) == ("7", "9007199254740992")
        assert from_json(json.dumps(data)) == value
    assert json.loads(to_json(toy.new_game(seed=7)))["seed"] == "7"


def test_a_client_sends_back_one_of_its_legal_actions():
    view = Table.start(king, king.Config(), now=0).view(1)
    message = {"format": 1, "game": "king", **json.loads(to_json(view))["legal_actions"][0]}
    assert from_json(json.dumps(message), king.Move) == view.legal_actions[0]


@pytest.mark.parametrize("game", [president, king], ids=lambda game: game.name)
def test_every_field_is_written_at_its_default_too(game):
    state = game.new_game(seed=1)
    view = json.loads(to_json(game.view(state, 0)))
    assert view["start"] is json.loads(to_json(state))["start"] is None
    assert view["config"]["house_rules"] == []
    assert set(view["config"]) == {"type", *attrs.fields_dict(game.Config)}
    assert set(view) == {"format", "game", *json_schema(game)["$defs"]["View"]["required"]}


def shown_to_a_screen(state, *names):
    view = state.game.view(state, None)
    assert from_json(to_json(view)) == view
    return [json.loads(to_json(view))[name] for name in names]


def test_a_view_of_president_has_what_a_screen_needs():
    config, names = president.Config(players=3, rounds=1), ("top", "titles", "is_over", "marks")
    state = president.position(config, "3c | 4c 5c | 6c", opener=1)
    assert shown_to_a_screen(state, *names) == [None, [], False, []]
    state = after(state, "1 play 4c")
    top = {"type": "play", "seat": 1, "cards": ["4c"], "stand_ins": []}
    assert shown_to_a_screen(state, *names) == [top, [], False, []]
    state = after(state, "2 play 6c", "0 pass", "1 pass", "0 play 3c")
    assert shown_to_a_screen(state, "titles", "is_over") == [["neutral", "scum", "president"], True]


def test_a_view_of_king_has_what_a_screen_needs():
    names = ("owner", "trump", "is_over")
    festa = after(king_game("festa"), "2 pass", "3 pass", "0 pass", "1 declare up clubs lead 1")
    assert shown_to_a_screen(festa, *names) == [1, "clubs", False]
    abandoned = after(king_game("no_king"), "abandon")
    assert shown_to_a_screen(abandoned, *names) == [None, None, True]


def test_an_option_left_out_has_its_default():
    text = '{"format": 1, "game": "president", "type": "config", "players": 5.0}'
    assert from_json(text) == president.Config(players=5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_json_reads_from_bytes_in_any_layout(encoding):
    record = Record.parse(SHORT)
    text = json.dumps(json.loads(to_json(record)), indent="\t", sort_keys=True)
    assert from_json(text.replace("\n", "\r\n").encode(encoding)) == record
    assert from_json("\ufeff" + text) == record


def test_a_refusal_comes_back_with_its_code_and_typed_details():
    sold = after(king_game("festa"), "2 bid 3 up", "3 pass", "0 pass", "1 accept")
    hands = ["2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc 2d", "Ac 3d 4d 5d 6d 7d 8d 9d Td Jd Qd Kd Ad"]
    deal = [*hands, cardrules.DECK[26:39], cardrules.DECK[39:]]
    for refusal, name in (
        (refusal_of(sold, "2 declare down lead 0"), "direction"),
        (
            refusal_of(
                after(king_game("no_men", deal=deal, first_dealer=3), "0 play 2c"), "1 play 3d"
            ),
            "suit",
        ),
        (refusal_of(after(president_game("Qh 3c | 4c | 5c"), "0 play Qh"), "1 play 4c"), "rank"),
        (Table.start(king, king.Config(), now=0).submit(0, king.Pass(1), now=0).refusal, "seat"),
    ):
        again = from_json(to_json(refusal))
        assert again == refusal
        assert again.code is refusal.code
        assert again.details[name] is refusal.details[name]


@pytest.mark.parametrize(
    "value",
    ["0 pass", None, [president.Pass(0)], {}, cardrules.DECK[0], president.Config, president],
)
def test_only_the_kinds_of_a_game_are_written(value):
    with pytest.raises(TypeError, match="Expected a config"):
        to_json(value)


def test_an_outcome_is_not_written_as_it_holds_every_seats_events():
    with pytest.raises(TypeError, match="Outcome"):
        to_json(Table.start(king, king.Config(), now=0).tick(0))


@pytest.mark.parametrize(
    ("game", "config"),
    [
        (president, president.Config(rounds=2)),
        (king, king.Config(schedule=["festa"])),
        (toy, toy.Config()),
    ],
)
def test_a_steps_events_and_a_result_are_documents(game, config):
    record = played(game, config)
    *_, before, last = record.states()
    events = game.step(before, record.actions[-1])[1]
    text = to_json(events)
    assert json.loads(text)["type"] == "events"
    assert [each["type"] for each in json.loads(text)["events"]] == [
        json.loads(to_json(event))["type"] for event in events
    ]
    assert from_json(text, games=[game]) == from_json(text, tuple[game.Event, ...]) == events
    assert from_json(to_json(last.results[-1]), game.Result) == last.results[-1]
    validator = jsonschema.Draft202012Validator(json_schema(game))
    for value in (events, (), last.results[-1]):
        validator.validate(json.loads(to_json(value)))


def test_no_events_are_a_document_too():
    assert from_json(to_json(())) == from_json(to_json([]), tuple[king.Event, ...]) == ()


def test_events_are_of_one_game_and_of_the_type_asked_for():
    with pytest.raises(TypeError, match="one game"):
        to_json((president.Passed(0), king.Passed(0)))
    text = to_json((president.Passed(0),))
    for as_type in (tuple[king.Event, ...], tuple[president.Played, ...], president.Event):
        with pytest.raises(cardrules.FormatError, match="Expected"):
            from_json(text, as_type)
    with pytest.raises(cardrules.FormatError, match=r"events\[0\].type: Expected dealt or"):
        from_json(text.replace('"passed"', '"pass"'))


def test_a_joker_is_a_card():
    event = president.Played(0, cardrules.JOKERS)
    assert json.loads(to_json(event))["cards"] == ["Xr", "Xb"]
    assert from_json(to_json(event)) == event
    jsonschema.validate(json.loads(to_json(event)), json_schema(president))


@pytest.mark.parametrize("game", [president, king], ids=lambda game: game.name)
def test_the_shipped_schema_is_current(game):
    shipped = importlib.resources.files("cardrules") / "schemas" / f"{game.name}.schema.json"
    advice = "Run: python -m tests.storage.rewrite_schemas"
    assert json.loads(shipped.read_text("utf-8")) == json_schema(game), advice


@pytest.mark.parametrize(
    ("game", "config"),
    [
        (president, president.Config(rounds=2, hand_size=4)),
        deep(president, president.Config(rounds=2)),
        deep(president, president.Config(rounds=1, mode="quick", quick_seconds=None)),
        (king, king.Config(schedule=["festa"])),
        deep(king, king.Config(schedule=["festa", "no_king"])),
        (toy, toy.Config()),
    ],
)
def test_real_output_meets_the_schema(game, config):
    schema = json_schema(game)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for value in values_in(played(game, config), every=25):
        is_for_clients = not isinstance(value, game.State | Record | Table)
        assert validator.is_valid(json.loads(to_json(value))) == is_for_clients, value


@GAMES
def test_an_update_meets_the_schema(game):
    schema = {"$defs": json_schema(game)["$defs"], "$ref": "#/$defs/update"}
    validator = jsonschema.Draft202012Validator(schema)
    update = json.loads(to_json(Table.start(game, game.Config(), now=0, seed=1).update_for(0)))
    validator.validate(update)
    del update["view"]["scores"]
    assert not validator.is_valid(update)


@pytest.mark.parametrize(
    "change",
    [
        {"seat": "0"},
        {"cards": ["1x"]},
        {"type": "played"},
        {"game": "king"},
        {"format": 2},
        {"x": 0},
    ],
)
def test_the_schema_of_actions_refuses_a_wrong_one(change):
    schema = {"$defs": json_schema(president)["$defs"], "$ref": "#/$defs/action"}
    validator = jsonschema.Draft202012Validator(schema)
    good = json.loads(to_json(president.Play(0, "Th")))
    assert validator.is_valid(good)
    assert not validator.is_valid(good | change)
