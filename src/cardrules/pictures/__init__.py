"""SVG pictures of cards, hands, tables and King's score sheet."""

from cardrules.pictures._pictures import card, hand, score_sheet, table
from cardrules.pictures._svg import Svg

__all__ = ["Svg", "card", "hand", "score_sheet", "table"]
