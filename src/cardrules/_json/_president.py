"""What JSON must know of President, beyond its classes' fields."""

import sys
from enum import StrEnum

import attrs

from cardrules import president
from cardrules._core.cards import Card
from cardrules._core.errors import FormatError
from cardrules._core.stored_rules import rules_for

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


def check_before_sampling(view: president.View) -> None:
    """Refuse a view unless the engine, dealing its round afresh, forces the same exchanges.

    The work of finding a deal that fits a view grows steeply with its exchanges (P27).
    """
    due: tuple[president.Exchanged, ...] = ()
    if view.start is None:
        first = president.snapshot(president.new_game(view.config, seed=0))
        dealt = attrs.evolve(
            first, deal_number=view.deal_number, previous_ranking=view.previous_ranking
        )
        due = president.restore(dealt).exchanges
    if _forced(view.exchanges) != _forced(due):
        raise FormatError("exchanges do not follow from the config and previous_ranking.")


def _forced(exchanges: tuple[president.Exchanged, ...]) -> list[president.Exchanged]:
    return [each.for_seat(None) for each in exchanges if each.forced]
