import multiprocessing
import re
import threading
import time

import pytest

from cardrules import arena
from cardrules.bots import random_bot
from tests import toy
from tests.arena.players import Rarely, first

GIVEN = {"against": first, "seed": 1, "config": toy.Config(rounds=1)}


def spin(view, rng):
    while True:
        pass


def backtrack(view, rng):
    """The regular expression engine lets no other thread run."""
    re.fullmatch("(a+)+b", "a" * 64)


def test_a_limit_that_is_kept_changes_nothing():
    timed = arena.run(toy, random_bot, deals=3, move_seconds=60, **GIVEN)
    assert timed == arena.run(toy, random_bot, deals=3, **GIVEN)


@pytest.mark.parametrize(("bot", "workers"), [(spin, None), (spin, 2), (backtrack, 1)])
def test_a_bot_that_hangs_is_named_shown_and_stopped(bot, workers):
    threads = set(threading.enumerate())
    limit = {"move_seconds": 0.5, "startup_seconds": 0}
    with pytest.raises(arena.BotError, match=r"took more than 0\.5 s over a move") as caught:
        arena.run(toy, bot, workers=workers, **limit, **GIVEN)
    error = caught.value
    assert error.bot == bot.__name__
    assert f"in {bot.__name__}" in error.traceback
    assert "_time_limit.py" not in error.traceback
    assert error.seat in error.record.replay().to_act
    assert not multiprocessing.active_children()
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()


def test_only_a_bots_first_move_has_time_to_start_up():
    calls = []

    def slow(view, rng):
        calls.append(view)
        time.sleep(0.6 * (len(calls) in (1, 20)))
        return view.legal_actions[0]

    with pytest.raises(arena.BotError, match=r"slow.* more than 0\.5 s") as caught:
        arena.run(toy, slow, move_seconds=0.5, **GIVEN)
    assert len(calls) == 20
    assert caught.value.result.deals > 0
    assert caught.value.rerun() is None


def test_a_timed_bot_that_raises_is_told_as_any_other():
    def failure(**limit):
        with pytest.raises(arena.BotError) as caught:
            arena.run(toy, Rarely("raise", odds=9), **limit, **GIVEN)
        return str(caught.value), caught.value.traceback, caught.value.record

    assert failure(move_seconds=60) == failure()
