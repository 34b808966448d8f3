"""The languages that come with the package."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from cardrules._core.errors import ConfigError, shown
from cardrules.messages._catalogue import packaged
from cardrules.messages._language import Language

ENGLISH = Language("en")
"""Every text in English. Other languages fall back to it."""

PORTUGUESE = Language("pt", packaged("pt"))
"""Every text in Portuguese, with President's words from Brazil and King's from Portugal."""

LANGUAGES: Mapping[str, Language] = MappingProxyType({"en": ENGLISH, "pt": PORTUGUESE})
"""The package's languages, by code."""


def language(code: str) -> Language:
    """The package's language for ``pt``, ``pt-BR`` or ``pt_PT.UTF-8``.

    Any other language raises :class:`~cardrules.ConfigError`.
    """
    stem = re.split(r"[-_.]", code.strip().lower())[0] if isinstance(code, str) else None
    if stem not in LANGUAGES:
        raise ConfigError(f"The language is one of {', '.join(LANGUAGES)}, not {shown(code)}.")
    return LANGUAGES[stem]
