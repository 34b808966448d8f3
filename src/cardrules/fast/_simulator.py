"""Simulations from a view, in compiled code: guess the hidden cards, and play the deal out."""

import functools
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from cardrules import encoding
from cardrules._core.bots import is_policy, random_bot, sampler_for, stake_in
from cardrules.fast._jit import compiled, pasted
from cardrules.fast._kernels import NO_MOVE, Kernels, Row, Tables, kernels_of, packed
from cardrules.fast._playouts import chooser_for
from cardrules.fast._reading import Link, chain_kernel, past_of
from cardrules.fast._rng import seeded_state

_EVERY_SEAT = -1
_MOST_WORLDS = 1024
"""In one call, so that memory stays small and Ctrl-C is heard."""
_ROOM = 64
"""The positions that an ending may need while it is solved."""
_EFFORT = 100
"""How many moves a search's rollout tries in solving its ending."""
_EFFORT_IF_KNOWN = 100_000
"""The same for a whole search that knows where every card is, and so has only one world."""


class Style(NamedTuple):
    """How the rollouts go."""

    at_random: bool
    searcher: int
    """The seat that ``SearchBot`` plays, which always makes the heuristic's move, or -1."""
    heat: int
    """How freely the other seats draw their moves, as in ``RolloutKernels.choose``."""
    effort: int
    """For solving the position after the first move. Later ones get at most ``_EFFORT``."""
    scored: int
    """The seats whose scores are wanted, as a mask."""


def _simulation(kernels: Kernels, choose: Callable[..., int]) -> Callable[..., int]:
    deal, rollouts = kernels.deal, kernels.rollouts

    def simulate(
        start: Row, room: Row, tables: Tables, style: Style, key: int, arrays: tuple[Row, Row, Row]
    ) -> int:
        """A move that is ``NO_MOVE`` is replaced by the one that the rollouts would make.

        It returns how many moves it played, which leaves out those of a solved ending.
        """
        (worlds, moves, scores), played = arrays, 0
        for world in range(len(worlds)):
            for tried in range(len(moves)):
                room[0] = start[0]
                p, move, effort = room[0], moves[tried], style.effort
                p.rng = seeded_state(key, world)
                deal.redeal(p, tables, worlds[world])
                while True:
                    if move == NO_MOVE:
                        move = choose(p, tables, style)
                        if moves[tried] == NO_MOVE:
                            moves[tried] = move
                    deal.step(p, tables, move)
                    played += 1
                    if rollouts.is_settled(p, style.scored):
                        break
                    if effort and rollouts.solve(room, tables, effort):
                        break
                    deal.await_move(p, tables)
                    move, effort = NO_MOVE, min(effort, _EFFORT)
                for seat in range(worlds.shape[1]):
                    if (style.scored >> seat) & 1:
                        scores[tried, world, seat] = deal.score(p, tables, seat)
        return played

    return simulate


@functools.cache
def _usual_kernel(kernels: Kernels) -> Callable[..., int]:
    deal, rollouts = kernels.deal, kernels.rollouts

    @pasted
    def choose(p: Any, tables: Tables, style: Style) -> int:
        if style.at_random:
            return deal.any_move(p, tables)
        return rollouts.choose(p, tables, 0 if p.seat == style.searcher else style.heat)

    return compiled(_simulation(kernels, choose))


@functools.lru_cache(maxsize=16)
def _policy_kernel(kernels: Kernels, policy: Any, any_turn: Any) -> Callable[..., int]:
    by_policy = chooser_for(kernels, policy, any_turn)

    @pasted
    def choose(p: Any, tables: Tables, style: Style) -> int:
        return by_policy(p, tables)

    return compiled(_simulation(kernels, choose), on_disk=False)


