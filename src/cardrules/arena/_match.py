"""Playing one match. All in it follows from the run's seed, the deal and the seating."""

import contextlib
import random
import traceback
from pathlib import Path
from typing import Any

import attrs

from cardrules._core.autoplay import acting_seat, end_if_due, is_legal_move
from cardrules._core.errors import shown
from cardrules._core.protocols import AnyGame, GameState
from cardrules.arena._lineup import fresh_copy
from cardrules.arena._plan import Plan
from cardrules.arena._program import ProgramFailed
from cardrules.arena._runner import Overtime, Runner
from cardrules.arena._seating import Seating
from cardrules.arena._watchdog import watching

_FOLDER = Path(__file__).parent


@attrs.frozen
class Match:
    """How a match ended."""

    seating: Seating
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    record: str | None = None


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
    state: GameState = plan.game.new_game(plan.example.config, seed=plan.seed_for("deal", deal))
    turns = random.Random(plan.seed_for("turns", deal))
    with contextlib.closing(_Seats(plan, deal, seating)) as seats:
        while not state.is_over:
            action = end_if_due(state, plan.max_rounds)
            if action is None:
                seat = acting_seat(state, turns)
                action = seats.move(seat, plan.game.view(state, seat))
            state = plan.game.apply(state, action)
            seats.actions.append(action)
    record = str(plan.record(deal, seats.actions)) if plan.keeps_records else None
    return Match(seating, tuple(state.scores), tuple(state.winners), record)


class _Seats:
    """The bots of one match."""

    def __init__(self, plan: Plan, deal: int, seating: Seating) -> None:
        self._plan, self._deal, self._seating = plan, deal, seating
        # A seat's random numbers, like its cards, are the same in every seating, so they cancel.
        seeds = [plan.seed_for("seat", deal, seat) for seat in range(len(seating))]
        self._rngs = list(map(random.Random, seeds))
        self._bots = [
            fresh_copy(plan.lineup.bots[entrant], plan.seed_for("bot", deal, seat))
            for seat, entrant in enumerate(seating)
        ]
        self._runner = Runner() if plan.limit else None
        self.actions: list[Any] = []
        self._texts: list[str] = []

    def move(self, seat: int, view: Any) -> Any:
        try:
            action = self._ask(seat, view)
        except (KeyboardInterrupt, Faulted):
            raise
        except ProgramFailed as error:
            raise Faulted(self._fault(seat, f"failed. {error}")) from error
        except BaseException as error:
            raise Faulted(self._fault(seat, *_described(error))) from error
        if not is_legal_move(action, view):
            raise Faulted(self._fault(seat, _refusal(self._plan.game, view, action)))
        return action

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._bots.clear()  # An error holds this object, and must not hold the bots' programs.

    def _ask(self, seat: int, view: Any) -> Any:
        bot, rng, limit = self._bots[seat], self._rngs[seat], self._plan.limit
        if limit is None or self._runner is None:
            return bot(view, rng)
        seconds = limit.next_move(self._seating[seat])
        late = self._fault(seat, f"took more than {seconds:g} s over a move.")
        try:
            with watching(seconds, late):
                return self._runner.call(lambda: bot(view, rng), seconds)
        except Overtime as overtime:
            trace = "".join(traceback.format_list(_bots_own(overtime.stack)))
            raise Faulted(attrs.evolve(late, traceback=trace)) from None

    def _fault(self, seat: int, problem: str, trace: str = "") -> Fault:
        self._texts += map(str, self.actions[len(self._texts) :])
        return Fault(self._deal, self._seating, seat, tuple(self._texts), problem, trace)


def _described(error: BaseException) -> tuple[str, str]:
    """What the bot raised, and its traceback."""
    raised = traceback.TracebackException.from_exception(error)
    raised.stack[:] = _bots_own(raised.stack)
    summary = next(line for line in raised.format_exception_only() if line[0] != " ")
    return f"raised {summary.strip()}", "".join(raised.format())


def _bots_own(stack: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """The frames below the arena's call of the bot. A bot that waits for a program has none."""
    ours = [place for place, frame in enumerate(stack) if Path(frame.filename).parent == _FOLDER]
    is_waiting = any(frame.filename == str(_FOLDER / "_program.py") for frame in stack)
    return [] if is_waiting or not ours else stack[ours[-1] + 1 :]


def _refusal(game: AnyGame, view: Any, action: Any) -> str:
    """``action`` may be anything at all, so the game can raise on it."""
    with contextlib.suppress(Exception):
        if game.seat_of(action) != view.seat:
            return f"returned {shown(str(game.parse_action(str(action))))}, not a move of its seat."
        if refusal := game.why_illegal(view, action):
            return f"returned {shown(str(action))}, which is illegal ({refusal.code}): {refusal}"
    return f"returned {shown(action)}, which is not one of view.legal_actions."
