"""The rival's card play in King. Each card gets a merit, and the best is played."""

from typing import NamedTuple

from . import king_rules as rules
from .bits import count_bits, lowest_bit


class Seen(NamedTuple):
    """What the seat to act knows."""

    seat: int
    hand: int
    others: int
    """The cards in the other three hands."""
    voids: int
    """Bit ``4 * suit + seat`` is set once that seat has failed to follow that suit."""
    table: int
    led: int
    contract: int
    down: bool
    trumps: int


class Style(NamedTuple):
    """How much a contract wants to be rid of a card, or to avoid a trick."""

    high: float
    unguarded: float
    """A high card with few low ones to play in its place."""
    short: float
    """A card of a short suit, which is soon a void to discard on."""
    rank: float
    flush: float
    """A lead below penalty cards that others hold."""
    trick: float
    """The cost of having to lead."""


STYLES = (
    Style(high=0.8, unguarded=0.75, short=1.2, rank=0.1, flush=0.0, trick=-0.1),  # no_tricks
    Style(high=0.75, unguarded=0.7, short=0.6, rank=0.3, flush=0.1, trick=-0.25),  # no_hearts
    Style(high=0.45, unguarded=0.0, short=0.45, rank=0.1, flush=0.75, trick=0.1),  # no_queens
    Style(high=1.05, unguarded=0.15, short=0.65, rank=-0.1, flush=0.9, trick=0.1),  # no_men
    Style(high=0.3, unguarded=0.1, short=0.15, rank=0.0, flush=-0.1, trick=0.1),  # no_king
    Style(high=1.05, unguarded=0.05, short=0.15, rank=-0.15, flush=0.0, trick=0.0),  # last_two
)
MISSES = tuple((2 / 3) ** cards for cards in range(53))
"""The chance that one given rival has none of so many cards."""


def choose_card(seen: Seen, playable: int) -> int:
    best, best_merit = lowest_bit(playable), -1e9
    if count_bits(playable) == 1:
        return best
    is_up = seen.contract == rules.FESTA and not seen.down
    while playable:
        card = lowest_bit(playable)
        playable &= playable - 1
        merit = _merit_up(seen, card) if is_up else _merit_down(seen, card)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


def voids_after(voids: int, seat: int, card: int, led: int) -> int:
    if led and not (led >> card) & 1:
        return voids | 1 << (4 * (lowest_bit(led) // 13) + seat)
    return voids


def _still_to_play(seen: Seen, led: int) -> tuple[int, float]:
    """Of the seats after this one: how many may follow suit, and how many are likely not to."""
    seats, void = 3 - count_bits(seen.table), 0
    for step in range(1, seats + 1):
        void += (seen.voids >> (4 * (lowest_bit(led) // 13) + (seen.seat + step) % 4)) & 1
    return seats - void, void + (seats - void) * MISSES[count_bits(seen.others & led)]


def _merit_down(seen: Seen, card: int) -> float:
    """Shed the most dangerous card that is unlikely to take anything."""
    style = STYLES[seen.contract % rules.FESTA]  # A festa down is played as no_tricks.
    bit, suit, costly = 1 << card, rules.suit_of(card), rules.PENALTY_CARDS[seen.contract]
    under, over = seen.others & suit & (bit - 1), seen.others & suit & -bit
    lower, higher = count_bits(under), count_bits(over)
    guards = count_bits(seen.hand & suit & (bit - 1))

    danger = style.high * lower * (1.0 if seen.table else 0.6)
    danger += style.unguarded * max(lower - 2 * guards, 0)
    merit = danger / (lower + higher + 1) + style.rank * (card % 13) / 12
    if under | over:
        merit += style.short / count_bits(seen.hand & suit)
    if bit & costly:
        merit += 0.3
    if not seen.table:
        merit += style.flush * count_bits(over & costly)

    led = seen.led if seen.led else suit
    if rules.winning_card(seen.table | bit, led, 0) != card:
        return merit
    following, discarding = _still_to_play(seen, led)
    cost = style.trick + rules.counted(seen.contract, seen.table | bit, count_bits(seen.hand) - 1)
    cost += 0.9 * discarding * (1 - MISSES[count_bits(seen.others & costly)])
    cost += following / 3 * count_bits(under & costly)
    forced_over = MISSES[lower] * (1 - MISSES[higher])
    return merit - cost * (1 - forced_over) ** following


def _merit_up(seen: Seen, card: int) -> float:
    """Win the trick as cheaply as will hold, and draw trumps when long in them."""
    bit, suit = 1 << card, rules.suit_of(card)
    out, higher = count_bits(seen.others & suit), count_bits(seen.others & suit & -bit)
    length = count_bits(seen.hand & suit)

    merit = -0.8 * 0.5**higher - 0.05 * (out - higher) / (out + 1)
    merit += -0.45 if suit == seen.trumps else 0.05 * length
    if not seen.table and not higher:
        merit += 0.3
    if not seen.table and suit == seen.trumps and out:
        merit += 0.5 * (length - out / 2)

    led = seen.led if seen.led else suit
    if rules.winning_card(seen.table | bit, led, seen.trumps) != card:
        return merit
    following, discarding = _still_to_play(seen, led)
    holds = (1 - following / 3) ** higher if suit == led else 1.0
    if suit != seen.trumps:
        holds *= 1 - discarding / 2 * (1 - MISSES[count_bits(seen.others & seen.trumps)])
    return merit + holds
