"""Setting up a match at the terminal, and what is said when the player leaves."""

import contextlib
import sys
from collections.abc import Iterator, Sequence

from cardrules import ConfigError, Record
from cardrules._cli.bots import Lineup
from cardrules._cli.play.keyboard import Keyboard, LineKeyboard
from cardrules._cli.play.pace import Pace
from cardrules._cli.play.session import Session
from cardrules._cli.records import SaveFile
from cardrules._cli.screen import Screen, glued
from cardrules._cli.tell import conclude, heading
from cardrules._cli.terminal import command_line
from cardrules._core.errors import needs_extra

_SLOWEST = 60


def start(
    record: Record,
    screen: Screen,
    file: SaveFile,
    seat: int,
    bots: str,
    seconds: float | None,
    flags: Sequence[str],
) -> None:
    """``flags`` are those that the player must give again to resume."""
    if seconds is not None and not 0 <= seconds <= _SLOWEST:
        raise ConfigError(f"--pace takes seconds from 0 to {_SLOWEST}, not {seconds}.")
    others = [other for other in range(record.game.players(record.config)) if other != seat]
    lineup = Lineup(bots, others, record.seed)
    file.keep(record)
    heading(screen, record.game, record.config, lineup.names)
    with _keyboard_for(screen) as keyboard:
        is_race = screen.display.is_race(record.config)
        pace = Pace(seconds, is_race=is_race, watched=keyboard.is_live)
        session = Session(record, screen, file, seat, lineup, pace)
        try:
            with contextlib.suppress(EOFError):
                session.run(keyboard)
        finally:
            record = session.table.record
            file.keep(record)
            _farewell(record, screen, file, flags)


@contextlib.contextmanager
def _keyboard_for(screen: Screen) -> Iterator[Keyboard]:
    if screen.is_terminal and sys.stdin is not None and sys.stdin.isatty():
        with needs_extra("cli"):
            from cardrules._cli.play.live import live_keyboard
        with live_keyboard(screen) as keyboard:
            yield keyboard
    else:
        yield LineKeyboard(screen)


def _farewell(record: Record, screen: Screen, file: SaveFile, flags: Sequence[str]) -> None:
    state = record.replay()
    if state.is_over:
        conclude(screen, state)
        screen.say(screen.text("tell.seed", seed=str(record.seed)), "dim")
        if file.kept_in is not None:
            screen.say(screen.text("play.saved_in", file=glued(str(file.kept_in))))
        return
    screen.say()
    if file.kept_in is None:
        screen.say(screen.text("play.not_saved"))
        return
    screen.say(screen.text("play.saved"))
    command = ["cardrules", "play", record.game.name, "--resume", str(file.kept_in), *flags]
    screen.say(glued(command_line(command)), indent="  ")
