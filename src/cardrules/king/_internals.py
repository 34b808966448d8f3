"""All that the rest of the package may use of King's engine, beyond its public names."""

from cardrules.king import _arithmetic as _rules
from cardrules.king import _refusals as _codes
from cardrules.king import _sheet_rows
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._contracts import Prices, by_price, prices_in, terms_of
from cardrules.king._moves import PLAYS
from cardrules.king._offer import Priced
from cardrules.king._pack import PACK
from cardrules.king._pack import suit_cards as suit_mask
from cardrules.king._sample import Worlds

mask_of, cards_in = PACK.set_of, PACK.cards_in

__all__ = [
    "PLAYS",
    "SEATS",
    "TRICKS",
    "Priced",
    "Prices",
    "Worlds",
    "_codes",
    "_rules",
    "_sheet_rows",
    "by_price",
    "cards_in",
    "mask_of",
    "prices_in",
    "suit_mask",
    "terms_of",
]
