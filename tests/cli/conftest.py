import shlex
import sys
from typing import NamedTuple

import pytest

from cardrules.__main__ import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def flat(self):
        """The output with no regard for where its lines were broken."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def plain_console(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONUTF8", "1")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def cardrules(capsys, tmp_path_factory, monkeypatch):
    """Run a command in this process, with the given lines as its input."""

    def run(command, *lines):
        typed = tmp_path_factory.mktemp("input") / "typed"
        typed.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        with typed.open(encoding="utf-8") as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            status = main(shlex.split(command))
        return Done(status, *capsys.readouterr())

    return run
