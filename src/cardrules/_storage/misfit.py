"""Saying where in a JSON document something is wrong."""

import math
from collections.abc import Callable, Collection, Iterable
from typing import Any, Self, TypeVar

from cardrules._core.errors import nearest, shown
from cardrules._storage.text import Repeats

T = TypeVar("T")


class Misfit(Exception):
    """Data that does not fit its type. It gathers its place as it rises to ``from_json``."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.path: list[str | int] = []

    def within(self, step: str | int) -> Self:
        self.path.insert(0, step)
        return self

    def __str__(self) -> str:
        return f"${''.join(map(_step_text, self.path))}: {self.args[0]}"


def _step_text(step: str | int) -> str:
    is_name = isinstance(step, str) and step.isidentifier() and len(step) < 60
    return f".{step}" if is_name else f"[{shown(step)}]"


def at(step: str | int, reader: Callable[[Any, Any], T], data: object, kind: object) -> T:
    try:
        return reader(data, kind)
    except Misfit as misfit:
        misfit.within(step)
        raise


def unexpected(wanted: str, data: object) -> Misfit:
    if isinstance(data, list | dict):
        found = "a list" if isinstance(data, list) else "an object"
    elif data is None or isinstance(data, bool):
        found = "null" if data is None else str(data).lower()
    else:
        found = "a huge number" if data in (math.inf, -math.inf) else shown(data)
    return Misfit(f"Expected {wanted}, not {found}.")


def object_in(data: object) -> dict[str, Any]:
    if isinstance(data, Repeats):
        raise Misfit(f"The field {shown(data.key)} is given twice.")
    if not isinstance(data, dict):
        raise unexpected("an object", data)
    return data


def check_keys(data: dict[str, Any], known: Collection[str], required: Iterable[str]) -> None:
    for key in data:
        if key not in known:
            hint = nearest(key, known) if known else "This type has none."
            raise Misfit(f"There is no field {shown(key)}. {hint}")
    require_keys(data, required)


def require_keys(data: dict[str, Any], required: Iterable[str]) -> None:
    for key in required:
        if key not in data:
            raise Misfit(f"The field {key!r} is missing.")
