"""The page's words in each language: the library's texts, and those of ``words.toml``."""

import tomllib
from pathlib import Path

from cardrules.messages import LANGUAGES

_OWN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

WORDS: dict[str, dict[str, str]] = {
    code: dict(language.texts)
    | {f"{group}.{key}": both[code] for group in _OWN for key, both in _OWN[group].items()}
    for code, language in LANGUAGES.items()
}


class Refused(Exception):
    """The server's own refusal. ``code`` is a key under ``refused`` in ``words.toml``."""

    def __init__(self, code: str, **fields: str) -> None:
        self.code, self.fields = code, fields
