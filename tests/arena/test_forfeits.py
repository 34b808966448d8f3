import csv
import json
import re
import types

import pytest

from cardrules import ConfigError, Record, arena, president
from cardrules.arena import _match
from cardrules.bots import random_bot
from examples import sueca
from tests import toy
from tests.arena.players import Rarely, first

GIVEN = {"seed": 1, "forfeit": True}


def broken(view, rng):
    raise ValueError("no\nidea\x1b[2J")


def cheat(view, rng):
    return "everything"


def spins_in_seat_0(view, rng):
    while view.seat == 0:
        pass
    return first(view, rng)


def backtracks_in_seat_0(view, rng):
    """The regular expression engine lets no other thread run, so the worker has to be ended."""
    re.fullmatch("(a+)+b", "a" * 64 * (view.seat == 0))
    return first(view, rng)


def logged(path, game, bots, **options):
    result = arena.run(game, bots, log=path / "log.jsonl", records=True, **GIVEN, **options)
    return result, list(map(json.loads, (path / "log.jsonl").read_text().splitlines()))


@pytest.fixture
def lowest_wins(monkeypatch):
    def winners(state):
        return tuple(seat for seat, score in enumerate(state.scores) if score == min(state.scores))

    monkeypatch.setattr(toy.State, "winners", property(winners))
    monkeypatch.setattr("cardrules._core.autoplay._SIGNS", {})


@pytest.mark.parametrize("bot", [broken, cheat])
def test_a_bot_that_fails_comes_last_and_the_others_keep_their_scores(bot, tmp_path):
    config = president.Config(rounds=1)
    result, matches = logged(tmp_path, president, bot, against=random_bot, config=config, deals=4)
    assert [(each.forfeits, each.win_rate.mean) for each in result] == [(16, 0), (0, 1 / 3)]
    assert result[0].score.mean == 0
    for match in matches:
        seat, played = match["bots"].index(bot.__name__), Record.parse(match["record"]).replay()
        assert [each is not None for each in match["forfeits"]] == [s == seat for s in range(4)]
        assert match["scores"] == [score * (s != seat) for s, score in enumerate(played.scores)]
        assert match["winners"] == [match["scores"].index(max(match["scores"]))]


def test_the_table_says_why_in_one_harmless_line():
    result = arena.run(toy, broken, against=first, deals=1, **GIVEN)
    assert str(result).splitlines()[-1] == (
        r"In its first forfeit, broken raised ValueError: no\nidea\x1b[2J"
    )
    assert result["broken"].seconds_per_move is result["first"].first_failure is None


def test_a_partner_loses_too_but_is_not_blamed():
    bots = [broken, first, random_bot, first]
    result = arena.run(sueca, bots, config=sueca.Config(games=1), deals=1, **GIVEN)
    assert [(each.forfeits, each.win_rate.mean) for each in result] == [(4, 0), (0, 0.5), (0, 0)]


def test_nobody_wins_if_all_fail():
    result = arena.run(toy, [broken, broken, cheat], deals=2, **GIVEN)
    assert [(each.forfeits, each.win_rate.mean) for each in result] == [(6, 0), (6, 0)]


def test_where_the_lowest_total_wins_a_forfeit_gets_the_highest(lowest_wins, tmp_path):
    result = arena.run(toy, broken, against=first, deals=5, log=tmp_path / "log.csv", **GIVEN)
    assert result["broken"].win_rate.mean == 0
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text().splitlines()))
    for match in zip(rows[::3], rows[1::3], rows[2::3], strict=True):
        (failed,) = [row for row in match if row["forfeited"] == "1"]
        assert failed["bot"] == "broken"
        assert int(failed["score"]) == max(int(row["score"]) for row in match)


def test_where_the_lowest_total_wins_the_bot_that_scores_less_is_the_better(lowest_wins):
    def swaps_its_best(view, rng):
        swaps = [move for move in view.legal_actions if isinstance(move, toy.Swap)]
        return max(swaps or view.legal_actions, key=lambda move: move.card.rank)

    def swaps_its_worst(view, rng):
        swaps = [move for move in view.legal_actions if isinstance(move, toy.Swap)]
        return min(swaps or view.legal_actions, key=lambda move: move.card.rank)

    comparison = arena.compare(toy, swaps_its_best, swaps_its_worst, seed=1)
    assert (comparison.difference.high < 0, comparison.verdict) == (True, "better")
    ranking = arena.tournament(toy, [swaps_its_worst, swaps_its_best], deals=30, seed=1)
    assert ranking[0].name == "swaps_its_best"


def test_in_a_tournament_a_forfeit_loses_even_to_the_worst_score():
    config = toy.Config(players=2, rounds=1)
    failing, honest = sorted(
        arena.tournament(toy, [broken, first], config=config, deals=9, **GIVEN),
        key=lambda each: each.name,
    )
    # 18 duels won, and one deal's worth of draws, make odds of 19 to 1.
    assert 10 ** ((honest.rating.mean - failing.rating.mean) / 400) == pytest.approx(19)
    assert failing.forfeits == 18


def test_a_seed_repeats_the_forfeits_on_any_workers():
    def result(**options):
        return arena.run(toy, Rarely("raise", odds=30), against=first, deals=8, **GIVEN, **options)

    assert 0 < result()[0].forfeits < 24
    assert result() == result(workers=2)


def test_without_a_failure_it_changes_no_standing():
    plain = arena.run(toy, random_bot, against=first, deals=3, seed=1)
    assert arena.run(toy, random_bot, against=first, deals=3, **GIVEN).standings == plain.standings


@pytest.mark.parametrize(("bot", "workers"), [(spins_in_seat_0, None), (backtracks_in_seat_0, 2)])
def test_a_bot_that_hangs_forfeits_and_no_deal_is_lost_or_repeated(bot, workers, tmp_path):
    limit = {"move_seconds": 0.5, "startup_seconds": 0, "workers": workers}
    result, matches = logged(tmp_path, toy, bot, against=first, deals=2, **limit)
    assert [each.forfeits for each in result] == [2, 0]
    assert result[0].first_failure == "took more than 0.5 s over a move."
    assert sorted(match["deal"] for match in matches) == [0, 0, 0, 1, 1, 1]


def test_thinking_time_is_each_bots_own_mean(monkeypatch):
    clock = types.SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(_match, "time", clock)

    def taking(seconds):
        def bot(view, rng):
            clock.now += seconds
            return first(view, rng)

        return bot

    result = arena.run(toy, {"slow": taking(2)}, against={"quick": taking(0.25)}, deals=2)
    assert [each.seconds_per_move for each in result] == [2, 0.25]
    assert json.loads(result.to_json())["standings"][0]["seconds_per_move"] == 2


def test_forfeit_takes_a_truth_value():
    with pytest.raises(ConfigError, match="forfeit takes True or False"):
        arena.run(toy, [first] * 3, forfeit="no")
