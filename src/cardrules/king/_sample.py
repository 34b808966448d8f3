"""Drawing the hidden cards."""

import random

from cardrules._core.ledger import Held, Shown
from cardrules._core.pack import NO_CARDS, CardSet, plus, size, together, without
from cardrules._core.partitions import Partitions, Pile
from cardrules._core.sampling import Sampler, impossible_view
from cardrules.king._arithmetic import SEATS
from cardrules.king._state import State, View
from cardrules.king._witness import witness_of


class Worlds:
    """The deals that agree with a view. In King, play only proves that a seat lacks cards."""

    def __init__(self, view: View) -> None:
        self._known = [view._hand if seat == view.seat else NO_CARDS for seat in range(SEATS)]
        lacks = [NO_CARDS] * SEATS
        for entry in witness_of(view).ledger:
            if isinstance(entry, Shown):
                if entry.cards & lacks[entry.seat]:
                    raise impossible_view()
                self._known[entry.seat] |= entry.cards
            elif isinstance(entry, Held):
                lacks[entry.seat] |= entry.cards
        dealt = view._round.first_live
        unseen = without(dealt, together(self._known))
        room = [size(dealt) // SEATS - size(known) for known in self._known]
        self._loose = [without(unseen, lack) for lack in lacks]
        self._ways = Partitions(unseen, list(map(Pile, self._loose)), [room])
        if not self._ways.count:
            raise impossible_view()

    def hands(self, rng: random.Random) -> tuple[CardSet, ...]:
        """The cards that each seat was dealt."""
        return tuple(map(plus, self._known, self._ways.draw(rng)))

    def loosely(self, rng: random.Random) -> tuple[list[CardSet], list[CardSet]]:
        """As :meth:`hands`, with the cards that each seat could swap in or out and still agree."""
        return list(self.hands(rng)), self._loose


_SAMPLER = Sampler(View, State, lambda view: Worlds(view).hands)


def sample(view: View, rng: random.Random) -> State:
    """A whole state that agrees with ``view``. Every deal that does so is as likely as the next.

    It reads only what the rules prove, so a bid tells it nothing. Later hands come from a new
    seed, and ``results`` holds only the last entry.
    """
    return _SAMPLER(view, rng)
