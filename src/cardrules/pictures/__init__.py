"""SVG pictures of cards, hands, tables and score sheets."""

from cardrules.pictures._pictures import as_held, card, hand, score_sheet, table
from cardrules.pictures._svg import Svg

__all__ = ["Svg", "as_held", "card", "hand", "score_sheet", "table"]
