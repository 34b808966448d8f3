"""Rules of President such as a user might write, which between them use every hook and effect."""

from enum import StrEnum

import attrs
from hypothesis import strategies as st

from cardrules import IllegalAction, Rank, president, testing
from cardrules.president import rules


class Code(StrEnum):
    TOO_FAR = "too_far"


@attrs.frozen
class SmallSteps(rules.Rule):
    """After a 7, no answer in the trick may be more than three ranks from the top play."""

    def effects(self, pile, play):
        if play.rank is Rank.SEVEN:
            yield rules.Mark("small_steps")

    def refuses(self, pile, play):
        if "small_steps" in pile.marks and abs(play.strength - pile.top.strength) > 3:
            return IllegalAction(Code.TOO_FAR, "That is too far.")
        return None


@attrs.frozen
class Bombs(rules.Rule):
    """Three cards or more cover any smaller play, and going out on them is a foul."""

    def allows(self, pile, play):
        return play.count >= 3 and play.count > pile.top.count

    def fouls(self, pile, play):
        return play.count >= 3


@attrs.frozen
class OddSkips(rules.Rule):
    """Every other rank skips some seats."""

    seats: int = 1

    def effects(self, pile, play):
        if play.strength % 2:
            yield rules.Skip(self.seats)


@attrs.frozen
class LowBinds(rules.Rule):
    """A low play binds the next seat, whatever it covers."""

    def effects(self, pile, play):
        if play.strength < 6:
            yield rules.Bind()


@attrs.frozen
class Seesaw(rules.Rule):
    """A 4 turns the order for the round, a 5 for the trick, and a 6 turns both and closes."""

    def effects(self, pile, play):
        if play.rank in (Rank.FOUR, Rank.SIX):
            yield rules.Reverse()
        if play.rank in (Rank.FIVE, Rank.SIX):
            yield rules.Reverse(for_trick=True)
        if play.rank is Rank.SIX:
            yield rules.Close()


@attrs.frozen
class MarksEverything(rules.Rule):
    """Each play leaves its rank on the pile, which makes more piles than the kernels take."""

    def effects(self, pile, play):
        yield rules.Mark(f"rank_{play.strength}")


ODD_RULES = (SmallSteps(), Bombs(), OddSkips(), OddSkips(3), LowBinds(), Seesaw())
_OURS = (
    rules.RankCloses(),
    rules.RankReverses(),
    rules.MatchSkips(),
    rules.TwoBeatsMore(),
    rules.ForbiddenFinish(ranks=["8"]),
)


def compiled_configs(game, **options):
    """As ``testing.configs``, but only those that the kernels serve, and with the odd rules."""
    if game is not president:
        return testing.configs(game)
    served = {
        **dict.fromkeys(["ace_high", "must_play", "president_falls", "jump_in"], False),
        "players": st.integers(3, 8),
        "decks": 1,
        "hand_size": None,
        "jokers": 0,
        "sequences": False,
        "house_rules": st.lists(st.sampled_from(ODD_RULES + _OURS), max_size=3, unique=True),
        "opening_card": st.sampled_from(["Qh", "3c", "2s", None]),
        "exchange": st.lists(st.integers(1, 3), max_size=4),
        "points": st.none() | st.lists(st.integers(-3, 9), max_size=3),
        "target_score": st.none() | st.integers(1, 9),
    }
    return testing.configs(president, **served | options)


def compiled_states(game, **options):
    """States of such configs, in a match that is not over."""
    states = testing.states(game, compiled_configs(game, **options))
    return states.filter(lambda state: not state.is_over)
