"""A round's cards, and the exchange that moves some of them before play (P17, P26, P27)."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config, Mode, Opener, exchange_sizes
from cardrules.president._events import Exchanged
from cardrules.president._masks import strongest_cards, weakest_cards
from cardrules.president._start import Start
from cardrules.president._tables import Table


@attrs.frozen(eq=False)
class Deal:
    """What stays the same from the end of the exchange to the end of the round."""

    table: Table
    ranking: tuple[int, ...]
    """The seats from first to last in the round before. Empty in round 1."""
    dealt: tuple[int, ...]
    held: tuple[int, ...]
    """Each seat's cards after the exchange so far, with those that it has since played."""
    exchanges: tuple[Exchanged, ...] = ()
    to_give: int = 0
    """The size of the next gift, or 0 once the exchange is over."""
    start: Start | None = None
    """Set where the round is played from a position. It then has no exchange."""

    @staticmethod
    def of(table: Table, ranking: tuple[int, ...], dealt: tuple[int, ...]) -> Deal:
        """The deal once every card has moved that no seat has a say in."""
        deal = Deal(table, ranking, dealt, dealt)
        if not ranking:
            return deal
        for high, low, size in pairs(table.config, ranking):
            deal = deal._moved(low, high, strongest_cards(dealt[low], size), forced=True)
        while deal.to_give and table.config.return_weakest:
            deal = deal.after_gift(weakest_cards(deal.held[deal.giver], deal.to_give))
        return deal

    @property
    def gone(self) -> int:
        """The cards that were played before the round's position."""
        return mask_of(self.start.played) if self.start else 0

    @property
    def giver(self) -> int:
        """The seat that is to make the next gift."""
        return _unanswered(self.exchanges)[0].receiver

    def after_gift(self, cards: int) -> Deal:
        forced = _unanswered(self.exchanges)[0]
        return self._moved(forced.receiver, forced.giver, cards, forced=False)

    def _moved(self, giver: int, receiver: int, cards: int, *, forced: bool) -> Deal:
        held = list(self.held)
        held[giver] ^= cards
        held[receiver] |= cards
        exchange = Exchanged(giver, receiver, cards.bit_count(), cards_in(cards), forced)
        exchanges = (*self.exchanges, exchange)
        owed = _unanswered(exchanges)
        to_give = owed[0].count if owed else 0
        return Deal(self.table, self.ranking, self.dealt, tuple(held), exchanges, to_give)

    @property
    def opener(self) -> int:
        """Who opens the round's first trick."""
        if self.start:
            return self.start.opener
        config = self.table.config
        card = deciding_card(config, self.ranking, bool(self.to_give))
        if card:
            return next((seat for seat, held in enumerate(self.held) if held & card), 0)
        if not self.ranking or (config.later_opener is Opener.OPENING_CARD and not self.to_give):
            return 0
        return self.ranking[0 if config.later_opener is Opener.PRESIDENT else -1]


def pairs(config: Config, ranking: tuple[int, ...]) -> Iterator[tuple[int, int, int]]:
    """Each pair's higher seat, its lower seat, and how many cards they exchange."""
    return zip(ranking, reversed(ranking), exchange_sizes(config), strict=False)


def deciding_card(config: Config, ranking: tuple[int, ...], in_exchange: bool) -> int:
    """The mask of the card whose holder is the opener, or 0 if no card decides that now."""
    if config.opening_card is None or config.mode is Mode.QUICK or in_exchange:
        return 0
    by_card = not ranking or config.later_opener is Opener.OPENING_CARD
    return mask_of([config.opening_card]) if by_card else 0


def _unanswered(exchanges: tuple[Exchanged, ...]) -> list[Exchanged]:
    forced = [each for each in exchanges if each.forced]
    return forced[len(exchanges) - len(forced) :]
