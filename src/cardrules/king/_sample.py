"""Drawing the hidden cards."""

import random
from collections.abc import Callable

from cardrules._core.partitions import Partitions, Pile
from cardrules._core.sampling import Sampler, impossible_view, match_before
from cardrules.king import _rules as rules
from cardrules.king._actions import Play
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import CONTRACT_CODES
from cardrules.king._engine import apply
from cardrules.king._hand import begin_hand, frozen
from cardrules.king._state import State
from cardrules.king._view import View

_KINDS = (
    *[rules.suit_of(13 * suit) & ~rules.KING_OF_HEARTS for suit in range(4)],
    rules.KING_OF_HEARTS,
)
"""The groups of cards that K5 to K7 tell apart."""


def read_plays(view: View) -> tuple[list[int], list[int]]:
    """For each seat: what it has played, and the cards that would have made a play illegal."""
    contract, forced = CONTRACT_CODES[view.contract], view.config.king_forced_on_hearts
    played, lacks = [0] * rules.SEATS, [0] * rules.SEATS
    led = 0
    for index, play in enumerate([move for move in view.history if type(move) is Play]):
        card, is_lead = play._mask, index % rules.SEATS == 0
        played[play.seat] |= card
        led = play._suit if is_lead else led
        for kind in _KINDS:
            hand = card | kind
            legal = (
                rules.leads(hand, contract)
                if is_lead
                else rules.follows(hand, led, contract, forced)
            )
            if not card & legal:
                lacks[play.seat] |= kind
    return played, lacks


class Worlds:
    """The deals that agree with a view."""

    def __init__(self, view: View) -> None:
        self._known, lacks = read_plays(view)
        sizes = list(view.hand_sizes)
        if view.seat is not None:
            self._known[view.seat] |= mask_of(view.hand)
            sizes[view.seat] = 0
        unseen = rules.ALL_CARDS & ~sum(self._known)
        self._loose = [unseen & ~lack for lack in lacks]
        self._ways = Partitions(unseen, list(map(Pile, self._loose)), [sizes])
        if not self._ways.count:
            raise impossible_view()

    def held(self, rng: random.Random) -> list[int]:
        """Each seat's cards, with those that it has played."""
        return [a | b for a, b in zip(self._known, self._ways.draw(rng), strict=True)]

    def loosely(self, rng: random.Random) -> tuple[list[int], list[int]]:
        """As :meth:`held`, with the cards that each seat could swap in or out and still agree."""
        return self.held(rng), self._loose


def _prepare(view: View) -> Callable[[random.Random], State]:
    worlds = Worlds(view)

    def draw(rng: random.Random) -> State:
        hands = tuple(map(cards_in, worlds.held(rng)))
        state = frozen(begin_hand(match_before(view, rng), hands, None))
        for move in view.history:
            state = apply(state, move)
        return state

    return draw


_SAMPLER = Sampler(View, _prepare)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``. Every deal that does so is as likely as the next.

    It reads only what the rules prove, so a bid tells it nothing. Later hands come from a new
    seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
