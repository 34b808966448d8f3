"""A search's simulations in Python, for any game and any bot."""

import functools
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

from cardrules._core.autoplay import acting_seat, out_of_turn_seats, winning_sign
from cardrules._core.bots import Bot, heuristic_bot, heuristic_of, sampler_for, stake_in
from cardrules.bots._halving import Trial


def trial(
    view: Any,
    moves: Sequence[Any],
    rollout: Bot | None,
    rng: random.Random,
    deadline: float | None,
) -> Trial:
    """With no ``rollout``, the seats play at random. A run's first simulation is always made.

    A move that is ``None`` is to wait, so that another seat moves first.
    """
    heuristic, sample = heuristic_of(view.game), sampler_for(view.game)
    worth = getattr(heuristic, "worth", None) or _worth_in(
        view.game, sample(view, random.Random(0)).config
    )
    play_out = functools.partial(played_out, rollout)
    if stake := stake_in(view):
        worth = functools.partial(_worth_with, stake)
    elif rollout is heuristic_bot:
        play_out = getattr(heuristic, "play_out", play_out)

    def run(tried: Sequence[int], worlds: int) -> list[list[float]]:
        scores: list[list[float]] = [[] for _ in tried]
        for _ in range(worlds):
            world, seed = sample(view, rng), rng.getrandbits(64)
            for move, row in zip(tried, scores, strict=True):
                if scores[0] and deadline is not None and time.perf_counter() >= deadline:
                    return scores
                luck, first = random.Random(seed), moves[move]
                if first is None:
                    first = _next_move(rollout, world, luck, waiting=view.seat)
                end = play_out(world, view.seat, first, luck)
                row.append(worth(world, end, view.seat))
        return scores

    return run


def _worth_in(game: Any, config: object) -> Callable[[Any, Any, int], float]:
    sign = winning_sign(game, config)

    def worth(world: Any, end: Any, seat: int) -> float:
        """Of the deal that ``end`` has just finished. Beating the mean serves partners too."""
        scores: list[int] = [now - then for now, then in zip(end.scores, world.scores, strict=True)]
        return sign * (scores[seat] - sum(scores) / len(scores))

    return worth


def _worth_with(stake: float, world: Any, end: Any, seat: int) -> float:
    """The seat's score in the deal, with its share of the stake if that wins the match."""
    share = (seat in end.winners) / len(end.winners) if end.is_over else 0
    return float(end.scores[seat] - world.scores[seat] + stake * share)


def played_out(rollout: Bot | None, world: Any, seat: int, move: object, rng: random.Random) -> Any:
    """The state as the deal ends."""
    state = world.game.apply(world, move)
    while not state.is_over and state.deal_number == world.deal_number:
        state = world.game.apply(state, _next_move(rollout, state, rng))
    return state


def _next_move(
    rollout: Bot | None, state: Any, rng: random.Random, waiting: int | None = None
) -> Any:
    """That of the first seat that wants to move out of turn, or else that of a seat to act."""
    game = state.game
    for seat in out_of_turn_seats(state):
        if seat != waiting:
            view = game.view(state, seat)
            move = rollout(view, rng) if rollout else rng.choice([*view.legal_actions, None])
            if move is not None:
                return move
    seat = acting_seat(state, rng)
    moves = game.legal_actions(state, seat, distinct=True)
    return rollout(game.view(state, seat), rng) if rollout and moves[1:] else rng.choice(moves)
