"""Compiled kernels on disk.

Numba's own cache notices an edit only to the file that holds the kernel, and raises when a file is
damaged or cannot be written. This one follows every source that may go into a kernel, and a fault
in it costs only a compilation.
"""

import functools
import hashlib
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from numba.core.caching import FunctionCache

_PACKAGE = Path(__file__).parent.parent
_SOURCE_FOLDERS = ("_core", "president", "king", "encoding", "fast", "bots")


def keep_on_disk(kernel: Any) -> None:
    """Give a kernel its cache, before its first call."""
    function = kernel.py_func
    digest = hashlib.sha256(_sources_digest() + _identity(function).encode()).hexdigest()
    # Numba names the cache's files, and the symbols in the machine code, after this.
    function.__qualname__ = f"{function.__name__}_{digest[:16]}"
    with suppress(RuntimeError, OSError):  # Numba has found no folder that it may write to.
        kernel._cache = _ForgivingCache(function)  # type: ignore[no-untyped-call]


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
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, FunctionType):
        closed_over = ", ".join(_identity(cell.cell_contents) for cell in value.__closure__ or ())
        return f"{value.__module__}.{value.__code__.co_qualname}({closed_over})"
    if isinstance(value, int):
        return repr(value)
    raise TypeError(f"A kernel may close over modules, functions and ints, not over {value!r}.")


class _ForgivingCache(FunctionCache):
    def _index_key(self, sig: Any, codegen: Any) -> Any:
        """Numba would add a pickle of the closure, which can differ from process to process."""
        return sig, codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except Exception:  # A damaged pickle can raise anything.
            self._delete_files()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # The disk is full, or a damaged file could not be deleted.
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]

    def _delete_files(self) -> None:
        with suppress(OSError):
            for path in Path(self.cache_path).glob(f"{self._impl.filename_base}.*"):
                path.unlink()
