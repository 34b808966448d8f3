"""President's options."""

import contextlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, final

import attrs

from cardrules._core.cards import DECK, Card
from cardrules._core.config_rules import checked_rules
from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, FormatError, faulty, shown
from cardrules._core.memory import RuledConfig
from cardrules._core.options import (
    FLAG,
    SECONDS,
    Takes,
    about,
    checked_whole,
    listing_options,
    member,
    optional_int,
    plain_int,
    plain_seconds,
    whole,
)
from cardrules._core.refusals import wrong_type
from cardrules.president._pack import PresidentPack, pack_with
from cardrules.president.rules import Rule

FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
_MOST_PAIRS = 4
LARGEST_GIFT = 3
_MOST_POINTS = 10**6
_HIGHEST_TARGET = 10**12


class Mode(StrEnum):
    """Whether seats take turns."""

    CLASSIC = "classic"
    QUICK = "quick"


class Opener(StrEnum):
    """Who opens each round after the first."""

    SCUM = "scum"
    PRESIDENT = "president"
    OPENING_CARD = "opening_card"
    """Whoever holds the opening card once the exchange is over."""


def _as_mode(mode: Mode | Literal["classic", "quick"]) -> Mode:
    return member(Mode, mode, "mode")


def _as_opener(opener: Opener | Literal["scum", "president", "opening_card"]) -> Opener:
    return member(Opener, opener, "later_opener")


def _as_opening_card(card: Card | str | None) -> Card | None:
    with contextlib.suppress(FormatError):
        read = Card.parse(card) if isinstance(card, str) else card
        if read is None or read in DECK:
            return read
    message = f"opening_card takes one of the 52 cards, or none, not {shown(card)}."
    raise faulty("takes", message, "opening_card", card)


def _whole_numbers(name: str, numbers: Iterable[int], low: int, high: int) -> tuple[int, ...]:
    if not in_order(numbers):
        raise ConfigError(f"{name} takes a list of whole numbers, not {shown(numbers)}.")
    return tuple(checked_whole(f"{name}[{i}]", each, low, high) for i, each in enumerate(numbers))


def _as_exchange(sizes: Iterable[int]) -> tuple[int, ...]:
    return _whole_numbers("exchange", sizes, 1, LARGEST_GIFT)


def _as_points(points: Iterable[int] | None) -> tuple[int, ...] | None:
    return None if points is None else _whole_numbers("points", points, -_MOST_POINTS, _MOST_POINTS)


