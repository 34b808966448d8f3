"""The compiled code's cache, in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cardrules

PROGRAM = """
from cardrules import fast, king
from cardrules.fast import _king, _playout_kernels
total = fast.playouts(king.new_game(), 1).sum()
print(total, len(_playout_kernels.one_by_one(_king).stats.cache_hits))
"""


@pytest.fixture
def package(tmp_path):
    source, ignored = Path(cardrules.__file__).parent, shutil.ignore_patterns("__pycache__")
    return shutil.copytree(source, tmp_path / "cardrules", ignore=ignored)


def total_and_hits(package, **more):
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | more
    command = [sys.executable, "-B", "-c", PROGRAM]
    return subprocess.check_output(command, cwd=package.parent, env=env, text=True).split()


def test_a_second_process_finds_the_cache_until_a_rule_changes(package):
    assert total_and_hits(package) == ["-260", "0"]
    assert total_and_hits(package) == ["-260", "1"]
    rules = package / "king" / "_rules.py"
    rules.write_text(rules.read_text().replace("PENALTY = (-20,", "PENALTY = (-10,"))
    assert total_and_hits(package) == ["-130", "0"]


def test_it_works_with_nowhere_to_write(package):
    blocked = package / "fast" / "__pycache__"
    blocked.touch()  # A file in the folder's place stops even root.
    home = str(blocked / "home")
    assert total_and_hits(package, HOME=home, XDG_CACHE_HOME=home) == ["-260", "0"]
    assert not list(package.rglob("*.nbi"))
