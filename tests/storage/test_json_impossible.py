"""JSON of the right shape that no match could give is refused as it is read."""

import json
import re
from pathlib import Path

import pytest

from cardrules import FormatError, from_json, king, president, to_json
from tests.storage.matches import changed, played, timed_out

GOLDEN = Path(__file__).with_name("golden")
ROUND_TWO = president.view(timed_out(1).replay(), None)
FIRST_HAND = king.view(king.new_game(seed=1), 0)


def last_events(game, config):
    """The last event of each class in a random match."""
    record = played(game, config, luck=3)
    steps = zip(record.states(), record.actions, strict=False)
    return {type(event): event for step in steps for event in game.step(*step)[1]}


EVENTS = {
    **last_events(president, president.Config(rounds=2)),
    **last_events(king, king.Config(schedule=["festa", "no_queens"])),
}
SALE = king.Sale(owner=0, buyer=1, tricks=4, direction="up")
DECLARED = king.Declare(1, "up", "hearts", 2)
FESTA = king.Result(6, king.Contract.FESTA, 0, (2, 7, 4, 0), DECLARED, SALE, (150, 75, 100, 0))


@pytest.mark.parametrize(
    ("value", "path", "new", "message"),
    [
        (ROUND_TWO, "exchanges.0.count", 200, "$.exchanges[0].count: Expected a number from 1"),
        (ROUND_TWO, "exchanges.0.count", 3, "$.exchanges: These do not follow from the config"),
        (ROUND_TWO, "exchanges", json.loads(to_json(ROUND_TWO))["exchanges"] * 40, "$.exchanges:"),
        (ROUND_TWO, "scores.0", 10**6, "$.scores[0]: Expected points from"),
        (ROUND_TWO, "deal_number", 10**15, "$.deal_number: Expected a deal's number"),
        (FIRST_HAND, "scores.0", 10**6, "$.scores[0]: Expected points from"),
        (FIRST_HAND, "hand.0", "Xr", "$.hand[0]: Xr is not in this game's pack"),
        (king.new_game(seed=1), "scores.3", -(10**6), "$.scores[3]: Expected points from"),
        (EVENTS[president.Scored], "result.ranking.0", 9, "$.result.ranking[0]: Expected a seat"),
        (EVENTS[president.Scored], "result.ranking.0", 4, "$.result.ranking[0]: Expected a seat"),
        (EVENTS[president.Scored], "result.ranking", [0, 0, 1, 2], "$.result.ranking: A seat is"),
        (EVENTS[president.Scored], "result.titles", ["scum"] * 4, "$.result.titles: These do not"),
        (EVENTS[president.Scored], "result.penalised", [0, 1, 2, 3], "$.result.penalised: These"),
        (EVENTS[president.Scored], "totals", [0] * 5, "$.result.ranking: Expected 5 items"),
        (EVENTS[president.Dealt], "hand_sizes.0", 12, "$.hand_sizes: These are not the sizes"),
        (EVENTS[president.Dealt], "hands", [["2c"] * 13] * 4, "$.hands[0]: 2c is named twice"),
        (EVENTS[president.Dealt], "hands", [None] * 9, "$.hands: Expected 3 to 8 items"),
        (EVENTS[president.Exchanged], "cards", [], "$.count: This is not the number of the cards"),
        (president.Exchanged(0, 1, 1, None, True), "giver", 1, "$.receiver: The giver is the same"),
        (president.Exchanged(0, 1, 3, None, True), "count", 4, "$.count: An exchange is of 1 to 3"),
        (EVENTS[president.Played], "cards", [], "$.cards: A play has at least one card"),
        (EVENTS[president.WentOut], "title", "president", "$.title: The president, and no other"),
        (president.MatchEnded((3, 2, 1), (0,)), "winners", [2], "$.winners: The winners are"),
        ((president.Passed(7),), "events.0.seat", 8, "$.events[0].seat: Expected a seat from 0"),
        (king.Passed(3), "seat", 4, "$.seat: Expected a seat from 0 to 3, not 4"),
        (EVENTS[king.Dealt], "hands.0", ["2c"], "$.hands"),
        (EVENTS[king.TrickWon], "number", 13, "$.number: Expected a number from 0 to 12"),
        (EVENTS[king.TrickWon], "cards", ["2c"], "$.cards: A trick has 4 cards"),
        (EVENTS[king.TrickWon], "cards", ["2c", "3c", "4c", "5c"], "$.card: This is not the card"),
        (king.AuctionEnded(0, 1), "high_bidder", 0, "$.high_bidder: The owner does not bid"),
        (king.Accepted(0, SALE), "seat", 2, "$.seat: Only the owner or the buyer"),
        (king.Accepted(0, SALE), "sale.buyer", 0, "$.sale.buyer: The owner is the same seat"),
        (king.Accepted(0, SALE), "sale.tricks", 14, "$.sale.tricks: Expected a number from 1 to"),
        (king.Declared(0, king.Direction.DOWN, None, 1), "trump", "clubs", "$.trump: A festa"),
        (king.MatchEnded((0, 0, 5, -5), (2,)), "winners", [], "$.winners: The winners are"),
        (FESTA, "scores.0", 175, "$.scores: These do not follow from what was taken"),
        (FESTA, "taken.0", 3, "$: taken adds up to 14"),
        (FESTA, "declaration", None, "$.declaration: A festa has one"),
        (FESTA, "declaration.seat", 0, "$.declaration: The buyer declares"),
        (FESTA, "first_seat", 2, "$.sale: The first seat is the owner"),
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


def numbers_in(data):
    """Each whole number's holder and key, once for each field that is not an option."""
    for key in data if isinstance(data, dict) else range(len(data))[:1]:
        if type(data[key]) is int and key != "format":
            yield data, key
        elif isinstance(data[key], dict | list) and key not in ("config", "contract", "terms"):
            yield from numbers_in(data[key])


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.jsonl")), ids=lambda path: path.stem)
@pytest.mark.parametrize("huge", [10**12, -(10**12)])
def test_no_number_may_be_huge(path, huge):
    tried = 0
    for line in path.read_text("utf-8").splitlines():
        data, value = json.loads(line), from_json(line)
        if data["type"] not in ("view", "state") and not hasattr(value, "for_seat"):
            continue
        # An event has no config, and under some config any points can be scored.
        free = [] if "config" in data else [data.get(key) for key in ("scores", "totals")]
        free += [data["result"]["scores"]] if "result" in data else []
        for holder, key in numbers_in(data):
            if key == "points" or any(holder is each for each in free):
                continue
            holder[key], before = huge, holder[key]
            with pytest.raises(FormatError, match=r"Expected|names 1 trick"):
                from_json(json.dumps(data))
            holder[key], tried = before, tried + 1
    assert tried, "The file has no number to try."
