"""What a view proves about who holds which cards."""

import attrs

from cardrules.president import _rules as rules
from cardrules.president._actions import Play
from cardrules.president._cards import mask_of, strength
from cardrules.president._config import Mode
from cardrules.president._events import Bound, Skipped
from cardrules.president._view import View


@attrs.frozen
class Swap:
    """P17: one pair's exchange. Its masks are 0 where the viewer did not see the cards."""

    low: int
    high: int
    count: int
    answered: bool
    taken: int
    given: int

    @property
    def out_of_reach(self) -> int:
        """What the low seat cannot have kept: the weakest card taken, and all above it."""
        return -rules.weakest_cards(self.taken, 1)


@attrs.frozen
class Clues:
    """For each seat. A seat's cards are those after the exchange so far, played or not."""

    sizes: list[int]
    known: list[int]
    lacks: list[int]
    """Of the cards that are not known."""
    one_of: list[list[int]]
    """Pairs of cards of one rank, of which it holds one or both."""
    swaps: list[Swap]


def read_clues(view: View) -> Clues:
    seats = range(view.config.players)
    known = [0 for _ in seats]
    for entry in view.history:
        if type(entry) is Play:
            known[entry.seat] |= entry._mask
    sizes = [size + cards.bit_count() for size, cards in zip(view.hand_sizes, known, strict=True)]
    clues = Clues(sizes, known, [0 for _ in seats], [[] for _ in seats], _swaps(view))
    if view.seat is not None:
        known[view.seat] |= mask_of(view.hand)
    for swap in clues.swaps:
        if swap.taken:
            known[swap.low] |= swap.given
            known[swap.high] |= swap.taken & ~swap.given
            clues.lacks[swap.low] |= swap.out_of_reach
    _read_opener(view, clues)
    _read_matches(view, clues)
    return clues


def _swaps(view: View) -> list[Swap]:
    given = {each.giver: mask_of(each.cards or ()) for each in view.exchanges if not each.forced}
    return [
        Swap(
            low=each.giver,
            high=each.receiver,
            count=each.count,
            answered=each.receiver in given,
            taken=mask_of(each.cards or ()),
            given=given.get(each.receiver, 0),
        )
        for each in view.exchanges
        if each.forced
    ]


def _read_opener(view: View, clues: Clues) -> None:
    """P3: seat 0 also opens if the queen of hearts was not dealt."""
    quick = view.config.mode is Mode.QUICK
    if view.previous_ranking or not rules.opens_first_round(rules.QUEEN_OF_HEARTS, quick):
        return
    opener = next((entry.seat for entry in view.history if type(entry) is Play), view.opener)
    if opener or sum(clues.sizes) == rules.ALL_CARDS.bit_count():
        clues.known[opener] |= rules.QUEEN_OF_HEARTS
    else:
        for seat in range(1, view.config.players):
            clues.lacks[seat] |= rules.QUEEN_OF_HEARTS


def _read_matches(view: View, clues: Clues) -> None:
    """P11. Only matched singles tell anything: after matched pairs no card of the rank is left."""
    bindings, played = [], 0
    for entry in view.history:
        if type(entry) is Play:
            played |= entry._mask
        elif type(entry) is Skipped:
            clues.lacks[entry.seat] |= rules.cards_of_rank(strength(entry.rank))
        elif type(entry) is Bound:
            bindings.append((entry.seat, rules.cards_of_rank(strength(entry.rank)) & ~played))
    for seat, cards in bindings:
        if not cards & clues.known[seat]:
            cards &= ~sum(clues.known) & ~clues.lacks[seat]
            if cards.bit_count() == 1:
                clues.known[seat] |= cards
            else:
                clues.one_of[seat].append(cards)
