"""The functions of the ``Game``, ``Clocked`` and ``Solvable`` protocols."""

import re
import secrets
from collections.abc import Hashable, Sequence
from dataclasses import replace

from cardrules import Card, ConfigError, FormatError, IllegalAction, shuffled

from . import rules
from .model import (
    Action,
    Config,
    Dealt,
    Event,
    Hands,
    Play,
    Refusal,
    Result,
    State,
    Timeout,
    TrickWon,
    View,
    common,
)


def new_game(
    config: Config, *, seed: int | None = None, deals: Sequence[Sequence[Sequence[Card]]] = ()
) -> State:
    """In a fixed deal, the dealer shows its last card in the deck's order."""
    fixed = tuple(tuple(tuple(sorted(hand)) for hand in deal) for deal in deals)
    for number, deal in enumerate(fixed):
        if [len(hand) for hand in deal] != [10] * 4 or set().union(*deal) != set(rules.CARDS):
            raise ConfigError(f"deals[{number}] must give ten of Sueca's 40 cards to each seat.")
    seed = secrets.randbits(256) if seed is None else seed
    return _deal(config, seed, fixed, 0, (0, 0, 0, 0), ())


def _deal(
    config: Config,
    seed: int,
    deals: tuple[Hands, ...],
    number: int,
    scores: tuple[int, ...],
    results: tuple[Result, ...],
) -> State:
    deck = shuffled(rules.CARDS, seed, number)
    hands = deals[number] if number < len(deals) else rules.dealt(deck)
    return State(
        config=config,
        seed=seed,
        deals=deals,
        deal_number=number,
        scores=scores,
        results=results,
        to_act=((number + 1) % 4,),
        trump_card=hands[number % 4][-1],
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        plays=(),
        points=(0, 0),
    )


def players(config: Config) -> int:
    return 4


def partners(config: Config) -> list[tuple[int, ...]]:
    """The arena keeps the bots of these seats together."""
    return [(0, 2), (1, 3)]


def legal_actions(
    state: State, seat: int | None = None, *, distinct: bool = False
) -> tuple[Play, ...]:
    return tuple(
        Play(actor, card)
        for actor in state.to_act
        if seat in (None, actor)
        for card in rules.playable(state.hands[actor], state.trick)
    )


def why_illegal(position: State | View, action: Action) -> IllegalAction | None:
    if not isinstance(action, Play | Timeout):
        raise TypeError(f"Expected a Sueca action, not {action!r}.")
    if position.is_over:
        return IllegalAction(Refusal.GAME_OVER, "The match is over. Start another.")
    if isinstance(action, Timeout):
        return None
    if action.seat not in position.to_act:
        return IllegalAction(Refusal.NOT_YOUR_TURN, f"Wait for seat {position.to_act[0]}.")
    hand = position.hand if isinstance(position, View) else position.hands[action.seat]
    if action.card not in hand:
        return IllegalAction(Refusal.CARD_NOT_HELD, "Play a card from your own hand.")
    if action.card not in rules.playable(hand, position.trick):
        suit = position.trick[0].suit
        return IllegalAction(Refusal.MUST_FOLLOW_SUIT, f"Play one of your {suit}.", {"suit": suit})
    return None


def apply(state: State, action: Action) -> State:
    return step(state, action)[0]


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    if refusal := why_illegal(state, action):
        raise refusal
    if isinstance(action, Timeout):
        action = min(legal_actions(state), key=lambda play: rules.strength(play.card))
    trick = [*state.trick, action.card]
    hands = list(state.hands)
    hands[action.seat] = tuple(card for card in hands[action.seat] if card != action.card)
    next_seat = (action.seat + 1) % 4
    state = replace(state, hands=tuple(hands), plays=(*state.plays, action), to_act=(next_seat,))
    if len(trick) < 4:
        return state, (action,)

    best = rules.winning_card(trick, state.trump_card.suit)
    won = TrickWon((next_seat + trick.index(best)) % 4, rules.points(trick))
    points = tuple(state.points[side] + won.points * (side == won.seat % 2) for side in (0, 1))
    state = replace(state, points=points, to_act=(won.seat,))
    if any(hands):
        return state, (action, won)

    result = Result(points, tuple(rules.games_won(points[seat % 2]) for seat in range(4)))
    scores = tuple(a + b for a, b in zip(state.scores, result.scores, strict=True))
    state = replace(state, scores=scores, results=(*state.results, result), to_act=())
    if state.winners:
        return state, (action, won, result)
    number = state.deal_number + 1
    state = _deal(state.config, state.seed, state.deals, number, scores, state.results)
    return state, (action, won, result, Dealt(state.trump_card, state.hands))


def deal_event(state: State) -> Dealt:
    """The event that began the current deal, so that a table can announce the first one."""
    hands = (
        tuple(sorted([*hand, *(play.card for play in state.plays if play.seat == seat)]))
        for seat, hand in enumerate(state.hands)
    )
    return Dealt(state.trump_card, tuple(hands))


def view(state: State, seat: int | None) -> View:
    if seat not in (None, 0, 1, 2, 3):
        raise ConfigError(f"seat takes 0 to 3 or None, not {seat!r}.")
    return View(
        **common(state),
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        legal_actions=() if seat is None else legal_actions(state, seat),
        last_result=state.results[-1] if state.results else None,
    )


def parse_action(text: str) -> Action:
    text = " ".join(text.lower().split())
    if play := re.fullmatch(r"(-?[0-9]{1,9}) play (\S+)", text):
        return Play(int(play[1]), Card.parse(play[2]))
    if text == "timeout":
        return Timeout()
    raise FormatError(f"{text!r} is not an action. Write one such as: 1 play 7h, timeout.")


def seat_of(action: Action) -> int | None:
    return action.seat if isinstance(action, Play) else None


def locate_cards(state: State) -> dict[int | str, Sequence[Card]]:
    piles: dict[int | str, Sequence[Card]] = dict(enumerate(state.hands))
    piles["played"] = [play.card for play in state.plays]
    return piles


def transposition_key(state: State) -> Hashable:
    """Of the finished tricks, only their points matter."""
    sheet = (state.config, state.deal_number, state.scores, state.points)
    return sheet, state.trump_card.suit, state.hands, tuple(state.trick), state.to_act


def revealed(state: State, seat: int | None) -> list[Card]:
    """The harness lets a view show this card, although it is in the dealer's hand."""
    return [state.trump_card]


def timeout_action() -> Action:
    return Timeout()


def seconds_allowed(state: State) -> float | None:
    return None if state.is_over else 30


def restarts_clock(before: State, action: Action, after: State) -> bool:
    return True
