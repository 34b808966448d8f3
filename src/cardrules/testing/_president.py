"""What the harness and the strategies need to know of President."""

from collections.abc import Iterable

from hypothesis import strategies as st

from cardrules import Card, president

SHORT_MATCHES = {"rounds": st.sampled_from([1, 2, 3, None])}
SHORT_HANDS = (None, 4, 8, 12)
NAMING_FIELDS = ("stand_ins",)


def hidden_piles(state: president.State, seat: int | None) -> Iterable[str]:
    return ["undealt"]


def revealed(state: president.State, seat: int | None) -> Iterable[Card]:
    """P17: both seats of an exchange see its cards."""
    seen = [each for each in state.exchanges if seat in (each.giver, each.receiver)]
    return [card for exchange in seen for card in exchange.cards or ()]
