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
from cardrules.president._parts.action_ids import PASS, largest_gift
from cardrules.president._parts.arrays import mark_cells, part_sizes, unforeseen, widest_points
from cardrules.president._parts.kernels.deal import actors, begin_round, is_over, place
from cardrules.president._parts.kernels.move_tree import holdings_of
from cardrules.president._parts.kernels.position import Position, is_open
from cardrules.president._parts.kernels.tables import survey_of
from cardrules.president._parts.masks import JOKERS, NATURALS, count_by_rank
from cardrules.president._rulebook import rulebook_of


class Plan(NamedTuple):
    """What observations need of the config."""

    tops: Row
    """By the id of the top play, the part ``top`` as a mask."""
    runs: Row
    """This and the next are by the pile's number."""
    house_parts: Row
    """``reversed_for_trick`` and then ``marks``. Without house rules, the rows are empty."""
    largest_gift: int


def limits_of(config: Config) -> tuple[int | None, int]:
    return config.rounds, config.target_score or 0


def match_of(config: Config) -> Match:
    pack = pack_of(config)
    return Match(
        widest=widest_points(config),
        # The gifts, and each card played alone and passed on by every seat.
        most_moves=config.players + len(pack.deck) * (1 + config.players),
        pack=pack,
        hand_size=config.hand_size,
        part_sizes=part_sizes(config),
        plan=_plan(config),
    )


@kept_by_config
def _plan(config: Config) -> Plan:
    survey, parts = survey_of(rulebook_of(config)), part_sizes(config)
    outcomes, tops = survey.tables.outcomes, survey.tree.shown
    if outcomes["turns_round"].any() and not parts["counterclockwise"]:
        raise unforeseen("a change of direction")
    if not parts["top_count"]:
        tops = 1 << np.arange(PASS)
    runs = np.zeros(len(outcomes))
    house_parts = np.zeros((len(runs), parts["reversed_for_trick"] + parts["marks"]), np.float32)
    for pile, number in survey.piles.items():
        runs[number] = pile.run / 4
        if config.house_rules:
            house_parts[number] = pile.reversed != pile.revolution, *mark_cells(pile.marks)
    return Plan(tops, runs, house_parts, largest_gift(config))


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
    _put_holdings(row, at.hand, holdings_of(p.hands[viewer], p.by_suit))
    _put_holdings(row, at.played, holdings_of(p.gone, p.by_suit))
    _put_group(row, at.given, p, p.given[viewer], plan.largest_gift)
    _put_group(row, at.received, p, p.received[viewer], plan.largest_gift)

    pile = games.tables.outcomes[p.pile]
    if is_open(p):
        put_flags(row, at.top, plan.tops[p.top])
        put(row, at.top_seat + from_viewer(p.top_seat, viewer, players), 1)
        if at.top_count >= 0:
            put_share(row, at.top_count, pile.length, JOKER)
        if pile.is_sequence:
            put(row, at.top_is_sequence, 1)
    if at.counterclockwise >= 0:
        put(row, at.counterclockwise, not p.clockwise)
    put(row, at.run, plan.runs[p.pile])
    put(row, at.revolution, pile.reversed)
    put(row, at.bound, p.bound)
    if p.to_give:
        put(row, at.to_give + p.to_give - 1, 1)
    for cell in range(plan.house_parts.shape[1]):
        put(row, at.reversed_for_trick + cell, plan.house_parts[p.pile, cell])

    to_act, passed = 0 if is_over(p) else actors(p), p.holding ^ p.in_trick
    for seat in range(players):
        nth = from_viewer(seat, viewer, players)
        _put_group(row, at.played_by + (at.received - at.given) * nth, p, p.played[seat], 4)
        put_share(row, at.to_act + nth, (to_act >> seat) & 1, 1)
        put_share(row, at.passed + nth, (passed >> seat) & 1, 1)
        put_share(row, at.hand_sizes + nth, min(count_bits(p.hands[seat]), 52), 52)
        put_share(row, at.places + nth, p.places[seat], players)
        put_share(row, at.previous_places + nth, p.previous_places[seat], players)
        if games.target:
            put(row, at.to_target + nth, clipped(games.totals[game, seat] / games.target))


@inlined
def _put_holdings(row: Row, at: int, holdings: int) -> None:
    put_cards(row, at, holdings)
    put_flags(row, at, holdings & JOKERS)


@inlined
def _put_group(row: Row, at: int, p: Position, cards: int, over: int) -> None:
    """The cards where suits matter, and elsewhere how many have each rank, divided by ``over``."""
    if p.by_suit:
        put_flags(row, at, holdings_of(cards, NATURALS))
    elif cards:
        counts = count_by_rank(cards)
        for strength in range(JOKER):
            put_share(row, at + strength, (counts >> (4 * strength)) & 15, over)
        if cards & JOKERS:
            put_share(row, at + JOKER, counts >> (4 * JOKER), over)
