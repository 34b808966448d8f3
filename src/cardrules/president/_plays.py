"""Which cards make a play, and all the plays that a hand can make, whatever the pile (P4, P25)."""

import functools
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

import attrs

from cardrules._core.cards import SUITS, Suit
from cardrules._core.memory import remembered
from cardrules._core.pack import NO_CARDS, CardSet, groups, once, plus, size, without
from cardrules._core.refusals import wrong_type
from cardrules.president._actions import Action, Give, Play
from cardrules.president._config import Config, pack_of, reads_suits
from cardrules.president._pack import JOKER, PresidentPack
from cardrules.president.rules import Shape

SHORTEST_SEQUENCE = 3
MOST_WILD_JOKERS = 2

SetLister: TypeAlias = Callable[[CardSet], tuple[Play, ...]]
"""From the cards of one rank that a seat holds, to the sets that it may play of them."""


class Reading(NamedTuple):
    """What a move's cards are under one config."""

    move: Play
    cards: CardSet
    shape: Shape | None
    """What the rules see, or ``None`` if the cards make no play here."""
    likeness: Hashable
    """Equal for plays that differ only in suits that do not matter."""


class Repertoire:
    """The plays that a config knows. Each is built once, and then shared."""

    def __init__(
        self, pack: PresidentPack, wild_jokers: bool, sequences: bool, reads_suits: bool
    ) -> None:
        self.pack = pack
        self.wild_jokers, self.sequences, self.reads_suits = wild_jokers, sequences, reads_suits
        self.suits_matter = sequences or reads_suits
        """Whether two cards of one rank can differ in what they are good for."""
        self.is_plain = not (self.suits_matter or pack.whole & pack.jokers)
        """Whether a play is only a rank and a count."""

    @remembered
    def read(self, move: Play) -> Reading:
        cards, shape = self.pack.set_of(move.cards), self.shape_of(move)
        if shape and not self.reads_suits:
            shape = without_suits(shape)
        likeness = (self.likeness(cards), shape)
        if shape and (
            (shape._is_wild and not self.wild_jokers) or (shape.is_sequence and not self.sequences)
        ):
            shape = None
        return Reading(move, cards, shape, likeness)

    def likeness(self, cards: CardSet) -> Hashable:
        """Equal for sets of cards that differ only in their jokers, or in suits that are alike."""
        if self.suits_matter:
            return without(cards, self.pack.jokers), size(cards)
        return self.pack.counts_by_rank(cards)

    def shape_of(self, move: Play) -> Shape | None:
        """The set or the sequence that the cards make, with each joker as its stand-in (P24)."""
        naturals = [card for card in move.cards if not card.is_joker]
        faces, count = [*naturals, *move.stand_ins], len(move.cards)
        if naturals and count - len(naturals) > MOST_WILD_JOKERS:
            return None
        suits = frozenset(card.suit for card in faces)
        strengths = sorted({self.pack.ranks.index(card.rank) for card in faces}) or [JOKER]
        is_sequence = len(strengths) > 1
        if is_sequence:
            in_a_row = count == len(strengths) == strengths[-1] - strengths[0] + 1
            if not in_a_row or count < SHORTEST_SEQUENCE or len(suits) > 1:
                return None
        ranks = self.pack.ranks[strengths[0] : strengths[-1] + 1]
        return _shared(
            Shape(
                rank=ranks[0] if ranks else None,
                strength=strengths[0],
                ranks=ranks,
                count=count,
                jokers=count - len(naturals),
                is_sequence=is_sequence,
                suits=suits,
            )
        )

    @remembered
    def play(self, seat: int, cards: CardSet, stand_ins: CardSet = NO_CARDS) -> Reading:
        named = self.pack.weakest_first
        return self.read(Play._of(seat, named(cards), named(stand_ins)))

    @remembered
    def gift(self, seat: int, cards: CardSet) -> Give:
        return Give(seat, self.pack.weakest_first(cards))

    def plays_in(self, seat: int, hand: CardSet) -> list[Reading]:
        """The sets without jokers, then jokers alone, sets with wild jokers, and sequences."""
        pack, plays = self.pack, list[Reading]()
        wild = hand & pack.jokers if self.wild_jokers else NO_CARDS
        by_rank = [hand & rank for rank in pack.of_strength if hand & rank]
        for cards in by_rank:
            plays += self.sets_in(seat, cards)
        for cards in by_rank if wild else ():
            plays += self._wild_sets(seat, without(cards, pack.jokers), wild)
        for suit in SUITS if self.sequences else ():
            plays += self._sequences(seat, suit, once(hand & pack.suits[suit]), wild)
        return plays

    @remembered
    def set_lister(self, seat: int, sizes: tuple[int, ...], distinct: bool) -> SetLister:
        """With ``distinct``, it gives only the first set of each size."""

        @functools.cache
        def sets_in(cards: CardSet) -> tuple[Play, ...]:
            return tuple(
                self.play(seat, group).move
                for count in sizes
                for group in islice(groups(cards, count), 1 if distinct else None)
            )

        return sets_in

    @remembered
    def sets_in(self, seat: int, cards: CardSet) -> tuple[Reading, ...]:
        """``cards`` are of one rank, or are jokers."""
        counts = range(1, size(cards) + 1)
        return tuple(self.play(seat, group) for n in counts for group in groups(cards, n))

    @remembered
    def _wild_sets(self, seat: int, cards: CardSet, jokers: CardSet) -> tuple[Reading, ...]:
        """``cards`` are of one rank. Each choice of stand-in is a play of its own."""
        plays = []
        for natural in self.sets_in(seat, cards):
            assert natural.shape is not None
            free = without(once(self.pack.of_strength[natural.shape.strength]), natural.cards)
            plays += [
                self.play(seat, plus(natural.cards, wild), stand_ins)
                for used in range(1, MOST_WILD_JOKERS + 1)
                for wild in groups(jokers, used)
                for stand_ins in groups(free, min(used, size(free)))
            ]
        return tuple(plays)

    @remembered
    def _sequences(
        self, seat: int, suit: Suit, cards: CardSet, jokers: CardSet
    ) -> tuple[Reading, ...]:
        """``cards`` are of one suit. A joker may also stand for a card that the seat keeps."""
        most = min(size(jokers), MOST_WILD_JOKERS)
        return tuple(
            self.play(seat, plus(without(row & cards, kept), wild), plus(gaps, kept))
            for row, gaps in self._rows(suit, cards, most)
            for used in range(size(gaps), most + 1)
            for kept in groups(row & cards, used - size(gaps))
            for wild in groups(jokers, used)
        )

    def _rows(
        self, suit: Suit, cards: CardSet, most_gaps: int
    ) -> Iterator[tuple[CardSet, CardSet]]:
        """Each row long enough for a sequence, with the few of its cards that are missing."""
        ranks = len(self.pack.ranks)
        for start in range(ranks):
            for length in range(SHORTEST_SEQUENCE, ranks - start + 1):
                row = self.pack.row(suit, start, length)
                if size(gaps := without(row, cards)) > most_gaps:
                    break
                yield row, gaps


_repertoire = functools.cache(Repertoire)


def repertoire_of(config: Config) -> Repertoire:
    return _repertoire(pack_of(config), config.wild_jokers, config.sequences, reads_suits(config))


@functools.cache
def _shared(shape: Shape) -> Shape:
    """Equal shapes as one object, which a cache compares at a glance."""
    return shape


@functools.cache
def without_suits(shape: Shape) -> Shape:
    return _shared(attrs.evolve(shape, suits=None))


def action_key(action: Action, config: Config | None = None) -> Hashable:
    """Equal for actions that differ only in their suits, or in which joker they use.

    Give the ``config`` if it may have sequences or a rule that reads suits. Suits then count.
    Elsewhere, giving away the opening card has the key of giving any other card of its rank.
    """
    if config is not None and not isinstance(config, Config):
        raise wrong_type(config, "a president.Config")
    repertoire = repertoire_of(config or _USUAL)
    if isinstance(action, Play):
        return "play", action.seat, repertoire.read(action).likeness
    if isinstance(action, Give):
        return "give", action.seat, repertoire.likeness(repertoire.pack.set_of(action.cards))
    return action


_USUAL = Config()
