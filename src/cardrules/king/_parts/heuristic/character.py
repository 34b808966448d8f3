"""What kind of hand some prices and duties make, whatever its contract and its rules are called."""

import functools
from typing import NamedTuple

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules.king import _arithmetic as rules
from cardrules.king._contracts import Prices
from cardrules.king._pack import PACK
from cardrules.king._rulebook import HandRules, playable

STYLES = 7
NO_TRICKS, NO_HEARTS, NO_QUEENS, NO_MEN, NO_KING, LAST_TWO, UP = range(STYLES)
_NONE_FALLEN, _ALL_FALLEN = 0, 0b1111


class Character(NamedTuple):
    style: int
    """As :func:`most_alike` gives it."""
    unit: int
    """The mean size of a price."""
    steps: int
    """The cards whose suit or price is not that of the card below them in the deck."""
    barred: int
    """The cards that a seat may not lead while it has others, as the hand begins."""
    barred_later: int
    """The same, once every suit has fallen."""
    forced: int
    """The cards that a seat must play if it cannot follow suit."""
    duties: int
    """Bit 0 is set if there are any such. Bit 1 is set if a follower may have to beat a low card,
    and bit 2 if it may have to drop certain cards under a high one."""


def most_alike(prices: Prices) -> int:
    """The one of the source's hands that is nearest to these prices."""
    if prices.gains > -prices.losses:
        return UP
    if 2 * prices.of_tricks <= prices.losses:
        return NO_TRICKS if 2 * count_bits(prices.tricks) > rules.TRICKS else LAST_TWO
    if count_bits(prices.costly) <= 4:
        return NO_QUEENS if count_bits(prices.costly) > 1 else NO_KING
    return NO_MEN if count_bits(rules.suits_in(prices.costly)) > 1 else NO_HEARTS


@functools.lru_cache(maxsize=256)
def character_of(hand: HandRules) -> Character:
    """It asks the rules what they would allow a seat that held every card of some kind."""

    def barred(fallen: int) -> int:
        return rules.ALL_CARDS ^ playable(hand.duties(0, rules.NO_CARD, fallen), rules.ALL_CARDS)

    def demanded(led: int, best: int, held: int) -> int:
        allowed = playable(hand.duties(led, best, _ALL_FALLEN), held & ~(1 << best))
        return 0 if allowed == held & ~(1 << best) else allowed

    forced = beats = drops = 0
    for led in PACK.suits.values():
        forced |= demanded(led, lowest_bit(led), rules.ALL_CARDS ^ led)
        beats |= demanded(led, lowest_bit(led) + 1, led)
        drops |= demanded(led, highest_bit(led), led)
    prices = hand.prices
    repriced = [card for card in range(1, 52) if prices.by_card[card] != prices.by_card[card - 1]]
    return Character(
        style=most_alike(prices),
        unit=(prices.gains - prices.losses) // prices.count,
        steps=rules.TWOS | sum([1 << card for card in repriced]),
        barred=barred(_NONE_FALLEN),
        barred_later=barred(_ALL_FALLEN),
        forced=forced,
        duties=bool(forced) + 2 * bool(beats) + 4 * bool(drops),
    )
