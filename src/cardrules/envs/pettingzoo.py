"""PettingZoo environments with action masks. Needs the extra ``pettingzoo``."""

from typing import Literal, cast

from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import needs_extra
from cardrules._core.protocols import AnyGame

with needs_extra("pettingzoo"):
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from cardrules.envs._aec import CardEnv

__all__ = ["make_env"]


def make_env(
    game: AnyGame,
    config: object = None,
    *,
    max_rounds: int = MAX_ROUNDS,
    history: bool = False,
    render_mode: Literal["ansi", "human"] | None = None,
) -> CardEnv:
    """An AEC environment of one of our games, or of any that is ``Encodable``.

    An episode is a match. Actions and observations are those of :mod:`cardrules.encoding`, and
    ``history`` is as there. A seat's reward is its score, as each deal ends. A match with no limit
    is truncated after ``max_rounds``. An action outside the mask raises
    :class:`~cardrules.IllegalAction` and changes nothing. ``env.view(agent)`` is that seat's view,
    for a bot to play from.
    """
    env = CardEnv(game, config, max_rounds, history, render_mode)
    return cast(CardEnv, OrderEnforcingWrapper(env))  # The wrapper passes view() on.
