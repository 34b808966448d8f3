"""What the heuristic reads from the rulings: a hand's groups, and what can answer a play."""

import functools
from itertools import islice
from typing import NamedTuple

from cardrules._core.bits import lowest_bit, set_bits
from cardrules._core.pack import groups
from cardrules.president._pack import JOKER
from cardrules.president._parts.heuristic.judgement import Outlook, sets_up_to
from cardrules.president._parts.masks import (
    BOTH_JOKERS,
    NATURALS,
    cards_of_rank,
    pack,
    ranks_with,
    sets_in,
)
from cardrules.president._parts.outcomes import Outcome, outcome_of
from cardrules.president._plays import SHORTEST_SEQUENCE
from cardrules.president._rulebook import Rulebook
from cardrules.president.rules import Pile

_kept = functools.lru_cache(maxsize=1 << 13)
_sets_in, _sets_up_to = _kept(sets_in), _kept(sets_up_to)


@_kept
def groups_in(hand: int, sequences: bool) -> tuple[int, ...]:
    """The hand as few plays: any sequences that save one, the sets, and each joker apart."""
    cards = hand & NATURALS
    ranks = ranks_with(cards, 1)
    best, most_saved = 0, 0
    for start in set_bits(_starts(cards, SHORTEST_SEQUENCE) if sequences else 0):
        length = SHORTEST_SEQUENCE
        while (row := sequence(start, length)) & cards == row:
            saved = (ranks ^ ranks_with(cards ^ row, 1)).bit_count() - 1
            if saved > most_saved:
                best, most_saved = row, saved
            length += 1
    if best:
        return (best, *groups_in(hand ^ best, sequences))
    sets = [cards & 15 << club for club in set_bits(ranks)]
    return (*sets, *[1 << joker for joker in set_bits(hand & BOTH_JOKERS)])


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


class _Answers(NamedTuple):
    """The plays without wild jokers that may be put on a pile."""

    sets: int
    """As ``sets_in`` gives them."""
    cards: int
    """The cards that are in any of those sets, which matters if a rule reads suits."""
    starts: int
    """The lowest card of each sequence."""


@_kept
def _answers(rulebook: Rulebook, pile: Pile) -> _Answers:
    def is_legal(cards: int) -> bool:
        shape = rulebook.repertoire.play(0, cards).shape
        return shape is not None and not rulebook.objection(pile, shape, False)

    top = pile.top
    assert top is not None
    sets = cards = starts = 0
    for strength in range(JOKER + 1):
        of_the_rank = cards_of_rank(strength) & pack(pile.config.jokers)
        for count in (1, 2, 3, 4):
            by_suit = rulebook.repertoire.reads_suits and count == top.count
            for group in islice(groups(of_the_rank, count), None if by_suit else 1):
                if is_legal(group):
                    sets |= 1 << 4 * strength + count - 1
                    cards |= group if by_suit else of_the_rank
    for start in set_bits(_starts(NATURALS, top.count) if top.is_sequence else 0):
        if is_legal(sequence(start, top.count)):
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
        sets &= _sets_up_to(most)
        threats = (sets & _sets_in(others & cards)).bit_count()
        if starts and count <= most:
            threats += (starts & _starts(others, count)).bit_count()
        if others > NATURALS and count > 1 and pile.config.wild_jokers:
            threats += bool(sets or (starts and count <= most))
    return Outlook(count, threats, outcome.skips, outcome.binds, turns, outcome.fouls)


def prized_in(rulebook: Rulebook, opening: Pile, hand: int) -> int:
    """The cards to keep in an exchange: jokers, sequences, and those that close a trick alone."""
    prized = hand & BOTH_JOKERS
    for group in groups_in(hand, opening.config.sequences):
        is_sequence = group & ~cards_of_rank(lowest_bit(group) // 4)
        if is_sequence or lead_of(rulebook, opening.revolution, group & -group).closes:
            prized |= group
    return prized
