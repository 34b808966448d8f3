"""Filling a row of a mask or of an observation, many cells to an instruction.

A row holds ``float32`` values, ``int8`` values that are those times 127 and rounded, or bools. The
same kernel serves each, since Numba compiles it once for each kind of row.

Each writer takes the place where its part starts, and returns the place after it. It writes whole
vectors, so it *spills*: it may overwrite up to ``SPILL`` cells beyond its part. Parts and rows must
therefore be written in order, and the last row needs that much room after it.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types

from cardrules.fast._games import Row
from cardrules.fast._jit import inlined, intrinsic

SPILL = 32
INT8_ONE = 127

_BYTE, _SHORT, _INT, _FLOAT = ir.IntType(8), ir.IntType(16), ir.IntType(32), ir.FloatType()
_HALF = 128 + 8
"""A half in fixed point, and enough to make up for a unit that was rounded down."""
_ROUNDER = 1.5 * 2**23
"""Adding this to a small float32 rounds it, and leaves the integer in the sum's lowest bits."""


@inlined
def put(row: Row, at: int, value: float) -> int:
    """One value. It does not spill."""
    _put_value(row, at, value)
    return at + 1


@inlined
def put_bits(row: Row, at: int, size: int, mask: int) -> int:
    """A 0 or a 1 for each of the lowest ``size`` bits, of 64 at most."""
    if size <= 32:
        _put_32_bits(row, at, mask)
    elif size <= 56:
        _put_56_bits(row, at, mask)
    else:
        _put_64_bits(row, at, mask)
    return at + size


@inlined
def put_bytes(row: Row, at: int, size: int, counts: int, over: int) -> int:
    """``count / over`` for each of the lowest ``size`` bytes."""
    _put_8_bytes(row, at, counts, over)
    return at + size


@inlined
def put_nibbles(row: Row, at: int, size: int, counts: int, over: int) -> int:
    """``count / over`` for each of the lowest ``size`` nibbles. ``over`` is 8 at most."""
    _put_16_nibbles(row, at, counts, over)
    return at + size


@inlined
def put_floats(row: Row, at: int, size: int, values: Row, first: int) -> int:
    """Up to 8 of an array's float32 values. It reads 8, whatever ``size`` is."""
    _put_8_floats(row, at, values, first)
    return at + size


