"""Drawing the hidden cards."""

import random
from collections.abc import Callable

from cardrules._core.dealing import SEED_BITS
from cardrules._core.match import Match
from cardrules._core.partitions import Partitions, Pile
from cardrules._core.sampling import Sampler, impossible_view, match_before
from cardrules.king import _rules as rules
from cardrules.king._actions import Abandon
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._engine import apply
from cardrules.king._hand import frozen
from cardrules.king._position import state_at
from cardrules.king._state import State, draft_of
from cardrules.king._view import View, first_live, table_of


def read_plays(view: View) -> tuple[list[int], list[int]]:
    """For each seat: what it has played, and the cards that would have made a play illegal.

    K21: a card that fails a demand shows that its seat had nothing that met both that demand and
    the earlier ones that the card did meet.
    """
    played, lacks = [0] * rules.SEATS, [0] * rules.SEATS
    for turn, play in table_of(view).turns(first_live(view), view.history):
        played[play.seat] |= play._mask
        met = rules.ALL_CARDS
        for demanded in turn.masks:
            if play._mask & demanded:
                met &= demanded
            else:
                lacks[play.seat] |= met & demanded
    return played, lacks


class Worlds:
    """The deals that agree with a view."""

    def __init__(self, view: View) -> None:
        self._known, lacks = read_plays(view)
        sizes = list(view.hand_sizes)
        if view.seat is not None:
            self._known[view.seat] |= mask_of(view.hand)
            sizes[view.seat] = 0
        unseen = first_live(view) & ~sum(self._known)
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
    """Play the hand once. Any other world differs from that one only in its cards and its seed."""
    worlds, any_rng = Worlds(view), random.Random(0)
    hands = tuple(map(cards_in, worlds.held(any_rng)))
    start = played = state_at(match_before(view, any_rng), hands, view.start)
    for move in view.history:
        played = apply(played, move)
    if played.deal_number != start.deal_number:
        raise impossible_view()
    if view.is_over and not played.is_over:
        played = apply(played, Abandon())
    match, deal, turn = played._match, played._deal, played._turn

    def draw(rng: random.Random) -> State:
        dealt, seed = tuple(worlds.held(rng)), rng.getrandbits(SEED_BITS)
        draft = draft_of(played)
        draft._match = Match(match.config, seed, (), match.deal_number, match.scores, match.results)
        draft._deal = deal.with_hands(dealt)
        if turn is not None:
            draft._playable = turn.playable(dealt[played.to_act[0]] & played._live)
        return frozen(draft)

    return draw


_SAMPLER = Sampler(View, _prepare)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``. Every deal that does so is as likely as the next.

    It reads only what the rules prove, so a bid tells it nothing. Later hands come from a new
    seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
