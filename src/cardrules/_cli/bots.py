"""From a bot's name on the command line to the bot, and from the bot to its move."""

import copy
import functools
import hashlib
import importlib
import os
import random
import re
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from cardrules import CardRulesError, ConfigError, arena, bots
from cardrules._cli.bot_files import Folder, folder_at
from cardrules._core.autoplay import is_legal_move
from cardrules._core.errors import nearest, shown
from cardrules.arena._lineup import fresh_copy
from cardrules.arena._process_bot import ProgramFailed

BOT_NAMES = "random, heuristic, search, module:function, file.py:function or exec:command"

_PROGRAM = "exec:"
_BETWEEN_COMMAS = re.compile(rf"""\s*{_PROGRAM}(?:"[^"]*"|'[^']*'|[^,])*|[^,]+""")
_OURS = {"random": "random_bot", "heuristic": "heuristic_bot", "search": "SearchBot"}


def bot_names(text: str) -> list[str]:
    """The names in a list such as ``heuristic,random``. A path or a command may hold spaces."""
    if _is_in_a_file(text):
        return [text]
    names = []
    for part in map(str.strip, _BETWEEN_COMMAS.findall(text)):
        are_names = all(":" in word or word.lower() in _OURS for word in part.split())
        is_path = ".py:" in part and (_is_in_a_file(part) or not are_names)
        names += [part] if is_path or part.startswith(_PROGRAM) else part.split()
    return names


def _is_in_a_file(name: str) -> bool:
    return os.path.isfile(name.rpartition(":")[0])


def named_bot(name: str) -> Any:
    """One of ours, a program, or a ``module:function``. A class is called with no arguments."""
    if name.startswith(_PROGRAM):
        return arena.ProcessBot(name.removeprefix(_PROGRAM))
    if ":" in name:
        return _imported(name)
    if name.lower() not in _OURS:
        advice = nearest(name.lower(), _OURS)
        if name.endswith(".py"):
            advice = f"Add the function's name, as in {name}:play."
        raise ConfigError(f"There is no bot {shown(name)}. {advice} Name yours module:function.")
    return _made(getattr(bots, _OURS[name.lower()]))


def _made(found: Any) -> Any:
    return found() if isinstance(found, type) else found


@attrs.frozen
class _Imported:
    folder: Folder
    bot: Any

    def __call__(self, view: Any, rng: random.Random) -> Any:
        with self.folder.in_use():
            return self.bot(view, rng)


def _imported(name: str) -> _Imported:
    module, _, function = name.rpartition(":")
    file = Path(module).expanduser() if module.endswith(".py") else None
    if file and not os.path.isfile(file):
        raise ConfigError(f"The bot {shown(name)} cannot be loaded. There is no such file.")
    if not file and os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    folder = folder_at(file.parent if file else Path.cwd())
    try:
        with folder.in_use():
            found = folder.import_file(file) if file else importlib.import_module(module)
            bot = _made(functools.reduce(getattr, function.split("."), found))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = f"{type(error).__name__}: {error}"
        raise ConfigError(f"The bot {shown(name)} cannot be loaded. {cause}") from None
    if not callable(bot):
        raise ConfigError(f"{shown(name)} is not a bot: it must take a view and a generator.")
    return _Imported(folder, bot)


def travelling_bots(*lists: str) -> list["_Named"]:
    """The bots in those lists of names, fit to be sent to workers. One name is one bot."""
    names = [name for text in lists for name in bot_names(text)]
    loaded = {name: _Named(name) for name in names}
    return [loaded[name] for name in names]


@functools.cache
def _loaded(name: str, current_folder: str) -> Any:
    return named_bot(name)


class _Named:
    """A bot under the name that was typed. A worker loads it by that name, so any bot travels."""

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self._bot = _loaded(name, os.getcwd())

    def __call__(self, view: Any, rng: random.Random) -> Any:
        return self._bot(view, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Named, (self.__name__,)

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Named":
        twin = _Named(self.__name__)
        twin._bot = copy.deepcopy(self._bot, memo)
        return twin


class BotFailed(CardRulesError):
    """A bot raised, or chose a move that it does not have."""


class Lineup:
    """A bot for each of ``seats``: one name for them all, or a name each."""

    def __init__(self, text: str, seats: Sequence[int], seed: int) -> None:
        names = bot_names(text)
        if len(names) not in (1, len(seats)):
            raise ConfigError(
                f"--bots takes one name, or one for each of {len(seats)} seats, not {len(names)}."
            )
        self.names = dict(zip(seats, names * len(seats), strict=False))
        self._bots = {
            seat: _own_copy(named_bot(name), rng_for(seed, -1, seat).getrandbits(128))
            for seat, name in self.names.items()
        }

    def move(self, view: Any, rng: random.Random, *, may_wait: bool = False) -> Any:
        """The seat's move, or ``None`` if it is asked out of turn and waits."""
        who = f"The bot {shown(self.names[view.seat])} in seat {view.seat}"
        try:
            move = self._bots[view.seat](view, rng)
        except KeyboardInterrupt:
            raise
        except ProgramFailed as error:
            raise BotFailed(f"{who} failed. {error}") from None
        except BaseException as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise BotFailed(f"{who} raised {type(error).__name__} ({place}): {error}") from None
        if not (is_legal_move(move, view) or (may_wait and move is None)):
            raise BotFailed(f"{who} returned {shown(move)}, which is not one of its legal actions.")
        return move


def _own_copy(bot: Any, seed: int) -> Any:
    """So that no seat's memory reaches another. A bot that holds a lock or a file is shared."""
    try:
        return fresh_copy(bot, seed)
    except TypeError:
        return bot


def rng_for(seed: int, actions: int, seat: int | None = None) -> random.Random:
    """The same at the same point of a match, resumed or not. It tells a bot nothing of the seed."""
    return random.Random(hashlib.sha256(f"bots:{seed}:{actions}:{seat}".encode()).digest())
