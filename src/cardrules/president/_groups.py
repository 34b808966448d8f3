"""Reading the cards that a caller gives to an action, and what its jokers stand for (P24)."""

from collections.abc import Iterable
from typing import TypeAlias

from cardrules._core.cards import Card, as_card, as_cards, cards_text, first_repeat, words
from cardrules._core.errors import FormatError
from cardrules.president._cards import mask_of, weakest_first
from cardrules.president._masks import NATURALS
from cardrules.president._shapes import usual_stand_ins

CardsLike: TypeAlias = Iterable[Card | str] | Card | str


def read_group(cards: CardsLike) -> int:
    """The mask of one or more cards, none of them twice."""
    group = as_cards(cards)
    if not group:
        raise FormatError("Name at least one card.")
    if twice := first_repeat(group):
        raise FormatError(f"{twice} is named twice. Name each card once.")
    return mask_of(group)


def read_play(cards: CardsLike, stand_ins: CardsLike) -> tuple[int, int]:
    """The masks of a play's cards and of its stand-ins, with one for each joker that had none."""
    given, named = _split(cards)
    named += as_cards(stand_ins)
    mask = read_group(given)
    faces, jokers = mask & NATURALS, (mask & ~NATURALS).bit_count()
    if named:
        _check_stand_ins(named, weakest_first(faces), jokers)
    stood_for = mask_of(named)
    if faces and jokers > len(named):
        stood_for |= usual_stand_ins(faces | stood_for, jokers - len(named))
    return mask, stood_for


def _split(cards: CardsLike) -> tuple[CardsLike, list[Card]]:
    """The cards, and the stand-ins that they name, as ``Xr=4h`` does."""
    if isinstance(cards, str):
        cards = words("=".join(part.strip() for part in cards.split("=")))
    if not isinstance(cards, Iterable):
        return cards, []
    given, named = [], []
    for each in cards:
        if isinstance(each, str) and "=" in each:
            joker, _, stand_in = each.partition("=")
            if not (each := as_card(joker)).is_joker:
                raise FormatError(f"Only a joker stands for another card, and {each} is not one.")
            named.append(as_card(stand_in))
        given.append(each)
    return given, named


def _check_stand_ins(named: list[Card], beside: tuple[Card, ...], jokers: int) -> None:
    if len(named) > jokers:
        raise FormatError(f"The play has too few jokers to stand for {cards_text(named)}.")
    if not beside:
        raise FormatError("A joker stands for a card only beside a card that is not a joker.")
    if any(card.is_joker for card in named):
        raise FormatError("A joker cannot stand for a joker. Name one of the 52 cards.")
    if twice := first_repeat((*beside, *named)):
        raise FormatError(f"A joker cannot stand for {twice}, which is already in the play.")
