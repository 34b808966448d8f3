"""The heuristic's choice of a contract, and of its trumps.

It estimates what its hand would score in each contract, and takes the one that is furthest above
its *par*: the score at which using up that contract is neither a gain nor a loss.
"""

import functools
import math
import random
from collections.abc import Sequence
from statistics import NormalDist, fmean, pstdev

from cardrules._core.bits import count_bits, set_bits
from cardrules._core.cards import SUITS
from cardrules.king import _arithmetic as rules
from cardrules.king._actions import Choose, Move
from cardrules.king._choosing import Pool
from cardrules.king._contracts import Contract, Prices, Terms, has_trumps, is_positive, prices_in
from cardrules.king._parts.heuristic import auction
from cardrules.king._parts.heuristic.card_play import most_alike, wants_tricks
from cardrules.king._round import Round

_SUITS = [rules.suit_of(13 * number) for number in range(len(SUITS))]
_WEIGHTS = (
    (-0.146, 0.0089, 0.009, 0.0, 0.0, 0.0, 0.0),  # no_tricks
    (0.059, 0.0053, 0.0, 7.445, 0.084, -0.023, -0.121),  # no_hearts
    (-0.003, 0.0044, -0.014, 0.773, 0.307, 0.001, -0.021),  # no_queens
    (0.006, 0.0036, -0.017, 0.961, 0.349, 0.001, -0.019),  # no_men
    (0.238, 0.0077, -0.024, 0.0, 0.122, -0.009, -0.062),  # no_king
    (-0.033, 0.0069, -0.02, 0.0, 0.0, 0.0, 0.0),  # last_two
)
"""For each style of card play, what each of :func:`_dangers` adds to a seat's share of the
penalties. They were fitted in self-play."""
_TYPICAL_HANDS = 400
_quantile = NormalDist().inv_cdf


def ranked(round: Round, hand: int, moves: Sequence[Move]) -> list[Choose]:
    """The choices, best first."""
    contracts = {str(contract): contract for contract in round.choices}
    par = dict.fromkeys(contracts, 0.0) if round.contract else pars(round.pool)

    def gain(move: Choose) -> float:
        trumps = _SUITS[SUITS.index(move.trump)] if move.trump else 0
        contract = contracts[move.contract]
        return _estimate(contract, hand, trumps, round.config.allow_down) - par[move.contract]

    return sorted([move for move in moves if isinstance(move, Choose)], key=gain, reverse=True)


@functools.lru_cache(maxsize=64)
def pars(pool: Pool) -> dict[str, float]:
    """By name, the par of each contract that the chooser may take.

    It starts from what the contract usually scores. The more contracts of a kind there are, the
    further above that the best of them usually is. And the kind of which the seat has the smaller
    share left is kept for a better hand, since it will be left with the other.
    """
    usual = {it: _usual(it, pool.config.allow_down) for it in pool.choices}
    shares = pool.shares(pool.chooser)
    found: dict[str, float] = {}
    for positive, share in ((True, shares.positive), (False, shares.negative)):
        if kind := [it for it in usual if is_positive(it) is positive]:
            spread = fmean([usual[it].stdev for it in kind])
            margin = _quantile((len(kind) - 3 / 8) / (len(kind) + 1 / 4))  # The best of so many.
            if all(shares):
                margin += _quantile(1 - share / sum(shares)) / math.sqrt(2)
            found |= {str(it): usual[it].mean + spread * margin for it in kind}
    return found


@functools.lru_cache(maxsize=256)
def _usual(contract: Contract | Terms, allow_down: bool) -> NormalDist:
    """The estimates for a fixed sample of hands, each with its best trumps."""
    rng, scores = random.Random(0), []
    trumps = _SUITS if has_trumps(contract) else [0]
    for _ in range(_TYPICAL_HANDS):
        hand = sum([1 << card for card in rng.sample(range(52), rules.TRICKS)])
        scores.append(max([_estimate(contract, hand, each, allow_down) for each in trumps]))
    return NormalDist(fmean(scores), pstdev(scores))


def _estimate(contract: Contract | Terms, hand: int, trumps: int, allow_down: bool) -> float:
    """What the chooser can expect to score with this hand."""
    if contract is Contract.FESTA:
        return auction.as_owner(hand, allow_down)
    prices = prices_in(contract)
    if trumps or wants_tricks(prices):
        share = _tricks(hand, trumps) / rules.TRICKS
    else:
        weighted = zip(_WEIGHTS[most_alike(prices)], _dangers(hand, prices), strict=True)
        share = sum([weight * danger for weight, danger in weighted])
    return (prices.gains + prices.losses) * min(max(share, 0), 1)


def _tricks(hand: int, trumps: int) -> float:
    """How many tricks the hand takes if it tries, with these trumps or with none."""
    if not trumps:
        return 1.3 + 0.28 * auction.honours(hand)
    in_trumps = 0.8 * count_bits(hand & trumps) + 2.4 * (hand & trumps) / trumps
    outside = 0.27 * auction.honours(hand & ~trumps) + 0.3 * _shortness(hand | trumps)
    return in_trumps + outside - 2


def _shortness(hand: int) -> int:
    """How many cards its suits lack of three each."""
    return sum([max(3 - count_bits(hand & suit), 0) for suit in _SUITS])


def _dangers(hand: int, prices: Prices) -> tuple[float, ...]:
    """A constant, and then what makes a hand take penalties or escape them.

    The last four are means over the penalty cards: being held with few guards, the unguarded cards
    held above it, and the exposure and the length of its suit.
    """
    held = above = in_suit = length = 0.0
    for card in set_bits(prices.costly):
        weight, suit = prices.by_card[card] / prices.losses, hand & rules.suit_of(card)
        unguarded = 0.7 ** count_bits(suit & ((1 << card) - 1))
        held += weight * unguarded * (hand >> card & 1) * (card % 13) / 12
        above += weight * unguarded * count_bits(suit >> card + 1)
        in_suit += weight * auction.exposure(suit)
        length += weight * count_bits(suit)
    return 1, auction.exposure(hand), _shortness(hand), held, above, in_suit, length
