"""The page's words in each language: the library's texts, and those of ``words.toml``."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

import attrs

from cardrules.messages import LANGUAGES, Language

_OWN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

WORDS: dict[str, dict[str, str]] = {
    code: dict(language.texts)
    | {f"{group}.{key}": both[code] for group in _OWN for key, both in _OWN[group].items()}
    for code, language in LANGUAGES.items()
}


@attrs.frozen
class Words:
    """A language, and the names at one table. Call it with a key and the facts for its text."""

    code: str
    names: Sequence[str] = ()

    @property
    def language(self) -> Language:
        return LANGUAGES[self.code]

    def __call__(self, key: str, **facts: object) -> str:
        if key in self.language.texts:
            return self.language.text(key, self.names, **facts)
        return WORDS[self.code][key].format(**facts)


class Refused(Exception):
    """The server's own refusal. ``code`` is a key under ``refused`` in ``words.toml``."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail
