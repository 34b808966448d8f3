import tracemalloc

import pytest

from cardrules import FormatError, Record, Table, from_json, king, president, to_json
from tests import toy
from tests.storage.matches import GONE, SHORT, changed, played

RECORD = Record.parse(SHORT)
STATE, TABLE = RECORD.replay(), Table.resume(RECORD, now=0)
VIEW, PLAY = TABLE.view(1), president.Play(0, "Th")
TOY = played(toy, toy.Config(), actions=4).replay()
KING = king.view(played(king, king.Config(), actions=5).replay(), 0)
REFUSAL = TABLE.submit(0, president.Timeout(), now=0).refusal


@pytest.mark.parametrize(
    ("value", "path", "new", "message"),
    [
        (PLAY, "format", 2, "$.format: Format 2 needs a newer release"),
        (PLAY, "format", 0, "$.format: Expected 1, not 0"),
        (PLAY, "format", True, "$.format: Expected a whole number, not true"),
        (PLAY, "format", GONE, "$: The field 'format' is missing"),
        (PLAY, "game", "prezident", "$.game: There is no game 'prezident'. Did you mean president"),
        (PLAY, "game", [], "$.game: Expected text, not a list"),
        (PLAY, "type", "plya", "$.type: president has no type 'plya'. Did you mean play?"),
        (PLAY, "seat", True, "$.seat: Expected a whole number, not true"),
        (PLAY, "seat", "0", "$.seat: Expected a whole number, not '0'"),
        (PLAY, "seat", 0.5, "$.seat: Expected a whole number, not 0.5"),
        (PLAY, "seat", float("nan"), "$.seat: Expected a whole number, not nan"),
        (PLAY, "seat", 10**400, "$.seat: The number is too large"),
        (PLAY, "seat", GONE, "$: The field 'seat' is missing"),
        (PLAY, "card", "Th", "$: There is no field 'card'. Did you mean cards?"),
        (PLAY, "_mask", 1, "$: There is no field '_mask'"),
        (PLAY, "\ud800\x1b", 1, r"$: There is no field '\ud800\x1b'"),
        (PLAY, "cards", "Th", "$.cards: Expected a list, not 'Th'"),
        (PLAY, "cards", ["Th", "1x"], "$.cards[1]: '1x' is not a card"),
        (PLAY, "cards", [], "$: Name at least one card"),
        (STATE, "game", None, "$.type: game is null"),
        (STATE, "config.revolution", 0, "$.config.revolution: Expected true or false, not 0"),
        (STATE, "config.mode", "fast", "$.config.mode: Expected one of classic, quick, not 'fast'"),
        (STATE, "config.players", 13, "$.config: players takes"),
        (STATE, "config.turn_seconds", float("inf"), "$.config.turn_seconds: The number is too"),
        (STATE, "seed", 2**64, "$.seed: The number is too large to be exact"),
        (STATE, "seed", str(2**256), "$: seed takes"),
        (STATE, "history.1.cards", ["Ks"], "$: history[1] is illegal (card_not_held)"),
        (STATE, "history.1.type", "bid", "$.history[1].type: Expected play or pass or give"),
        (STATE, "dealt.2.0", "8c", "$: dealt holds 8c twice"),
        (RECORD, "actions.1", "1 pass on", "$.actions[1]: '1 pass on' is not an action"),
        (RECORD, "actions.1", "2 pass", "$.actions[1]: '2 pass' is illegal (not_your_turn)"),
        (RECORD, "deals.0.2", GONE, "$: deals[0] takes 3 hands"),
        (TABLE, "now", None, "$.now: Expected a number, not null"),
        (TABLE, "deadline", None, "$.deadline: Expected a time"),
        (TABLE, "config.turn_seconds", None, "$.deadline: Expected null"),
        (VIEW, "seat", 3, "$: seat takes a whole number from 0 to 2, not 3"),
        (VIEW, "hand.0", "8c", "$: No deal agrees with this view"),
        (VIEW, "hand_sizes", [], "$: No deal agrees with this view"),
        (VIEW, "scores", [0], "$: scores, and those of each result, take 3 numbers"),
        (VIEW, "is_over", True, "$.is_over: This does not follow from the view's other fields"),
        (VIEW, "titles", 0, "$.titles: Expected a list"),
        (VIEW, "revolution", True, "$: No deal agrees with this view"),
        (KING, "trick.0.seat", -1, "$: No deal agrees with this view"),
        (REFUSAL, "message", "\udc00", r"$.message: '\udc00' holds half of a surrogate pair"),
        (REFUSAL, "details.seat", float("nan"), "$.details.seat: Expected a number, not nan"),
        (toy.view(TOY, TOY.to_act[0]), "legal_actions.0.seat", 7, "$: legal_actions holds"),
        (TOY, "scores", [0], "$: scores takes 3 numbers"),
        (TOY, "to_act", [3], "$: to_act names a seat that is not at the table"),
        (TOY, "stock.0", str(TOY.stock[1]), f"$: {TOY.stock[1]} is in 2 places"),
        (TOY, "hands", [[], [], []], "$: The match is not over, but no move is legal"),
        (TOY, "discards", [], "$: The fields of this state do not agree"),
    ],
    ids=lambda part: part if isinstance(part, str) and part.isprintable() else "",
)
def test_a_fault_is_refused_with_its_place_and_cause(value, path, new, message):
    with pytest.raises(FormatError) as raised:
        from_json(changed(value, path, new), games=[president, king, toy])
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (b" \n", "empty"),
        (None, "Expected text or bytes"),
        ({"format": 1}, "Expected text or bytes"),
        ("[]", "Expected an object, not a list"),
        ("{}\n{}", "Line 2, column 1: This is not valid JSON"),
        (b"\xff\x81", "This is not text"),
        (SHORT, "Line 1, column 1: This is not valid JSON"),
        ("```json\n{}\n```", "Remove the code fence"),
        ("// a note\n{}", "no comments"),
        ("{“format”: 1}", "column 2: .*straight and double"),
        ('{"format": 1,\n}', "comma"),
        ('{"a":' * 33, "column 161: Nested too deep"),
        ('["]]]\\"]]",' + "[" * 32, "Nested too deep"),
        (to_json(PLAY).replace('"seat":0', '"seat":0,"seat":1'), "'seat' is given twice"),
        (to_json(STATE).replace('"mode"', '"players":4,"mode"'), "config: .*given twice"),
        (to_json(PLAY).replace('"seat":0', '"seat":' + "9" * 10**6), "seat: .* too large"),
        ('{"format": 2, "laid out": "some other way"}', "newer release"),
    ],
    ids=lambda part: str(part)[:30],
)
def test_what_is_no_document_is_refused(text, message):
    with pytest.raises(FormatError, match=message):
        from_json(text)


