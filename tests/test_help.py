"""What ``help()`` tells a reader."""

import inspect
import pydoc

import attrs
import pytest

from cardrules import Record, king, president


def help_text(value):
    return " ".join(pydoc.plain(pydoc.render_doc(value)).replace("|", " ").split())


@pytest.mark.parametrize("game", [president, king])
def test_a_config_explains_each_option_before_its_methods(game):
    opening = help_text(game.Config).partition("Methods defined here")[0]
    for field in attrs.fields(game.Config):
        assert f"{field.name} {field.metadata['help']}" in opening


@pytest.mark.parametrize(
    ("cls", "name", "words"),
    [
        (president.State, "to_act", "The seats that may act now"),
        (king.State, "is_over", "Whether the match has ended"),
        (president.State, "top", "The play to beat"),
        (president.View, "to_act", "The seats that may act now"),
        (president.View, "hand_sizes", "How many cards each seat holds"),
    ],
)
def test_what_a_position_shows_is_explained(cls, name, words):
    assert words in inspect.getdoc(getattr(cls, name))
    assert words in help_text(cls)


def test_the_default_games_are_shown_by_name():
    assert "= (president, king)" in help_text(Record.parse)
