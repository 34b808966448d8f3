"""Starting, loading and saving the command line's records."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardrules import AnyGame, ConfigError, FormatError, Record
from cardrules._core.option_text import option_text


def new_record(game: AnyGame, options: Mapping[str, Any], seed: int | None) -> Record:
    return Record.start(game, game.Config(**options), seed=seed)


def loaded_record(path: Path) -> Record:
    try:
        return Record.load(path)
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None


def resumed_record(
    path: Path, game: AnyGame, options: Mapping[str, Any], seed: int | None
) -> Record:
    """The record, unless a flag asks for another match than the one that it holds."""
    record = loaded_record(path)
    if record.game is not game:
        name = record.game.name
        raise ConfigError(f"{path} holds a match of {name}. Use: cardrules play {name} --resume")
    if seed not in (None, record.seed):
        raise ConfigError(f"{path} has a seed of its own. Leave out --seed.")
    for name, value in options.items():
        if (saved := getattr(record.config, name)) != value:
            raise ConfigError(
                f"{path} has {name}: {option_text(saved)}, and a match keeps its options. "
                f"Leave out --{name.replace('_', '-')}."
            )
    return record


class SaveFile:
    """Where a record is kept, if anywhere. It replaces only what it wrote or resumed."""

    def __init__(self, path: Path | None, *, overwrite: bool, holds: Record | None = None) -> None:
        """``holds`` is the record that was read from this very file."""
        self.path = path
        self._kept = holds
        self._stamp = self._found()
        if self._stamp is not None and holds is None and not overwrite:
            raise ConfigError(f"{path} already exists. Choose another name, or add --overwrite.")

    def keep(self, record: Record) -> None:
        """Raises ``OSError``, and leaves the file as it is, if another program has changed it."""
        if self.path is None or record is self._kept:
            return
        if self._found() not in (None, self._stamp):
            raise FileExistsError(None, "Another program has changed it", os.fspath(self.path))
        try:
            record.save(self.path)
            self._kept = record
        finally:  # Ctrl-C may come just after the write.
            self._stamp = self._found()

    def _found(self) -> tuple[int, ...] | None:
        """What tells one version of the file from another. ``None`` if it holds nothing."""
        if self.path is None or not self.path.is_file():
            return None
        found = self.path.stat()
        return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size else None
