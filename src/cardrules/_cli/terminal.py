"""Making any text safe for any terminal."""

import unicodedata

from cardrules._core.printing import unaccented

_OBEYED = ("Cc", "Cf", "Cs", "Zl", "Zp")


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
    bare = "".join(char if can_write(char, encoding) else unaccented(char) for char in text)
    return bare.encode(encoding, errors="replace").decode(encoding)
