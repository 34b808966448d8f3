import subprocess
import sys

import pytest

PACKAGES = {"pettingzoo": ["pettingzoo", "gymnasium"], "openspiel": ["pyspiel", "open_spiel"]}
USE = {"pettingzoo": "make_env(king).reset()", "openspiel": "make_game(king).new_initial_state()"}


def without(packages, code):
    hide = f"import sys; sys.modules.update(dict.fromkeys({packages})); from cardrules import king"
    return subprocess.run([sys.executable, "-c", f"{hide}; {code}"], capture_output=True, text=True)


@pytest.mark.parametrize(("extra", "other"), [tuple(PACKAGES), tuple(reversed(PACKAGES))])
def test_each_extra_works_without_the_other_which_is_named(extra, other):
    code = f"from cardrules.envs.{extra} import *; {USE[extra]}; import cardrules.envs.{other}"
    done = without([*PACKAGES[other], "numba"], code)
    assert done.stderr.rstrip().endswith(f'pip install "cardrules[{other}]"')


@pytest.mark.parametrize("extra", [*PACKAGES, "gymnasium"])
def test_with_no_numpy_the_frameworks_extra_is_the_one_named(extra):
    done = without(["numpy", *PACKAGES.get(extra, [extra])], f"import cardrules.envs.{extra}")
    assert done.stderr.rstrip().endswith(f'pip install "cardrules[{extra}]"')


def test_the_arena_needs_no_extra():
    code = "from cardrules import arena, bots; arena.run(king, [bots.random_bot] * 4, deals=1)"
    assert without(["numpy", "numba", "rich", "typer", "scipy"], code).stderr == ""


def test_gymnasium_needs_no_other_framework():
    code = "from cardrules.envs.gymnasium import make_env; make_env(king).reset()"
    assert without(["pettingzoo", "pyspiel", "numba"], code).stderr == ""
