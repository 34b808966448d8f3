"""A bot in any language: a program that reads and writes lines of JSON."""

import json
import os
import random
import secrets
import shlex
import shutil
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, final

from cardrules._core.errors import ConfigError, shown
from cardrules._core.protocols import GameView
from cardrules._documents import to_json
from cardrules.arena._program import Program, ProgramFailed, borrow, give_back

M = TypeVar("M")
Word: TypeAlias = str | os.PathLike[str]

PROTOCOL = 1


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

    def __call__(self, view: GameView[M], rng: random.Random) -> M:
        """The program's move."""
        is_new = self._program is None or self._program.has_stopped
        if self._program is None or is_new:
            self._program = borrow(self._family, self._command)
            weakref.finalize(self, give_back, self._family, self._program)
        moves = [str(move) for move in view.legal_actions]
        number = self._program.requests
        request = {
            "protocol": PROTOCOL,
            "id": number,
            "new_match": is_new,
            "seed": rng.getrandbits(31),
            "moves": moves,
            "view": json.loads(to_json(view)),
        }
        try:
            answer = self._program.ask(json.dumps(request))
            return view.legal_actions[_choice(answer, number, moves)]
        except BaseException:
            self._program.kill()  # Its next line could be the answer to this request.
            raise

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_program": None}

    def __repr__(self) -> str:
        return f"ProcessBot({shlex.join(self._command)!r})"


def _words(command: Word | Sequence[Word]) -> tuple[str, ...]:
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


def _choice(line: str, number: int, moves: list[str]) -> int:
    """The place in ``moves`` of the one that the line names."""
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
    if move in moves:
        return moves.index(move)
    if type(move) is int and 0 <= move < len(moves):
        return move
    raise ProgramFailed(
        f"The program chose {shown(move)}, which is neither one of moves "
        f"nor an index from 0 to {len(moves) - 1}."
    )
