"""President's actions, and their text."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Self, TypeAlias, final

import attrs

from cardrules._core import actions
from cardrules._core.actions import HostAction, Word, as_seat, split_action, unreadable
from cardrules._core.cards import (
    Card,
    Rank,
    as_card,
    as_cards,
    cards_repr,
    cards_text,
    first_repeat,
    words,
)
from cardrules._core.errors import FormatError
from cardrules._core.printing import PaddedAsText, PrintedAsRepr
from cardrules._core.refusals import wrong_type
from cardrules.president._pack import in_usual_order, usual_stand_ins

CardsLike: TypeAlias = Iterable[Card | str] | Card | str
_MOST_CARDS = 108


def _as_group(cards: CardsLike) -> tuple[Card, ...]:
    group = as_cards(cards)
    if not group:
        raise FormatError("Name at least one card.")
    if len(group) > _MOST_CARDS:
        raise FormatError(
            f"No pack has more than {_MOST_CARDS} cards, and this names {len(group)}."
        )
    return in_usual_order(group)


@attrs.frozen(repr=False, cache_hash=True)
class _PlayFields(PaddedAsText, PrintedAsRepr):
    seat: int
    """The seat that plays."""
    cards: tuple[Card, ...]
    """Weakest first in the normal order, however they were given, and so any jokers last."""
    stand_ins: tuple[Card, ...] = ()
    """What the jokers stand for, weakest first. In a set of five or six, some stand for nothing."""


@final
class Play(_PlayFields):
    """Put down a set or a sequence: ``Play(2, "8h 8s")``, or as text ``2 play 8h 8s``.

    A wild joker may be told what it stands for, as in ``Play(2, "5h 6h Xr=4h")``. One that is not
    takes the lowest free suit of a set. In a sequence it fills a gap, or else goes on top, or
    where there is no room at the bottom.

    An action knows no config, so that is by the usual order: under ``ace_high``, write ``3h 4h
    Xr=2h``. If a refused play would be legal with other stand-ins, the refusal names that play,
    also in ``details["legal_as"]``.

    Of two jokers, ``Xr`` takes the lower card. In a set of five or six, a joker with no suit left
    stands for nothing. With two decks, a sequence has each rank once, and a play may hold two
    jokers at most beside other cards. They stand for cards that differ from each other and from the
    rest.
    """

    __slots__ = ()

    def __init__(self, seat: int, cards: CardsLike, stand_ins: CardsLike = ()) -> None:
        seat, (given, named) = as_seat(seat), _split_stand_ins(cards)
        named += as_cards(stand_ins)
        group = _as_group(given)
        super().__init__(seat, group, _all_stand_ins(group, named))

    @classmethod
    def _of(cls, seat: int, cards: Iterable[Card], stand_ins: Iterable[Card]) -> Self:
        """A play of cards that need no reading, with every stand-in named."""
        play = cls.__new__(cls)
        _PlayFields.__init__(play, seat, in_usual_order(cards), in_usual_order(stand_ins))
        return play

    @property
    def rank(self) -> Rank | None:
        """A set's rank, or a sequence's lowest in the normal order. ``None`` for jokers alone."""
        ranks = self._ranks()
        # A play knows no config, but only under ace_high does a row hold the 2 without the ace.
        if Rank.TWO in ranks and Rank.ACE not in ranks:
            return Rank.TWO
        return ranks[0] if ranks else None

    @property
    def is_sequence(self) -> bool:
        """Whether it has several ranks, which in a legal play means a sequence and not a set."""
        return len(set(self._ranks())) > 1

    def _ranks(self) -> list[Rank]:
        """Weakest first, with each joker as the card that it stands for."""
        faces = in_usual_order(self.cards + self.stand_ins)
        return [card.rank for card in faces if not card.is_joker]

    def __str__(self) -> str:
        return f"{self.seat} play {self._cards_text()}"

    def __repr__(self) -> str:
        return f"Play(seat={self.seat}, cards={self._cards_text()!r})"

    def _cards_text(self) -> str:
        naturals = [str(card) for card in self.cards if not card.is_joker]
        jokers = zip_longest(self.cards[len(naturals) :], self.stand_ins)
        return " ".join(naturals + [f"{it}={card}" if card else str(it) for it, card in jokers])


def _split_stand_ins(cards: CardsLike) -> tuple[CardsLike, list[Card]]:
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


def _all_stand_ins(cards: tuple[Card, ...], named: list[Card]) -> tuple[Card, ...]:
    """Those that are named, and the usual ones for the other jokers (P24)."""
    beside = [card for card in cards if not card.is_joker]
    unnamed = len(cards) - len(beside) - len(named)
    if unnamed < 0:
        raise FormatError(f"The play has too few jokers to stand for {cards_text(named)}.")
    if named and not beside:
        raise FormatError("A joker stands for a card only beside a card that is not a joker.")
    if any(card.is_joker for card in named):
        raise FormatError("A joker cannot stand for a joker. Name one of the 52 cards.")
    if twice := first_repeat((*set(beside), *named)):
        raise FormatError(f"A joker cannot stand for {twice}, which is already in the play.")
    usual = usual_stand_ins(beside + named, unnamed) if beside and unnamed else []
    return in_usual_order(named + usual)


@final
@attrs.frozen(cache_hash=True)
class Give(PaddedAsText, PrintedAsRepr):
    """Give up the cards that a seat owes: ``Give(0, "3c 4d")``, or as text ``0 give 3c 4d``.

    It hands cards back in the exchange, and hands on or discards one card after a play.
    """

    seat: int = attrs.field(converter=as_seat)
    """The seat that gives."""
    cards: tuple[Card, ...] = attrs.field(converter=_as_group, repr=cards_repr)
    """Weakest first in the normal order, however they were given."""

    def __str__(self) -> str:
        return f"{self.seat} give {cards_text(self.cards)}"


@final
class Pass(Word):
    """Drop out of the trick: ``3 pass``."""

    __slots__ = ()


@final
class End(HostAction):
    """The host ends a match that has no limit: ``end``."""

    __slots__ = ()


@final
class Timeout(actions.Timeout):
    __slots__ = ()


@final
class Abandon(actions.Abandon):
    __slots__ = ()


Move: TypeAlias = Play | Pass | Give
"""An action of a seat."""
Action: TypeAlias = Play | Pass | Give | Timeout | End | Abandon
"""An action of a seat or of the host."""


def parse_action(text: str) -> Action:
    """Read ``str(action)`` back, in any letter case, or raise :class:`~cardrules.FormatError`."""
    match split_action(text):
        case [int(seat), "play", *cards]:
            return Play(seat, " ".join(map(str, cards)))
        case [int(seat), "give", *cards]:
            return Give(seat, map(str, cards))
        case [int(seat), "pass"]:
            return Pass(seat)
        case ["timeout"]:
            return Timeout()
        case ["abandon"]:
            return Abandon()
        case ["end"]:
            return End()
    raise unreadable(text, "2 play 8h 8s, 3 pass, 0 give 3c 4d, timeout, end")


def timeout_action() -> Action:
    """What the host applies when the clock runs out."""
    return Timeout()


def abandon_action() -> Action:
    """What the host applies to end a match early."""
    return Abandon()


def seat_of(action: Action) -> int | None:
    """The seat that acts, or ``None`` for the host."""
    try:
        return None if isinstance(action, HostAction) else action.seat
    except AttributeError:
        raise wrong_type(action, "a President action") from None
