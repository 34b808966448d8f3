"""Playing a match at random, in a way that reaches the rare rules."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from cardrules import Record
from cardrules._core.autoplay import end_if_due
from cardrules._core.dealing import Hands
from cardrules._core.protocols import AnyGame, GameState
from cardrules._hosting import record_text
from cardrules.testing._failure import explained, require

OPEN_MATCH_DEALS = 3
"""A match with no limit gets ``end`` some time after this many deals."""

_MOST_ACTIONS = 2_000
_MOST_DEALS = 2_000
_TIMEOUT_RATES = (0, 0.03, 0.03, 0.3)
_END_RATE = 0.1


@attrs.frozen
class Setup:
    """How a match begins, and the seed of the choices that are made in it."""

    game: AnyGame = attrs.field(repr=lambda game: game.name)
    config: Any
    seed: int
    deals: tuple[Hands, ...] = attrs.field(repr=lambda deals: f"<{len(deals)} fixed>")
    choices: int

    def first_state(self) -> Any:
        return self.game.new_game(self.config, seed=self.seed, deals=self.deals)

    def explain(self, actions: Sequence[Any]) -> str:
        """How to reach the position after ``actions``."""
        header = record_text.Header(self.game, self.config, self.seed, self.deals)
        return f"This record leads there:\n\n{record_text.write(header, actions)}"


class Chooser:
    """Picks the actions of one match.

    An even choice seldom plays four cards at once, matches a rank or accepts an offer, so each
    match has its own leaning towards the first move, the longest, or an even choice of kind.
    """

    def __init__(self, setup: Setup) -> None:
        self._rng = random.Random(setup.choices)
        self._taken: Counter[int] = Counter()
        self._leanings = [self._rng.random() ** 4 for _ in range(4)]
        self._timeout_rate = self._rng.choice(_TIMEOUT_RATES)
        self._timeout = getattr(setup.game, "timeout_action", lambda: None)()

    def action(self, state: GameState) -> Any:
        self._taken[state.deal_number] += 1
        require(
            self._taken[state.deal_number] <= _MOST_ACTIONS and state.deal_number < _MOST_DEALS,
            f"A deal must end within {_MOST_ACTIONS:,} actions, and a match within "
            f"{_MOST_DEALS:,} deals. One with no limit must accept the host's end.",
        )
        game, luck = state.game, self._rng.random()
        if luck < _END_RATE and (end := end_if_due(state, OPEN_MATCH_DEALS)) is not None:
            return end
        timed_out = luck > 1 - self._timeout_rate and self._timeout is not None
        if timed_out and game.why_illegal(state, self._timeout) is None:
            return self._timeout
        return self._move(game.legal_actions(state, self._rng.choice(state.to_act)))

    def _move(self, moves: Sequence[Any]) -> Any:
        rng = self._rng
        match rng.choices(("first", "longest", "kind", "even"), self._leanings)[0]:
            case "first":
                return moves[0]
            case "longest":
                return max(moves, key=lambda move: len(str(move)))
            case "kind":
                kind = rng.choice(list(dict.fromkeys(map(type, moves))))
                return rng.choice([move for move in moves if type(move) is kind])
        return rng.choice(moves)


def played_out(setup: Setup, reported_as: Setup | None = None) -> Record[Any, Any]:
    """A whole match. A failure shows the record of ``reported_as``, if that is given."""
    chooser, actions = Chooser(setup), list[Any]()
    with explained(lambda: (reported_as or setup).explain(actions)):
        record = Record.start(setup.game, setup.config, seed=setup.seed, deals=setup.deals)
        while not record.replay().is_over:
            actions.append(chooser.action(record.replay()))
            record = record.appended(actions[-1])
    return record
