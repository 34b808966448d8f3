"""SVG pictures of cards, hands, tables and King's score sheet."""

from cardrules.pictures._king_sheet import score_sheet
from cardrules.pictures._pictures import as_held, card, hand, table
from cardrules.pictures._svg import Svg

__all__ = ["Svg", "as_held", "card", "hand", "score_sheet", "table"]
