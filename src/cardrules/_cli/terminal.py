"""Making any text safe for any terminal."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Sequence

from cardrules._core.printing import unaccented

_OBEYED = ("Cc", "Cf", "Cs", "Zl", "Zp")
_SIGNS = str.maketrans("×·", "x-")


def plain(text: str) -> str:
    """Text that a terminal shows and does not obey: control characters are spelt out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _OBEYED else char for char in text
    )


def can_write(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def fitted(text: str, encoding: str) -> str:
    """Plain text in ``encoding``. A letter that it lacks loses its accent, or becomes ``?``."""
    text = plain(text)
    if can_write(text, encoding):
        return text
    bare = "".join(
        char if can_write(char, encoding) else unaccented(char).translate(_SIGNS) for char in text
    )
    return bare.encode(encoding, errors="replace").decode(encoding)


def command_line(words: Sequence[str]) -> str:
    """A command to paste into this system's shell."""
    return " ".join(map(_windows_word, words)) if sys.platform == "win32" else shlex.join(words)


def _windows_word(word: str) -> str:
    """Double quotes are the ones that both cmd and PowerShell know."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # Backslashes are doubled only before a quote, which includes the closing one.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word) + '"'
