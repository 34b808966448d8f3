"""How a compiled search expects its rivals to play their cards: by rules of thumb.

They are weaker than the network, but several times quicker, and a search spends most of its time
on its rivals' moves, past and to come. Each card gets a merit, in units of the hand's mean price,
and the best is played. The weights were fitted in self-play on the source's hands, and other terms
borrow those of the most alike.
"""

from typing import NamedTuple

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.king import _arithmetic as rules
from cardrules.king._parts.heuristic.character import UP
from cardrules.king._parts.heuristic.features import Sight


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
ENDING = 4
"""The tricks in which a seat can no longer count on another discard."""
NEVER = 100.0
"""A merit that outweighs all the finer ones."""
MISSES = tuple((2 / 3) ** cards for cards in range(53))
"""The chance that one given rival has none of so many cards."""


def choose_card(seen: Sight, playable: int) -> int:
    best, best_merit = lowest_bit(playable), -1e9
    if count_bits(playable) == 1:
        return best
    prices, style = seen.prices, seen.character.style
    unit = (prices.gains - prices.losses) / prices.count
    while playable:
        card = lowest_bit(playable)
        playable &= playable - 1
        if style == UP:
            merit = _merit_up(seen, card, unit)
        else:
            merit = _merit_down(seen, card, unit, STYLES[style])
        if merit > best_merit:
            best, best_merit = card, merit
    return best


def _gain(seen: Sight, card: int) -> int:
    """What the trick holds for its winner, with this card in it."""
    return rules.trick_points(
        seen.prices, seen.table | 1 << card, rules.TRICKS - count_bits(seen.hand)
    )


def _still_to_play(seen: Sight, led: int) -> tuple[int, float]:
    """Of the seats after this one: how many may follow suit, and how many are likely not to."""
    seats, void = 3 - count_bits(seen.table), 0
    for step in range(1, seats + 1):
        void += (seen.voids >> (4 * (lowest_bit(led) // 13) + (seen.seat + step) % 4)) & 1
    return seats - void, void + (seats - void) * MISSES[count_bits(seen.others & led)]


def _has_exit(hand: int, others: int) -> bool:
    """Whether the hand has a card to lead that a rival could beat."""
    for first in range(0, 52, 13):
        held = hand & rules.suit_of(first)
        if held and others & rules.suit_of(first) > held & -held:
            return True
    return False


def _will_be_left_to_lead(seen: Sight) -> bool:
    """Whether the hand is near its end, with more cards that could win than one discard sheds."""
    if count_bits(seen.hand) > ENDING:
        return False
    could_win = 0
    for first in range(0, 52, 13):
        out = seen.others & rules.suit_of(first)
        could_win |= seen.hand & rules.suit_of(first) & -(out & -out)
    return count_bits(could_win) > 1


def _merit_down(seen: Sight, card: int, unit: float, style: Style) -> float:
    """Shed the most dangerous card that is unlikely to take anything."""
    bit, suit, costly = 1 << card, rules.suit_of(card), seen.prices.costly
    under, over = seen.others & suit & (bit - 1), seen.others & suit & -bit
    lower, higher = count_bits(under), count_bits(over)
    guards = count_bits(seen.hand & suit & (bit - 1))

    danger = style.high * lower * (1.0 if seen.table else 0.6)
    danger += style.unguarded * max(lower - 2 * guards, 0)
    merit = danger / (lower + higher + 1) + style.rank * (card % 13) / 12
    if under | over:
        merit += style.short / count_bits(seen.hand & suit)
    merit -= 0.3 * (seen.prices.by_card[card] / unit)
    if not seen.table:
        merit += style.flush * count_bits(over & costly)
        if over and not under:  # Whoever follows suit must take the trick.
            return merit
    elif bit & costly and not (under | over | bit & seen.led) and _will_be_left_to_lead(seen):
        merit -= seen.prices.by_card[card] / unit  # Nobody could take this card if it were led.

    led = seen.led if seen.led else suit
    if rules.winning_card(seen.table | bit, led, seen.trumps) != card:
        return merit
    following, discarding = _still_to_play(seen, led)
    cost = style.trick - _gain(seen, card) / unit
    cost += 0.9 * discarding * (1 - MISSES[count_bits(seen.others & costly)])
    cost += following / 3 * count_bits(under & costly)
    if seen.table or not over:
        unspent = seen.others if lower + higher > following else seen.others & ~suit
        if not _has_exit(seen.hand ^ bit, unspent):  # It would take all the other tricks too.
            later_tricks = seen.prices.tricks >> (rules.TRICKS + 1 - count_bits(seen.hand))
            cost += count_bits((seen.hand ^ bit | seen.others) & costly) + count_bits(later_tricks)
    forced_over = MISSES[lower] * (1 - MISSES[higher])
    return merit - cost * (1 - forced_over) ** following


def _merit_up(seen: Sight, card: int, unit: float) -> float:
    """Win the trick as cheaply as will hold, and draw trumps when long in them."""
    bit, suit = 1 << card, rules.suit_of(card)
    out, higher = count_bits(seen.others & suit), count_bits(seen.others & suit & -bit)
    length = count_bits(seen.hand & suit)

    merit = -0.8 * 0.5**higher - 0.05 * (out - higher) / (out + 1)
    merit += -0.45 if suit == seen.trumps else 0.05 * length
    merit -= 0.5 * seen.prices.by_card[card] / unit
    if not seen.table and not higher:
        merit += 0.3
    if not seen.table and suit == seen.trumps and out:
        merit += 0.5 * (length - out / 2)

    led = seen.led if seen.led else suit
    if rules.winning_card(seen.table | bit, led, seen.trumps) != card:
        return merit - (NEVER if suit == seen.trumps != led else 0)  # That would be an underruff.
    if count_bits(seen.table) == 3 and _gain(seen, card) > 0:
        merit += NEVER  # The last seat never leaves a trick that pays.
    following, discarding = _still_to_play(seen, led)
    holds = (1 - following / 3) ** higher if suit == led else 1.0
    if suit != seen.trumps:
        holds *= 1 - discarding / 2 * (1 - MISSES[count_bits(seen.others & seen.trumps)])
    # The seats to come add a card each, and any of those may score too.
    scoring, costly = seen.others & seen.prices.cards, seen.others & seen.prices.costly
    to_come = (3 - count_bits(seen.table)) * (count_bits(scoring) - 2 * count_bits(costly))
    return merit + holds * (_gain(seen, card) / unit + to_come / count_bits(seen.others | bit))
