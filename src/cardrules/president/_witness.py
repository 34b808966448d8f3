"""A round as one seat saw it. ``cardrules._core.witness`` explains how it is followed."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

import attrs

from cardrules._core.cards import Card
from cardrules._core.dealing import check_cards, read_hand
from cardrules._core.engine import replaced
from cardrules._core.errors import ConfigError, FormatError, IllegalAction, shown
from cardrules._core.ledger import FirstHolder, Held, Ledger, Moved, Shown, lacking
from cardrules._core.match import Match, one_a_seat
from cardrules._core.options import checked_whole
from cardrules._core.pack import (
    NO_CARDS,
    CardSet,
    holds,
    plus,
    size,
    strongest,
    weakest,
    without,
)
from cardrules._core.witness import (
    ENDS_THE_DEAL,
    NEEDS_THE_MOVE,
    last_view,
    match_before,
    steps_of,
)
from cardrules.president._actions import Abandon, Action, Give, Pass, Play, Timeout, parse_action
from cardrules.president._config import Config, pack_of
from cardrules.president._engine import Referee, exchange_pairs, least_hand
from cardrules.president._events import (
    CloseReason,
    Discarded,
    Exchanged,
    HandedOn,
    PassedOver,
    Result,
    Skipped,
    TrickClosed,
)
from cardrules.president._position import checked_ranking, match_of
from cardrules.president._round import (
    NO_HAND,
    Aftermath,
    Debt,
    Hand,
    HistoryEntry,
    Phase,
    Round,
    Start,
)
from cardrules.president._rulebook import rulebook_of
from cardrules.president._state import View, view_of
from cardrules.president._turn import Seats
from cardrules.president._validator import is_jump, why_not

_Cards = Iterable[Card | str] | str
_SKIPPED = re.compile(r"\s*([0-9]{1,2})\s+skipped\s*", re.IGNORECASE)
_HANDED_ON = re.compile(r"\s*([0-9]{1,2})\s+handed\s+on\s*", re.IGNORECASE)


class Testimony(NamedTuple):
    """What a seat knew of a round before its first play."""

    seat: int | None
    dealt: CardSet
    sizes: tuple[int, ...]
    """How many cards each seat was dealt."""
    exchanged: tuple[CardSet, ...]
    """The cards that the seat gave and received in the exchange, in order."""
    opener: int | None
    """Who turned out to hold the opening card, if that is known."""


class Witness(Referee):
    """A referee that knows one hand. Any other holds only what it has been seen to play."""

    __slots__ = ("_skipped", "_told", "ledger")

    def __init__(
        self, match: Match[Config, Result], ranking: Seats, start: Start | None, told: Testimony
    ) -> None:
        round = Round.as_dealt(
            rulebook_of(match.config), match.standing, told.sizes, ranking, start
        )
        own = Hand(told.dealt, told.dealt)
        hands = tuple([own if seat == told.seat else NO_HAND for seat in range(len(told.sizes))])
        super().__init__(match, round, hands)
        self._told = told
        self._skipped: Collection[int] = ()
        self.ledger: Ledger = []
        self.begin_round()

    def view(self) -> View:
        seat = self._told.seat
        hand = NO_HAND if seat is None else self.hands[seat]
        return view_of(self.round.copy().freeze(), seat, hand)

    def see_exchange(self) -> None:
        """The next gift is made, with cards that the viewer sees only if it has a part in it."""
        debt = self.round.pending[0]
        if debt.seat != self._told.seat:
            self.give(NO_CARDS)
        else:
            self._see_action(Give(debt.seat, self.round.pack.cards_in(self._next_exchanged())))

    def see(self, steps: Sequence[object], index: int) -> None:
        """Take one step of a history."""
        step, round = _read(steps[index]), self.round
        if isinstance(step, TrickClosed) and step.reason is CloseReason.TIMEOUT and round.trick:
            self._see_action(Timeout())  # A view's history has no entry for the timeout itself.
        if isinstance(step, _Skip | Aftermath):
            return self._check_aftermath(step)
        if round.phase is Phase.EXCHANGE or (isinstance(step, Give) and not round.history):
            raise FormatError("The exchange comes first, and its cards go in gave and received.")
        self._skipped = _skipped_after(steps, index)  # A bind that follows asks for this.
        if isinstance(step, _UnseenGift):
            return self._see_unseen_gift(step.seat)
        if isinstance(step, Timeout) and self._timeout_needs_a_hand():
            raise FormatError(NEEDS_THE_MOVE)
        if isinstance(step, Play | Give) and step.seat != self._told.seat:
            self._learn_cards(step)
        try:
            self._see_action(step)
        except IllegalAction as error:
            if round.bound and round.to_act[0] not in (
                self._told.seat,
                getattr(step, "seat", None),
            ):
                hint = f"If it was skipped, put '{round.to_act[0]} skipped' before this move."
                raise FormatError(f"{error} {hint}") from None
            raise

    def _timeout_needs_a_hand(self) -> bool:
        """Whether what a timeout does now depends on another seat's cards."""
        round = self.round
        if round.is_over:
            return False
        seat = round.seat_timed_out
        plays_a_card = bool(round.pending) or not round.trick or round.must_answer(seat)
        return plays_a_card and seat != self._told.seat

    def _see_unseen_gift(self, seat: int) -> None:
        round = self.round
        if round.phase is not Phase.HAND_ON or round.pending[0].seat != seat:
            raise FormatError(f"Seat {seat} has no card to hand on here.")
        if self._told.seat in (seat, round.pending[0].receiver):
            raise FormatError(f"The seat saw this card. Name it, as in '{seat} give 5c'.")
        self.give(NO_CARDS)

    def _see_action(self, action: Action) -> None:
        if refusal := why_not(self.round, self.hands, action):
            raise refusal
        self.take(action)

    def _learn_cards(self, move: Play | Give) -> None:
        """Another seat turns out to hold the cards of its move, if it may move and they fit."""
        round = self.round
        if move.seat not in round.to_act and not is_jump(round, move):
            return
        cards = round.pack.set_of(move.cards)
        for possible, cause in (
            (round.pack.whole, "is not in this pack"),
            (round.unplayed, "has already been played"),
            (self._unseen(), "is in the seat's own hand"),
        ):
            if clash := round.pack.cards_in(without(cards, possible)):
                raise FormatError(f"{clash[0]} {cause}.")
        if len(move.cards) > round.cards_left(move.seat):
            raise FormatError(f"Seat {move.seat} holds only {round.cards_left(move.seat)}.")
        hand = Hand(NO_CARDS, plus(round.played[move.seat], cards))
        self.hands = replaced(self.hands, move.seat, hand)

    def _check_aftermath(self, told: "_Skip | Aftermath") -> None:
        """The witness has already taken every step that needs no decision."""
        for entry in reversed(self.round.history):
            if not isinstance(entry, Aftermath):
                break
            is_skip = isinstance(entry, Skipped | PassedOver) and told == _Skip(entry.seat)
            if is_skip or entry == told:
                return
        raise FormatError(
            "That does not follow from the move before it and the cards that are left."
        )

    def deal(self) -> NoReturn:
        raise FormatError(ENDS_THE_DEAL)

    # The steps that prove something of a hand, each of which the witness notes.

    def mark_played(self, seat: int, cards: CardSet) -> None:
        self.ledger.append(Shown(seat, cards))
        super().mark_played(seat, cards)

    def pass_(self, move: Pass) -> None:
        round = self.round
        if move.seat != self._told.seat and round.must_answer(move.seat):
            unseen, answers = self._unseen(), round.rulebook.every_answer(round.pile, round.bound)
            self.ledger += lacking(move.seat, [cards for cards in answers if holds(unseen, cards)])
        super().pass_(move)

    def transfer(self, debt: Debt, receiver: int, cards: CardSet) -> None:
        seat = self._told.seat
        if seat not in (debt.seat, receiver):
            cards = NO_CARDS
        elif seat == receiver and debt.phase is Phase.EXCHANGE:
            cards = self._next_exchanged()
        self.ledger.append(Moved(debt.seat, receiver, debt.count, cards, debt.pick))
        super().transfer(debt, receiver, cards)
        self.hands = tuple([it if n == seat else NO_HAND for n, it in enumerate(self.hands)])

    def has_at_least(self, seat: int, count: int, of: CardSet) -> bool:
        if seat == self._told.seat:
            return super().has_at_least(seat, count, of)
        can = min(size(self._unseen() & of), self.round.cards_left(seat)) >= count
        has = can and seat not in self._skipped
        self.ledger.append(Held(seat, of, *((count, size(of)) if has else (0, count - 1))))
        return has

    def holder_of(self, card: CardSet) -> int:
        opener = self._told.opener
        if not self._unseen() & card:  # The viewer has every copy of it.
            opener = self._told.seat
        if opener is None:
            card_text = self.round.config.opening_card
            raise ConfigError(f"opener is needed: say which seat holds {card_text}.")
        self.ledger.append(FirstHolder(opener, card))
        return opener

    def has_opened_without_the_card(self) -> bool:
        """Whether the viewer is said to open by a card that it lacks, though some seat has it."""
        seat, all_dealt = (
            self._told.seat,
            sum(self.round.owned_counts) == size(self.round.pack.whole),
        )
        return any(
            isinstance(it, FirstHolder) and it.seat == seat and not holds(self.held(seat), it.card)
            for it in (self.ledger if seat or all_dealt else ())
        )

    def _next_exchanged(self) -> CardSet:
        assert self._told.seat is not None
        return self._told.exchanged[len(self.hands[self._told.seat].moved)]

    def _unseen(self) -> CardSet:
        """The cards that the viewer neither owns nor has seen played."""
        round, seat = self.round, self._told.seat
        own = NO_CARDS if seat is None else without(self.hands[seat].owned, round.played[seat])
        return without(round.unplayed, own)


