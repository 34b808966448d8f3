"""Shared code does not branch on the game: a game's code is in a file named for it."""

import ast
import re
from pathlib import Path

import pytest

import cardrules

PACKAGE = Path(cardrules.__file__).parent
GAME = re.compile(r"(?<![a-z])(president|king)(?![a-z])")
MOST_SHARED_FILES = 12


def names_a_game(source):
    """Whether the code imports a game or a game's file, or holds a game's name or one of its keys.

    Prose does not count, and neither does the rank, ``Rank.KING``.
    """
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(name)) | ast.alias(name=name):
                if GAME.search(name):
                    return True
            case ast.Constant(value=str(text)) if " " not in text and GAME.search(text):
                return True
    return False


def shared_files_that_name_a_game():
    paths = [path.relative_to(PACKAGE).as_posix() for path in sorted(PACKAGE.rglob("*.py"))]
    shared = [path for path in paths if not GAME.search(path)]
    return [path for path in shared if names_a_game((PACKAGE / path).read_text(encoding="utf-8"))]


@pytest.mark.parametrize(
    ("source", "is_named"),
    [
        ("from cardrules import king", True),
        ("import cardrules.president as game", True),
        ("from cardrules.fast._king_batch import run", True),
        ("if game.name == 'president': pass", True),
        ("text('label.king')", True),
        ("'Play President and King, or hold the king.'", False),
        ("Rank.KING, ranking, asking", False),
    ],
)
def test_what_counts_as_naming_a_game(source, is_named):
    assert names_a_game(source) is is_named


def test_few_shared_files_name_a_game():
    named = shared_files_that_name_a_game()
    assert len(named) <= MOST_SHARED_FILES, "\n".join(named)


def test_other_packages_use_a_games_private_names_only_through_its_internals():
    reaching = []
    for path in sorted(PACKAGE.rglob("*.py")):
        home = path.relative_to(PACKAGE).parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for name in node.names if isinstance(node, ast.ImportFrom) else ():
                _, package, *rest = [*f"{node.module}.{name.name}".split("."), ""]
                is_private = any(part.startswith("_") for part in rest) and rest[0] != "_internals"
                if GAME.fullmatch(package) and package != home and is_private:
                    reaching.append(f"{path.name}: {node.module}.{name.name}")
    assert reaching == []
