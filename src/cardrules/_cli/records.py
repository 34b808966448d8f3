"""Starting, loading and saving the command line's records."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from cardrules import AnyGame, ConfigError, FormatError, Record, lobby
from cardrules._cli.flags import RULES_FLAG, GameFlags, flag_for
from cardrules._cli.rule_files import HINT
from cardrules._core.house_rules import snake_case
from cardrules._core.option_text import items
from cardrules._core.stored_rules import RULES_ADVICE


def new_record(game: AnyGame, options: Mapping[str, Any], seed: int | None) -> Record:
    return Record.start(game, game.Config(**options), seed=seed)


def loaded_record(path: Path, rules: Iterable[type[Any]]) -> Record:
    try:
        return Record.load(path, rules=rules)
    except FormatError as error:
        cause = str(error).replace(RULES_ADVICE, HINT)
        raise FormatError(f"{path}: {cause}") from None


def resumed_record(path: Path, flags: GameFlags, seed: int | None) -> Record:
    """The record, unless a flag asks for another match than the one that it holds."""
    record = loaded_record(path, flags.rules)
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
    return record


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
