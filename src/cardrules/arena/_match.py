"""Playing one match. All in it follows from the run's seed, the deal and the seating."""

import contextlib
import copy
import random
import traceback
from typing import Any

import attrs

from cardrules._core.autoplay import acting_seat, end_if_due, is_legal_move
from cardrules._core.errors import shown
from cardrules._core.protocols import AnyGame, GameState
from cardrules.arena._plan import Plan
from cardrules.arena._seating import Seating


@attrs.frozen
class Match:
    """How a match ended."""

    seating: Seating
    scores: tuple[int, ...]
    winners: tuple[int, ...]


@attrs.frozen
class Fault:
    """What a bot did wrong, as plain data: its own exception may not survive a pickle."""

    deal: int
    seating: Seating
    seat: int
    actions: tuple[str, ...]
    """The match up to the bot's turn."""
    problem: str
    traceback: str


class Faulted(Exception):
    """Ends a match. What the bot raised, if anything, is its ``__cause__``."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.problem)
        self.fault = fault


def play_match(plan: Plan, deal: int, seating: Seating) -> Match:
    """Raises :class:`Faulted` if a bot fails."""
    game = plan.game
    state: GameState = game.new_game(plan.example.config, seed=plan.seed_for("deal", deal))
    bots = [copy.deepcopy(plan.lineup.bots[entrant]) for entrant in seating]
    # A seat's random numbers, like its cards, are the same in every seating, so they cancel too.
    rngs = [random.Random(plan.seed_for("seat", deal, seat)) for seat in range(len(bots))]
    turns = random.Random(plan.seed_for("turns", deal))
    actions: list[Any] = []

    def fault(seat: int, problem: str, trace: str = "") -> Fault:
        return Fault(deal, seating, seat, tuple(map(str, actions)), problem, trace)

    def move(seat: int) -> Any:
        view = game.view(state, seat)
        try:
            action = bots[seat](view, rngs[seat])
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise Faulted(fault(seat, *_described(error))) from error
        if not is_legal_move(action, view):
            raise Faulted(fault(seat, _refusal(game, view, action)))
        return action

    while not state.is_over:
        action = end_if_due(state, plan.max_rounds)
        if action is None:
            action = move(acting_seat(state, turns))
        state = game.apply(state, action)
        actions.append(action)
    return Match(seating, tuple(state.scores), tuple(state.winners))


def _described(error: BaseException) -> tuple[str, str]:
    """What the bot raised, and its traceback from the bot down."""
    summary = next(line for line in traceback.format_exception_only(error) if line[0] != " ")
    below_arena = error.__traceback__ and error.__traceback__.tb_next
    trace = traceback.format_exception(type(error), error, below_arena)
    return f"raised {summary.strip()}", "".join(trace)


def _refusal(game: AnyGame, view: Any, action: Any) -> str:
    """``action`` may be anything at all, so the game can raise on it."""
    with contextlib.suppress(Exception):
        if game.seat_of(action) != view.seat:
            return f"returned {shown(str(game.parse_action(str(action))))}, not a move of its seat."
        if refusal := game.why_illegal(view, action):
            return f"returned {shown(str(action))}, which is illegal ({refusal.code}): {refusal}"
    return f"returned {shown(action)}, which is not one of view.legal_actions."
