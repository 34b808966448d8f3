"""A round of President: what everyone sees of it, and what each seat alone knows."""

from __future__ import annotations

from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple, TypeAlias, final

import attrs

from cardrules._core.cards import Card, cards_repr
from cardrules._core.engine import BaseRound, Decision
from cardrules._core.ledger import Pick
from cardrules._core.match import Standing
from cardrules._core.pack import NO_CARDS, CardSet, plus, size, together, without
from cardrules.president._actions import Pass, Play
from cardrules.president._config import Config
from cardrules.president._events import (
    Bound,
    Discarded,
    Exchanged,
    HandedOn,
    PassedOver,
    Result,
    Skipped,
    TrickClosed,
    WentOut,
)
from cardrules.president._pack import PresidentPack
from cardrules.president._plays import Reading
from cardrules.president._rulebook import Rulebook
from cardrules.president._turn import Seats, Turn
from cardrules.president.rules import Pile
from cardrules.president.rules._effects import RuleEffect

Aftermath: TypeAlias = Bound | Skipped | PassedOver | TrickClosed
"""What follows from a move, with no seat's say."""
HistoryEntry: TypeAlias = Play | Pass | HandedOn | Discarded | Aftermath
"""One step of a round, as everyone at the table saw it."""


class Phase(StrEnum):
    """What a match is waiting for."""

    EXCHANGE = "exchange"
    PLAY = "play"
    HAND_ON = "hand_on"
    """The seat that has just played hands a card to the next."""
    DISCARD = "discard"
    """The seat that has just played discards one."""
    OVER = "over"


@final
@attrs.frozen(kw_only=True)
class Start:
    """How things stood when a :func:`position` was set up. Every seat knows all of it."""

    played: tuple[Card, ...] = attrs.field(repr=cards_repr)
    """The cards that all had seen played. Who played them is not known."""
    opener: int
    finished: tuple[int, ...]
    """The seats that were out, in the order that they went out."""
    penalised: tuple[int, ...]
    """Those of them that went out on a foul."""
    revolution: bool
    clockwise: bool = True


@attrs.frozen
class Debt(Decision[Phase]):
    """Cards that a seat must give up."""

    receiver: int | None
    """``None`` for a discard."""
    count: int
    pick: Pick = Pick.ANY


class Hand(NamedTuple):
    """What one seat alone knows of a round. Playing a card changes none of it."""

    dealt: CardSet
    owned: CardSet
    """The cards that are now the seat's own, whether it still holds them or has played them."""
    moved: tuple[CardSet, ...] = ()
    """The cards of each of the round's ``transfers`` in which the seat gave or received."""

    def after_giving(self, cards: CardSet) -> Hand:
        return Hand(self.dealt, without(self.owned, cards), (*self.moved, cards))

    def after_receiving(self, cards: CardSet) -> Hand:
        return Hand(self.dealt, plus(self.owned, cards), (*self.moved, cards))


NO_HAND = Hand(NO_CARDS, NO_CARDS)


