"""Checking what a batch is given. Kernels trust it, and test no index."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from cardrules._core.bots import Bot, heuristic_bot, random_bot
from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.refusals import wrong_type
from cardrules.fast._batch_kernels import BotSeats
from cardrules.fast._games import Games
from cardrules.fast._kernels import Row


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


def bot_seats(bots: Iterable[Bot | None] | None, players: int) -> BotSeats:
    if bots is None:
        return BotSeats(0, 0)
    given = tuple(bots) if in_order(bots) else ()
    if len(given) != players:
        raise ConfigError(
            f"bots takes a list of {players}, with a bot or None for each seat, not {shown(bots)}."
        )
    for bot in given:
        if not any(bot is known for known in (None, heuristic_bot, random_bot)):
            raise ConfigError(
                f"A batch can seat heuristic_bot and random_bot, which are compiled, not "
                f"{getattr(bot, '__name__', None) or shown(bot)}."
            )
    if None not in given:
        raise ConfigError("bots must have None for at least one seat, which step then plays.")
    return BotSeats(
        heuristic=sum(1 << seat for seat, bot in enumerate(given) if bot is heuristic_bot),
        random=sum(1 << seat for seat, bot in enumerate(given) if bot is random_bot),
    )


def check_loadable(state: Any, first: Any, games: Games) -> None:
    if type(state) is not type(first):
        raise wrong_type(state, f"a {first.game.name}.State")
    if state.config != first.config:
        raise ConfigError(
            f"This batch plays {first.config!r}, so it cannot load a state of {state.config!r}."
        )
    if state.is_over:
        raise ConfigError("That match is over, so it has no move to make in a batch.")
    if state.deal_number >= games.length:
        raise ConfigError(
            f"That match has finished {state.deal_number} rounds, and this batch stops one after "
            f"{games.length}. Raise max_rounds."
        )
