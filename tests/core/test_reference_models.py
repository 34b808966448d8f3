"""Each engine against a naive model of its rules, action by action."""

import contextlib
import random

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

import cardrules
from cardrules import king, president, testing
from tests.helpers import plain
from tests.reference.base import in_deck_order
from tests.reference.king import King
from tests.reference.president import President

MODELS = {"president": President, "king": King}
ROUTINE = ("Played", "Passed", "TrickWon", "TrickClosed", "TimedOut")


def told(events):
    return [[type(event).__name__, *plain(event).values()] for event in events]


def wild_actions(state, rng):
    """Any kind of action from any seat, so that several refusals often apply at once."""
    seats = range(len(state.hands))
    for seat in (*state.to_act[:1] * 3, rng.choice(seats), rng.choice((-1, len(seats)))):
        hand = state.hands[seat % len(seats)]
        pool = [*hand, rng.choice([card for card in cardrules.DECK if card not in hand])]
        card = rng.choice(pool)
        if state.game is king:
            offer = f"{rng.randint(1, 14)} {rng.choice(['up', 'down'])}"
            way = rng.choice(["down", "up notrump", "up clubs"])
            others = ["accept", "refuse", f"bid {offer}", f"counter {offer}"]
            others.append(f"declare {way} lead {rng.randint(-1, 4)}")
        else:
            cards = " ".join(map(str, rng.sample(pool, min(len(pool), rng.randint(1, 3)))))
            others = [f"play {cards}", f"give {cards}"]
        yield f"{seat} play {card}"
        yield f"{seat} {rng.choice(['pass', *others])}"
    yield rng.choice(["timeout", "end" if state.game is president else "timeout"])


def compare(state, model, rng):
    seat = rng.choice([*model.seats, None])
    seen = cardrules.view(state, seat)
    facts = {"phase": model.phase, "to_act": model.to_act(), "deal_number": model.deal_number}
    facts |= {"scores": model.scores, "winners": model.winners, "is_over": model.phase == "over"}
    facts |= {} if state.is_over else model.facts()
    for position in (state, seen):
        assert {name: plain(getattr(position, name)) for name in facts} == facts
    assert plain(state.hands) == list(map(in_deck_order, model.hands))
    assert plain(seen.hand) == ([] if seat is None else in_deck_order(model.hands[seat]))
    assert plain(seen.hand_sizes) == list(map(len, model.hands))
    if state.game is king:
        assert plain(seen.points) == model.points()

    tries = [text for actor in model.to_act() for text in model.tries(actor)]
    for text in [*rng.sample(tries, min(len(tries), 6)), *wild_actions(state, rng)]:
        action = state.game.parse_action(text)
        refusal = cardrules.why_illegal(state, action)
        assert (refusal and refusal.code) == model.refusal(text), text
        if state.game.seat_of(action) in (seat, None):
            assert cardrules.why_illegal(seen, action) == refusal, text
        model.note(refusal and refusal.code, refusal)


def follow(record):
    """Returns the rare rules and the refusals that the match met."""
    model = MODELS[record.game.name](record.config, record.seed, record.deals)
    state, rng = next(record.states()), random.Random(record.seed)
    assert told([record.game.deal_event(state)]) == model.events
    for action in record.actions:
        if any(event[0] not in ROUTINE for event in model.events) or rng.random() < 0.1:
            compare(state, model, rng)
        tries = [text for actor in model.to_act() for text in model.tries(actor)]
        legal = [text for text in tries if model.refusal(text) is None]
        assert list(map(str, cardrules.legal_actions(state))) == legal
        model.events.clear()
        model.apply(str(action))
        state, events = cardrules.step(state, action)
        assert told(events) == model.events, action
        assert plain(state.to_act) == model.to_act(), action
    compare(state, model, rng)
    return model.reached


@pytest.mark.parametrize("game", [president, king], ids=MODELS)
@given(data=st.data())
def test_the_engine_agrees_with_the_model_over_all_options(game, data):
    follow(data.draw(testing.records(game)))


@pytest.mark.parametrize("game", [president, king], ids=MODELS)
@settings(max_examples=settings().max_examples // 10)
@given(data=st.data())
def test_the_engine_agrees_with_the_model_in_a_default_match(game, data):
    follow(data.draw(testing.records(game, game.Config())))


RARE = {
    "classic": (
        testing.configs(president, mode="classic", skip_on_match=True, allow_equal=True, rounds=2),
        "P7 a play brings a passer back",
        "P9 the winner has no cards left",
        "P11 a bound seat passes",
        "P11 a skip closes the trick",
        "P12 four are gathered over several plays",
        "P21 a timeout in the exchange",
        *(f"a trick closes: {reason}" for reason in ("unbeaten", "four", "strongest")),
        *president.Refusal,
    ),
    "quick": (
        testing.configs(president, mode="quick", rounds=None, players=st.integers(3, 4)),
        "P18 end",
        "P19 a seat beats its own play",
        "P22 a timeout opens for a later seat",
        *(f"a trick closes: {reason}" for reason in president.CloseReason),
    ),
    "revolution": (
        testing.configs(
            president,
            players=st.integers(3, 4),
            revolution=True,
            strongest_closes=True,
            four_closes=False,
            finish_on_two_penalty=True,
            rounds=3,
        ),
        "P10 a second four restores the order",
        "P13 the 3 closes",
        "P13 a four closes by the order before it",
        "P15 in a revolution",
        "P17 a round ends in a revolution",
        "P21 a timeout opens in a revolution",
        "a shared win",
    ),
    "twos": (
        testing.configs(president, players=8, finish_on_two_penalty=True, strongest_closes=False),
        "P15 a second seat finishes on a 2",
    ),
    "stop_early": (
        testing.configs(king, schedule=["no_hearts", "no_queens", "no_men"], stop_early=True),
        *(f"K8 no_{things} stops early" for things in ("hearts", "queens", "men")),
    ),
    "no_king": (
        testing.configs(
            king, schedule=["no_king"] * 4, stop_early=True, king_forced_on_hearts=True
        ),
        "K6 a hand of hearts leads",
        "K7 a void forces it",
        "K7 a heart lead forces the king",
        "K8 no_king stops early",
        "no_heart_lead",
        "must_play_king",
    ),
    "festa": (
        testing.configs(king, schedule=["festa"] * 4, max_bid=st.sampled_from([3, 6])),
        "K5 a trump is overtrumped",
        "K11 equalled in the other direction",
        "K11 the right has moved on",
        "K12 nobody bids",
        *(
            f"K12 {word} in {phase}"
            for word in ("accept", "refuse")
            for phase in ("offer", "counter")
        ),
        "K14 up with no trumps",
        *(f"K15 {fate} and played {way}" for fate in ("sold", "kept") for way in ("up", "down")),
        *(f"K16 a timeout in {phase}" for phase in king.Phase if phase != "over"),
        *(set(king.Refusal) - {"no_heart_lead", "must_play_king"}),
    ),
}


@pytest.mark.parametrize("name", RARE)
def test_the_strategies_reach_the_rare_rules_and_the_engine_agrees_there(name):
    configs, *rules = RARE[name]
    game, missing = king if name in ("stop_early", "no_king", "festa") else president, set(rules)

    def completes_the_list(record):
        missing.difference_update(follow(record))
        return not missing

    with contextlib.suppress(NoSuchExample):
        limits = settings(max_examples=1000, phases=[Phase.generate])
        find(testing.records(game, configs).map(completes_the_list), bool, settings=limits)
    assert not missing
