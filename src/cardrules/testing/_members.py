"""What a game must have, before any match is played."""

from cardrules._core.protocols import Game
from cardrules.testing._failure import listed, require

_NEEDS = {
    "seconds_allowed": ["timeout_action"],
    "restarts_clock": ["timeout_action"],
    "timeout_action": ["seconds_allowed", "restarts_clock"],
    "Snapshot": ["snapshot", "restore"],
    "snapshot": ["Snapshot", "restore"],
    "restore": ["Snapshot", "snapshot"],
    "history_observer": ["encoder"],
    "redeal": ["encoder", "limits", "view_text"],
}
"""Each optional member that is of no use, or fails later, without some others."""


def check_members(game: object) -> None:
    missing = [name for name in vars(Game) if name[0] != "_" and not hasattr(game, name)]
    require(not missing, "A game must have each member of Game.", lambda: f"no {listed(missing)}")
    for name, others in _NEEDS.items():
        for other in others:
            require(
                hasattr(game, other) or not hasattr(game, name),
                f"A game that has {name} must have {other} too.",
            )
