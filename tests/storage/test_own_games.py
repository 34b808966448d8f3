"""Other games get tables, records and JSON through the protocols alone."""

import dataclasses
import json
import pickle
import re
import sys
import types
from typing import Any, ClassVar

import attrs
import jsonschema
import pytest

from cardrules import (
    Card,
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
from cardrules._storage.option_text import read_config
from tests import toy
from tests.storage import tally
from tests.storage.matches import changed, played, values_in
from tests.storage.tally import TALLY, Call, Options

ODD_OPTIONS = [
    Options(),
    Options(
        title="Café à noite", motto="play on", deal=2, stakes=tally.Stakes.HIGH, format="short"
    ),
    Options(title=" #1\ngame: king", motto="none", wild=frozenset(parse_cards("2c Th As"))),
    Options(title="", motto="json 1"),
]


def test_the_toy_game_gets_a_clock_and_a_record():
    table = Table.start(toy, toy.Config(rounds=1), now=0)
    swap = toy.Swap(0, table.view(0).hand[0])
    outcome = table.submit(0, swap, now=5, ticket=table.ticket)
    assert outcome.events_for(1) == (toy.Swapped(0, None, None),)
    assert outcome.table.deadline == 20
    over = outcome.table.tick(1000).table
    assert over.state.is_over
    assert list(over.record.actions) == [swap, *[toy.Timeout()] * 9]
    assert Record.parse(str(over.record), games=[toy]) == over.record


def test_a_game_that_is_a_module_is_found_from_a_value_or_from_as_type():
    text = to_json(toy.Timeout())
    assert json.loads(text) == {"format": 1, "game": "toy", "type": "timeout"}
    assert from_json(text, games=[president, king, toy]) == toy.Timeout()
    assert from_json(text, toy.Action) == toy.Timeout()
    with pytest.raises(FormatError, match=r"There is no game 'toy'.*games="):
        from_json(text)


@pytest.mark.parametrize("config", ODD_OPTIONS)
def test_a_game_that_is_an_object_of_dataclasses_round_trips(config):
    record = played(TALLY, config, seed=2**255)
    validator = jsonschema.Draft202012Validator(json_schema(TALLY))
    assert Record.parse(str(record), games=[TALLY]) == record
    for value in values_in(record):
        again = from_json(to_json(value), games=[president, king, TALLY])
        assert again == value == pickle.loads(pickle.dumps(again))
        if not isinstance(value, tally.Table | Record | Table):
            validator.validate(json.loads(to_json(value)))


class TwoDecks(tally.Tally):
    """Its table has a second jack of spades."""

    def new_game(self, config, *, seed=None, deals=()):
        return tally.Table(self, config, seed, pairs=[*parse_cards("Js 2c"), *parse_cards("Js")])

    def locate_cards(self, state):
        return {"stock": state.pairs}


def test_a_game_with_two_decks_loads_what_it_saved():
    game = TwoDecks()
    state = game.apply(game.new_game(Options(), seed=1), Call(0, 3))
    record = Record.from_state(state)
    for value in (state, record, Table.resume(record, now=0)):
        assert from_json(to_json(value), games=[game]) == value
    assert Record.parse(str(record), games=[game]) == record
    with pytest.raises(FormatError, match="Js is in 3 places, but the pack has no more than 2"):
        from_json(changed(state, "pairs.1", "Js"), games=[game])


def test_a_value_that_cannot_name_its_game_is_never_taken_for_ours():
    text = to_json(Call(0, 3))
    assert json.loads(text) == {"format": 1, "game": None, "type": "call", "seat": 0, "type_": 3}
    assert from_json(text, tally.Action) == Call(0, 3)
    with pytest.raises(FormatError, match="game is null"):
        from_json(to_json(attrs.make_class("Accept", {"seat": attrs.field(type=int)})(0)))


def test_two_classes_of_one_name_need_as_type():
    rival = dataclasses.make_dataclass("Call", [("seat", int)], frozen=True)
    games = [TALLY, types.SimpleNamespace(name="rival", Config=Options, Action=rival, Event=rival)]
    with pytest.raises(FormatError, match="Give as_type"):
        from_json(to_json(rival(1)), games=games)
    assert from_json(to_json(rival(1)), rival, games=games) == rival(1)


def test_a_house_game_may_borrow_our_actions():
    house = types.SimpleNamespace(**{**vars(president), "name": "house"})
    assert from_json(to_json(president.Pass(1)), games=[house]) == president.Pass(1)


def test_a_game_with_no_clock_gives_a_new_ticket_for_every_action():
    table = Table.start(TALLY, Options(), now=0)
    after = table.submit(0, Call(0, 3), now=1e9, ticket=table.ticket).table
    assert after.deadline is None
    assert after.submit(1, Call(1, 3), now=1e9, ticket=table.ticket).refusal.code == "stale"


@pytest.mark.parametrize(
    "kind", [Any, tuple, bytes, re.RegexFlag, tuple[object, ...], "NeverImported"]
)
def test_a_field_that_could_not_be_read_back_is_refused_when_written(kind):
    odd = dataclasses.make_dataclass("Odd", [("held", kind)])
    with pytest.raises(TypeError, match=r"JSON cannot hold Odd\.held"):
        to_json(odd(()))


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Annotations are lazy from Python 3.14.")
@pytest.mark.parametrize("frozen", [attrs.frozen, dataclasses.dataclass(frozen=True)])
def test_a_lazy_annotation_may_name_what_is_never_imported(frozen):
    @frozen
    class Lazy:
        helper: ClassVar[NeverImported] = None  # noqa: F821
        cards: tuple[Card, ...] = ()

    @frozen
    class Odd:
        held: tuple[NeverImported, ...] = ()  # noqa: F821

    value = Lazy(parse_cards("Th 2c"))
    assert from_json(to_json(value), Lazy) == value
    assert read_config(Lazy, {"cards": "Th 2c"}) == value
    with pytest.raises(TypeError, match=r"JSON cannot hold Odd\.held.*NeverImported"):
        to_json(Odd())


@pytest.mark.parametrize("held", [float("nan"), "\ud800", 10**100])
def test_a_value_that_could_not_be_read_back_is_refused_when_written(held):
    with pytest.raises(FormatError):
        to_json(dataclasses.make_dataclass("Odd", [("held", type(held))])(held))


def test_an_action_whose_text_would_be_misread_is_not_written():
    record = Record.start(TALLY, Options()).appended(Call(0, "3 # or 4"))
    with pytest.raises(FormatError, match="one action a line"):
        str(record)
