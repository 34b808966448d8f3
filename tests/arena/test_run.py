import collections
import functools
import hashlib
import random
import threading
import types

import numpy as np
import pytest
from scipy import stats

from cardrules import ConfigError, Table, arena, king, president
from cardrules.arena import Estimate
from cardrules.bots import heuristic_bot, random_bot
from tests import toy
from tests.arena.players import Counting, Unsendable, first

ONE_ROUND = toy.Config(rounds=1, swaps=False)


def watched(log, bot=first):
    def watcher(view, rng):
        log.append(view)
        return bot(view, rng)

    return watcher


def openings(views):
    return [(view.seat, view.hand) for view in views if len(view.hand) == toy.HAND_SIZE]


def test_each_bot_plays_each_hand_of_a_deal_from_its_seat():
    logs = [[], [], []]
    result = arena.run(toy, [watched(log) for log in logs], config=ONE_ROUND, deals=4, seed=1)
    assert (result.deals, result.matches) == (4, 12)
    assert len(set(openings(logs[0]))) == 12
    assert set(openings(logs[0])) == set(openings(logs[1])) == set(openings(logs[2]))


@pytest.mark.parametrize(
    ("game", "config", "even"),
    [
        (president, president.Config(players=5, rounds=2), 4),
        (president, president.Config(mode="quick", rounds=1), 1.5),
        (king, king.Config(schedule=["no_queens", "festa"]), 125 / 4),
        (toy, toy.Config(), 3),
    ],
)
def test_luck_cancels_exactly_between_equal_bots(game, config, even):
    result = arena.run(game, random_bot, against=random_bot, config=config, deals=3)
    for standing in result.standings:
        assert standing.score.mean == even
        assert standing.win_rate.mean == pytest.approx(1 / game.players(config))
        assert standing.score.low < even < standing.score.high


def test_figures_are_those_of_the_matches_and_ties_share_a_win(monkeypatch):
    endings, apply = [], toy.apply

    def noting(state, action):
        after = apply(state, action)
        endings.extend([after] * after.is_over)
        return after

    monkeypatch.setattr(toy, "apply", noting)
    result = arena.run(toy, first, against=random_bot, config=ONE_ROUND, deals=30, seed=2)
    assert any(len(last.winners) == 3 for last in endings)
    scores = [last.scores[number % 3] for number, last in enumerate(endings)]
    wins = [(n % 3 in last.winners) / len(last.winners) for n, last in enumerate(endings)]
    assert result["first"].score.mean == pytest.approx(sum(scores) / 90)
    assert result["first"].win_rate.mean == pytest.approx(sum(wins) / 90)
    assert result["random_bot"].score.mean == pytest.approx((3 - sum(scores) / 90) / 2)
    assert result["random_bot"].win_rate.mean == pytest.approx((1 - sum(wins) / 90) / 2)

    by_deal = np.reshape(scores, (30, 3)).mean(axis=1)
    scatter = 30 * by_deal.var() + np.var([last.scores for last in endings]) / 3
    expected = stats.t.interval(0.95, 29, by_deal.mean(), (scatter / 29 / 30) ** 0.5)
    assert (result[0].score.low, result[0].score.high) == pytest.approx(expected)


def test_a_sweep_counts_deals_as_samples_not_matches():
    config = king.Config(schedule=["festa"] * 8)
    result = arena.run(king, heuristic_bot, against=random_bot, config=config, deals=2, seed=1)
    low = 0.025 ** (1 / 2)
    assert result[0].win_rate == Estimate(1, pytest.approx(low), 1)
    assert result[1].win_rate == Estimate(0, 0, pytest.approx((1 - low) / 3))


def test_each_seat_of_each_match_has_its_own_copy_and_only_its_view():
    calls = collections.defaultdict(list)

    class Spy:
        def __call__(self, view, rng):
            calls[self].append(view)
            return view.legal_actions[0]

    spy = Spy()
    arena.run(toy, [spy] * 3, config=ONE_ROUND, deals=2)
    assert spy not in calls
    assert len(calls) == 2 * 3 * 3
    for views in calls.values():
        assert [type(view) for view in views] == [toy.View] * toy.HAND_SIZE
        assert len({view.seat for view in views}) == 1


def test_a_bots_generator_is_not_that_of_any_deal(monkeypatch):
    seeds, new_game, generators = set(), toy.new_game, set()

    def noting(config, *, seed):
        seeds.add(seed)
        return new_game(config, seed=seed)

    def spy(view, rng):
        generators.add(rng.getstate())
        return view.legal_actions[0]

    monkeypatch.setattr(toy, "new_game", noting)
    arena.run(toy, [spy] * 3, deals=3, seed=5)
    texts = [f"cardrules.arena:5:deal:{deal}".encode() for deal in range(3)]
    assert seeds - {0} == {int(hashlib.sha256(text).hexdigest(), 16) for text in texts}
    assert len(generators) == 3 * 3
    assert generators.isdisjoint(random.Random(seed).getstate() for seed in {5, *seeds})


