import contextlib
import gc
import multiprocessing
import weakref
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from cardrules import arena, king, president
from cardrules.bots import random_bot
from tests import toy
from tests.arena.players import Counting, Rarely, first

RUNS = [
    (toy, toy.Config(), 60),
    (president, president.Config(mode="quick", rounds=None), 4),
    (king, king.Config(schedule=["festa"]), 4),
]


def play_all(**options):
    given = {"against": random_bot, "seed": 9, "max_rounds": 2, **options}
    return [arena.run(game, Counting(), config=c, deals=n, **given) for game, c, n in RUNS]


@pytest.fixture(scope="module")
def alone():
    return play_all()


@pytest.mark.parametrize("workers", [2, 3])
def test_a_seed_gives_one_result_on_any_number_of_workers(alone, workers):
    assert play_all(workers=workers) == alone


def test_threads_and_fresh_interpreters_give_it_too(alone):
    spawn = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, mp_context=spawn)):
        with executor:
            assert play_all(executor=executor) == alone


@contextlib.contextmanager
def dask_executor():
    from distributed import Client, LocalCluster  # Slow, so only this test's worker loads it.

    local = {"host": "127.0.0.1", "dashboard_address": None}
    scheduler = {"allowed_failures": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **local) as one,
        Client(one) as client,
    ):
        yield client.get_executor()


@pytest.mark.deep
def test_dask_gives_it_too_and_reports_a_bad_bot_and_a_dead_worker(alone):
    with dask_executor() as executor:
        assert play_all(executor=executor) == alone
        given = {"against": first, "seed": 1, "deals": 40, "executor": executor}
        with pytest.raises(arena.BotError, match="Awkward") as raised:
            arena.run(toy, Rarely("raise"), **given)
        with pytest.raises(arena.ArenaError, match="KilledWorker") as died:
            arena.run(toy, Rarely("die"), **given)
    assert raised.value.result.deals > 0
    assert 0 < died.value.result.deals < 40


class Immediate(Executor):
    """Plays a batch as it is submitted, and notes how many of its futures are still held."""

    def __init__(self, lose=None):
        self.held, self.most_held, self.counts, self.lose = weakref.WeakSet(), 0, [], lose

    def submit(self, function, plan, start, count):
        future = Future()
        if len(self.counts) == self.lose:
            future.set_exception(ConnectionError("lost"))
        else:
            future.set_result(function(plan, start, count))
        self.counts.append(count)
        self.held.add(future)
        self.most_held = max(self.most_held, len(self.held))
        return future


def test_only_a_few_batches_are_ever_held():
    executor = Immediate()
    arena.run(
        toy, [first] * 3, config=toy.Config(rounds=1), deals=100, executor=executor, workers=1
    )
    assert sum(executor.counts) == 100
    assert executor.most_held <= 4 < len(executor.counts)


def test_batches_that_finished_after_a_lost_one_are_kept():
    with pytest.raises(arena.ArenaError, match="lost") as caught:
        arena.run(toy, [first] * 3, deals=10, executor=Immediate(lose=2))
    assert caught.value.result.deals == 9


def test_nothing_is_kept_of_a_finished_match():
    gc.freeze()  # Or the collector would walk all that earlier tests left.
    objects = {}

    def count(done, total):
        if done in (20, 220):
            gc.collect()
            objects[done] = len(gc.get_objects())

    arena.run(toy, [Counting()] * 3, config=toy.Config(rounds=1), deals=220, progress=count)
    assert objects[220] - objects[20] < 100


def test_a_failed_run_withdraws_its_waiting_batches():
    class Slow(Immediate):
        def submit(self, *task):
            futures.append(Future() if futures else super().submit(*task))
            return futures[-1]

    futures = []
    with pytest.raises(arena.BotError):
        arena.run(toy, Rarely("raise", odds=1), against=first, deals=5, executor=Slow())
    assert [future.cancelled() for future in futures] == [False, True, True, True, True]
