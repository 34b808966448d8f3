"""What a view proves about who holds which cards."""

from typing import NamedTuple

import attrs

from cardrules.president._actions import Play
from cardrules.president._cards import mask_of, strength
from cardrules.president._deal import deciding_card
from cardrules.president._events import Bound, Skipped
from cardrules.president._masks import JOKER, cards_of_rank, pack, strongest_cards, weakest_cards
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
        return -weakest_cards(self.taken, 1)

    @property
    def too_weak_to_keep(self) -> int:
        """P27: what a high seat that returned its weakest cards cannot hold."""
        return strongest_cards(self.given, 1) - 1


class World(NamedTuple):
    held: list[int]
    """Each seat's cards after the exchange so far, with those that it has played."""
    swaps: list[Swap]
    """The round's exchanges, each with its cards."""


class Quota(NamedTuple):
    """P11: a seat holds from ``least`` to ``most`` of some cards of one rank."""

    seat: int
    cards: int
    least: int
    most: int

    def missed_by(self, held: int) -> int:
        count = (held & self.cards).bit_count()
        return max(self.least - count, count - self.most, 0)


@attrs.frozen
class Clues:
    """For each seat. A seat's cards are those after the exchange so far, played or not."""

    pack: int
    """Less any cards that were played before the round's position."""
    sizes: list[int]
    known: list[int]
    lacks: list[int]
    """Of the cards that are not known."""
    quotas: list[Quota]
    """What is known of a rank, where that is not a matter of single cards."""
    swaps: list[Swap]
    return_weakest: bool

    @property
    def unseen(self) -> int:
        return self.pack & ~sum(self.known)


def read_clues(view: View) -> Clues:
    config, seats = view.config, range(view.config.players)
    known = [0 for _ in seats]
    for entry in view.history:
        if type(entry) is Play:
            known[entry.seat] |= entry._mask
    sizes = [size + cards.bit_count() for size, cards in zip(view.hand_sizes, known, strict=True)]
    lacks = [0 for _ in seats]
    cards = pack(config.jokers) & ~(mask_of(view.start.played) if view.start else 0)
    clues = Clues(cards, sizes, known, lacks, [], _swaps(view), config.return_weakest)
    if view.seat is not None:
        known[view.seat] |= mask_of(view.hand)
    for swap in clues.swaps:
        if swap.taken:
            known[swap.low] |= swap.given
            known[swap.high] |= swap.taken & ~swap.given
            lacks[swap.low] |= swap.out_of_reach
            if config.return_weakest:
                lacks[swap.high] |= swap.too_weak_to_keep
    if not view.start:
        _read_opener(view, clues)
    _read_binds(view, clues)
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
    """P26: seat 0 also opens if the opening card was not dealt."""
    in_exchange = not all(swap.answered for swap in clues.swaps)
    card = deciding_card(view.config, view.previous_ranking, in_exchange)
    opener = next((entry.seat for entry in view.history if type(entry) is Play), view.opener)
    if opener or sum(clues.sizes) == clues.pack.bit_count():
        clues.known[opener] |= card
    else:
        for seat in range(1, view.config.players):
            clues.lacks[seat] |= card


def _read_binds(view: View, clues: Clues) -> None:
    """P11: a bound seat then held the count of the rank or more, and a skipped seat held fewer."""
    quotas, unplayed = [], clues.pack
    for entry in view.history:
        if type(entry) is Play:
            unplayed ^= entry._mask
        elif type(entry) is Bound or type(entry) is Skipped:
            cards = unplayed & cards_of_rank(JOKER if entry.rank is None else strength(entry.rank))
            least, most = (entry.count, 4) if type(entry) is Bound else (0, entry.count - 1)
            quotas.append(Quota(entry.seat, cards, least, most))
    for seat, cards, least, most in sorted(quotas, key=lambda quota: quota.least):
        held = (cards & clues.known[seat]).bit_count()
        cards &= clues.unseen & ~clues.lacks[seat]
        least, most = max(least - held, 0), most - held
        if most == 0:
            clues.lacks[seat] |= cards
        elif least == cards.bit_count():
            clues.known[seat] |= cards
        elif least or most < cards.bit_count():
            clues.quotas.append(Quota(seat, cards, least, most))
