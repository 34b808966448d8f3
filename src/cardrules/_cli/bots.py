"""From a bot's name on the command line to the bot."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

from cardrules import ConfigError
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

    ours = {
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
