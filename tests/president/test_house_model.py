"""The engine against the plain model, and the sampler against the engine, under house rules."""

import random

import pytest

from cardrules import Record, president
from cardrules._core.house_rules import rule_name
from cardrules.president import rules
from tests.helpers import after, president_game, refusal_of
from tests.president.house_matches import any_match, played_out
from tests.president.odd_rules import ODD_RULES, SixesShed
from tests.reference.follow import follow
from tests.sizes import named, seeds

WILD = {"players": 3, "mode": "classic", "jokers": 2, "wild_jokers": True, "sequences": True}
CLASSIC = {"players": 4, "mode": "classic", "hand_size": 6, "target_score": None}
MOVING = [rules.RankHandsOn("7"), rules.RankDiscards("4"), rules.RankSkips("5"), SixesShed()]
RARE = {
    "any options": (
        {},
        "P25 a sequence answers",
        "P26 the opening card decides a later round",
        "P27 the weakest cards go back",
        "P28 the target ends the match",
        "P29 a seat acts twice running",
        "P30 a forbidden finish",
        "a trick closes: rule",
        "suit_locked",
        "capped",
        "two_beats_more allows",
        "joker_beats_all allows",
        *(f"{name} acts" for name in ("rank_closes", "rank_reverses", "match_skips", "suit_lock")),
        *(f"{rule_name(rule)} acts" for rule in ODD_RULES),
    ),
    "sequences": (
        WILD
        | {"decks": 1, "hand_size": None}
        | {"house_rules": [rules.SequenceRevolution(4), rules.SequencesMustClear()]},
        "P24 two jokers in a sequence",
        "P24 a joker stands for a card kept back",
        "wrong_kind",
        "must_clear",
        "sequence_revolution acts",
    ),
    "lone jokers": (
        WILD
        | {"wild_jokers": False, "strongest_closes": False, "house_rules": [rules.SpadeThree()]},
        "spade_three allows",
        "spade_three acts",
    ),
    "eight players": (
        {"players": 8, "mode": "classic", "exchange": (3, 2, 1, 1), "target_score": None},
        "P27 four pairs exchange",
    ),
    "two players": (
        CLASSIC | {"players": 2, "jump_in": True, "house_rules": MOVING},
        "P32 cards are set aside",
        "P38 hand_on ends the round",
        "P38 discard ends the round",
    ),
    "twelve players": (
        {"players": 12, "rounds": 2, "president_falls": True, "target_score": None},
        "P35 play goes on after a fall",
    ),
    "two decks": (
        WILD | {"decks": 2, "jokers": 4, "hand_size": 8, "opening_card": "4h", "exchange": (3,)},
        "P31 two decks are shuffled",
        "P31 a play holds a card twice",
        "P31 a gift holds a card twice",
        "P31 two seats hold the opening card",
        "P31 three jokers are too many beside a card",
        "P31 three jokers or more alone",
    ),
    "ace high": (
        CLASSIC
        | {"ace_high": True, "jokers": 0, "sequences": True, "revolution": True}
        | {"strongest_closes": True, "finish_on_two_penalty": True},
        "P33 the A closes",
        "P33 the 2 closes",
        "P33 a finish on an ace",
        "P33 a sequence from the 2",
    ),
    "must play": (
        WILD | {"must_play": True, "timeouts": 0.3},
        "must_play",
        "P34 a timeout answers in a revolution",
        "P34 a timeout spends a joker",
        "P34 a seat need not cover its own play",
        "P34 a seat need not jump",
    ),
    "falls": (
        CLASSIC | {"players": 3, "president_falls": True, "rounds": 3, "house_rules": MOVING},
        "P35 a fall ends the round",
        "P35 a card that moves brings the fall",
    ),
    "falls and fouls": (
        CLASSIC
        | {"president_falls": True, "rounds": 3, "exchange": ()}
        | {"house_rules": [rules.ForbiddenFinish(ranks="4 6 8 T Q")]},
        "P35 a foul brings nobody down",
        "P35 the president falls above a foul",
    ),
    "jumps": (
        WILD
        | {
            "decks": 2,
            "jump_in": True,
            "must_play": False,
            "house_rules": [*MOVING, rules.SuitLock()],
        }
        | {"skip_on_match": True, "allow_equal": True, "exchange": ()},
        *(f"P36 a jump {when}" for when in ("out of turn", "after a pass", "while bound")),
        *(f"P36 a jump overrides {code}" for code in ("wrong_count", "suit_locked")),
        "P36 a jump on the seat's own play",
        "P36 a jump on a wild joker",
        "P36 a jump without four_closes",
        "P36 a jump goes out",
        "P36 a jump moves cards",
    ),
    "cards that move": (
        CLASSIC
        | {"house_rules": [*MOVING, rules.RankChangesDirection("9"), rules.RankReverses("7")]}
        | {"timeouts": 0.2, "pass_is_final": True, "must_play": False}
        | {"skip_on_match": True, "allow_equal": True},
        "P37 play turns clockwise again",
        "P37 a skip anticlockwise",
        "P37 a round ends anticlockwise",
        *(f"P38 {kind} empties a hand" for kind in ("hand_on", "discard")),
        *(f"P38 a timeout in {kind}" for kind in ("hand_on", "discard")),
        "P38 a timeout gives in a revolution",
        "P38 a seat has too few cards",
        "P38 a seat with no cards is not asked",
        "P38 a seat that has passed is handed a card",
        "P38 a card is handed on anticlockwise",
        "P38 a discard follows a hand-on",
        "P38 a bind follows a hand-on",
    ),
    "quick": (
        CLASSIC | {"mode": "quick", "jump_in": True, "allow_equal": False, "house_rules": MOVING},
        "P36 a jump in quick mode",
        "P36 a jump overrides too_weak",
        "P38 hand_on in quick mode",
        "P38 discard in quick mode",
    ),
}
SOON_REACHED = ["lone jokers", "eight players", "two players", "must play", "falls", "quick"]


