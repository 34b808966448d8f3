"""President's actions, and their text."""

from collections.abc import Callable, Hashable
from itertools import zip_longest
from typing import ClassVar, TypeAlias, final

import attrs

from cardrules._core.action_text import as_seat, split_action, unreadable
from cardrules._core.cards import Card, cards_repr, cards_text
from cardrules._core.printing import PaddedAsText, PrintedAsRepr
from cardrules._core.refusals import wrong_type
from cardrules.president._cards import mask_of, weakest_first
from cardrules.president._config import Config, reads_suits, suits_matter
from cardrules.president._groups import CardsLike, read_group, read_play
from cardrules.president._masks import NATURALS, count_by_rank
from cardrules.president._shapes import NO_SHAPE, WITHOUT_SUITS, key_of


@final
@attrs.frozen(init=False, repr=False)
class Play(PaddedAsText, PrintedAsRepr):
    """Put down a set or a sequence: ``Play(2, "8h 8s")``, or as text ``2 play 8h 8s``.

    A wild joker may be told what it stands for, as in ``Play(2, "5h 6h Xr=4h")``. One that is not
    takes the lowest free suit of a set. In a sequence it fills a gap, or else goes on top, or
    where there is no room at the bottom.
    """

    seat: int
    """The seat that plays."""
    cards: tuple[Card, ...] = attrs.field(eq=False)
    """Weakest first in the normal order, however they were given, and so any jokers last."""
    stand_ins: tuple[Card, ...] = ()
    """What the jokers stand for, weakest first. In a set of five or six, some stand for nothing."""
    _mask: int = attrs.field(init=False)
    _shape: int = attrs.field(init=False, eq=False)
    """The key of its shape."""

    def __init__(self, seat: int, cards: CardsLike, stand_ins: CardsLike = ()) -> None:
        seat = as_seat(seat)
        mask, stood_for = read_play(cards, stand_ins)
        self.__attrs_init__(seat, weakest_first(mask), weakest_first(stood_for))  # type: ignore[attr-defined, unused-ignore]
        object.__setattr__(self, "_mask", mask)
        object.__setattr__(self, "_shape", key_of(mask, stood_for))

    def __str__(self) -> str:
        return f"{self.seat} play {self._cards_text()}"

    def __repr__(self) -> str:
        return f"Play(seat={self.seat}, cards={self._cards_text()!r})"

    def _cards_text(self) -> str:
        naturals = [str(card) for card in self.cards if not card.is_joker]
        jokers = zip_longest(self.cards[len(naturals) :], self.stand_ins)
        return " ".join(naturals + [f"{it}={card}" if card else str(it) for it, card in jokers])


def _as_gift(cards: CardsLike) -> tuple[Card, ...]:
    return weakest_first(read_group(cards))


@final
@attrs.frozen
class Give(PaddedAsText, PrintedAsRepr):
    """Hand cards back in the exchange: ``Give(0, "3c 4d")``, or as text ``0 give 3c 4d``."""

    seat: int = attrs.field(converter=as_seat)
    """The seat that gives."""
    cards: tuple[Card, ...] = attrs.field(converter=_as_gift, repr=cards_repr, eq=False)
    """Weakest first in the normal order, however they were given."""
    _mask: int = attrs.field(init=False, repr=False)
    _shape: ClassVar[int] = NO_SHAPE

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_mask", mask_of(self.cards))

    def __str__(self) -> str:
        return f"{self.seat} give {cards_text(self.cards)}"


@final
@attrs.frozen
class Pass(PaddedAsText):
    """Drop out of the trick: ``3 pass``."""

    seat: int = attrs.field(converter=as_seat)

    def __str__(self) -> str:
        return f"{self.seat} pass"


@final
@attrs.frozen
class Timeout(PaddedAsText):
    """The host says that the clock has run out: ``timeout``."""

    def __str__(self) -> str:
        return "timeout"


@final
@attrs.frozen
class End(PaddedAsText):
    """The host ends a match that has no limit: ``end``."""

    def __str__(self) -> str:
        return "end"


@final
@attrs.frozen
class Abandon(PaddedAsText):
    """The host ends the match at any moment. The unfinished round scores nothing: ``abandon``."""

    def __str__(self) -> str:
        return "abandon"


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


def abandon_action() -> Action:
    """What the host applies to end a match early."""
    return Abandon()


def seat_of(action: Action) -> int | None:
    """The seat that acts, or ``None`` for the host."""
    try:
        return None if isinstance(action, Timeout | End | Abandon) else action.seat
    except AttributeError:
        raise wrong_type(action, "a President action") from None


def action_key(action: Action, config: Config | None = None) -> Hashable:
    """Equal for actions that differ only in their suits, or in which joker they use.

    Give the ``config`` if it may have sequences or a rule that reads suits. Suits then count.
    Elsewhere, giving away the opening card has the key of giving any other card of its rank.
    """
    if config is not None and not isinstance(config, Config):
        raise wrong_type(config, "a president.Config")
    if not isinstance(action, Play | Give):
        return action
    return type(action).__name__, action.seat, sameness(config)(action)


def sameness(config: Config | None) -> Callable[[Play | Give], Hashable]:
    """What tells two plays, or two gifts, apart under a config."""
    if config is None or not suits_matter(config):
        return lambda move: (count_by_rank(move._mask), move._shape & WITHOUT_SUITS)
    seen = -1 if reads_suits(config) else WITHOUT_SUITS
    return lambda move: (move._mask & NATURALS, move._mask.bit_count(), move._shape & seen)
