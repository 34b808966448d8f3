"""Bit masks in compiled code: ``_core.bits`` as machine instructions, and a few more helpers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import overload

from cardrules._core.bits import count_bits, highest_bit, lowest_bit, set_bits
from cardrules.fast._jit import inlined, intrinsic

_NEVER_ZERO = ir.IntType(1)(1)
# These have PDEP, but take hundreds of cycles over it.
_SLOW_PDEP = ("bdver4", "znver1", "znver2")
_BYTES = 0x01010101010101
"""A 1 in each of the seven bytes that a mask of cards or of moves can reach."""
_NTH_IN_BYTE = np.array([(set_bits(byte) + [0] * 8)[:8] for byte in range(256)], np.int8)


def _compile_as(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    """Kernels that call ``function`` get the instructions of ``emit(builder, mask)``."""

    @intrinsic
    def instructions(typing_context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, *args)

    @overload(function, jit_options={"forceinline": True})
    def replacement(mask: Any) -> Any:
        def call(mask: Any) -> Any:
            return instructions(mask)

        return call


_compile_as(count_bits, lambda code, mask: code.ctpop(mask))
_compile_as(lowest_bit, lambda code, mask: code.cttz(mask, _NEVER_ZERO))
_compile_as(highest_bit, lambda code, mask: code.xor(code.ctlz(mask, _NEVER_ZERO), mask.type(63)))


@inlined
def _halved(mask: int, rest: int, index: int, width: int) -> int:
    return index + width if count_bits(mask >> (index + width)) >= rest else index


@inlined
def nth_by_halving(mask: int, n: int) -> int:
    """As :func:`nth_bit`, in steps that vector lanes can take."""
    rest = count_bits(mask) - n
    index = _halved(mask, rest, _halved(mask, rest, _halved(mask, rest, 0, 32), 16), 8)
    return _halved(mask, rest, _halved(mask, rest, _halved(mask, rest, index, 4), 2), 1)


def nth_by_bytes(mask: int, n: int) -> int:
    """As :func:`nth_bit`, on any processor: find the byte by running totals, then look in it."""
    counts = mask - ((mask >> 1) & (0x55 * _BYTES))
    counts = (counts & (0x33 * _BYTES)) + ((counts >> 2) & (0x33 * _BYTES))
    counts = (counts + (counts >> 4)) & (0x0F * _BYTES)
    totals = int(np.int64(np.uint64(counts) * np.uint64(_BYTES))) & (0x3F * _BYTES)
    passed = (((n | 0x80) * _BYTES - totals) >> 7) & _BYTES
    shift = 8 * count_bits(passed)
    index: int = _NTH_IN_BYTE[(mask >> shift) & 0xFF, (n - ((totals << 8) >> shift)) & 7]
    return shift + index


@inlined
def nth_bit(mask: int, n: int) -> int:
    """The index of the set bit that has ``n`` set bits below it."""
    index: int = _nth_bit(mask, n)
    return index


@intrinsic
def _nth_bit(typing_context: Any, mask: Any, n: Any) -> Any:
    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        _, cpu, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or cpu in _SLOW_PDEP:
            return context.compile_internal(code, nth_by_bytes, signature, args)
        mask, n = args
        kind = ir.FunctionType(mask.type, [mask.type, mask.type])
        pdep = code.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
        return code.cttz(code.call(pdep, [code.shl(mask.type(1), n), mask]), _NEVER_ZERO)

    return types.int64(types.int64, types.int64), emit


@inlined
def lowest_bits(mask: int, count: int) -> int:
    """The ``count`` lowest set bits, for a count from 1 to 4, without a branch."""
    rest = mask & (mask - 1)
    rest &= rest - (count > 1)
    rest &= rest - (count > 2)
    rest &= rest - (count > 3)
    return mask ^ rest


@inlined
def nibble(packed: int, index: int) -> int:
    """One of the numbers from 0 to 15 that an int holds, four bits each."""
    return (packed >> (4 * index)) & 15
