import json
import random
import re

import pytest

from cardrules import (
    DECK,
    ConfigError,
    FormatError,
    Record,
    from_json,
    king,
    messages,
    president,
    to_json,
)
from tests.helpers import ONE_SUIT_EACH, after, plain, refusal_of
from tests.king.variants import TRUMPS
from tests.storage.tally import TALLY

THREE = president.Config(players=3)
ENDING = "Kh 2c | Qs 3c | 2h Qc | 3h 5s"
SALE = king.Sale(owner=3, buyer=0, tricks=2, direction="up")
FESTA = {"deal_number": 6, "declaration": "0 declare up spades lead 1", "sale": SALE}


@pytest.mark.parametrize(
    ("hands", "given", "cause"),
    [
        ("3c | 4c", {}, "hands takes 3 hands"),
        ("3c | 3c | 4c", {}, "hands holds 3c twice"),
        ("3c | 4c | Xr", {}, "this pack has no jokers"),
        ("3c | | ", {"finished": [1, 2]}, "two seats or more"),
        ("3c | 4c | ", {}, "finished must name seat 2"),
        ("3c | 4c | 5c", {"finished": [1]}, "seat 1, which still has cards"),
        ("3c | 4c | ", {"finished": [2, 2]}, "finished names seat 2 twice"),
        ("3c | 4c | ", {"finished": [2], "opener": 2}, "opener is seat 2, which has no cards"),
        ("3c | 4c | ", {"finished": [2], "penalised": [1]}, "seats that are in finished"),
        ("3c | 4c | ", {"finished": [2], "penalised": [2]}, "these rules have no foul"),
        ([DECK[:26], DECK[26:], []], {"finished": [2]}, "more seats than there are cards"),
        ("3c | 4c | 5c", {"ranking": [0, 1, 2]}, "give a deal_number from 1"),
        ("3c | 4c | 5c", {"ranking": [0, 1], "deal_number": 1}, "ranking takes all 3 seats"),
        ("3c | 4c | 5c", {"deal_number": 3}, "deal_number takes a whole number from 0 to 2"),
        ("3c | 4c | 5c", {"scores": [1, 2]}, "scores takes 3 numbers"),
        ("3c | 4c | 5c", {"scores": [0, 0, 10**6]}, "scores[2] takes"),
        ("3c | 4c | 5c", {"revolution": "yes"}, "revolution takes true or false"),
    ],
)
def test_president_says_why_a_position_is_impossible(hands, given, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        president.position(THREE, hands, **given)


def test_a_position_must_fit_the_options():
    with pytest.raises(ConfigError, match="nothing in these rules turns the order"):
        president.position(president.Config(revolution=False), "3c|4c|5c|6c", revolution=True)
    with pytest.raises(ConfigError, match="reach the target"):
        president.position(president.Config(target_score=5), "3c|4c|5c|6c", scores=[0, 5, 0, 0])
    with pytest.raises(ConfigError, match="stop_early has ended this hand"):
        king.position(king.Config(stop_early=True), "2c|3c|4c|5c", deal_number=4)
    salad = king.Config(schedule=[king.Terms("salad", cards={"Ah": -10, "Ad": -20})])
    with pytest.raises(ConfigError, match="does not all score alike"):
        king.position(salad, ENDING, taken=[1, 1, 0, 0])


@pytest.mark.parametrize(
    ("hands", "given", "cause"),
    [
        ("2c | 3c | 4c | 5c 6c", {}, "hands must be of one size"),
        (" | | | ", {}, "at least 1 card"),
        (ENDING, {"leader": 4}, "leader takes a whole number from 0 to 3"),
        (ENDING, {"taken": [13, 0, 0, 0]}, "taken adds up to 13, but 11"),
        (
            [hand[1:] for hand in ONE_SUIT_EACH[:2]] + [DECK[28:40], DECK[40:]],
            {"deal_number": 1, "taken": [1, 1, 0, 0]},
            "taken needs 2 tricks or more, but only 1",
        ),
        (ENDING, {"sale": SALE}, "sale is for a festa, and this is no_tricks"),
        (ENDING, {"deal_number": 6}, "declaration is needed"),
        (ONE_SUIT_EACH, {"deal_number": 6, "sale": SALE}, "declaration is needed"),
        (ENDING, FESTA | {"sale": None}, "that of seat 3, which owns"),
        (ENDING, FESTA | {"deal_number": 7}, "this is seat 0's festa"),
        (ENDING, FESTA | {"sale": "2 up"}, "sale takes a king.Sale"),
        (ENDING, FESTA | {"declaration": "0 declare down lead 1"}, "(wrong_direction)"),
        (ENDING, FESTA | {"declaration": "0 declare up notrump lead 1"}, "(trump_required)"),
        (ENDING, FESTA | {"declaration": "0 pass"}, "declaration takes a king.Declare"),
        (ONE_SUIT_EACH, FESTA | {"leader": 2}, "leader must be seat 1, as declared"),
    ],
)
def test_king_says_why_a_position_is_impossible(hands, given, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        king.position(king.Config(), hands, **given)


FALLS = president.Config(president_falls=True)
ROUND_TWO = {"deal_number": 1, "ranking": [0, 1, 2, 3]}
TWO_DECKS = president.Config(players=2, decks=2, jokers=3)


@pytest.mark.parametrize(
    ("config", "hands", "given", "cause"),
    [
        (TWO_DECKS, "3c 3c | 3c", {}, "3c 3 times"),
        (TWO_DECKS, "Xr Xb | Xb", {}, "Xb twice"),
        (THREE, "3c | 4c | 5c", {"clockwise": False}, "nothing in these rules changes the dir"),
        (THREE, "3c | 4c | 5c", {"clockwise": "no"}, "clockwise takes true or false"),
        (FALLS, "3c | 4c | 5c | ", {"finished": [3], **ROUND_TWO}, "a president that has fallen"),
        # Seat 3 came first, so the president fell, and cannot have come second.
        (FALLS, " | 4c | 5c | ", {"finished": [3, 0], **ROUND_TWO}, "seat 0"),
        # These rules have no foul, and only a president falls, once another seat is first.
        (FALLS, " | 4c | 5c | ", {"finished": [3, 0], "penalised": [0]}, "penalised"),
        (FALLS, "3c|4c|5c|", {"finished": [3], "penalised": [3], **ROUND_TWO}, "penalised"),
        (FALLS, "|4c|5c|6c", {"finished": [0], "penalised": [0], **ROUND_TWO}, "penalised"),
    ],
)
def test_a_position_must_fit_the_pack_the_direction_and_the_fall(config, hands, given, cause):
    with pytest.raises(ConfigError, match=cause):
        president.position(config, hands, **given)


def test_the_president_of_a_positions_ranking_falls():
    state = president.position(FALLS, "3c 4c | 5c | 6c 7c | 8c 9c", opener=1, **ROUND_TWO)
    state = after(state, "1 play 5c")
    assert [(out.seat, out.place) for out in state.finished] == [(1, 0), (0, 3)]
    forfeited = [plain(president.view(state, seat).forfeited) for seat in (0, 1, None)]
    assert forfeited == [["3c", "4c"], [], []]


def test_a_position_may_run_anticlockwise_with_a_card_held_twice():
    config = president.Config(
        players=3, decks=2, house_rules=[president.rules.RankChangesDirection()]
    )
    state = president.position(config, "3c 3c 4c | 3d | 5c", clockwise=False)
    assert after(state, "0 play 3c 3c").to_act == (2,)


FREE = king.Config(free_order=True)
AFTER_A_FESTA = {"deal_number": 4, "previous_contracts": ["festa", "no_men", "no_king", "last_two"]}


@pytest.mark.parametrize(
    ("config", "given", "cause"),
    [
        (FREE, {}, "choice is needed"),
        (FREE, {"choice": "1 pass"}, "choice takes a king.Choose"),
        (FREE, {"choice": "2 choose no_queens"}, "(not_your_turn)"),
        (FREE, {"choice": "1 choose no_queens hearts"}, "(no_trumps)"),
        (FREE, {"choice": "1 choose festa"}, "declaration is needed"),
        (FREE, {"choice": "1 choose no_men", **AFTER_A_FESTA}, "(not_available)"),
        (FREE, {"choice": "1 choose festa", **AFTER_A_FESTA}, "(share_used)"),
        (FREE, {"deal_number": 1}, "previous_contracts takes 1"),
        (FREE, {"deal_number": 2, "previous_contracts": ["no_men"] * 2}, "previous_contracts[1]"),
        (king.Config(), {"deal_number": 1, "previous_contracts": ["no_men"]}, "order is fixed"),
        (king.Config(schedule=[TRUMPS]), {}, "choice is needed"),
        (king.Config(schedule=[TRUMPS]), {"choice": "1 choose trumps"}, "(trump_required)"),
        (
            king.Config(allow_down=False),
            {"deal_number": 6, "declaration": "3 declare down lead 1"},
            "(no_down)",
        ),
    ],
)
def test_king_says_why_a_choice_is_impossible(config, given, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        king.position(config, ENDING, **given)


def test_full_hands_start_at_the_choice_among_what_the_previous_contracts_leave():
    state = king.position(FREE, ONE_SUIT_EACH, **AFTER_A_FESTA)
    assert (state.phase, state.contract) == ("choose", None)
    negatives = ["no_tricks", "no_hearts", "no_queens"]
    assert plain(state.remaining) == [*negatives, *["festa"] * 3]
    assert plain(king.legal_actions(state)) == [f"1 choose {name}" for name in negatives]


def test_a_positions_choice_names_its_trumps():
    config = king.Config(schedule=[TRUMPS])
    state = king.position(config, "2s | Ac | 3c | 4c", choice="1 choose trumps spades")
    assert after(state, "1 play Ac", "2 play 3c", "3 play 4c", "0 play 2s").scores == (50, 0, 0, 0)


def test_who_opens_says_nothing_of_the_opening_card():
    seen = president.view(president.position(THREE, "3c | 4c | Qh", opener=1), 1)
    rngs = map(random.Random, range(20))
    assert {str(president.sample(seen, rng).hands[0][0]) for rng in rngs} == {"3c", "Qh"}


def test_a_sold_festa_scores_what_was_taken_and_the_price():
    state = king.position(king.Config(), "2s | Ac | 3c | 4c", **FESTA, taken=[5, 4, 3, 0])
    assert (state.to_act, state.tricks_won) == ((3,), (5, 4, 3, 0))
    end = after(state, "3 play 4c", "0 play 2s", "1 play Ac", "2 play 3c")
    assert end.scores == (6 * 25 - 50, 4 * 25, 3 * 25, 50)


def test_a_festa_with_full_hands_starts_at_its_auction_or_its_declared_lead():
    assert king.position(king.Config(), ONE_SUIT_EACH, deal_number=6).phase == "auction"
    assert king.position(king.Config(), ONE_SUIT_EACH, **FESTA).to_act == (1,)


def test_a_view_judges_by_the_suits_that_fell_before_the_position():
    config = king.Config(schedule=[king.Terms("hearts", cards={"Ah": -10}, hearts="broken")])
    state = king.position(config, "2c Ah | 3c 2h | 4c 3h | 5c 4h", leader=0)
    assert refusal_of(king.view(state, 0), "0 play Ah") is None


def test_a_position_is_told_with_its_own_leader():
    event = king.deal_event(king.position(king.Config(), ENDING, leader=3))
    assert messages.ENGLISH.event(event, "ABCD").endswith("D to lead.")


@pytest.mark.parametrize("game", [president, king], ids=lambda game: game.name)
@pytest.mark.parametrize("seat", [None, 0], ids=["state", "view"])
def test_json_refuses_a_start_that_does_not_fit_the_hands(game, seat):
    state = game.position(game.Config(), ENDING)
    data = json.loads(to_json(state if seat is None else game.view(state, seat)))
    data["start"]["played"].pop()
    with pytest.raises(FormatError):
        from_json(json.dumps(data))


BETWEEN = after(
    president.position(president.Config(), "3c | 4c 5c | | ", finished=[3, 2]), "0 play 3c"
)
"""Round 2, after the ranking 3, 2, 0, 1."""


@pytest.mark.parametrize(
    ("seats", "scores", "ranking"),
    [
        ([0, 1, 2, 3, None], (1, 0, 2, 3, 0), (3, 2, 4, 0, 1)),
        ([0, 1, 2], (1, 0, 2), (2, 0, 1)),
        ([None, 3, None, 1], (0, 3, 0, 0), (1, 0, 2, 3)),
    ],
)
def test_reseating_carries_totals_and_ranking_into_the_exchange(seats, scores, ranking):
    state = president.reseat(BETWEEN, seats)
    assert (state.deal_number, state.scores, sum(state.hand_sizes)) == (1, scores, 52)
    first = state.exchanges[0]
    assert (state.phase, first.receiver, first.giver) == ("exchange", ranking[0], ranking[-1])
    seen = president.view(state, 0)
    assert (seen.previous_ranking, seen.titles[ranking[-1]]) == (ranking, "scum")
    assert state.seed != BETWEEN.seed
    assert from_json(to_json(seen)) == seen
    assert Record.parse(str(Record.from_state(state))).replay() == state


@pytest.mark.parametrize(
    ("state", "seats", "cause"),
    [
        (BETWEEN, [0], "players takes a whole number from 2"),
        (BETWEEN, [0, 1, 1], "seat 1 twice"),
        (BETWEEN, [0, 1, 4], "from 0 to 3"),
        (after(BETWEEN, *["timeout"] * 3), [0, 1, 2], "under way"),
    ],
)
def test_reseating_is_refused_with_a_cause(state, seats, cause):
    with pytest.raises(ConfigError, match=cause):
        president.reseat(state, seats)


def test_reseating_deals_by_the_options_of_the_pack_at_a_table_of_any_size():
    state = president.new_game(president.Config(decks=2, jokers=4, hand_size=9), seed=1)
    assert president.reseat(state, [0, 3]).hand_sizes == (9, 9)
    assert president.reseat(state, [0, 1, 2, 3, *[None] * 8]).hand_sizes == (9,) * 12
    state = president.new_game(president.Config(hand_size=13), seed=1)
    with pytest.raises(ConfigError, match="hand_size is 13 and players is 5"):
        president.reseat(state, [0, 1, 2, 3, None])


def test_after_reseating_the_best_of_those_who_stay_is_the_president_that_falls():
    config = president.Config(players=3, president_falls=True, exchange=(), hand_size=3)
    state = president.reseat(BETWEEN, [0, 1, 2], config=config, seed=0)
    assert state.previous_ranking == (2, 0, 1)
    while not state.results:  # Seat 2 passes whenever it may.
        moves = president.legal_actions(state)
        state = president.apply(state, moves[-1 if state.to_act == (2,) else 0])
    assert (state.results[0].ranking[-1], state.results[0].penalised) == (2, (2,))


PUZZLE = "game: president\nplayers: 3\nposition: 8c 2h | | 4s Ks\nfinished: 1\n"


def test_a_puzzle_is_typed_and_the_order_in_force_has_its_own_key():
    record = Record.parse(f"{PUZZLE}Opener = 2\nposition.revolution: yes\n2 play Ks")
    state = president.position(
        THREE, "8c 2h | | 4s Ks", seed=0, finished=[1], opener=2, revolution=True
    )
    assert record.replay() == after(state, "2 play Ks")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{PUZZLE}opener: 1", "Line 5: opener is seat 1, which has no cards"),
        (f"{PUZZLE}opener: me", "Line 5: opener takes a whole number"),
        (f"{PUZZLE}openner: 2", "Line 5: There is no option 'openner'. Did you mean opener?"),
        (f"{PUZZLE}finished: 1", "Line 5: finished is already set on line 4"),
        (f"{PUZZLE}deal: 3c | 4c | 5c", "Line 5: deal cannot go with position"),
        (f"opener: 2\n{PUZZLE}", "Line 1: opener goes below the game: line"),
        ("position: 3c|4c|5c|6c\ngame: king\nseed: 1", "Line 1: position goes below"),
        ("game: king\nseed: 1\nleader: 2", "Line 3: leader needs a position: line"),
        ("game: king\nstate: {}", "Line 2: state cannot be read"),
        ("game: king\nstate: {}\nseed: 1", "Line 3: seed cannot go with state"),
    ],
)
def test_a_fault_in_a_puzzle_has_its_line(text, cause):
    with pytest.raises(FormatError, match=re.escape(cause)):
        Record.parse(text)


def test_a_title_may_still_look_like_a_line_of_a_position():
    titled = Record.parse("Scores: 10 5 3\nLeader: Ana\nState: Porto\ngame: king\nseed: 1")
    assert titled == Record.start(king, king.Config(), seed=1)


def test_a_first_state_gives_an_ordinary_record():
    given = {"seed": 4, "deals": ["3c | 4c | 5c"]}
    record = Record.from_state(president.new_game(THREE, **given))
    assert str(record) == str(Record.start(president, THREE, **given))


def test_a_users_game_starts_at_any_state():
    state = TALLY.new_game(TALLY.Config(title="# one"), seed=3)
    record = Record.from_state(TALLY.apply(state, TALLY.legal_actions(state)[0]))
    assert Record.parse(str(record), games=[TALLY]) == record
    assert from_json(to_json(record), games=[TALLY]) == record


def test_a_records_json_must_agree_with_its_start():
    data = json.loads(to_json(Record.parse(PUZZLE))) | {"seed": "5"}
    with pytest.raises(FormatError, match=r"\$\.start: "):
        from_json(json.dumps(data))


def _last_trick(contract, **given):
    state = king.position(king.Config(schedule=[contract]), "As | Ks | 2h | 3h", **given)
    return after(state, *["timeout"] * 4)


def test_a_result_says_which_suit_was_trumps():
    chosen = _last_trick(TRUMPS, choice=f"1 choose {TRUMPS} hearts")
    declared = _last_trick("festa", declaration="1 declare up spades lead 1")
    results = [each.results[0] for each in (chosen, declared, _last_trick("no_tricks"))]
    assert [from_json(to_json(each)).trump for each in results] == ["hearts", "spades", None]


def test_a_result_that_was_stored_without_its_trump_still_opens():
    def reopened(value):
        text, count = re.subn(r'("unscored":\d+),"trump":"\w+"', r"\1", to_json(value))
        assert count == 1
        return from_json(text)

    chosen = _last_trick(TRUMPS, choice=f"1 choose {TRUMPS} hearts")
    assert reopened(chosen) == chosen
    assert reopened(king.view(chosen, 0)) == king.view(chosen, 0)
    declared = _last_trick("festa", declaration="1 declare up spades lead 1")
    assert reopened(declared.results[0]).trump == "spades"


@pytest.mark.parametrize(("unseen", "hidden"), [(None, 50), ("3c 4c 5c", 5), ("", 2)])
def test_the_cards_that_hand_size_sets_aside_stay_unseen_in_a_position(unseen, hidden):
    config = president.Config(players=3, hand_size=5)
    state = president.position(config, "8c 2h | | 4s Ks", finished=[1], unseen=unseen, seed=1)
    view, rng = president.view(state, 0), random.Random(0)
    guessed = {card for _ in range(300) for card in president.sample(view, rng).hands[2]}
    assert len(guessed) == hidden
    assert guessed == set(DECK) - {*view.hand, *view.start.played}
    text = str(Record.from_state(state))
    assert "position:" in text
    assert from_json(to_json(state)) == Record.parse(text).replay() == state
    assert from_json(to_json(view)) == view


@pytest.mark.parametrize(("size", "unseen"), [(5, "8c"), (5, "3c 3c"), (5, "Xr"), (None, "3c")])
def test_a_position_refuses_unseen_cards_that_do_not_fit(size, unseen):
    with pytest.raises(ConfigError, match=r"^unseen "):
        president.position(president.Config(players=2, hand_size=size), "8c | 4s", unseen=unseen)
