"""Playing one match. All in it follows from the run's plan, the deal and the seating."""

import contextlib
import functools
import hashlib
import random
import time
import traceback
from collections.abc import Iterable, Set
from pathlib import Path
from typing import Any

import attrs

from cardrules._core.autoplay import (
    acting_seat,
    end_if_due,
    is_legal_move,
    out_of_turn_seats,
    winning_sign,
)
from cardrules._core.dealing import seed_or_drawn
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame, GameState
from cardrules._hosting.record import Record
from cardrules.arena._lineup import Lineup, Schedule, Seating, fresh_copy
from cardrules.arena._process_bot import Program, ProgramFailed
from cardrules.arena._time_limit import Limit, Overtime, Runner, watching
from cardrules.bots import Bot

_FOLDER = Path(__file__).parent


def _as_max_rounds(rounds: int) -> int:
    return checked_whole("max_rounds", rounds, 1)


def _as_forfeit(forfeit: bool) -> bool:
    if not isinstance(forfeit, bool):
        raise ConfigError(f"forfeit takes True or False, not {shown(forfeit)}.")
    return forfeit


@attrs.frozen
class Plan:
    """All that decides a run's matches, which is all that a worker needs."""

    example: GameState
    """Any state of the game with its config, since a game itself need not pickle."""
    lineup: Lineup
    schedule: Schedule
    seed: int = attrs.field(converter=seed_or_drawn, repr=False)
    max_rounds: int = attrs.field(converter=_as_max_rounds)
    limit: Limit | None
    keeps_records: bool
    forfeit: bool = attrs.field(default=False, converter=_as_forfeit)
    """Whether a bot that fails loses the match, and does not stop the run."""
    hangs: tuple["Fault", ...] = ()
    """The moves over which a worker had to be ended. Those matches are forfeited unasked."""

    @property
    def game(self) -> AnyGame:
        return self.example.game

    @property
    def sign(self) -> int:
        """-1 if the lowest total wins, and otherwise 1."""
        return winning_sign(self.game, self.example.config)

    def seed_for(self, *purpose: object) -> int:
        """The seed for one purpose. It is a hash, so it tells nothing of any other seed."""
        text = ":".join(map(str, ("cardrules.arena", self.seed, *purpose)))
        return int.from_bytes(hashlib.sha256(text.encode("ascii")).digest(), "big")

    def seatings(self, deal: int) -> list[Seating]:
        return self.schedule.seatings(self.seed_for("seatings"), deal)

    def record(self, deal: int, actions: Iterable[Any]) -> Record[Any, Any]:
        start = Record.start(self.game, self.example.config, seed=self.seed_for("deal", deal))
        return functools.reduce(Record.appended, actions, start)


@attrs.define
class Thinking:
    """The time on the clock that a bot took over the moves that it answered."""

    moves: int = 0
    seconds: float = 0

    def add(self, moves: int, seconds: float) -> None:
        self.moves += moves
        self.seconds += seconds


@attrs.frozen
class Match:
    """How a match ended."""

    seating: Seating
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    record: str | None = None
    forfeits: dict[int, str] = attrs.Factory(dict)
    """What went wrong in each seat whose bot failed."""
    losers: frozenset[int] = frozenset()
    """Those seats and their partners."""
    thinking: tuple[Thinking, ...] = attrs.field(default=(), eq=False)
    """By seat."""


@attrs.frozen
class Deal:
    """The matches that were played with the same cards."""

    number: int
    matches: tuple[Match, ...]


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


def play_deal(plan: Plan, deal: int) -> Deal:
    """Play the same cards in each of the deal's seatings."""
    return Deal(deal, tuple(play_match(plan, deal, seating) for seating in plan.seatings(deal)))


def play_match(plan: Plan, deal: int, seating: Seating) -> Match:
    """Play one match to its end, or raise :class:`Faulted` if a bot fails and may not forfeit."""
    state: GameState = plan.game.new_game(plan.example.config, seed=plan.seed_for("deal", deal))
    turns = random.Random(plan.seed_for("turns", deal))
    with contextlib.closing(_Seats(plan, deal, seating)) as seats:
        while not state.is_over:
            action = end_if_due(state, plan.max_rounds)
            if action is None:
                action = seats.next_move(state, turns)
            state = plan.game.apply(state, action)
            seats.actions.append(action)
    record = str(plan.record(deal, seats.actions)) if plan.keeps_records else None
    sides = [side for side in plan.schedule.sides if not seats.forfeits.keys().isdisjoint(side)]
    losers = frozenset(seat for side in sides for seat in side)
    scores, winners = _outcome(state, losers, plan)
    return Match(seating, scores, winners, record, seats.forfeits, losers, seats.thinking)


