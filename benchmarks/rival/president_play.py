"""The rival's play in President. Each play gets a merit, and the best is made."""

from typing import NamedTuple

from . import president_rules as rules
from .bits import count_bits, lowest_bit

PASS = (0, 0)
"""A play is a rank and a count, and the pass has no cards."""
UNBEATEN = tuple(n * n / (n * n + 1.7 * ranks or 1) for n in range(5) for ranks in range(14))
"""At ``14 * n + ranks``: the chance that ``n`` cards stand, if so many ranks could answer them."""


class Seen(NamedTuple):
    """What the seat to act knows."""

    hand: int
    others: int
    """The cards that it neither holds nor has seen played."""
    playable: int
    """Those of its cards whose rank may be played."""
    fewest: int
    """The size of the smallest hand among the rivals that are still in."""
    top_rank: int
    top_count: int
    """0 while no trick is open."""
    run: int
    revolution: bool
    revolution_allowed: bool
    four_closes: bool
    strongest_closes: bool
    finish_on_two_penalty: bool
    allow_equal: bool


def choose_play(seen: Seen) -> tuple[int, int]:
    best, best_merit = PASS, -1.1 / seen.fewest if seen.top_count else -1e9
    losers, ranks = 0.0, rules.ranks_with(seen.hand, 1)
    while ranks:
        rank, ranks = lowest_bit(ranks) // 4, ranks & (ranks - 1)
        losers += _loses(seen, rank, _held(seen.hand, rank))
    least = max(seen.top_count, 1)
    ranks = rules.ranks_with(seen.playable, least)
    while ranks:
        rank, ranks = lowest_bit(ranks) // 4, ranks & (ranks - 1)
        for count in range(least, (seen.top_count or _held(seen.hand, rank)) + 1):
            merit = _merit(seen, rank, count, losers)
            if merit > best_merit:
                best, best_merit = (rank, count), merit
    return best


def choose_gift(hand: int, count: int) -> int:
    """The lowest cards, but a lone one before one that would break up a group."""
    rest = hand
    for _ in range(count):
        best, least = 0, 99
        for rank in range(13):
            held = _held(rest, rank)
            if held and rank + 3 * held < least:
                best, least = rank, rank + 3 * held
        rest ^= rules.weakest_cards(rest & rules.cards_of_rank(best), 1)
    return hand ^ rest


def _held(cards: int, rank: int) -> int:
    return count_bits(cards & rules.cards_of_rank(rank))


def _merit(seen: Seen, rank: int, count: int, losers: float) -> float:
    held = _held(seen.hand, rank)
    rest = seen.hand ^ rules.weakest_cards(seen.hand & rules.cards_of_rank(rank), count)
    if not rest:
        return -9 if rules.is_penalised(rank, seen.finish_on_two_penalty) else 9
    merit = _worth(seen, rank, held - count) - _worth(seen, rank, held) + 0.2 * count
    if seen.finish_on_two_penalty and not rest & ~rules.cards_of_rank(rules.TWO):
        merit -= 5  # It would have to finish on a 2.

    # Taking the trick matters most when few losers are left to lead.
    losers += _loses(seen, rank, held - count) - _loses(seen, rank, held)
    run = rules.run_after(seen.run, seen.top_rank, rank, count)
    holds = _holds(seen, rank, count, run)
    merit += holds * 2.7 / (1 + 0.7 * losers * losers)
    if not seen.top_count:
        merit += 0.35 * holds + (0.3 if count > seen.fewest else 0)
    elif rank == seen.top_rank:
        merit += 0.15

    if rules.turns_order(count, seen.revolution_allowed):
        for other in range(13):
            if _held(rest, other):
                merit += 0.9 * (1 - 2 * _strength(seen, other))
    return merit


def _strength(seen: Seen, rank: int) -> float:
    return 1 - rank / 12 if seen.revolution else rank / 12


def _holds(seen: Seen, rank: int, count: int, run: int) -> float:
    """Roughly, the chance that a play takes its trick."""
    if rules.closing(rank, run, seen.revolution, seen.four_closes, seen.strongest_closes):
        return 1
    answers = seen.others & rules.strong_enough(rank, seen.revolution, seen.allow_equal)
    return UNBEATEN[14 * count + count_bits(rules.ranks_with(answers, count))]


def _loses(seen: Seen, rank: int, count: int) -> float:
    return 1 - _holds(seen, rank, count, count) if count else 0


def _worth(seen: Seen, rank: int, count: int) -> float:
    """Of holding a group: below 0 for one that is a burden."""
    if not count:
        return 0
    return 0.9 * _holds(seen, rank, count, count) + (0.3 + 0.45 * count) * _strength(seen, rank) - 1
