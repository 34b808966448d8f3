"""Listing a seat's legal moves, and choosing the one that a timeout makes for it."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from cardrules._core.pack import CardSet, groups, weakest
from cardrules.president._actions import Give, Move, Pass
from cardrules.president._config import MOST_PLAYERS
from cardrules.president._round import Hand, Round

M = TypeVar("M")

PASSES = tuple(Pass(seat) for seat in range(MOST_PLAYERS))


def moves_of(round: Round, seat: int, hand: Hand, distinct: bool = False) -> tuple[Move, ...]:
    """The moves of a seat that is to act. ``distinct`` keeps the first of those that are alike."""
    held = round.held(seat, hand)
    if round.pending:
        return _gifts(round, seat, held, distinct)
    plays: tuple[Move, ...] = ()
    if round.rulebook.repertoire.is_plain:  # Whole ranks are legal or not: no play needs a look.
        for rank, sets in round.rulebook.legal_sets(round.pile, round.bound, seat, distinct):
            plays += sets[held & rank]
    elif distinct:
        plays = _firsts((play.likeness, play.move) for play in round.legal_plays(seat, held))
    else:
        plays = tuple([play.move for play in round.legal_plays(seat, held)])
    return (*plays, PASSES[seat]) if round.trick else plays


def _gifts(round: Round, seat: int, held: CardSet, distinct: bool) -> tuple[Give, ...]:
    repertoire, choices = round.rulebook.repertoire, groups(held, round.pending[0].count)
    kept = (
        _firsts((repertoire.likeness(cards), cards) for cards in choices) if distinct else choices
    )
    return tuple([repertoire.gift(seat, cards) for cards in kept])


def _firsts(moves: Iterable[tuple[Hashable, M]]) -> tuple[M, ...]:
    firsts: dict[Hashable, M] = {}
    for likeness, move in moves:
        firsts.setdefault(likeness, move)
    return tuple(firsts.values())


def move_on_timeout(round: Round, hands: tuple[Hand, ...]) -> Move | None:
    """The weakest gift or opening, or a pass. ``None`` closes a quick trick (P21, P22)."""
    repertoire = round.rulebook.repertoire
    seat = round.to_act[0] if round.pending or round.trick else round.opener
    held = round.held(seat, hands[seat])
    if round.pending:
        return repertoire.gift(seat, weakest(held, round.pending[0].count))
    if round.trick:
        return None if round.turn.quick else PASSES[seat]
    card = round.pack.weakest_card(held, revolution=round.pile.reversed)
    return repertoire.play(seat, card).move
