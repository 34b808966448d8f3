"""Between one game of a batch and the engine's ``State``.

A state holds its deal's moves in order, and a position does not. So a batch logs them, and a state
is taken out by playing the log again in the engine.
"""

from typing import Any

import numpy as np

from cardrules import encoding
from cardrules._core.errors import ConfigError
from cardrules._core.refusals import wrong_type
from cardrules.fast._games import SEAT_SHIFT, Games
from cardrules.fast._records import packed


def deal_began(first: Any, match: Any, games: Games, game: int) -> Any:
    """The state in which a game's current deal began. ``first`` is that of any of its matches."""
    sheet = games.sheets[game]
    snapshot = first.game.Snapshot(
        config=first.config,
        seed=int(sheet["deals_played"]) << 64 | int(sheet["rng"].astype(np.uint64)),
        deals=first._match.deals,
        deal_number=int(sheet["deal_number"]),
        scores=tuple(games.totals[game].tolist()),
        results=(),
        dealt=tuple(map(match.cards_in, games.dealt[game].tolist())),
        history=(),
        **match.carried_over(games, game),
    )
    return first.game.restore(snapshot)


def replayed(state: Any, games: Games, game: int) -> Any:
    """``state``, after the moves in a game's log."""
    for entry in games.logs[game, : games.sheets["logged"][game]].tolist():
        seat, id = divmod(entry, 1 << SEAT_SHIFT)
        state = state.game.apply(state, encoding.action_from_id(state.game.view(state, seat), id))
    return state


def check_loadable(state: Any, first: Any, games: Games) -> None:
    if type(state) is not type(first):
        raise wrong_type(state, f"a {first.game.name}.State")
    if state.config != first.config:
        raise ConfigError(
            f"This batch plays {first.config!r}, so it cannot load a state of {state.config!r}."
        )
    if state.is_over:
        raise ConfigError("That match is over, so it has no move to make in a batch.")
    if state.deal_number >= games.length:
        raise ConfigError(
            f"That match has finished {state.deal_number} rounds, and this batch stops one after "
            f"{games.length}. Raise max_rounds."
        )


def load(state: Any, deal: Any, match: Any, games: Games, game: int) -> None:
    position, sheets = deal.position_of(state), games.sheets
    position.rng = games.positions["rng"][game]
    games.totals[game] = state.scores
    games.positions[game] = packed(position)[0]
    sheets["logged"][game], sheets["deal_number"][game] = 0, state.deal_number
    sheets["earlier"][game] = match.mask_of(state.start.played) if state.start else 0
    match.load_notes(games, game, state)