def test_text_cut_off_anywhere_is_refused():
    text = to_json(TABLE)
    for length in range(1, len(text)):
        with pytest.raises(FormatError, match=r"Line 1, column \d+: "):
            from_json(text[:length])


@pytest.mark.parametrize(
    ("value", "as_type", "message"),
    [
        (PLAY, king.Action, "Expected king.Play or .*, not president.Play"),
        (president.Timeout(), president.Move, "not president.Timeout"),
        (TABLE, Record, "Expected Record, not Table"),
        (STATE, president.View, "Expected president.View, not president.State"),
        (PLAY, str, "Expected str"),
    ],
)
def test_as_type_refuses_any_other(value, as_type, message):
    with pytest.raises(FormatError, match=message):
        from_json(to_json(value), as_type)


def test_games_limits_what_is_read():
    with pytest.raises(FormatError, match="There is no game 'president'"):
        from_json(to_json(STATE), games=[king])


def peak_bytes_of_refusal(call, message):
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=message):
            call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_past_a_limit_the_refusal_takes_little_memory(tmp_path):
    long, deep, path = b"0" * (32 * 2**20 + 1), "[" * 2**24, tmp_path / "long.txt"
    with path.open("wb") as file:
        file.truncate(len(long))
    for call, message in (
        (lambda: from_json(long), "the limit is 32 MiB"),
        (lambda: Record.parse(long), "the limit is 32 MiB"),
        (lambda: Record.load(path), "the limit is 32 MiB"),
        (lambda: from_json(deep), "the limit is 32 levels"),
    ):
        assert peak_bytes_of_refusal(call, message) < 2**18
