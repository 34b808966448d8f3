"""Compiled kernels on disk.

Numba's own cache notices an edit only to the file that holds the kernel, and raises when a file is
damaged or cannot be written. Its index can also point at other code, after a failed write or a race
between processes. This one follows every source that may go into a kernel, has no index, and a
fault in it costs only a compilation.
"""

import functools
import hashlib
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

_PACKAGE = Path(__file__).parent.parent
_SOURCE_FOLDERS = ("_core", "president", "king", "encoding", "fast", "bots")


def keep_on_disk(kernel: Any) -> None:
    """Give a kernel its cache, before its first call."""
    function = kernel.py_func
    digest = hashlib.sha256(_sources_digest() + _identity(function).encode()).hexdigest()
    # Numba names the cache's files, and the symbols in the machine code, after this.
    function.__qualname__ = f"{function.__name__}_{digest[:16]}"
    with suppress(RuntimeError, OSError):  # Numba has found no folder that it may write to.
        kernel._cache = _ForgivingCache(function)


@functools.cache
def _sources_digest() -> bytes:
    paths = sorted(path for name in _SOURCE_FOLDERS for path in (_PACKAGE / name).rglob("*.py"))
    digest = hashlib.sha256()
    for path in paths:
        with suppress(FileNotFoundError):  # An editor's lock file is a link to nothing.
            name = path.relative_to(_PACKAGE).as_posix()
            digest.update(hashlib.sha256(f"{name}\0".encode() + path.read_bytes()).digest())
    return digest.digest()


def _identity(value: object) -> str:
    """Names a kernel, or what it closes over, in the same words in every process."""
    value = getattr(value, "py_func", value)
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, FunctionType):
        closed_over = ", ".join(_identity(cell.cell_contents) for cell in value.__closure__ or ())
        return f"{value.__module__}.{value.__code__.co_qualname}({closed_over})"
    if isinstance(value, int):
        return repr(value)
    raise TypeError(f"A kernel may close over modules, functions and ints, not over {value!r}.")


class _FileForEachKey(IndexDataCacheFile):
    """A file is named after all that its code was compiled for, and written whole or not at all."""

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self._name_for(key), data)  # type: ignore[no-untyped-call]

    def load(self, key: Any) -> Any:
        return self._load_data(self._name_for(key))  # type: ignore[no-untyped-call]

    def _name_for(self, key: Any) -> str:
        digest = hashlib.sha256(repr((key, numba.__version__, self._source_stamp)).encode())
        return f"{Path(self._index_name).stem}.{digest.hexdigest()[:16]}.nbc"


class _ForgivingCache(FunctionCache):
    def __init__(self, function: Any) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        base, stamp = self._impl.filename_base, self._impl.locator.get_source_stamp()
        self._cache_file = _FileForEachKey(self.cache_path, base, stamp)  # type: ignore[no-untyped-call]

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba would add a pickle of the closure, which can differ from process to process."""
        return sig, codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # The file is missing, or is a damaged pickle, which can raise anything.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # The disk may be full.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
