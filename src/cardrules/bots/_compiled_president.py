"""The heuristic in President, from a compiled position. It chooses as ``_president`` does."""

from cardrules._core.bits import count_bits, lowest_bit
from cardrules.bots import _president_play as judge
from cardrules.bots._president_play import Outlook, Prospect, Seen
from cardrules.encoding._president_ids import PASS
from cardrules.fast import _president as game
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._president_position import Position, is_open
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
from cardrules.president._internals import JOKER, NATURALS, cards_of_rank, ranks_with, sets_in

inline_all(judge)


@inlined
def gift(p: Position, tables: Tables) -> int:
    """The id of the heuristic's gift."""
    return exchange.gift_id(p, judge.choose_gift(game.hand(p, p.seat), p.to_give, _prized(tables)))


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
        return gift(p, tables)
    legal = game.plays(p, tables)
    if not legal & (legal - 1):
        return lowest_bit(legal)
    return _best(p, tables, legal & ~(1 << PASS))


@inlined
def unseen(p: Position) -> int:
    """The cards that the seat to act neither holds nor has seen played."""
    return NATURALS ^ game.hand(p, p.seat) ^ p.dealt ^ p.live


@inlined
def _best(p: Position, tables: Tables, plays: int) -> int:
    hand, fewest, most, most_to_answer = game.hand(p, p.seat), 52, 0, 0
    may_answer = p.in_trick if p.pass_is_final else p.holding
    for seat in range(p.players):
        size = count_bits(game.hand(p, seat))
        if size and seat != p.seat:
            fewest, most = min(fewest, size), max(most, size)
            most_to_answer = max(most_to_answer, size * ((may_answer >> seat) & 1))
    others = sets_in(unseen(p)) & judge.sets_up_to(most)
    answers, rivals = others & judge.sets_up_to(most_to_answer), count_bits(may_answer) - 1
    has_won = is_open(p) and p.in_trick == 1 << p.top_seat
    seen = Seen(fewest, rivals, not is_open(p), has_won, bool(p.quick))
    order = p.pile & 1
    now = _of_hand(tables, order, hand, others)
    best, best_merit = PASS, -1e9
    while plays:
        move, plays = lowest_bit(plays), plays & (plays - 1)
        play, strength = _outlook(tables, p.pile, move, answers), move >> 2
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
