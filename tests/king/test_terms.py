import pickle
import re

import attrs
import pytest

import cardrules
from cardrules import DECK, ConfigError, FormatError, Record, king, messages, pictures
from tests.helpers import after, king_game
from tests.king.variants import SALAD

DEAR_TRICKS = attrs.evolve(king.terms("no_tricks"), trick=-50)


def test_k18_the_six_negative_hands_are_terms_and_a_festa_is_not():
    negative = king.Config().schedule[:6]
    assert [king.terms(each).total for each in negative] == [-260, -260, -200, -240, -160, -180]
    assert [str(king.terms(each)) for each in negative] == list(negative)
    with pytest.raises(ConfigError, match="A festa has no terms"):
        king.terms("festa")


@pytest.mark.parametrize(
    ("entry", "terms"), [("no_men", king.terms("no_men")), (SALAD, SALAD), ("festa", None)]
)
def test_k18_a_state_and_a_view_give_the_schedule_s_entry_and_its_terms(entry, terms):
    state = king_game(entry)
    for position in (state, king.view(state, 0)):
        assert (position.contract, position.terms) == (entry, terms)


def test_k17_terms_are_equal_however_their_prices_were_written():
    by_card = {card: -20 for card in DECK if card.rank == 12} | {"kh": -80, "2c": 0}
    same = king.Terms(name="salad", trick=-5, cards=by_card, tricks={"13": -40, 1: 0})
    assert {SALAD, same, pickle.loads(pickle.dumps(SALAD)), eval(repr(SALAD), vars(king))} == {
        SALAD
    }
    assert [SALAD.points(card) for card in ("Qs", "Kh", "2c")] == [-20, -80, 0]
    assert SALAD.total == -5 * 13 - 20 * 4 - 80 - 40


def test_k17_terms_do_not_follow_the_dict_that_they_were_given():
    prices = {"As": -1}
    terms = king.Terms("ace", cards=prices)
    prices["As"] = -2
    assert terms.points("As") == -1
    with pytest.raises(TypeError):
        terms.cards[DECK[0]] = 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        *[({"name": name}, "name takes one word") for name in ("Salad", "a b", "", "festa", 3)],
        ({"trick": 1.5}, "trick takes a whole number of points"),
        ({"trick": True}, "trick takes a whole number of points"),
        ({"trick": 0}, "Nothing scores"),
        ({"tricks": dict.fromkeys(range(1, 14), 1)}, "Nothing scores"),
        ({"cards": ["Qh"]}, "cards takes a mapping"),
        ({"cards": {"Qh Qs": -1, "qs": -2}}, "cards names Qs twice"),
        ({"cards": {"Q": -1}}, "'Q' is not a card"),
        ({"cards": {"Xr": -1}}, "King's 52 cards"),
        ({"cards": {"Qh": "5"}}, "cards[Qh] takes a whole number"),
        ({"tricks": {0: -1}}, "from 1 to 13, not 0"),
        ({"tricks": {14: -1}}, "from 1 to 13, not 14"),
        ({"hearts": "never"}, "hearts takes free, last or broken"),
        ({"king_forced": 1}, "king_forced takes true or false"),
    ],
)
def test_k17_wrong_terms_are_refused_with_the_cause(fields, cause):
    with pytest.raises(ConfigError, match=re.escape(cause)):
        king.Terms(**{"name": "mine", "trick": -1, **fields})


@pytest.mark.parametrize("other", ["no_tricks", attrs.evolve(DEAR_TRICKS, trick=-1)])
def test_k17_two_different_terms_may_not_share_a_name(other):
    with pytest.raises(ConfigError, match="two different terms named no_tricks"):
        king.Config(schedule=[DEAR_TRICKS, other])
    assert len(king.Config(schedule=[other, king.terms(other), other]).schedule) == 3


def test_k17_taken_counts_the_cards_and_tricks_that_scored():
    terms = king.Terms("all", trick=-1, tricks={1: 1}, cards=dict.fromkeys(DECK, 2))
    [result] = after(king_game(terms), *["timeout"] * 52).results
    assert (result.taken, result.scores) == ((0, 52 + 12, 0, 0), (0, 104 - 12, 0, 0))


def test_k17_score_hand_takes_only_terms_that_score_alike():
    assert king.score_hand(DEAR_TRICKS, [13, 0, 0, 0]) == (-650, 0, 0, 0)
    with pytest.raises(ConfigError, match="no_tricks has 13 cards and tricks that score"):
        king.score_hand(DEAR_TRICKS, [1, 0, 0, 0])
    with pytest.raises(ConfigError, match="salad do not all score alike"):
        king.score_hand(SALAD, [18, 0, 0, 0])


def test_k19_a_hand_in_which_a_trick_scores_does_not_stop_early():
    terms = king.Terms("two", cards={"2d": -1}, tricks={1: -1})
    assert not after(king_game(terms, stop_early=True), *["timeout"] * 4).is_over


@pytest.mark.parametrize("scores", [(0, -264, 0, 0), (-5, -260, 0, 0)])
def test_a_stored_result_must_fit_mixed_prices(scores):
    saved = king.snapshot(after(king_game(SALAD, "no_men"), *["timeout"] * 52))
    assert king.restore(saved).scores == (0, -265, 0, 0)
    edited = attrs.evolve(saved, results=(attrs.evolve(saved.results[0], scores=scores),))
    with pytest.raises(FormatError, match=r"results\[0\] is not how"):
        king.restore(edited)


@pytest.mark.parametrize(
    "terms", [SALAD, DEAR_TRICKS, king.terms("no_king"), king.Terms("mão_2", trick=3)], ids=str
)
def test_terms_are_stored_whole(terms):
    state = after(king_game(terms, terms), *["timeout"] * 54)
    for value in (state, king.view(state, 0), king.deal_event(state)):
        assert cardrules.from_json(cardrules.to_json(value)) == value
    record = Record.start(king, state.config, seed=1)
    assert Record.parse(str(record)).config == state.config


@pytest.mark.parametrize(
    ("contract", "name", "goal"),
    [
        ("no_queens", "No queens", "Each queen costs 50."),
        (king.terms("no_queens"), "No queens", "Each queen costs 50."),
        (DEAR_TRICKS, "No tricks", "Each trick costs 50."),
        (
            SALAD,
            "Salad",
            "Each trick costs 5. Q♣ Q♦ Q♥ Q♠ cost 20 each. K♥ costs 80. Trick 13 also costs 40.",
        ),
        (
            king.Terms("red_run", cards=dict.fromkeys(DECK[26:39], 5), tricks={1: 9, 2: 9}),
            "Red run",
            "Each of the hearts earns 5. Tricks 1, 2 earn 9 each.",
        ),
    ],
)
def test_the_words_for_a_hand_follow_its_prices(contract, name, goal):
    english, state = messages.ENGLISH, king_game(contract)
    assert (english.contract(contract), english.goal(contract)) == (name, goal)
    assert name in english.event(king.deal_event(state))
    assert goal.split(". ")[0] in pictures.table(state)
    assert name in pictures.score_sheet(state)


def test_the_prices_are_in_every_language():
    assert messages.language("pt").goal(DEAR_TRICKS) == "Cada vaza custa 50."
    assert messages.language("pt").goal("no_men") == "Cada rei ou valete custa 30."
    french = messages.Language("fr", {"contract.no_men.goal": "Chacun coûte {price}."})
    assert french.goal("no_men") == "Chacun coûte 30."


def test_king_has_no_jokers():
    with pytest.raises(FormatError, match="King has no jokers"):
        king.parse_action("0 play Xr")
