"""Actions that are nearly legal, for any game: a legal one's text with a word changed."""

import contextlib
import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from cardrules._core.cards import DECK, JOKERS, Card
from cardrules._core.errors import FormatError
from cardrules._core.options import whole_in
from cardrules._core.protocols import GameState
from cardrules.testing._failure import explained

_CARD_TEXTS = frozenset(map(str, (*DECK, *JOKERS)))
_ON_PARSING = "The text tried was {!r}. parse_action must read it, or raise FormatError."


def near_misses(
    state: GameState, models: Sequence[Any], rng: random.Random, count: int
) -> list[Any]:
    """Up to ``count`` moves like ``models``. Most are illegal in ``state``."""
    game = state.game
    piles, seats = game.locate_cards(state), range(game.players(state.config))
    found = []
    for model in rng.choices(models, k=count) if models else ():
        seat = rng.choice(state.to_act if state.to_act and rng.random() < 0.7 else seats)
        words = str(model).split()
        if words[0] == str(game.seat_of(model)):
            words[0] = str(seat)
        cards = piles[seat] if piles[seat] and rng.random() < 0.8 else DECK
        text = " ".join(_changed(words, cards, rng))
        with explained(partial(_ON_PARSING.format, text)), contextlib.suppress(FormatError):
            found.append(game.parse_action(text))
    return [action for action in found if game.seat_of(action) is not None]


def _changed(words: list[str], cards: Sequence[Card], rng: random.Random) -> list[str]:
    places = [i for i, word in enumerate(words) if word in _CARD_TEXTS]
    at, luck = rng.randrange(len(words)), rng.random()
    if places and luck < 0.6:
        card = rng.choice(cards)
        alike = sorted(cards, key=lambda other: (_rank(other) != _rank(card), other != card))
        for place, each in zip(places, alike, strict=False):
            words[place] = str(each)
    elif places and luck < 0.7:
        words.insert(places[-1], str(rng.choice(cards)))
    elif places and luck < 0.8:
        del words[rng.choice(places)]
    elif (number := whole_in(words[at])) is not None:
        words[at] = str(number + rng.choice((-2, -1, 1, 2, 13)))
    return words


def _rank(card: Card) -> object:
    return None if card.is_joker else card.rank
