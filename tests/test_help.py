"""What ``help()`` tells a reader."""

import inspect
import pydoc

import attrs
import pytest

from cardrules import Card, Record, Table, arena, king, president
from cardrules._core import field_docs


def help_text(value):
    return " ".join(pydoc.plain(pydoc.render_doc(value)).replace("|", " ").split())


@pytest.mark.parametrize("game", [president, king])
def test_a_config_explains_each_option_before_its_methods(game):
    opening = help_text(game.Config).partition("Methods defined here")[0]
    for field in attrs.fields(game.Config):
        assert f"{field.name} {field.metadata['help']}" in opening
        assert inspect.getdoc(getattr(game.Config, field.name)) == field.metadata["help"]


@pytest.mark.parametrize(
    ("cls", "name", "words"),
    [
        (president.State, "to_act", "The seats that may act now"),
        (king.State, "is_over", "Whether the match has ended"),
        (president.State, "top", "The play to beat"),
        (president.View, "to_act", "The seats that may act now"),
        (president.View, "hand_sizes", "How many cards each seat holds"),
        (president.rules.Pile, "run", "cards of one rank"),
        (Table, "deadline", "When the next timeout is due"),
        (Card, "rank", "A joker has none"),
        (arena.Standing, "win_rate", "win"),
    ],
)
def test_a_field_has_its_docstring(cls, name, words):
    assert words in inspect.getdoc(getattr(cls, name))
    assert words in help_text(cls)


def test_a_module_without_source_has_no_docstrings():
    assert field_docs.docs_in("builtins") == {}


def test_the_default_games_are_shown_by_name():
    assert "= (president, king)" in help_text(Record.parse)