def test_a_drawn_seed_is_long_and_repeats_the_run():
    play = functools.partial(arena.run, toy, Counting(), against=random_bot, deals=10)
    result = play()
    assert result.seed.bit_length() > 200
    assert play(seed=result.seed) == result
    assert play(seed=1).standings != play(seed=2).standings


def test_quick_mode_draws_the_acting_seat_evenly():
    views = []
    config = president.Config(mode="quick", rounds=1)
    arena.run(president, [watched(views, random_bot)] * 4, config=config, deals=40, seed=3)
    drawn = collections.Counter(view.seat for view in views if len(view.to_act) == 4)
    assert all(0.2 < drawn[seat] / drawn.total() < 0.3 for seat in range(4))


@pytest.mark.parametrize(("rounds", "played"), [(None, 2), (3, 3)])
def test_max_rounds_ends_only_a_match_with_no_limit(rounds, played):
    config = president.Config(rounds=rounds)
    result = arena.run(president, [random_bot] * 4, config=config, deals=1, max_rounds=2)
    assert result[0].score.mean == 1.5 * played
    assert result[0].win_rate.mean == 0.25


@pytest.mark.parametrize(
    ("bots", "against", "rows"),
    [
        (first, random_bot, [("first", 1), ("random_bot", 3)]),
        ([first, random_bot] * 2, None, [("first", 2), ("random_bot", 2)]),
        ({"mine": first}, {"a": first, "b": first}, [("mine", 1), ("a", 2), ("b", 1)]),
        ([Counting(), Counting()], first, [("Counting", 1), ("Counting #2", 1), ("first", 2)]),
        (functools.partial(first), first, [("first", 1), ("first #2", 3)]),
    ],
)
def test_line_ups(bots, against, rows):
    result = arena.run(toy, bots, against=against, config=toy.Config(players=4), deals=1)
    assert [(each.name, each.seats) for each in result.standings] == rows


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"game": "king"}, "game takes a game"),
        ({"against": None}, "3 seats, and bots fills 1"),
        ({"bots": [first] * 4, "against": None}, "3 seats, and bots fills 4"),
        ({"bots": [first] * 3}, "too few for 3 against 1"),
        ({"bots": []}, "bots takes at least one"),
        ({"against": "random"}, "against takes functions"),
        ({"bots": Counting}, r"write Counting\(\)"),
        ({"bots": {"a\x1b[2J": first}}, "printable text"),
        ({"bots": {7: first}}, "printable text"),
        ({"bots": functools.partial(first, lock=threading.Lock())}, "deepcopy fails"),
        ({"bots": Unsendable(), "workers": 2}, "Unsendable cannot be sent to a worker"),
        ({"partners": [(0, 1), (2,)]}, "groups of one size"),
        ({"partners": [(0,), (1,), (1,)]}, "the seats 0 to 2"),
        ({"partners": [0, 1, 2]}, "partners takes"),
        ({"partners": "012"}, "partners takes"),
        ({"deals": 0}, "deals takes"),
        ({"move_seconds": 0}, "move_seconds takes a number above 0"),
        ({"move_seconds": float("nan")}, "move_seconds takes"),
        ({"startup_seconds": "1"}, "startup_seconds takes"),
        ({"log": "a.json"}, r"log takes the path of a \.jsonl or \.csv"),
        ({"log": True}, "log takes"),
        ({"records": True}, r"need a log that ends in \.jsonl"),
        ({"workers": True}, "workers takes"),
        ({"max_rounds": 0}, "max_rounds takes"),
        ({"seed": -1}, "seed takes"),
        ({"executor": 4}, "get_executor"),
    ],
)
def test_a_bad_argument_is_named(given, words):
    with pytest.raises(ConfigError, match=words):
        arena.run(**{"game": toy, "bots": first, "against": first, **given})


def test_progress_goes_to_a_function_or_a_bar_and_never_to_a_pipe_unasked(capsys):
    calls = []
    arena.run(toy, [first] * 3, deals=3, progress=lambda *call: calls.append(call))
    arena.run(toy, [first] * 3, deals=3)
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]
    assert capsys.readouterr() == ("", "")
    arena.run(toy, [first] * 3, deals=3, progress=True)
    *_, full, wiped, rest = capsys.readouterr().err.split("\r")
    assert f"[{'#' * 24}] 3/3 deals" in full
    assert (wiped.strip(), rest) == ("", "")


@pytest.mark.parametrize("member", ["apply", "view", "legal_actions", "new_game"])
def test_a_game_that_wraps_another_with_a_rule_of_its_own_is_refused(member):
    wrapper = types.SimpleNamespace(**vars(president))
    given = {"config": president.Config(rounds=1), "deals": 1, "seed": 1}
    assert arena.run(wrapper, [first] * 4, **given) == arena.run(president, [first] * 4, **given)
    setattr(wrapper, member, functools.partial(getattr(president, member)))
    with pytest.raises(TypeError, match=f"must have it as its game.* another {member}"):
        arena.run(wrapper, [first] * 4, **given)
    with pytest.raises(TypeError, match=f"another {member}"):
        Table.start(wrapper, president.Config(), now=0)