class Simulator:
    """For one view. A world is a row of each seat's cards, with those that it has played.

    One that ``searches`` is ``SearchBot``'s. It reads the rivals' moves, solves endings, and finds
    only what the deal is worth to the view's seat.
    """

    def __init__(
        self, view: Any, rng: random.Random, rollout: Any = None, *, searches: bool = False
    ) -> None:
        self._view, self._rng, self._kernels = view, rng, (kernels := kernels_of(view.game))
        tables = kernels.deal.tables_of(view.config)
        world = sampler_for(view.game)(view, rng)
        self._stake = stake_in(view) if searches else 0
        has_prizes = searches and not self._stake
        self._tables = kernels.rollouts.with_prizes(tables) if has_prizes else tables
        position = kernels.deal.position_of(world)
        position.seat = view.seat  # In quick mode, others may act too.
        self._start = packed(position)
        self._room = self._start.repeat(_ROOM)
        rivals = {*range(len(view.hand_sizes))} - {view.seat}
        self._past = past_of(world, rivals if searches else ())
        self._simulate = _usual_kernel(kernels)
        if is_policy(rollout):
            any_turn = kernels.rollouts.any_turn(view.config)
            self._simulate = _policy_kernel(kernels, rollout, any_turn)
        self._style = Style(rollout is random_bot, -1, 0, 0, _EVERY_SEAT)
        if searches:
            scored = _EVERY_SEAT if self._stake else 1 << view.seat
            self._style = Style(False, view.seat, kernels.rollouts.HEAT, _EFFORT, scored)
        self._id_of = encoding.encoder(view.config).action_id
        self.worlds = self._chains()
        self.moves_played = 0

    def _chains(self) -> Iterator[Row]:
        draw = self._kernels.rollouts.worlds_of(self._view).loosely
        walk = chain_kernel(self._kernels)
        while True:
            held, loose = draw(self._rng)
            link = Link(np.array(held), np.array(loose), *np.zeros((2, len(held))))
            count = self._kernels.rollouts.CHAIN.worlds if any(loose) else 1
            worlds = np.empty((count, len(self._view.hand_sizes)), np.int64)
            walk(self._start, self._tables, self._past, self._rng.getrandbits(63), link, worlds)
            yield from worlds

    def _run(self, worlds: Sequence[Row], ids: Row, style: Style | None = None) -> Row:
        hands, key = np.array(worlds), self._rng.getrandbits(63)
        scores = np.zeros((len(ids), *hands.shape), np.int64)
        self.moves_played += self._simulate(
            self._start, self._room, self._tables, style or self._style, key, (hands, ids, scores)
        )
        return scores

    def scores(self, worlds: Sequence[Row], moves: Sequence[Any]) -> Row:
        """By move, world and seat."""
        return self._run(worlds, np.array([*map(self._id_of, moves)], np.int64))

    def means(self, moves: Sequence[Any], worlds: int) -> list[tuple[float, ...]]:
        """Each seat's mean score after each move. Moves that share an id are played only once."""
        ids, places = np.unique(np.array([*map(self._id_of, moves)], np.int64), return_inverse=True)
        totals = np.zeros((len(ids), len(self._view.hand_sizes)))
        for done in range(0, worlds, _MOST_WORLDS):
            some = [*islice(self.worlds, min(worlds - done, _MOST_WORLDS))]
            totals += self._run(some, ids).sum(axis=1)
        return list(map(tuple, (totals[places] / worlds).tolist()))

    def favourite(self) -> Any:
        """The move that the rollouts would make."""
        ids = np.array([NO_MOVE], np.int64)
        self._run([next(self.worlds)], ids)
        return encoding.action_from_id(self._view, ids[0])

    def trial(self, moves: Sequence[Any]) -> Callable[[Sequence[int], int], Any]:
        """From some of the moves, by place, and a number of worlds, to the seat's scores."""
        ids = np.array([*map(self._id_of, moves)], np.int64)
        solved = self._solved(ids) if self._kernels.rollouts.sees_all(self._start[0]) else {}

        def run(tried: Sequence[int], worlds: int) -> Any:
            unsolved = [each for each in tried if each not in solved]
            some = [*islice(self.worlds, worlds if unsolved else 1)]
            rows = iter(self._worth(self._run(some, ids[unsolved])).tolist())
            return [[solved[each]] * worlds if each in solved else next(rows) for each in tried]

        return run

    def _solved(self, ids: Row) -> dict[int, float]:
        """By its place, the worth of each move after which the one world could be solved."""
        world, solved = [next(self.worlds)], {}
        style = self._style._replace(effort=_EFFORT_IF_KNOWN // len(ids))
        for place in range(len(ids)):
            before = self.moves_played
            worth = self._worth(self._run(world, ids[place : place + 1], style)).item()
            if self.moves_played == before + 1:
                solved[place] = worth
        return solved

    def _worth(self, scores: Row) -> Row:
        """The seat's scores, with its share of the stake wherever the deal wins the match."""
        view = self._view
        if not self._stake:
            return scores[:, :, view.seat]
        (length, target), totals = self._kernels.match.limits_of(view.config), scores + view.scores
        best = totals.max(axis=2)
        ends = (view.deal_number + 1 == length) | (target > 0) & (target <= best)
        wins = totals == best[:, :, None]
        share = ends * wins[:, :, view.seat] / wins.sum(axis=2)
        return np.asarray(scores[:, :, view.seat] + self._stake * share)


@functools.lru_cache(maxsize=16)
def prepare(game: Any, policy: Any) -> None:
    """Compile, or load from the cache, before any clock starts."""
    state = game.new_game(seed=0)
    view = game.view(state, state.to_act[0])
    Simulator(view, random.Random(0), policy, searches=True).favourite()
