"""President's observation. ``docs/reference/encoding.md`` describes it, and the action ids."""

import functools
from collections.abc import Callable

from cardrules._core.cards import DECK, JOKERS, Card
from cardrules._core.options import refuse_other_options
from cardrules.encoding._president_ids import ACTIONS as ACTIONS
from cardrules.encoding._president_ids import GIVE_ONE as GIVE_ONE
from cardrules.encoding._president_ids import GIVE_TWO as GIVE_TWO
from cardrules.encoding._president_ids import PAIRS as PAIRS
from cardrules.encoding._president_ids import PASS as PASS
from cardrules.encoding._president_ids import Ids, largest_gift
from cardrules.encoding._president_marks import MARK_SIZE, mark_cells
from cardrules.encoding._rows import (
    Cells,
    RowObserver,
    Tally,
    cells,
    clipped,
    fractions,
    kept,
    mask_cells,
    one_hot,
    rotations,
    seat_flags,
)
from cardrules.president import Config, HistoryEntry, Play, View
from cardrules.president._cards import RANKS, mask_of
from cardrules.president._config import points_by_place, suits_matter
from cardrules.president._masks import JOKER, NATURALS, pack
from cardrules.president._shapes import WITHOUT_SUITS, shape_of
from cardrules.president.rules._pile import run_after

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

_BIT = [mask_of([card]) for card in DECK + JOKERS]
_SHARE_OF_DECK = fractions(len(DECK), len(DECK))
_FLAG = fractions(1, 1)
_LONGEST_RUN = 4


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
        self._to_give = [one_hot(largest_gift(config), size - 1) for size in range(4)]
        self._played = Tally((0,) * config.players, _add_plays)
        self._top, self._standing = kept(self._top_cells), kept(self._standing_cells)

    def cells(self, view: View) -> tuple[Cells, ...]:
        me, players, trick = view.seat or 0, self._config.players, view.trick
        from_me, played = self._rotations[me], self._played.of(view.history)
        hand = given = received = 0
        for card in view.hand:
            hand |= _BIT[card._index]
        for exchange in view.exchanges:
            if exchange.cards and exchange.giver == me:
                given = mask_of(exchange.cards)
            elif exchange.cards:
                received = mask_of(exchange.cards)
        places = tuple([(out.seat, out.place) for out in view.finished]) if view.finished else ()
        return (
            self._cards(hand),
            self._cards(sum(played)),
            *map(self._plays, from_me(played)),
            self._gifts(given),
            self._gifts(received),
            self._top(trick[-1]._shape if trick else None),
            one_hot(players, (trick[-1].seat - me) % players if trick else None),
            _run(*[play._shape & WITHOUT_SUITS for play in trick[-_LONGEST_RUN:]]),
            _FLAG(view.revolution),
            _FLAG(view.bound),
            self._to_give[view.to_give],
            seat_flags(view.to_act, players, me),
            seat_flags(view.passed, players, me),
            *map(_SHARE_OF_DECK, from_me(view.hand_sizes)),
            self._standing(places, view.previous_ranking, view.scores, view.deal_number, me),
            _left_by_rules(view.reversed_for_trick, view.marks)
            if self._config.house_rules
            else b"",
        )

    def _top_cells(self, key: int | None) -> Cells:
        """``top``, ``top_count`` and ``top_is_sequence``, from the key of the top play's shape."""
        config, top = self._config, None if key is None else shape_of(key, True)
        if _is_plain(config):
            return one_hot(len(DECK), 4 * top.strength + top.count - 1 if top else None)
        shown, count, is_sequence = 0, 0, False
        if top:
            faces = mask_of([Card(rank, suit) for rank in top.ranks for suit in top.suits])
            jokers = pack(top.jokers) ^ NATURALS
            shown, count, is_sequence = faces | jokers, top.count, top.is_sequence
        kind = _FLAG(is_sequence) if config.sequences else b""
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


def _add_plays(played: tuple[int, ...], entries: tuple[HistoryEntry, ...]) -> tuple[int, ...]:
    """The mask of the cards that each seat has played."""
    masks = list(played)
    for entry in entries:
        if type(entry) is Play:
            masks[entry.seat] |= entry._mask
    return tuple(masks)


@kept
def _run(*keys: int) -> Cells:
    top, run = None, 0
    for key in keys:
        play = shape_of(key, False)
        top, run = play, run_after(top, run, play)
    return cells([run / _LONGEST_RUN])


@kept
def _left_by_rules(reversed_for_trick: bool, marks: frozenset[str]) -> Cells:
    return cells([reversed_for_trick, *mark_cells(marks)])


@functools.cache
def _flags_by_card(jokers: int, by_suit: bool) -> Callable[[int], Cells]:
    """Four flags a rank, and one a joker. They fill from the left unless they stand for suits."""

    def flags(strength: int, cards: int) -> list[float]:
        if by_suit and strength != JOKER:
            return [cards >> suit & 1 for suit in range(4)]
        return [cards.bit_count() > n for n in range(jokers if strength == JOKER else 4)]

    return _rank_by_rank(flags)


@functools.cache
def _counts_by_rank(jokers: int, over: int) -> Callable[[int], Cells]:
    """A count for each rank. Any jokers are one more rank."""
    return _rank_by_rank(
        lambda strength, cards: [cards.bit_count() / over] if jokers or strength != JOKER else []
    )


def _rank_by_rank(values: Callable[[int, int], list[float]]) -> Callable[[int], Cells]:
    """Each byte of a mask holds two ranks."""
    return mask_cells(lambda at, byte: values(2 * at, byte & 15) + values(2 * at + 1, byte >> 4))


def encoder(config: Config) -> Encoder:
    refuse_other_options(config, _OPTIONS, "encoding")
    return Encoder(config)
