"""A game of the user's supplies its own ids and arrays, which may depend on the config."""

import types

import attrs
import numpy as np
import pytest

from cardrules import DECK, ConfigError, encoding
from examples import sueca
from tests import toy


def test_a_sueca_observation_worked_out_from_its_encoder():
    suits = [sueca.rules.CARDS[start : start + 10] for start in range(0, 40, 10)]
    state = sueca.new_game(sueca.Config(), deals=[suits])
    state = sueca.apply(state, sueca.parse_action("1 play 3d"))
    view = sueca.view(state, 2)
    row, layout = encoding.observation(view), encoding.layout(sueca.Config())
    assert {name: np.flatnonzero(row[where]).tolist() for name, where in layout.items()} == {
        "hand": list(range(20, 30)),
        "trump_card": [9],
        "dealer": [2],
        "trick": [11],
        "played": [3 * 40 + 11],
        "points": [],
        "scores": [],
    }
    assert np.flatnonzero(encoding.legal_mask(view)).tolist() == list(range(20, 30))
    assert str(encoding.action_from_id(view, 20)) == "2 play 2h"
    assert encoding.action_id(sueca.parse_action("2 play 2h"), view) == 20


@attrs.frozen
class Size:
    cards: int = 2


@attrs.frozen
class SizedEncoder:
    action_count: int
    parts = property(lambda self: {"hand": self.action_count})

    def action_id(self, move):
        return self.action_count - 1


def sized_encoder(config):
    if config.cards > 9:
        raise ConfigError("cards must be below 10.")
    return SizedEncoder(config.cards)


def test_a_game_that_is_an_object_is_passed_beside_its_config():
    game = types.SimpleNamespace(**{**vars(toy), "Config": Size, "encoder": sized_encoder})
    for cards in (2, 7):
        assert encoding.action_count(Size(cards), game=game) == cards
        assert encoding.observation_size(Size(cards), game=game) == cards
        assert encoding.action_id(toy.Play(0, DECK[0]), Size(cards), game=game) == cards - 1
    with pytest.raises(ConfigError, match="cards must be"):
        encoding.layout(Size(10), game=game)
    with pytest.raises(TypeError, match="pass game="):
        encoding.layout(Size())


def test_what_a_game_lacks_is_named():
    with pytest.raises(ConfigError, match="toy is not Encodable"):
        encoding.observation(toy.view(toy.new_game(), 0))
    with pytest.raises(ConfigError, match="history_observer"):
        encoding.layout(sueca.Config(), history=True)
