"""A ruling in brief, for the heuristic, arrays and kernels, which do not run its effects."""

import functools
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from cardrules._core.cards import SUITS
from cardrules._core.memory import kept_by_config
from cardrules._core.pack import weakest, without
from cardrules.president._config import Config, Mode
from cardrules.president._parts.masks import cards_of_rank
from cardrules.president._plays import Repertoire
from cardrules.president._rulebook import Rulebook, Ruling, rulebook_of
from cardrules.president.rules import (
    Bind,
    ChangeDirection,
    Close,
    Discard,
    HandOn,
    Pile,
    Shape,
    Skip,
)

_kept = functools.lru_cache(maxsize=1 << 14)


class Outcome(NamedTuple):
    """What a legal play leads to."""

    pile: Pile
    """With the play on top, even if the play closes the trick."""
    closes: bool = False
    skips: int = 0
    binds: bool = False
    turns_round: bool = False
    """Whether the direction of play changes."""
    fouls: bool = False
    sheds: int = 0
    """How many more cards its seat then hands on or discards."""


class Outlook(NamedTuple):
    """An outcome as ints and bools, with what could answer it. Cards are as in ``masks``."""

    closes: bool
    skips: int
    binds: bool
    turns_round: bool
    fouls: bool

    length: int
    """How many cards the top play has, or 0 for an empty pile."""
    strength: int
    is_sequence: bool
    reversed: bool
    revolution: bool
    is_marked: bool

    answer_sets: int
    """The sets that answer it with no wild joker, as ``sets_in`` gives them."""
    answer_lengths: int
    """Bit ``count - 1`` for each size of those sets."""
    answer_cards: int
    """The cards that are in any of them."""
    answer_starts: int
    """The lowest card of each sequence that answers it."""


def outcome_of(rulebook: Rulebook, pile: Pile, play: Shape, bound: bool = False) -> Outcome | None:
    """``None`` if the play is illegal."""
    ruling = rulebook.ruling(pile, play, bound)
    return None if ruling.objection else _kept_in_brief(ruling)


def in_brief(ruling: Ruling) -> Outcome:
    pile, at_once = ruling.covered, [each.effect for each in ruling.at_once]
    if not (at_once or ruling.deferred):
        return Outcome(pile, fouls=ruling.fouls)
    for effect in at_once:
        pile = effect._left_on(pile)
    deferred = [each.effect for each in ruling.deferred]
    closes = Close() in deferred
    if closes or pile.config.mode is Mode.QUICK:
        deferred = []
    return Outcome(
        pile=pile,
        closes=closes,
        skips=sum([effect.seats for effect in deferred if isinstance(effect, Skip)]),
        binds=Bind() in deferred and not (pile.top and pile.top.is_sequence),
        turns_round=at_once.count(ChangeDirection()) % 2 == 1,
        fouls=ruling.fouls,
        sheds=sum([effect.cards for effect in at_once if isinstance(effect, HandOn | Discard)]),
    )


_kept_in_brief = _kept(in_brief)


@_kept
def outlook_of(rulebook: Rulebook, outcome: Outcome) -> Outlook:
    pile, plays, answers = outcome.pile, _plain_plays(rulebook.repertoire), []
    if pile.top and not outcome.closes:
        answers = rulebook.legal_among(pile, plays)
        answers += filter(pile._is_jump, plays if pile._can_be_jumped else ())
    return with_answers(outcome, answers)


def with_answers(outcome: Outcome, answers: Iterable[Shape]) -> Outlook:
    pile, sets, lengths, cards, starts = outcome.pile, 0, 0, 0, 0
    for play in () if outcome.closes else answers:
        if play.is_sequence and not play.jokers:
            starts |= _first_cards(play)
        elif not play._is_wild:
            length = 1 << min(play.count, 4) - 1
            sets, lengths = sets | length << 4 * play.strength, lengths | length
            cards |= _first_cards(play)
    return Outlook(
        closes=outcome.closes,
        skips=outcome.skips,
        binds=outcome.binds,
        turns_round=outcome.turns_round,
        fouls=outcome.fouls,
        length=pile.top.count if pile.top else 0,
        strength=pile.top.strength if pile.top else 0,
        is_sequence=bool(pile.top and pile.top.is_sequence),
        reversed=pile.reversed,
        revolution=pile.revolution,
        is_marked=bool(pile.marks),
        answer_sets=sets,
        answer_lengths=lengths,
        answer_cards=cards,
        answer_starts=starts,
    )


@_kept
def _first_cards(play: Shape) -> int:
    """The cards of its lowest rank that a play of this shape could have."""
    if not play._suits:
        return cards_of_rank(play.strength)
    return sum([1 << 4 * play.strength + SUITS.index(suit) for suit in play.suits])


@functools.cache
def _plain_plays(repertoire: Repertoire) -> list[Shape]:
    """Every shape that has no wild joker."""
    whole, jokers = repertoire.pack.whole, repertoire.pack.jokers
    plays = repertoire.plays_in(0, without(whole, jokers)) + repertoire.plays_in(0, whole & jokers)
    return list(dict.fromkeys([play.shape for play in plays if play.shape]))


@kept_by_config
def effects_under(config: Config) -> frozenset[type]:
    """The kinds of effect that the rules give to any opening, or to a plain set put on another.

    Every pile that play can reach would be too many to ask about.
    """
    rulebook = rulebook_of(config)
    repertoire, pack = rulebook.repertoire, rulebook.repertoire.pack
    every = dict.fromkeys([it.shape for it in repertoire.plays_in(0, pack.whole) if it.shape])
    groups = [weakest(rank, count) for rank in pack.of_strength[:-1] for count in (1, 2, 3, 4)]
    sets = [shape for cards in groups if (shape := repertoire.play(0, cards).shape)]
    asked = [(rulebook.empty_pile(False), shape) for shape in every]
    for empty, top in product(map(rulebook.empty_pile, (False, True)), sets):
        asked.append((empty, top))
        if (led := outcome_of(rulebook, empty, top)) and not led.closes:
            asked += [(led.pile, shape) for shape in sets if shape.count == top.count]
    rulings = [rulebook.ruling(pile, shape, False) for pile, shape in asked]
    return frozenset([type(each.effect) for it in rulings for each in (*it.at_once, *it.deferred)])