@attrs.frozen
class _Skip:
    """``2 skipped``, which leaves the rank and the count to the play before it."""

    seat: int


@attrs.frozen
class _UnseenGift:
    """``2 handed on``: a card went between two seats, of which the viewer is neither."""

    seat: int


def _read(step: object) -> Any:
    """A step as an action, or as one of the two things above, or as it is."""
    if isinstance(step, Discarded):
        return Give(step.seat, step.cards)
    if isinstance(step, HandedOn):
        return Give(step.giver, step.cards) if step.cards else _UnseenGift(step.giver)
    if not isinstance(step, str):
        return step
    if found := _HANDED_ON.fullmatch(step):
        return _UnseenGift(int(found[1]))
    return _Skip(int(found[1])) if (found := _SKIPPED.fullmatch(step)) else parse_action(step)


def _skipped_after(steps: Sequence[object], index: int) -> set[int]:
    """The seats that are said to have lost their turn to the play at ``index``."""
    seats = set()
    for step in steps[index + 1 :]:
        if isinstance(step, str) and not _SKIPPED.fullmatch(step):
            break
        told = _read(step)
        if isinstance(told, _Skip | Skipped):
            seats.add(told.seat)
        elif not isinstance(told, PassedOver):
            break
    return seats


def _first_to_play(steps: Sequence[object]) -> int | None:
    try:
        first = _read(steps[0]) if steps else None
    except FormatError:  # The step is refused in its turn.
        return None
    return first.seat if isinstance(first, Play) else None


