"""A bot in any language: a program that reads and writes lines of JSON."""

import collections
import contextlib
import json
import multiprocessing.util
import os
import random
import secrets
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, final

from cardrules._core.errors import CardRulesError, ConfigError, shown
from cardrules._core.protocols import GameView
from cardrules._documents import to_json
from cardrules.arena._time_limit import Runner

M = TypeVar("M")
Word: TypeAlias = str | os.PathLike[str]

PROTOCOL = 1
_LONGEST_ANSWER = 1 << 20
_SECONDS_TO_EXIT = 1

_running: set["Program"] = set()
_idle: dict[str, collections.deque["Program"]] = collections.defaultdict(collections.deque)


@final
class ProcessBot:
    """A bot that asks another program for each move, such as ``ProcessBot("node bot.js")``.

    The program starts at the first move and serves one seat of one match at a time. It is kept
    for later matches, and ends with the run or with Python.

    :param command: The program and its arguments, as a list or as one line. No shell reads it.
    :param name: Its name in results. By default the command, without folders.
    """

    def __init__(self, command: Word | Sequence[Word], *, name: str | None = None) -> None:
        self._command = _words(command)
        self.__name__ = name or " ".join(Path(word).name for word in self._command)
        self._family = secrets.token_hex()  # Copies share it, and so share their idle programs.
        self._program: Program | None = None

    def __call__(self, view: GameView[M], rng: random.Random) -> M | None:
        """The program's move, or ``None`` if it could move out of turn and would rather wait."""
        is_new = self._program is None or self._program.has_stopped
        if self._program is None or is_new:
            self._program = _borrow(self._family, self._command)
            weakref.finalize(self, _give_back, self._family, self._program)
        moves = [str(move) for move in view.legal_actions]
        may_wait = view.seat not in getattr(view, "to_act", [view.seat])
        number = self._program.requests
        request = {
            "protocol": PROTOCOL,
            "id": number,
            "new_match": is_new,
            "seed": rng.getrandbits(31),
            "moves": moves,
            "may_wait": may_wait,
            "view": json.loads(to_json(view)),
        }
        try:
            answer = self._program.ask(json.dumps(request))
            place = _choice(answer, number, moves, may_wait)
            return None if place is None else view.legal_actions[place]
        except BaseException:
            self._program.kill()  # Its next line could be the answer to this request.
            raise

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_program": None}

    def __repr__(self) -> str:
        return f"ProcessBot({shlex.join(self._command)!r})"


def _words(command: Word | Sequence[Word]) -> tuple[str, ...]:
    """The command as a list of words, of which the first is the path of the program."""
    try:
        if isinstance(command, str) and not os.path.isfile(command):
            reader = shlex.shlex(command, posix=True)
            reader.whitespace_split, reader.commenters = True, ""
            reader.escape = "" if os.name == "nt" else reader.escape
            command = list(reader)
        words = [command] if isinstance(command, str | os.PathLike) else command
        program, *arguments = map(os.fsdecode, words)
    except (TypeError, ValueError):
        raise ConfigError(
            f'command takes a program and its arguments, as in "node bot.js", not {shown(command)}.'
        ) from None
    if not (found := shutil.which(program)):
        is_file = os.path.isfile(program)
        advice = " Put ./ or its interpreter before it, and make it executable." if is_file else ""
        raise ConfigError(f"There is no program {shown(program)} to run.{advice}")
    return (found, *arguments)


def _choice(line: str, number: int, moves: list[str], may_wait: bool) -> int | None:
    """The place in ``moves`` of the one that the line names, or ``None`` to wait."""
    try:
        answer = json.loads(line)
        answered, move = answer["id"], answer["move"]
    except (ValueError, RecursionError, TypeError, KeyError):
        raise ProgramFailed(
            f'The program wrote {shown(line)}, not an answer such as {{"id": {number}, "move": 0}}.'
            " Anything else belongs on its standard error."
        ) from None
    if answered != number:
        raise ProgramFailed(f"The program answered the id {shown(answered)}, not {number}.")
    if move is None:
        if may_wait:
            return None
        raise ProgramFailed("The program chose null, but may_wait is false: it must move.")
    if move in moves:
        return moves.index(move)
    if type(move) is int and 0 <= move < len(moves):
        return move
    raise ProgramFailed(
        f"The program chose {shown(move)}, which is neither one of moves "
        f"nor an index from 0 to {len(moves) - 1}."
    )


# The running programs. None outlives the process that started it.


class ProgramFailed(CardRulesError):
    """A bot's program did not keep to the protocol."""


class Program:
    """One running copy of a bot's program."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            # In a session of its own it misses Ctrl-C, and its children can be ended with it.
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, start_new_session=True
            )
        except OSError as error:
            raise ProgramFailed(f"The program cannot be started: {error.strerror}.") from None
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout
        if sys.platform != "win32":
            self._guard = _guard_of(self._process.pid)
        self.requests = 0
        self._runner, self._killing = Runner(), threading.Lock()
        # Unlike atexit, this also runs when a worker process ends.
        self._at_exit = multiprocessing.util.Finalize(None, self.stop, exitpriority=0)
        _running.add(self)

    @property
    def has_stopped(self) -> bool:
        return self not in _running

    def ask(self, request: str) -> str:
        """Send one line, and return the next line that is not blank."""
        self.requests += 1
        if answer := self._runner.call(lambda: self._exchange(request)):
            return answer
        status = self._status()
        ended = "closed its output" if status is None else f"exited with status {status}"
        raise ProgramFailed(f"The program {ended} before it answered.")

    def stop(self) -> None:
        """Close its input, and give it a moment to exit by itself."""
        if not self.has_stopped:
            with contextlib.suppress(OSError):
                self._input.close()
            self._status()
            self.kill()

    def kill(self) -> None:
        """End it at once, with any processes that it started."""
        with self._killing:
            if self.has_stopped:
                return
            if sys.platform != "win32":
                with contextlib.suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
                with self._guard:
                    self._guard.kill()
            self._process.kill()
            self._process.wait()
            _running.discard(self)
        self._at_exit.cancel()
        if self._runner.close():  # A pipe cannot be closed under a thread that is reading it.
            for pipe in (self._input, self._output):
                with contextlib.suppress(OSError):
                    pipe.close()

    def _exchange(self, request: str) -> str:
        with contextlib.suppress(OSError):  # If it has exited, what it wrote last may say why.
            self._input.write(f"{request}\n".encode())
            self._input.flush()
        while line := self._output.readline(_LONGEST_ANSWER):
            if answer := line.decode("utf-8-sig", errors="replace").strip():
                return answer
        return ""

    def _status(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode


def _guard_of(group: int) -> subprocess.Popen[bytes]:
    """A shell that kills the process group when its own input ends.

    The input ends with this process, even if a signal leaves that no time to tidy up.
    """
    return subprocess.Popen(
        f"read line; kill -s KILL -- -{group}",
        shell=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _borrow(family: str, command: Sequence[str]) -> Program:
    """An idle program of that family, or else a new one."""
    with contextlib.suppress(IndexError):
        while (program := _idle[family].pop()).has_stopped:
            pass
        return program
    return Program(command)


def _give_back(family: str, program: Program) -> None:
    _idle[family].append(program)


def stop_idle_programs() -> None:
    for family in list(_idle):
        for program in list(_idle.pop(family, ())):
            program.stop()


def kill_programs() -> None:
    for program in list(_running):
        program.kill()


if sys.platform != "win32" and hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_running.clear)  # They are still the parent's.
