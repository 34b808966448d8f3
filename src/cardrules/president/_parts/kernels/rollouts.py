"""President's policy on a compiled position, and what a search needs of one.

The features are those that Python works out. Only the look-ups differ: they read ``tables``.
"""

from typing import Any

import numpy as np

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules._core.errors import ConfigError
from cardrules._core.network import Features
from cardrules.bots._turns import PresidentTurn
from cardrules.fast._jit import called, inline_all, inlined, on_stack, pasted
from cardrules.fast._kernels import NO_MOVE, Chain, Row
from cardrules.fast._policy import learned
from cardrules.president._actions import Pass, Play
from cardrules.president._config import Config
from cardrules.president._parts.action_ids import PASS
from cardrules.president._parts.heuristic import features as describe
from cardrules.president._parts.heuristic import prizes
from cardrules.president._parts.heuristic.features import Seen, Sight
from cardrules.president._parts.kernels.deal import go_out, is_over, place, step
from cardrules.president._parts.kernels.moves import cards_of, find_moves, next_move, outcome_of
from cardrules.president._parts.kernels.position import Position, is_open
from cardrules.president._parts.kernels.tables import MOST_SEATS, Tables
from cardrules.president._plays import repertoire_of
from cardrules.president._sample import Worlds, quick_worlds
from cardrules.president._state import View

inline_all(describe)

Open = Play | Pass
"""The moves that every seat sees."""
HEAT = 100
CHAIN = Chain(worlds=16, first_swaps=24, swaps=2)
_LONGEST_LINE = 64


def worlds_of(view: View) -> Worlds:
    return quick_worlds(view)


def with_prizes(tables: Tables) -> Tables:
    return tables._replace(points=np.array(prizes(tables.points.tolist()), np.int64))


@inlined
def is_settled(p: Position, seats: int) -> bool:
    return is_over(p) or not p.holding & seats


# The learned policy


@pasted
def describe_turn(p: Position, tables: Tables, features: Features) -> Seen:
    sight = Sight(
        seat=p.seat,
        players=p.players,
        sizes=_hand_sizes(p),
        in_trick=p.in_trick,
        top_seat=p.top_seat if is_open(p) else -1,
        clockwise=bool(p.clockwise),
        hand=p.hands[p.seat],
        unseen=_unseen(p),
        may_fall=p.may_fall == 1 << p.seat,
        pass_is_final=bool(p.pass_is_final),
        top_seat_acts=bool(p.top_seat_acts),
        quick=bool(p.quick),
        sequences=bool(p.sequences),
        wild_jokers=bool(p.wild_jokers),
    )
    return describe.describe_turn(sight, tables.outcomes[p.pile], tables.leads, features)


@pasted
def describe_move(p: Position, tables: Tables, seen: Seen, move: int, features: Features) -> int:
    """Of moves with equal merit, the one with the lowest cards is made."""
    rest = seen.sight.hand ^ cards_of(p, tables, move)
    if move == PASS:
        bonus = describe.describe_pass(seen, features)
    elif p.to_give:
        bonus = describe.describe_gift(seen, rest, tables.leads, features)
    else:
        play = outcome_of(p, tables, move)
        bonus = describe.describe_play(seen, play, rest, tables.leads, features)
    return bonus - tables.nodes[move].place  # type: ignore[no-any-return]


choose, surprise = learned(next_move, describe_turn, describe_move)


@inlined
def _hand_sizes(p: Position) -> tuple[int, ...]:
    """Numba can build a tuple only item by item."""
    hands, size = p.hands, count_bits
    first_four = size(hands[0]), size(hands[1]), size(hands[2]), size(hands[3])
    return (*first_four, size(hands[4]), size(hands[5]), size(hands[6]), size(hands[7]))


@inlined
def _unseen(p: Position) -> int:
    """The cards that the seat to act neither holds nor has seen played."""
    return p.pack ^ p.hands[p.seat] ^ p.gone


# The ending of two seats


def sees_all(record: Any) -> bool:
    hands = [hand for hand in record["hands"].tolist() if hand]
    return len(hands) == 2 and sum(hands) == int(record["pack"] ^ record["gone"])


@called
def solve(room: Row, tables: Tables, effort: int) -> bool:
    """Depth first, with the line so far in ``room``. The place that pays more is the win."""
    start = room[0]
    if count_bits(start.holding) != 2 or start.quick or start.to_give:
        return False
    one, other = lowest_bit(start.holding), lowest_bit(start.holding & (start.holding - 1))
    if count_bits(start.hands[one] | start.hands[other]) > 2 * highest_bit(effort) - 4:
        return False  # So many cards would seldom yield to that effort.
    best = place(start, one)  # Neither has gone out, so this is the better place that is free.
    is_a_race = tables.points[best - 1] >= tables.points[best]
    tried, depth, winner = on_stack(_LONGEST_LINE, np.int64), 0, -1
    tried[0] = NO_MOVE
    find_moves(start, tables)
    while depth >= 0:
        p = room[depth]
        move = NO_MOVE if winner == p.seat else next_move(p, tables, tried[depth])
        if move == NO_MOVE:  # Its last move has won, or all its moves have lost.
            depth -= 1
            continue
        if effort == 0 or depth + 1 == min(len(room), _LONGEST_LINE):
            return False
        room[depth + 1], tried[depth], effort = p, move, effort - 1
        after = room[depth + 1]
        step(after, tables, move)
        if is_over(after):
            winner = one if (place(after, one) < place(after, other)) == is_a_race else other
        else:
            depth, winner = depth + 1, -1
            tried[depth] = NO_MOVE
            find_moves(after, tables)
    go_out(start, winner, not is_a_race)
    return True


# A user's policy


def any_turn(config: Config) -> PresidentTurn:
    if not repertoire_of(config).is_plain:
        raise ConfigError(
            "A PresidentTurn has no room for jokers, sequences or rules that read suits, so a "
            "compiled policy cannot play them. Use heuristic_bot or random_bot as the rollout."
        )
    return PresidentTurn(0, 0, 0, 0, (0,) * MOST_SEATS, 0, False, False, 0)


@inlined
def is_call(p: Position) -> bool:
    return p.to_give > 0


@inlined
def turn_of(p: Position, tables: Tables, random: int) -> PresidentTurn:
    return PresidentTurn(
        seat=p.seat,
        legal=p.first_moves,
        hand=p.hands[p.seat],
        unseen=_unseen(p),
        hand_sizes=_hand_sizes(p),
        in_trick=p.in_trick,
        opens=not is_open(p),
        revolution=tables.outcomes[p.pile].revolution,
        random=random,
    )
