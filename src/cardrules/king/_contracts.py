"""What a hand is played for: the source's contracts, terms of a table's own, and their prices."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal, TypeAlias, TypeVar, final

import attrs

from cardrules._core.cards import DECK, Card, as_card, as_cards
from cardrules._core.containers import FrozenMapping
from cardrules._core.errors import ConfigError, FormatError, faulty, shown
from cardrules._core.options import FLAG, Takes, checked_whole, choices, member, plain_int, whole_in
from cardrules._core.printing import PrintedAsRepr
from cardrules.king._arithmetic import DOWN_START, DOWN_TRICK, TRICKS, UP_TRICK
from cardrules.king._offer import Direction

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


@attrs.frozen
class Prices:
    """What a hand pays and charges, in the form that the engine, the kernels and the bots read."""

    by_trick: tuple[int, ...]
    """The points for each trick, from the first."""
    by_card: tuple[int, ...]
    """The points for each card, in the deck's order."""
    start: int
    """What each seat has before it takes anything."""
    tricks: int
    """The tricks that score, as a mask."""
    cards: int
    """The cards that score."""
    costly: int
    """The cards that cost points."""
    count: int
    """How many tricks and cards score."""
    each: int
    """What every one of them scores, or 0 if they differ."""
    of_tricks: int
    """The sum of the tricks' own prices."""
    gains: int
    """The sum of the prices above 0: the most that one seat can add to ``start``."""
    losses: int
    """The sum of the prices below 0."""

    @property
    def counts_tricks(self) -> bool:
        """Whether what scores is just the 13 tricks."""
        return self.tricks.bit_count() == self.count == TRICKS


def prices_of(by_trick: Sequence[int], by_card: Sequence[int], start: int = 0) -> Prices:
    scoring = [points for points in (*by_trick, *by_card) if points]
    return Prices(
        by_trick=tuple(by_trick),
        by_card=tuple(by_card),
        start=start,
        tricks=sum(1 << number for number, points in enumerate(by_trick) if points),
        cards=sum(1 << bit for bit, points in enumerate(by_card) if points),
        costly=sum(1 << bit for bit, points in enumerate(by_card) if points < 0),
        count=len(scoring),
        each=scoring[0] if len(set(scoring)) == 1 else 0,
        of_tricks=sum(by_trick),
        gains=sum(points for points in scoring if points > 0),
        losses=sum(points for points in scoring if points < 0),
    )


UP = prices_of([UP_TRICK] * TRICKS, [0] * len(DECK))
"""A festa played up, or one whose direction is still open (K15)."""
DOWN = prices_of([-DOWN_TRICK] * TRICKS, [0] * len(DECK), DOWN_START)


class Hearts(StrEnum):
    """When a heart may be led."""

    FREE = "free"
    """At any time."""
    LAST = "last"
    """Only by a seat that holds nothing else (K6)."""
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
            raise faulty("takes", f"cards takes King's 52 cards, not {shown(key)}.", "cards", key)
        priced += [(card, _points(f"cards[{card}]", points)) for card in named]
    return _in_order("cards", priced)


def _as_trick_prices(tricks: Mapping[int, int]) -> Mapping[int, int]:
    priced = []
    for key, points in _entries("tricks", tricks, "{13: -90}"):
        # The keys of a table in JSON or TOML are always text.
        given = (whole_in(key) or key) if isinstance(key, str) else key
        number = checked_whole("A key of tricks", given, 1, TRICKS)  # type: ignore[arg-type]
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
    """A hand with no auction, for a config's ``schedule``. ``str`` gives its name.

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
    """A seat that cannot follow suit must play the king of hearts (K7)."""
    trumps: bool = attrs.field(default=False, kw_only=True, validator=FLAG)
    """Whether the first seat names a trump suit before it leads (K22)."""
    _prices: Prices = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        by_trick = [self.trick + self.tricks.get(n + 1, 0) for n in range(TRICKS)]
        prices = prices_of(by_trick, [self.cards.get(card, 0) for card in DECK])
        if not prices.count:
            message = f"Nothing scores in {self}. Give points in trick, cards or tricks."
            raise faulty("no_points", message, name=self.name)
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
            "trumps": self.trumps,
        }
        return f"Terms({', '.join(f'{name}={given!r}' for name, given in fields.items() if given)})"


class Contract(StrEnum):
    """What a hand is played for (K3)."""

    NO_TRICKS = "no_tricks"
    NO_HEARTS = "no_hearts"
    NO_QUEENS = "no_queens"
    NO_MEN = "no_men"
    NO_KING = "no_king"
    LAST_TWO = "last_two"
    FESTA = "festa"


ContractLike: TypeAlias = (
    Contract
    | Terms
    | Literal["no_tricks", "no_hearts", "no_queens", "no_men", "no_king", "last_two", "festa"]
)

_NEGATIVE_HANDS = {
    each.name: each
    for each in (
        Terms("no_tricks", trick=-20),
        Terms("no_hearts", cards={"2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah": -20}, hearts="last"),
        Terms("no_queens", cards={"Qc Qd Qh Qs": -50}),
        Terms("no_men", cards={"Jc Jd Jh Js Kc Kd Kh Ks": -30}),
        Terms("no_king", cards={"Kh": -160}, hearts="last", king_forced=True),
        Terms("last_two", tricks={12: -90, 13: -90}),
    )
}
_BY_NAME = {contract.value: contract for contract in Contract}


def as_contract(contract: object, name: str) -> Contract | Terms:
    if isinstance(contract, Terms):
        return contract
    if isinstance(contract, str) and contract in _BY_NAME:
        return _BY_NAME[contract]
    raise ConfigError(f"{name} takes {choices(Contract)}, or a king.Terms, not {shown(contract)}.")


def terms(contract: ContractLike) -> Terms:
    """A negative hand as :class:`Terms`, to read or to change with ``attrs.evolve``.

    >>> terms("no_queens")
    Terms(name='no_queens', cards={'Qc Qd Qh Qs': -50})
    """
    found = terms_of(as_contract(contract, "contract"))
    if found is None:
        raise ConfigError("A festa has no terms: its auction settles how it is played.")
    return found


def terms_of(contract: Contract | Terms) -> Terms | None:
    """``None`` for a festa."""
    return contract if isinstance(contract, Terms) else _NEGATIVE_HANDS.get(contract)


def has_trumps(contract: Contract | Terms) -> bool:
    """Whether its first seat names trumps, with no auction (K22)."""
    return isinstance(contract, Terms) and contract.trumps


def is_positive(contract: Contract | Terms) -> bool:
    """Whether it is a festa, or hands out more points than it takes (K23)."""
    found = terms_of(contract)
    return found is None or found.total > 0


def prices_in(contract: Contract | Terms, direction: Direction | None = None) -> Prices:
    if found := terms_of(contract):
        return found._prices
    return DOWN if direction is Direction.DOWN else UP
