"""President's observations, which ``docs/reference/encoding.md`` describes."""

import functools
import hashlib
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules._core.cards import DECK, Card, Suit
from cardrules._core.errors import ConfigError
from cardrules._core.options import refuse_other_options
from cardrules._core.pack import CardSet, every_copy, plus, singles, size, together
from cardrules.encoding._rows import (
    Cells,
    Row,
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
from cardrules.president._config import Config, pack_of, points_by_place, suits_matter
from cardrules.president._events import (
    Discarded,
    Exchanged,
    HandedOn,
    PassedOver,
    Skipped,
    TrickClosed,
)
from cardrules.president._pack import RANKS
from cardrules.president._parts.action_ids import ENCODED_OPTIONS, Ids, largest_gift
from cardrules.president._parts.masks import NATURALS
from cardrules.president._parts.outcomes import effects_under
from cardrules.president._plays import Reading, repertoire_of
from cardrules.president._round import Phase
from cardrules.president._state import View
from cardrules.president.rules import ChangeDirection, Discard, HandOn, Shape

Transfers: TypeAlias = tuple[Exchanged | HandedOn, ...]

MARK_SIZE = 32
MOVE_KINDS = SET, SEQUENCE, PASSING, GIFT = range(4)
"""The first columns of an id's features."""

_SEAT_AND_PLACE = attrgetter("seat", "place")


def widest_points(config: Config) -> int:
    """The most that a seat can win or lose in a round, and at least 1."""
    return max(map(abs, points_by_place(config))) or 1


def _has_effect(config: Config, *kinds: type) -> bool:
    return bool(config.house_rules) and not effects_under(config).isdisjoint(kinds)


def _is_plain(config: Config) -> bool:
    """Whether a play is only a rank and a count of up to four."""
    return repertoire_of(config).is_plain and config.decks == 1


def part_sizes(config: Config) -> dict[str, int]:
    """The layout of an observation, for a batch too. A part that the config lacks has size 0."""
    players, cards = config.players, len(pack_of(config).deck)
    counts = cards if suits_matter(config) else len(RANKS) + bool(config.jokers)
    return {
        "hand": cards,
        "played": cards,
        "played_by": players * counts,
        "given": counts,
        "received": counts,
        "top": cards,
        "top_count": 0 if _is_plain(config) else 1,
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
        "counterclockwise": 1 if _has_effect(config, ChangeDirection) else 0,
        "owed": 2 if _has_effect(config, HandOn, Discard) else 0,
        "handed_on": counts if _has_effect(config, HandOn) else 0,
        "handed_in": counts if _has_effect(config, HandOn) else 0,
    }


class Encoder(Ids, RowObserver[View]):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.parts = {name: cells for name, cells in part_sizes(config).items() if cells}
        self._config, self._rotations = config, rotations(config.players)
        self._cards = self._plays = self._gifts = kept(_flags(config))
        if not suits_matter(config):
            self._plays = kept(_counts(config, 4 * config.decks))
            self._gifts = kept(_counts(config, largest_gift(config)))
        self._is_plain, whole = _is_plain(config), len(DECK) * config.decks
        self._sizes = fractions(whole) + fractions(1)[1:] * config.jokers
        self._none = self._exchange((), (), 0)
        self._top, self._turn = kept(self._top_cells), kept(self._turn_cells)
        self._standing = kept(self._standing_cells)

    def action_features(self, number: int) -> Row:
        example, config = self.examples[number], self._config
        if isinstance(example, Reading):
            kind = SEQUENCE if example.move.is_sequence else SET
            cards, stand_ins = example.cards, self._pack.set_of(example.move.stand_ins)
        else:
            kind, cards, stand_ins = PASSING if example is None else GIFT, example or 0, 0
        shown = plus(cards, stand_ins)
        row = (
            one_hot(len(MOVE_KINDS), kind),
            cells([size(cards) / len(RANKS)]),
            cells([size(shown & rank) / (4 * config.decks) for rank in self._pack.of_strength]),
            self._cards(cards),
            self._cards(stand_ins) if config.jokers and config.wild_jokers else b"",
        )
        return np.frombuffer(b"".join(row), np.float32)

    def cells(self, view: View) -> list[Cells]:
        me, round = view.seat or 0, view._round
        from_me, pile, standing = self._rotations[me], round.pile, round.standing
        top = round.trick[-1] if round.trick else None
        turn = (view.bound, view.to_give, round.to_act, round.turn.passed)
        places = tuple(map(_SEAT_AND_PLACE, round.finished))
        row = [
            self._cards(round.held(me, view._hand)),
            self._cards(together((round.gone_before, *round.played))),
            *map(self._plays, from_me(round.played)),
            self._exchange(round.transfers, view._hand.moved, me)
            if view._hand.moved
            else self._none,
            _plain_top(pile.top) if self._is_plain else self._top(top),
            self._turn(top.seat if top else None, pile.run, pile.reversed, *turn, me),
            *[self._sizes[count] for count in from_me(view.hand_sizes)],
            self._standing(places, round.ranking, standing.scores, standing.deal_number, me),
        ]
        if self._config.house_rules:
            row.append(_left_by_rules(view.reversed_for_trick, pile.marks))
            row += self._effect_cells(view, me)
        return row

    def _effect_cells(self, view: View, me: int) -> list[Cells]:
        """From ``counterclockwise`` to ``handed_in``, each only if a rule has the effect."""
        round, row = view._round, []
        if "counterclockwise" in self.parts:
            row.append(cells([not view.clockwise]))
        elif not view.clockwise:
            raise unforeseen("a change of direction")
        phases = [debt.phase for debt in round.pending]
        to_hand_on, to_discard = phases.count(Phase.HAND_ON), phases.count(Phase.DISCARD)
        if "owed" in self.parts:
            row.append(cells(clipped((to_hand_on, to_discard), len(RANKS))))
        elif to_hand_on or to_discard:
            raise unforeseen("cards that are owed")
        if "handed_on" in self.parts:
            handed = gifts_of(me, round.transfers, view._hand.moved, HandedOn)
            row += [self._plays(cards & self._pack.whole) for cards in handed]  # One may come back.
        elif to_hand_on:
            raise unforeseen("cards that are handed on")
        return row

    def _exchange(self, transfers: Transfers, moved: tuple[int, ...], me: int) -> Cells:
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
        top = play and self._repertoire.shape_of(play)
        shown = self._pack.set_of(play.cards + play.stand_ins if play else ())
        kind = cells([bool(top and top.is_sequence)]) if self._config.sequences else b""
        return self._cards(shown) + cells([top.count / len(RANKS) if top else 0]) + kind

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


def unforeseen(what: str) -> ConfigError:
    return ConfigError(
        f"encoding has no part for {what} under these house rules. It adds one if a rule gives "
        "that effect to some opening, or to a plain set that answers one."
    )


def gifts_of(
    seat: int, transfers: Transfers, moved: tuple[CardSet, ...], kind: type = Exchanged
) -> tuple[CardSet, CardSet]:
    """The cards that a seat gave, and those that it received. ``moved`` is from its ``Hand``."""
    given = received = 0
    own = [it for it in transfers if seat in (it.giver, it.receiver)]
    for transfer, cards in zip(own, moved, strict=False):  # A spectator knows of none.
        if type(transfer) is kind and transfer.giver == seat:
            given = plus(given, cards)
        elif type(transfer) is kind:
            received = plus(received, cards)
    return given, received


@kept
def _left_by_rules(reversed_for_trick: bool, marks: frozenset[str]) -> Cells:
    return cells([reversed_for_trick, *mark_cells(marks)])


def _flags(config: Config) -> Callable[[CardSet], Cells]:
    """Four flags a rank for each deck, and then one a joker.

    They fill from the left unless they stand for suits, and the first deck's before the second's.
    """
    pack, by_suit = pack_of(config), suits_matter(config)
    if config.decks == 1:
        return _flags_of_one_deck(config.jokers, by_suit)
    if by_suit:
        flags = [(every_copy(card), deck) for deck in range(2) for card in singles(NATURALS)]
    else:
        ranks = pack.of_strength[:-1]
        flags = [(rank, 4 * deck + n) for deck in range(2) for rank in ranks for n in range(4)]
    flags += [(pack.jokers, n) for n in range(config.jokers)]
    return lambda cards: cells([size(cards & kind) > fewer for kind, fewer in flags])


def _counts(config: Config, over: int) -> Callable[[CardSet], Cells]:
    """A count for each rank. Any jokers are one more rank."""
    if config.decks == 1:
        return _counts_of_one_deck(config.jokers, over)
    counts, ranks = pack_of(config).counts_by_rank, len(RANKS) + bool(config.jokers)
    return lambda cards: cells(clipped(counts(cards)[:ranks], over))


@functools.cache
def _flags_of_one_deck(jokers: int, by_suit: bool) -> Callable[[CardSet], Cells]:
    return mask_cells(
        lambda cards: [cards >> n & 1 if by_suit else cards.bit_count() > n for n in range(4)],
        lambda cards: [cards.bit_count() > n for n in range(jokers)],
    )


@functools.cache
def _counts_of_one_deck(jokers: int, over: int) -> Callable[[CardSet], Cells]:
    return mask_cells(
        lambda cards: [cards.bit_count() / over],
        lambda cards: [cards.bit_count() / over] if jokers else [],
    )


def encoder(config: Config) -> Encoder:
    refuse_other_options(config, ENCODED_OPTIONS, "encoding")
    return Encoder(config)


@kept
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


class HistoryObserver:
    """The current round in order: a row for each play, with what followed it.

    A row counts a play's cards by rank, so it holds a sequence as well as a set. It has suits only
    where they matter. Elsewhere an id plays the lowest suits held, so a suit would give away
    which others the seat lacks.
    """

    def __init__(self, config: Config) -> None:
        self._players, pack = config.players, pack_of(config)
        self._ranks = {rank: number for number, rank in enumerate(pack.ranks)}
        self._decks = config.decks
        hands_on, discards = _has_effect(config, HandOn), _has_effect(config, Discard)
        jokers, has_suits = config.jokers, suits_matter(config)
        has_stand_ins = jokers and config.wild_jokers
        widths = {
            "play_seats": config.players,
            "play_ranks": len(RANKS),
            "play_suits": len(_SUITS) if has_suits else 0,
            "play_jokers": 1 if jokers else 0,
            "stand_in_ranks": len(RANKS) if has_stand_ins else 0,
            "stand_in_suits": len(_SUITS) if has_stand_ins and has_suits else 0,
            "handed_to": config.players if hands_on else 0,
            "handed_ranks": len(RANKS) if hands_on else 0,
            "handed_suits": len(_SUITS) if hands_on and has_suits else 0,
            "handed_jokers": 1 if hands_on and jokers else 0,
            "discard_ranks": len(RANKS) if discards else 0,
            "discard_suits": len(_SUITS) if discards and has_suits else 0,
            "discard_jokers": 1 if discards and jokers else 0,
            "then_passed": config.players,
            "then_skipped": config.players,
            "then_passed_over": config.players if config.house_rules else 0,
            "then_closed": 1,
        }
        self._plays = len(pack.deck)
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
                self._mark_cards(tables, "play", row, entry.cards)
                self._mark_cards(tables, "stand_in", row, entry.stand_ins)
            elif isinstance(entry, HandedOn):
                self._mark_cards(tables, "handed", row, entry.cards)
                cell = row, (entry.receiver - me) % self._players
                tables["handed_to"][cell] = min(tables["handed_to"][cell] + 1 / len(RANKS), 1)
            elif isinstance(entry, Discarded):
                self._mark_cards(tables, "discard", row, entry.cards)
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
        self,
        tables: Mapping[str, NDArray[np.float32]],
        kind: str,
        row: int,
        cards: Iterable[Card] | None,
    ) -> None:
        if cards != () and f"{kind}_ranks" not in tables:
            raise unforeseen("cards that move after a play")
        for card in cards or ():
            if card.is_joker:
                tables[f"{kind}_jokers"][row] += 1 / (2 * self._decks)
                continue
            tables[f"{kind}_ranks"][row, self._ranks[card.rank]] += 1 / (4 * self._decks)
            if f"{kind}_suits" in tables:
                tables[f"{kind}_suits"][row, _SUITS[card.suit]] = 1


def history_observer(config: Config) -> HistoryObserver:
    return HistoryObserver(config)
