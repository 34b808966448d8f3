"""What a rule is asked, and what it answers (K20)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, final

import attrs

from cardrules._core.cards import Card, Suit, as_cards, cards_repr
from cardrules._core.containers import FrozenMapping
from cardrules._core.errors import ConfigError, shown
from cardrules._core.house_rules import HouseRule
from cardrules._core.options import Takes
from cardrules.king._contracts import Terms
from cardrules.king._offer import Direction

if TYPE_CHECKING:
    from cardrules.king._config import Config

_A_CODE = Takes("a member of a StrEnum", lambda code: isinstance(code, StrEnum))
_A_SENTENCE = Takes("a sentence", lambda text: isinstance(text, str) and bool(text.strip()))


@attrs.frozen(kw_only=True)
class Trick:
    """All that a rule knows when a seat is to play. Every seat knows it too."""

    config: Config = attrs.field(repr=False)
    terms: Terms | None
    """What the hand is played for. ``None`` in a festa."""
    direction: Direction | None
    """How a festa is played. ``None`` outside one."""
    trump: Suit | None
    led: Suit | None
    """The suit led. ``None`` for the leader."""
    best: Card | None
    """The card that is winning the trick. ``None`` for the leader."""
    fallen: frozenset[Suit]
    """The suits in this hand's finished tricks."""


def _as_demanded(cards: Iterable[Card | str] | Card | str) -> tuple[Card, ...]:
    demanded = tuple(sorted(set(as_cards(cards))))
    if demanded and demanded[-1].is_joker:
        raise ConfigError(f"cards takes King's 52 cards, not {shown(str(demanded[-1]))}.")
    return demanded


def _as_details(details: Mapping[str, Any]) -> Mapping[str, Any]:
    return FrozenMapping(details)


@final
@attrs.frozen
class Demand:
    """If the seat holds any of these cards, it must play one of them."""

    cards: tuple[Card, ...] = attrs.field(converter=_as_demanded, repr=cards_repr)
    """Given as any iterable of cards, or as their text."""
    code: StrEnum = attrs.field(validator=_A_CODE)
    """The code that refuses any other card."""
    message: str = attrs.field(validator=_A_SENTENCE)
    """What that refusal says: the duty, and what to do instead."""
    details: Mapping[str, Any] = attrs.field(
        default=FrozenMapping(), kw_only=True, converter=_as_details
    )
    """The facts in the message, for a translation."""


class Rule(HouseRule):
    """The base of a duty. Subclass it with ``@attrs.frozen``; any fields are its parameters.

    A config converts each field to the type of its annotation, or raises
    :class:`~cardrules.ConfigError`, so a rank or a card may be given as text. A converter such as
    :func:`as_card` does that as soon as the rule is built, and lets a type checker accept the text.
    """

    __slots__ = ()

    def demands(self, trick: Trick) -> Iterable[Demand]:
        """What the seat to play must do, in order.

        Each demand narrows the cards that the earlier ones left, and is passed over if none of
        those meets it. The answer is kept and looked up, so it must depend on nothing but
        ``trick`` and the rule's own fields.
        """
        return ()
