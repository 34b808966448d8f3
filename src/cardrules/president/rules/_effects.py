"""What a play can do to its round.

An effect is one class here, with its place in :data:`Effect`. It may leave something on the pile,
which later rulings then see, and it may take steps of the referee's. The engine knows none by name.
The kernels run no steps of the referee's, so they refuse an effect until it is taught to them.

A new event goes in ``_events`` and ``_parts/words``. An effect that moves cards in a new way must
also be taught to ``_witness``, and one that bots should weigh to ``_parts/outcomes``.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeAlias, final

import attrs

from cardrules._core.house_rules import rule_name
from cardrules._core.options import FLAG, Takes, plain_int, whole
from cardrules.president._events import (
    Bound,
    CloseReason,
    DirectionChanged,
    PassedOver,
    Revolution,
    Skipped,
)

if TYPE_CHECKING:
    from cardrules.president._engine import Referee
    from cardrules.president.rules._hooks import Pile, Rule

MOST_SKIPS = 8
_A_NAME = Takes(
    "printable text of 1 to 40 characters",
    lambda name: isinstance(name, str) and 0 < len(name) <= 40 and name.isprintable(),
)


class RuleEffect(NamedTuple):
    """An effect, with the rule that gave it."""

    effect: Effect
    rule: Rule


class _Effect:
    __slots__ = ()

    _is_deferred: ClassVar[bool] = False
    """Whether it waits until any cards that are owed have moved, and the turn with them.

    Otherwise it happens as the play goes down."""

    @staticmethod
    def _together(given: list[RuleEffect]) -> list[RuleEffect]:
        """What is left to do when one play has these effects, which are all of this class."""
        return given

    def _left_on(self, pile: Pile) -> Pile:
        """The pile once the effect has happened."""
        return pile

    def _happen(self, referee: Referee, rule: Rule) -> None:
        """Change the round, and tell the events."""
        referee.round.pile = self._left_on(referee.round.pile)


@final
@attrs.frozen
class Reverse(_Effect):
    """Turns the order upside down. Two reversals cancel."""

    for_trick: bool = attrs.field(default=False, validator=FLAG)
    """Whether it ends with the trick. Otherwise it lasts for the round."""

    @staticmethod
    def _together(given: list[RuleEffect]) -> list[RuleEffect]:
        for_round = [it for it in given if it.effect == Reverse()]
        for_trick = [it for it in given if it.effect != Reverse()]
        return [same[0] for same in (for_round, for_trick) if len(same) % 2]  # Pairs cancel.

    def _left_on(self, pile: Pile) -> Pile:
        revolution = pile.revolution if self.for_trick else not pile.revolution
        return attrs.evolve(pile, reversed=not pile.reversed, revolution=revolution)

    def _happen(self, referee: Referee, rule: Rule) -> None:
        round = referee.round
        round.pile = self._left_on(round.pile)
        referee.tell(Revolution(round.trick[-1].seat, round.pile.reversed, self.for_trick))


@final
@attrs.frozen
class Mark(_Effect):
    """Leaves a name in ``pile.marks`` until the trick closes. States and views show it too."""

    name: str = attrs.field(validator=_A_NAME)
    """Up to 40 characters."""

    def _left_on(self, pile: Pile) -> Pile:
        if self.name in pile.marks:
            return pile
        return attrs.evolve(pile, marks=pile.marks | {self.name})


@final
@attrs.frozen
class ChangeDirection(_Effect):
    """Turns the direction of play round, until the round ends."""

    def _happen(self, referee: Referee, rule: Rule) -> None:
        round = referee.round
        round.turn = round.turn.turned_round()
        referee.tell(DirectionChanged(round.trick[-1].seat, round.turn.clockwise))


@final
@attrs.frozen
class HandOn(_Effect):
    """After the play, its seat hands cards of its choice to the next seat that holds any."""

    cards: int = attrs.field(default=1, converter=plain_int, validator=whole(1, 13))
    """How many, from 1 to 13. A seat with too few gives all that it has."""

    def _happen(self, referee: Referee, rule: Rule) -> None:
        turn, seat = referee.round.turn, referee.round.trick[-1].seat
        referee.owe(seat, self.cards, receiver=turn.next_among(turn.holding, seat))


@final
@attrs.frozen
class Discard(_Effect):
    """After the play, and after handing on, its seat throws cards away in sight of all."""

    cards: int = attrs.field(default=1, converter=plain_int, validator=whole(1, 13))
    """How many, from 1 to 13. A seat with too few discards all that it has."""

    def _happen(self, referee: Referee, rule: Rule) -> None:
        referee.owe(referee.round.trick[-1].seat, self.cards, receiver=None)


@final
@attrs.frozen
class Close(_Effect):
    """Closes the trick. ``TrickClosed`` names the first rule that did."""

    _is_deferred = True

    @staticmethod
    def _together(given: list[RuleEffect]) -> list[RuleEffect]:
        return given[:1]

    def _happen(self, referee: Referee, rule: Rule) -> None:
        reason = rule._close_reason
        referee.close_trick(reason, rule_name(rule) if reason is CloseReason.RULE else None)


@final
@attrs.frozen
class Skip(_Effect):
    """Passes over the next seats in the trick, whatever they hold. Quick mode ignores it.

    Each seat's event is ``PassedOver``. ``Skipped`` is for a seat that cannot meet a :class:`Bind`.
    """

    seats: int = attrs.field(default=1, converter=plain_int, validator=whole(1, MOST_SKIPS))
    """How many, from 1 to 8."""

    _is_deferred = True

    def _happen(self, referee: Referee, rule: Rule) -> None:
        for _ in range(self.seats):
            if (seat := referee.round.next_to_answer) is not None:
                referee.note(PassedOver(seat, rule_name(rule)))
                referee.move_turn_on(seat)


@final
@attrs.frozen
class Bind(_Effect):
    """After a set, the next seat must repeat it or pass, and is skipped if it lacks the cards.

    Quick mode ignores it.
    """

    _is_deferred = True

    @staticmethod
    def _together(given: list[RuleEffect]) -> list[RuleEffect]:
        return given[:1]

    def _happen(self, referee: Referee, rule: Rule) -> None:
        round = referee.round
        seat, top = round.next_to_answer, round.pile.top
        if seat is None or top is None or top.is_sequence:
            return
        if referee.has_at_least(seat, top.count, round.pack.of_strength[top.strength]):
            referee.note(Bound(seat, top.rank, top.count))
            round.bound = True
        else:
            referee.note(Skipped(seat, top.rank, top.count))
            referee.move_turn_on(seat)


# The rulebook sorts by this union, so the deferred effects are listed last.
Effect: TypeAlias = Reverse | Mark | ChangeDirection | HandOn | Discard | Close | Skip | Bind
"""Anything that :meth:`Rule.effects` may give. A play's effects happen in this order."""
