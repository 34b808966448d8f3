"""A view from what one player saw. ``cardrules._core.witness`` explains how."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cardrules._core.bits import set_bits
from cardrules._core.cards import Card
from cardrules._core.dealing import read_hand
from cardrules._core.errors import ConfigError, FormatError, IllegalAction
from cardrules._core.numbers import checked_whole
from cardrules._core.positions import one_a_seat
from cardrules._core.witness import ENDS_THE_DEAL, NEEDS_THE_MOVE, last_view, steps_of
from cardrules.president._actions import Action, Give, Play, Timeout, parse_action
from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config
from cardrules.president._deal import Deal, deciding_card, pairs
from cardrules.president._engine import apply
from cardrules.president._events import (
    Bound,
    CloseReason,
    Exchanged,
    PassedOver,
    Skipped,
    TrickClosed,
)
from cardrules.president._masks import cards_of_rank, pack, strongest_cards, weakest_cards
from cardrules.president._position import checked_ranking, match_of
from cardrules.president._round import await_gift_or_opening, await_opening, begin_round, least_hand
from cardrules.president._state import HistoryEntry, State, draft_of, frozen
from cardrules.president._tables import table_for
from cardrules.president._view import View, view

_Cards = Iterable[Card | str] | str
_SKIPPED = re.compile(r"\s*([0-9])\s+skipped\s*", re.IGNORECASE)
_AFTERMATH = Bound | Skipped | PassedOver | TrickClosed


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
    ``"2 skipped"`` after a play that a seat could not match (P11). A view's own ``history`` will
    do too. One that cannot have happened raises :class:`~cardrules.FormatError`, at the move that
    shows it.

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
    match = match_of(config, 0, deal_number, scores)
    seat, before = (
        checked_whole("seat", seat, 0, config.players - 1),
        checked_ranking(match, ranking),
    )
    if match.deal_number and not before:
        raise ConfigError("ranking is needed after round 1: the seats from first to last.")
    dealt = _mask(config, hand, "hand")
    sizes = _sizes(config, match.deal_number, hand_sizes)
    if dealt.bit_count() != sizes[seat]:
        raise ConfigError(
            f"hand takes the {sizes[seat]} cards that were dealt, not {dealt.bit_count()}. "
            "If the deal was another, give hand_sizes."
        )
    own = _OwnExchange(
        seat, dealt, _mask(config, gave, "gave"), _mask(config, received, "received")
    )
    steps = steps_of(history)
    draft = begin_round(match, ((),) * config.players, (), None)
    draft._deal = deal = _after_exchange(config, before, sizes, own)
    await_gift_or_opening(draft)
    opener = _opener(deal, seat, steps, opener)
    if not deal.to_give:
        await_opening(draft, opener)

    def advance(state: State, index: int) -> State:
        return _advance(state, seat, steps, index)

    def seen_in(state: State) -> View:
        seen = view(state, seat)
        return seen if state._closed else attrs.evolve(seen, opener=opener)

    last: View = last_view(frozen(draft), steps, advance, seen_in)
    return last


def _mask(config: Config, cards: _Cards, name: str) -> int:
    mask = mask_of(read_hand(cards, name))
    if strays := cards_in(mask & ~pack(config.jokers)):
        raise ConfigError(f"{name} holds {strays[0]}, which is not in this pack.")
    return mask


def _sizes(config: Config, deal_number: int, given: Iterable[int] | None) -> tuple[int, ...]:
    cards, players = pack(config.jokers).bit_count(), config.players
    if given is None:
        firsts = [(seat - deal_number) % players for seat in range(players)]
        return tuple([len(range(first, cards, players)) for first in firsts])
    sizes = one_a_seat("hand_sizes", given, players, least_hand(config, deal_number), cards)
    if sum(sizes) > cards:
        raise ConfigError(f"hand_sizes add up to {sum(sizes)}, but the pack has {cards} cards.")
    return sizes


@attrs.frozen
class _OwnExchange:
    """P17: the viewer's part in the exchange, as masks."""

    seat: int
    dealt: int
    gave: int
    received: int

    def cards(self, config: Config, is_high: bool, size: int) -> tuple[int, int]:
        """What the high seat took, and what it gave back, which is 0 if it has yet to."""
        taken, given = (self.received, self.gave) if is_high else (self.gave, self.received)
        if is_high:
            held = self.dealt | taken
            due = weakest_cards(held, size) if config.return_weakest else given
            fits = not taken & self.dealt and not given & ~held and given in (0, due)
            given = due
        else:
            due = strongest_cards(self.dealt, size)
            fits = taken in (0, due) and not given & (self.dealt ^ due)
            taken = due
        is_due = is_high or config.return_weakest
        if self.received.bit_count() != size and (is_due or self.received):
            raise ConfigError(
                f"received takes the {size} that seat {self.seat} got in the exchange."
            )
        if not fits or given.bit_count() not in (0, size):
            raise ConfigError(
                f"gave and received are no exchange of {size} that this hand can make."
            )
        return taken, given


