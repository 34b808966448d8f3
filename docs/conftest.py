"""Runs the manual's examples, each page in an empty folder of its own.

A ``python`` block runs as code or as a doctest. A ``console`` block runs each of its
``$ cardrules`` lines, with no input, and the lines shown under it must be in its output.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys

import pytest
from sybil import Sybil
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser


@pytest.fixture(scope="module")
def empty_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("page"))
        yield


def run_commands(example):
    for session in re.split(r"^\$ ", example.parsed, flags=re.MULTILINE)[1:]:
        command, *shown = session.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        assert program == "cardrules", f"Other programs go in an sh block: {command}"
        done = subprocess.run(
            [sys.executable, "-m", "cardrules", *arguments],
            input="",
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "COLUMNS": "80", "PYTHONUTF8": "1"},
        )
        assert done.returncode == 0, done.stderr
        printed = {line.strip() for line in done.stdout.splitlines()}
        missing = [line for line in shown if line.strip() not in {*printed, "", "..."}]
        assert not missing, done.stdout


pytest_collect_file = Sybil(
    parsers=[
        PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE),
        CodeBlockParser("console", run_commands),
    ],
    patterns=["*.md"],
    excludes=["_build/*"],
    fixtures=["empty_folder"],
).pytest()
