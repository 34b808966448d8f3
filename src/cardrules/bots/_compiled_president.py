"""The heuristic in President, from a compiled position. It chooses as ``_president`` does."""

from cardrules import president
from cardrules._core.bits import count_bits
from cardrules.bots import _president_play as cards
from cardrules.encoding import _president as ids
from cardrules.fast import _president as game
from cardrules.fast import _president_exchange as exchange
from cardrules.fast._games import Row
from cardrules.fast._jit import inline_all, inlined
from cardrules.fast._luck import any_bit
from cardrules.fast._president_position import Position, hand_over
from cardrules.fast._tables import Tables
from cardrules.president import _rules as rules
from cardrules.president._sample import worlds_of

__all__ = ["worlds_of"]

inline_all(cards)

Open = president.Play | president.Pass
"""The moves that every seat sees."""


def voids_after(p: Position, voids: int, move: int) -> int:
    """This heuristic remembers nothing of who lacks what."""
    return 0


@inlined
def deal(p: Position, tables: Tables, held: Row) -> None:
    played, p.dealt = p.dealt ^ p.live, 0
    for seat in range(len(held)):
        hand_over(p, held[seat], seat)
        p.dealt |= held[seat]
    p.live = p.dealt ^ played


@inlined
def play_out(p: Position, tables: Tables, voids: int, move: int) -> int:
    """``move``, and then the heuristic's to the end of the round. Returns the mover's prize."""
    seat = p.seat
    game.step(p, move)
    while p.to_give:
        exchange.give_cards(p, cards.choose_gift(game.hand(p, p.seat), p.to_give))
    while not game.is_over(p):
        if p.quick:
            p.seat = any_bit(p, game.actors(p))
        game.play(p, choose(p, tables, voids))
    return cards.prize(game.score(p, tables, seat), p.players)


@inlined
def choose(p: Position, tables: Tables, voids: int) -> int:
    if game.plays(p) == 1 << ids.PASS:
        return ids.PASS
    hand = playable = game.hand(p, p.seat)
    if p.top_count:
        playable &= rules.answers(p.top_rank, p.revolution, p.allow_equal, p.bound)
    fewest = 52
    for seat in range(p.players):
        if seat != p.seat and game.hand(p, seat):
            fewest = min(fewest, count_bits(game.hand(p, seat)))
    rank, count = cards.choose_play(
        cards.Seen(
            hand,
            rules.ALL_CARDS ^ hand ^ p.dealt ^ p.live,
            playable,
            fewest,
            p.top_rank,
            p.top_count,
            p.run,
            p.revolution,
            p.revolution_allowed,
            p.four_closes,
            p.strongest_closes,
            p.finish_on_two_penalty,
            p.allow_equal,
        )
    )
    return 4 * rank + count - 1 if count else ids.PASS
