"""Between JSON text and plain data, within the limits, and saying where something is wrong."""

import json
import math
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, Self, TypeVar

from cardrules._core.errors import FormatError, nearest, shown
from cardrules._storage.files import check_size

T = TypeVar("T")

FORMAT = 1
MOST_EXACT = 2**53 - 1
"""JavaScript rounds a whole number beyond this, so such a one is written as text."""

SURROGATE = re.compile("[\ud800-\udfff]")
"""Half of a UTF-16 pair. It is no character, and printing one raises an error."""

_MOST_DEPTH = 32
_TOO_DEEP = f"Nested too deep: the limit is {_MOST_DEPTH} levels"
_UP_TO_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)*+([\[\]{}]?)', re.DOTALL)
_SLIPS = {
    ("```",): "Remove the code fence round it",
    ("//", "/*", "#"): "It may hold no comments",
    ("'", "“", "”", "‘"): "Its quotes must be straight and double",
}


class Repeats(dict[str, Any]):
    """An object that has a key twice. The reader refuses it, since the reader knows its place."""

    key: str


def dump(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"))
    check_size(len(text))
    if _too_deep_at(text) is not None:
        raise FormatError(f"{_TOO_DEEP}.")
    return text


def dump_in_line(data: object) -> str:
    """As :func:`dump`, for a line of a record, in which a ``#`` would start a comment."""
    return dump(data).replace("#", "\\u0023")


def load(text: str) -> Any:
    if not text or text.isspace():
        raise FormatError("The text is empty.")
    if (place := _too_deep_at(text)) is not None:
        raise _error_at(text, place, _TOO_DEEP)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_whole)
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or not text[error.pos :].strip()
        cause = f"This is not valid JSON. {_slip(text, error)}"
        raise _error_at(text, error.pos, "The JSON is cut off" if is_cut else cause) from None


def _slip(text: str, error: json.JSONDecodeError) -> str:
    """The cause, where it is one of those that editing by hand or pasting brings."""
    before, rest = text[: error.pos].rstrip(), text[error.pos : error.pos + 3]
    if before.endswith(",") and rest.startswith(("]", "}")):
        return "Remove the comma before this bracket"
    return next(
        (cause for starts, cause in _SLIPS.items() if rest.startswith(starts)),
        error.msg.removesuffix(" at"),
    )


def _error_at(text: str, place: int, cause: str) -> FormatError:
    line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
    return FormatError(f"Line {line}, column {column}: {cause}.")


def _too_deep_at(text: str) -> int | None:
    depth = 0
    for found in _UP_TO_BRACKET.finditer(text):
        depth += 1 if found[1] in ("[", "{") else -1
        if depth > _MOST_DEPTH:
            return found.start(1)
        if depth <= 0:  # The value has ended, and the decoder refuses anything after it.
            break
    return None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    repeats = Repeats(fields)
    repeats.key = next(key for key, _ in pairs if fields.pop(key, repeats) is repeats)
    return repeats


def _whole(digits: str) -> float:
    """Converting a huge number takes time out of all proportion, so it counts as infinite."""
    return int(digits) if len(digits) < 100 else math.inf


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
