"""A state or a view of the right shape that no match could give is refused as it is read."""

import json
import re
from pathlib import Path

import pytest

from cardrules import FormatError, from_json, king, president, to_json
from tests.sizes import deep
from tests.storage.matches import changed, played, timed_out

GOLDEN = Path(__file__).with_name("golden")
ROUND_TWO = president.view(timed_out(1).replay(), None)
FIRST_HAND = king.view(king.new_game(seed=1), 0)
FESTA = played(king, king.Config(schedule=["festa", "no_king"]), luck=3).replay()
EXCHANGES = json.loads(to_json(ROUND_TWO))["exchanges"]


@pytest.mark.parametrize(
    ("value", "path", "new", "message"),
    [
        (ROUND_TWO, "exchanges.0.count", 200, "$: No deal agrees with this view"),
        (ROUND_TWO, "exchanges.0.count", 3, "$: No deal agrees with this view"),
        (ROUND_TWO, "exchanges", EXCHANGES * 40, "$: No deal agrees with this view"),
        (ROUND_TWO, "previous_ranking", [0, 0, 1], "$: No deal agrees with this view"),
        (ROUND_TWO, "last_result.titles", ["scum"] * 3, "$: results[0] is not how a round"),
        (ROUND_TWO, "last_result.penalised", [0, 1, 2], "$: results[0] is not how a round"),
        (ROUND_TWO, "scores.0", 10**6, "$: scores[0] takes a whole number from"),
        (ROUND_TWO, "deal_number", 10**15, "$: deal_number takes a whole number from"),
        (FIRST_HAND, "scores.0", 10**6, "$: scores[0] takes a whole number from"),
        (FIRST_HAND, "hand.0", "Xr", "$: No deal agrees with this view"),
        (king.new_game(seed=1), "scores.3", -(10**6), "$: scores[3] takes a whole number from"),
        (FESTA, "results.0.scores.0", 1, "$: results[0] is not how that hand"),
        (FESTA, "results.0.taken.0", 14, "$: results[0] is not how that hand"),
        (FESTA, "results.0.declaration", None, "$: results[0] is not how that hand"),
        (FESTA, "results.0.first_seat", 2, "$: results[0] is not how that hand"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_what_no_match_could_give_is_refused(value, path, new, message):
    assert from_json(to_json(value)) == value
    with pytest.raises(FormatError, match="^" + re.escape(message)):
        from_json(changed(value, path, new))


def test_a_match_may_have_begun_from_given_scores():
    carried = [-2500, 1500, 1000, 0]
    assert from_json(changed(FIRST_HAND, "scores", carried)).scores == tuple(carried)


def test_a_total_may_be_as_large_as_the_dearest_hand_makes_it():
    dear = king.Terms("dear", cards={"Kh": -(10**9)})
    state = played(king, king.Config(schedule=[dear, "no_king"])).replay()
    assert min(state.scores) <= -(10**9)
    for value in (state, king.view(state, 0)):
        assert from_json(to_json(value)) == value


def numbers_in(data):
    """Each whole number's holder and key, once for each field that is not an option."""
    for key in data if isinstance(data, dict) else range(len(data))[:1]:
        if type(data[key]) is int and key != "format":
            yield data, key
        elif isinstance(data[key], dict | list) and key not in ("config", "contract", "terms"):
            yield from numbers_in(data[key])


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.jsonl")), ids=lambda path: path.stem)
@pytest.mark.parametrize("huge", [10**12, -(10**12)])
@pytest.mark.parametrize("which", [slice(-2, None), deep(slice(None))], ids=["last", "all"])
def test_no_number_may_be_huge(path, huge, which):
    tried, documents = 0, map(json.loads, path.read_text("utf-8").splitlines())
    for data in [each for each in documents if each["type"] in ("view", "state")][which]:
        for holder, key in numbers_in(data):
            holder[key], before = huge, holder[key]
            with pytest.raises(FormatError):
                from_json(json.dumps(data))
            holder[key], tried = before, tried + 1
    assert tried, "The file has no number to try."