def _after_exchange(
    config: Config, ranking: tuple[int, ...], sizes: tuple[int, ...], own: _OwnExchange
) -> Deal:
    forced, gifts, to_give, held, left = [], [], 0, own.dealt, list(sizes)
    exchanging = list(pairs(config, ranking))
    if (own.gave or own.received) and not any(own.seat in pair[:2] for pair in exchanging):
        raise ConfigError(f"gave and received must be empty: seat {own.seat} exchanges no cards.")
    for high, low, size in exchanging:
        taken = given = 0
        if own.seat in (high, low):
            taken, given = own.cards(config, own.seat == high, size)
            held ^= taken ^ given
            to_give = 0 if given else size
        forced.append(Exchanged(low, high, size, cards_in(taken), True))
        if to_give:  # The gifts are made in order, so the later ones wait too.
            left[high] += size
            left[low] -= size
        else:
            gifts.append(Exchanged(high, low, size, cards_in(given), False))
    unseen = pack(config.jokers) ^ held
    hands = tuple([held if s == own.seat else weakest_cards(unseen, n) for s, n in enumerate(left)])
    return Deal(table_for(config), ranking, hands, hands, (*forced, *gifts), to_give)


def _opener(deal: Deal, seat: int, steps: Sequence[object], given: int | None) -> int:
    config = deal.table.config
    card = deciding_card(config, deal.ranking, bool(deal.to_give))
    known = seat if card & deal.held[seat] else None if card else deal.opener
    if given is not None:
        given = checked_whole("opener", given, 0, config.players - 1)
        if known not in (None, given):
            raise ConfigError(f"opener is seat {given}, but the rules make it seat {known}.")
        return given
    if known is not None:
        return known
    if not steps:
        raise ConfigError(f"opener is needed: say which seat holds {config.opening_card}.")
    try:
        first = _read(steps[0])
    except FormatError:  # The step is refused in its turn.
        first = None
    is_seat = type(first) is Play and first.seat in range(config.players)
    return first.seat if is_seat else (seat + 1) % config.players


@attrs.frozen
class _Skip:
    """``2 skipped``, which leaves the rank and the count to the play before it."""

    seat: int


def _read(step: object) -> Any:
    if not isinstance(step, str):
        return step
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


def _advance(state: State, seat: int, steps: Sequence[object], index: int) -> State:
    step = _read(steps[index])
    if type(step) is TrickClosed and step.reason is CloseReason.TIMEOUT and state.top:
        state = apply(state, Timeout())
    if isinstance(step, _Skip | _AFTERMATH):
        _check_aftermath(state, step)
        return state
    if type(step) is Give or state.to_give:
        raise FormatError("The exchange comes first, and its cards go in gave and received.")
    opens = state.opener == seat and seat in state.to_act
    if type(step) is Timeout and state.top is None and not opens:
        raise FormatError(NEEDS_THE_MOVE)
    if type(step) is Play and step.seat in state.to_act:
        state = _ready_for(state, seat, step, _skipped_after(steps, index))
    try:
        after = apply(state, step)
    except IllegalAction as error:
        if state.bound and state.to_act not in ((seat,), (getattr(step, "seat", None),)):
            hint = f"If it was skipped, put '{state.to_act[0]} skipped' before this move."
            raise FormatError(f"{error} {hint}") from None
        raise
    if after.deal_number != state.deal_number:
        raise FormatError(ENDS_THE_DEAL)
    return after


def _check_aftermath(state: State, told: _Skip | _AFTERMATH) -> None:
    """The engine has already taken every step that needs no decision."""
    for entry in reversed(state._closed + state._open):
        if not isinstance(entry, _AFTERMATH):
            break
        is_skip = isinstance(entry, Skipped | PassedOver) and told == _Skip(entry.seat)
        if is_skip or entry == told:
            return
    raise FormatError("That does not follow from the move before it and the cards that are left.")


def _ready_for(state: State, seat: int, play: Play, skipped: set[int]) -> State:
    """The state with made-up hands that hold the play, and can match it unless ``skipped``.

    The hands may overlap, since the engine looks at one at a time.
    """
    deal, live = state._deal, state._live
    if play.seat != seat:
        size = state.hand_sizes[play.seat]
        for cards, cause in (
            (~pack(state.config.jokers), "is not in this pack"),
            (~live, "has already been played"),
            (deal.held[seat], "is in the seat's own hand"),
        ):
            if clash := cards_in(play._mask & cards):
                raise FormatError(f"{clash[0]} {cause}.")
        if len(play.cards) > size:
            raise FormatError(f"Seat {play.seat} holds only {size}.")
    shape = state._node.shape(play._shape)
    matching = cards_of_rank(shape.strength) if shape else 0
    unseen = [1 << bit for bit in set_bits(live & ~deal.held[seat] & ~play._mask)]
    unseen.sort(key=lambda card: bool(card & matching))
    held = list(deal.held)
    for other, size in enumerate(state.hand_sizes):
        if other != seat:
            played = play._mask if other == play.seat else 0
            order = unseen if other in skipped else unseen[::-1]
            held[other] = played | sum(order[: size - played.bit_count()])
    draft = draft_of(state)
    draft._deal = attrs.evolve(deal, held=tuple(held))
    return frozen(draft)
