"""President's observations, which ``docs/reference/encoding.md`` describes."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from cardrules._core.cards import DECK, Card, Suit
from cardrules._core.options import refuse_other_options
from cardrules._core.pack import size
from cardrules.encoding._rows import (
    Cells,
    RowObserver,
    cells,
    clipped,
    fractions,
    kept,
    mask_cells,
    one_hot,
    rotations,
    seat_flags,
)
from cardrules.president._actions import Pass, Play
from cardrules.president._config import Config, points_by_place, suits_matter
from cardrules.president._events import Exchanged, PassedOver, Skipped, TrickClosed
from cardrules.president._pack import RANKS
from cardrules.president._parts.action_ids import ENCODED_OPTIONS, Ids, largest_gift
from cardrules.president._parts.masks import NATURALS, pack
from cardrules.president._plays import repertoire_of
from cardrules.president._state import View
from cardrules.president.rules import Shape

MARK_SIZE = 32

_SHARE_OF_DECK = fractions(len(DECK))
_SEAT_AND_PLACE = attrgetter("seat", "place")


def widest_points(config: Config) -> int:
    """The most that a seat can win or lose in a round, and at least 1."""
    return max(map(abs, points_by_place(config))) or 1


def part_sizes(config: Config) -> dict[str, int]:
    """The layout of an observation, for a batch too. A part that the config lacks has size 0."""
    players, cards = config.players, len(DECK) + config.jokers
    counts = cards if suits_matter(config) else len(RANKS) + bool(config.jokers)
    return {
        "hand": cards,
        "played": cards,
        "played_by": players * counts,
        "given": counts,
        "received": counts,
        "top": cards,
        "top_count": 0 if repertoire_of(config).is_plain else 1,
        "top_is_sequence": 1 if config.sequences else 0,
        "top_seat": players,
        "run": 1,
        "revolution": 1,
        "bound": 1,
        "to_give": largest_gift(config),
        "to_act": players,
        "passed": players,
        "hand_sizes": players,
        "places": players,
        "previous_places": players,
        "scores": players,
        "deals_left": 1,
        "to_target": players if config.target_score else 0,
        "reversed_for_trick": 1 if config.house_rules else 0,
        "marks": MARK_SIZE if config.house_rules else 0,
    }


class Encoder(Ids, RowObserver[View]):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.parts = {name: cells for name, cells in part_sizes(config).items() if cells}
        self._config, self._rotations = config, rotations(config.players)
        self._cards = kept(_flags_by_card(config.jokers, suits_matter(config)))
        self._plays = self._gifts = self._cards
        if not suits_matter(config):
            self._plays = kept(_counts_by_rank(config.jokers, 4))
            self._gifts = kept(_counts_by_rank(config.jokers, largest_gift(config)))
        self._none = self._exchange((), (), 0)
        self._top, self._turn = kept(self._top_cells), kept(self._turn_cells)
        self._standing = kept(self._standing_cells)

    def cells(self, view: View) -> list[Cells]:
        me, round = view.seat or 0, view._round
        from_me, pile, standing = self._rotations[me], round.pile, round.standing
        top = round.trick[-1] if round.trick else None
        turn = (view.bound, view.to_give, round.to_act, round.turn.passed)
        places = tuple(map(_SEAT_AND_PLACE, round.finished))
        row = [
            self._cards(round.held(me, view._hand)),
            self._cards(sum(round.played, round.gone_before)),
            *map(self._plays, from_me(round.played)),
            self._exchange(round.transfers, view._hand.moved, me)
            if view._hand.moved
            else self._none,
            _plain_top(pile.top) if self._repertoire.is_plain else self._top(top),
            self._turn(top.seat if top else None, pile.run, pile.reversed, *turn, me),
            *from_me(
                [
                    _SHARE_OF_DECK[n - size(out)]
                    for n, out in zip(round.owned, round.played, strict=True)
                ]
            ),
            self._standing(places, round.ranking, standing.scores, standing.deal_number, me),
        ]
        if self._config.house_rules:
            row.append(_left_by_rules(view.reversed_for_trick, pile.marks))
        return row

    def _exchange(self, transfers: tuple[Exchanged, ...], moved: tuple[int, ...], me: int) -> Cells:
        """``given`` and ``received``."""
        given, received = gifts_of(me, transfers, moved)
        return self._gifts(given) + self._gifts(received)

    def _turn_cells(
        self,
        top_seat: int | None,
        run: int,
        revolution: bool,
        bound: bool,
        to_give: int,
        to_act: tuple[int, ...],
        passed: tuple[int, ...],
        me: int,
    ) -> Cells:
        """From ``top_seat`` to ``passed``."""
        players = self._config.players
        return (
            one_hot(players, None if top_seat is None else (top_seat - me) % players)
            + cells([run / 4, revolution, bound])
            + one_hot(self.parts["to_give"], to_give - 1)
            + seat_flags(to_act, players, me)
            + seat_flags(passed, players, me)
        )

    def _top_cells(self, play: Play | None) -> Cells:
        """``top``, ``top_count`` and ``top_is_sequence``."""
        config, top = self._config, play and self._repertoire.shape_of(play)
        shown, count, is_sequence = 0, 0, False
        if top:
            faces = self._repertoire.pack.set_of(
                [Card(rank, suit) for rank in top.ranks for suit in top.suits]
            )
            jokers = pack(top.jokers) ^ NATURALS
            shown, count, is_sequence = faces | jokers, top.count, top.is_sequence
        kind = cells([is_sequence]) if config.sequences else b""
        return self._cards(shown) + cells([count / len(RANKS)]) + kind

    def _standing_cells(
        self,
        finished: tuple[tuple[int, int], ...],
        ranking: tuple[int, ...],
        scores: tuple[int, ...],
        deal_number: int,
        me: int,
    ) -> Cells:
        """From ``places`` to ``to_target``."""
        config, seats = self._config, self._rotations[me](range(len(scores)))
        values: list[float] = []
        for places in (dict(finished), {seat: place for place, seat in enumerate(ranking)}):
            values += [(places.get(seat, -1) + 1) / len(seats) for seat in seats]
        totals = [scores[seat] for seat in seats]
        values += clipped(totals, widest_points(config) * (deal_number + 1))
        values.append(0 if config.rounds is None else 1 / (config.rounds - deal_number))
        if config.target_score:
            values += clipped(totals, config.target_score)
        return cells(values)


def _plain_top(top: Shape | None) -> Cells:
    """``top``, where a play is only a rank and a count."""
    return one_hot(len(DECK), 4 * top.strength + top.count - 1 if top else None)


def gifts_of(
    seat: int, transfers: tuple[Exchanged, ...], moved: tuple[int, ...]
) -> tuple[int, int]:
    """The cards that a seat gave, and those that it received. ``moved`` is from its ``Hand``."""
    given, received, cards = 0, 0, iter(moved)
    for transfer in transfers:
        if transfer.giver == seat:
            given |= next(cards, 0)
        elif transfer.receiver == seat:
            received |= next(cards, 0)
    return given, received


@kept
def _left_by_rules(reversed_for_trick: bool, marks: frozenset[str]) -> Cells:
    return cells([reversed_for_trick, *mark_cells(marks)])


@functools.cache
def _flags_by_card(jokers: int, by_suit: bool) -> Callable[[int], Cells]:
    """Four flags a rank, and one a joker. They fill from the left unless they stand for suits."""
    return mask_cells(
        lambda cards: [cards >> n & 1 if by_suit else cards.bit_count() > n for n in range(4)],
        lambda cards: [cards.bit_count() > n for n in range(jokers)],
    )


@functools.cache
def _counts_by_rank(jokers: int, over: int) -> Callable[[int], Cells]:
    """A count for each rank. Any jokers are one more rank."""
    return mask_cells(
        lambda cards: [cards.bit_count() / over],
        lambda cards: [cards.bit_count() / over] if jokers else [],
    )


def encoder(config: Config) -> Encoder:
    refuse_other_options(config, ENCODED_OPTIONS, "encoding")
    return Encoder(config)


def mark_cells(marks: frozenset[str]) -> tuple[float, ...]:
    """The mean of the marks' patterns, or zeros if there are none.

    A rule may leave any name, so no list of them is known when the layout is fixed. Each name has a
    pattern of signs instead, drawn from its hash, which is the same in every process and config.
    """
    patterns = [_pattern(name) for name in marks] or [[0] * MARK_SIZE]
    return tuple(sum(signs) / len(patterns) for signs in zip(*patterns, strict=True))


def _pattern(name: str) -> list[int]:
    digest = hashlib.sha256(name.encode()).digest()
    return [1 if byte & 1 else -1 for byte in digest[:MARK_SIZE]]


_SUITS = {suit: number for number, suit in enumerate(Suit)}
_RANKS = {rank: number for number, rank in enumerate(RANKS)}


class HistoryObserver:
    """The current round in order: a row for each play, with what followed it.

    A row counts a play's cards by rank, so it holds a sequence as well as a set. It has suits only
    where they matter. Elsewhere an id plays the lowest suits held, so a suit would give away
    which others the seat lacks.
    """

    def __init__(self, config: Config) -> None:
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

    def observe(self, view: View, parts: Mapping[str, NDArray[np.float32]]) -> None:
        tables = {name: parts[name].reshape(self._plays, -1) for name in self.parts}
        me, row, passes = view.seat or 0, -1, 0
        for entry in view.history:
            if isinstance(entry, TrickClosed):
                tables["then_closed"][row] = 1
            elif isinstance(entry, Play):
                row, passes = row + 1, 0
                tables["play_seats"][row, (entry.seat - me) % self._players] = 1
                plain = [card for card in entry.cards if not card.is_joker]
                _mark_cards(tables, "play", row, plain)
                if jokers := len(entry.cards) - len(plain):
                    tables["play_jokers"][row] = jokers / 2
                    _mark_cards(tables, "stand_in", row, entry.stand_ins)
            elif isinstance(entry, Pass):
                passes += 1
                tables["then_passed"][row, (entry.seat - me) % self._players] = (
                    passes / self._players
                )
            elif isinstance(entry, Skipped):
                tables["then_skipped"][row, (entry.seat - me) % self._players] = 1
            elif isinstance(entry, PassedOver):
                tables["then_passed_over"][row, (entry.seat - me) % self._players] = 1


def _mark_cards(
    tables: Mapping[str, NDArray[np.float32]], kind: str, row: int, cards: Iterable[Card]
) -> None:
    for card in cards:
        tables[f"{kind}_ranks"][row, _RANKS[card.rank]] += 1 / 4
        if f"{kind}_suits" in tables:
            tables[f"{kind}_suits"][row, _SUITS[card.suit]] = 1


def history_observer(config: Config) -> HistoryObserver:
    return HistoryObserver(config)
