"""President's current round in order: a row for each play, with what followed it.

A row counts a play's cards by rank, so it holds a sequence as well as a set. It has suits only
where they matter. Elsewhere an id plays the lowest suits held, so a suit would give away
which others the seat lacks.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from cardrules import president
from cardrules._core.cards import DECK, Card, Suit
from cardrules.president._internals import RANKS, suits_matter

_SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = {rank: number for number, rank in enumerate(RANKS)}


class HistoryObserver:
    def __init__(self, config: president.Config) -> None:
        self._players = config.players
        jokers, has_suits = config.jokers, suits_matter(config)
        has_stand_ins = jokers and config.wild_jokers
        widths = {
            "play_seats": config.players,
            "play_ranks": len(_RANKS),
            "play_suits": len(_SUITS) if has_suits else 0,
            "play_jokers": 1 if jokers else 0,
            "stand_in_ranks": len(_RANKS) if has_stand_ins else 0,
            "stand_in_suits": len(_SUITS) if has_stand_ins and has_suits else 0,
            "then_passed": config.players,
            "then_skipped": config.players,
            "then_passed_over": config.players if config.house_rules else 0,
            "then_closed": 1,
        }
        self._plays = len(DECK) + jokers
        self.parts = {name: self._plays * width for name, width in widths.items() if width}

    def observe(self, view: president.View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        tables = {name: parts[name].reshape(self._plays, -1) for name in self.parts}
        me, row, passes = view.seat or 0, -1, 0
        for entry in view.history:
            if isinstance(entry, president.TrickClosed):
                tables["then_closed"][row] = 1
            elif isinstance(entry, president.Play):
                row, passes = row + 1, 0
                tables["play_seats"][row, (entry.seat - me) % self._players] = 1
                plain = [card for card in entry.cards if not card.is_joker]
                _mark_cards(tables, "play", row, plain)
                if jokers := len(entry.cards) - len(plain):
                    tables["play_jokers"][row] = jokers / 2
                    _mark_cards(tables, "stand_in", row, entry.stand_ins)
            elif isinstance(entry, president.Pass):
                passes += 1
                tables["then_passed"][row, (entry.seat - me) % self._players] = (
                    passes / self._players
                )
            elif isinstance(entry, president.Skipped):
                tables["then_skipped"][row, (entry.seat - me) % self._players] = 1
            elif isinstance(entry, president.PassedOver):
                tables["then_passed_over"][row, (entry.seat - me) % self._players] = 1


def _mark_cards(
    tables: Mapping[str, NDArray[np.float32]], kind: str, row: int, cards: Iterable[Card]
) -> None:
    for card in cards:
        tables[f"{kind}_ranks"][row, _RANKS[card.rank]] += 1 / 4
        if f"{kind}_suits" in tables:
            tables[f"{kind}_suits"][row, _SUITS[card.suit]] = 1


def history_observer(config: president.Config) -> HistoryObserver:
    return HistoryObserver(config)
