"""The ``Samplable`` protocol: deal the unseen cards in a way that fits what a seat has seen."""

import functools
import random

from . import rules
from .model import Action, State, View, common


def action_key(action: Action) -> Action:
    return action


def sample(view: View, rng: random.Random) -> State:
    """Every possible deal is equally likely: each card picks a seat by the deals that leaves."""
    seen = {*view.hand, *(play.card for play in view.plays)}
    unseen = [card for card in rules.CARDS if card not in seen]
    leads = [view.plays[i - i % 4].card.suit for i in range(len(view.plays))]
    voids = {
        (play.seat, led)
        for play, led in zip(view.plays, leads, strict=True)
        if play.card.suit is not led
    }

    def choices(i: int, room: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
        """The seats that may hold card ``i``, each with the room that is then left."""
        seats = [view.dealer] if unseen[i] == view.trump_card else range(4)
        return {
            seat: (*room[:seat], room[seat] - 1, *room[seat + 1 :])
            for seat in seats
            if room[seat] and (seat, unseen[i].suit) not in voids
        }

    @functools.cache
    def deals_left(i: int, room: tuple[int, ...]) -> int:
        if i == len(unseen):
            return 1
        return sum(deals_left(i + 1, rest) for rest in choices(i, room).values())

    hands = [list(view.hand) if seat == view.seat else [] for seat in range(4)]
    played = [play.seat for play in view.plays]
    room = tuple(10 - played.count(seat) - len(hands[seat]) for seat in range(4))
    for i, card in enumerate(unseen):
        options = choices(i, room)
        weights = [deals_left(i + 1, rest) for rest in options.values()]
        [(seat, room)] = rng.choices(list(options.items()), weights)
        hands[seat].append(card)
    return State(
        **common(view),
        seed=rng.getrandbits(256),
        deals=(),
        hands=tuple(map(tuple, hands)),
        results=(view.last_result,) if view.last_result else (),
    )
