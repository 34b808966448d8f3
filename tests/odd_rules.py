"""Rules of President such as a user might write, which between them use every hook and effect."""

from enum import StrEnum

import attrs
from hypothesis import strategies as st

from cardrules import IllegalAction, Rank, Suit, president, testing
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
    rules.RankChangesDirection(),
    rules.RankSkips(),
    rules.JokerBeatsAll(),
)


@attrs.frozen
class RedBinds(rules.Rule):
    """A red play binds the next seat, and a spade may not cover hearts alone."""

    reads_suits = True

    def refuses(self, pile, play):
        if pile.top.suits == {Suit.HEARTS} and Suit.SPADES in play.suits:
            return IllegalAction(president.Refusal.TOO_WEAK, "Not a spade.")
        return None

    def effects(self, pile, play):
        if play.suits <= {Suit.HEARTS, Suit.DIAMONDS}:
            yield rules.Bind()


RICH_CONFIGS = {
    "uecda": attrs.evolve(president.PRESETS["uecda"], rounds=3),
    "tycoon": president.PRESETS["tycoon"],
    "daifugo": president.PRESETS["daifugo"],
    "a user's": president.Config(
        players=3, jokers=1, must_play=True, exchange=(3,), house_rules=[RedBinds()]
    ),
    "quick": president.Config(
        mode="quick", players=2, hand_size=17, ace_high=True, jokers=2, sequences=True
    ),
}
"""Those whose plays are more than a rank and a count. Each is tabulated once for all tests."""


def compiled_configs(game, **options):
    """As ``testing.configs``, but only those that the kernels serve, and with the odd rules."""
    if game is not president:
        return testing.configs(game)
    served = {
        "jump_in": False,
        "players": st.integers(2, 8),
        "decks": 1,
        "sequences": False,  # They take seconds to tabulate, so they have configs of their own.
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
