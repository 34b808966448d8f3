"""A small third game, built from the public names alone. This module is the game.

Each seat gets three of the 24 cards from the nine up, and the rest are the stock. In turn, each
plays any card. The highest rank takes the trick, the earliest among equals, scores a point and
leads. Once a deal, before it plays, a seat may swap a card, face down, for the top of the stock.
"""

from __future__ import annotations

import random
import secrets
import sys
from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Self

import attrs

from cardrules import DECK, Card, ConfigError, FormatError, IllegalAction, Rank, shuffled

name = "toy"
CARDS = tuple(card for card in DECK if card.rank >= Rank.NINE)
HAND_SIZE = 3
Hands = tuple[tuple[Card, ...], ...]


class Refusal(StrEnum):
    GAME_OVER = "game_over"
    NOT_YOUR_TURN = "not_your_turn"
    CARD_NOT_HELD = "card_not_held"
    ALREADY_SWAPPED = "already_swapped"


@attrs.frozen(kw_only=True)
class Config:
    players: int = 3
    rounds: int = 3
    swaps: bool = True
    turn_seconds: float | None = 20

    def __attrs_post_init__(self) -> None:
        if self.players not in (2, 3, 4):
            raise ConfigError(f"players takes 2, 3 or 4, not {self.players!r}.")
        if self.rounds < 1:
            raise ConfigError(f"rounds takes a whole number from 1, not {self.rounds!r}.")
        if self.turn_seconds is not None and not self.turn_seconds > 0:
            raise ConfigError(f"turn_seconds takes seconds above 0, not {self.turn_seconds!r}.")


@attrs.frozen
class Play:
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} play {self.card}"


@attrs.frozen
class Swap:
    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} swap {self.card}"


@attrs.frozen
class Timeout:
    def __str__(self) -> str:
        return "timeout"


Move = Play | Swap
Action = Play | Swap | Timeout


@attrs.frozen
class Result:
    scores: tuple[int, ...]


class _Public:
    def for_seat(self, seat: int | None) -> Self:
        return self


@attrs.frozen
class Played(_Public):
    seat: int
    card: Card


@attrs.frozen
class TrickWon(_Public):
    seat: int


@attrs.frozen
class Scored(_Public):
    result: Result


@attrs.frozen
class Swapped:
    seat: int
    discarded: Card | None
    drawn: Card | None

    def for_seat(self, seat: int | None) -> Swapped:
        return self if seat == self.seat else Swapped(self.seat, None, None)


@attrs.frozen
class Dealt:
    hands: tuple[tuple[Card, ...] | None, ...]

    def for_seat(self, seat: int | None) -> Dealt:
        return Dealt(tuple(hand if i == seat else None for i, hand in enumerate(self.hands)))


Event = Played | TrickWon | Scored | Swapped | Dealt


@attrs.frozen(kw_only=True)
class _Seen:
    """What everyone at the table knows."""

    config: Config
    deal_number: int
    to_act: tuple[int, ...]
    plays: tuple[Play, ...]
    tricks: tuple[int, ...]
    scores: tuple[int, ...]

    @property
    def game(self) -> Any:
        return sys.modules[__name__]

    @property
    def is_over(self) -> bool:
        return not self.to_act

    @property
    def winners(self) -> tuple[int, ...]:
        best = max(self.scores) if self.is_over else None
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)


@attrs.frozen(kw_only=True)
class State(_Seen):
    seed: int = attrs.field(repr=False)
    deals: tuple[Hands, ...] = attrs.field(repr=False)
    hands: Hands
    stock: tuple[Card, ...]
    discards: tuple[Card | None, ...]
    results: tuple[Result, ...]


@attrs.frozen(kw_only=True)
class View(_Seen):
    seat: int | None
    hand: tuple[Card, ...]
    discard: Card | None
    swapped: tuple[int, ...]
    last_result: Result | None
    legal_actions: tuple[Move, ...]


def players(config: Config) -> int:
    return config.players


def new_game(
    config: Config | None = None,
    *,
    seed: int | None = None,
    deals: Sequence[Sequence[Sequence[Card]]] = (),
) -> State:
    config = config or Config()
    fixed = tuple(tuple(tuple(sorted(hand)) for hand in deal) for deal in deals)
    for number, deal in enumerate(fixed):
        cards = {card for hand in deal for card in hand if card in CARDS}
        sizes = [HAND_SIZE] * config.players
        if list(map(len, deal)) != sizes or len(cards) != sum(sizes):
            raise ConfigError(f"deals[{number}] takes three cards a seat, nine or higher.")
    seed = secrets.randbits(256) if seed is None else seed
    return _deal(config, seed, fixed, 0, (0,) * config.players, ())


def _deal(
    config: Config,
    seed: int,
    deals: tuple[Hands, ...],
    number: int,
    scores: tuple[int, ...],
    results: tuple[Result, ...],
) -> State:
    order, seats = shuffled(CARDS, seed, number), range(config.players)
    hands = tuple(tuple(sorted(order[seat :: config.players][:HAND_SIZE])) for seat in seats)
    hands = deals[number] if number < len(deals) else hands
    return State(
        config=config,
        seed=seed,
        deals=deals,
        deal_number=number,
        to_act=(number % config.players,),
        hands=hands,
        stock=tuple(card for card in order if not any(card in hand for hand in hands)),
        discards=(None,) * config.players,
        plays=(),
        tricks=(0,) * config.players,
        scores=scores,
        results=results,
    )


