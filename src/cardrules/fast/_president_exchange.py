"""P17, P26 and P27 in compiled code: the gifts that answer the forced exchanges, and who opens."""

import numpy as np

from cardrules._core.bits import lowest_bit
from cardrules.encoding import _president_ids as ids
from cardrules.fast._bits import nibble
from cardrules.fast._jit import inlined
from cardrules.fast._president_position import Position, hand, hand_over, holder, ranked
from cardrules.fast._rng import below
from cardrules.president._internals import JOKER, cards_of_rank, sets_in, weakest_cards

_GIFTS = (*[(rank,) for rank in range(JOKER)], *ids.PAIRS, *ids.TRIPLES)
_NEEDS = np.array([sum({(2 ** each.count(r) - 1) << 4 * r for r in each}) for each in _GIFTS])
"""For each gift, the ``sets_in`` of its cards."""
_STARTS = np.array([ids.GIVE_ONE, ids.GIVE_TWO, ids.GIVE_THREE, ids.GIVE_ONE + len(_GIFTS)])


@inlined
def gift_ids(p: Position) -> tuple[int, int]:
    """Where the ids of the gifts of the size now due start and stop."""
    return _STARTS[p.to_give - 1], _STARTS[p.to_give]


@inlined
def can_give(sets: int, move: int) -> bool:
    """Whether a hand, given as its ``sets_in``, has the cards for a gift."""
    return not _NEEDS[move - ids.GIVE_ONE] & ~sets


@inlined
def gift(p: Position, move: int) -> int:
    """The cards that a legal gift's id stands for: the lowest suits that ``p.seat`` holds."""
    held = rest = hand(p, p.seat)
    needs = _NEEDS[move - ids.GIVE_ONE]
    while needs:
        rest ^= weakest_cards(rest & cards_of_rank(lowest_bit(needs) >> 2), 1)
        needs &= needs - 1
    return held ^ rest


@inlined
def gift_id(p: Position, cards: int) -> int:
    """The id of a gift of the size now due."""
    move, sets = gift_ids(p)[0], sets_in(cards)
    while not can_give(sets, move):
        move += 1
    return move


@inlined
def any_gift(p: Position) -> int:
    """The id of a legal gift, drawn evenly."""
    start, stop = gift_ids(p)
    sets = sets_in(hand(p, p.seat))
    while True:
        move = start + below(p, stop - start)
        if can_give(sets, move):
            return move


@inlined
def partner(p: Position, pair: int) -> int:
    """The lower seat of a pair."""
    return ranked(p, p.players - 1 - pair)


@inlined
def give(p: Position, cards: int) -> None:
    """``p.seat`` makes a gift."""
    hand_over(p, cards, partner(p, p.pair))
    await_pair(p, p.pair + 1)


@inlined
def await_pair(p: Position, pair: int) -> None:
    """Wait for a pair's gift or, after the last pair, for the round's opener."""
    p.pair, p.to_give = pair, nibble(p.gifts, pair)
    if p.to_give:
        p.seat = ranked(p, pair)
    elif p.card_opens_later:
        p.seat = holder(p, p.opening_card)
    else:
        p.seat = ranked(p, 0) if p.president_opens_later else partner(p, 0)