@attrs.define(eq=False)
class Round(BaseRound[Config, Result, Debt]):
    rulebook: Rulebook
    ranking: Seats
    """The seats from first to last in the round before. Empty in round 1."""
    start: Start | None
    """Set where the round is played from a position. It then has no exchange."""

    owned_counts: tuple[int, ...]
    """How many cards each seat owns, with those that it has played."""
    played: tuple[CardSet, ...]
    """The cards that each seat has played or discarded."""

    turn: Turn
    pile: Pile
    """The open trick, as the rules see it."""
    trick: tuple[Play, ...] = ()
    opener: int = 0
    bound: bool = False
    """Whether the seat to act must repeat the top play or pass (P11)."""
    deferred: tuple[RuleEffect, ...] = ()
    """The top play's effects that are still to happen, while its seat owes cards."""

    transfers: tuple[Exchanged | HandedOn, ...] = ()
    """Who has given how many cards to whom. Only the two seats' hands say which."""
    finished: tuple[WentOut, ...] = ()
    history: tuple[HistoryEntry, ...] = ()

    @staticmethod
    def as_dealt(
        rulebook: Rulebook,
        standing: Standing[Config, Result],
        sizes: tuple[int, ...],
        ranking: Seats,
        start: Start | None = None,
    ) -> Round:
        return Round(
            standing=standing,
            pending=(),
            is_over=False,
            rulebook=rulebook,
            ranking=ranking,
            start=start,
            owned_counts=sizes,
            played=(NO_CARDS,) * len(sizes),
            turn=Turn.as_dealt(standing.config, start is None or start.clockwise),
            pile=rulebook.empty_pile(bool(start and start.revolution)),
        )

    @property
    def config(self) -> Config:
        return self.standing.config

    @property
    def pack(self) -> PresidentPack:
        return self.rulebook.repertoire.pack

    @property
    def phase(self) -> Phase:
        if self.is_over:
            return Phase.OVER
        return self.pending[0].phase if self.pending else Phase.PLAY

    @property
    def to_act(self) -> Seats:
        if self.pending:
            return (self.pending[0].seat,)
        return () if self.is_over else self.turn.to_act

    @property
    def next_to_answer(self) -> int | None:
        """The one seat whose turn it is on an open trick. Quick mode has none."""
        return (
            self.turn.to_act[0] if self.trick and self.turn.to_act and not self.turn.quick else None
        )

    @property
    def seat_timed_out(self) -> int:
        """The seat that a timeout acts for. In quick mode any seat may open, but only one must."""
        return self.to_act[0] if self.pending or self.trick else self.opener

    @property
    def is_decided(self) -> bool:
        """Whether only one seat holds cards, which ends the round (P14)."""
        return len(self.turn.holding) == 1

    @property
    def president_is_toppled(self) -> bool:
        """Whether the president still holds cards though first place is taken, and must fall."""
        if not (self.config.president_falls and self.ranking):
            return False
        return self.ranking[0] in self.turn.holding and any(it.place == 0 for it in self.finished)

    @property
    def gone_before(self) -> CardSet:
        """The cards that were played before the round's position."""
        return self.pack.set_of(self.start.played) if self.start else NO_CARDS

    @property
    def unplayed(self) -> CardSet:
        """The cards of the pack that nobody has been seen to play."""
        return without(self.pack.whole, together((self.gone_before, *self.played)))

    def cards_left(self, seat: int) -> int:
        return self.owned_counts[seat] - size(self.played[seat]) if seat in self.turn.holding else 0

    def held(self, seat: int, hand: Hand) -> CardSet:
        """The cards that a seat holds now. A fallen president owns some, but holds none."""
        return without(hand.owned, self.played[seat]) if seat in self.turn.holding else NO_CARDS

    def forfeited(self, seat: int, hand: Hand) -> CardSet:
        """The cards that a seat lost when it fell (P35)."""
        return NO_CARDS if seat in self.turn.holding else without(hand.owned, self.played[seat])

    def legal_plays(self, seat: int, cards: CardSet) -> list[Reading]:
        """The plays that some cards make, and that the rules allow on this pile."""
        is_legal = self.rulebook.answers(self.pile, self.bound)
        return [it for it in self.rulebook.repertoire.plays_in(seat, cards) if is_legal(it.shape)]

    @property
    def is_open_to_jumps(self) -> bool:
        """Whether any seat that has the cards may now complete a four (P36)."""
        return self.pile._can_be_jumped and not (self.pending or self.is_over)

    def must_answer(self, seat: int) -> bool:
        """Whether a seat may pass only if it has no answer. Its own play is excepted (P34)."""
        return self.pile.config.must_play and not self.turn.quick and self.trick[-1].seat != seat

    def due_plays(self, seat: int, cards: CardSet) -> list[Reading]:
        """The plays of which a seat with these cards must make one. A jump is never due (P34)."""
        answers = self.legal_plays(seat, cards) if self.must_answer(seat) else []
        return [it for it in answers if not self.pile._is_jump(it.shape)]

    def key(self) -> Hashable:
        table = self.ranking, self.start, self.owned_counts, self.opener
        return table, self.transfers, self.history, self.is_over