@pytest.mark.parametrize("case", named(RARE, quick=SOON_REACHED))
def test_the_engine_agrees_with_the_model_and_each_rare_play_is_reached(case):
    options, *wanted = case
    missing = set(wanted)
    for seed in range(60):
        missing -= follow(any_match(seed, **options))
        if not missing and (options or seed >= 20):
            break
    assert not missing


PRESETS = {
    "tycoon": {"points": (30, 20, 10, 0), "house_rules": [rules.RankCloses(), rules.SpadeThree()]},
    "daifugo": {
        "sequences": True,
        "points": (6, 4, 2, 0),
        "house_rules": [
            rules.RankCloses(in_sequences=False),
            rules.RankReverses(),
            rules.SuitLock(),
            rules.SpadeThree(),
            rules.ForbiddenFinish(ranks=("8",)),
        ],
    },
}


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_its_options_and_the_engine_agrees_with_the_model_on_it(name):
    off = dict.fromkeys(["allow_equal", "skip_on_match", "four_closes", "strongest_closes"], False)
    config = president.Config(
        jokers=2, opening_card="3d", president_falls=True, **off, **PRESETS[name]
    )
    assert president.PRESETS[name] == config
    record = played_out(Record.start(president, config, seed=0), random.Random(0))
    assert {"P35 play goes on after a fall", "rank_closes acts"} <= follow(record)


@pytest.mark.parametrize("players", [4, 12])
def test_the_engine_agrees_with_the_model_on_a_whole_pack_of_108_cards(players):
    config = president.Config(players=players, decks=2, jokers=4, sequences=True, rounds=1)
    record = played_out(Record.start(president, config, seed=0), random.Random(0))
    assert "P31 two decks are shuffled" in follow(record)


def test_a_set_of_ten_skips_only_eight_seats():
    config = president.Config(
        players=12, decks=2, jokers=2, four_closes=False, house_rules=[rules.RankSkips()]
    )
    fives = "5c 5c 5d 5d 5h 5h 5s 5s Xr Xb"
    deal = [f"{fives} 3c", *(f"{rank}d" for rank in "46789TJQKA2")]
    record = Record.start(president, config, deals=[deal], seed=0)
    record = record.appended(president.Play(0, fives))
    follow(record)
    assert record.replay().to_act == (9,)


def test_p34_a_seat_whose_only_answer_is_a_jump_may_pass():
    state = president_game("8c 8d 3c | 8h 8s 4c", must_play=True, jump_in=True)
    assert refusal_of(after(state, "0 play 8c 8d"), "1 pass") is None


def test_the_engine_agrees_with_the_model_on_a_set_of_six():
    config = president.Config(players=3, jokers=2, four_closes=False)
    record = Record.start(president, config, deals=["9c 9d 9h 9s Xr Xb 3c | 4c | 5c"], seed=0)
    record = record.appended(president.Play(0, "9c 9d 9h 9s Xr Xb"))
    assert "P24 a set of five or six" in follow(record)
    assert record.replay().revolution


@pytest.mark.parametrize("seed", seeds(5, 20))
def test_a_sample_has_the_view_that_it_was_drawn_from_and_replays_legally(seed):
    rng, states = random.Random(seed), list(any_match(seed).states())
    exchanging = [state for state in states if state.to_give]
    for state in [*rng.sample(states, 4), *exchanging[:2], states[-1]]:
        seen = president.view(state, rng.choice([None, *range(state.config.players)]))
        for _ in range(2):
            world = president.sample(seen, rng)
            assert president.view(world, seen.seat) == seen
            again = president.restore(president.snapshot(world))
            assert (again, president.view(again, seen.seat)) == (world, seen)
            assert again.hands == world.hands


@pytest.mark.parametrize("seed", range(10))
def test_distinct_moves_are_the_first_of_each_key(seed):
    for state in any_match(seed).states():
        firsts = {}
        for move in president.legal_actions(state):
            firsts.setdefault(president.action_key(move, state.config), move)
        assert president.legal_actions(state, distinct=True) == tuple(firsts.values())
