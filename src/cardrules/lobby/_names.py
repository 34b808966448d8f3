"""Players' names, as a host should keep and compare them."""

import re
import unicodedata

from cardrules._core.refusals import wrong_type

_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in some scripts and of some emoji."""


def tidy_name(name: str) -> str:
    """One line, less the characters that are invisible or that turn the text around them.

    It may come out empty. It is still plain text, so escape it for HTML.
    """
    if not isinstance(name, str):
        raise wrong_type(name, "a name as text")
    kept = "".join(c for c in name if c.isprintable() or c.isspace() or c in _JOINERS)
    return unicodedata.normalize("NFC", " ".join(kept.split())).strip(" " + _JOINERS)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in spacing or in the width of their letters."""
    return re.sub(rf"[\s{_JOINERS}]", "", unicodedata.normalize("NFKC", tidy_name(name)).casefold())
