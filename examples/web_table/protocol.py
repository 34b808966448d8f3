"""What a client may send: one JSON object a message, told apart by its ``type``."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from . import limits


class Refused(Exception):
    """The server's own refusal. ``code`` is a key under ``refused`` in ``words.toml``."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail = code, detail


def tidy_name(name: str) -> str:
    """One line, less the characters that are invisible or that turn the text around them."""
    kept = [c for c in " ".join(name.split()) if c.isprintable() or c in "\u200c\u200d"]
    name = unicodedata.normalize("NFC", "".join(kept)).strip(" \u200c\u200d")
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refused("bad_name")
    if re.fullmatch("bot[0-9]+", likeness(name)):
        raise Refused("name_taken")
    return name


def likeness(name: str) -> str:
    """Equal for names that differ only in case, in spacing or in the width of their letters."""
    return re.sub(r"[\s\u200c\u200d]", "", unicodedata.normalize("NFKC", name).casefold())


Name = Annotated[str, AfterValidator(tidy_name)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Create(Message):
    """A first message: make a table and take its seat 0."""

    type: Literal["create"]
    language: str = "en"
    game: Literal["president", "king"]
    options: dict[str, Any] = {}
    name: Name


class Join(Message):
    """A first message: go back to the token's seat or, with no token, watch."""

    type: Literal["join"]
    language: str = "en"
    table: str
    token: str | None = None


class Sit(Message):
    type: Literal["sit"]
    name: Name


class Act(Message):
    """A move as text, such as ``1 play Th``, with the ticket of the position that it answers."""

    type: Literal["act"]
    action: str
    ticket: int


class Order(Message):
    """The host fills the empty seats with bots and deals, or ends a match with no limit."""

    type: Literal["start", "end"]


Incoming = Create | Join | Sit | Act | Order
_READER: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def read(text: str) -> Incoming:
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "message"
        raise Refused("malformed", f"{place}: {first['msg']}") from None
