"""The flags of the commands for one match. Each imports its work only when it runs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from cardrules import AnyGame
from cardrules._cli.bots import BOT_NAMES
from cardrules._cli.flags import GameFlags, add_game_commands, read_seed
from cardrules._cli.own_code import imported_rules
from cardrules._core.autoplay import MAX_ROUNDS

_NOT_IN_A_RECORD = ("--seat", "--bots", "--pace", "--lang", "--names", "--ascii")

Seed = Annotated[
    str | None, typer.Option(metavar="N", help="Decides the deals and the bots' luck.")
]
Bots = Annotated[
    str, typer.Option(metavar="LIST", help=f"One bot for all, or one a seat: {BOT_NAMES}.")
]
Lang = Annotated[
    str, typer.Option(metavar="en|pt|FILE", help="A language, or a TOML file of texts.")
]
Names = Annotated[
    str, typer.Option(metavar="LIST", help="The seats' names, with commas.", show_default=False)
]
Ascii = Annotated[bool, typer.Option("--ascii", help="Write suits as letters, and only ASCII.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Let saving replace a file.")]
Save = Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the match's record here.")]
RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A match's record.")]
OwnRules = Annotated[
    str,
    typer.Option(
        metavar="LIST",
        help="The rules of your own that the record names, as module:Class.",
        show_default=False,
    ),
]


def register(app: typer.Typer, games: Sequence[AnyGame]) -> None:
    add_game_commands(app, games, "play", play, turn_seconds="none")
    add_game_commands(app, games, "simulate", simulate)
    app.command()(replay)
    app.command()(review)


def play(
    game: AnyGame,
    options: GameFlags,
    context: typer.Context,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Your seat: 0, or where you sat before.")
    ] = None,
    bots: Bots = "heuristic",
    pace: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="How long a bot takes: 0.7, or 3 in quick mode."),
    ] = None,
    seed: Seed = None,
    save: Save = None,
    overwrite: Overwrite = False,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from this record.")
    ] = None,
    lang: Lang = "en",
    names: Names = "",
    only_ascii: Ascii = False,
) -> None:
    """Play a match against bots."""
    from cardrules._cli.play.start import start
    from cardrules._cli.records import SaveFile, new_record, resumed
    from cardrules._cli.screen import Screen

    if resume is None:
        # Someone who is reading the help has not asked to be hurried.
        no_clock = {"turn_seconds": None} if hasattr(game.Config(), "turn_seconds") else {}
        record = new_record(game, {**no_clock, **options}, read_seed(seed))
        seat = seat or 0
        file = SaveFile(save, overwrite=overwrite, seat=seat)
    else:
        source = resumed(resume, options, read_seed(seed), context.obj.games)
        record, seat = source.record, source.players_seat() if seat is None else seat
        file = SaveFile.resuming(source, save, overwrite=overwrite, seat=seat)
    screen = Screen.of(record, lang, names, only_ascii, you=seat)
    start(record, screen, file, seat, bots, pace, _to_repeat(context, options))


def _to_repeat(context: typer.Context, options: GameFlags) -> list[str]:
    """The flags that a record does not keep, as they must be given again with ``--resume``."""
    flags = [word for name in context.obj.named for word in ("--game", name)]
    for flag in context.command.params:
        value = context.params[flag.name or ""]
        if flag.opts[0] in _NOT_IN_A_RECORD and value != flag.default:
            flags += [flag.opts[0]] if value is True else [flag.opts[0], str(value)]
    if options.rules:  # A record names its rules, but never imports them.
        flags += ["--house-rules", context.params["house_rules"]]
    return flags


def simulate(
    game: AnyGame,
    options: GameFlags,
    seed: Seed = None,
    bots: Bots = "random",
    max_rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="End a match with no limit after N rounds.")
    ] = MAX_ROUNDS,
    save: Save = None,
    overwrite: Overwrite = False,
    lang: Lang = "en",
    names: Names = "",
    only_ascii: Ascii = False,
) -> None:
    """Let bots play a match, and tell it."""
    from cardrules._cli import tell
    from cardrules._cli.records import SaveFile, new_record
    from cardrules._cli.screen import Screen

    record = new_record(game, options, read_seed(seed))
    screen = Screen.of(record, lang, names, only_ascii)
    tell.simulate(record, screen, SaveFile(save, overwrite=overwrite), bots, max_rounds)


def replay(
    context: typer.Context,
    file: RecordFile,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Show only what this seat saw.")
    ] = None,
    house_rules: OwnRules = "",
    lang: Lang = "en",
    names: Names = "",
    only_ascii: Ascii = False,
) -> None:
    """Tell a saved match."""
    from cardrules._cli import tell
    from cardrules._cli.records import loaded
    from cardrules._cli.screen import Screen

    record = loaded(file, imported_rules(house_rules)[1], context.obj.games).record
    tell.replay(record, Screen.of(record, lang, names, only_ascii), seat)


def review(
    context: typer.Context,
    file: RecordFile,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Whose moves to judge: yours, or seat 0's.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many moves to list.")] = 5,
    simulations: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="For each move: 2,000 if compiled, or else 100."),
    ] = None,
    house_rules: OwnRules = "",
    lang: Lang = "en",
    names: Names = "",
    only_ascii: Ascii = False,
) -> None:
    """List a seat's costliest moves in a saved match."""
    from cardrules._cli import advice
    from cardrules._cli.records import loaded
    from cardrules._cli.screen import Screen

    source = loaded(file, imported_rules(house_rules)[1], context.obj.games)
    record, seat = source.record, (source.noted_seat or 0) if seat is None else seat
    advice.review(record, Screen.of(record, lang, names, only_ascii), seat, top, simulations)
