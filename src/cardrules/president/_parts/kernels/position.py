"""A round of President as the kernels hold it.

Cards are masks as in ``masks``, and a set of seats is a mask with bit ``seat``.
"""

from collections.abc import Sequence

import attrs

from cardrules.fast._jit import inlined
from cardrules.president._config import Opener, exchange_sizes
from cardrules.president._parts.arrays import gifts_of
from cardrules.president._parts.kernels.tables import MOST_SEATS, survey_of
from cardrules.president._state import State


@attrs.define(kw_only=True)
class Position:
    """Each list has ``MOST_SEATS`` entries, and those that are not in use are 0."""

    players: int
    quick: bool
    pass_is_final: bool
    top_seat_acts: bool
    """Whether the seat that made the top play may answer it too (P19, P29)."""
    must_play: bool
    president_falls: bool
    sequences: bool
    wild_jokers: bool
    pack: int
    by_suit: int
    """The cards that ids tell from others of their rank."""

    seat: int
    """The seat to act. In quick play, ``await_move`` sets it before each move."""
    first_moves: int = 0
    """Its legal ids up to the pass, as a mask. ``moves.find_moves`` sets this and the next."""
    further: int = 0
    """Its holdings that a later legal id could need."""
    rng: int = 0
    clockwise: bool
    top_seat: int
    top: int
    """The id of the top play, while a trick is open."""
    pile: int
    """Its number in the tables, which is above 1 while a trick is open."""
    bound: bool
    holding: int
    """The seats that hold cards."""
    in_trick: int
    """Those of them that have not passed."""
    to_give: int
    """0 once the exchange is over."""
    gone: int
    """The cards that have been played."""
    hands: list[int]
    played: list[int]
    places: list[int]
    """A seat's place counted from 1, once it has gone out."""
    penalised: int
    """How many seats have been sent to the bottom."""
    may_fall: int
    """The president, where it drops to the bottom unless it comes first (P35)."""

    previous_places: list[int]
    """The ``places`` of the round before, if there was one."""
    given: list[int]
    received: list[int]
    pair: int
    """Which pair of seats is exchanging, counted from the president and the scum inwards."""
    exchange: list[int]
    """The size of each pair's exchange."""
    return_weakest: bool
    opening_card: int
    """As a mask, which is 0 if no card ever decides."""
    card_opens_later: bool
    president_opens_later: bool


def position_of(state: State) -> Position:
    """The current round of a match that is not over."""
    config, round, seats = state.config, state._round, range(state.config.players)
    card = None if round.turn.quick else config.opening_card
    gifts = [gifts_of(seat, round.transfers, state._hands[seat].moved) for seat in seats]
    survey = survey_of(round.rulebook)
    places = {out.seat: out.place + 1 for out in round.finished}
    return Position(
        players=config.players,
        quick=round.turn.quick,
        pass_is_final=config.pass_is_final,
        top_seat_acts=round.turn.top_seat_acts,
        must_play=config.must_play and not round.turn.quick,
        president_falls=config.president_falls,
        sequences=config.sequences,
        wild_jokers=config.wild_jokers,
        pack=round.pack.whole,
        by_suit=survey.tree.by_suit,
        seat=state.to_act[0],
        clockwise=round.turn.clockwise,
        top_seat=round.trick[-1].seat if round.trick else 0,
        top=(round.trick and survey.tree.ids.action_id(round.trick[-1])) or 0,
        pile=survey.piles[round.pile],
        bound=state.bound,
        holding=sum([1 << seat for seat in round.turn.holding]),
        in_trick=sum([1 << seat for seat in round.turn.in_trick]),
        to_give=state.to_give,
        gone=round.pack.whole ^ round.unplayed,
        hands=_padded([round.held(seat, state._hands[seat]) for seat in seats]),
        played=_padded(round.played),
        places=_padded([places.get(seat, 0) for seat in seats]),
        penalised=sum([out.penalised for out in round.finished]),
        may_fall=sum([config.president_falls << seat for seat in round.ranking[:1]]),
        previous_places=_padded([round.ranking.index(seat) + 1 for seat in sorted(round.ranking)]),
        given=_padded([given for given, _ in gifts]),
        received=_padded([received for _, received in gifts]),
        pair=sum([not each.forced for each in state.exchanges]),
        exchange=_padded(exchange_sizes(config)),
        return_weakest=config.return_weakest,
        opening_card=0 if card is None else round.pack.only(card),
        card_opens_later=config.later_opener is Opener.OPENING_CARD,
        president_opens_later=config.later_opener is Opener.PRESIDENT,
    )


def _padded(values: Sequence[int]) -> list[int]:
    return [*values, *[0] * (MOST_SEATS - len(values))]


@inlined
def is_open(p: Position) -> bool:
    """Whether there is a play to beat."""
    return p.pile > 1
