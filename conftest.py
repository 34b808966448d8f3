"""What keeps the suite short.

Plain ``pytest`` runs in parallel. A run that names paths stays in one process, unless given ``-n``.
``tests/sizes.py`` explains ``--deep``.
"""

import compileall
import gc
import os
from importlib.util import find_spec
from pathlib import Path

import pytest

MOST_WORKERS = 8
FIRST = ("tests/fast/test_cache.py", "tests/web/")
"""One worker compiles every kernel while the others start on the tests that wait the longest."""
LAST = (
    "tests/bots/",
    "tests/cli/test_play.py",
    "tests/cli/test_review.py",
    "tests/cli/test_simulate.py",
    "tests/core/test_own_rules.py",
    "tests/envs/test_vector.py",
    "tests/examples/",
    "tests/fast/",
    "tests/positions/test_anywhere.py",
    "docs/",
)
"""These use the kernels, and by then find them in the cache."""

# NumPy's threads would compete with the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption(
        "--deep", action="store_true", help="run the tests whose point is breadth, at full size"
    )


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    option = config.option
    if config.pluginmanager.hasplugin("xdist") and not _is_worker(config):
        if config.args_source is not pytest.Config.ArgsSource.ARGS and option.numprocesses is None:
            option.numprocesses = 0 if option.usepdb else _workers()
        if option.numprocesses and option.dist == "no":
            # A file stays on one worker: its tests share fixtures, and a page's examples names.
            option.dist, option.loadscopereorder = "loadfile", False
            _write_bytecode()
    return (yield)


def _is_worker(config):
    return hasattr(config, "workerinput")


def _workers():
    """One more than the cores, since the web table's tests mostly wait."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_WORKERS)


def _write_bytecode():
    """Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the package."""
    compileall.compile_dir(Path(find_spec("cardrules").origin).parent, quiet=2)


def pytest_collection_modifyitems(config, items):
    def turn(item):
        return -1 if item.nodeid.startswith(FIRST) else int(item.nodeid.startswith(LAST))

    if _is_worker(config):
        items.sort(key=turn)


def pytest_collection_finish():
    """Spare the garbage collector from walking every imported library again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def pytest_configure(config):
    config.addinivalue_line("markers", "deep: runs only under --deep")
    size = "deep or hypothesis" if config.option.deep else "not deep"
    asked = config.option.markexpr
    config.option.markexpr = f"({size}) and ({asked})" if asked else size
    # Hypothesis asks the collector who holds its own RNG, and a frozen holder is not listed.
    config.addinivalue_line("filterwarnings", "ignore:It looks like `register_random` was passed")
