"""What JSON must know of President, beyond its classes' fields."""

import sys
from enum import StrEnum

from cardrules import president
from cardrules._core.cards import Card
from cardrules._core.house_rules import rules_for

VIEW_PROPERTIES = {
    "is_over": bool,
    "top": president.Play | None,
    "titles": tuple[president.Title, ...],
}
"""The properties that a view's JSON has too, with their types."""
DETAIL_TYPES = {"stand_ins": tuple[Card, ...]}
"""What the details of a refusal hold, by name, besides those that all games share."""
MORE_CODES = tuple(
    code
    for rule in rules_for(president.rules.Rule, ()).values()
    for member in vars(sys.modules[rule.__module__]).values()
    if isinstance(member, type) and issubclass(member, StrEnum)
    for code in member
    if member.__module__ == rule.__module__
)
"""The codes that our house rules refuse with, each of which is declared in its rule's file."""
