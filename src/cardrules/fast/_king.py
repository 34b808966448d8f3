"""A hand of King in compiled code: the order of steps. The rules are in ``king._rules``.

Moves are the ids of ``cardrules.encoding``, so a card's id is its bit. Nothing here validates.
"""

from cardrules._core.bits import count_bits
from cardrules.fast import _king_auction as auction
from cardrules.fast._bits import nibble
from cardrules.fast._jit import inlined
from cardrules.fast._king_position import OVER, PLAY, Position, hand, holder, position_of
from cardrules.fast._luck import any_bit
from cardrules.king import _rules as rules

__all__ = ["Position", "hand", "position_of"]


@inlined
def is_over(p: Position) -> bool:
    """Whether the hand has ended."""
    return p.phase == OVER


@inlined
def plays(p: Position) -> int:
    """The cards that ``p.seat`` may play, in the phase ``PLAY``."""
    cards = hand(p, p.seat)
    if p.led:
        return rules.follows(cards, p.led, p.contract, p.king_forced_on_hearts)
    return rules.leads(cards, p.contract)


@inlined
def play(p: Position, card: int) -> None:
    """``p.seat`` plays a card."""
    p.live ^= 1 << card
    p.table |= 1 << card
    p.seat = (p.seat + 1) % rules.SEATS
    if not p.led:
        p.led = rules.suit_of(card)
    elif count_bits(p.table) == rules.SEATS:
        _finish_trick(p)


@inlined
def _finish_trick(p: Position) -> None:
    p.seat = holder(p, rules.winning_card(p.table, p.led, p.trumps))
    p.tricks += 1 << (4 * p.seat)
    p.taken += rules.counted(p.contract, p.table, count_bits(p.live) // rules.SEATS) << (4 * p.seat)
    p.table = p.led = 0
    if rules.hand_is_over(p.contract, p.live, p.stop_early):
        p.phase = OVER


@inlined
def legal(p: Position) -> tuple[int, int]:
    """The legal moves in any phase: an id, and a mask whose bit 0 stands for that id."""
    return (0, plays(p)) if p.phase == PLAY else auction.calls(p)


@inlined
def allows(p: Position, move: int) -> bool:
    """Whether ``p.seat`` may make a move, in any phase."""
    first, moves = legal(p)
    return first <= move < first + 64 and (moves >> (move - first)) & 1 == 1


@inlined
def step(p: Position, move: int) -> None:
    """``p.seat`` makes a move, in any phase."""
    if p.phase == PLAY:
        play(p, move)
    else:
        auction.speak(p, move)


@inlined
def score(p: Position, seat: int) -> int:
    """A seat's points for a hand that has ended."""
    points = rules.score(p.contract, p.down, nibble(p.taken, seat))
    if p.sold:
        points += rules.payment(seat, p.first_seat, p.high_bidder, auction.price(p))
    return points


@inlined
def play_out(p: Position) -> int:
    """Finish the hand at random. Returns the number of moves."""
    moves = 0
    while p.phase < PLAY:
        first, calls = auction.calls(p)
        auction.speak(p, first + any_bit(p, calls))
        moves += 1
    while p.phase == PLAY:
        play(p, any_bit(p, plays(p)))
        moves += 1
    return moves