def _testimony(seen: Any) -> Testimony:
    """Take back all that has happened in a view's round, to find how it began."""
    pack, seat, sizes = pack_of(seen.config), seen.seat, list(seen.hand_sizes)
    for out in seen.finished:
        sizes[out.seat] += out.forfeited
    dealt, exchanged = pack.set_of([*seen.hand, *seen.forfeited]), list[CardSet]()
    for entry in reversed([*seen.exchanges, *seen.history]):
        if isinstance(entry, Play | Discarded):
            sizes[entry.seat] += len(entry.cards)
            dealt = plus(dealt, pack.set_of(entry.cards)) if entry.seat == seat else dealt
        elif isinstance(entry, Exchanged | HandedOn):
            count = entry.count if isinstance(entry, Exchanged) else 1
            sizes[entry.giver] += count
            sizes[entry.receiver] -= count
            if seat in (entry.giver, entry.receiver):
                cards = pack.set_of(entry.cards or ())
                dealt = plus(dealt, cards) if seat == entry.giver else without(dealt, cards)
                exchanged[:0] = [cards] if isinstance(entry, Exchanged) else []
    if len(sizes) != seen.config.players or (seat is not None and size(dealt) != sizes[seat]):
        raise FormatError("hand_sizes do not fit the table and the hand.")
    opener = _first_to_play(seen.history) if seen.history else seen.opener
    return Testimony(seat, dealt, tuple(sizes), tuple(exchanged), opener)


def witness_of(seen: Any) -> Witness:
    """A witness that has followed the round of a view, or of a stored one, up to now."""
    witness = Witness(match_before(seen), seen.previous_ranking, seen.start, _testimony(seen))
    history = seen.history
    while len(witness.round.transfers) < len(seen.exchanges):
        witness.see_exchange()
    for index in range(len(history)):
        witness.see(history, index)
    if seen.phase == "over" and not witness.round.is_over:
        witness.take(Abandon())
    return witness