def _as_house_rules(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return checked_rules(rules, Rule)


_ROUNDS = Takes(
    "a whole number from 1, or none for no limit",
    lambda value: value is None or (type(value) is int and value >= 1),
    "takes.from",
    {"low": 1},
)
_TARGET = Takes(
    f"a whole number from 1 to {_HIGHEST_TARGET:,}, or none",
    lambda value: value is None or (type(value) is int and 1 <= value <= _HIGHEST_TARGET),
    "takes.whole",
    {"low": 1, "high": _HIGHEST_TARGET},
)
_HAND_SIZE = Takes(
    "a whole number from 3, or none to deal the whole pack",
    lambda value: value is None or (type(value) is int and value >= 3),
    "takes.from",
    {"low": 3},
)
_SIZES = Takes(
    f"up to {_MOST_PAIRS} sizes, one for each pair of seats",
    lambda sizes: len(sizes) <= _MOST_PAIRS,
    "too_many",
    {"most": _MOST_PAIRS},
)


@final
@listing_options
@attrs.frozen(kw_only=True, cache_hash=True)
class Config(RuledConfig):
    """The options of a match. A wrong value raises :class:`~cardrules.ConfigError`.

    A config never changes. ``attrs.evolve(config, players=5)`` makes a changed copy.
    """

    players: int = attrs.field(
        default=4,
        converter=plain_int,
        validator=whole(FEWEST_PLAYERS, MOST_PLAYERS),
        metadata=about("The number of seats, 2 to 12.", "ruling"),
    )
    mode: Mode = attrs.field(
        default=Mode.CLASSIC,
        converter=_as_mode,
        metadata=about("Classic has turns. In quick, whoever plays first counts.", "source", "P19"),
    )
    rounds: int | None = attrs.field(
        default=3,
        converter=optional_int,
        validator=_ROUNDS,
        metadata=about("The number of rounds, or none for no limit.", "source", "P18"),
    )
    revolution: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("Four cards in one play reverse the order.", "source", "P10"),
    )
    skip_on_match: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about(
            "Cala a boca: after a play of equal rank, the next seat must match it or lose its "
            "turn. No effect in quick mode.",
            "source",
            "P11",
        ),
    )
    four_closes: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("Four cards of one rank on top close the trick.", "source", "P12"),
    )
    strongest_closes: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("The strongest rank closes the trick.", "source", "P13"),
    )
    finish_on_two_penalty: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "A seat that goes out on a 2, or on an ace if aces are high, drops to the bottom.",
            "source",
            "P15",
        ),
    )
    pass_is_final: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("A seat that passes stays out until the trick closes.", "ruling", "P7"),
    )
    allow_equal: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("A play may equal the top play's rank.", "ruling", "P6"),
    )
    beat_own_play: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("In quick mode, a seat may play on its own play.", "ruling", "P19"),
    )
    turn_seconds: float | None = attrs.field(
        default=30,
        converter=plain_seconds,
        validator=SECONDS,
        metadata=about("Seconds for each action in classic mode, or none.", "source", "P21"),
    )
    quick_seconds: float | None = attrs.field(
        default=10,
        converter=plain_seconds,
        validator=SECONDS,
        metadata=about("Seconds on quick mode's shared clock, or none.", "source", "P22"),
    )
    jokers: int = attrs.field(
        default=0,
        converter=plain_int,
        validator=whole(0, 4),
        metadata=about(
            "The number of jokers in the pack, up to two for each deck.", "house", "P23"
        ),
    )
    wild_jokers: bool = attrs.field(
        default=True,
        validator=FLAG,
        metadata=about("A joker may stand for any card in a set or a sequence.", "house", "P24"),
    )
    sequences: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about("Three or more cards in a row, of one suit, are a play.", "house", "P25"),
    )
    opening_card: Card | None = attrs.field(
        default=Card.parse("Qh"),
        converter=_as_opening_card,
        metadata=about("The card whose holder opens round 1, or none for seat 0.", "house", "P26"),
    )
    later_opener: Opener = attrs.field(
        default=Opener.SCUM,
        converter=_as_opener,
        metadata=about("Who opens each round after the first.", "house", "P26"),
    )
    exchange: tuple[int, ...] = attrs.field(
        default=(2, 1),
        converter=_as_exchange,
        validator=_SIZES,
        metadata=about(
            "How many cards each pair of seats exchanges, 1 to 3, from the president and the "
            "scum inwards. Empty for no exchange.",
            "house",
            "P27",
        ),
    )
    return_weakest: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "In the exchange, the weakest cards go back, with no choice.", "house", "P27"
        ),
    )
    points: tuple[int, ...] | None = attrs.field(
        default=None,
        converter=_as_points,
        metadata=about(
            "The points for each place, from the first, or none for a point for each seat below.",
            "house",
            "P28",
        ),
    )
    target_score: int | None = attrs.field(
        default=None,
        converter=optional_int,
        validator=_TARGET,
        metadata=about("The total that ends the match early, or none.", "house", "P28"),
    )
    top_seat_answers: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "The seat that made the top play gets a turn too, and the trick closes once everyone "
            "has passed. No effect in quick mode.",
            "house",
            "P29",
        ),
    )
    decks: int = attrs.field(
        default=1,
        converter=plain_int,
        validator=whole(1, 2),
        metadata=about("The number of decks in the pack, 1 or 2.", "house", "P31"),
    )
    hand_size: int | None = attrs.field(
        default=None,
        converter=optional_int,
        validator=_HAND_SIZE,
        metadata=about(
            "How many cards each seat is dealt, with the rest set aside unseen, or none to deal "
            "them all.",
            "house",
            "P32",
        ),
    )
    ace_high: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about("The ace is the strongest rank, and the 2 the weakest.", "house", "P33"),
    )
    must_play: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "A seat that can answer may not pass. No effect in quick mode.", "house", "P34"
        ),
    )
    president_falls: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "A president that does not come first again drops to the bottom.", "house", "P35"
        ),
    )
    jump_in: bool = attrs.field(
        default=False,
        validator=FLAG,
        metadata=about(
            "Any seat may complete a four out of turn, which closes the trick.", "house", "P36"
        ),
    )
    house_rules: tuple[Rule, ...] = attrs.field(
        default=(),
        converter=_as_house_rules,
        metadata=about(
            "More rules, ours or your own, in the order that they are asked.", "house", "P30"
        ),
    )

    def __attrs_post_init__(self) -> None:
        if self.jokers > 2 * self.decks:
            raise faulty(
                "jokers",
                f"jokers is {self.jokers}, but decks is {self.decks}, and a deck has only two.",
                jokers=self.jokers,
            )
        cards = len(pack_of(self).deck)
        if self.hand_size and self.hand_size * self.players > cards:
            raise faulty(
                "hand_size",
                f"hand_size is {shown(self.hand_size)} and players is {self.players}, but the pack "
                f"has only {cards} cards. Deal at most {cards // self.players} each.",
                players=self.players,
                most=cards // self.players,
            )


def players(config: Config) -> int:
    """The number of seats."""
    try:
        return config.players
    except AttributeError:
        raise wrong_type(config, "a president.Config") from None


def exchange_sizes(config: Config) -> tuple[int, ...]:
    """The sizes in use (P27). Size ``i`` belongs to the seats ``i`` places from either end."""
    return config.exchange[: config.players // 2]


def points_by_place(config: Config) -> tuple[int, ...]:
    """What each place scores, from the first (P16, P28)."""
    if config.points is None:
        return tuple(reversed(range(config.players)))
    return (config.points + (0,) * config.players)[: config.players]


def reaches_target(config: Config, totals: Iterable[int]) -> bool:
    return config.target_score is not None and max(totals) >= config.target_score


def pack_of(config: Config) -> PresidentPack:
    return pack_with(config.jokers, config.decks, config.ace_high)


def reads_suits(config: Config) -> bool:
    return any(rule.reads_suits for rule in config.house_rules)


def suits_matter(config: Config) -> bool:
    """Whether two cards of one rank can differ in what they are good for."""
    return config.sequences or reads_suits(config)