def _outcome(
    end: GameState, losers: Set[int], plan: Plan
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The scores and the winners. A side that forfeits has the table's worst score, and no win."""
    scores, winners = tuple(end.scores), tuple(end.winners)
    if not losers:
        return scores, winners
    worst, best = (min, max) if plan.sign > 0 else (max, min)
    others = {seat: score for seat, score in enumerate(scores) if seat not in losers}
    leaders = [seat for seat in others if others[seat] == best(others.values())]
    return (
        tuple(others.get(seat, worst(scores)) for seat in range(len(scores))),
        tuple([seat for seat in winners if seat in others] or leaders),
    )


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
        self._runner: Runner | None = None
        self.actions: list[Any] = []
        self._texts: list[str] = []
        self.thinking = tuple(Thinking() for _ in seating)
        self.forfeits = {
            hang.seat: hang.problem
            for hang in plan.hangs
            if (hang.deal, hang.seating) == (deal, seating)
        }
        self._stand_in = random.Random(plan.seed_for("stand-in", deal))

    def next_move(self, state: GameState, turns: random.Random) -> Any:
        """That of the first bot that wants to move out of turn, or else of a seat to act."""
        for seat in out_of_turn_seats(state):
            if (action := self._move(state, seat)) is not None:
                return action
        return self._move(state, acting_seat(state, turns))

    def _move(self, state: GameState, seat: int) -> Any:
        """The bot's move. Once it has forfeited, a random one, and none out of turn."""
        if seat not in self.forfeits:
            try:
                return self._bots_move(state, seat)
            except Faulted as stop:
                if not self._plan.forfeit:
                    raise
                self.forfeits[seat] = stop.fault.problem
        if seat not in state.to_act:
            return None
        return self._stand_in.choice(self._plan.game.legal_actions(state, seat))

    def _bots_move(self, state: GameState, seat: int) -> Any:
        """A legal move of that seat's bot, or ``None`` out of turn. Else it is :class:`Faulted`."""
        view = self._plan.game.view(state, seat)
        try:
            action, seconds = self._ask(seat, view)
        except (KeyboardInterrupt, Faulted):
            raise
        except ProgramFailed as error:
            self._program_ended(seat)
            raise Faulted(self._fault(seat, f"failed. {error}")) from error
        except BaseException as error:
            raise Faulted(self._fault(seat, *_described(error))) from error
        self.thinking[seat].add(1, seconds)
        waits = action is None and seat not in state.to_act
        if not (waits or is_legal_move(action, view)):
            raise Faulted(self._fault(seat, _refusal(self._plan.game, view, action)))
        return action

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._bots.clear()  # An error holds this object, and must not hold the bots' programs.

    def _ask(self, seat: int, view: Any) -> tuple[Any, float]:
        """The bot's answer, and the seconds that it took."""
        bot, rng, limit = self._bots[seat], self._rngs[seat], self._plan.limit
        if limit is None:
            return _timed(bot, view, rng)
        self._runner = self._runner or Runner()
        seconds = limit.seconds_for(self._seating[seat])
        late = self._fault(seat, f"took more than {seconds:g} s over a move.")
        try:
            with watching(seconds, late):
                return self._runner.call(lambda: _timed(bot, view, rng), seconds)
        except Overtime as overtime:
            self._runner.close()
            self._runner = None
            if _waits_for_program(overtime.stack):
                self._program_ended(seat)
            trace = "".join(traceback.format_list(_bots_own(overtime.stack)))
            raise Faulted(attrs.evolve(late, traceback=trace)) from None

    def _program_ended(self, seat: int) -> None:
        if self._plan.limit:
            self._plan.limit.restart(self._seating[seat])

    def _fault(self, seat: int, problem: str, trace: str = "") -> Fault:
        self._texts += map(str, self.actions[len(self._texts) :])
        return Fault(self._deal, self._seating, seat, tuple(self._texts), problem, trace)


def _timed(bot: Bot, view: Any, rng: random.Random) -> tuple[Any, float]:
    began = time.perf_counter()
    return bot(view, rng), time.perf_counter() - began


def _described(error: BaseException) -> tuple[str, str]:
    """What the bot raised, and its traceback."""
    raised = traceback.TracebackException.from_exception(error)
    raised.stack[:] = _bots_own(raised.stack)
    summary = next(line for line in raised.format_exception_only() if line[0] != " ")
    return f"raised {summary.strip()}", "".join(raised.format())


def _bots_own(stack: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """The frames below the arena's call of the bot. A bot that waits for a program has none."""
    ours = [place for place, frame in enumerate(stack) if Path(frame.filename).parent == _FOLDER]
    return [] if _waits_for_program(stack) or not ours else stack[ours[-1] + 1 :]


def _waits_for_program(stack: list[traceback.FrameSummary]) -> bool:
    return any(
        frame.name == Program.ask.__name__ and Path(frame.filename).parent == _FOLDER
        for frame in stack
    )


def _refusal(game: AnyGame, view: Any, action: Any) -> str:
    """Why ``action`` is refused. It may be anything at all, so the game can raise on it."""
    if action is None:
        return (
            "returned None, which is not one of view.legal_actions. Only out of turn may it wait."
        )
    with contextlib.suppress(Exception):
        if game.seat_of(action) != view.seat:
            return f"returned {shown(str(game.parse_action(str(action))))}, not a move of its seat."
        if refusal := game.why_illegal(view, action):
            return f"returned {shown(str(action))}, which is illegal ({refusal.code}): {refusal}"
    return f"returned {shown(action)}, which is not one of view.legal_actions."
