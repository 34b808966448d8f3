"""Seeds, the shuffle and fixed deals. A seed keeps its deals in every release."""

import hashlib
import math
import operator
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeAlias, TypeVar

from cardrules._core.cards import DECK, Card, as_cards
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.options import checked_whole, plain_int

T = TypeVar("T")

Hands: TypeAlias = tuple[tuple[Card, ...], ...]
"""One sorted hand for each seat."""
DealLike: TypeAlias = Iterable[Iterable[Card | str] | str] | str
"""A deal as a caller gives it: a hand for each seat, or one text with ``|`` between hands."""

SEED_BITS = 256
_MOST_CARDS = 1000
_TIMES = {1: "once", 2: "twice"}
_PLACE_IN_DECK = operator.attrgetter("_index")


def checked_seed(seed: int) -> int:
    number = plain_int(seed)
    if type(number) is not int or not 0 <= number < 1 << SEED_BITS:
        raise ConfigError(f"seed takes a whole number from 0 to 2**256-1, not {shown(seed)}.")
    return number


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else checked_seed(seed)


def shuffled(deck: Iterable[T], seed: int, deal: int) -> tuple[T, ...]:
    """The order of ``deck`` for deal number ``deal`` of ``seed``, the same everywhere.

    The deck holds up to 1,000 cards, of any type.
    """
    cards = list(deck)
    if len(cards) > _MOST_CARDS:
        raise ConfigError(f"deck takes up to {_MOST_CARDS:,} cards, not {len(cards):,}.")
    text = f"cardrules:{checked_seed(seed)}:{checked_whole('deal', deal, 0)}"
    # One digest leaves no measurable bias in 64 cards. Beyond that, each 32 cards get their own.
    more = [f"{text}:{i}" for i in range(1, math.ceil(len(cards) / 32))] if len(cards) > 64 else []
    digests = [hashlib.sha512(each.encode("ascii")).digest() for each in (text, *more)]
    n = int.from_bytes(b"".join(digests), "big")
    for i in range(len(cards) - 1, 0, -1):
        n, j = divmod(n, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(cards)


def seeded_hands(
    seed: int, deal: int, players: int, deck: Sequence[Card] = DECK, hand_size: int | None = None
) -> Hands:
    """Card ``i`` goes to seat ``(deal + i) % players``, until the hands or the deck are done."""
    order = shuffled(deck, seed, deal)[: hand_size and hand_size * players]
    return tuple(
        tuple(sorted(order[(seat - deal) % players :: players], key=_PLACE_IN_DECK))
        for seat in range(players)
    )


def in_order(value: object) -> bool:
    """Whether this is a list or its like: not text, and not a set, which has no order."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)


def read_deal(deal: DealLike, name: str) -> Hands:
    """Sorted hands, or a :class:`ConfigError` that starts with ``name``."""
    given = deal.split("|") if isinstance(deal, str) else deal
    if not in_order(given):
        raise ConfigError(f"{name} takes one hand for each seat, not {shown(deal)}.")
    hands = [read_hand(hand, f"{name}, seat {seat}") for seat, hand in enumerate(given)]
    return tuple(hands)


def read_hand(hand: Iterable[Card | str] | str, name: str) -> tuple[Card, ...]:
    """Sorted cards, or a :class:`ConfigError` that starts with ``name``."""
    try:
        return tuple(sorted(as_cards(hand)))
    except FormatError as error:
        raise ConfigError(f"{name}: {error}") from None


def read_deals(deals: Iterable[DealLike]) -> tuple[Hands, ...]:
    if not in_order(deals):
        raise ConfigError(
            f"deals takes a list of deals, each with one hand for each seat, not {shown(deals)}."
        )
    return tuple(read_deal(deal, f"deals[{number}]") for number, deal in enumerate(deals))


def check_hands(
    hands: Hands, name: str, players: int, least: int, deck: Sequence[Card] = DECK
) -> None:
    """Refuse a deal unless each seat has ``least`` cards or more, all of them from ``deck``."""
    if len(hands) != players:
        raise ConfigError(f"{name} takes {players} hands, one for each seat, not {len(hands)}.")
    check_cards([card for hand in hands for card in hand], name, deck)
    for seat, hand in enumerate(hands):
        if len(hand) < least:
            raise ConfigError(
                f"{name} must give each seat at least {least} card{'s' * (least > 1)}, "
                f"but seat {seat} has {len(hand)}."
            )


def check_cards(cards: Iterable[Card], name: str, deck: Sequence[Card]) -> None:
    """Refuse a card that ``deck`` lacks, or has fewer times."""
    counts, in_deck = Counter(cards), Counter(deck)
    for card in counts - in_deck:
        if not in_deck[card]:
            has = f"only the joker {deck[-1]}" if deck[-1].is_joker else "no jokers"
            raise ConfigError(f"{name} holds {card}, but this pack has {has}.")
        given, has = (_TIMES.get(n, f"{n} times") for n in (counts[card], in_deck[card]))
        raise ConfigError(f"{name} holds {card} {given}, but this pack has it {has}.")
