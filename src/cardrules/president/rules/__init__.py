"""House rules for President: ours, and what you need to write your own.

Give them to a match as ``president.Config(house_rules=[rules.RankCloses()])``.
"""

from cardrules._core.cards import as_card, as_cards, as_rank, as_ranks
from cardrules.president.rules._effects import (
    Bind,
    ChangeDirection,
    Close,
    Discard,
    Effect,
    HandOn,
    Mark,
    Reverse,
    Skip,
)
from cardrules.president.rules._forbidden_finish import ForbiddenFinish
from cardrules.president.rules._hooks import Pile, Rule, Shape
from cardrules.president.rules._joker_beats_all import JokerBeatsAll
from cardrules.president.rules._match_skips import MatchSkips
from cardrules.president.rules._rank_changes_direction import RankChangesDirection
from cardrules.president.rules._rank_closes import RankCloses
from cardrules.president.rules._rank_discards import RankDiscards
from cardrules.president.rules._rank_hands_on import RankHandsOn
from cardrules.president.rules._rank_reverses import RankReverses
from cardrules.president.rules._rank_skips import RankSkips
from cardrules.president.rules._sequence_revolution import SequenceRevolution
from cardrules.president.rules._sequences_must_clear import SequencesMustClear
from cardrules.president.rules._spade_three import SpadeThree
from cardrules.president.rules._suit_lock import SuitLock
from cardrules.president.rules._two_beats_more import TwoBeatsMore

__all__ = [
    "Bind",
    "ChangeDirection",
    "Close",
    "Discard",
    "Effect",
    "ForbiddenFinish",
    "HandOn",
    "JokerBeatsAll",
    "Mark",
    "MatchSkips",
    "Pile",
    "RankChangesDirection",
    "RankCloses",
    "RankDiscards",
    "RankHandsOn",
    "RankReverses",
    "RankSkips",
    "Reverse",
    "Rule",
    "SequenceRevolution",
    "SequencesMustClear",
    "Shape",
    "Skip",
    "SpadeThree",
    "SuitLock",
    "TwoBeatsMore",
    "as_card",
    "as_cards",
    "as_rank",
    "as_ranks",
]
