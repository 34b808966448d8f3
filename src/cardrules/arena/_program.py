"""The running programs behind :class:`ProcessBot`. None outlives the process that started it."""

import collections
import contextlib
import multiprocessing.util
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence

from cardrules._core.errors import CardRulesError
from cardrules.arena._runner import Runner

_LONGEST_ANSWER = 1 << 20
_SECONDS_TO_EXIT = 1

_running: set["Program"] = set()
_idle: dict[str, collections.deque["Program"]] = collections.defaultdict(collections.deque)


class ProgramFailed(CardRulesError):
    """A bot's program did not keep to the protocol."""


class Program:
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


def borrow(family: str, command: Sequence[str]) -> Program:
    """An idle program of that family, or else a new one."""
    with contextlib.suppress(IndexError):
        while (program := _idle[family].pop()).has_stopped:
            pass
        return program
    return Program(command)


def give_back(family: str, program: Program) -> None:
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
