"""Where texts come from. The English ones say which keys and placeholders there are."""

import functools
import re
import tomllib
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

from cardrules._core.errors import ConfigError, nearest, shown
from cardrules._core.refusals import GAME_SENTENCES, TABLE_SENTENCES
from cardrules._core.wording import Wording, wording_of
from cardrules._games import OUR_GAMES
from cardrules.messages._declared import declared_texts
from cardrules.messages._template import check, placeholders

_SEAT_BY_NUMBER = re.compile(r"(?<!no )[Ss]eat (?=\{(to_act|seat)\})")


@functools.cache
def wordings() -> Mapping[str, Wording]:
    """The words of our games, by the game's name."""
    return {game.name: words for game in OUR_GAMES if (words := wording_of(game))}


def flat(texts: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested tables as dotted keys."""
    if not isinstance(texts, Mapping):
        raise ConfigError(f"texts takes a mapping from key to text, not {shown(texts)}.")
    for key, value in texts.items():
        if isinstance(value, Mapping):
            yield from flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def packaged(code: str) -> dict[str, str]:
    source = resources.files("cardrules.messages").joinpath(f"{code}.toml")
    return _with_constants(dict(flat(tomllib.loads(source.read_text(encoding="utf-8")))))


def _with_constants(texts: dict[str, Any]) -> dict[str, Any]:
    """Fill in the figures that a game's rules fix, such as the ``{price}`` of a queen in King."""
    for wording in wordings().values():
        for key, figures in wording.CONSTANTS.items():
            for name, figure in figures.items() if isinstance(texts.get(key), str) else ():
                texts[key] = texts[key].replace(f"{{{name}}}", str(figure))
    return texts


@functools.cache
def english() -> Mapping[str, str]:
    """The engines' refusals, with a name for a seat's number, their options, then ``en.toml``."""
    shared = {**TABLE_SENTENCES, **GAME_SENTENCES}
    refusals = {f"refusal.{key}": sentence for key, sentence in shared.items()}
    for game, wording in wordings().items():
        for key, sentence in wording.SENTENCES.items():
            if shared.get(key) != sentence:
                refusals[f"{game}.refusal.{key}"] = sentence
    texts = {key: _SEAT_BY_NUMBER.sub("", text) for key, text in refusals.items()}
    for each in OUR_GAMES:
        texts |= declared_texts(each)
    return texts | packaged("en")


def no_such_key(key: object, known: Mapping[str, object]) -> ConfigError:
    advice = nearest(str(key), known)
    if len(advice) > 200:
        advice = "A language's texts attribute lists every key."
    return ConfigError(f"There is no text {shown(key)}. {advice}")


def checked(texts: Mapping[str, Any]) -> dict[str, str]:
    given = _with_constants(dict(flat(texts)))
    for key, template in given.items():
        if key not in english():
            raise no_such_key(key, english())
        check(key, template, placeholders(english()[key]))
    return given
