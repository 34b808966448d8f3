"""P17 in compiled code: the gifts that answer the forced exchanges."""

import numpy as np

from cardrules.encoding import _president as ids
from cardrules.fast._bits import lowest_bits
from cardrules.fast._jit import inlined
from cardrules.fast._luck import below
from cardrules.fast._president_position import Position, hand, hand_over, ranked
from cardrules.president import _rules as rules

_LOW, _HIGH = np.array(ids.PAIRS).T.copy()


@inlined
def gift_ids(p: Position) -> tuple[int, int]:
    """Where the ids of the gifts of the size now due start and stop."""
    return (ids.GIVE_ONE, ids.GIVE_TWO) if p.to_give == 1 else (ids.GIVE_TWO, ids.ACTIONS)


@inlined
def gift(p: Position, move: int) -> int:
    """The cards that a gift's id stands for, or 0 if ``p.seat`` lacks them."""
    cards = hand(p, p.seat)
    if move < ids.GIVE_TWO:
        return lowest_bits(cards & rules.cards_of_rank(move - ids.GIVE_ONE), 1)
    first = lowest_bits(cards & rules.cards_of_rank(_LOW[move - ids.GIVE_TWO]), 1)
    second = lowest_bits((cards ^ first) & rules.cards_of_rank(_HIGH[move - ids.GIVE_TWO]), 1)
    return first | second if first and second else 0


@inlined
def any_gift(p: Position) -> int:
    """The id of a legal gift, drawn evenly."""
    start, stop = gift_ids(p)
    while True:
        move = start + below(p, stop - start)
        if gift(p, move):
            return move


@inlined
def partner(p: Position, pair: int) -> int:
    """The lower seat of a pair."""
    return ranked(p, p.players - 1 - pair)


@inlined
def give(p: Position, move: int) -> None:
    """``p.seat`` makes a gift."""
    give_cards(p, gift(p, move))


@inlined
def give_cards(p: Position, cards: int) -> None:
    hand_over(p, cards, partner(p, p.pair))
    await_pair(p, p.pair + 1)


@inlined
def await_pair(p: Position, pair: int) -> None:
    """Wait for a pair's gift or, after the last pair, for the scum to open (P3)."""
    p.pair = pair
    if pair < rules.exchanges(p.players):
        p.seat, p.to_give = ranked(p, pair), rules.exchange_size(pair)
    else:
        p.seat, p.to_give = partner(p, 0), 0
