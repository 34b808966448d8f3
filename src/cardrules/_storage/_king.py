"""What JSON must know of King, beyond its classes' fields."""

from cardrules import king
from cardrules._core.cards import Suit

VIEW_PROPERTIES = {
    "is_over": bool,
    "owner": int | None,
    "trump": Suit | None,
}
"""The properties that a view's JSON has too, with their types."""
DETAIL_TYPES = {"direction": king.Direction}
"""What the details of a refusal hold, by name, besides those that all games share."""
MORE_CODES = tuple(king.SheetRefusal)
"""The codes of refusals, besides those in ``king.Refusal``."""
