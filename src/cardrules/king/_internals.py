"""All that the rest of the package may use of King's engine, beyond its public names.

The bots, the arrays and the compiled code work on the engine's masks and tables for speed. They
import them from here alone, so anything that is not listed can change without a look elsewhere.
"""

from cardrules.king import _codes, _rules, _sheet_rows
from cardrules.king._cards import cards_in, mask_of, suit_mask
from cardrules.king._contracts import prices_in, terms_of
from cardrules.king._demands import Answer
from cardrules.king._moves import PLAYS
from cardrules.king._offer import Priced
from cardrules.king._prices import Prices
from cardrules.king._rules import SEATS, TRICKS
from cardrules.king._sample import Worlds
from cardrules.king._tables import Table, Turn, rulebook_of
from cardrules.king._terms import by_price
from cardrules.king._view import first_live

__all__ = [
    "PLAYS",
    "SEATS",
    "TRICKS",
    "Answer",
    "Priced",
    "Prices",
    "Table",
    "Turn",
    "Worlds",
    "_codes",
    "_rules",
    "_sheet_rows",
    "by_price",
    "cards_in",
    "first_live",
    "mask_of",
    "prices_in",
    "rulebook_of",
    "suit_mask",
    "terms_of",
]
