"""The heuristic in President, from a compiled position. It chooses as ``_president`` does."""

from cardrules import president
from cardrules._core.bits import count_bits, lowest_bit
from cardrules.bots import _president_play as judge
from cardrules.bots._president_play import Outlook, Prospect, Seen
from cardrules.encoding._president_ids import PASS
from cardrules.fast import _president as game
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._games import Row
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._luck import any_bit
from cardrules.fast._president_position import Position, hand_over, is_open
from cardrules.fast._president_tables import (
    BINDS,
    CLOSES,
    FOULS,
    SKIP,
    Tables,
    edge_of,
    legal_on,
    pile_after,
)
from cardrules.president._masks import JOKER, NATURALS, cards_of_rank, ranks_with, sets_in
from cardrules.president._sample import worlds_of

__all__ = ["worlds_of"]

inline_all(judge)

Open = president.Play | president.Pass
"""The moves that every seat sees."""


def voids_after(p: Position, voids: int, move: int) -> int:
    """This heuristic remembers nothing of who lacks what."""
    return 0


@inlined
def deal(p: Position, tables: Tables, held: Row) -> None:
    p.dealt = played = p.dealt ^ p.live
    for seat in range(len(held)):
        hand_over(p, held[seat], seat)
        p.dealt |= held[seat]
    p.live = p.dealt ^ played


@inlined
def play_out(p: Position, tables: Tables, voids: int, move: int) -> int:
    """``move``, and then the heuristic's until the mover's place is settled. Returns its prize."""
    seat = p.seat
    game.step(p, tables, move)
    while p.to_give:
        exchange.give(p, _gift(p, tables))
    while not game.is_over(p) and (p.holding >> seat) & 1:
        if p.quick:
            p.seat = any_bit(p, game.actors(p))
        game.play(p, tables, choose(p, tables, voids))
    return judge.prize(tables.points, game.place(p, seat))  # type: ignore[arg-type]


@inlined
def _gift(p: Position, tables: Tables) -> int:
    return judge.choose_gift(game.hand(p, p.seat), p.to_give, _prized(tables))


@inlined
def _prized(tables: Tables) -> int:
    """The cards that close a trick alone."""
    cards = 0
    for strength in range(JOKER):
        if edge_of(tables, 0, 4 * strength) & CLOSES:
            cards |= cards_of_rank(strength)
    return cards


@inlined
def choose(p: Position, tables: Tables, voids: int) -> int:
    """The id of the heuristic's move for ``p.seat``, in any phase."""
    if p.to_give:
        return exchange.gift_id(p, _gift(p, tables))
    legal = game.plays(p, tables)
    if not legal & (legal - 1):
        return lowest_bit(legal)
    return _best(p, tables, legal & ~(1 << PASS))


@inlined
def _best(p: Position, tables: Tables, plays: int) -> int:
    hand, fewest, most = game.hand(p, p.seat), 52, 0
    for seat in range(p.players):
        size = count_bits(game.hand(p, seat))
        if size and seat != p.seat:
            fewest, most = min(fewest, size), max(most, size)
    others = sets_in(NATURALS ^ hand ^ p.dealt ^ p.live) & judge.sets_up_to(most)
    rivals = count_bits(p.in_trick if p.pass_is_final else p.holding) - 1
    has_won = is_open(p) and p.in_trick == 1 << p.top_seat
    seen = Seen(fewest, rivals, not is_open(p), has_won, bool(p.quick))
    order = p.pile & 1
    now = _of_hand(tables, order, hand, others)
    best, best_merit = PASS, -1e9
    while plays:
        move, plays = lowest_bit(plays), plays & (plays - 1)
        play, strength = _outlook(tables, p.pile, move, others), move >> 2
        held = count_bits(hand & cards_of_rank(strength))
        if play.size == count_bits(hand):
            merit = judge.merit_of_going_out(play)
        else:
            after = order ^ play.turns
            rest = _of_hand(tables, after, hand, others) if play.turns else now
            rest = _added(rest, _of_group(tables, after, strength, held, others), -1)
            if held > play.size:
                rest = _added(rest, _of_group(tables, after, strength, held - play.size, others), 1)
            merit = judge.merit_of_playing(seen, now, rest, play)
        if merit > best_merit:
            best, best_merit = move, merit
    return PASS if is_open(p) and judge.merit_of_passing(seen, now) > best_merit else best


@inlined
def _outlook(tables: Tables, pile: int, move: int, others: int) -> Outlook:
    edge = edge_of(tables, pile, move)
    threats = 0 if edge & CLOSES else count_bits(others & legal_on(tables, pile_after(edge), 0))
    turns = (pile ^ pile_after(edge)) & 1 == 1
    return Outlook(
        (move & 3) + 1, threats, edge // SKIP, edge & BINDS != 0, turns, edge & FOULS != 0
    )


@inlined
def _of_group(tables: Tables, order: int, strength: int, count: int, others: int) -> Prospect:
    lead = _outlook(tables, order, 4 * strength + count - 1, others)
    return judge.prospect_of(strength, order == 1, lead)


@inlined
def _of_hand(tables: Tables, order: int, hand: int, others: int) -> Prospect:
    total, ranks = Prospect(0, 0, 0, 0), ranks_with(hand, 1)
    while ranks:
        strength, ranks = lowest_bit(ranks) >> 2, ranks & (ranks - 1)
        count = count_bits(hand & cards_of_rank(strength))
        total = _added(total, _of_group(tables, order, strength, count, others), 1)
    return total


@inlined
def _added(total: Prospect, group: Prospect, times: int) -> Prospect:
    return Prospect(
        total.worth + times * group.worth,
        total.losers + times * group.losers,
        total.doubts + times * group.doubts,
        total.endings + times * group.endings,
    )
