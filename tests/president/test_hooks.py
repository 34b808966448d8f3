"""P30: how a user's rule is asked, and what happens when it misbehaves."""

import gc
import itertools
import random
from enum import StrEnum

import attrs
import pytest

from cardrules import ConfigError, IllegalAction, Rank, RuleError, Suit, king, president
from cardrules.president import rules
from tests.helpers import after, events_of, president_game, refusal_of
from tests.president.odd_rules import FivesSkip, NinesTurnTwice, SevensCap

DEAL = "5c 5d 7c 9c 3c | 8d Kd 4c | 9h Kh 6c | Ts Ks 4d"


def rule_with(reads_suits=False, **hooks):
    members = {name: staticmethod(hook) for name, hook in hooks.items()}
    return attrs.frozen(type("MyRule", (rules.Rule,), {**members, "reads_suits": reads_suits}))()


def returns_and_yields(pile, play):
    yield rules.Skip()
    return [rules.Close()]


def test_a_hook_is_asked_once_about_the_pile_as_it_was_before_the_play():
    asked = []
    spy = rule_with(effects=lambda pile, play: asked.append((pile, play)) or ())
    config = president.Config(players=3, house_rules=[spy])
    for _ in range(2):
        after(president.new_game(config, deals=["8c 3c | 8d 4c | 9h 5c"]), "0 play 8c", "1 play 8d")
    (empty, first), (pile, second) = asked
    assert (empty.top, empty.run, pile.top, pile.run) == (None, 0, first, 1)
    assert (pile.reversed, pile.revolution, pile.strongest, pile.marks) == (False, False, 2, set())
    assert (second.rank, second.strength, second.ranks, second.count) == (8, 5, (8,), 1)


@pytest.mark.parametrize(
    ("cards", "shape"),
    [
        ("2c 2h", (Rank.TWO, 12, (2,), 2, 0, False, {"clubs", "hearts"})),
        ("Xr Xb", (None, 13, (), 2, 2, False, set())),
        ("2h Xr=2s", (Rank.TWO, 12, (2,), 2, 1, False, {"hearts", "spades"})),
        ("Ah 2h Xb", (Rank.KING, 10, (13, 14, 2), 3, 1, True, {"hearts"})),
    ],
)
def test_a_shape_counts_the_stand_ins(cards, shape):
    seen = []
    spy = rule_with(reads_suits=True, effects=lambda pile, play: seen.append(play) or ())
    deal = "3c Ah 2c 2h Xr Xb | 4c | 5c"
    after(president_game(deal, jokers=2, sequences=True, house_rules=[spy]), f"0 play {cards}")
    assert [attrs.astuple(play, recurse=False) for play in seen] == [shape]


def test_an_allowed_answer_is_legal_whatever_another_rule_says_and_an_opening_always_is():
    code = StrEnum("Code", ["never"]).never
    no = rule_with(refuses=lambda pile, play: IllegalAction(code, "No."))
    state = after(president_game("9c 3c | 8d Kd | 4c", house_rules=[no]), "0 play 9c")
    assert [refusal_of(state, f"1 play {card}").code for card in ("8d", "Kd")] == ["too_weak", code]
    state = president_game("9c 9d 3c | 2d Kd | 4c", house_rules=[no, rules.TwoBeatsMore()])
    moves = president.legal_actions(after(state, "0 play 9c 9d"))
    assert list(map(str, moves)) == ["1 play 2d", "1 pass"]


def test_a_rules_own_refusal_reaches_a_view_and_its_mark_ends_with_the_trick():
    state = after(president_game(DEAL, house_rules=[SevensCap()]), "0 play 7c")
    seen = president.view(state, 1)
    assert state.marks == seen.marks == {"seven"}
    assert refusal_of(seen, "1 play Kd") == refusal_of(state, "1 play Kd")
    assert str(refusal_of(seen, "1 play Kd")) == "A 7 has capped this trick."
    assert after(state, "1 pass", "2 pass", "3 pass").marks == set()


def test_skips_add_up_and_leave_the_seats_in_the_trick():
    state = president_game(DEAL, house_rules=[FivesSkip()])
    skips = [president.PassedOver(seat, "fives_skip") for seat in (1, 2)]
    assert events_of(state, "0 play 5c 5d")[1:] == skips
    assert after(state, "0 play 5c", "2 play 6c", "3 pass", "0 pass").to_act == (1,)
    quick = president_game(DEAL, house_rules=[FivesSkip()], mode="quick")
    assert events_of(quick, "0 play 5c")[1:] == []


def test_two_reversals_cancel_until_the_one_for_the_trick_is_undone():
    state = after(president_game(DEAL, house_rules=[NinesTurnTwice()]), "0 play 9c")
    assert (state.revolution, state.reversed_for_trick) == (False, True)
    assert after(state, "1 pass", "2 pass", "3 pass").revolution


