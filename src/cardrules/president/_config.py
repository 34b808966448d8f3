"""President's options."""

from enum import StrEnum
from typing import Literal, final

import attrs

from cardrules._core.numbers import plain_int
from cardrules._core.options import (
    FLAG,
    SECONDS,
    Takes,
    about,
    member,
    optional_int,
    plain_seconds,
    whole,
)

MOST_PLAYERS = 8


class Mode(StrEnum):
    """Whether seats take turns."""

    CLASSIC = "classic"
    QUICK = "quick"


def _as_mode(mode: Mode | Literal["classic", "quick"]) -> Mode:
    return member(Mode, mode, "mode")


_ROUNDS = Takes(
    "a whole number from 1, or none for no limit",
    lambda value: value is None or (type(value) is int and value >= 1),
)


@final
@attrs.frozen(kw_only=True)
class Config:
    """The options of a match. A wrong value raises :class:`~cardrules.ConfigError`."""

    players: int = attrs.field(
        default=4,
        converter=plain_int,
        validator=whole(3, MOST_PLAYERS),
        metadata=about("The number of seats, 3 to 8.", "ruling"),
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
        metadata=about("A seat that goes out on a 2 drops to the bottom.", "source", "P15"),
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


def players(config: Config) -> int:
    """The number of seats."""
    return config.players
