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

    - A chance outcome is a place in the sorted pack, or the seat to act plus the pack's size.
    - The game is constant-sum, and King's full schedule is zero-sum. A ``target_score`` that can
      end the match early makes it general-sum. If the lowest total wins, the returns are negated.
    - The information state recalls the whole match, as text. Its tensor is the observation with
      history, which recalls the current deal.
    - The observation's tensor is zero while cards are dealt. A public observer sees what a
      spectator does, and a private one sees the seat's hand alone.
    - Where President's action ids have no suits, the text has none, and either joker is ``X``. An
      id plays the lowest suits held, so a suit would show which others the seat lacks.
    - ``resample_from_infostate`` uses :func:`~cardrules.sample`, whose ``history()`` is empty.

    The parameters of ``pyspiel.load_game`` cannot hold a rule or a game of your own, a rule's
    parameters, ``Terms``, or a list of one number. This function registers such a game under a name
    like ``cardrules_sueca_1a2b3c4d``, which another process knows once it has made or unpickled the
    same game. OpenSpiel serializes these states with pickle, so load only your own.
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
