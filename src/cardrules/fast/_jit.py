"""How kernels are compiled."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba import extending

from cardrules._core.errors import ConfigError
from cardrules.fast._cache import keep_on_disk

F = TypeVar("F", bound=Callable[..., Any])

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


def is_enabled() -> bool:
    """Whether Numba compiles. ``NUMBA_DISABLE_JIT`` stops it, and kernels cannot run as Python."""
    return not numba.config.DISABLE_JIT  # type: ignore[attr-defined]


def compiled(function: F, *, on_disk: bool = True) -> F:
    """A kernel that Python calls: compiled at its first call, cached, and run without the GIL.

    It cannot allocate arrays. It may close over modules, functions and ints, and is then compiled
    and cached once for each set of them. One that calls a user's code cannot be kept ``on_disk``.
    """
    if not is_enabled():
        raise ConfigError(
            "cardrules.fast needs Numba's compiler, which NUMBA_DISABLE_JIT has turned off. "
            "Unset that variable, or play with the Python engine."
        )
    kernel = numba.njit(nogil=True, **_OPTIONS)(function)
    if on_disk:
        keep_on_disk(kernel)
    return cast(F, kernel)