def why_illegal(position: State | View, action: Action) -> IllegalAction | None:
    if not isinstance(action, Action):
        raise TypeError(f"Expected a toy action, not {action!r}.")
    if position.is_over:
        return IllegalAction(Refusal.GAME_OVER, "The match is over.")
    if isinstance(action, Timeout):
        return None
    if action.seat not in position.to_act:
        return IllegalAction(Refusal.NOT_YOUR_TURN, "Wait.", {"to_act": position.to_act})
    if isinstance(position, View):
        hand, discard = position.hand, position.discard
    else:
        hand, discard = position.hands[action.seat], position.discards[action.seat]
    if action.card not in hand:
        facts = {"seat": action.seat, "cards": (action.card,)}
        return IllegalAction(Refusal.CARD_NOT_HELD, f"You do not hold {action.card}.", facts)
    if isinstance(action, Swap) and (discard or not position.config.swaps):
        return IllegalAction(Refusal.ALREADY_SWAPPED, "You have no swap left. Play a card.")
    return None


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Move, ...]:
    moves: dict[Hashable, Move] = {}
    for actor in state.to_act:
        for move in (kind(actor, card) for kind in (Play, Swap) for card in state.hands[actor]):
            if seat in (None, actor) and why_illegal(state, move) is None:
                moves.setdefault(action_key(move) if distinct else move, move)
    return tuple(moves.values())


def apply(state: State, action: Action) -> State:
    return step(state, action)[0]


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    if refusal := why_illegal(state, action):
        raise refusal
    if isinstance(action, Timeout):
        return step(state, legal_actions(state)[0])
    seat, card = action.seat, action.card
    kept = [held for held in state.hands[seat] if held != card]
    if isinstance(action, Swap):
        drawn = state.stock[0]
        hands = _with(state.hands, seat, tuple(sorted([*kept, drawn])))
        discards = _with(state.discards, seat, card)
        after = attrs.evolve(state, hands=hands, stock=state.stock[1:], discards=discards)
        return after, (Swapped(seat, card, drawn),)

    size, plays = state.config.players, (*state.plays, action)
    state = attrs.evolve(state, hands=_with(state.hands, seat, tuple(kept)), plays=plays)
    if len(plays) % size:
        return attrs.evolve(state, to_act=((seat + 1) % size,)), (Played(seat, card),)
    winner = max(plays[-size:], key=lambda play: play.card.rank).seat
    tricks = _with(state.tricks, winner, state.tricks[winner] + 1)
    state = attrs.evolve(state, to_act=(winner,), tricks=tricks)
    events: tuple[Event, ...] = (Played(seat, card), TrickWon(winner))
    if kept:
        return state, events

    scores = tuple(a + b for a, b in zip(state.scores, tricks, strict=True))
    results, events = (*state.results, Result(tricks)), (*events, Scored(Result(tricks)))
    if state.deal_number + 1 == state.config.rounds:
        return attrs.evolve(state, to_act=(), scores=scores, results=results), events
    state = _deal(state.config, state.seed, state.deals, state.deal_number + 1, scores, results)
    return state, (*events, Dealt(state.hands))


def _with(items: tuple[Any, ...], index: int, item: object) -> tuple[Any, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _seen(position: State | View) -> dict[str, Any]:
    return {field.name: getattr(position, field.name) for field in attrs.fields(_Seen)}


def view(state: State, seat: int | None) -> View:
    return View(
        **_seen(state),
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        discard=None if seat is None else state.discards[seat],
        swapped=tuple(each for each, card in enumerate(state.discards) if card),
        last_result=state.results[-1] if state.results else None,
        legal_actions=() if seat is None else legal_actions(state, seat),
    )


def sample(view: View, rng: random.Random) -> State:
    known = {*view.hand, view.discard, *(play.card for play in view.plays)}
    unseen = [card for card in CARDS if card not in known]
    rng.shuffle(unseen)
    hands, discards = [], []
    for seat in range(view.config.players):
        if seat == view.seat:
            hands.append(view.hand)
            discards.append(view.discard)
        else:
            size = HAND_SIZE - sum(play.seat == seat for play in view.plays)
            hands.append(tuple(sorted(unseen.pop() for _ in range(size))))
            discards.append(unseen.pop() if seat in view.swapped else None)
    return State(
        **_seen(view),
        seed=rng.getrandbits(256),
        deals=(),
        hands=tuple(hands),
        stock=tuple(unseen),
        discards=tuple(discards),
        results=(view.last_result,) if view.last_result else (),
    )


def action_key(action: Action) -> Hashable:
    if isinstance(action, Timeout):
        return action
    return isinstance(action, Swap), action.seat, action.card.rank


def parse_action(text: str) -> Action:
    match text.lower().split():
        case [seat, "play" | "swap" as verb, card] if seat in tuple("0123456789"):
            return (Play if verb == "play" else Swap)(int(seat), Card.parse(card))
        case ["timeout"]:
            return Timeout()
    raise FormatError(f"{text[:40]!r} is not an action. Write one such as 0 play Th.")


def seat_of(action: Action) -> int | None:
    return None if isinstance(action, Timeout) else action.seat


def locate_cards(state: State) -> Mapping[int | str, Sequence[Card]]:
    piles: dict[int | str, Sequence[Card]] = dict(enumerate(state.hands))
    piles["stock"] = state.stock
    piles["discarded"] = [card for card in state.discards if card]
    piles["played"] = [play.card for play in state.plays]
    return piles


def hidden_piles(state: State, seat: int | None) -> list[str]:
    return ["stock", "discarded"]


def timeout_action() -> Action:
    return Timeout()


def seconds_allowed(state: State) -> float | None:
    return None if state.is_over else state.config.turn_seconds


def restarts_clock(before: State, action: Action, after: State) -> bool:
    """A swap and the play after it share one clock."""
    return not isinstance(action, Swap)
