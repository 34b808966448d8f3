"""Short matches that between them turn every option away from its default."""

import pytest

from cardrules import king, president
from tests.sizes import named

FLIPPED = {
    "revolution": False,
    "skip_on_match": False,
    "four_closes": False,
    "strongest_closes": False,
    "finish_on_two_penalty": True,
    "pass_is_final": False,
    "allow_equal": False,
    "turn_seconds": None,
}
CONFIGS = {
    "president": president.Config(rounds=2),
    "flipped": president.Config(players=3, rounds=2, **FLIPPED),
    "quick": president.Config(players=8, mode="quick", rounds=2),
    "no limit": president.Config(players=5, mode="quick", rounds=None, beat_own_play=False),
    "king": king.Config(schedule=["no_hearts", "festa"]),
    "house king": king.Config(
        schedule=["no_king", "festa", "last_two"],
        first_dealer=2,
        dealer_leads=True,
        king_forced_on_hearts=True,
        stop_early=True,
        max_bid=3,
        allow_no_trump=True,
    ),
}


def game_of(config):
    return king if isinstance(config, king.Config) else president


every_config = pytest.mark.parametrize("config", CONFIGS.values(), ids=CONFIGS)
slow_configs = pytest.mark.parametrize("config", named(CONFIGS, quick=["flipped", "house king"]))
