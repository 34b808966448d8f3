"""Sending a plan to another process, with bots and house rules that the process cannot import.

``pickle`` sends a function or a class as its name, which a worker must find again. A forked worker
finds every name, but a fresh one knows nothing of a notebook. ``cloudpickle`` sends the code.
"""

import contextlib
import functools
import io
import pickle
import sys
import types
from collections.abc import Callable
from typing import Any

from cardrules._core.errors import ConfigError, needs_extra
from cardrules.arena._plan import Plan


class Parcel:
    """A plan that is pickled at most once, and unpickled inside a task, where errors are heard."""

    def __init__(self, contents: Plan | bytes) -> None:
        self._contents = contents
        self._packed: bytes | None = None
        self.needs_main = True
        """Whether a fresh worker must run the user's script to find what the plan names."""

    def open(self) -> Plan:
        return _unpacked(self._contents) if isinstance(self._contents, bytes) else self._contents

    def pack(self, *, for_fork: bool = False) -> None:
        """Raises :class:`ConfigError`, naming the part that cannot be sent."""
        plan = self.open()
        ways = (pickle.dumps, _by_value) if for_fork else (_by_value, _by_importable_name)
        for way in ways:
            with contextlib.suppress(Exception):
                self._packed, self.needs_main = way(plan), way is not _by_value
                return
        raise _unsendable(plan, ways)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self.pack()
        return Parcel, (self._packed,)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Plan:
    plan: Plan = pickle.loads(packed)
    return plan


def _by_value(value: object) -> bytes:
    with needs_extra("workers"):
        import cloudpickle  # type: ignore[import-untyped]
    packed: bytes = cloudpickle.dumps(value)
    return packed


def _by_importable_name(value: object) -> bytes:
    packed = io.BytesIO()
    _Importable(packed).dump(value)
    return packed.getvalue()


class _Importable(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        is_named = isinstance(value, type | types.FunctionType)
        in_main = is_named and value.__module__ == "__main__"
        if in_main and not hasattr(sys.modules["__main__"], "__file__"):
            raise pickle.PicklingError("a worker cannot import from a notebook or a prompt")
        return NotImplemented


def _unsendable(plan: Plan, ways: tuple[Callable[[object], bytes], ...]) -> ConfigError:
    parts: list[tuple[str, object]] = [
        *zip(plan.lineup.names, plan.lineup.bots, strict=True),
        ("The config", plan.example.config),
        (f"A state of {plan.game.name}", plan.example),
        ("This mix of bots", plan),
    ]
    for name, part in parts:  # noqa: B007 - the first that fails is named below
        errors = {way: error for way in ways if (error := _error_of(way, part))}
        if len(errors) == len(ways):
            break
    return ConfigError(
        f"{name} cannot be sent to a worker. Define it at the top level of a module, "
        f"or leave workers out. {errors.get(_by_value, '')}"
    )


def _error_of(way: Callable[[object], bytes], part: object) -> Exception | None:
    try:
        way(part)
    except Exception as error:
        return error
    return None
