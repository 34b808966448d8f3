"""Starting, loading and saving the command line's records."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import attrs

from cardrules import AnyGame, ConfigError, FormatError, Record, lobby
from cardrules._cli.flags import RULES_FLAG, GameFlags, flag_for
from cardrules._cli.own_code import HINT
from cardrules._core.house_rules import RULES_ADVICE, snake_case
from cardrules._storage import files
from cardrules._storage.option_syntax import items

_SEAT_NOTE = "# You are in seat {}.\n"
"""The comment with which ``play`` begins a record, since the record itself knows of no player."""
_NOTED_SEAT = re.compile(r"#\sYou\sare\sin\sseat\s([0-9]{1,2})\.")


def new_record(game: AnyGame, options: Mapping[str, Any], seed: int | None) -> Record:
    return Record.start(game, game.Config(**options), seed=seed)


@attrs.frozen
class Loaded:
    """A record, with the file that it came from."""

    path: Path
    text: str
    record: Record

    @property
    def noted_seat(self) -> int | None:
        """Where the player sat, if ``play`` saved the match."""
        found = _NOTED_SEAT.search(self.text)
        return int(found[1]) if found else None

    @property
    def is_as_play_left_it(self) -> bool:
        """Whether ``play`` wrote all of the file, and so loses nothing by writing it again."""
        seat = self.noted_seat
        return seat is not None and self.text.splitlines() == _text(self.record, seat).splitlines()

    def players_seat(self) -> int:
        """The noted seat, or else the one to move in a puzzle, or else seat 0 at its own turn."""
        state = self.record.replay()
        if self.noted_seat is not None or state.is_over:
            return self.noted_seat or 0
        if self.record.actions and tuple(state.to_act) != (0,):
            raise ConfigError(f"{self.path} does not say which seat is yours. Add --seat.")
        seat: int = state.to_act[0]
        return seat


def loaded(path: Path, rules: Iterable[type[Any]], games: Iterable[AnyGame]) -> Loaded:
    try:
        text = files.as_text(files.read_file(path))
        return Loaded(path, text, Record.parse(text, games=games, rules=rules))
    except FormatError as error:
        cause = str(error).replace(RULES_ADVICE, HINT)
        raise FormatError(f"{path}: {cause}") from None


def resumed(path: Path, flags: GameFlags, seed: int | None, games: Iterable[AnyGame]) -> Loaded:
    """The record, unless a flag asks for another match than the one that it holds."""
    source = loaded(path, flags.rules, games)
    record = source.record
    if record.game is not flags.game:
        name = record.game.name
        raise ConfigError(f"{path} holds a match of {name}. Use: cardrules play {name} --resume")
    if seed not in (None, record.seed):
        raise ConfigError(f"{path} has a seed of its own. Leave out --seed.")
    texts = {name: text for name, text in flags.texts.items() if name != RULES_FLAG}
    asked = flags.amended(record.config if flags.preset is None else flags.base, texts)
    for saved in lobby.describe(record.game, record.config, defaults=True):
        # A preset's turn clock is not used at the terminal.
        if saved.is_rule or (saved.name == "turn_seconds" and saved.name not in texts):
            continue
        if getattr(asked, saved.name) != getattr(record.config, saved.name):
            flag = flag_for(saved.name if saved.name in texts else "preset")
            raise _keeps_its_options(path, f"{saved.name}: {saved.text}", flag)
    _check_rules(path, record, flags)
    return source


def _check_rules(path: Path, record: Record, flags: GameFlags) -> None:
    """Each rule that is named must be in the record. A bare name fits any parameters."""
    saved = [each for each in lobby.describe(record.game, record.config) if each.is_rule]
    for item in items(flags.texts.get(RULES_FLAG, "").removeprefix("+")):
        if snake_case(item) in (each.name for each in saved):
            continue
        named = set(getattr(flags.amended(record.config, {RULES_FLAG: item}), RULES_FLAG))
        if not named <= set(getattr(record.config, RULES_FLAG)) or (saved and not named):
            held = " ".join(each.text for each in saved) or "none"
            raise _keeps_its_options(path, f"{RULES_FLAG}: {held}", item)


def _keeps_its_options(path: Path, held: str, given: str) -> ConfigError:
    return ConfigError(f"{path} has {held}, and a match keeps its options. Leave out {given}.")


def check_unused(path: Path) -> None:
    if files.holds_data(path):
        raise ConfigError(f"{path} already exists. Choose another name, or add --overwrite.")


def _text(record: Record, seat: int | None) -> str:
    return str(record) if seat is None else _SEAT_NOTE.format(seat) + str(record)


class SaveFile:
    """Where a record is kept, if anywhere. Unless told to, it replaces only what it wrote."""

    def __init__(self, path: Path | None, *, overwrite: bool, seat: int | None = None) -> None:
        """``seat`` is the player's, which is saved with the record."""
        if path is not None and not overwrite:
            check_unused(path)
        self.path, self._seat = path, seat
        self.kept_in: Path | None = None
        """The file that holds the record that was last kept."""
        self._kept: Record | None = None
        self._stamp = self._found()

    @classmethod
    def resuming(cls, source: Loaded, path: Path | None, *, overwrite: bool, seat: int) -> Self:
        """Without ``path`` it is the source, or a new file beside one that someone has typed."""
        may_replace = overwrite or source.is_as_play_left_it
        if path is None:
            path = source.path if may_replace else files.unused_name(source.path)
        elif not (may_replace and path.exists() and path.samefile(source.path)):
            return cls(path, overwrite=overwrite, seat=seat)
        file = cls(path, overwrite=True, seat=seat)
        file._kept, file.kept_in = source.record, source.path  # Until there is a move to save.
        return file

    def keep(self, record: Record) -> None:
        """Raises ``OSError``, and leaves the file as it is, if another program has changed it."""
        if self.path is None or record is self._kept:
            return
        if self._found() not in (None, self._stamp):
            raise FileExistsError(None, "Another program has changed it", os.fspath(self.path))
        try:
            files.write_file(self.path, _text(record, self._seat))
            self._kept, self.kept_in = record, self.path
        finally:  # Ctrl-C may come just after the write.
            self._stamp = self._found()

    def _found(self) -> tuple[int, ...] | None:
        """What tells one version of the file from another. ``None`` if it holds nothing."""
        if self.path is None or not files.holds_data(self.path):
            return None
        found = self.path.stat()
        return (found.st_ino, found.st_size, found.st_mtime_ns)
