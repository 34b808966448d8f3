"""Checking the arrays that a batch is given. Kernels trust them, and test no index."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules.fast._games import Row


def one_each(name: str, values: ArrayLike, size: int) -> NDArray[np.integer[Any]]:
    try:
        array = np.asarray(values)
    except ValueError:  # Rows of unequal length.
        raise ConfigError(f"{name} takes one integer a game, not {shown(values)}.") from None
    if array.shape != (size,):
        raise ConfigError(f"{name} takes shape ({size},), one a game, not {array.shape}.")
    if array.dtype.kind not in "iu":
        raise ConfigError(f"{name} takes integers, not dtype {array.dtype}.")
    return array


def checked_flags(name: str, values: ArrayLike, size: int) -> NDArray[np.bool_]:
    flags = np.array(values)
    if flags.shape != (size,) or flags.dtype != np.bool_:
        raise ConfigError(f"{name} takes {size} booleans, one a game, not {shown(values)}.")
    return flags


def checked_seats(seats: ArrayLike, size: int, players: int) -> NDArray[np.int64]:
    viewers = one_each("seats", seats, size)
    for game in (viewers.argmin(), viewers.argmax()):
        checked_whole(f"seats[{game}]", int(viewers[game]), 0, players - 1)
    return viewers.astype(np.int64)


def array_for(
    out: Row | None, dtype: DTypeLike | None, shape: tuple[int, int], kinds: tuple[type, ...]
) -> Row:
    """``out``, or else a new array. Its dtype is one of ``kinds``, and by default the first."""
    if dtype is not None:
        kinds = (_checked_kind("dtype", dtype, kinds),)
    if out is None:
        return np.empty(shape, kinds[0])
    if not isinstance(out, np.ndarray):
        raise ConfigError(f"out takes a NumPy array, not {type(out).__name__}.")
    _checked_kind("out", out.dtype, kinds)
    if out.shape != shape:
        raise ConfigError(f"out takes shape {shape}, not {out.shape}.")
    if not out.flags.carray or isinstance(out, np.matrix | np.ma.MaskedArray):
        raise ConfigError(
            "out takes a plain array that is writeable and C-contiguous, as np.empty gives."
        )
    return out


def _checked_kind(name: str, dtype: Any, kinds: tuple[type, ...]) -> type:
    with suppress(TypeError, ValueError):  # It is not a dtype at all.
        dtype = np.dtype(dtype)
        for kind in kinds:
            if dtype == kind:
                return kind
    wanted = " or ".join(np.dtype(kind).name for kind in kinds)
    raise ConfigError(f"{name} takes {wanted}, not {dtype}.")
