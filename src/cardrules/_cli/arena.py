"""``cardrules arena``, ``compare`` and ``tournament``: measure bots against bots."""

import contextlib
import functools
import inspect
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, TextIO, TypeAlias

import typer

from cardrules import AnyGame, ConfigError, Record, arena
from cardrules._cli.bots import BOT_NAMES, travelling_bots
from cardrules._cli.flags import add_game_commands, read_seed
from cardrules._cli.records import check_unused
from cardrules._cli.terminal import fitted
from cardrules._core.autoplay import MAX_ROUNDS
from cardrules._core.errors import shown
from cardrules._storage.files import check_writable, holds_data, unused_name
from cardrules.arena._result import checked_suffix
from cardrules.arena._run import MAX_DEALS
from cardrules.arena._statistics import CONFIDENCE
from cardrules.arena._time_limit import STARTUP_SECONDS

Question: TypeAlias = Callable[..., arena.Result]
"""One of the arena's functions, which lacks only the arguments that they all take."""
Deals: TypeAlias = Annotated[int, typer.Option(metavar="N", help="How many sets of cards to play.")]

_INTERRUPTED = 130
_ENDING_SIGNALS = () if sys.platform == "win32" else (signal.SIGTERM, signal.SIGHUP)


def register(app: typer.Typer, games: Sequence[AnyGame]) -> None:
    for name, ask in (("arena", _arena), ("compare", _compare), ("tournament", _tournament)):
        add_game_commands(app, games, name, _command(ask))


def _arena(
    game: AnyGame,
    config: Any,
    bots: Annotated[list[str], typer.Argument(help=f"One bot, or one a seat: {BOT_NAMES}.")],
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", show_default="random", help="Who fills the other seats."),
    ] = None,
    deals: Deals = 200,
) -> Question:
    """Measure bots against bots, each with every hand so that luck cancels."""
    seated = travelling_bots(*bots)
    if against is None and len(seated) < game.players(config):
        against = "random"
    rivals = None if against is None else travelling_bots(against)
    return functools.partial(arena.run, game, seated, against=rivals, deals=deals)


def _compare(
    game: AnyGame,
    config: Any,
    new: Annotated[str, typer.Argument(help=f"The bot to test: {BOT_NAMES}.")],
    old: Annotated[str, typer.Argument(help="The bot that it should beat.")],
    against: Annotated[
        str | None,
        typer.Option(metavar="BOT", show_default="each other", help="Whom the two play."),
    ] = None,
    max_deals: Annotated[int, typer.Option(metavar="N", help="Where to give up.")] = MAX_DEALS,
    confidence: Annotated[
        float, typer.Option(metavar="P", help="How sure the answer must be.")
    ] = CONFIDENCE,
    margin: Annotated[
        float, typer.Option(metavar="SCORE", help="A difference too small to matter.")
    ] = 0,
) -> Question:
    """Say whether a new bot beats an old one, as soon as that is clear."""
    bots: list[Any] = [travelling_bots(new), travelling_bots(old)]
    rivals: Any = None if against is None else travelling_bots(against)
    test: dict[str, Any] = {"max_deals": max_deals, "confidence": confidence, "margin": margin}
    return functools.partial(arena.compare, game, *bots, against=rivals, **test)


def _tournament(
    game: AnyGame,
    config: Any,
    bots: Annotated[list[str], typer.Argument(help=f"Two bots or more: {BOT_NAMES}.")],
    deals: Deals = 200,
) -> Question:
    """Rate any number of bots."""
    return functools.partial(arena.tournament, game, travelling_bots(*bots), deals=deals)


def _command(ask: Callable[..., Question]) -> Callable[..., None]:
    """A command with the flags of ``ask`` and those of :func:`_answer`."""
    own = inspect.signature(ask).parameters
    _, *shared = inspect.signature(_answer).parameters.values()

    def command(game: AnyGame, options: dict[str, Any], **flags: Any) -> None:
        config = game.Config(**options)
        question = ask(game, config, **{name: flags.pop(name) for name in own if name in flags})
        _answer(functools.partial(question, config=config), **flags)

    command.__doc__ = ask.__doc__
    command.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
    return command


