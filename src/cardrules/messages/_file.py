"""Reading a TOML file of texts as people save it, at a cost that grows only with its size."""

import os
import re
import tomllib
from typing import Any

from cardrules._core.errors import FormatError, shown
from cardrules._storage.files import as_text, read_file
from cardrules.messages._catalogue import flat

_MOST_CHARACTERS = 256 * 1024
_MOST_KEY_PARTS = 10
"""The work that ``tomllib`` does for a dotted key grows with the square of its parts."""

_SPACE = r"(?:[^\S\n]|[\u200b\u2060\ufeff])"
_PIECES = re.compile(
    r"""
      \"{3} (?:\\.|[^\\])*? (?:\"{3,5}|\\?\Z) | '{3} .*? (?:'{3,5}|\Z)  # Text of several lines.
    | " (?:\\[^\n]|[^"\\\n])* " (?=SPACE*(?:[=#,.\]}\n]|\Z))
    | ' [^'\n]* ' (?=SPACE*(?:[=#,.\]}\n]|\Z))
    | ["“”„«] (?P<curly>[^\n]*?) ["“”»] (?=SPACE*(?:[=#\n]|\Z))
    | ['‘’‚] (?P<curly_single>[^\n]*?) ['‘’] (?=SPACE*(?:[=#\n]|\Z))
    | ["“”„«'‘’‚#] [^\n]*  # A comment, or a quotation that never closes.
    | (?P<space>SPACE)
    | (?P<dot>\.)
    | (?P<key_end>[=,\n])
    """.replace("SPACE", _SPACE),
    re.VERBOSE | re.DOTALL,
)
_BARE_QUOTE = re.compile(r'(\\.)|"')


def texts_in(path: str | os.PathLike[str]) -> dict[str, Any]:
    name, text = shown(os.fspath(path)), as_text(read_file(path))
    if len(text) > _MOST_CHARACTERS:
        raise FormatError(f"{name} is too long: the limit is {_MOST_CHARACTERS:,} characters.")
    try:
        return dict(flat(tomllib.loads(_tidied(re.sub("\r\n?", "\n", text)))))
    except RecursionError:
        raise FormatError(f"{name} is not a file of texts: its brackets nest too deep.") from None
    except ValueError as error:
        raise FormatError(f"{name} is not a TOML file: {error}.") from None


def _tidied(text: str) -> str:
    """With plain quotes round each text and plain spaces between them. No text is changed."""
    parts = 1

    def tidy(piece: re.Match[str]) -> str:
        nonlocal parts
        match piece.lastgroup:
            case "curly" | "curly_single" as quoted:
                return '"' + _BARE_QUOTE.sub(lambda found: found[1] or '\\"', piece[quoted]) + '"'
            case "space":
                return " "
            case "key_end":
                parts = 1
            case "dot" if (parts := parts + 1) > _MOST_KEY_PARTS:
                line = text.count("\n", 0, piece.start()) + 1
                raise ValueError(f"A key has more than {_MOST_KEY_PARTS} parts (at line {line})")
        return piece[0]

    return _PIECES.sub(tidy, text)
