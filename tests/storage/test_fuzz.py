"""Whatever the input, a parser gives a usable value or raises ``FormatError``."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import Card, FormatError, Record, Table, from_json, king, president, to_json

GOLDEN = Path(__file__).with_name("golden")
RECORDS = [path.read_text("utf-8")[:700] for path in sorted(GOLDEN.glob("*.txt"))]
DOCUMENTS = [
    line for path in sorted(GOLDEN.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()
]
POSITIONS = [line for line in DOCUMENTS if json.loads(line)["type"] in ("view", "state", "table")]

MANY = settings(max_examples=settings.default.max_examples * 6)
VOCABULARY = """
0 1 3 -1 14 ٣ ² 1e9 play pass give bid counter accept declare up down lead hearts notrump
timeout end Th 10♥ 2C ♠️ , | : # none true deal: seed: game: rounds: json [ " \0
( ) ] { } = Xr rank= rank_closes( salad( cards= empty
"""
WORDS = st.sampled_from(VOCABULARY.split())
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=8)
PHRASES = st.lists(WORDS | ANY_TEXT, max_size=7).map(" ".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def spliced(draw, texts, patches):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(patches) + text[start + draw(st.integers(0, 12)) :]
    return text


def places_in(data):
    for step in data if isinstance(data, dict) else range(len(data)):
        yield data, step
        if isinstance(data[step], dict | list):
            yield from places_in(data[step])


@st.composite
def damaged(draw):
    """Valid JSON with one part gone, or in its place anything, or something plausible."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    data = json.loads(rng.choice(rng.choice([DOCUMENTS, POSITIONS])))
    key = rng.choice(list(data))
    inner, step = rng.choice(
        [(data, key), *places_in(data[key] if isinstance(data[key], dict | list) else [])]
    )
    alike = [each[at] for each, at in places_in(data) if type(each[at]) is type(inner[step])]
    match rng.randrange(4):
        case 0:
            del inner[step]
        case 1:
            inner[step] = draw(VALUES)
        case 2 if type(inner[step]) is int:
            inner[step] = rng.choice([-1, inner[step] + 1, 52, 64, 2**40])
        case _:
            inner[step] = json.loads(json.dumps(rng.choice(alike)))
    return json.dumps(data)


def use(value):
    """Do what a caller would do next."""
    assert from_json(to_json(value)) == value
    assert repr(value)
    if isinstance(value, Table):
        value = value.tick(1e10).table.state
    if isinstance(value, president.View | king.View):
        value = cardrules.sample(value, random.Random(1))
    if isinstance(value, president.State | king.State):
        deal = value.deal_number
        while not value.is_over and value.deal_number == deal:
            value = cardrules.apply(value, value.game.timeout_action())
        assert cardrules.view(value, 0).scores == value.scores


def read_or_refused(reader, given):
    try:
        return reader(given)
    except FormatError as error:
        message = str(error)
    assert message.isprintable()
    assert len(message) < 600
    return None


@MANY
@given(WORDS | ANY_TEXT)
def test_cards(text):
    if card := read_or_refused(Card.parse, text):
        assert Card.parse(str(card)) == card


@pytest.mark.parametrize("game", [president, king], ids=lambda game: game.name)
@MANY
@given(PHRASES | spliced(["2 play 8h", "0 bid 3 up", "0 declare up hearts lead 2"], WORDS))
def test_actions(game, text):
    if action := read_or_refused(game.parse_action, text):
        assert game.parse_action(str(action)) == action == from_json(to_json(action))


@MANY
@given(
    spliced(RECORDS, PHRASES | st.just("\n"))
    | spliced([text.encode(code) for text in RECORDS for code in ("utf-8", "utf-16")], st.binary())
)
def test_records(text):
    if record := read_or_refused(Record.parse, text):
        assert Record.parse(str(record)) == record


@MANY
@given(spliced(DOCUMENTS, PHRASES) | VALUES.map(json.dumps) | st.binary())
def test_damaged_json_text(text):
    if value := read_or_refused(from_json, text):
        use(value)


@settings(max_examples=settings.default.max_examples * 20)
@given(damaged())
def test_damaged_json_data(text):
    if value := read_or_refused(from_json, text):
        use(value)
