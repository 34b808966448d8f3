"""How a run ends early. Each way carries the deals that were finished."""

from __future__ import annotations

from typing import Any

import attrs

from cardrules._core.errors import CardRulesError
from cardrules._hosting.record import Record
from cardrules.arena._match import Fault, Faulted, Plan, play_match
from cardrules.arena._result import Result


class _Stopped(BaseException):
    result: Result
    """The deals that were finished."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result
        self.add_note(str(result))  # So that even an error that nobody catches loses nothing.

    def __reduce__(self) -> tuple[Any, ...]:
        return BaseException.__new__, (type(self), *self.args), {**vars(self), "args": self.args}


class Interrupted(_Stopped, KeyboardInterrupt):
    """Ctrl-C stopped a run. ``result`` holds the deals that were finished."""

    __module__ = "cardrules.arena"


class ArenaError(_Stopped, CardRulesError):
    """A run stopped, as when a worker died. ``result`` holds the deals that were finished."""

    __module__ = "cardrules.arena"


class BotError(ArenaError):
    """A bot raised, ran out of time, or returned anything but a legal move of its seat."""

    __module__ = "cardrules.arena"

    bot: str
    """The bot's name."""
    seat: int
    record: Record[Any, Any]
    """The match up to that turn: ``record.replay()`` is the position."""
    traceback: str
    """Where the bot raised or hung, as text. Empty if it returned."""

    def __init__(self, plan: Plan, fault: Fault, result: Result) -> None:
        self._plan, self._fault = plan, fault
        self.bot = plan.lineup.names[fault.seating[fault.seat]]
        self.seat, self.traceback = fault.seat, fault.traceback
        self.record = plan.record(fault.deal, map(plan.game.parse_action, fault.actions))
        super().__init__(f"{self.bot}, in seat {self.seat}, {fault.problem}", result)
        if self.traceback:
            self.add_note(f"\n{self.traceback.rstrip()}")
        self.add_note("\nThis error's .record is the match so far, and .rerun() plays it again.")

    def rerun(self) -> None:
        """Play that match again in this process, with the same random numbers, for a debugger.

        It raises the bot's own exception, or a new :class:`BotError` for an illegal move. It
        returns if the bot no longer fails. No move is timed.
        """
        try:
            play_match(attrs.evolve(self._plan, limit=None), self._fault.deal, self._fault.seating)
        except Faulted as stop:
            error = stop.__cause__ or BotError(self._plan, stop.fault, self.result)
        else:
            return
        raise error
