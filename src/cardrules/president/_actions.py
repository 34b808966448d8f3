"""President's actions, and their text."""

from collections.abc import Hashable, Iterable
from typing import TypeAlias, final

import attrs

from cardrules._core.action_text import as_seat, split_action, unreadable
from cardrules._core.cards import Card, as_cards, cards_repr, cards_text, first_repeat
from cardrules._core.errors import FormatError
from cardrules._core.printing import PrintedAsRepr
from cardrules.president import _rules as rules
from cardrules.president._cards import by_strength, mask_of, strength


def _as_group(cards: Iterable[Card | str] | Card | str) -> tuple[Card, ...]:
    group = as_cards(cards)
    if not group:
        raise FormatError("Name at least one card.")
    if twice := first_repeat(group):
        raise FormatError(f"{twice} is named twice. Name each card once.")
    return by_strength(group)


@attrs.frozen
class _WithCards(PrintedAsRepr):
    seat: int = attrs.field(converter=as_seat)
    cards: tuple[Card, ...] = attrs.field(converter=_as_group, repr=cards_repr, eq=False)
    """Weakest first in the normal order, however they were given."""
    _mask: int = attrs.field(init=False, repr=False)
    _rank: int = attrs.field(init=False, repr=False, eq=False)
    _count: int = attrs.field(init=False, repr=False, eq=False)
    _kind: int = attrs.field(init=False, repr=False, eq=False)
    """The same for plays of one rank and count, and 0 for mixed ranks."""

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_mask", mask_of(self.cards))
        object.__setattr__(self, "_rank", strength(self.cards[0].rank))
        object.__setattr__(self, "_count", len(self.cards))
        mixed = self._mask & ~rules.cards_of_rank(self._rank)
        object.__setattr__(self, "_kind", 0 if mixed else 4 * self._rank + self._count)


@final
@attrs.frozen
class Play(_WithCards):
    """Put down cards of one rank: ``Play(2, "8h 8s")``, or as text ``2 play 8h 8s``."""

    def __str__(self) -> str:
        return f"{self.seat} play {cards_text(self.cards)}"


@final
@attrs.frozen
class Give(_WithCards):
    """Hand cards back in the exchange: ``Give(0, "3c 4d")``, or as text ``0 give 3c 4d``."""

    def __str__(self) -> str:
        return f"{self.seat} give {cards_text(self.cards)}"


@final
@attrs.frozen
class Pass:
    """Drop out of the trick: ``3 pass``."""

    seat: int = attrs.field(converter=as_seat)

    def __str__(self) -> str:
        return f"{self.seat} pass"


@final
@attrs.frozen
class Timeout:
    """The host says that the clock has run out: ``timeout``."""

    def __str__(self) -> str:
        return "timeout"


@final
@attrs.frozen
class End:
    """The host ends a match that has no limit: ``end``."""

    def __str__(self) -> str:
        return "end"


Move: TypeAlias = Play | Pass | Give
"""An action of a seat."""
Action: TypeAlias = Play | Pass | Give | Timeout | End
"""An action of a seat or of the host."""


def parse_action(text: str) -> Action:
    """Read ``str(action)`` back, in any letter case, or raise :class:`~cardrules.FormatError`."""
    match split_action(text):
        case [int(seat), "play", *cards]:
            return Play(seat, map(str, cards))
        case [int(seat), "give", *cards]:
            return Give(seat, map(str, cards))
        case [int(seat), "pass"]:
            return Pass(seat)
        case ["timeout"]:
            return Timeout()
        case ["end"]:
            return End()
    raise unreadable(text, "2 play 8h 8s, 3 pass, 0 give 3c 4d, timeout, end")


def seat_of(action: Action) -> int | None:
    """The seat that acts, or ``None`` for the host."""
    return None if isinstance(action, Timeout | End) else action.seat


def action_key(action: Action) -> Hashable:
    """Equal for actions that differ only in their suits."""
    if isinstance(action, _WithCards):
        return (type(action).__name__, action.seat, *[card.rank for card in action.cards])
    return action
