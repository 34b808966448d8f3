"""The manual's page on the command line lists exactly the real flags."""

import re
from pathlib import Path

import attrs
import pytest
import typer

from cardrules import king, president
from cardrules._cli.app import build

GAMES = {"president": president, "king": king}
PAGE = (Path(__file__).parents[2] / "docs/reference/cli.md").read_text(encoding="utf-8")
COMMANDS = typer.main.get_command(build()).commands


def documented(heading):
    section = re.split(r"\n#+ ", PAGE.partition(f"# {heading}\n")[2])[0]
    return re.findall(r"^\| `(--[a-z-]+)[^`]*` \| ([^|]*) \|", section, re.MULTILINE)


def rule_flags(game):
    return {f"--{field.name.replace('_', '-')}" for field in attrs.fields(game.Config)}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_flags_are_listed(name):
    listed = {flag for flag, _ in documented(name)}
    measures = name in ("arena", "compare", "tournament")
    shared = documented("Flags for measuring" if measures else "Language and output")
    listed |= {flag for flag, _ in shared}
    for game, command in getattr(COMMANDS[name], "commands", {None: COMMANDS[name]}).items():
        real = {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        assert real - (rule_flags(GAMES[game]) | {"--preset"} if game else set()) == listed


@pytest.mark.parametrize("name", GAMES)
def test_each_option_of_a_game_is_a_flag(name):
    real = {flag.opts[0] for flag in COMMANDS["simulate"].commands[name].params}
    assert rule_flags(GAMES[name]) <= real
