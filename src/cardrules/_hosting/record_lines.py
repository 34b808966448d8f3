"""The lines of a record, without what editors and keyboards add to them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardrules._core.errors import FormatError

_LIST_MARK = r"(?:[-*+•·–—>]\s*+|[0-9]{1,3}[.)]\s*+)?"
_ENTRY = re.compile(_LIST_MARK + r"([^\W\d][\w\s.-]{0,100}?)\s*+[:=]\s*+(.*)")
_LINE = re.compile(r"([^\r\n\x85\u2028\u2029]*+)(?:\r{0,2}\n|[\r\x85\u2028\u2029]|\Z)")
_UNSEEN = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: object) -> FormatError:
        return FormatError(f"Line {self.number}: {cause}")

    def entry(self) -> tuple[str, str]:
        """The key and the value. A line that is not ``key: value`` has the key ``""``.

        A list's bullet or number may come first.
        """
        found = _ENTRY.fullmatch(self.text)
        return (as_key(found[1]), found[2]) if found else ("", "")


def as_key(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def lines_of(text: str) -> Iterator[Line]:
    """The lines that say something, without their comments."""
    for number, found in enumerate(_LINE.finditer(_UNSEEN.sub("", text)), 1):
        if said := found[1].partition("#")[0].strip():
            yield Line(number, said)


def fits_a_line(text: str) -> bool:
    """Whether ``text`` would be read back as it is."""
    return text.isprintable() and "#" not in text and text == text.strip()
