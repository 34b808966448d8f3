"""Duties, and the model, the sampler and the bots under any mix of duties and terms."""

import gc
import random
import weakref

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardrules
from cardrules import ConfigError, RuleError, Suit, bots, king, testing
from cardrules.king import rules
from tests.helpers import after, king_game, refusal_of
from tests.king import variants
from tests.king.variants import SALAD, Code, LeadFresh, MustHead
from tests.reference.follow import follow

DEAL = (
    "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc 2s | Ad 2d 3d 4d 5d 6d 7d 8d 9d Td Jd 2h Ac | "
    "Qd Kd 3h 4h 5h 6h 7h 8h 9h Th Jh Qh 9s | Kh Ah 3s 4s 5s 6s 7s 8s Ts Js Qs Ks As"
)
SPADES_UP = ("2 pass", "3 pass", "0 pass", "1 declare up spades lead 1")
few = settings(max_examples=settings().max_examples // 2)


def answering(answer):
    @attrs.frozen
    class Odd(rules.Rule):
        def demands(self, trick):
            return answer(trick)

    return Odd()


def cards_open_to(state):
    return " ".join(str(move.card) for move in king.legal_actions(state))


@few
@given(testing.records(king, variants.configs(choosing=True)))
def test_the_engine_agrees_with_the_model_under_any_rules_and_terms(record):
    follow(record)


def test_k20_the_order_of_the_rules_decides_which_gives_way():
    """Seat 2 has no clubs. It cannot both trump and play a heart."""
    hearts = answering(lambda trick: [rules.Demand("Qh", Code.MUST_HEAD, "Play it.")])
    for house_rules, card, code in [
        ([rules.MustTrump(), hearts], "9s", "must_trump"),
        ([hearts, rules.MustTrump()], "Qh", "must_head"),
    ]:
        state = king_game("festa", deal=DEAL, house_rules=house_rules)
        state = after(state, *SPADES_UP, "1 play Ac")
        assert (cards_open_to(state), refusal_of(state, "2 play 3h").code) == (card, code)


def test_a_user_s_refusal_is_its_own_from_a_state_and_from_a_view():
    state = after(king_game("no_men", deal=DEAL, house_rules=[MustHead()]), "1 play 2d")
    state = after(state, "2 play Qd", "3 play 3s", "0 play 2c", "2 play Qh")
    assert cards_open_to(state) == "Kh Ah"
    state = after(king_game("no_men", deal=DEAL, house_rules=[LeadFresh()]), "1 play Ad")
    state = after(state, "2 play Qd", "3 play 3s", "0 play 2c")
    for position in (state, king.view(state, 1)):
        refusal = refusal_of(position, "1 play Ac")
        assert (refusal.code, str(refusal)) == (Code.LEAD_FRESH, "Lead a new suit.")
    assert refusal_of(king.view(state, 0), "1 play Ac").code == "not_your_seat"


def test_a_rule_sees_the_public_trick():
    seen = []
    spy = answering(lambda trick: seen.append(attrs.asdict(trick, recurse=False)) or ())
    state = king_game("festa", deal=DEAL, house_rules=[spy])
    after(state, *SPADES_UP, "1 play Ad", "2 play Qd", "3 play 3s", "0 play 2c")
    assert {(each["terms"], each["direction"], each["trump"]) for each in seen} == {
        (None, "up", "spades")
    }
    assert [(each["led"], str(each["best"]), each["fallen"]) for each in seen] == [
        (None, "None", set()),
        ("diamonds", "Ad", set()),
        ("diamonds", "3s", set()),
        (None, "None", {Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES}),
    ]


def test_a_rule_is_asked_once_about_each_trick():
    asked = []
    counting = answering(lambda trick: asked.append(trick) or ())
    config = king.Config(schedule=["no_men"] * 3, house_rules=[counting])
    for _ in range(2):
        after(king.new_game(config, seed=0), *["timeout"] * 156)
    assert 0 < len(asked) == len(set(asked)) < 156


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: None, "must yield its demands or return a list, not None"),
        (lambda: rules.Demand("Qh", Code.MUST_HEAD, "Do."), "must yield its demands"),
        (lambda: ["Qh"], "values of Demand, not 'Qh'"),
        (lambda: [rules.Demand("Qh", "code", "Do.")], "code takes a member of a StrEnum"),
        (lambda: [rules.Demand("Qh", Code.MUST_HEAD, "")], "message takes a sentence"),
        (lambda: [rules.Demand("Xr", Code.MUST_HEAD, "Do.")], "King's 52 cards"),
    ],
)
def test_a_faulty_hook_is_named_and_leaves_nothing_behind(answer, cause):
    faults = [answer, answer]
    rule = answering(lambda trick: faults.pop()() if trick.led and faults else ())
    state = king_game("no_men", deal=DEAL, house_rules=[rule])
    for _ in range(2):
        with pytest.raises(RuleError, match=f"The rule odd failed in demands.*{cause}"):
            after(state, "1 play Ad")
    assert cards_open_to(after(state, "1 play Ad")) == "Qd Kd"


@pytest.mark.parametrize(
    "wrong", [[rules.MustTrump], [rules.MustTrump()] * 2, ["must_trump"], rules.MustTrump()]
)
def test_house_rules_takes_different_rule_values(wrong):
    with pytest.raises(ConfigError, match=r"^house_rules"):
        king.Config(house_rules=wrong)


def test_the_tables_of_old_configs_are_let_go():
    gc.freeze()  # Or the collector would walk all that earlier tests left.
    first = king.Config(turn_seconds=0.5)
    king.new_game(first)
    kept = weakref.ref(first)
    del first
    for seconds in range(1, 100):
        king.new_game(king.Config(turn_seconds=seconds))
    gc.collect()
    assert kept() is None


@few
@given(testing.states(king, variants.configs()), st.sampled_from([0, 3, None]))
def test_a_sample_is_a_state_that_its_own_moves_lead_to(state, seat):
    view, rng = king.view(state, seat), random.Random(0)
    for _ in range(3):
        world = king.sample(view, rng)
        replayed = king.restore(king.snapshot(world))
        assert king.view(world, seat) == view
        assert [king.view(world, n) for n in range(4)] == [king.view(replayed, n) for n in range(4)]


@pytest.mark.parametrize(
    "terms",
    [
        SALAD,
        king.Terms("greed", trick=20),
        king.Terms("aces", cards={"Ac Ad Ah As Tc Td Th Ts": 20}),
        king.Terms("omnibus", cards={"Qs": -130, "Jd": 100, "2h 3h 4h Th Jh Qh Kh Ah": -10}),
    ],
    ids=str,
)
def test_the_heuristic_beats_random_play_under_new_terms_and_an_unknown_duty(terms):
    config, rng, lead = (
        king.Config(schedule=[terms], house_rules=[LeadFresh()]),
        random.Random(0),
        0,
    )
    for seed in range(60):
        state = king.new_game(config, seed=seed)
        while not state.is_over:
            [seat] = state.to_act
            bot = bots.heuristic_bot if seat % 2 else bots.random_bot
            state = cardrules.apply(state, bot(king.view(state, seat), rng))
        lead += sum(state.scores[1::2]) - sum(state.scores[::2])
    assert lead / 60 > 0.1 * abs(terms.total)
