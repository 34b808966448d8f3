"""Importing users' bots, so that files of one name in two folders stay two modules.

That holds for what a bot imports from beside it too, and for imports that it makes as it plays.
"""

import contextlib
import functools
import hashlib
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

_FOLDERS: dict[Path, "Folder"] = {}


def folder_at(path: Path) -> "Folder":
    path = path.resolve()
    return _FOLDERS.setdefault(path, Folder(path))


class Folder:
    """While it is in use, its modules come before all others but the standard library's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._names: set[str] = set()
        self._modules: dict[str, ModuleType] = {}
        self._holds = functools.cache(lambda name: self._spec_of(name) is not None)

    def __deepcopy__(self, memo: object) -> "Folder":
        return self

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        for other in _FOLDERS.values():
            for name, module in other._modules.items() if other is not self else ():
                if sys.modules.get(name) is module and self._holds(name.partition(".")[0]):
                    del sys.modules[name]
        sys.modules.update(self._modules)
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._modules = {name: sys.modules[name] for name in self._names if name in sys.modules}

    def import_file(self, file: Path) -> ModuleType:
        """Under its own name if that is free, and otherwise under one made from its path."""
        name = file.stem
        if name.isidentifier() and self._spec_of(name):
            module = importlib.import_module(name)
            if module.__file__ and file.samefile(module.__file__):
                return module
        name = f"bot_{hashlib.sha256(bytes(file.resolve())).hexdigest()[:16]}"
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, self.path / file.name)
            assert spec is not None
            assert spec.loader is not None
            sys.modules[name] = module = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        """Python's import system calls this."""
        spec = self._spec_of(name) if path is None else None
        if spec or name.partition(".")[0] in self._names:
            self._names.add(name)
        return spec

    def _spec_of(self, name: str) -> ModuleSpec | None:
        if name in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(name, [str(self.path)])
        is_bare_folder = spec is not None and spec.origin is None
        installed = PathFinder.find_spec(name) if is_bare_folder else None
        return None if installed and installed.origin else spec
