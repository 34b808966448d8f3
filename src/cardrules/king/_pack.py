"""King's pack. Its order is the deck's: by suit, and within a suit from the 2 to the ace (K1)."""

from cardrules._core.cards import DECK, Suit
from cardrules._core.pack import NO_CARDS, CardSet, Pack

PACK = Pack(DECK, DECK)


def suit_cards(suit: Suit | None) -> CardSet:
    return NO_CARDS if suit is None else PACK.suits[suit]
