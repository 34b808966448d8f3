"""Playing one match. All in it follows from the run's seed, the deal and the rotation."""

import contextlib
import copy
import hashlib
import random
import traceback
from typing import Any

import attrs

from cardrules._core.autoplay import acting_seat, end_if_due
from cardrules._core.errors import shown
from cardrules._core.protocols import AnyGame, GameState
from cardrules.arena._lineup import Lineup


@attrs.frozen
class Plan:
    """All that a worker needs."""

    example: GameState
    """Any state of the game with its config, since a game itself need not pickle."""
    lineup: Lineup
    seed: int = attrs.field(repr=False)
    max_rounds: int

    def seed_for(self, *purpose: object) -> int:
        """A one-way function, so that no seed tells anything of another, or of the run's."""
        text = ":".join(map(str, ("cardrules.arena", self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode("ascii")).digest(), "big")


@attrs.frozen
class Fault:
    """What a bot did wrong, as plain data: its own exception may not survive a pickle."""

    deal: int
    rotation: int
    seat: int
    actions: tuple[Any, ...]
    """The match up to the bot's turn."""
    problem: str
    traceback: str


class Faulted(Exception):
    """Ends a match. What the bot raised, if anything, is its ``__cause__``."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.problem)
        self.fault = fault


def play_match(plan: Plan, deal: int, rotation: int) -> GameState:
    """The last state, or raise :class:`Faulted`."""
    game, lineup = plan.example.game, plan.lineup
    state: GameState = game.new_game(plan.example.config, seed=plan.seed_for("deal", deal))
    bots = [copy.deepcopy(lineup.bots[entrant]) for entrant in lineup.seating(rotation)]
    # A seat's luck, like its cards, is the same in every rotation, so that it cancels too.
    rngs = [random.Random(plan.seed_for("seat", deal, seat)) for seat in range(len(bots))]
    turns = random.Random(plan.seed_for("turns", deal))
    actions: list[Any] = []
    while not state.is_over:
        action = end_if_due(state, plan.max_rounds)
        if action is None:
            seat = acting_seat(state, turns)
            view = game.view(state, seat)
            try:
                action = bots[seat](view, rngs[seat])
            except (Exception, SystemExit) as error:
                problem = f"raised {traceback.format_exception_only(error)[0].strip()}"
                trace = _bots_own_traceback(error)
                raise Faulted(Fault(deal, rotation, seat, (*actions,), problem, trace)) from error
            if refusal := _refusal(game, view, action):
                raise Faulted(Fault(deal, rotation, seat, (*actions,), refusal, ""))
        state = game.apply(state, action)
        actions.append(action)
    return state


def _bots_own_traceback(error: BaseException) -> str:
    below_arena = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, below_arena))


def _refusal(game: AnyGame, view: Any, action: Any) -> str | None:
    """``action`` may be anything at all, so even comparing it can raise."""
    with contextlib.suppress(Exception):
        if action in view.legal_actions:
            return None
        if game.seat_of(action) != view.seat:
            return f"returned {shown(str(game.parse_action(str(action))))}, not a move of its seat."
        if refusal := game.why_illegal(view, action):
            return f"returned {shown(str(action))}, which is illegal ({refusal.code}): {refusal}"
    return f"returned {shown(action)}, which is not one of view.legal_actions."
