"""``cardrules arena``: measure bots against bots."""

import contextlib
import copy
import functools
import itertools
import os
import random
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from cardrules import AnyGame, ConfigError, Record
from cardrules._cli.bots import BOT_NAMES, bot_names, named_bot
from cardrules._cli.flags import add_game_commands, read_seed
from cardrules._cli.terminal import fitted
from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import shown

if TYPE_CHECKING:
    from cardrules.arena import Result

_INTERRUPTED = 130


def register(app: typer.Typer) -> None:
    add_game_commands(app, "arena", _arena)


def _arena(
    game: AnyGame,
    options: dict[str, Any],
    bots: Annotated[list[str], typer.Argument(help=f"One bot, or one a seat: {BOT_NAMES}.")],
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", show_default="random", help="Who fills the other seats."),
    ] = None,
    deals: Annotated[int, typer.Option(metavar="N", help="How many sets of cards to play.")] = 200,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="Repeat a run, on any number of workers.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", show_default="one a core", help="Processes to use.")
    ] = None,
    max_rounds: Annotated[
        int, typer.Option(metavar="N", help="Where a match with no limit ends.")
    ] = MAX_ROUNDS,
    save: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Write the result as .csv or .json. May be repeated."),
    ] = None,
) -> None:
    """Measure bots against bots, each with every hand so that luck cancels."""
    from cardrules import arena
    from cardrules.arena._result import checked_suffix

    config, paths = game.Config(**options), save or []
    for path in paths:
        checked_suffix(path)
        if path.is_dir() or not path.absolute().parent.is_dir():
            raise ConfigError(f"--save takes a file in an existing folder, not {shown(str(path))}.")
    seated = _bots(*bots)
    if against is None and len(seated) < game.players(config):
        against = "random"
    try:
        result = arena.run(
            game,
            seated,
            against=None if against is None else _bots(against),
            config=config,
            deals=deals,
            seed=read_seed(seed),
            max_rounds=max_rounds,
            workers=_cores() if workers is None else workers,
        )
    except (arena.ArenaError, arena.Interrupted) as stop:
        lines = [f"cardrules: {stop}"]
        if isinstance(stop, arena.BotError):
            lines = [*stop.traceback.splitlines(), *lines, *_kept(stop.record)]
        _say(lines, sys.stderr)
        _report(stop.result, paths if stop.result.deals else [])
        raise typer.Exit(_INTERRUPTED if isinstance(stop, arena.Interrupted) else 1) from None
    _report(result, paths)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _report(result: "Result", paths: list[Path]) -> None:
    """Neither a closed pipe nor a file that cannot be written loses the other outputs."""
    with contextlib.ExitStack() as afterwards:
        for path in paths:
            afterwards.callback(result.save, path)
        _say([*str(result).splitlines(), f"seed: {result.seed}"], sys.stdout)


def _say(lines: list[str], stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(*(fitted(line, encoding) for line in lines), sep="\n", file=stream, flush=True)


def _kept(record: Record) -> list[str]:
    """Save the record under a new name, or else show it."""
    paths = (Path(f"arena-failure-{number}.txt") for number in itertools.count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    try:
        record.save(path)
    except OSError:
        return ["The match up to that turn:", *str(record).splitlines()]
    return [f"To see the match up to that turn: cardrules replay {path}"]


def _bots(*lists: str) -> list["_Named"]:
    names = [name for text in lists for name in bot_names(text)]
    bots = {name: _Named(name) for name in names}
    return [bots[name] for name in names]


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
