"""A round of President as the kernels hold it. ``_records`` explains positions."""

import attrs

from cardrules import president
from cardrules.fast._bits import nibble
from cardrules.fast._jit import inline_all, inlined
from cardrules.president import _rules as rules

inline_all(rules)

NO_RANK = -1


@attrs.define(kw_only=True)
class Position:
    """Cards, ranks and sets of seats are as in ``president._rules``."""

    players: int
    quick: bool
    revolution_allowed: bool
    skip_on_match: bool
    four_closes: bool
    strongest_closes: bool
    finish_on_two_penalty: bool
    pass_is_final: bool
    allow_equal: bool
    beat_own_play: bool
    ones: int = 0
    """The cards of the odd seats. With ``twos`` and ``fours``, each card's holder in binary."""
    twos: int = 0
    fours: int = 0
    dealt: int = 0
    """The cards in this round, which a fixed deal may make fewer than 52."""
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
    top_rank: int
    """``NO_RANK`` while no trick is open."""
    top_count: int
    """0 while no trick is open."""
    run: int
    revolution: bool
    bound: bool
    holding: int
    passed: int
    places: int
    """A nibble for each seat: 0, or its place counted from 1 once it has gone out."""
    penalised: int
    """How many seats have been sent to the bottom."""
    luck: int = 0


def position_of(state: president.State) -> Position:
    """The current round of a match that is not over."""
    config, deal, top = state.config, state._deal, state.top
    p = Position(
        players=config.players,
        quick=deal.table.is_quick,
        revolution_allowed=config.revolution,
        skip_on_match=config.skip_on_match,
        four_closes=config.four_closes,
        strongest_closes=config.strongest_closes,
        finish_on_two_penalty=config.finish_on_two_penalty,
        pass_is_final=config.pass_is_final,
        allow_equal=config.allow_equal,
        beat_own_play=config.beat_own_play,
        ranking=sum([seat << (4 * place) for place, seat in enumerate(deal.ranking)]),
        pair=sum([not each.forced for each in deal.exchanges]),
        to_give=state.to_give,
        seat=state.to_act[0],
        top_seat=top.seat if top else 0,
        top_rank=president.strength(top.cards[0]) if top else NO_RANK,
        top_count=len(top.cards) if top else 0,
        run=state._node.pile.run,
        revolution=state.revolution,
        bound=state.bound,
        holding=state._holding,
        passed=state._holding & ~state._in_trick,
        places=sum([(out.place + 1) << (4 * out.seat) for out in state._out]),
        penalised=sum([out.penalised for out in state._out]),
    )
    for seat, cards in enumerate(deal.held):
        hand_over(p, cards, seat)
        p.dealt |= cards
    p.live = p.dealt & state._live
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
def ranked(p: Position, place: int) -> int:
    """The seat that took a place in the round before."""
    return nibble(p.ranking, place)
