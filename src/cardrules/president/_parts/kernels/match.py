"""President in a batch: from round to round, and the observation that ``arrays`` lays out."""

from typing import Any, NamedTuple

import numpy as np

from cardrules._core.bits import count_bits
from cardrules._core.memory import kept_by_config
from cardrules.fast._games import (
    Games,
    clipped,
    deal_hand,
    from_viewer,
    position_at,
    put,
    put_cards,
    put_flags,
    put_share,
    sheet_at,
)
from cardrules.fast._jit import inlined
from cardrules.fast._kernels import Match, Row
from cardrules.president._config import Config, pack_of
from cardrules.president._pack import JOKER
from cardrules.president._parts.action_ids import largest_gift
from cardrules.president._parts.arrays import mark_cells, part_sizes, widest_points
from cardrules.president._parts.kernels.deal import (
    Position,
    actors,
    begin_round,
    is_open,
    is_over,
    place,
)
from cardrules.president._parts.kernels.tables import piles_of
from cardrules.president._parts.masks import count_by_rank, sets_in

_PILE = np.dtype([("top", np.int64), ("reversed", np.int64), ("run", np.float64)], align=True)


class Plan(NamedTuple):
    """What observations need of the config, and of each pile by its number."""

    piles: Any
    """The parts ``top``, as a mask, ``revolution`` and ``run``."""
    house_parts: Row
    """``reversed_for_trick`` and then ``marks``. Without house rules, the rows are empty."""
    largest_gift: int


def match_of(config: Config) -> Match:
    return Match(
        length=config.rounds,
        target=config.target_score or 0,
        widest=widest_points(config),
        # The gifts, and each card played alone and passed on by every seat.
        most_moves=config.players + 52 * (1 + config.players),
        pack=pack_of(config),
        part_sizes=part_sizes(config),
        plan=_plan(config),
    )


@kept_by_config
def _plan(config: Config) -> Plan:
    numbered = piles_of(config)
    piles = [numbered.get(number, numbered[0]) for number in range(max(numbered) + 1)]
    shown = [
        (1 << 4 * it.top.strength + it.top.count - 1 if it.top else 0, it.reversed, it.run / 4)
        for it in piles
    ]
    house_parts = [
        (it.reversed != it.revolution, *mark_cells(it.marks)) if config.house_rules else ()
        for it in piles
    ]
    return Plan(np.array(shown, _PILE), np.array(house_parts, np.float32), largest_gift(config))


def carried_over(config: Config, record: Any) -> dict[str, Any]:
    places = record["previous_places"].tolist()
    return {"previous_ranking": tuple([places.index(place) for place in sorted(places) if place])}


@inlined
def begin(games: Games, game: int) -> None:
    p: Position = position_at(games, game)
    is_first, dealt = sheet_at(games, game).deal_number == 0, 0
    for seat in range(p.players):
        p.previous_places[seat] = 0 if is_first else place(p, seat)
        p.hands[seat] = deal_hand(games, game, seat, dealt)
        dealt |= p.hands[seat]
    begin_round(p)


@inlined
def observe(games: Games, game: int, viewer: int, row: Row) -> None:
    p: Position = position_at(games, game)
    at, plan, players = games.starts[0], games.plan, p.players
    put_cards(row, at.hand, sets_in(p.hands[viewer]))
    put_cards(row, at.played, sets_in(p.gone))
    _put_counts(row, at.given, p.given[viewer], plan.largest_gift)
    _put_counts(row, at.received, p.received[viewer], plan.largest_gift)

    pile = plan.piles[p.pile]
    put_flags(row, at.top, pile.top)
    put(row, at.top_seat + from_viewer(p.top_seat, viewer, players), is_open(p))
    put(row, at.run, pile.run)
    put(row, at.revolution, pile.reversed)
    put(row, at.bound, p.bound)
    if p.to_give:
        put(row, at.to_give + p.to_give - 1, 1)
    for cell in range(plan.house_parts.shape[1]):
        put(row, at.reversed_for_trick + cell, plan.house_parts[p.pile, cell])

    to_act, passed = 0 if is_over(p) else actors(p), p.holding ^ p.in_trick
    for seat in range(players):
        nth = from_viewer(seat, viewer, players)
        _put_counts(row, at.played_by + 13 * nth, p.played[seat], 4)
        put_share(row, at.to_act + nth, (to_act >> seat) & 1, 1)
        put_share(row, at.passed + nth, (passed >> seat) & 1, 1)
        put_share(row, at.hand_sizes + nth, count_bits(p.hands[seat]), 52)
        put_share(row, at.places + nth, p.places[seat], players)
        put_share(row, at.previous_places + nth, p.previous_places[seat], players)
        if games.target:
            put(row, at.to_target + nth, clipped(games.totals[game, seat] / games.target))


@inlined
def _put_counts(row: Row, at: int, cards: int, over: int) -> None:
    """For each rank, how many of the cards have it, divided by ``over``."""
    if cards:
        counts = count_by_rank(cards)
        for strength in range(JOKER):
            put_share(row, at + strength, (counts >> (4 * strength)) & 15, over)