@pytest.mark.parametrize(("revolution", "answer"), [(True, "Ac"), (False, "4c")])
def test_two_rules_that_reverse_for_the_round_on_one_play_cancel(revolution, answer):
    sevens = rule_with(effects=lambda pile, play: [rules.Reverse()] * (play.rank is Rank.SEVEN))
    deal = "7c 7d 7h 7s 9c Kc | 4c Ac | 5c 6c"
    state = president_game(deal, revolution=revolution, house_rules=[sevens])
    state = after(state, "0 play 7c 7d 7h 7s", "0 play 9c")
    assert state.revolution is not revolution
    assert list(map(str, president.legal_actions(state))) == [f"1 play {answer}", "1 pass"]


def test_a_second_jack_turns_the_order_back():
    state = president_game("Jc 3c | Jd 4c | Jh Kc 5c", house_rules=[rules.RankReverses()])
    state = after(state, "0 play Jc")
    assert (state.revolution, after(state, "1 play Jd").revolution) == (True, False)


def test_the_first_rule_that_closes_is_named_after_the_sources_two():
    closes = [
        rules.RankCloses("2"),
        rules.RankCloses("9"),
        rule_with(effects=lambda *_: [rules.Close()]),
    ]
    state = president_game("2c 9c 3c | 4c | 5c", house_rules=closes)
    closed = [events_of(state, f"0 play {card}")[-1] for card in ("2c", "9c", "3c")]
    told = [(event.reason, event.rule) for event in closed]
    assert told == [("strongest", None), ("rule", "rank_closes"), ("rule", "my_rule")]


@pytest.mark.parametrize(
    ("hook", "answer", "cause"),
    [
        ("effects", lambda pile, play: 1 / 0, "ZeroDivisionError"),
        ("effects", lambda pile, play: rules.Close(), "Yield each effect"),
        ("effects", lambda pile, play: [rules.Close], "An effect is a value"),
        ("effects", lambda pile, play: [rules.Skip(9)], "seats takes a whole number from 1 to 8"),
        ("effects", lambda pile, play: [rules.Mark("")], "name takes printable text"),
        ("effects", lambda pile, play: itertools.repeat(rules.Bind()), "up to 100 effects"),
        ("effects", returns_and_yields, "cannot also return"),
        ("allows", lambda pile, play: "yes", "Return True or False"),
        ("allows", lambda pile, play: Suit.CLUBS in play.suits, "Set reads_suits = True"),
        ("allows", lambda pile, play: Suit.CLUBS in pile.top.suits, "Set reads_suits = True"),
        ("refuses", lambda pile, play: True, "Return an IllegalAction or None"),
        ("refuses", lambda pile, play: IllegalAction("no", "No."), "a member of a StrEnum"),
        ("fouls", lambda pile, play: 1, "Return True or False"),
    ],
)
@pytest.mark.parametrize("others", [[], [rules.SuitLock()]], ids=["alone", "beside suits"])
def test_a_faulty_hook_is_named_each_time_and_spoils_nothing(hook, answer, cause, others):
    faulty = rule_with(**{hook: lambda pile, play: answer(pile, play) if play.rank == 8 else None})
    state = after(president_game(DEAL, house_rules=[faulty, *others]), "0 play 5c")
    for _ in range(2):
        with pytest.raises(RuleError, match=rf"my_rule failed in {hook}\(\).*{cause}"):
            after(state, "1 play 8d")
    assert after(state, "1 play Kd").to_act == (2,)


def test_a_refusal_that_comes_and_goes_is_reported():
    refusals = iter([IllegalAction(president.Refusal.TOO_WEAK, "No.")])
    fickle = rule_with(refuses=lambda pile, play: next(refusals, None))
    with pytest.raises(RuleError, match="must be pure, but one of my_rule"):
        after(president_game(DEAL, house_rules=[fickle]), "0 play 5c", "1 play 8d")


class Undecorated(rules.Rule):
    pass


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([rules.SuitLock], r"not classes. Write SuitLock\(\)"),
        ([rules.RankCloses(), rules.RankCloses("8")], "holds rank_closes twice"),
        ([Undecorated()], "Put @attrs.frozen on Undecorated"),
        ([king.rules.MustTrump()], "takes values of president.rules.Rule"),
        (["suit_lock"], "takes values of president.rules.Rule"),
        (rules.SuitLock(), "takes a list of rules"),
    ],
)
def test_a_wrong_list_of_rules_is_refused(given, cause):
    with pytest.raises(ConfigError, match=cause):
        president.Config(house_rules=given)


def test_the_tables_stay_bounded_under_a_rule_whose_marks_never_repeat(monkeypatch):
    def play_on(config, seed):
        rng, state = random.Random(seed), president.new_game(config, seed=seed)
        while not state.is_over:
            state = president.apply(state, rng.choice(president.legal_actions(state)))
        return state

    gc.freeze()  # Or the collector would walk all that earlier tests left.
    marker = rule_with(effects=lambda pile, play: [rules.Mark(f"{play.count} {play.strength}")])
    unbounded = play_on(president.Config(rounds=2, house_rules=[marker]), 0)
    monkeypatch.setattr("cardrules._core.memory.MOST_ANSWERS", 20)
    config = president.Config(rounds=2, house_rules=[marker])
    ends = [play_on(config, seed) for seed in range(5)]
    gc.collect()
    piles = [each for each in gc.get_objects() if type(each) is rules.Pile]
    assert 0 < sum(pile.config is config for pile in piles) <= 200
    assert ends[0] == unbounded
