"""K17: a contract as data."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypeVar, final

import attrs

from cardrules._core.cards import DECK, Card, as_card, as_cards
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.frozen_mapping import FrozenMapping
from cardrules._core.numbers import checked_whole, plain_int, whole_in
from cardrules._core.options import FLAG, Takes, member
from cardrules._core.printing import PrintedAsRepr
from cardrules.king import _rules as rules
from cardrules.king._prices import Prices, prices_of

T = TypeVar("T")

_MOST_POINTS = 10**12
"""Beyond this, a hand's total would not survive a JSON reader that has only doubles."""
_A_NAME = Takes(
    "one word in lower case, other than festa",
    lambda name: (
        type(name) is str
        and name.isidentifier()
        and name[0].isalpha()
        and name == name.lower() != "festa"
    ),
)

CardPoints: TypeAlias = Mapping[Card, int] | Mapping[str, int] | Mapping[Card | str, int]


class Hearts(StrEnum):
    """When a heart may be led."""

    FREE = "free"
    """At any time."""
    LAST = "last"
    """K6: only by a seat that holds nothing else."""
    BROKEN = "broken"
    """As ``last``, until a finished trick has held a heart."""


def _as_hearts(hearts: Hearts | Literal["free", "last", "broken"]) -> Hearts:
    return member(Hearts, hearts, "hearts")


def _points(name: str, points: int) -> int:
    if type(plain_int(points)) is not int:
        raise ConfigError(f"{name} takes a whole number of points, not {shown(points)}.")
    return checked_whole(name, points, -_MOST_POINTS, _MOST_POINTS)


def _as_trick_points(points: int) -> int:
    return _points("trick", points)


def _as_card_prices(cards: CardPoints) -> Mapping[Card, int]:
    priced = []
    for key, points in _entries("cards", cards, '{"Qc Qd": -50}'):
        try:
            named = as_cards(key)
        except FormatError as error:
            raise ConfigError(f"cards: {error}") from None
        if not named or any(card.is_joker for card in named):
            raise ConfigError(f"cards takes King's 52 cards, not {shown(key)}.")
        priced += [(card, _points(f"cards[{card}]", points)) for card in named]
    return _in_order("cards", priced)


def _as_trick_prices(tricks: Mapping[int, int]) -> Mapping[int, int]:
    priced = []
    for key, points in _entries("tricks", tricks, "{13: -90}"):
        # The keys of a table in JSON or TOML are always text.
        given = (whole_in(key) or key) if isinstance(key, str) else key
        number = checked_whole("A key of tricks", given, 1, rules.TRICKS)  # type: ignore[arg-type]
        priced.append((number, _points(f"tricks[{number}]", points)))
    return _in_order("tricks", priced)


def _entries(name: str, prices: object, example: str) -> list[tuple[Any, int]]:
    if not isinstance(prices, Mapping):
        raise ConfigError(f"{name} takes a mapping such as {example}, not {shown(prices)}.")
    return list(prices.items())


def _in_order(name: str, priced: list[tuple[Any, int]]) -> Mapping[Any, int]:
    """Equal terms have one written form, so the keys are sorted and a price of 0 is dropped."""
    keys = [key for key, _ in priced]
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise ConfigError(f"{name} names {twice[0]} twice.")
    return FrozenMapping(sorted(entry for entry in priced if entry[1]))


def by_price(prices: Mapping[T, int]) -> dict[int, list[T]]:
    """The cards, or the tricks, that have each price."""
    grouped: dict[int, list[T]] = {}
    for thing, points in prices.items():
        grouped.setdefault(points, []).append(thing)
    return grouped


@final
@attrs.frozen(repr=False, cache_hash=True)
class Terms(PrintedAsRepr):
    """A hand with no trumps and no auction, for a config's ``schedule``. ``str`` gives its name.

    >>> salad = Terms(name="salad", trick=-5, cards={"Qc Qd Qh Qs": -20}, tricks={13: -40})
    >>> salad.points("Qs"), salad.total
    (-20, -185)
    """

    name: str = attrs.field(validator=_A_NAME)
    """One word in lower case."""
    trick: int = attrs.field(default=0, kw_only=True, converter=_as_trick_points)
    """The points for each trick: below 0 for a penalty."""
    cards: Mapping[Card, int] = attrs.field(
        default=FrozenMapping(), kw_only=True, converter=_as_card_prices
    )
    """The points for each card taken. A key may be given as text with several cards."""
    tricks: Mapping[int, int] = attrs.field(
        default=FrozenMapping(), kw_only=True, converter=_as_trick_prices
    )
    """More points for a trick, by its number from 1 to 13."""
    hearts: Hearts = attrs.field(default=Hearts.FREE, kw_only=True, converter=_as_hearts)
    """When a heart may be led."""
    king_forced: bool = attrs.field(default=False, kw_only=True, validator=FLAG)
    """K7: a seat that cannot follow suit must play the king of hearts."""
    _prices: Prices = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        by_trick = [self.trick + self.tricks.get(n + 1, 0) for n in range(rules.TRICKS)]
        prices = prices_of(by_trick, [self.cards.get(card, 0) for card in DECK])
        if not prices.count:
            raise ConfigError(f"Nothing scores in {self}. Give points in trick, cards or tricks.")
        object.__setattr__(self, "_prices", prices)

    def points(self, card: Card | str) -> int:
        """What taking this card scores."""
        return self.cards.get(as_card(card), 0)

    @property
    def total(self) -> int:
        """What the hand hands out, to all four seats together."""
        return self._prices.gains + self._prices.losses

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        priced = by_price(self.cards).items()
        fields = {
            "name": self.name,
            "trick": self.trick,
            "cards": {" ".join(map(str, cards)): points for points, cards in priced},
            "tricks": self.tricks,
            "hearts": self.hearts is not Hearts.FREE and str(self.hearts),
            "king_forced": self.king_forced,
        }
        return f"Terms({', '.join(f'{name}={given!r}' for name, given in fields.items() if given)})"
