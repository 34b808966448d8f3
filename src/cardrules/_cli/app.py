"""The commands, and how every failure becomes one line."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NamedTuple

import typer

import cardrules
from cardrules._cli import arena, commands
from cardrules._cli.own_code import imported_game
from cardrules._cli.terminal import plain
from cardrules._core.errors import ConfigError, MissingExtra
from cardrules._games import OUR_GAMES

BAD_INPUT = 2


class Games(NamedTuple):
    """The games that the commands serve. A command finds this in ``context.obj``."""

    games: Sequence[cardrules.AnyGame]
    named: Sequence[str]
    """The user's own among them, as ``--game`` named them."""


def _take_games(arguments: Sequence[str] | None) -> tuple[Games, list[str]]:
    """``--game`` is read before the other arguments, since each game adds commands and flags."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--game", action="append", default=[])
    try:
        given, others = parser.parse_known_args(arguments)
    except argparse.ArgumentError:
        raise ConfigError("--game takes a module, or module:object.") from None
    own = [imported_game(name) for name in dict.fromkeys(given.game)]
    games = [*OUR_GAMES, *(game for game in own if game not in OUR_GAMES)]
    names = [game.name for game in games]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ConfigError(f"Two games are called {twice}. Give yours another name.")
    return Games(games, given.game), others


def _version(asked: bool) -> None:
    if asked:
        print(f"cardrules {cardrules.__version__}")
        raise typer.Exit


def build(games: Sequence[cardrules.AnyGame] = OUR_GAMES) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def cardrules_(
        version: Annotated[
            bool, typer.Option("--version", callback=_version, help="Show the version and exit.")
        ] = False,
        game: Annotated[  # Only for the help, since _take_games has read it.
            str | None, typer.Option(metavar="MODULE", help="Add a game of your own.")
        ] = None,
    ) -> None:
        """Play, simulate and replay President and King."""

    commands.register(app, games)
    arena.register(app, games)
    return app


def run(arguments: Sequence[str] | None) -> int:
    """The exit status."""
    if sys.stdout is None:
        return _failed("The standard output is closed.", 1)
    try:
        served, arguments = _take_games(arguments)
        app = build(served.games)
        status = app(arguments, prog_name="cardrules", standalone_mode=False, obj=served)
        sys.stdout.flush()
    except typer.TyperException as error:
        if type(error).__name__ == "NoArgsIsHelpError":
            print(error.format_message(), file=sys.stderr)
            return BAD_INPUT
        return _failed(error.format_message(), error.exit_code)
    except (cardrules.CardRulesError, MissingExtra) as error:
        return _failed(str(error), BAD_INPUT if isinstance(error, ValueError) else 1)
    except BrokenPipeError:
        _discard_output()
        return 1
    except OSError as error:
        _discard_output()
        place = "" if error.filename is None else f"{error.filename}: "
        return _failed(f"{place}{error.strerror or error}.", 1)
    return status or 0


def _failed(message: str, status: int) -> int:
    print(f"cardrules: {plain(' '.join(message.split()))}", file=sys.stderr)
    return status


def _discard_output() -> None:
    """If the output cannot be written, keep Python from trying again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
