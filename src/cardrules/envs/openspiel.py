"""OpenSpiel games, and OpenSpiel's bots as players here. Needs the extra ``openspiel``.

Importing this registers ``cardrules_president`` and ``cardrules_king`` for ``pyspiel.load_game``.
"""

import functools
import random
from collections.abc import Callable
from typing import Any

import attrs

from cardrules import king, president
from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.extras import needs_extra
from cardrules._core.numbers import checked_whole
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import wrong_type
from cardrules.bots._simple import moves_of
from cardrules.envs._games import Config, first_state

with needs_extra("openspiel"):
    import pyspiel

    from cardrules import encoding
    from cardrules.envs._position import Position
    from cardrules.envs._spiel import SpielState, parameters_of, register

__all__ = ["OpenSpielBot", "make_game"]

register()


def make_game(
    game: AnyGame, config: Config | None = None, *, max_rounds: int = MAX_ROUNDS
) -> pyspiel.Game:
    """A match of ``cardrules.president`` or ``cardrules.king``, whose returns are the totals.

    Actions and observation tensors are those of :mod:`cardrules.encoding`. Chance deals each
    card and, in quick mode, picks the seat to act. OpenSpiel's games must end, so a match with
    no limit becomes one of ``max_rounds``.
    """
    options = first_state(game, config).config
    max_rounds = checked_whole("max_rounds", max_rounds, 1)
    if game is president and options.rounds is None:
        options = attrs.evolve(options, rounds=max_rounds)
    return pyspiel.load_game(f"cardrules_{game.name}", parameters_of(options))


@attrs.frozen
class OpenSpielBot:
    """An OpenSpiel bot as a ``(view, rng)`` bot, which knows only its view.

    For each move, ``make_bot(game, seat, seed)`` returns a ``pyspiel.Bot``, whose ``step`` gets a
    state drawn by :func:`~cardrules.sample`. That state ends with the current deal, and ``game``
    is a game of that one deal, so its utilities are the right scale for a search. ``seed`` has
    31 bits. A bot with ``set_resampler``, as ISMCTS has, draws its worlds from ``rng``.
    """

    make_bot: Callable[[pyspiel.Game, int, int], pyspiel.Bot]

    def __call__(self, view: president.View | king.View, rng: random.Random) -> Any:
        """The OpenSpiel bot's move. Where there is no choice, it is not asked."""
        if not isinstance(view, president.View | king.View):
            raise wrong_type(view, "a president.View or a king.View")
        moves = moves_of(view)
        if len(moves) == 1:
            return moves[0]
        assert view.seat is not None
        contract = view.contract if isinstance(view, king.View) else None
        game = _one_deal(view.config, contract)
        bot = self.make_bot(game, view.seat, rng.getrandbits(31))
        if hasattr(bot, "set_resampler"):
            bot.set_resampler(lambda state, player: state.resampled(player, rng))
        action = bot.step(SpielState(game, Position.rest_of_deal(view, rng)))
        return encoding.action_from_id(view, action)


@functools.lru_cache(maxsize=64)
def _one_deal(config: Any, contract: king.Contract | None) -> pyspiel.Game:
    if contract is None:
        return make_game(president, attrs.evolve(config, rounds=1))
    return make_game(king, attrs.evolve(config, schedule=(contract,)))
