"""Many positions side by side, so that LLVM can give each a lane of a vector register.

Lanes are stored field by field on the kernel's stack. :func:`each_lane` is a plain loop over them
which calls an ordinary kernel function, and LLVM turns that function's branches into masks.
"""

import functools
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.registry import cpu_target

from cardrules.fast._jit import intrinsic

LANES = 64
_WIDTH = 8
"""Lanes in a vector. Left to itself, LLVM uses only half of each register on Intel's processors."""
_INTERLEAVE = 4
"""Vectors in flight at once. One alone leaves the processor waiting on its own results."""
_INT = ir.IntType(64)
_LANES_TYPE = types.CPointer(types.int64)  # type: ignore[no-untyped-call, unused-ignore]


@functools.cache
def lanes_pay() -> bool:
    """Whether the processor counts bits in wide vectors. Elsewhere one game at a time is faster."""
    return "+avx512vpopcntdq" in cpu_target.target_context.codegen().magic_tuple()[2]


def _copy(code: Any, lanes: Any, lane: Any, record: Any, fields: int, *, to_lanes: bool) -> None:
    record = code.bitcast(record, _INT.as_pointer())
    for field in range(fields):
        in_lanes = code.gep(lanes, [code.add(lane, _INT((field + 1) * LANES))], inbounds=True)
        in_record = code.gep(record, [_INT(field)], inbounds=True)
        source, target = (in_record, in_lanes) if to_lanes else (in_lanes, in_record)
        code.store(code.load(source), target)


@intrinsic
def new_lanes(typing_context: Any, p: Any) -> Any:
    """Room for ``LANES`` positions like ``p``, and a spare int for each: ``lanes[lane]``."""

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        with code.goto_entry_block():
            room = code.alloca(ir.ArrayType(_INT, LANES * (len(p.fields) + 1)))
        room.align = 64
        return code.bitcast(room, _INT.as_pointer())

    return _LANES_TYPE(p), emit


def _mover(to_lanes: bool) -> Any:
    def move(typing_context: Any, lanes: Any, lane: Any, p: Any) -> Any:
        def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
            _copy(code, args[0], args[1], args[2], len(p.fields), to_lanes=to_lanes)
            return context.get_dummy_value()

        return types.none(lanes, types.int64, p), emit

    return intrinsic(move)


load_lane, store_lane = _mover(to_lanes=False), _mover(to_lanes=True)


@intrinsic
def each_lane(typing_context: Any, lanes: Any, advance: Any, tables: Any, start: Any) -> Any:
    """Calls ``advance(p, tables, start)`` on each lane's position, and sums what it returns."""
    called = typing_context.resolve_function_type(advance, (start, tables, start), {})

    def emit(context: Any, code: Any, signature: Any, args: Any) -> Any:
        with code.goto_entry_block():
            room = code.alloca(ir.ArrayType(_INT, len(start.fields)))
        p = code.bitcast(room, args[3].type)
        before, loop = code.block, code.append_basic_block("lanes")
        code.branch(loop)
        code.position_at_end(loop)
        lane, total = code.phi(_INT), code.phi(_INT)
        _copy(code, args[0], lane, p, len(start.fields), to_lanes=False)
        result = context.get_function(advance, called)(code, (p, args[2], args[3]))
        _copy(code, args[0], lane, p, len(start.fields), to_lanes=True)
        next_lane, next_total = code.add(lane, _INT(1)), code.add(total, result)
        for phi, next_value in ((lane, next_lane), (total, next_total)):
            phi.add_incoming(_INT(0), before)
            phi.add_incoming(next_value, code.block)
        after = code.append_basic_block("lanes.end")
        again = code.cbranch(code.icmp_signed("<", next_lane, _INT(LANES)), loop, after)
        again.set_metadata("llvm.loop", _vectorised(code.module))
        code.position_at_end(after)
        return next_total

    return types.int64(lanes, advance, tables, start), emit


def _vectorised(module: Any) -> Any:
    """LLVM must be told, since it counts a branch as cheap, and those of a random game are not."""
    hints = {
        "vectorize.enable": ir.IntType(1)(lanes_pay()),
        "vectorize.width": ir.IntType(32)(_WIDTH if lanes_pay() else 1),
        "interleave.count": ir.IntType(32)(_INTERLEAVE),
    }
    nodes = [module.add_metadata([f"llvm.loop.{name}", value]) for name, value in hints.items()]
    loop = ir.values.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, *nodes)  # LLVM wants a loop's node to name itself first.
    return loop
