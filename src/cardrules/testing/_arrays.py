"""What must hold of the ids and observations of a game that has its own encoder."""

from typing import Any

from cardrules.testing._failure import listed, require
from cardrules.testing._position import viewers


def check_encoding(state: Any) -> None:
    try:
        from cardrules import encoding
    except ModuleNotFoundError:  # Without NumPy, nothing can use the encoder.
        return
    for seat in viewers(state):
        seen = state.game.view(state, seat)
        row = encoding.observation(seen, history=encoding.has_history(seen))
        require((abs(row) <= 1).all(), "An observation must hold numbers from -1 to 1.")
        if seat in state.to_act:
            _check_ids(state, seen, encoding.encoder(seen))


def _check_ids(state: Any, seen: Any, encoder: Any) -> None:
    ids = [encoder.action_id(move) for move in seen.legal_actions]
    require(
        all(number in range(encoder.action_count) for number in ids),
        "Each legal move must have an id below action_count.",
        lambda: f"{listed(ids)}, for {listed(seen.legal_actions)}",
    )
    distinct = state.game.legal_actions(state, seen.seat, distinct=True)
    require(
        len(set(map(encoder.action_id, distinct))) == len(distinct),
        "Distinct legal moves must have different ids.",
        lambda: f"{listed(map(encoder.action_id, distinct))}, for {listed(distinct)}",
    )
    moves = [encoder.action_from_id(seen, seen.seat, number) for number in ids]
    require(
        set(moves) <= set(seen.legal_actions) and list(map(encoder.action_id, moves)) == ids,
        "action_from_id must undo action_id.",
        lambda: f"{listed(moves)}, for {listed(seen.legal_actions)}",
    )
