"""Seeds, the shuffle and fixed deals. A seed keeps its deals in every release."""

import hashlib
import math
import secrets
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import TypeAlias, TypeVar

from cardrules._core.cards import DECK, Card, as_cards, first_repeat
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.options import checked_whole, plain_int

T = TypeVar("T")

Hands: TypeAlias = tuple[tuple[Card, ...], ...]
"""One sorted hand for each seat."""
DealLike: TypeAlias = Iterable[Iterable[Card | str] | str] | str
"""A deal as a caller gives it: a hand for each seat, or one text with ``|`` between hands."""

SEED_BITS = 256
_MOST_CARDS = 1000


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


def seeded_hands(seed: int, deal: int, players: int, deck: Sequence[Card] = DECK) -> Hands:
    """Deal the whole deck: card ``i`` goes to seat ``(deal + i) % players``."""
    order = shuffled(range(len(deck)), seed, deal)
    return tuple(
        tuple([deck[i] for i in sorted(order[(seat - deal) % players :: players])])
        for seat in range(players)
    )


def in_order(value: object) -> bool:
    """Whether this is a list or its like: not text, and not a set, which has no order."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)


def read_deal(deal: DealLike, name: str) -> Hands:
    """Sorted hands with no card twice, or a :class:`ConfigError` that starts with ``name``."""
    given = deal.split("|") if isinstance(deal, str) else deal
    if not in_order(given):
        raise ConfigError(f"{name} takes one hand for each seat, not {shown(deal)}.")
    hands = [_sorted_cards(hand, f"{name}, seat {seat}") for seat, hand in enumerate(given)]
    if twice := first_repeat(card for hand in hands for card in hand):
        raise ConfigError(f"{name} holds {twice} twice.")
    return tuple(hands)


def read_hand(hand: Iterable[Card | str] | str, name: str) -> tuple[Card, ...]:
    """As :func:`read_deal`, for one hand."""
    return read_deal([_sorted_cards(hand, name)], name)[0]


def _sorted_cards(hand: Iterable[Card | str] | str, name: str) -> tuple[Card, ...]:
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
    for seat, hand in enumerate(hands):
        if hand and hand[-1] > deck[-1]:
            has = f"only the joker {deck[-1]}" if deck[-1].is_joker else "no jokers"
            raise ConfigError(f"{name} gives seat {seat} {hand[-1]}, but this pack has {has}.")
        if len(hand) < least:
            raise ConfigError(
                f"{name} must give each seat at least {least} card{'s' * (least > 1)}, "
                f"but seat {seat} has {len(hand)}."
            )
