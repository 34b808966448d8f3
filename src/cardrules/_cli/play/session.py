"""A match in progress. The table is the host's; all that is shown comes from the seat's view."""

import functools
import time
from typing import Any

import attrs
from rich.text import Text

from cardrules import HOST, Outcome, Record, Samplable, Table, messages
from cardrules._cli.advice import show_hint
from cardrules._cli.board import board, show_help
from cardrules._cli.bots import Lineup, rng_for
from cardrules._cli.play.keyboard import Keyboard
from cardrules._cli.play.pace import Pace
from cardrules._cli.records import SaveFile
from cardrules._cli.screen import Screen
from cardrules._cli.story import BriefStory, Story
from cardrules._cli.tell import score_sheet
from cardrules._core.autoplay import end_action, out_of_turn_seats
from cardrules._core.display import Kind
from cardrules._core.typed_words import Vocabulary
from cardrules._hosting.table import Host

_ASKED_BY_NUMBER = ("which_cards", "which_stand_in", "which_contract")
"""The doubts that would take more than a suit's letter to settle."""


class Session:
    def __init__(
        self, record: Record, screen: Screen, file: SaveFile, seat: int, lineup: Lineup, pace: Pace
    ) -> None:
        self._screen = screen
        self._file = file
        self._seat = seat
        self._lineup = lineup
        self._pace = pace
        self._game: Any = record.game
        self._story = Story(screen, record.config)
        self._stopped = 0.0
        """Seconds that bots and hints have spent computing, for which the clock stands still."""
        self._is_saved = True
        self._has_hinted = False
        self._choices: tuple[Any, ...] = ()
        """The moves that the last line could have meant, from which the next may pick."""
        self._have_waited: set[int] = set()
        """The bots that could have moved out of turn in this position, and chose not to."""
        self._declined: tuple[Any, ...] = ()
        """The moves out of turn that the player has let go, and is not asked about again."""
        self.table: Table = Table._open(record, self._now())
        if self.table.is_paused:
            self.table = self.table.unpause(self._now()).table

    def run(self, keyboard: Keyboard) -> None:
        """Until the match is over. Raises ``EOFError`` when the player leaves."""
        self._screen.say(self._screen.text("play.welcome"))
        if not self.table.state.is_over:
            self._tell_deal_so_far()
        while True:
            self._take(self.table.tick(self._now()))
            if self.table.state.is_over:
                return
            if not self._ask_out_of_turn(keyboard):
                self._wait(keyboard)

    def _ask_out_of_turn(self, keyboard: Keyboard) -> bool:
        """Ask the next seat that could move out of turn, and return whether there was one."""
        view = self.table.view(self._seat)
        if view.legal_actions != self._declined:
            self._declined = ()
        for seat in out_of_turn_seats(self.table.state):
            if seat == self._seat and not self._declined:
                self._offer_jump(keyboard, view)
                return True
            if seat != self._seat and seat not in self._have_waited:
                self._have_waited.add(seat)
                self._let_bot_move(seat, may_wait=True)
                return True
        return False

    def _offer_jump(self, keyboard: Keyboard, view: Any) -> None:
        """The bots and their clock wait for the answer, since nobody types as fast as they play."""
        now = self._now()
        shown = functools.partial(board, self._screen, view, None, self._choices)
        line = keyboard.read(shown, None, may_act=True) or ""
        self._stopped = time.monotonic() - now
        if line.strip() and not self._is_pass(line):
            self._obey(line, view)
        else:
            self._declined, self._choices = view.legal_actions, ()

    def _is_pass(self, line: str) -> bool:
        return Vocabulary(messages.ENGLISH, self._screen.language).tokens(line) == ["pass"]

    def _tell_deal_so_far(self) -> None:
        events = self.table.events_since(0, self._seat)
        kinds = [self._screen.display.kind(event) for event in events]
        if kinds == [Kind.DEAL]:
            self._story.tell(events)
            return
        began = max((place for place, kind in enumerate(kinds) if kind is Kind.DEAL), default=0)
        recap = BriefStory(self._screen, self.table.record.config)
        recap.tell(events[began:])
        recap.finish()

    def _now(self) -> float:
        return time.monotonic() - self._stopped

    def _wait(self, keyboard: Keyboard) -> None:
        """For whichever comes first: a line, a bot's move or the clock."""
        record, view, now = self.table.record, self.table.view(self._seat), self._now()
        state = self.table.state
        may_act = self._seat in state.to_act
        if not may_act:
            self._choices = ()
        bots = [seat for seat in state.to_act if seat != self._seat]
        rng = rng_for(record.seed, len(record.actions))
        clock = self._game.seconds_allowed(state) if self.table.deadline is not None else None
        due, bot = self._pace.next_bot(bots, now, rng, racing=may_act, clock=clock) or (None, None)
        if due is not None and bot is not None and due <= now:
            self._let_bot_move(bot)
            return
        until = min((at for at in (due, self.table.deadline) if at is not None), default=None)
        seconds = None if until is None else max(until - now, 0)
        line = keyboard.read(functools.partial(self._board, view), seconds, may_act=may_act)
        if line is not None:
            self._obey(line, view)

    def _board(self, view: Any) -> list[Text]:
        deadline = self.table.deadline
        left = None if deadline is None else max(deadline - self._now(), 0)
        return board(self._screen, view, left, self._choices)

    def _let_bot_move(self, seat: int, *, may_wait: bool = False) -> None:
        record, began = self.table.record, time.monotonic()
        rng = rng_for(record.seed, len(record.actions), seat)
        move = self._lineup.move(self.table.view(seat), rng, may_wait=may_wait)
        self._stopped += time.monotonic() - began
        if move is not None:
            self._take(self.table.submit(seat, move, now=self._now(), ticket=self.table.ticket))

    def _obey(self, line: str, view: Any) -> None:
        screen, choices, self._choices = self._screen, self._choices, ()
        numbered = {str(number): move for number, move in enumerate(choices, 1)}
        if (number := line.strip().rstrip(").")) in numbered:
            self._submit(self._seat, numbered[number])
            return
        match messages.read_command(line, language=screen.language):
            case "quit":
                raise EOFError
            case "help":
                show_help(screen, view, may_end=end_action(self.table.state) is not None)
            case "score":
                score_sheet(screen, self.table.state)
            case "hint":
                self._hint(view)
            case "undo":
                self._undo()
            case "end" if hasattr(self._game, "End"):
                self._submit(HOST, self._game.End())
            case _ if line.strip():
                self._move(line, view)
            case _ if len(view.legal_actions) == 1 and self._seat in self.table.state.to_act:
                self._submit(self._seat, view.legal_actions[0])

    def _move(self, line: str, view: Any) -> None:
        screen = self._screen
        try:
            move = messages.read_move(line, view, names=screen.names, language=screen.language)
        except messages.UnclearMove as unclear:
            if unclear.code in _ASKED_BY_NUMBER:
                self._choices = unclear.choices
            else:
                self._warn(str(unclear))
        else:
            self._submit(self._seat, move)

    def _submit(self, seat: int | Host, action: Any) -> None:
        outcome = self.table.submit(seat, action, now=self._now(), ticket=self.table.ticket)
        self._take(outcome)
        if outcome.refusal:
            self._warn(self._screen.language.refusal(outcome.refusal, self._screen.names))

    def _hint(self, view: Any) -> None:
        if not view.legal_actions:
            self._warn(self._screen.text("play.waiting", to_act=self.table.state.to_act))
            return
        if not isinstance(self._game, Samplable):
            self._warn(self._screen.text("play.no_hint"))
            return
        if not self._has_hinted:
            self._screen.say(self._screen.text("advice.first_hint"))
        self._has_hinted, began = True, time.monotonic()
        show_hint(self._screen, view)
        self._stopped += time.monotonic() - began

    def _undo(self) -> None:
        """Back to just before the player's last move."""
        record = self.table.record
        actions = list(record.actions)
        own = [n for n, action in enumerate(actions) if self._game.seat_of(action) == self._seat]
        if not own:
            self._warn(self._screen.text("play.nothing_to_undo"))
            return
        first = attrs.evolve(Record.from_state(next(record.states())), has_seed=record._has_seed)
        earlier = functools.reduce(Record.appended, actions[: own[-1]], first)
        self.table = Table._open(earlier, self._now())
        self._pace.restart()
        self._have_waited.clear()
        self._declined = ()
        self._save()
        self._screen.say(self._screen.text("play.undone", move=self._screen.move(actions[own[-1]])))

    def _take(self, outcome: Outcome) -> None:
        if outcome.table.ticket != self.table.ticket:
            self._pace.restart()
        self.table = outcome.table
        if outcome.applied:
            self._have_waited.clear()
            self._save()
            self._story.tell(outcome.events_for(self._seat))

    def _save(self) -> None:
        """A full disk does not end the match: the next move tries again."""
        try:
            self._file.keep(self.table.record)
        except OSError as error:
            if self._is_saved:
                cause = f"{error.filename}: {error.strerror}"
                self._warn(self._screen.text("play.cannot_save", cause=cause))
            self._is_saved = False
        else:
            self._is_saved = True

    def _warn(self, text: str) -> None:
        self._screen.say(text, "bold yellow")
