"""The commands, and how every failure becomes one line."""

import contextlib
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import cardrules
from cardrules._cli import arena, commands
from cardrules._cli.terminal import plain
from cardrules._core.errors import MissingExtra

BAD_INPUT = 2


def _version(asked: bool) -> None:
    if asked:
        print(f"cardrules {cardrules.__version__}")
        raise typer.Exit


def build() -> typer.Typer:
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
    ) -> None:
        """Play, simulate and replay President and King."""

    commands.register(app)
    arena.register(app)
    return app


def run(arguments: Sequence[str] | None) -> int:
    """The exit status."""
    if sys.stdout is None:
        return _failed("The standard output is closed.", 1)
    try:
        status = build()(arguments, prog_name="cardrules", standalone_mode=False)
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
