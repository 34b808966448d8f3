"""King's actions, and their text."""

from collections.abc import Hashable
from typing import Literal, TypeAlias, final

import attrs

from cardrules._core import actions
from cardrules._core.actions import HostAction, Word, as_seat, split_action, unreadable, whole_field
from cardrules._core.cards import Card, Suit, as_card, suit_named
from cardrules._core.errors import FormatError, shown
from cardrules._core.options import member
from cardrules._core.printing import PaddedAsText, PrintedAsRepr
from cardrules._core.refusals import wrong_type
from cardrules.king._contracts import Contract, Terms
from cardrules.king._offer import Direction, Priced, as_direction, as_tricks


@final
@attrs.frozen
class Play(PaddedAsText, PrintedAsRepr):
    """Play a card: ``Play(1, "Th")``, or as text ``1 play Th``."""

    seat: int = attrs.field(converter=as_seat)
    card: Card = attrs.field(converter=as_card, repr=lambda card: repr(str(card)))

    def __attrs_post_init__(self) -> None:
        if self.card.is_joker:
            raise FormatError(f"King has no jokers, so {self.card} cannot be played.")

    def __str__(self) -> str:
        return f"{self.seat} play {self.card}"


@attrs.frozen
class _Offer(PaddedAsText, Priced):
    seat: int = attrs.field(converter=as_seat)
    tricks: int = attrs.field(converter=as_tricks)
    direction: Direction = attrs.field(converter=as_direction, repr=lambda way: repr(str(way)))

    def __str__(self) -> str:
        return f"{self.seat} {type(self).__name__.lower()} {self.tricks} {self.direction}"


@final
@attrs.frozen
class Bid(_Offer):
    """Offer the owner tricks for the festa: ``Bid(0, 3, "up")``, or as text ``0 bid 3 up``."""


@final
@attrs.frozen
class Counter(_Offer):
    """The owner asks the high bidder for another offer: ``3 counter 5 up``."""


@final
class Pass(Word):
    """Leave the auction for good: ``2 pass``."""

    __slots__ = ()


@final
class Accept(Word):
    """Agree to the high bid, or to the counter: ``3 accept``."""

    __slots__ = ()


@final
class Refuse(Word):
    """Turn down the high bid or the counter, so that the owner declares: ``3 refuse``."""

    __slots__ = ()


def _as_trump(
    trump: Suit | Literal["clubs", "diamonds", "hearts", "spades"] | None,
) -> Suit | None:
    return None if trump is None else member(Suit, trump, "trump", FormatError)


def _as_lead(lead: int) -> int:
    return whole_field("lead", lead)


@final
@attrs.frozen
class Declare(PaddedAsText):
    """Say how a festa is played: ``Declare(0, "up", "hearts", lead=2)``.

    As text: ``0 declare up hearts lead 2``, ``0 declare up notrump lead 0`` or
    ``0 declare down lead 1``.
    """

    seat: int = attrs.field(converter=as_seat)
    direction: Direction = attrs.field(converter=as_direction, repr=lambda way: repr(str(way)))
    trump: Suit | None = attrs.field(converter=_as_trump, repr=lambda s: repr(s and str(s)))
    lead: int = attrs.field(converter=_as_lead)
    """The seat that leads the first trick."""

    def __attrs_post_init__(self) -> None:
        if self.direction is Direction.DOWN and self.trump is not None:
            raise FormatError("A festa played down has no trumps. Name no suit.")

    def __str__(self) -> str:
        way = "down" if self.direction is Direction.DOWN else f"up {self.trump or 'notrump'}"
        return f"{self.seat} declare {way} lead {self.lead}"


def _as_name(contract: Contract | Terms | str) -> str:
    name = str(contract) if isinstance(contract, str | Terms) else ""
    if not (name.isidentifier() and name == name.lower()):
        raise FormatError(f"A contract's name is one word in lower case, not {shown(contract)}.")
    return name


@final
@attrs.frozen
class Choose(PaddedAsText):
    """Say which contract a hand is played for: ``Choose(1, "no_queens")``.

    As text: ``1 choose no_queens``, ``1 choose festa`` or ``1 choose trumps hearts``.
    """

    seat: int = attrs.field(converter=as_seat)
    contract: str = attrs.field(converter=_as_name)
    """The name of an entry of the schedule. The entry itself may be given."""
    trump: Suit | None = attrs.field(
        default=None, converter=_as_trump, repr=lambda s: repr(s and str(s))
    )
    """For a contract with trumps, the suit, or ``None`` for no trumps."""

    def __str__(self) -> str:
        return f"{self.seat} choose {self.contract} {self.trump or ''}".rstrip()


@final
class Timeout(actions.Timeout):
    __slots__ = ()


@final
class Abandon(actions.Abandon):
    __slots__ = ()


Move: TypeAlias = Play | Bid | Pass | Accept | Refuse | Counter | Declare | Choose
"""An action of a seat."""
Action: TypeAlias = (
    Play | Bid | Pass | Accept | Refuse | Counter | Declare | Choose | Timeout | Abandon
)
"""An action of a seat or of the host."""


def parse_action(text: str) -> Action:
    """Read ``str(action)`` back, in any letter case, or raise :class:`~cardrules.FormatError`."""
    match split_action(text):
        case [int(seat), "play", card]:
            return Play(seat, str(card))
        case [int(seat), "bid", int(tricks), "up" | "down" as way]:
            return Bid(seat, tricks, Direction(way))
        case [int(seat), "counter", int(tricks), "up" | "down" as way]:
            return Counter(seat, tricks, Direction(way))
        case [int(seat), "pass"]:
            return Pass(seat)
        case [int(seat), "accept"]:
            return Accept(seat)
        case [int(seat), "refuse"]:
            return Refuse(seat)
        case [int(seat), "declare", "down", "lead", int(lead)]:
            return Declare(seat, Direction.DOWN, None, lead)
        case [int(seat), "declare", "up" | "down" as way, str(trump), "lead", int(lead)]:
            return Declare(seat, Direction(way), _read_trump(trump), lead)
        case [int(seat), "choose", str(name)]:
            return Choose(seat, name)
        case [int(seat), "choose", str(name), str(trump)]:
            return Choose(seat, name, _read_trump(trump))
        case ["timeout"]:
            return Timeout()
        case ["abandon"]:
            return Abandon()
    raise unreadable(
        text,
        "1 play Th, 0 bid 3 up, 2 pass, 3 accept, 3 refuse, 3 counter 2 down, "
        "0 declare up hearts lead 2, 0 declare down lead 1, 1 choose no_queens, timeout",
    )


def _read_trump(word: str) -> Suit | None:
    suit = suit_named(word)
    if suit is None and word != "notrump":
        raise FormatError(f"Trumps are {', '.join(Suit)} or notrump, not {shown(word)}.")
    return suit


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
        raise wrong_type(action, "a King action") from None


def action_key(action: Action) -> Hashable:
    """The action itself: in King every suit matters."""
    return action
