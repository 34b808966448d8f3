"""Listing a seat's legal moves, and choosing the one that a timeout makes for it."""

from cardrules._core.containers import firsts
from cardrules._core.pack import CardSet, groups, weakest
from cardrules.president._actions import Give, Move, Pass
from cardrules.president._config import MOST_PLAYERS
from cardrules.president._plays import Reading
from cardrules.president._round import Hand, Phase, Round

PASSES = tuple(Pass(seat) for seat in range(MOST_PLAYERS))


def moves_of(round: Round, seat: int, hand: Hand, distinct: bool = False) -> tuple[Move, ...]:
    """The moves of a seat. ``distinct`` keeps the first of those that are alike."""
    held, config = round.held(seat, hand), round.pile.config
    if seat not in round.to_act:
        return _jumps(round, seat, held, distinct)
    if round.pending:
        return _gifts(round, seat, held, distinct)
    plays: tuple[Move, ...] = ()
    if round.rulebook.repertoire.is_plain:  # Whole ranks are legal or not: no play needs a look.
        for rank, sets_in in round.rulebook.legal_sets(round.pile, round.bound, seat, distinct):
            if cards := held & rank:
                plays += sets_in(cards)
    else:
        plays = _moves(round.legal_plays(seat, held), distinct)
    if not round.trick:
        return plays
    if config.jump_in:
        plays += tuple([it for it in _jumps(round, seat, held, distinct) if it not in plays])
    return plays if config.must_play and round.due_plays(seat, held) else (*plays, PASSES[seat])


def _jumps(round: Round, seat: int, held: CardSet, distinct: bool) -> tuple[Move, ...]:
    if not round.is_open_to_jumps:
        return ()
    assert round.pile.top is not None
    of_the_rank = held & round.pack.of_strength[round.pile.top.strength]
    sets = round.rulebook.repertoire.sets_in(seat, of_the_rank)
    return _moves([it for it in sets if round.pile._is_jump(it.shape)], distinct)


def _moves(plays: list[Reading], distinct: bool) -> tuple[Move, ...]:
    kept = firsts(plays, lambda play: play.likeness) if distinct else plays
    return tuple([play.move for play in kept])


def _gifts(round: Round, seat: int, held: CardSet, distinct: bool) -> tuple[Give, ...]:
    repertoire, choices = round.rulebook.repertoire, groups(held, round.pending[0].count)
    kept = firsts(choices, repertoire.likeness) if distinct else choices
    return tuple([repertoire.gift(seat, cards) for cards in kept])


def move_on_timeout(round: Round, hands: tuple[Hand, ...]) -> Move | None:
    """A pass where that is allowed, or else the weakest move. ``None`` closes a quick trick.

    These are P21 and P22, with P34 for a seat that must play and P38 for one that owes a card.
    """
    repertoire, revolution = round.rulebook.repertoire, round.pile.reversed
    seat = round.seat_timed_out
    held = round.held(seat, hands[seat])
    if round.phase is Phase.EXCHANGE:
        return repertoire.gift(seat, weakest(held, round.pending[0].count))
    if round.pending:
        return repertoire.gift(seat, round.pack.weakest_card(held, revolution=revolution))
    if not round.trick:
        return repertoire.play(seat, round.pack.weakest_card(held, revolution=revolution)).move
    if round.turn.quick:
        return None
    answers = round.due_plays(seat, held)
    return min(answers, key=lambda it: _cost(it, revolution)).move if answers else PASSES[seat]


def _cost(play: Reading, revolution: bool) -> tuple[int, int]:
    """Its jokers, and then its strength under the order in force. Of equals the first is made."""
    shape = play.shape
    assert shape is not None
    return shape.jokers, -shape.strength if revolution and shape.rank else shape.strength
