"""Writing to the terminal."""

import unicodedata


def plain(text: str) -> str:
    """Text that a terminal shows and does not obey: control characters are spelt out."""
    if text.isprintable():
        return text
    return "".join(
        repr(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char
        for char in text
    )
