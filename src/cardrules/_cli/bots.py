"""From a bot's name on the command line to the bot, and from the bot to its move."""

import copy
import hashlib
import importlib
import os
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from cardrules import CardRulesError, ConfigError
from cardrules._core.cards import words
from cardrules._core.errors import shown
from cardrules._core.option_text import nearest

BOT_NAMES = "random, heuristic, search or module:function"


def bot_names(text: str) -> list[str]:
    """The names in a list such as ``heuristic,random``."""
    return words(text)


def named_bot(name: str) -> Any:
    """One of ours, or a user's ``module:function``. A class is called with no arguments."""
    if ":" in name:
        return _imported(name)
    from cardrules import bots

    ours: dict[str, Callable[[], Any]] = {
        "random": lambda: bots.random_bot,
        "heuristic": lambda: bots.heuristic_bot,
        "search": lambda: bots.SearchBot(),
    }
    if name.lower() not in ours:
        advice = nearest(name.lower(), ours)
        raise ConfigError(f"There is no bot {shown(name)}. {advice} Name yours module:function.")
    return ours[name.lower()]()


def _imported(name: str) -> Any:
    module, _, function = name.rpartition(":")
    folder = os.getcwd()
    if module.endswith(".py"):
        folder, module = str(Path(module).absolute().parent), Path(module).stem
    if folder not in sys.path:  # Worker processes inherit the path, and find the bot by it.
        sys.path.insert(0, folder)
    try:
        found: Any = importlib.import_module(module)
        for part in function.split("."):
            found = getattr(found, part)
        bot = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise ConfigError(f"The bot {shown(name)} cannot be loaded. {cause}") from None
    if not callable(bot):
        raise ConfigError(f"{shown(name)} is not a bot: it must take a view and a generator.")
    return bot


class BotFailed(CardRulesError):
    """A bot raised, or chose a move that it does not have."""


class Lineup:
    """A bot for each of ``seats``: one name for them all, or a name each."""

    def __init__(self, text: str, seats: Sequence[int]) -> None:
        names = bot_names(text)
        if len(names) not in (1, len(seats)):
            raise ConfigError(
                f"--bots takes one name, or one for each of {len(seats)} seats, not {len(names)}."
            )
        self.names = dict(zip(seats, names * len(seats), strict=False))
        self._bots = {seat: _own_copy(named_bot(name)) for seat, name in self.names.items()}

    def move(self, view: Any, rng: random.Random) -> Any:
        who = f"The bot {shown(self.names[view.seat])} in seat {view.seat}"
        try:
            move = self._bots[view.seat](view, rng)
            is_legal = move in view.legal_actions
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(frame.filename).name}, line {frame.lineno}"
            raise BotFailed(f"{who} raised {type(error).__name__} ({place}): {error}") from None
        if not is_legal:
            raise BotFailed(f"{who} returned {shown(move)}, which is not one of its legal actions.")
        return move


def _own_copy(bot: Any) -> Any:
    """So that no seat's memory reaches another. A bot that holds a lock or a file is shared."""
    try:
        return copy.deepcopy(bot)
    except TypeError:
        return bot


def luck(seed: int, actions: int, seat: int | None = None) -> random.Random:
    """The same at the same point of a match, resumed or not. It tells a bot nothing of the seed."""
    return random.Random(hashlib.sha256(f"bots:{seed}:{actions}:{seat}".encode()).digest())
