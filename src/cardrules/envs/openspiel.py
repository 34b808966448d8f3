"""OpenSpiel games, and OpenSpiel's bots as players here. Needs the extra ``openspiel``.

Importing this registers each of our games for ``pyspiel.load_game``, as ``cardrules_<name>``.
"""

import functools
import random
from collections.abc import Callable
from typing import Any

import attrs

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.bots import moves_of
from cardrules._core.errors import needs_extra
from cardrules._core.options import checked_whole
from cardrules._core.own_states import example_state
from cardrules._core.protocols import AnyGame, GameView
from cardrules.envs._part import frameworks_part

with needs_extra("openspiel"):
    import pyspiel

    from cardrules import encoding
    from cardrules.envs._spiel import SpielState
    from cardrules.envs._spiel_names import load, register_our_games
    from cardrules.envs._spiel_tree import Position

__all__ = ["OpenSpielBot", "make_game"]

register_our_games()


def make_game(
    game: AnyGame, config: object = None, *, max_rounds: int = MAX_ROUNDS
) -> pyspiel.Game:
    """A match whose returns are the totals. Your own game must be ``Encodable`` and ``Expandable``.

    Actions and observation tensors are those of :mod:`cardrules.encoding`. Chance deals each
    card and, where several seats may act, picks one. OpenSpiel's games must end, so a match
    with no limit becomes one of ``max_rounds``.
    """
    options = example_state(game, config).config
    max_rounds = checked_whole("max_rounds", max_rounds, 1)
    return load(example_state(game, frameworks_part(game).with_an_end(options, max_rounds)))


@attrs.frozen
class OpenSpielBot:
    """An OpenSpiel bot as a ``(view, rng)`` bot, which knows only its view.

    For each move, ``make_bot(game, seat, seed)`` returns a ``pyspiel.Bot``, whose ``step`` gets a
    state drawn by :func:`~cardrules.sample`. That state ends with the current deal, and ``game``
    is a game of that one deal, so its utilities are the right scale for a search. ``seed`` has
    31 bits. A bot with ``set_resampler``, as ISMCTS has, draws its worlds from ``rng``.
    """

    make_bot: Callable[[pyspiel.Game, int, int], pyspiel.Bot]

    def __call__(self, view: GameView[Any], rng: random.Random) -> Any:
        """The OpenSpiel bot's move. Where there is no choice, it is not asked."""
        moves, part = moves_of(view), frameworks_part(view.game)
        config, limits = part.one_deal(view)
        game = _load_once(example_state(view.game, config), limits)
        if len(moves) == 1:
            return moves[0]
        assert view.seat is not None
        bot = self.make_bot(game, view.seat, rng.getrandbits(31))
        if hasattr(bot, "set_resampler"):
            bot.set_resampler(lambda state, player: state.resampled(player, rng))
        action = bot.step(SpielState(game, Position.rest_of_deal(view, game.deck, rng)))
        return encoding.action_from_id(view, action)


_load_once = functools.lru_cache(maxsize=64)(load)
