"""Cards, and their text form."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, Any, NoReturn, final

import attrs

from cardrules._core.errors import FormatError, shown
from cardrules._core.printing import PaddedAsText, PrintedAsRepr


class Rank(IntEnum):
    """A card's face, such as ``Rank.TEN`` or ``Rank("T")``. Each game says which beats which."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @staticmethod
    def parse(text: str) -> Rank:
        """Read ``8``, ``J``, ``j``, ``T``, ``10`` or ``jack``, or raise :class:`FormatError`."""
        rank = _RANK_BY_TEXT.get(_plain(text)) if isinstance(text, str) else None
        if rank is None:
            raise FormatError(f"{shown(text)} is not a rank. Write 2-9, T, J, Q, K or A.")
        return rank

    @classmethod
    def _missing_(cls, value: object) -> Rank | None:
        return cls.parse(value) if isinstance(value, str) else None

    if TYPE_CHECKING:

        def __new__(cls, value: int | str) -> Rank: ...

    def __str__(self) -> str:
        return "23456789TJQKA"[self - 2]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class Suit(StrEnum):
    """A card's suit, such as ``Suit.HEARTS``, ``Suit("h")`` or ``Suit("♥")``."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @classmethod
    def _missing_(cls, value: object) -> Suit:
        suit = suit_named(value) if isinstance(value, str) else None
        if suit is None:
            raise FormatError(f"{shown(value)} is not a suit. Write c, d, h or s, or its name.")
        return suit

    @property
    def symbol(self) -> str:
        """One of ``♣♦♥♠``."""
        return _SYMBOLS[self][0]


_RANK_BY_TEXT = {
    **{text.lower(): rank for rank in Rank for text in (str(rank), rank.name)},
    "10": Rank.TEN,
}
SUITS = tuple(Suit)
_SYMBOLS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡❤", Suit.SPADES: "♠♤"}
_EMOJI_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
_SUIT_MARKS = {mark: suit for suit in Suit for mark in suit[0] + _SYMBOLS[suit]}


@final
@functools.total_ordering
@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Card(PaddedAsText, PrintedAsRepr):
    """One of the 52 cards, or a joker. They sort as a deck lies: ``2c 3c … Ac 2d … As Xr Xb``.

    ``Card("Qh")`` and ``Card(Rank.QUEEN, Suit.HEARTS)`` are the same card.
    """

    rank: Rank
    """A joker has none, and asking for it raises ``AttributeError``."""
    suit: Suit
    """A joker has none, and asking for it raises ``AttributeError``."""
    _index: int = attrs.field(init=False)

    def __new__(cls, rank: Rank | str, suit: Suit | None = None) -> Card:
        if suit is None and isinstance(rank, str):
            return Card.parse(rank)
        if not isinstance(rank, Rank) or not isinstance(suit, Suit):
            raise FormatError(
                f"A card takes text such as 'Qh', or a Rank and a Suit, not {shown(rank)} and "
                f"{shown(suit)}."
            )
        return DECK[13 * SUITS.index(suit) + rank - 2]

    def __init__(self, rank: Rank | str, suit: Suit | None = None) -> None:
        """There is nothing to set, since each card is made once and then shared."""

    @staticmethod
    def parse(text: str) -> Card:
        """Read ``Th``, ``TH``, ``10h``, ``10♥`` or ``Xr``, or raise :class:`FormatError`."""
        card = _BY_TEXT.get(_plain(text)) if isinstance(text, str) else None
        if card is None and isinstance(text, str) and means_joker(text):
            raise FormatError(
                f"{shown(text)} does not say which joker. Write Xr for the red one, which is the "
                "only one in a pack with one, or Xb for the black."
            )
        if card is None:
            raise FormatError(
                f"{shown(text)} is not a card. Write a rank (2-9, T, J, Q, K, A) "
                "and a suit (c, d, h, s), as in Th."
            )
        return card

    @property
    def is_joker(self) -> bool:
        """Whether this is one of :data:`JOKERS`."""
        return self._index >= len(DECK)

    def __eq__(self, other: object) -> bool:
        return self._index == other._index if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: Card) -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        return self._index

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (str(self),)

    def __str__(self) -> str:
        return _TEXTS[self._index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


class _Joker(Card):  # type: ignore[misc]  # Only this module may add a kind of card.
    """A class of its own, so that the other cards keep ``rank`` and ``suit`` as plain fields."""

    __slots__ = ()

    def _has_no(self, what: str) -> NoReturn:
        raise AttributeError(f"{self} is a joker, which has no {what}. Check card.is_joker first.")

    rank = property(lambda self: self._has_no("rank"))
    suit = property(lambda self: self._has_no("suit"))


def _made(cls: type[Card], **fields: object) -> Card:
    card = object.__new__(cls)
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


DECK: tuple[Card, ...] = tuple(
    _made(Card, rank=rank, suit=suit, _index=index)
    for index, (suit, rank) in enumerate(itertools.product(Suit, Rank))
)
"""The 52 cards in order: ``2c 3c … Ac 2d … Ad 2h … Ah 2s … As``."""

JOKERS: tuple[Card, Card] = (_made(_Joker, _index=52), _made(_Joker, _index=53))
"""The red joker, ``Xr``, and the black one, ``Xb``. A pack with one joker has the red."""

_TEXTS = (*(f"{card.rank}{card.suit[0]}" for card in DECK), "Xr", "Xb")
_BY_TEXT = {
    face + mark: card
    for card in DECK
    for face in (("t", "10") if card.rank is Rank.TEN else (str(card.rank).lower(),))
    for mark, suit in _SUIT_MARKS.items()
    if suit is card.suit
} | {str(joker).lower(): joker for joker in JOKERS}
_JOKER_WORDS = ("joker", "jk", "x", "curinga", "coringa", "jóquer", "🃏")


def _plain(text: str) -> str:
    return text.strip().lower().translate(_EMOJI_SELECTORS)


def means_joker(text: str) -> bool:
    """Whether ``text`` is a word for a joker that leaves open which one."""
    return _plain(text) in _JOKER_WORDS


def suit_named(text: str) -> Suit | None:
    """The suit that ``hearts``, ``h`` or ``♥`` stands for."""
    plain = _plain(text)
    return Suit(plain) if plain in SUITS else _SUIT_MARKS.get(plain)


def words(text: str) -> list[str]:
    """Split at commas and at white space of any kind."""
    return text.replace(",", " ").split()


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards with spaces or commas between them, such as ``"3c Th As"``, in that order."""
    if not isinstance(text, str):
        raise FormatError(f"Cards are read from text such as '3c Th As', not {shown(text)}.")
    return tuple(map(Card.parse, words(text)))