class _Writer:
    """Emits the instructions that store vectors at one place in a row."""

    def __init__(self, context: Any, code: Any, kind: Any, row: Any, at: Any) -> None:
        self.context, self.code, self._cell = context, code, kind.dtype
        self._start = self.address(kind, row, at)

    def address(self, kind: Any, array: Any, at: Any) -> Any:
        data = self.context.make_array(kind)(self.context, self.code, array).data
        return self.code.gep(data, [at])

    def pick(self, one: Any, other: Any, lanes: list[int]) -> Any:
        return self.code.shuffle_vector(one, other, _vector(_INT, lanes))

    def repeated(self, value: Any, lanes: int) -> Any:
        alone = self.code.bitcast(value, ir.VectorType(value.type, 1))
        return self.pick(alone, alone, [0] * lanes)

    def store(self, cells: Any, skip: int = 0) -> None:
        place = self.code.gep(self._start, [_INT(skip)])
        self.code.store(cells, self.code.bitcast(place, cells.type.as_pointer()), align=1)

    def flags(self, words: Any, bits: list[int], skip: int = 0) -> None:
        """Whether each lane of ``words`` has its own one of ``bits`` set."""
        wanted = _vector(words.type.element, [1 << bit for bit in bits])
        is_set = self.code.icmp_unsigned("==", self.code.and_(words, wanted), wanted)
        cell = self.context.get_data_type(self._cell)
        one = INT8_ONE if self._cell == types.int8 else 1
        ones, zeros = (_vector(cell, [value] * len(bits)) for value in (one, 0))
        self.store(self.code.select(is_set, ones, zeros), skip)

    def bits(self, mask: Any, count: int) -> None:
        word, cells = (_INT, 8) if self._cell == types.float32 else (_BYTE, 32)
        words = self.code.bitcast(mask, ir.VectorType(word, 64 // word.width))
        for first in range(0, count, cells):
            bits = range(first, first + cells)
            spread = self.pick(words, words, [bit // word.width for bit in bits])
            self.flags(spread, [bit % word.width for bit in bits], first)

    def values(self, floats: Any) -> None:
        code, lanes = self.code, floats.type.count
        if self._cell == types.int8:
            scaled = code.fmul(floats, _vector(_FLOAT, [INT8_ONE] * lanes))
            rounded = code.fadd(scaled, _vector(_FLOAT, [_ROUNDER] * lanes))
            whole = code.bitcast(rounded, ir.VectorType(_INT, lanes))
            floats = code.trunc(whole, ir.VectorType(_BYTE, lanes))
        self.store(floats)

    def shares(self, counts: Any, over: Any) -> None:
        code, lanes = self.code, counts.type.count
        whole = self.repeated(code.sitofp(over, _FLOAT), lanes)
        self.values(code.fdiv(code.uitofp(counts, whole.type), whole))

    def nibbles(self, packed: Any, over: Any) -> None:
        code = self.code
        pairs = code.bitcast(packed, ir.VectorType(_BYTE, 8))
        low = code.and_(pairs, _vector(_BYTE, [15] * 8))
        high = code.lshr(pairs, _vector(_BYTE, [4] * 8))
        counts = self.pick(low, high, [lane // 2 + 8 * (lane % 2) for lane in range(16)])
        if self._cell == types.float32:
            return self.shares(counts, over)
        # Fixed point with 8 bits of fraction rounds as floats do, for so small a divisor.
        unit = code.fdiv(_FLOAT(INT8_ONE << 8), code.sitofp(over, _FLOAT))
        units = self.repeated(code.fptoui(unit, _SHORT), 16)
        scaled = code.mul(code.zext(counts, units.type), units)
        rounded = code.add(scaled, _vector(_SHORT, [_HALF] * 16))
        return self.store(code.trunc(code.lshr(rounded, _vector(_SHORT, [8] * 16)), counts.type))


def _vector(kind: Any, values: list[Any]) -> Any:
    return ir.VectorType(kind, len(values))([kind(value) for value in values])


def _writing(row: Any, kinds: tuple[Any, ...], write: Callable[..., None]) -> Any:
    """What an intrinsic returns. ``write`` takes a writer, and the arguments after the place."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        write(_Writer(context, code, row, *args[:2]), *args[2:])
        return context.get_dummy_value()

    return types.void(row, types.int64, *kinds), emit


@intrinsic
def _put_value(typing_context: Any, row: Any, at: Any, value: Any) -> Any:
    return _writing(row, (types.float32,), lambda to, value: to.values(to.repeated(value, 1)))


def _bits_writer(count: int) -> Callable[..., None]:
    @intrinsic
    def put_so_many(typing_context: Any, row: Any, at: Any, mask: Any) -> Any:
        return _writing(row, (types.int64,), lambda to, mask: to.bits(mask, count))

    return put_so_many


_put_32_bits, _put_56_bits, _put_64_bits = map(_bits_writer, (32, 56, 64))


@intrinsic
def _put_8_bytes(typing_context: Any, row: Any, at: Any, counts: Any, over: Any) -> Any:
    def write(to: _Writer, counts: Any, over: Any) -> None:
        to.shares(to.code.bitcast(counts, ir.VectorType(_BYTE, 8)), over)

    return _writing(row, (types.int64, types.int64), write)


@intrinsic
def _put_16_nibbles(typing_context: Any, row: Any, at: Any, counts: Any, over: Any) -> Any:
    return _writing(row, (types.int64, types.int64), _Writer.nibbles)


@intrinsic
def _put_8_floats(typing_context: Any, row: Any, at: Any, values: Any, first: Any) -> Any:
    def write(to: _Writer, array: Any, first: Any) -> None:
        eight = ir.VectorType(_FLOAT, 8).as_pointer()
        to.values(to.code.load(to.code.bitcast(to.address(values, array, first), eight), align=4))

    return _writing(row, (values, types.int64), write)
