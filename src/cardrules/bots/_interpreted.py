"""A search's simulations in Python, for any game and any bot."""

import functools
import random
from collections.abc import Sequence
from typing import Any

from cardrules._core.autoplay import acting_seat
from cardrules.bots._halving import Trial
from cardrules.bots._simple import Bot, file_for, heuristic_bot


def trial(view: Any, moves: Sequence[Any], rollout: Bot | None, rng: random.Random) -> Trial:
    """With no ``rollout``, the seats play at random."""
    known, sample = file_for(view.game), sampler_for(view.game)
    worth, play_out = getattr(known, "worth", _worth), functools.partial(played_out, rollout)
    if rollout is heuristic_bot:
        play_out = getattr(known, "heuristic_rollout", play_out)

    def run(tried: Sequence[int], worlds: int) -> list[list[float]]:
        scores: list[list[float]] = [[] for _ in tried]
        for _ in range(worlds):
            world, seed = sample(view, rng), rng.getrandbits(64)
            for move, row in zip(tried, scores, strict=True):
                end = play_out(world, moves[move], random.Random(seed))
                row.append(worth(world, end, view.seat))
        return scores

    return run


def sampler_for(game: Any) -> Any:
    """The game's ``sample``, or a quicker one of ours for a single search."""
    known = file_for(game)
    return known.quick_sampler() if hasattr(known, "quick_sampler") else game.sample


def _worth(world: Any, end: Any, seat: int) -> float:
    """Of the deal that ``end`` has just finished. Beating the mean serves partners too."""
    scores: list[int] = [now - then for now, then in zip(end.scores, world.scores, strict=True)]
    return scores[seat] - sum(scores) / len(scores)


def played_out(rollout: Bot | None, world: Any, move: object, rng: random.Random) -> Any:
    """The state as the deal ends."""
    game = world.game
    state = game.apply(world, move)
    while not state.is_over and state.deal_number == world.deal_number:
        seat = acting_seat(state, rng)
        moves = game.legal_actions(state, seat, distinct=True)
        move = rollout(game.view(state, seat), rng) if rollout and moves[1:] else rng.choice(moves)
        state = game.apply(state, move)
    return state
