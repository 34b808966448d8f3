import attrs

from cardrules import Rank, president


@attrs.frozen
class MyRule(president.rules.Rule):
    """A set of tens closes the trick."""

    def effects(self, pile, play):
        # Try another rank, or Skip() or Reverse().
        if play.rank is Rank.TEN and not play.is_sequence:
            yield president.rules.Close()
