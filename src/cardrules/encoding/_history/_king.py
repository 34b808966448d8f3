"""King's current hand in order: a row for each step of the auction, and one for each card."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cardrules import king
from cardrules._core.cards import Rank, Suit

_SEATS, _TRICKS = 4, 13
_SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = {rank: number for number, rank in enumerate(Rank)}
_KINDS = (king.Pass, king.Bid, king.Accept, king.Refuse, king.Counter, king.Declare)
_STEPS = 2 * 2 * _TRICKS + 3 + 3
"""Each offer is bid and equalled, three seats pass, then counter, answer and declaration."""
_PLAYS = _SEATS * _TRICKS


class HistoryObserver:
    parts: Mapping[str, int] = {
        "auction_seats": _STEPS * _SEATS,
        "auction_kinds": _STEPS * len(_KINDS),
        "auction_offers": _STEPS,
        "declared_lead": _SEATS,
        "play_seats": _PLAYS * _SEATS,
        "play_ranks": _PLAYS * len(_RANKS),
        "play_suits": _PLAYS * len(_SUITS),
    }

    def observe(self, view: king.View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        me = view.seat or 0
        talk = [move for move in view.history if not isinstance(move, king.Play)]
        for row, move in enumerate(talk):
            parts["auction_seats"][row * _SEATS + (move.seat - me) % _SEATS] = 1
            parts["auction_kinds"][row * len(_KINDS) + _KINDS.index(type(move))] = 1
            if isinstance(move, king.Bid | king.Counter):
                sign = -1 if move.direction is king.Direction.DOWN else 1
                parts["auction_offers"][row] = sign * move.tricks / _TRICKS
        if view.declaration:
            parts["declared_lead"][(view.declaration.lead - me) % _SEATS] = 1
        plays = [move for move in view.history if isinstance(move, king.Play)]
        for row, play in enumerate(plays):
            parts["play_seats"][row * _SEATS + (play.seat - me) % _SEATS] = 1
            parts["play_ranks"][row * len(_RANKS) + _RANKS[play.card.rank]] = 1
            parts["play_suits"][row * len(_SUITS) + _SUITS[play.card.suit]] = 1


def history_observer(config: king.Config) -> HistoryObserver:
    return HistoryObserver()
