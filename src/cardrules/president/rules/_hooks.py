"""The hooks of a rule, and what they are asked about: a pile, and the shape of a play."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, final

import attrs

from cardrules._core.cards import Rank, Suit
from cardrules._core.errors import IllegalAction
from cardrules._core.house_rules import HouseRule
from cardrules.president._events import CloseReason
from cardrules.president._pack import normal_order
from cardrules.president.rules._effects import Effect

if TYPE_CHECKING:
    from cardrules.president._config import Config

_LONGEST_RUN = 4


@final
@attrs.frozen(kw_only=True, cache_hash=True)
class Shape:
    """What a play is to the rules. A wild joker counts as the card that it stands for."""

    rank: Rank | None
    """A set's rank, or a sequence's lowest in the normal order. ``None`` for jokers alone."""
    strength: int
    """The place of that rank in the normal order, from 0 for the weakest to 13 for jokers. Compare
    by this, since ``Rank.TWO`` sorts lowest."""
    ranks: tuple[Rank, ...]
    """Each rank in the play once, in the normal order. Empty for jokers alone."""
    count: int
    """How many cards there are, with the jokers."""
    jokers: int
    """How many of them are jokers."""
    is_sequence: bool
    """Whether it is a sequence and not a set."""
    _suits: frozenset[Suit] | None = attrs.field(repr=False)

    @property
    def is_lone_joker(self) -> bool:
        """Whether the play is one joker and nothing else."""
        return self.count == self.jokers == 1

    @property
    def _is_wild(self) -> bool:
        return 0 < self.jokers < self.count

    @property
    def suits(self) -> frozenset[Suit]:
        """The suits in the play. Only a rule that sets ``reads_suits`` may ask."""
        if self._suits is None:
            raise AttributeError(
                "Set reads_suits = True on a rule that reads suits. Without it, plays that differ "
                "only in their suits count as one play."
            )
        return self._suits


@final
@attrs.frozen(cache_hash=True)
class Pile:
    """The open trick, and the order in force. A hook is given it as it was before the play.

    It shows nothing of any hand.
    """

    config: Config = attrs.field(repr=False)
    """The match's options."""
    top: Shape | None = None
    """The play to beat, or ``None`` for the opener."""
    run: int = 0
    """How many cards of one rank lie on top, counted up to 4. It is 0 after a sequence."""
    reversed: bool = False
    """Whether the order in force is reversed, for the round or only for this trick.

    This is what a state or a view calls ``revolution``."""
    revolution: bool = False
    """Whether the order is reversed for the round, and so will be once this trick closes."""
    marks: frozenset[str] = frozenset()
    """The names that :class:`Mark` has left on this trick."""

    @property
    def strongest(self) -> Rank:
        """The 2, or the 3 while the order is reversed. With ``ace_high``, the ace and the 2."""
        return normal_order(self.config.ace_high)[0 if self.reversed else -1]

    def is_matched_by(self, play: Shape) -> bool:
        """Whether ``play`` is a set of the same rank as the set on top."""
        top = self.top
        return bool(top and not (top.is_sequence or play.is_sequence) and top.rank is play.rank)

    @property
    def _can_be_jumped(self) -> bool:
        """Whether the rules allow a jump, and one to three cards of a rank lie on top (P36)."""
        return (
            self.config.jump_in and 0 < self.run < _LONGEST_RUN and bool(self.top and self.top.rank)
        )

    def _is_jump(self, play: Shape | None) -> bool:
        """Whether ``play`` is just the cards that make those four, with no joker."""
        if play is None or not self._can_be_jumped:
            return False
        return (
            self.is_matched_by(play) and not play.jokers and self.run + play.count == _LONGEST_RUN
        )

    def run_after(self, play: Shape) -> int:
        """What :attr:`run` becomes once ``play`` lies on top."""
        beneath = self.run if self.is_matched_by(play) else 0
        return 0 if play.is_sequence else min(beneath + play.count, _LONGEST_RUN)


class Rule(HouseRule):
    """A variant of President. Subclass it, add ``@attrs.frozen``, and write any of the hooks.

    A hook must be pure: the engine keeps its answer about a pile and a play, and looks it up.
    The class's fields are the rule's parameters, its name in snake case is the rule's name, and
    the first line of its docstring describes it to players.

    A config converts each field to the type of its annotation, or raises
    :class:`~cardrules.ConfigError`, so a rank or a card may be given as text. A converter such as
    :func:`as_rank` does that as soon as the rule is built, and lets a type checker accept the text.
    A config also refuses a misspelt hook.
    """

    __slots__ = ()

    reads_suits: ClassVar[bool] = False
    """Set this to read :attr:`Shape.suits`."""
    _close_reason: ClassVar[CloseReason] = CloseReason.RULE

    def allows(self, pile: Pile, play: Shape) -> bool:
        """``True`` lets an answer through, whatever the usual tests and other rules say.

        It does not help a bound seat.
        """
        return False

    def refuses(self, pile: Pile, play: Shape) -> IllegalAction | None:
        """Why an answer that passed the usual tests is illegal all the same, or ``None``.

        An opening play is never asked about, so a seat always has a move.
        """
        return None

    def effects(self, pile: Pile, play: Shape) -> Iterable[Effect]:
        """What a legal play does. The effects of all the rules count together."""
        return ()

    def fouls(self, pile: Pile, play: Shape) -> bool:
        """``True`` if going out on this play sends the seat to the bottom."""
        return False
