"""The two values that a rule is asked about: a play's shape, and the pile that it is put on."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

import attrs

from cardrules._core.cards import Rank, Suit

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
    """The place of that rank in the normal order, from 0 for the 3 to 13 for jokers. Compare by
    this, since ``Rank.TWO`` sorts lowest."""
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
    def suits(self) -> frozenset[Suit]:
        """The suits in the play. Only a rule that sets ``reads_suits`` may ask."""
        if self._suits is None:
            raise AttributeError(
                "Set reads_suits = True on a rule that reads suits. Without it, plays that differ "
                "only in their suits count as one play."
            )
        return self._suits


@final
@attrs.frozen
class Pile:
    """The open trick as it was before the play. It shows nothing of any hand."""

    config: Config = attrs.field(repr=False)
    """The match's options."""
    top: Shape | None = None
    """The play to beat, or ``None`` for the opener."""
    run: int = 0
    """How many cards of one rank lie on top, counted up to 4. It is 0 after a sequence."""
    reversed: bool = False
    """Whether the order in force is reversed, for the round or only for this trick."""
    revolution: bool = False
    """Whether the order is reversed for the round, and so will be once this trick closes."""
    marks: frozenset[str] = frozenset()
    """The names that :class:`Mark` has left on this trick."""

    @property
    def strongest(self) -> Rank:
        """The 2, or the 3 while the order is reversed."""
        return Rank.THREE if self.reversed else Rank.TWO

    def is_matched_by(self, play: Shape) -> bool:
        """Whether ``play`` is a set of the same rank as the set on top."""
        return _matches(self.top, play)

    def run_after(self, play: Shape) -> int:
        """What :attr:`run` becomes once ``play`` lies on top."""
        return run_after(self.top, self.run, play)


def _matches(top: Shape | None, play: Shape) -> bool:
    return top is not None and not (top.is_sequence or play.is_sequence) and top.rank is play.rank


def run_after(top: Shape | None, run: int, play: Shape) -> int:
    beneath = run if _matches(top, play) else 0
    return 0 if play.is_sequence else min(beneath + play.count, _LONGEST_RUN)
