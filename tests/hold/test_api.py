"""Each release's API is a part of today's."""

import ast
import functools

import pytest

from tests.hold.release import VERSIONS, Release
from tests.test_public_api import public_api


def parameters(signature):
    """The names that a call may give by place and by keyword, and each one's default or None."""
    found = ast.parse(f"def f({signature}: pass").body[0].args
    by_place = [each.arg for each in (*found.posonlyargs, *found.args)]
    by_keyword = [each.arg for each in (*found.args, *found.kwonlyargs)]
    values = [None] * (len(by_place) - len(found.defaults)) + found.defaults + found.kw_defaults
    names = by_place + [each.arg for each in found.kwonlyargs]
    defaults = {name: each and ast.unparse(each) for name, each in zip(names, values, strict=True)}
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


@pytest.mark.parametrize("version", VERSIONS)
def test_all_that_a_release_made_public_is_still_there(version):
    api = set(public_api())
    assert [line for line in Release(version).api if not is_kept(line, api)] == []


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
