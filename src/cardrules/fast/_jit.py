"""How kernels are compiled, and the machine instructions that they use for bit masks."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

from cardrules._core.bits import count_bits, highest_bit, lowest_bit
from cardrules._core.errors import ConfigError
from cardrules.fast._cache import keep_on_disk

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no reference counts, and they never divide by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inlined(function: F) -> F:
    """Let kernels call ``function``. Nothing is compiled until one does."""
    extending.register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def called(function: F) -> F:
    """For a function too large to copy into each of its callers. Python cannot call it."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(F, numba.njit(**options)(function))


def pasted(function: F) -> F:
    """For a thin layer over a large function.

    Numba compiles all that a function calls once more, with the function. This one is instead
    written out in its callers, which saves seconds.
    """
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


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


_intrinsic: Any = extending.intrinsic


@_intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def on_stack(typing_context: Any, size: Any, kind: Any) -> Any:
    """In a kernel, ``on_stack(64, np.int16)`` is an unfilled array, until its function returns."""
    array = types.Array(kind.instance_type, 1, "C")

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        cell, cells = context.get_data_type(array.dtype), size.literal_value
        made, width = context.make_array(array)(context, code), context.get_abi_sizeof(cell)
        data = cgutils.alloca_once(code, cell, cells)  # type: ignore[no-untyped-call]
        shape, strides = ([context.get_constant(types.intp, it)] for it in (cells, width))
        context.populate_array(
            made, data=data, shape=shape, strides=strides, itemsize=width, meminfo=None
        )
        return made._getvalue()

    return array(size, kind), emit


# Numba has no ``int.bit_count`` and the like, so each of these becomes the one instruction for it.

_NEVER_ZERO = ir.IntType(1)(1)
_SLOW_PDEP = ("bdver4", "znver1", "znver2")
"""The processors that have the instruction PDEP, but take hundreds of cycles over it."""


def _compile_as(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    """Kernels that call ``function`` get the instructions of ``emit(builder, mask)``."""

    @_intrinsic  # type: ignore[untyped-decorator]
    def instructions(typing_context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, *args)

    @extending.overload(function, jit_options={"forceinline": True})
    def replacement(mask: Any) -> Any:
        def call(mask: Any) -> Any:
            return instructions(mask)

        return call


_compile_as(count_bits, lambda code, mask: code.ctpop(mask))
_compile_as(lowest_bit, lambda code, mask: code.cttz(mask, _NEVER_ZERO))
_compile_as(highest_bit, lambda code, mask: code.xor(code.ctlz(mask, _NEVER_ZERO), mask.type(63)))


def nth_bit_portably(mask: int, n: int) -> int:
    """As :func:`nth_bit`, on any processor."""
    for _ in range(n):
        mask &= mask - 1
    return lowest_bit(mask)


@inlined
def nth_bit(mask: int, n: int) -> int:
    """The index of the set bit that has ``n`` set bits below it."""
    index: int = _nth_bit(mask, n)
    return index


@_intrinsic  # type: ignore[untyped-decorator]
def _nth_bit(typing_context: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        _, cpu, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or cpu in _SLOW_PDEP:
            return context.compile_internal(code, nth_bit_portably, signature, args)
        mask, n = args
        kind = ir.FunctionType(mask.type, [mask.type, mask.type])
        pdep = code.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
        return code.cttz(code.call(pdep, [code.shl(mask.type(1), n), mask]), _NEVER_ZERO)

    return types.int64(types.int64, types.int64), emit
