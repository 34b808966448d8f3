"""Positions in compiled code.

A position is a class of ints and bools. Kernels see it as a NumPy record of int64 with the same
fields, and change it in place. It holds no arrays, so that a local copy can live in registers.
"""

import functools
import operator
from typing import Any

import attrs
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numpy.typing import NDArray

from cardrules.fast._jit import intrinsic


@functools.cache
def _form(kind: type) -> tuple[np.dtype[np.void], Any]:
    names = [field.name for field in attrs.fields(kind)]
    return np.dtype([(name, np.int64) for name in names], align=True), operator.attrgetter(*names)


def packed(*positions: Any) -> NDArray[np.void]:
    """Positions of one game as an array, which a kernel can take."""
    kind: type = type(positions[0])
    dtype, values = _form(kind)
    return np.array([values(position) for position in positions], dtype)


@intrinsic
def local_copy(typing_context: Any, position: Any) -> Any:
    """A copy on the kernel's own stack. It must not be returned."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole = ir.ArrayType(ir.IntType(64), len(position.fields))
        with builder.goto_entry_block():
            copy = builder.alloca(whole)
        builder.store(builder.load(builder.bitcast(args[0], whole.as_pointer())), copy)
        return builder.bitcast(copy, args[0].type)

    return position(position), emit
