"""Workers that are not forked: the default on Windows, on macOS and from Python 3.14."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardrules import arena
from cardrules.arena import _workers
from tests import toy
from tests.arena.players import first

NOTEBOOK = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
import attrs
from cardrules import Rank, arena, president
from cardrules.president import rules

multiprocessing.set_start_method(sys.argv[1])
PLACE = 0

def mine(view, rng):
    return view.legal_actions[PLACE]

@attrs.frozen
class TenBurns(rules.Rule):
    def effects(self, pile, play):
        if play.rank is Rank.TEN:
            yield rules.Close()

def play(**options):
    given = {"config": president.Config(rounds=1, house_rules=[TenBurns()]), "deals": 2, "seed": 1}
    given["against"] = lambda view, rng: view.legal_actions[-1]
    return arena.run(president, mine, **given, **options)

assert play(workers=2) == play()
"""
EXECUTOR = """
with ProcessPoolExecutor(1) as executor:
    assert play(executor=executor) == play()
"""
NO_CLOUDPICKLE = "import sys; sys.modules['cloudpickle'] = None\n"
GUARDED = """
import multiprocessing
from cardrules import arena, president

def mine(view, rng):
    return view.legal_actions[0]

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    arena.run(president, [mine] * 4, config=president.Config(rounds=1), deals=1, workers=2)
"""


def errors_of(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


def test_a_notebooks_bots_and_rules_reach_spawned_workers_and_the_users_own():
    assert errors_of("-c", NOTEBOOK + EXECUTOR, "spawn") == ""


@pytest.mark.skipif("forkserver" not in multiprocessing.get_all_start_methods(), reason="Unix")
def test_a_script_needs_no_guard(tmp_path):
    (tmp_path / "script.py").write_text(NOTEBOOK)
    assert errors_of(tmp_path / "script.py", "forkserver") == ""


def test_without_cloudpickle_a_script_works_and_a_notebook_is_told_what_to_install(tmp_path):
    (tmp_path / "script.py").write_text(NO_CLOUDPICKLE + GUARDED)
    assert errors_of(tmp_path / "script.py") == ""
    last_line = errors_of("-c", NO_CLOUDPICKLE + GUARDED).splitlines()[-1]
    assert "mine cannot be sent to a worker" in last_line
    assert 'pip install "cardrules[workers]"' in last_line


def test_a_scripts_bot_may_use_a_global_that_cannot_be_pickled(tmp_path):
    script = GUARDED.replace("    return view", "    with LOCK:\n        return view")
    (tmp_path / "script.py").write_text("import threading\nLOCK = threading.Lock()\n" + script)
    assert errors_of(tmp_path / "script.py") == ""


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    sizes = []

    def pool(workers, parcel):
        sizes.append(workers)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(_workers, "_own_pool", pool)
    monkeypatch.setattr(_workers, "sys", type("sys", (), {"platform": "win32"}))
    arena.run(toy, [first] * 3, config=toy.Config(rounds=1), deals=64, workers=64)
    assert sizes == [61]
