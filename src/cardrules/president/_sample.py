"""Drawing the hidden cards. A *world* is a deal with the cards that have changed hands in it."""

import functools
import random
from collections.abc import Callable

from cardrules._core.pack import (
    CardSet,
    stronger_than,
    strongest,
    together,
    weaker_than,
    weakest,
    without,
)
from cardrules._core.sampling import DrawHands, Sampler
from cardrules._core.shuffling import Cards, Shuffling
from cardrules.president._clues import World, read_clues
from cardrules.president._counting import Counting
from cardrules.president._round import Hand
from cardrules.president._state import State, View
from cardrules.president._witness import witness_of

_MOST_SEATS_COUNTED = 5


class Worlds:
    """Each world is as likely as the next where they can be counted, and nearly so elsewhere.

    Those that are ``quick`` suit a search on a budget: nothing is counted, and each world is a
    little like the last.
    """

    def __init__(self, view: View, *, quick: bool = False) -> None:
        self._view, self._quick = view, quick
        self._ledger = witness_of(view).ledger
        self._clues = clues = read_clues(view, self._ledger)
        self._counting = (
            Counting(clues) if clues and not quick and Counting.can_count(clues) else None
        )

    @functools.cached_property
    def _shuffling(self) -> Shuffling:
        view, round = self._view, self._view._round
        known = {} if view.seat is None else {view.seat: view._hand.owned}
        return Shuffling(
            without(round.pack.whole, round.gone_before), self._ledger, round.owned_counts, known
        )

    def hands(self, rng: random.Random) -> tuple[Hand, ...]:
        if world := self._counting and self._counting.draw(rng):
            return _counted_hands(world)
        shuffling = self._shuffling
        return _shuffled_hands(shuffling.draw_nearby(rng) if self._quick else shuffling.draw(rng))

    def loosely(self, rng: random.Random) -> tuple[list[CardSet], list[CardSet]]:
        """Each seat's own cards in one world, and those that it could swap and still fit.

        The cards that were not dealt come last, as if one more seat had them.
        """
        hands, clues = self.hands(rng), self._clues
        owned = [hand.owned for hand in hands]
        if clues is None:
            return owned, [0] * len(hands)
        exchanged = together([cards for hand in hands for cards in hand.moved])
        free = clues.unseen & ~exchanged & ~together([quota.cards for quota in clues.quotas])
        lacks = clues.lacks.copy()
        for swap in clues.swaps:
            taken, given = (*hands[swap.low].moved, 0)[:2]
            lacks[swap.low] |= stronger_than(weakest(taken, 1))
            if clues.return_weakest:
                lacks[swap.high] |= weaker_than(strongest(given, 1))
        return [*owned, clues.pack & ~sum(owned)], [*[free & ~lack for lack in lacks], free]


def _counted_hands(world: World) -> tuple[Hand, ...]:
    hands = [Hand(cards, cards) for cards in world.held]
    for swap in world.swaps:
        moved = (swap.taken, swap.given) if swap.answered else (swap.taken,)
        for seat in (swap.low, swap.high):
            owned = world.held[seat]
            hands[seat] = Hand(owned ^ swap.taken ^ swap.given, owned, moved)
    return tuple(hands)


def _shuffled_hands(cards: Cards) -> tuple[Hand, ...]:
    return tuple(
        Hand(
            dealt,
            owned,
            tuple([it for move, it in cards.moved if seat in (move.giver, move.receiver)]),
        )
        for seat, (dealt, owned) in enumerate(zip(cards.dealt, cards.owned, strict=True))
    )


def worlds_of(view: View) -> Worlds:
    """Counting them can be slow, so a search shares the count with :func:`sample`."""
    return _counted(view, view._round.rulebook)


@functools.lru_cache(maxsize=1)
def _counted(view: View, rulebook: object) -> Worlds:
    """The rulebook is part of the key, since a user's rule may differ between equal views."""
    return Worlds(view)


def quick_worlds(view: View) -> Worlds:
    """As :func:`worlds_of`, but only nearly uniform wherever counting could take long."""
    missed = any(not exchange.cards for exchange in view.exchanges)
    is_slow = missed or view.config.players > _MOST_SEATS_COUNTED
    return Worlds(view, quick=True) if is_slow else worlds_of(view)


def _sampler(find: Callable[[View], Worlds]) -> Sampler[View, State]:
    def prepare(view: View) -> DrawHands:
        return find(view).hands

    return Sampler(View, State, prepare)


def quick_sampler() -> Sampler[View, State]:
    """Draws from :func:`quick_worlds`. Each search takes a new one, so that it can be repeated."""
    return _sampler(quick_worlds)


_SAMPLER = _sampler(worlds_of)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``.

    Every deal, with any gifts that the seat did not see, is as likely as the next. Where those are
    too many to count, it finds one that fits and shuffles it, so that this holds only nearly. That
    is so with two decks, once a card has been handed on, after a pass under ``must_play``, and
    where the seat missed a gift of three cards, more than two exchanges, two of two cards, or one
    under ``return_weakest``.

    It reads only what the rules prove, so a pass that was free tells it nothing. Later rounds come
    from a new seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
