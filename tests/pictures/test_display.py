"""The plain data from which every screen is drawn."""

import types

import pytest

from cardrules import ConfigError, display, king, parse_cards, president
from cardrules.messages import PORTUGUESE
from tests.helpers import after

NAMES = ["Ana", "Bia", "Caio"]


def test_a_scene_says_what_a_seat_sees_and_is_asked():
    state = president.new_game(president.Config(players=3), deals=["9c Qh | 4c 4d | 2s Kd 3d"])
    state = after(state, "0 play 9c", "1 pass")
    scene = display.scene(president.view(state, 2), names=NAMES)
    assert (scene.title, scene.prompt) == ("Round 1 of 3", "Play on 9♣, or pass.")
    assert (scene.hand, scene.playable) == (parse_cards("3d Kd 2s"), set(parse_cards("Kd 2s")))
    assert scene.trick == (display.Play(0, parse_cards("9c")),)
    assert [(seat.held, seat.said, seat.is_acting) for seat in scene.seats] == [
        (1, "", False),
        (2, "passed", False),
        (3, "", True),
    ]
    watched = display.scene(president.view(state, None))
    assert (watched.hand, watched.playable, watched.prompt) == ((), None, "")


def test_an_auction_offers_each_bid_with_its_worth():
    state = king.new_game(king.Config(schedule=["festa"], max_bid=1), seed=1)
    scene = display.scene(king.view(state, state.to_act[0]))
    assert [label for _, label in scene.choices] == ["1 up (25 points)", "1 down (75 points)"]
    assert scene.playable is None


def test_kings_sheet_lists_the_hands_to_come_without_scores():
    rows = display.rows(king.new_game(), language=PORTUGUESE)
    assert (len(rows), rows[0].name, rows[0].scores) == (10, "Não fazer vazas", ())


def test_an_event_that_a_display_does_not_know_is_news():
    assert display.of(president).kind(object()) is display.Kind.NEWS


def test_wrong_arguments_are_named():
    with pytest.raises(ConfigError, match=r"duel cannot be shown.*parts\.display"):
        display.of(types.SimpleNamespace(name="duel", Config=dict))
    with pytest.raises(TypeError, match="a view"):
        display.scene(king.new_game())
    with pytest.raises(TypeError, match="a state"):
        display.rows(king.view(king.new_game(), 0))


def test_every_seat_sees_that_cards_are_still_to_be_discarded():
    config = president.Config(players=3, house_rules=[president.rules.RankDiscards()])
    state = after(president.new_game(config, deals=["Tc Td 3c 4c 9c | Kc | Ac"]), "0 play Tc Td")
    assert display.scene(president.view(state, 1)).caption == "2 to discard"


@pytest.mark.parametrize(
    ("bid", "counter"),
    [("4 up", "5 up"), ("1 down", "2 down"), ("13 up", "5 down"), ("13 down", "12 down")],
)
def test_a_counter_offer_starts_just_above_the_bid(bid, counter):
    state = king.new_game(king.Config(schedule=["festa"]), seed=1)
    scene = display.scene(king.view(after(state, f"2 bid {bid}", "3 pass", "0 pass"), 1))
    assert str(scene.choices[scene.preselected][0]) == f"1 counter {counter}"