def view_from(
    config: Config,
    seat: int,
    hand: _Cards,
    history: Iterable[Action | HistoryEntry | str] | str = (),
    *,
    deal_number: int = 0,
    scores: Iterable[int] | None = None,
    ranking: Iterable[int] = (),
    gave: _Cards = (),
    received: _Cards = (),
    hand_sizes: Iterable[int] | None = None,
    opener: int | None = None,
) -> View:
    """The view of a seat that was dealt ``hand`` and then saw ``history``, its own moves included.

    No other hand need be known. ``history`` holds the plays and passes, as actions or text, with
    ``"2 skipped"`` after a play that a seat could not match (P11). Without that, the seat is taken
    to hold the rank if it can. A view's own ``history`` will do too. A card that moves after a play
    is a ``give``, or ``"2 handed on"`` if the seat did not see it. Where a timeout played a card,
    give that play. A history that cannot have happened raises :class:`~cardrules.FormatError`, at
    the move that shows it.

    After round 1, give the ``ranking`` of the round before, and the cards that the seat
    ``received`` and chose to give back (``gave``). The exchange has gone as far as those allow.
    ``hand_sizes`` are as dealt, and default to those of :func:`new_game`. ``opener`` is needed only
    before the first play, if it hangs on who holds the opening card. ``last_result`` is ``None``
    until the match is over.

    >>> seen = view_from(
    ...     Config(players=3), 0, "3c 9d", "1 play 8c; 2 play 8d", hand_sizes=[2, 2, 2]
    ... )
    >>> seen.history[-1].seat, seen.to_act
    (0, (1,))
    """
    match, steps = match_of(config, 0, deal_number, scores), steps_of(history)
    seat = checked_whole("seat", seat, 0, config.players - 1)
    before = checked_ranking(match, ranking)
    if match.deal_number and not before:
        raise ConfigError("ranking is needed after round 1: the seats from first to last.")
    dealt, sizes = _card_set(config, hand, "hand"), _sizes(config, match.deal_number, hand_sizes)
    if size(dealt) != sizes[seat]:
        raise ConfigError(
            f"hand takes the {sizes[seat]} cards that were dealt, not {size(dealt)}. "
            "If the deal was another, give hand_sizes."
        )
    gifts = _card_set(config, gave, "gave"), _card_set(config, received, "received")
    moved = _own_exchange(config, before, seat, dealt, *gifts)
    if opener is not None:
        opener = checked_whole("opener", opener, 0, config.players - 1)
    told = Testimony(seat, dealt, sizes, moved, _likely_opener(config, seat, steps, opener))

    witness = Witness(match, before, None, told)
    while pending := witness.round.pending:
        if len(moved) == 1 and seat in (pending[0].seat, pending[0].receiver):
            break
        witness.see_exchange()
    if opener not in (None, found := witness.round.opener):
        raise ConfigError(f"opener is seat {opener}, but the rules make it seat {found}.")
    if opener is None and steps and witness.has_opened_without_the_card():
        cause = f"Seat {seat} does not hold {config.opening_card}, and so does not open."
        raise FormatError(f"history[0], {shown(str(steps[0]))}, is refused. {cause}")
    return last_view(steps, lambda index: witness.see(steps, index), witness.view)


def _likely_opener(
    config: Config, seat: int, steps: Sequence[object], given: int | None
) -> int | None:
    """The opener that is given, or else the seat of the first play.

    If the first step is no such play it will be refused, and any rival may stand in until then.
    """
    if given is not None or not steps:
        return given
    first = _first_to_play(steps)
    return first if first in range(config.players) else (seat + 1) % config.players


def _card_set(config: Config, cards: _Cards, name: str) -> CardSet:
    named, pack = read_hand(cards, name), pack_of(config)
    check_cards(named, name, pack.deck)
    return pack.set_of(named)


def _sizes(config: Config, deal_number: int, given: Iterable[int] | None) -> tuple[int, ...]:
    cards, players = len(pack_of(config).deck), config.players
    if given is None and config.hand_size:
        return (config.hand_size,) * players
    if given is None:
        firsts = [(seat - deal_number) % players for seat in range(players)]
        return tuple([len(range(first, cards, players)) for first in firsts])
    sizes = one_a_seat("hand_sizes", given, players, least_hand(config, deal_number), cards)
    if sum(sizes) > cards:
        raise ConfigError(f"hand_sizes add up to {sum(sizes)}, but the pack has {cards} cards.")
    return sizes


def _own_exchange(
    config: Config, ranking: Seats, seat: int, dealt: CardSet, gave: CardSet, received: CardSet
) -> tuple[CardSet, ...]:
    """What the higher seat of the viewer's pair took and, if it has yet, gave back (P17)."""
    pair = next((pair for pair in exchange_pairs(config, ranking) if seat in pair[:2]), None)
    if pair is None:
        if gave or received:
            raise ConfigError(f"gave and received must be empty: seat {seat} exchanges no cards.")
        return ()
    high, _, count = pair
    if size(received) != count and (seat == high or config.return_weakest or received):
        raise ConfigError(f"received takes the {count} that seat {seat} got in the exchange.")
    whole = pack_of(config).whole
    if seat == high:
        taken, held = received, plus(dealt, received)
        given = weakest(held, count) if config.return_weakest else gave
        fits = holds(without(whole, dealt), taken) and holds(held, gave) and gave in (0, given)
    else:
        taken, given = strongest(dealt, count), received
        fits = gave in (0, taken) and holds(without(whole, without(dealt, taken)), given)
    if not fits or size(given) not in (0, count):
        raise ConfigError(f"gave and received are no exchange of {count} that this hand can make.")
    return (taken, given) if given else (taken,)
