import asyncio
import multiprocessing
import pickle
import sys
import traceback
from unittest import mock

import numpy as np
import pytest

import cardrules
from cardrules import Record, arena, president
from cardrules.bots import random_bot
from tests import toy
from tests.arena.players import Awkward, Rarely, first

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


def failure(kind, *arguments, **options):
    with pytest.raises(kind) as caught:
        arena.run(*arguments, **options)
    return caught.value


def test_a_raising_bot_is_named_and_the_deals_before_it_survive():
    given = {"against": first, "seed": 1}
    error = failure(arena.BotError, toy, {"shaky": Rarely("raise")}, **given)
    assert error.bot == "shaky"
    assert str(error).startswith(f"shaky, in seat {error.seat}, raised ")
    assert "Awkward: this and that" in str(error)
    assert "players.py" in error.traceback
    assert error.result.deals > 1
    finished = arena.run(toy, {"shaky": Rarely("raise")}, deals=error.result.deals, **given)
    assert error.result == finished
    assert str(error.result) in "".join(traceback.format_exception(error))
    with pytest.raises(Awkward):
        error.rerun()


def test_the_failure_is_the_same_from_workers_and_pickles():
    here, there = (
        failure(arena.BotError, toy, Rarely("raise"), against=first, seed=1, workers=workers)
        for workers in (1, 3)
    )
    for error in (there, pickle.loads(pickle.dumps(there))):
        assert (str(error), error.record, error.result) == (str(here), here.record, here.result)
    assert not multiprocessing.active_children()


def test_the_record_leads_to_the_view_that_the_bot_failed_on():
    seen = []

    def late(view, rng):
        seen.append(view)
        return rng.choice(view.legal_actions) if view.deal_number < 1 else None

    error = failure(arena.BotError, president, late, against=random_bot)
    assert cardrules.view(Record.parse(str(error.record)).replay(), error.seat) == seen[-1]
    with pytest.raises(arena.BotError, match="returned None"):
        error.rerun()


def test_rerun_returns_once_the_bot_is_mended():
    mended = []

    def bot(view, rng):
        return view.legal_actions[0] if mended else None

    error = failure(arena.BotError, toy, bot, against=first)
    mended.append(True)
    assert error.rerun() is None


def raising(error):
    def bot(view, rng):
        raise error

    return bot


def not_held(view, rng):
    return president.Play(view.seat, [next(c for c in cardrules.DECK if c not in view.hand)])


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (not_held, "which is illegal (card_not_held)"),
        (lambda view, rng: president.Timeout(), "'timeout', not a move of its seat"),
        (lambda view, rng: president.End(), "'end', not a move of its seat"),
        (lambda view, rng: president.Pass((view.seat + 1) % 4), "not a move of its seat"),
        (lambda view, rng: str(view.legal_actions[0]), "not one of view.legal_actions"),
        (lambda view, rng: np.arange(3), "not one of view.legal_actions"),
        (lambda view, rng: np.array(view.legal_actions[:1]), "not one of view.legal_actions"),
        (lambda view, rng: mock.ANY, "not one of view.legal_actions"),
        (raising(asyncio.CancelledError()), "raised asyncio.exceptions.CancelledError"),
        (raising(GeneratorExit()), "raised GeneratorExit"),
        (lambda view, rng: eval("1 +"), "raised SyntaxError"),
        (lambda view, rng: toy.Timeout(), "returned"),
        (lambda view, rng: sys.exit(0), "raised SystemExit"),
        (lambda view: None, "raised TypeError"),
    ],
)
def test_a_bot_may_make_only_a_legal_move_of_its_own_seat(bot, words):
    config = president.Config(mode="quick", rounds=None)
    error = failure(arena.BotError, president, {"cheat": bot}, against=first, config=config, seed=1)
    assert error.bot == "cheat"
    assert words in str(error)
    assert error.result.standings == ()


def test_finished_deals_survive_a_dead_worker():
    error = failure(arena.ArenaError, toy, Rarely("die"), against=first, seed=1, workers=2)
    assert "BrokenProcessPool" in str(error)
    assert 0 < error.result.deals < 200
    assert error.result[0].score.mean + 2 * error.result[1].score.mean == pytest.approx(9)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("workers", [1, 2])
def test_finished_deals_survive_ctrl_c(workers):
    def press(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    given = {"deals": 10**6, "workers": workers, "progress": press}
    stop = failure(KeyboardInterrupt, toy, first, against=random_bot, **given)
    assert isinstance(stop, arena.Interrupted)
    assert not isinstance(stop, Exception)
    assert stop.result.deals >= 5
    assert not multiprocessing.active_children()
