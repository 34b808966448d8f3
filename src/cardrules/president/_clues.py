"""What a ledger says of each seat's cards, in the form in which its worlds can be counted.

That takes one deck, no card that moved after the exchange, and only facts about single ranks.
"""

from typing import NamedTuple

import attrs

from cardrules._core.ledger import FirstHolder, Held, Lacked, Ledger, Moved, Pick, Shown
from cardrules._core.pack import CardSet, size, stronger_than, strongest, weaker_than, weakest
from cardrules._core.sampling import impossible_view
from cardrules.president._state import View


@attrs.frozen
class Swap:
    """One pair's exchange (P17). Its cards are empty where the viewer did not see them."""

    low: int
    high: int
    count: int
    answered: bool
    taken: CardSet
    given: CardSet

    @property
    def out_of_reach(self) -> CardSet:
        """What the low seat cannot have kept: the weakest card taken, and all above it."""
        return self.taken | stronger_than(weakest(self.taken, 1))

    @property
    def too_weak_to_keep(self) -> CardSet:
        """What a high seat that returned its weakest cards cannot hold (P27)."""
        return weaker_than(strongest(self.given, 1))


class World(NamedTuple):
    held: list[CardSet]
    """Each seat's cards after the exchange so far, with those that it has played."""
    swaps: list[Swap]
    """The round's exchanges, each with its cards."""


@attrs.frozen
class Clues:
    """For each seat. A seat's cards are those after the exchange so far, played or not."""

    pack: CardSet
    """Less any cards that were played before the round's position."""
    sizes: list[int]
    known: list[CardSet]
    lacks: list[CardSet]
    """Of the cards that are not known."""
    quotas: list[Held]
    """What is known of a rank, where that is not a matter of single cards."""
    swaps: list[Swap]
    return_weakest: bool

    @property
    def unseen(self) -> CardSet:
        return self.pack & ~sum(self.known)


def read_clues(view: View, ledger: Ledger) -> Clues | None:
    """``None`` if the ledger cannot be put in this form."""
    round = view._round
    handed_on = len(round.transfers) > len(view.exchanges)
    if round.pack.decks > 1 or handed_on or any(isinstance(it, Lacked) for it in ledger):
        return None
    moves = [entry for entry in ledger if isinstance(entry, Moved)]
    clues = Clues(
        pack=round.pack.whole & ~round.gone_before,
        sizes=list(round.owned_counts),
        known=list(round.played),
        lacks=[0 for _ in round.owned_counts],
        quotas=[],
        swaps=_swaps(moves),
        return_weakest=any(move.pick is Pick.WEAKEST for move in moves),
    )
    if view.seat is not None:
        clues.known[view.seat] |= view._hand.owned
    for swap in clues.swaps:
        if swap.taken:
            clues.known[swap.low] |= swap.given
            clues.known[swap.high] |= swap.taken & ~swap.given
            clues.lacks[swap.low] |= swap.out_of_reach
            if clues.return_weakest:
                clues.lacks[swap.high] |= swap.too_weak_to_keep
    for quota in sorted(_quotas(ledger, clues), key=lambda quota: quota.least):
        _add_quota(clues, quota)
    _check(clues)
    return clues


def _swaps(moves: list[Moved]) -> list[Swap]:
    given = {move.giver: move.cards for move in moves if move.pick is not Pick.STRONGEST}
    return [
        Swap(low, high, count, high in given, taken, given.get(high, 0))
        for low, high, count, taken, pick in moves
        if pick is Pick.STRONGEST
    ]


def _quotas(ledger: Ledger, clues: Clues) -> list[Held]:
    """Each without the cards that were gone by its moment, so that it holds for the whole round."""
    quotas, unplayed = [], clues.pack
    for entry in ledger:
        if isinstance(entry, Shown):
            unplayed &= ~entry.cards
        elif isinstance(entry, Held):
            quotas.append(entry._replace(cards=entry.cards & unplayed))
        elif isinstance(entry, FirstHolder):
            if entry.seat or sum(clues.sizes) == size(clues.pack):
                quotas.append(Held(entry.seat, entry.card, 1, 1))
            else:
                quotas += [Held(seat, entry.card, 0, 0) for seat in range(1, len(clues.sizes))]
    return quotas


def _add_quota(clues: Clues, quota: Held) -> None:
    """Where it settles where single cards are, it is noted as that."""
    seat, cards, least, most = quota
    held = size(cards & clues.known[seat])
    cards &= clues.unseen & ~clues.lacks[seat]
    least, most = max(least - held, 0), most - held
    if most < 0 or least > size(cards):
        raise impossible_view()
    if most == 0:
        clues.lacks[seat] |= cards
    elif least == size(cards):
        clues.known[seat] |= cards
    elif least or most < size(cards):
        clues.quotas.append(Held(seat, cards, least, most))


def _check(clues: Clues) -> None:
    """No card is known to be in two hands, and no hand has too many or one that it gave up."""
    everyone = 0
    for known, count in zip(clues.known, clues.sizes, strict=True):
        if known & everyone or known & ~clues.pack or size(known) > count:
            raise impossible_view()
        everyone |= known
    for swap in clues.swaps:
        kept_too_strong = clues.known[swap.low] & ~swap.given & swap.out_of_reach
        kept_too_weak = clues.return_weakest and clues.known[swap.high] & swap.too_weak_to_keep
        if swap.taken and (kept_too_strong or kept_too_weak):
            raise impossible_view()
    if sum(clues.sizes) > size(clues.pack):
        raise impossible_view()