def as_rank(rank: Rank | str) -> Rank:
    """A converter for a field that takes a rank or its text, such as ``"J"``."""
    if isinstance(rank, Rank):
        return rank
    return Rank.parse(str(rank) if isinstance(rank, int) else rank)


def as_ranks(ranks: Iterable[Rank | str] | Rank | str) -> tuple[Rank, ...]:
    """A converter for a field that takes ranks or their text, such as ``"8 J"``."""
    if isinstance(ranks, str):
        ranks = words(ranks)
    return tuple(sorted(set(map(as_rank, ranks if isinstance(ranks, Iterable) else [ranks]))))


def as_card(card: Card | str) -> Card:
    """A converter for a field that takes a card or its text, such as ``"Qh"``."""
    return card if isinstance(card, Card) else Card.parse(card)


def as_cards(cards: Iterable[Card | str] | Card | str) -> tuple[Card, ...]:
    """A converter for a field that takes cards or their text, such as ``"Qh Qs"``."""
    if isinstance(cards, str):
        return parse_cards(cards)
    if isinstance(cards, Card):
        return (cards,)
    if not isinstance(cards, Iterable):
        raise FormatError(f"Give cards, or text such as '3c Th As', not {shown(cards)}.")
    return tuple(map(as_card, cards))


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def cards_repr(cards: Iterable[Card] | None) -> str:
    return "None" if cards is None else repr(cards_text(cards))


def hands_repr(hands: Iterable[Iterable[Card] | None]) -> str:
    return f"({', '.join(map(cards_repr, hands))})"


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
