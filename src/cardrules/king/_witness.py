"""A hand as one seat saw it. ``cardrules._core.witness`` explains how it is followed."""

from collections.abc import Iterable
from typing import Any, NoReturn

from cardrules._core.cards import Card
from cardrules._core.dealing import check_cards, read_hand
from cardrules._core.engine import replaced
from cardrules._core.errors import ConfigError, FormatError
from cardrules._core.ledger import Held, Ledger, Shown
from cardrules._core.match import Match
from cardrules._core.options import checked_whole
from cardrules._core.pack import NO_CARDS, CardSet, holds, size
from cardrules._core.witness import (
    ENDS_THE_DEAL,
    NEEDS_THE_MOVE,
    last_view,
    match_before,
    steps_of,
)
from cardrules.king._actions import Abandon, Action, Play, Timeout, parse_action
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._choosing import checked_earlier
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._engine import Referee
from cardrules.king._events import Start
from cardrules.king._pack import PACK
from cardrules.king._position import match_of
from cardrules.king._round import Round
from cardrules.king._rulebook import rulebook_of
from cardrules.king._scoring import Result
from cardrules.king._state import View, view_of
from cardrules.king._validator import why_not


class Witness(Referee):
    """A referee that knows one hand. Any other holds only the card that it is seen to play."""

    __slots__ = ("_dealt", "_seat", "ledger")

    def __init__(
        self,
        match: Match[Config, Result],
        earlier: tuple[Contract | Terms, ...],
        start: Start | None,
        seat: int | None,
        dealt: CardSet,
    ) -> None:
        round = Round.as_dealt(rulebook_of(match.config), match.standing, earlier, start)
        hands = tuple([dealt if each == seat else NO_CARDS for each in range(SEATS)])
        super().__init__(match, round, hands)
        self._seat, self._dealt = seat, dealt
        self.ledger: Ledger = []
        self.begin_hand()

    def view(self) -> View:
        return view_of(self.round.copy().freeze(), self._seat, self._dealt)

    def see(self, step: Any) -> None:
        action = parse_action(step) if isinstance(step, str) else step
        if isinstance(action, Timeout):
            raise FormatError(NEEDS_THE_MOVE)
        if (
            isinstance(action, Play)
            and action.seat != self._seat
            and action.seat in self.round.to_act
        ):
            self._learn_card(action)
        if refusal := why_not(self.round, self.hands, action):
            raise refusal
        self.take(action)

    def _learn_card(self, play: Play) -> None:
        card = PACK.only(play.card)
        if not holds(self.round.live, card):
            raise FormatError(f"{play.card} has already been played.")
        if holds(self._dealt, card):
            raise FormatError(f"{play.card} is in the seat's own hand.")
        self.hands = replaced(self.hands, play.seat, card)

    def play(self, move: Play) -> None:
        """A card that fails a demand proves that its seat had none that would have done (K21).

        Those are the cards that meet that demand, and the earlier ones that this card did meet.
        """
        card, met = PACK.only(move.card), self.round.live
        for demanded, _ in self.round.duties:
            if holds(demanded, card):
                met &= demanded
            else:
                self.ledger.append(Held(move.seat, met & demanded, 0, 0))
        self.ledger.append(Shown(move.seat, card))
        super().play(move)

    def deal(self) -> NoReturn:
        raise FormatError(ENDS_THE_DEAL)


def witness_of(seen: Any) -> Witness:
    """A witness that has followed the hand of a view, or of a stored one, up to now."""
    played = [it.card for it in seen.history if isinstance(it, Play) and it.seat == seen.seat]
    dealt = PACK.set_of([*seen.hand, *played])
    witness = Witness(match_before(seen), seen.previous_contracts, seen.start, seen.seat, dealt)
    if seen.seat is not None and size(dealt & witness.round.live) != witness.round.cards_left(0):
        raise FormatError("The hand has the wrong number of cards.")
    for move in seen.history:
        witness.see(move)
    if seen.phase == "over" and not witness.round.is_over:
        witness.take(Abandon())
    return witness


def view_from(
    config: Config,
    seat: int,
    hand: Iterable[Card | str] | str,
    history: Iterable[Action | str] | str = (),
    *,
    deal_number: int = 0,
    scores: Iterable[int] | None = None,
    previous_contracts: Iterable[Contract | Terms | str] = (),
) -> View:
    """The view of a seat that was dealt ``hand`` and then saw ``history``, its own moves included.

    No other hand need be known. A history that cannot have happened raises
    :class:`~cardrules.FormatError`, at the move that shows it. ``last_result`` is ``None`` until
    the match is over. In a free order, ``previous_contracts`` names those of the earlier hands.

    >>> hand = "2c 3c 4c 5c 6c 2d 3d 4d 5d 2h 3h 9s As"
    >>> seen = view_from(Config(), 2, hand, ["1 play Ks"])
    >>> [str(move) for move in seen.legal_actions]
    ['2 play 9s', '2 play As']
    """
    match = match_of(config, 0, deal_number, scores)
    earlier = checked_earlier(config, match.deal_number, previous_contracts)
    seat, cards = checked_whole("seat", seat, 0, SEATS - 1), read_hand(hand, "hand")
    if len(cards) != TRICKS or cards[-1].is_joker:
        raise ConfigError(f"hand takes the {TRICKS} cards that were dealt, with no joker.")
    check_cards(cards, "hand", PACK.deck)
    witness, steps = Witness(match, earlier, None, seat, PACK.set_of(cards)), steps_of(history)
    return last_view(steps, lambda index: witness.see(steps[index]), witness.view)
