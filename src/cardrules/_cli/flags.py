"""A command for each game, with a flag for each field of its config."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import attrs
import typer

from cardrules import AnyGame, ConfigError
from cardrules._core.dealing import checked_seed
from cardrules._core.errors import shown
from cardrules._core.numbers import whole_in
from cardrules._core.option_text import option_text, option_types, read_option, takes
from cardrules._games import OUR_GAMES

GAMES: dict[str, AnyGame] = {game.name: game for game in OUR_GAMES}


def add_game_commands(
    app: typer.Typer, name: str, command: Callable[..., None], **defaults: object
) -> None:
    """Offer ``command(game, options, ...)`` as ``name president`` and ``name king``.

    ``options`` holds the config's fields that were given as flags, so the config is
    ``game.Config(**options)``. The other parameters are Typer's, and the docstring is the help.
    ``defaults`` tells the help where the command departs from the config's own.
    """
    group = typer.Typer(help=inspect.getdoc(command), no_args_is_help=True)
    for game in GAMES.values():
        summary = (inspect.getdoc(game) or "").partition("\n")[0]
        group.command(game.name, help=inspect.getdoc(command), short_help=summary)(
            _with_flags(game, command, defaults)
        )
    app.add_typer(group, name=name)


def read_seed(text: str | None) -> int | None:
    """A seed is taken as text, since it may have 78 digits."""
    if text is None:
        return None
    if (seed := whole_in(text.strip())) is None:
        raise ConfigError(f"seed takes a whole number, not {shown(text)}.")
    return checked_seed(seed)


def _with_flags(
    game: AnyGame, command: Callable[..., None], defaults: Mapping[str, object]
) -> Callable[..., None]:
    config_type: Any = game.Config
    fields, kinds = attrs.fields(config_type), option_types(config_type)

    def run(**given: Any) -> None:
        flags = {field.name: given.pop(field.name) for field in fields}
        options = {
            name: read_option(game.Config, name, value) if isinstance(value, str) else value
            for name, value in flags.items()
            if value is not None
        }
        command(game, options, **given)

    own = list(inspect.signature(command, eval_str=True).parameters.values())[2:]
    parameters = own + [
        _flag(field, kinds[field.name], defaults.get(field.name, field.default)) for field in fields
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(field: "attrs.Attribute[Any]", kind: Any, default: object) -> inspect.Parameter:
    dashed = field.name.replace("_", "-")
    told = ("on" if default else "off") if kind is bool else option_text(default)
    about = f"{field.metadata['help']}  [default: {told}]"
    annotation: Any
    if kind is bool:
        annotation = Annotated[bool | None, typer.Option(f"--{dashed}/--no-{dashed}", help=about)]
    else:
        option = typer.Option(f"--{dashed}", metavar=_metavar(kind), help=about)
        annotation = Annotated[str | None, option]
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _metavar(kind: Any) -> str:
    text = takes(kind)
    if text.startswith("one or more"):
        return "LIST"
    for words, mark in (("a whole number", "N"), ("a number", "N"), (" or ", "|"), (", ", "|")):
        text = text.replace(words, mark)
    return text
