"""The heuristic's judgement, in plain arithmetic that both Python and the kernels run.

It knows no rule by name. Its callers look each play up in the rules' table, and say what could
answer it and what else it does. It sheds its weakest groups whole, and spends its winners once they
can bring the hand home. The weights were fitted in self-play and against random play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardrules._core.bits import count_bits
from cardrules.president._pack import JOKER
from cardrules.president._parts.masks import CLUBS, weakest_cards

_UNIT = 1000
"""A prospect's sums are whole thousandths, so that the order of adding cannot decide a tie."""
_SURE_WIN = 20.0
GOING_OUT = 5 * _SURE_WIN


class Seen(NamedTuple):
    """What the seat to act knows of its rivals and of the trick."""

    cards: int
    """The size of its own hand."""
    most: int
    """The size of the largest hand among its rivals."""
    most_to_answer: int
    """The same, among those that could answer a play."""
    fewest: int
    """The size of the smallest hand among the rivals that are still in."""
    rivals: int
    """How many of them could answer a play."""
    opens: bool
    has_won: bool
    """Whether a pass would close the trick with the seat's own play on top (P29)."""
    quick: bool


class Outlook(NamedTuple):
    """What the table says of one play on one pile."""

    size: int
    threats: int
    """How many different answers the cards in other hands could make. 0 if it closes the trick."""
    skips: int
    binds: bool
    turns: bool
    """Whether it turns the order for the round."""
    fouls: bool


class Prospect(NamedTuple):
    """How a group of cards would fare as a lead. A hand's prospect is the sum of its groups'."""

    worth: int
    """Of holding it: below 0 for a burden."""
    losers: int
    """The chance that it is beaten."""
    doubts: int
    """0 if it is sure to keep the lead, or else 1, or 2 if it cannot be left for last either."""
    endings: int
    """1 if the seat may go out on it."""


def seen_by(
    seat: int, sizes: Sequence[int], in_trick: int, top_seat: int, pass_is_final: bool, quick: bool
) -> Seen:
    """``in_trick`` is a mask of seats, and ``top_seat`` is -1 while no trick is open."""
    fewest, most, most_to_answer, rivals = 99, 0, 0, 0
    for other in range(len(sizes)):
        if sizes[other] and other != seat:
            fewest, most = min(fewest, sizes[other]), max(most, sizes[other])
            if (in_trick >> other) & 1 or not pass_is_final:
                most_to_answer, rivals = max(most_to_answer, sizes[other]), rivals + 1
    has_won = top_seat == seat and in_trick == 1 << seat
    return Seen(sizes[seat], most, most_to_answer, fewest, rivals, top_seat < 0, has_won, quick)


def prospect_of(strength: int, revolution: bool, lead: Outlook) -> Prospect:
    height = (12 - strength if revolution and strength != JOKER else strength) / 12
    holds = _holds(lead.size, lead.threats)
    worth = 0.9 * holds + (0.3 + 0.45 * min(lead.size, 4)) * height - 1
    doubts = 1 + lead.fouls if lead.threats or lead.turns else 0
    return Prospect(int(_UNIT * worth), int(_UNIT * (1 - holds)), doubts, 1 - lead.fouls)


def merit_of_passing(seen: Seen, hand: Prospect) -> float:
    return _merit_of_leading(seen, hand, 1.0) if seen.has_won else -1.1 / seen.fewest


def cost_of_holding_back(seen: Seen) -> float:
    """To a seat that falls unless it comes first, and so has no later place to save cards for."""
    return 4.0 if seen.fewest <= 2 and not seen.has_won else 0.0


def merit_of_playing(seen: Seen, hand: Prospect, rest: Prospect, play: Outlook) -> float:
    """``rest`` is what the play leaves of the hand, under the order that it leaves."""
    if play.size == seen.cards:
        return -9.0 if play.fouls else GOING_OUT
    holds = 1.0 if play.skips >= seen.rivals else _holds(play.size, play.threats)
    merit = (rest.worth - hand.worth) / _UNIT + 0.2 * play.size
    if not rest.endings:
        merit -= 5  # It would have to go out on a foul.
    if hand.endings == rest.endings == 1:
        merit += 0.5  # The last group is worth breaking, since it may never get its lead.
    if play.skips or play.binds:
        merit += 0.15
    if seen.opens and seen.quick:
        return merit  # The lead is anybody's again, so this is the moment for a loser.
    if seen.opens:
        merit += 0.35 * holds + (0.3 if play.size > seen.fewest else 0)
    return merit + _merit_of_leading(seen, rest, holds)


def merit_of_shedding(hand: Prospect, rest: Prospect) -> float:
    """Of giving cards away. What is left must not be only cards that it is a foul to go out on."""
    is_stuck = rest.doubts > 0 and not rest.endings
    return (rest.worth - hand.worth) / _UNIT - 5 * is_stuck


def _merit_of_leading(seen: Seen, hand: Prospect, chance: float) -> float:
    """Taking the trick matters most when few losers are left to lead."""
    if chance == 1 and hand.doubts <= 1 and hand.endings and not seen.quick:
        return _SURE_WIN
    losers = hand.losers / _UNIT
    return chance * 2.7 / (1 + 0.7 * losers * losers)


def _holds(count: int, threats: int) -> float:
    """Roughly, the chance that a play takes its trick."""
    return count * count / (count * count + 1.7 * threats)


def sets_up_to(count: int) -> int:
    """The sets that a hand of so many cards has room for, as ``sets_in`` gives them."""
    return ((1 << min(count, 4)) - 1) * (CLUBS | 1 << 4 * JOKER)


def choose_gift(hand: int, count: int, prized: int, of_strength: Sequence[int]) -> int:
    """The lowest cards, but a lone one before one of a group, and a ``prized`` one only late."""
    rest = hand
    for _ in range(count):
        best, least = 0, 99
        for strength in range(JOKER + 1):
            held = rest & of_strength[strength]
            if held:
                spare = held & ~prized
                cost = strength + (3 * count_bits(spare) if spare else 9 + 3 * count_bits(held))
                if cost < least:
                    best, least = weakest_cards(spare or held, 1), cost
        rest ^= best
    return hand ^ rest


def prizes(points: Sequence[int]) -> list[int]:
    """What a search plays for. The presidency is two places more, as it brings good cards next."""
    bonus = 2 * max(points[0] - points[-1], 0) // (len(points) - 1)
    return [points[0] + bonus, *points[1:]]
