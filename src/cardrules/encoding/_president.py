"""President's action ids and observation. ``docs/reference/encoding.md`` describes both."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from cardrules import president
from cardrules._core.cards import SUITS, Card
from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.options import refuse_other_options
from cardrules.president._cards import RANKS
from cardrules.president._config import points_by_place
from cardrules.president._masks import cards_of_rank
from cardrules.president._view import node_of

# The first id of each kind. A play's id is ``4 * rank + count - 1``, with ranks as in ``_masks``.
PASS = 52
GIVE_ONE = PASS + 1
GIVE_TWO = GIVE_ONE + len(RANKS)

PAIRS = tuple((low, high) for low in range(len(RANKS)) for high in range(low, len(RANKS)))
"""The ranks of each gift of two cards, in the order of their ids."""
ACTIONS = GIVE_TWO + len(PAIRS)

_STRENGTH = {rank: number for number, rank in enumerate(RANKS)}
_GIFTS = (*[(rank,) for rank in range(len(RANKS))], *PAIRS)
_GIFT_IDS = {ranks: GIVE_ONE + number for number, ranks in enumerate(_GIFTS)}

_OPTIONS = (
    "players",
    "mode",
    "rounds",
    "revolution",
    "skip_on_match",
    "four_closes",
    "strongest_closes",
    "finish_on_two_penalty",
    "pass_is_final",
    "allow_equal",
    "beat_own_play",
    "turn_seconds",
    "quick_seconds",
    "house_rules",
)
"""The options that these ids and arrays serve."""


def _ranks(cards: Iterable[Card]) -> list[int]:
    return [_STRENGTH[card.rank] for card in cards]


def _play_id(play: president.Play) -> int:
    return 4 * president.strength(play.cards[0]) + len(play.cards) - 1


def _cards(view: president.View, rank: int, count: int) -> list[Card]:
    """The lowest suits held, and then, if those are too few, the lowest of the rest."""
    cards = [card for card in view.hand if card.rank is RANKS[rank]]
    if len(cards) < count:
        cards += [card for suit in SUITS if (card := Card(RANKS[rank], suit)) not in cards]
    return cards[:count]


def sizes(players: int) -> dict[str, int]:
    return {
        "hand": 52,
        "played": 52,
        "played_by": players * 13,
        "given": 13,
        "received": 13,
        "top": 52,
        "top_seat": players,
        "run": 1,
        "revolution": 1,
        "bound": 1,
        "to_give": 2,
        "to_act": players,
        "passed": players,
        "hand_sizes": players,
        "places": players,
        "previous_places": players,
        "scores": players,
        "deals_left": 1,
    }


def _groups(ranks: Iterable[int]) -> list[int]:
    """The id of each play that cards of these ranks could make."""
    return [4 * rank + k for rank, count in Counter(ranks).items() for k in range(count)]


class Encoder:
    action_count = ACTIONS

    def __init__(self, config: president.Config) -> None:
        self.parts = sizes(config.players)

    def action_id(self, move: president.Move) -> int | None:
        if isinstance(move, president.Play):
            return (
                None
                if move._mask & ~cards_of_rank(president.strength(move.cards[0]))
                else _play_id(move)
            )
        return (
            _GIFT_IDS.get(tuple(_ranks(move.cards))) if isinstance(move, president.Give) else PASS
        )

    def action_from_id(self, view: president.View, seat: int, number: int) -> president.Move:
        if number == PASS:
            return president.Pass(seat)
        if number < PASS:
            return president.Play(seat, _cards(view, number // 4, number % 4 + 1))
        wanted = Counter(_GIFTS[number - GIVE_ONE]).items()
        return president.Give(seat, [card for rank, n in wanted for card in _cards(view, rank, n)])

    def observe(self, view: president.View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        me, players, rounds = view.seat or 0, view.config.players, view.config.rounds
        around = [(seat - me) % players for seat in range(players)]
        parts["hand"][_groups(_ranks(view.hand))] = 1
        plays = [entry for entry in view.history if isinstance(entry, president.Play)]
        parts["played"][
            _groups(president.strength(play.cards[0]) for play in plays for _ in play.cards)
        ] = 1
        for play in plays:
            parts["played_by"][13 * around[play.seat] + president.strength(play.cards[0])] += (
                len(play.cards) / 4
            )
        for exchange in view.exchanges:
            for rank in _ranks(exchange.cards or ()):
                parts["given" if exchange.giver == me else "received"][rank] += 1 / 2
        if top := view.top:
            parts["top"][_play_id(top)] = 1
            parts["top_seat"][around[top.seat]] = 1
            parts["run"][0] = node_of(view).pile.run / 4
        parts["revolution"][0] = view.revolution
        parts["bound"][0] = view.bound
        if view.to_give:
            parts["to_give"][view.to_give - 1] = 1
        parts["to_act"][[around[seat] for seat in view.to_act]] = 1
        parts["passed"][[around[seat] for seat in view.passed]] = 1
        parts["hand_sizes"][around] = [size / 52 for size in view.hand_sizes]
        for out in view.finished:
            parts["places"][around[out.seat]] = (out.place + 1) / players
        for place, seat in enumerate(view.previous_ranking):
            parts["previous_places"][around[seat]] = (place + 1) / players
        most = points_by_place(view.config)[0] * (view.deal_number + 1)
        parts["scores"][around] = [max(-1, min(total / most, 1)) for total in view.scores]
        parts["deals_left"][0] = 0 if rounds is None else 1 / (rounds - view.deal_number)


def encoder(config: president.Config) -> Encoder:
    refuse_other_options(config, _OPTIONS, "encoding")
    for rule in getattr(config, "house_rules", ()):
        if rule.reads_suits:
            raise ConfigError(f"encoding cannot serve {rule_name(rule)}, which reads suits.")
    return Encoder(config)
