"""The heuristic's choice of a contract, and of its trumps.

It estimates what its hand would score in each contract, and takes the one that is furthest above
its *par*: the score at which using up that contract is neither a gain nor a loss. Python works
out a config's :func:`options_of`, and the kernels compile the rest too.
"""

import functools
import math
import random
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from cardrules._core.bits import count_bits, lowest_bit
from cardrules._core.memory import kept_by_config
from cardrules.king import _arithmetic as rules
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Prices, is_positive, prices_in
from cardrules.king._pack import suit_cards
from cardrules.king._parts.action_ids import choices_in
from cardrules.king._parts.heuristic import auction
from cardrules.king._parts.heuristic.character import UP, most_alike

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


class Option(NamedTuple):
    """One of the choices that a config allows: a contract, with any trumps."""

    prices: Prices
    trumps: int
    is_festa: bool
    is_positive: bool
    is_first: bool
    """Whether no earlier option has the same contract."""
    usual: float = 0.0
    """The mean of what the contract is estimated to score, with the best trumps for each hand."""
    spread: float = 0.0
    """The standard deviation of that."""


class Menu(NamedTuple):
    """What the chooser may take."""

    legal: int
    """The options, as a mask."""
    positives: int
    """This and the next are its shares."""
    negatives: int


@kept_by_config
def options_of(config: Config) -> tuple[Option, ...]:
    """In the order of their action ids."""
    choices, options = choices_in(config), list[Option]()
    for name, contract in {str(it): it for it in config.schedule}.items():
        trumps = [suit_cards(trump) for chosen, trump in choices if chosen == name]
        kind = (contract is Contract.FESTA, is_positive(contract))
        ways = tuple([Option(prices_in(contract), it, *kind, it == trumps[0]) for it in trumps])
        usual, spread = _usual(ways, config.allow_down) if config.free_order else (0.0, 0.0)
        options += [way._replace(usual=usual, spread=spread) for way in ways]
    return tuple(options)


@functools.lru_cache(maxsize=256)
def _usual(ways: tuple[Option, ...], allow_down: bool) -> tuple[float, float]:
    rng, scores = random.Random(0), []
    for _ in range(_TYPICAL_HANDS):
        hand = sum([1 << card for card in rng.sample(range(52), rules.TRICKS)])
        scores.append(max([_estimate(way, hand, allow_down) for way in ways]))
    return fmean(scores), pstdev(scores)


def best(options: Sequence[Option], menu: Menu, hand: int, allow_down: bool) -> int:
    """The number of the option with the greatest gain."""
    found, most = 0, -math.inf
    for number in range(len(options)):
        if (menu.legal >> number) & 1:
            ahead = gain(options, menu, number, hand, allow_down)
            if ahead > most:
                found, most = number, ahead
    return found


def gain(options: Sequence[Option], menu: Menu, number: int, hand: int, allow_down: bool) -> float:
    """How far above its par the hand is likely to score with an option."""
    return _estimate(options[number], hand, allow_down) - par(options, menu, number)


def par(options: Sequence[Option], menu: Menu, number: int) -> float:
    """It starts from what the contract usually scores. In a fixed order it is 0.

    The more contracts of a kind there are, the further above that the best of them usually is.
    And the kind of which the seat has the smaller share left is kept for a better hand, since it
    will be left with the other.
    """
    option, alike, spreads = options[number], 0, 0.0
    for each in range(len(options)):
        other = options[each]
        if (menu.legal >> each) & 1 and other.is_first and other.is_positive == option.is_positive:
            alike, spreads = alike + 1, spreads + other.spread
    margin = _quantile((alike - 3 / 8) / (alike + 1 / 4))  # The best of so many.
    if menu.positives and menu.negatives:
        share = menu.positives if option.is_positive else menu.negatives
        margin += _quantile(1 - share / (menu.positives + menu.negatives)) / math.sqrt(2)
    return option.usual + spreads / alike * margin


def _quantile(chance: float) -> float:
    """Of the normal distribution, by Tukey's approximation."""
    return 4.91 * (math.pow(chance, 0.14) - math.pow(1 - chance, 0.14))


def _estimate(option: Option, hand: int, allow_down: bool) -> float:
    """What the chooser can expect to score with this hand."""
    if option.is_festa:
        return auction.as_owner(hand, allow_down)
    prices, share = option.prices, 0.0
    if option.trumps or most_alike(prices) == UP:
        share = _tricks(hand, option.trumps) / rules.TRICKS
    else:
        weights, dangers = _WEIGHTS[most_alike(prices)], _dangers(hand, prices)
        for number in range(len(weights)):
            share += weights[number] * dangers[number]
    return (prices.gains + prices.losses) * min(max(share, 0.0), 1.0)


def _tricks(hand: int, trumps: int) -> float:
    """How many tricks the hand takes if it tries, with these trumps or with none."""
    if not trumps:
        return 1.3 + 0.28 * auction.honours(hand)
    in_trumps = 0.8 * count_bits(hand & trumps) + 2.4 * (hand & trumps) / trumps
    outside = 0.27 * auction.honours(hand & ~trumps) + 0.3 * _shortness(hand | trumps)
    return in_trumps + outside - 2


def _shortness(hand: int) -> int:
    """How many cards its suits lack of three each."""
    lacking = 0
    for first in range(0, 52, 13):
        lacking += max(3 - count_bits(hand & rules.suit_of(first)), 0)
    return lacking


def _dangers(hand: int, prices: Prices) -> tuple[float, ...]:
    """A constant, and then what makes a hand take penalties or escape them.

    The last four are means over the penalty cards: being held with few guards, the unguarded cards
    held above it, and the exposure and the length of its suit.
    """
    held = above = in_suit = length = 0.0
    costly = prices.costly
    while costly:
        card = lowest_bit(costly)
        costly &= costly - 1
        weight, suit = prices.by_card[card] / prices.losses, hand & rules.suit_of(card)
        unguarded = math.pow(0.7, count_bits(suit & ((1 << card) - 1)))
        held += weight * unguarded * (hand >> card & 1) * (card % 13) / 12
        above += weight * unguarded * count_bits(suit >> card + 1)
        in_suit += weight * auction.exposure(suit)
        length += weight * count_bits(suit)
    exposure, shortness = float(auction.exposure(hand)), float(_shortness(hand))
    return 1.0, exposure, shortness, held, above, in_suit, length
