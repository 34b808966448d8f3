"""Seeds, the shuffle and fixed deals. A seed keeps its deals in every release."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Set
from typing import TypeAlias, TypeVar

from cardrules._core.cards import DECK, Card, as_cards, first_repeat
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.numbers import checked_whole, plain_int

T = TypeVar("T")

Hands: TypeAlias = tuple[tuple[Card, ...], ...]
"""One sorted hand for each seat."""
DealLike: TypeAlias = Iterable[Iterable[Card | str] | str] | str
"""A deal as a caller gives it: a hand for each seat, or one text with ``|`` between hands."""

SEED_BITS = 256


def checked_seed(seed: int) -> int:
    number = plain_int(seed)
    if type(number) is not int or not 0 <= number < 1 << SEED_BITS:
        raise ConfigError(f"seed takes a whole number from 0 to 2**256-1, not {shown(seed)}.")
    return number


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbits(SEED_BITS) if seed is None else checked_seed(seed)


def shuffled(deck: Iterable[T], seed: int, deal: int) -> tuple[T, ...]:
    """The order of ``deck`` for deal number ``deal`` of ``seed``, the same everywhere.

    The deck holds at most 52 cards, so that one SHA-512 digest leaves no measurable bias.
    """
    cards = list(deck)
    if len(cards) > len(DECK):
        raise ConfigError(f"deck takes up to {len(DECK)} cards, not {len(cards)}.")
    text = f"cardrules:{checked_seed(seed)}:{checked_whole('deal', deal, 0)}"
    n = int.from_bytes(hashlib.sha512(text.encode("ascii")).digest(), "big")
    for i in range(len(cards) - 1, 0, -1):
        n, j = divmod(n, i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return tuple(cards)


def seeded_hands(seed: int, deal: int, players: int) -> Hands:
    """Deal the whole deck: card ``i`` goes to seat ``(deal + i) % players``."""
    order = shuffled(range(len(DECK)), seed, deal)
    return tuple(
        tuple([DECK[i] for i in sorted(order[(seat - deal) % players :: players])])
        for seat in range(players)
    )


def _in_order(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)


def read_deal(deal: DealLike, name: str) -> Hands:
    """Sorted hands with no card twice, or a :class:`ConfigError` that starts with ``name``."""
    given = deal.split("|") if isinstance(deal, str) else deal
    if not _in_order(given):
        raise ConfigError(f"{name} takes one hand for each seat, not {shown(deal)}.")
    hands = []
    for seat, hand in enumerate(given):
        try:
            hands.append(tuple(sorted(as_cards(hand))))
        except FormatError as error:
            raise ConfigError(f"{name}, seat {seat}: {error}") from None
    if twice := first_repeat(card for hand in hands for card in hand):
        raise ConfigError(f"{name} holds {twice} twice.")
    return tuple(hands)


def read_deals(deals: Iterable[DealLike]) -> tuple[Hands, ...]:
    if not _in_order(deals):
        raise ConfigError(
            f"deals takes a list of deals, each with one hand for each seat, not {shown(deals)}."
        )
    return tuple(read_deal(deal, f"deals[{number}]") for number, deal in enumerate(deals))


def check_sizes(hands: Hands, name: str, players: int, least: int) -> None:
    if len(hands) != players:
        raise ConfigError(f"{name} takes {players} hands, one for each seat, not {len(hands)}.")
    for seat, hand in enumerate(hands):
        if len(hand) < least:
            raise ConfigError(
                f"{name} must give each seat {least} or more of the {len(DECK)} cards, "
                f"but seat {seat} has {len(hand)}."
            )
