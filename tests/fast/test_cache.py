"""The compiled code's cache, and what happens when Numba cannot cache or compile."""

import ast
import contextlib
import errno
import importlib
import json
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numba
import pytest

import cardrules
from cardrules.fast import _cache
from cardrules.fast._jit import compiled, inlined
from tests.fast import use_kernels

PACKAGE = Path(cardrules.__file__).parent


def name_given(argument, nodes):
    """A function's name. A call stands for the function that its last line returns."""
    if isinstance(argument, ast.Call):
        functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        argument = functions[argument.func.id].body[-1].value
    return ast.unparse(argument)


def kernels_in_the_source():
    """The functions that are given to ``compiled``, by a call or as a decorator."""
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        source = path.read_text(encoding="utf-8")
        nodes = list(ast.walk(ast.parse(source))) if "compiled" in source else []
        for node in nodes:
            match node:
                case ast.Call(ast.Name("compiled") | ast.Attribute(_, "compiled"), [function]):
                    yield f"{module}.{name_given(function, nodes)}"
                case ast.FunctionDef(name, decorator_list=decorators):
                    if any(ast.unparse(each).split(".")[-1] == "compiled" for each in decorators):
                        yield f"{module}.{name}"


def test_a_second_process_loads_every_kernel_and_compiles_nothing():
    use_kernels.use_every_kernel()
    found = json.loads(subprocess.check_output([sys.executable, use_kernels.__file__]))
    assert found["compiled"] == []
    assert found["loaded"]
    assert set(found["loaded"]) == set(kernels_in_the_source()), "Call each in use_kernels.py."


KERNEL = """
from cardrules.fast._jit import compiled, inlined
import toy_rules

penalty = inlined(toy_rules.penalty)

@compiled
def score(tricks):
    return penalty(tricks)
"""
RULES = "def penalty(tricks):\n    return -20 * tricks\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """In place of cardrules, a package with one small kernel whose rule is in another folder."""
    for name, source in (("fast/kernel.py", KERNEL), ("king/toy_rules.py", RULES)):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source)
    monkeypatch.syspath_prepend(tmp_path / "king")
    monkeypatch.syspath_prepend(tmp_path / "fast")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(_cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(_cache, "_sources_digest", _cache._sources_digest.__wrapped__)
    return tmp_path


def score_and_hits(tricks=13):
    """Imports the package afresh, as a new process would."""
    try:
        score = importlib.import_module("kernel").score
        return score(tricks), len(score.stats.cache_hits)
    finally:
        del sys.modules["kernel"], sys.modules["toy_rules"]


def test_the_cache_serves_until_a_rule_changes(package):
    assert [score_and_hits(), score_and_hits()] == [(-260, 0), (-260, 1)]
    (package / "king/toy_rules.py").write_text(RULES.replace("-20", "-10"))
    assert score_and_hits() == (-130, 0)


@pytest.mark.parametrize("folder", ["_core", "president/rules", "king", "encoding", "fast", "bots"])
def test_the_cache_follows_a_file_that_is_added_edited_or_renamed(package, folder):
    path, digests = package / folder / "new.py", {_cache._sources_digest()}
    path.parent.mkdir(parents=True, exist_ok=True)
    for source in ("SEATS = 4", "SEATS = 5"):
        path.write_text(source)
        digests.add(_cache._sources_digest())
    path.rename(path.with_name("newer.py"))
    assert len({*digests, _cache._sources_digest()}) == 4


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["emptied", "cut short", "zeroed"],
)
def test_a_damaged_file_is_replaced(package, damage):
    score_and_hits()
    [path] = package.rglob("*.nbc")
    path.write_bytes(damage(path.read_bytes()))
    assert [score_and_hits(), score_and_hits()] == [(-260, 0), (-260, 1)]


@contextlib.contextmanager
def full_disk():
    """It has room for a small file, but not for compiled code."""

    def open_unless_code(path, mode):
        if "w" in mode and ".nbc" in path:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return open(path, mode)

    with mock.patch("numba.core.caching.open", open_unless_code, create=True):
        yield


def test_it_works_on_a_full_disk_and_caches_once_there_is_room(package):
    with full_disk():
        assert [score_and_hits(), score_and_hits()] == [(-260, 0), (-260, 0)]
    assert [score_and_hits(), score_and_hits()] == [(-260, 0), (-260, 1)]


@pytest.mark.parametrize("change", ["reinstalled", "another Numba"])
def test_a_failed_write_never_leaves_older_code_in_its_place(package, monkeypatch, change):
    assert score_and_hits(0.5) == (-10, 0)
    if change == "reinstalled":
        os.utime(package / "fast/kernel.py", (0, 0))
    else:
        monkeypatch.setattr(numba, "__version__", "99.0")
    with full_disk():
        assert score_and_hits() == (-260, 0)
    assert [score_and_hits(), score_and_hits()] == [(-260, 0), (-260, 1)]


def test_each_signature_has_its_own_code(package):
    found = [score_and_hits(tricks) for tricks in (13, 0.5, 13, 0.5)]
    assert found == [(-260, 0), (-10, 0), (-260, 1), (-10, 1)]


def test_it_works_with_nowhere_to_write(package, monkeypatch):
    def refuse(path, **options):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "makedirs", refuse)
    assert score_and_hits() == (-260, 0)
    assert not list(package.rglob("*.nbc"))


def test_each_closure_has_a_cache_of_its_own(package):
    def adding(amount):
        @inlined
        def add(number):
            return number + amount

        return compiled(lambda number: add(number))

    assert [adding(amount)(10) for amount in (1, 2, 1)] == [11, 12, 11]


def test_a_closure_that_the_cache_cannot_name_is_refused():
    table = [1, 2]
    with pytest.raises(TypeError, match=r"not over \[1, 2\]"):
        compiled(lambda index: table[index])


WITHOUT_THE_COMPILER = """
import random
import cardrules
from cardrules import bots, fast, king, president

for game in (president, king):
    state = game.new_game(seed=0)
    view = game.view(state, state.to_act[0])
    assert bots.SearchBot(simulations=2)(view, random.Random(0)) in view.legal_actions
    for call in (lambda: fast.playouts(state, 1), lambda: fast.Batch(state.config, 1)):
        try:
            call()
        except cardrules.ConfigError as error:
            print(error)
"""


def test_without_the_compiler_the_search_runs_in_python_and_fast_says_why_it_cannot():
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_THE_COMPILER], env=env, text=True)
    assert ["NUMBA_DISABLE_JIT" in line for line in said.splitlines()] == [True] * 4
