"""The last release's API reference still holds, but for the breaks that the changelog explains."""

import ast
import functools

import pytest

from tests.hold.release import Release
from tests.test_public_api import public_api

BREAKS = ()
"""How the lines of ``api.txt`` start that no longer hold. Each has its upgrade step."""


def default_text(node):
    """A bare name stands for a class or a function, which may be private, so any will do."""
    return "..." if isinstance(node, ast.Name) else ast.unparse(node)


def parameters(signature):
    """The names that a call may give by place and by keyword, and each one's default or None."""
    found = ast.parse(f"def f({signature}: pass").body[0].args
    by_place = [each.arg for each in (*found.posonlyargs, *found.args)]
    by_keyword = [each.arg for each in (*found.args, *found.kwonlyargs)]
    values = [None] * (len(by_place) - len(found.defaults)) + found.defaults + found.kw_defaults
    names = by_place + [each.arg for each in found.kwonlyargs]
    defaults = {name: each and default_text(each) for name, each in zip(names, values, strict=True)}
    return by_place + ["*"] * bool(found.vararg), by_keyword + ["**"] * bool(found.kwarg), defaults


def takes_the_same_calls(old, new):
    old_places, old_keywords, old_defaults = parameters(old)
    places, keywords, defaults = parameters(new)
    return (
        places[: len(old_places)] == old_places
        and set(old_keywords) <= set(keywords)
        and all(default in (None, defaults[name]) for name, default in old_defaults.items())
        and all(default for name, default in defaults.items() if name not in old_defaults)
    )


def has_the_same_bases(old, new):
    return {base for base in old.split(", ") if base[0] != "_"} <= set(new.split(", "))


def is_kept(line, api):
    if line in api:
        return True
    for mark, agrees in (("(", takes_the_same_calls), (" is a ", has_the_same_bases)):
        name, found, old = line.partition(mark)
        if found:
            now = [each.removeprefix(name + mark) for each in api if each.startswith(name + mark)]
            return any(map(functools.partial(agrees, old), now))
    return False


def test_all_that_the_last_release_documented_is_still_there():
    api = set(public_api())
    promised = [line for line in Release().api if not line.startswith(BREAKS)]
    assert [line for line in promised if not is_kept(line, api)] == []


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("f(a, b=1, d=None, *, c=2)", True),
        ("f(a=0, b=1, *, d=(), c=2)", True),
        ("f(a, b=1, c=2)", True),
        ("f(a, d=None, b=1, *, c=2)", False),
        ("f(a, b=1, *, c=2, d)", False),
        ("f(a, b=2, *, c=2)", False),
        ("f(a, b, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(z, b=1, *, c=2)", False),
        ("f(a, b=1)", False),
        ("g(a, b=1, *, c=2)", False),
    ],
)
def test_a_signature_may_only_take_more_calls(now, kept):
    assert is_kept("f(a, b=1, *, c=2)", {now}) is kept


def test_an_error_may_gain_a_base_but_not_lose_one():
    assert is_kept("E is a _Private, ValueError", {"E is a KeyError, ValueError"})
    assert not is_kept("E is a KeyError, ValueError", {"E is a ValueError"})
