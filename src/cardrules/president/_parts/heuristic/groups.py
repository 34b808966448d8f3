"""What the heuristic reads from the rulings: a hand's groups, and what can answer a play."""

import functools
from typing import NamedTuple

from cardrules._core.bits import lowest_bit, set_bits
from cardrules._core.pack import every_copy, groups, once, singles, size, weakest, without
from cardrules.president._pack import JOKER, PresidentPack
from cardrules.president._parts.heuristic.judgement import Outlook
from cardrules.president._parts.masks import BOTH_JOKERS, NATURALS, cards_of_rank, ranks_with
from cardrules.president._parts.outcomes import Outcome, outcome_of
from cardrules.president._plays import SHORTEST_SEQUENCE, Repertoire
from cardrules.president._rulebook import Rulebook
from cardrules.president.rules import Pile, Shape

_kept = functools.lru_cache(maxsize=1 << 13)
_JOKERS = every_copy(BOTH_JOKERS)
_STRENGTHS = JOKER + 1


@_kept
def groups_in(hand: int, sequences: bool) -> tuple[int, ...]:
    """The hand as few plays: any sequences that save one, the sets, and each joker apart."""
    cards = hand & NATURALS
    ranks = ranks_with(cards, 1)
    best, most_saved = 0, 0
    for start in set_bits(_starts(cards, SHORTEST_SEQUENCE) if sequences else 0):
        length = SHORTEST_SEQUENCE
        while (row := sequence(start, length)) & cards == row:
            saved = (ranks ^ ranks_with(without(hand, row) & NATURALS, 1)).bit_count() - 1
            if saved > most_saved:
                best, most_saved = row, saved
            length += 1
    if best:
        return (best, *groups_in(without(hand, best), sequences))
    sets = [hand & every_copy(15 << club) for club in set_bits(ranks)]
    return (*sets, *singles(hand & _JOKERS))


def _starts(cards: int, length: int) -> int:
    """The lowest card of each sequence of that length."""
    starts = cards = cards & NATURALS
    for step in range(1, length):
        starts &= cards >> 4 * step
    return starts


def sequence(lowest: int, length: int) -> int:
    """The cards of one suit from the bit ``lowest`` upwards."""
    return ((1 << 4 * length) - 1) // 15 << lowest


@_kept
def lead_of(rulebook: Rulebook, revolution: bool, group: int) -> Outcome:
    shape = rulebook.repertoire.play(0, group).shape
    outcome = shape and outcome_of(rulebook, rulebook.empty_pile(revolution), shape)
    assert outcome is not None  # An opener may make any play.
    return outcome


def _set_bit(strength: int, count: int) -> int:
    """A set's bit in a mask of sets, where the smaller ones come first."""
    return 1 << _STRENGTHS * (count - 1) + strength


@_kept
def _sets_in(pack: PresidentPack, cards: int) -> int:
    counts = enumerate(pack.counts_by_rank(cards))
    return sum([_set_bit(strength, n + 1) for strength, count in counts for n in range(count)])


class _Answers(NamedTuple):
    """The plays without wild jokers that may be put on a pile, jumps included."""

    sets: int
    """As a mask of sets."""
    cards: int
    """If a rule reads suits, the cards that are in any of those sets. Otherwise the pack."""
    starts: int
    """The lowest card of each sequence."""


@_kept
def _plain_sets(repertoire: Repertoire, by_suit: int) -> dict[Shape | None, tuple[int, int]]:
    """Each set's bit and cards, by its shape. Only sets of the size ``by_suit`` differ by suit."""
    found: dict[Shape | None, tuple[int, int]] = {}
    for strength, rank in enumerate(repertoire.pack.of_strength):
        held = rank & repertoire.pack.whole
        for count in range(1, size(held) + 1):
            for group in groups(held, count) if count == by_suit else [weakest(held, count)]:
                shape = repertoire.play(0, group).shape
                cards = every_copy(group) if count == by_suit and strength != JOKER else held
                found[shape] = _set_bit(strength, count), cards
    return found


@_kept
def _answers(rulebook: Rulebook, pile: Pile) -> _Answers:
    top, repertoire, is_legal = pile.top, rulebook.repertoire, rulebook.answers(pile, False)
    assert top is not None
    sets, cards, starts = 0, 0 if repertoire.reads_suits else repertoire.pack.whole, 0
    for shape, (bit, used) in _plain_sets(repertoire, top.count * repertoire.reads_suits).items():
        if is_legal(shape) or pile._is_jump(shape):
            sets, cards = sets | bit, cards | used
    for start in set_bits(_starts(NATURALS, top.count) if top.is_sequence else 0):
        if is_legal(repertoire.play(0, sequence(start, top.count)).shape):
            starts |= 1 << start
    return _Answers(sets, cards, starts)


def outlook_of(
    rulebook: Rulebook, before: Pile, outcome: Outcome, others: int, most: int
) -> Outlook:
    """``others`` are the cards that the rivals may hold, and ``most`` is their largest hand."""
    pile, threats = outcome.pile, 0
    assert pile.top is not None
    count, turns = pile.top.count, pile.revolution != before.revolution
    if not outcome.closes:
        sets, cards, starts = _answers(rulebook, pile)
        sets &= _set_bit(0, most + 1) - 1
        threats = (sets & _sets_in(rulebook.repertoire.pack, others & cards)).bit_count()
        if starts and count <= most:
            threats += (starts & _starts(others, count)).bit_count()
        if others & _JOKERS and count > 1 and pile.config.wild_jokers:
            threats += bool(sets or (starts and count <= most))
    return Outlook(count, threats, outcome.skips, outcome.binds, turns, outcome.fouls)


def prized_in(rulebook: Rulebook, opening: Pile, hand: int) -> int:
    """The cards to keep in an exchange: jokers, sequences, and those that close a trick alone."""
    prized = hand & _JOKERS
    for group in groups_in(hand, opening.config.sequences):
        is_sequence = once(group) & ~cards_of_rank(lowest_bit(group) // 4)
        if is_sequence or lead_of(rulebook, opening.revolution, group & -group).closes:
            prized |= group
    return prized
