"""How kernels are compiled and cached.

Numba's cache notices an edit only to the file that holds the compiled function, so each
function's cache files are named after a digest of every source that may go into it.
"""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba import extending

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_SHARED_SOURCES = ("_core/bits.py", "*/_rules.py", "encoding/*.py", "fast/*.py")
# Kernels allocate nothing, so they need no reference counts, and they never divide by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: F) -> F:
    """Let kernels call ``function``. Nothing is compiled until one does."""
    extending.register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def intrinsic(typed: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's own decorator, with a type: ``typed`` gives a signature and the code to emit."""
    return cast(Callable[..., Any], extending.intrinsic(typed))


def inline_all(module: ModuleType) -> None:
    """As :func:`inlined`, for each function that a module of rules defines."""
    for function in vars(module).values():
        if inspect.isfunction(function) and function.__module__ == module.__name__:
            inlined(function)


def compiled(function: F) -> F:
    """A kernel that Python calls: compiled at its first call, cached, and run without the GIL.

    It cannot allocate arrays. It may close over modules, to be compiled once for each game. The
    cache follows the rules, the encoding, this package and the function's own folder.
    """
    closed_over = [cell.cell_contents.__name__ for cell in function.__closure__ or ()]
    sources = _sources(Path(function.__code__.co_filename).parent)
    digest = hashlib.sha256(sources + " ".join(closed_over).encode()).hexdigest()
    function.__qualname__ = f"{function.__name__}_{digest[:16]}"
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # Numba has found no folder that it may write to.
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(function))


@functools.cache
def _sources(folder: Path) -> bytes:
    shared = [path for pattern in _SHARED_SOURCES for path in _PACKAGE.glob(pattern)]
    paths = sorted({*shared, *folder.glob("*.py")})
    return b"".join(hashlib.sha256(path.read_bytes()).digest() for path in paths)
