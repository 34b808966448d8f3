import pytest
from hypothesis.vendor.pretty import pretty

from cardrules import Card, king, president


@pytest.mark.parametrize(
    "value",
    [
        Card.parse("Th"),
        king.Play(0, "Th"),
        king.new_game(seed=1),
        king.new_game(seed=1).results,
        president.Play(0, "Th Ts"),
        president.new_game(seed=1),
        president.view(president.new_game(seed=1), 0),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_failing_property_prints_a_value_as_its_repr(value):
    assert pretty(value) == repr(value)