def _answer(
    question: Question,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="Repeat a run, on any number of workers.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", show_default="one a core", help="Processes to use.")
    ] = None,
    max_rounds: Annotated[
        int, typer.Option(metavar="N", help="Where a match with no limit ends.")
    ] = MAX_ROUNDS,
    move_seconds: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The most that a bot may take to move.")
    ] = None,
    startup_seconds: Annotated[
        float, typer.Option(metavar="SECONDS", help="Extra time for a bot's first move.")
    ] = STARTUP_SECONDS,
    forfeit: Annotated[
        bool, typer.Option("--forfeit", help="A bot that fails loses the match, and play goes on.")
    ] = False,
    save: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Write the result as .csv or .json. May be repeated."),
    ] = None,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write each deal's scores as .csv or .jsonl."),
    ] = None,
    records: Annotated[
        bool, typer.Option("--records", help="Add each match's record to a .jsonl log.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let --save and --log replace files.")
    ] = False,
) -> None:
    paths = list(dict.fromkeys(save or []))
    _check_files(paths, log, overwrite)
    with _signals_as_ctrl_c():
        try:
            result = question(
                seed=read_seed(seed),
                workers=_cores() if workers is None else workers,
                max_rounds=max_rounds,
                move_seconds=move_seconds,
                startup_seconds=startup_seconds,
                forfeit=forfeit,
                log=log,
                records=records,
                overwrite=overwrite,
            )
        except (arena.ArenaError, arena.Interrupted) as stop:
            lines = [f"cardrules: {stop}"]
            if isinstance(stop, arena.BotError):
                lines = [*stop.traceback.splitlines(), *lines, *_kept(stop.record)]
            with contextlib.suppress(OSError):  # The terminal may be gone.
                _say(lines, sys.stderr)
            _report(stop.result, paths if stop.result.deals else [], overwrite)
            raise typer.Exit(_INTERRUPTED if isinstance(stop, arena.Interrupted) else 1) from None
        _report(result, paths, overwrite)


def _check_files(saves: list[Path], log: Path | None, overwrite: bool) -> None:
    """A file that cannot or may not be written is better known of before the run."""
    for path in saves:
        checked_suffix(path)
        if path.is_dir() or not path.absolute().parent.is_dir():
            raise ConfigError(f"--save takes a file in an existing folder, not {shown(str(path))}.")
        if log and log.resolve() == path.resolve():
            raise ConfigError("--save and --log take two different files.")
        check_writable(path)
    if not overwrite:
        for path in filter(None, [*saves, log]):
            check_unused(path)


@contextlib.contextmanager
def _signals_as_ctrl_c() -> Iterator[None]:
    """So that a run that is told to end, or loses its terminal, still saves what it has."""
    heeded = [each for each in _ENDING_SIGNALS if signal.getsignal(each) is signal.SIG_DFL]

    def handle_with(handler: Any) -> None:
        for each in heeded:
            signal.signal(each, handler)

    def interrupt(*_: object) -> None:
        handle_with(signal.SIG_IGN)  # Such signals often come twice.
        raise KeyboardInterrupt

    handle_with(interrupt)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _report(result: arena.Result, paths: list[Path], overwrite: bool) -> None:
    """Neither a closed pipe nor a file that cannot be written loses the other outputs."""
    with contextlib.ExitStack() as afterwards:
        for path in paths:
            afterwards.callback(_save, result, path, overwrite)
        _say([*str(result).splitlines(), f"seed: {result.seed}"], sys.stdout)


def _save(result: arena.Result, path: Path, overwrite: bool) -> None:
    if overwrite or not holds_data(path):
        result.save(path)
        return
    result.save(other := unused_name(path))
    _say([f"cardrules: {path} appeared during the run, so the result is in {other}."], sys.stderr)


def _say(lines: list[str], stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    print(*(fitted(line, encoding) for line in lines), sep="\n", file=stream, flush=True)


def _kept(record: Record) -> list[str]:
    """Save the record under a new name, or else show it."""
    path = unused_name(Path("arena-failure.txt"))
    try:
        record.save(path)
    except OSError:
        return ["The match up to that turn:", *str(record).splitlines()]
    return [f"To see the match up to that turn: cardrules replay {path}"]
