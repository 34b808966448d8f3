"""Fixed action ids, masks and observation arrays, from a view alone. Needs the extra ``encoding``.

Ids and observations are relative to the viewing seat, so one policy can play every seat.
"""

from cardrules._core.errors import needs_extra

with needs_extra("encoding"):
    from cardrules.encoding._arrays import (
        action_count,
        action_features,
        action_from_id,
        action_id,
        encoder,
        has_history,
        layout,
        legal_mask,
        observation,
        observation_size,
    )

__all__ = [
    "action_count",
    "action_features",
    "action_from_id",
    "action_id",
    "encoder",
    "has_history",
    "layout",
    "legal_mask",
    "observation",
    "observation_size",
]
