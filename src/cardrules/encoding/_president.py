"""President's observation. ``docs/reference/encoding.md`` describes it, and the action ids."""

import functools
from collections.abc import Callable
from operator import attrgetter

from cardrules._core.cards import DECK, Card
from cardrules._core.options import refuse_other_options
from cardrules.encoding._president_ids import Ids, largest_gift
from cardrules.encoding._president_marks import MARK_SIZE, mark_cells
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
from cardrules.president import Config, Exchanged, Play, View
from cardrules.president._internals import (
    NATURALS,
    RANKS,
    mask_of,
    pack,
    points_by_place,
    suits_matter,
)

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
    "jokers",
    "wild_jokers",
    "sequences",
    "opening_card",
    "later_opener",
    "exchange",
    "return_weakest",
    "points",
    "target_score",
    "top_seat_answers",
    "house_rules",
)
"""The options that these ids and arrays serve."""

_SHARE_OF_DECK = fractions(len(DECK))
_SEAT_AND_PLACE = attrgetter("seat", "place")


def widest_points(config: Config) -> int:
    """The most that a seat can win or lose in a round, and at least 1."""
    return max(map(abs, points_by_place(config))) or 1


def _sizes(config: Config) -> dict[str, int]:
    players, cards = config.players, len(DECK) + config.jokers
    counts = cards if suits_matter(config) else len(RANKS) + bool(config.jokers)
    sizes = {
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
    }
    return {name: size for name, size in sizes.items() if size}


def _is_plain(config: Config) -> bool:
    """Whether a play is only a rank and a count."""
    return not (config.jokers or suits_matter(config))


class Encoder(Ids, RowObserver[View]):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.parts = _sizes(config)
        self._config, self._rotations = config, rotations(config.players)
        self._cards = _flags_by_card(config.jokers, suits_matter(config))
        self._plays = self._gifts = self._cards
        if not suits_matter(config):
            self._plays = _counts_by_rank(config.jokers, 4)
            self._gifts = _counts_by_rank(config.jokers, largest_gift(config))
        self._no_exchange = self._exchange_cells((), 0)
        self._top, self._turn = kept(self._top_cells), kept(self._turn_cells)
        self._standing = kept(self._standing_cells)

    def cells(self, view: View) -> list[Cells]:
        me, round = view.seat or 0, view._round
        from_me, hand, run = self._rotations[me], round.held(me, view._hand), round.pile.run
        played, played_by = (
            self._cards(round.pack.whole ^ round.unplayed),
            [*map(self._plays, round.played)],
        )
        top_seat = view.trick[-1].seat if view.trick else None
        places = tuple(map(_SEAT_AND_PLACE, view.finished)) if view.finished else ()
        row = [
            self._cards(hand),
            played,
            *from_me(played_by),
            self._exchange_cells(view.exchanges, me) if view._hand.moved else self._no_exchange,
            self._top(view.top),
            self._turn(
                top_seat,
                run,
                view.revolution,
                view.bound,
                view.to_give,
                view.to_act,
                view.passed,
                me,
            ),
        ]
        for size in from_me(view.hand_sizes):
            row.append(_SHARE_OF_DECK[size])
        row.append(self._standing(places, view.previous_ranking, view.scores, view.deal_number, me))
        if self._config.house_rules:
            row.append(_left_by_rules(view.reversed_for_trick, view.marks))
        return row

    def _exchange_cells(self, exchanges: tuple[Exchanged, ...], me: int) -> Cells:
        """``given`` and ``received``."""
        given = received = 0
        for exchange in exchanges:
            if exchange.cards and exchange.giver == me:
                given = mask_of(exchange.cards)
            elif exchange.cards:
                received = mask_of(exchange.cards)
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
        if _is_plain(config):
            return one_hot(len(DECK), 4 * top.strength + top.count - 1 if top else None)
        shown, count, is_sequence = 0, 0, False
        if top:
            faces = mask_of([Card(rank, suit) for rank in top.ranks for suit in top.suits])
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
    refuse_other_options(config, _OPTIONS, "encoding")
    return Encoder(config)
