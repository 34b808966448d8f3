"""A command for each game, with a flag for each field of its config."""

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any

import typer

from cardrules import AnyGame, ConfigError, lobby
from cardrules._cli.own_code import HINT, imported_rules
from cardrules._core.dealing import checked_seed
from cardrules._core.errors import shown
from cardrules._core.house_rules import UnknownRule
from cardrules._core.options import whole_in
from cardrules._storage.option_text import spelled_out

RULES_FLAG = "house_rules"


def add_game_commands(
    app: typer.Typer,
    games: Iterable[AnyGame],
    name: str,
    command: Callable[..., None],
    **defaults: str,
) -> None:
    """Offer ``command(game, options, ...)`` for each game, as in ``name king``.

    ``options`` is the :class:`GameFlags` that were given, so the config is
    ``game.Config(**options)``. The other parameters are Typer's, and the docstring is the help.
    ``defaults`` tells the help where the command departs from the config's own.
    """
    group = typer.Typer(help=inspect.getdoc(command), no_args_is_help=True)
    for game in games:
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


class GameFlags(Mapping[str, Any]):
    """The options that a command was given, by a preset or by their own flags.

    They are read on first use, since a rule that is named only so that a record can be opened
    needs none of its parameters.
    """

    def __init__(self, game: AnyGame, preset: str | None, texts: Mapping[str, str]) -> None:
        self.game, self.preset, self.texts = game, preset, dict(texts)
        self.rules: list[type[Any]] = []
        """The classes that were named as ``module:Class``."""
        if RULES_FLAG in texts:
            self.texts[RULES_FLAG], self.rules = imported_rules(texts[RULES_FLAG])
        known = [rule.rule_class for rule in lobby.rules(game, rules=self.rules)]
        if stranger := next((rule for rule in self.rules if rule not in known), None):
            raise ConfigError(f"{stranger.__name__} is not a rule of {game.name}.")

    @functools.cached_property
    def base(self) -> Any:
        return self.game.Config() if self.preset is None else lobby.preset(self.game, self.preset)

    def amended(self, config: Any, texts: Mapping[str, str]) -> Any:
        texts = {name: spelled_out(text, getattr(config, name)) for name, text in texts.items()}
        try:
            return lobby.set_options(self.game, config, texts, rules=self.rules)
        except lobby.OptionError as error:
            if isinstance(error.__cause__, UnknownRule):
                raise ConfigError(f"{error} {HINT}") from None
            raise

    @functools.cached_property
    def _values(self) -> dict[str, Any]:
        config = self.amended(self.base, self.texts)
        return {
            option.name: value
            for option in lobby.options(self.game)
            if (value := getattr(config, option.name)) != _default(option).value
            or option.name in self.texts
        }

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def flag_for(option: str) -> str:
    return "--" + option.replace("_", "-")


def _with_flags(
    game: AnyGame, command: Callable[..., None], defaults: Mapping[str, str]
) -> Callable[..., None]:
    options = lobby.options(game)

    def run(**given: Any) -> None:
        flags = {option.name: given.pop(option.name) for option in options}
        texts = {name: str(value) for name, value in flags.items() if value is not None}
        command(game, GameFlags(game, given.pop("preset", None), texts), **given)

    parameters = list(inspect.signature(command, eval_str=True).parameters.values())[2:]
    if names := ", ".join(preset.name for preset in lobby.presets(game)):
        about = f"A whole set of options, which other flags amend: {names}."
        parameters.append(_parameter("preset", str, typer.Option(metavar="NAME", help=about)))
    parameters += [_flag(game, option, defaults.get(option.name)) for option in options]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(game: AnyGame, option: lobby.Option, own_default: str | None) -> inspect.Parameter:
    flag, about, default = flag_for(option.name), option.explanation, _default(option)
    if option.type == "flag":
        about += f"  [default: {'on' if default.value else 'off'}]"
        return _parameter(option.name, bool, typer.Option(f"{flag}/--no-{flag[2:]}", help=about))
    if option.type == "rule":
        names = ", ".join(rule.name for rule in lobby.rules(game))
        about += f" Any of {names}, or module:Class. A + in front adds them to a preset's."
    about += f"  [default: {own_default or default.text}]"
    return _parameter(option.name, str, typer.Option(flag, metavar=_metavar(option), help=about))


def _default(option: lobby.Option) -> lobby.Choice:
    assert option.default is not None  # Only a rule's parameter may lack one.
    return option.default


def _parameter(name: str, kind: Any, option: Any) -> inspect.Parameter:
    annotation: Any = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _metavar(option: lobby.Option) -> str:
    if option.type == "choice" and not option.is_list:
        return "|".join(choice.text for choice in option.choices)
    word = "N" if option.type in ("integer", "number") else option.type.upper()
    return ("LIST" if option.is_list else word) + "|none" * option.is_optional
