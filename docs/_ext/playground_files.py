"""Gathers the static files that the playground is served from."""

import importlib.metadata
import json
import shutil
import subprocess
import tomllib
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
HOME = ROOT / "docs" / "_playground"
WEB_TABLE = ROOT / "examples" / "web_table"
PYODIDE = HOME / "node_modules" / "pyodide"
PYODIDE_SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def install_pyodide(npm: str) -> None:
    """Install the version that the lock file names, unless it is there."""
    locked = json.loads((HOME / "package-lock.json").read_bytes())["packages"]
    version, installed = locked["node_modules/pyodide"]["version"], PYODIDE / "package.json"
    if not installed.exists() or json.loads(installed.read_bytes())["version"] != version:
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(command, cwd=HOME, check=True, capture_output=True, text=True)


def write(folder: Path) -> None:
    shutil.copytree(HOME / "static", folder)
    shutil.copytree(WEB_TABLE / "static" / "board", folder / "table" / "board")
    shutil.copy(WEB_TABLE / "static" / "rules.js", folder / "table")
    (folder / "pyodide").mkdir()
    for name in (*PYODIDE_SCRIPTS, *PYODIDE_DATA):
        shutil.copy(PYODIDE / name, folder / "pyodide")

    wheel = next(iter(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))
    archives = [
        Path(wheel).name,
        *(_zip(folder / f"{name}.zip", _installed(name)) for name in _dependencies()),
        _zip(folder / "in_browser.zip", _package(HOME / "in_browser") | _package(WEB_TABLE)),
    ]
    downloads = [*(f"pyodide/{name}" for name in PYODIDE_DATA), *archives]
    sizes = {name: (folder / name).stat().st_size for name in downloads}
    listing = json.dumps({"sizes": sizes, "archives": archives})
    (folder / "files.json").write_text(listing, encoding="utf-8")


def _dependencies() -> list[str]:
    return [Requirement(each).name for each in PROJECT["dependencies"]]


def _installed(name: str) -> dict[str, Path]:
    """A pure Python distribution's files and licence, as they are installed beside Sphinx."""
    files = importlib.metadata.files(name) or []
    return {each.as_posix(): Path(each.locate()) for each in files if each.suffix != ".pyc"}


def _package(folder: Path) -> dict[str, Path]:
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix in (".py", ".toml")]
    return {path.relative_to(folder.parent).as_posix(): path for path in paths}


def _zip(target: Path, files: Mapping[str, Path]) -> str:
    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, name)
    return target.name
