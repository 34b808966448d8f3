"""A round of President as the kernels hold it. ``_records`` explains positions."""

import attrs

from cardrules import president
from cardrules.fast._bits import nibble
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._president_tables import number_of
from cardrules.president._internals import _masks, _seats, exchange_sizes, mask_of

inline_all(_masks)
inline_all(_seats)


@attrs.define(kw_only=True)
class Position:
    """Cards are masks as in ``president._masks``, and sets of seats as in ``president._seats``."""

    players: int
    quick: bool
    gifts: int
    """A nibble for each pair of seats, which holds the size of its exchange or else 0."""
    opening_card: int
    """As a mask, which is 0 if no card ever decides."""
    card_opens_later: bool
    president_opens_later: bool
    return_weakest: bool
    pass_is_final: bool
    beat_own_play: bool
    top_seat_answers: bool
    ones: int = 0
    """The cards of the odd seats. With ``twos`` and ``fours``, each card's holder in binary."""
    twos: int = 0
    fours: int = 0
    dealt: int = 0
    """The cards in hands and those played, which a fixed deal may make fewer than 52."""
    live: int = 0
    """The cards that are still in hands."""
    ranking: int
    """The round before: a nibble for each place, which holds its seat."""
    pair: int
    """Which pair is exchanging."""
    to_give: int
    """0 once the exchange is over."""
    seat: int
    """The seat to act. In quick play, set it to one of ``actors(p)`` before each move."""
    top_seat: int
    pile: int
    """Its number in the tables, which is above 1 while a trick is open."""
    pending: int = 0
    """Within a move, the edge whose skips, bind or close are still to come."""
    bound: bool
    holding: int
    in_trick: int
    places: int
    """A nibble for each seat: 0, or its place counted from 1 once it has gone out."""
    penalised: int
    """How many seats have been sent to the bottom."""
    rng: int = 0


def position_of(state: president.State) -> Position:
    """The current round of a match that is not over."""
    config, round, top = state.config, state._round, state.top
    card = None if round.turn.quick else config.opening_card
    p = Position(
        players=config.players,
        quick=round.turn.quick,
        gifts=sum([size << (4 * pair) for pair, size in enumerate(exchange_sizes(config))]),
        opening_card=0 if card is None else mask_of([card]),
        card_opens_later=config.later_opener is president.Opener.OPENING_CARD,
        president_opens_later=config.later_opener is president.Opener.PRESIDENT,
        return_weakest=config.return_weakest,
        pass_is_final=config.pass_is_final,
        beat_own_play=config.beat_own_play,
        top_seat_answers=config.top_seat_answers,
        ranking=sum([seat << (4 * place) for place, seat in enumerate(round.ranking)]),
        pair=sum([not each.forced for each in round.transfers]),
        to_give=state.to_give,
        seat=state.to_act[0],
        top_seat=top.seat if top else 0,
        pile=number_of(round.rulebook, round.pile),
        bound=state.bound,
        holding=sum([1 << seat for seat in round.turn.holding]),
        in_trick=sum([1 << seat for seat in round.turn.in_trick]),
        places=sum([(out.place + 1) << (4 * out.seat) for out in round.finished]),
        penalised=sum([out.penalised for out in round.finished]),
    )
    p.dealt = _masks.NATURALS & ~round.unplayed
    for seat, cards in enumerate([hand.owned for hand in state._hands]):
        hand_over(p, cards, seat)
        p.dealt |= cards
    p.live = p.dealt & round.unplayed
    return p


@inlined
def hand_over(p: Position, cards: int, seat: int) -> None:
    """Make ``seat`` the holder of the cards."""
    p.ones = (p.ones & ~cards) | (cards & -(seat & 1))
    p.twos = (p.twos & ~cards) | (cards & -((seat >> 1) & 1))
    p.fours = (p.fours & ~cards) | (cards & -(seat >> 2))


@inlined
def owned(p: Position, seat: int, cards: int) -> int:
    """Those of the cards that a seat holds or has played."""
    low = (p.ones ^ ((seat & 1) - 1)) & (p.twos ^ (((seat >> 1) & 1) - 1))
    return cards & low & (p.fours ^ ((seat >> 2) - 1))


@inlined
def hand(p: Position, seat: int) -> int:
    """The cards that a seat holds."""
    return owned(p, seat, p.live)


@inlined
def is_open(p: Position) -> bool:
    """Whether there is a play to beat."""
    return p.pile > 1


@inlined
def holder(p: Position, card: int) -> int:
    """The seat that holds a card, or seat 0 if none does."""
    card &= p.live
    return (p.ones & card != 0) + 2 * (p.twos & card != 0) + 4 * (p.fours & card != 0)


@inlined
def ranked(p: Position, place: int) -> int:
    """The seat that took a place in the round before."""
    return nibble(p.ranking, place)
