"""Whole sets of rules, by name."""

from collections.abc import Mapping

import attrs

from cardrules._core.options import Presets
from cardrules.president import rules
from cardrules.president._config import Config

_TYCOON = Config(
    skip_on_match=False,
    four_closes=False,
    strongest_closes=False,
    allow_equal=False,
    jokers=2,
    opening_card="3d",
    points=(30, 20, 10, 0),
    president_falls=True,
    house_rules=[rules.RankCloses(), rules.SpadeThree()],
)

PRESETS: Mapping[str, Config] = Presets(
    le_president=Config(),
    classic_american=Config(
        rounds=None,
        revolution=False,
        skip_on_match=False,
        four_closes=False,
        strongest_closes=False,
        pass_is_final=False,
        allow_equal=False,
        opening_card="3c",
        later_opener="president",
        exchange=(1,),
        points=(2, 1),
        target_score=11,
    ),
    uecda=Config(
        players=5,
        rounds=100,
        skip_on_match=False,
        four_closes=False,
        strongest_closes=False,
        allow_equal=False,
        jokers=1,
        sequences=True,
        opening_card="3d",
        later_opener="opening_card",
        points=(5, 4, 3, 2, 1),
        top_seat_answers=True,
        house_rules=[
            rules.RankCloses(),
            rules.SuitLock(),
            rules.SpadeThree(),
            rules.SequenceRevolution(),
            rules.SequencesMustClear(),
        ],
    ),
    tycoon=_TYCOON,
    daifugo=attrs.evolve(
        _TYCOON,
        sequences=True,
        points=(6, 4, 2, 0),
        house_rules=[
            rules.RankCloses(in_sequences=False),
            rules.RankReverses(),
            rules.SuitLock(),
            rules.SpadeThree(),
            rules.ForbiddenFinish(ranks="8"),
        ],
    ),
)
"""The configs ``le_president``, ``classic_american``, ``uecda``, ``tycoon`` and ``daifugo``, for
``attrs.evolve`` to amend.

``uecda`` differs from the contest's server in four ways. An opener must play. A joker cannot stand
above the 2 or below the 3. An illegal play is refused, where the server counts it as a pass. Seats
are never drawn again. As a check, 300 rounds that the server refereed, from the logs in the public
repository honohonopi/UECda, were replayed under this preset. All ended in the server's ranking, and
the 31 plays that it refused were refused here too.

An unknown name raises a :class:`~cardrules.ConfigError`, which is a ``KeyError`` too."""
