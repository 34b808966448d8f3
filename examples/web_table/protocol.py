"""What a client may send: one JSON object a message, told apart by its ``type``."""

import json
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError

from cardrules import lobby
from cardrules.messages import LANGUAGES

from . import limits
from .words import Refused


def checked_name(name: str) -> str:
    name = lobby.tidy_name(name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refused("bad_name")
    is_pronoun = any(name == language.text("label.you") for language in LANGUAGES.values())
    if is_pronoun or re.fullmatch("bot[0-9]+", lobby.name_key(name)):
        raise Refused("name_taken")
    return name


def as_text(value: object) -> str:
    return value if isinstance(value, str) else "none" if value is None else json.dumps(value)


Name = Annotated[str, AfterValidator(checked_name)]


class Message(BaseModel, strict=True, extra="forbid"):
    """The README says what each does."""


class Rules(Message):
    preset: str | None = None
    options: dict[str, Annotated[str, BeforeValidator(as_text)]] = {}


class Create(Rules):
    type: Literal["create"]
    language: str = "en"
    game: Literal["president", "king"]
    name: Name


class Join(Message):
    type: Literal["join"]
    language: str = "en"
    table: str
    token: str | None = None


class Sit(Message):
    type: Literal["sit", "ask"]
    name: Name


class Free(Message):
    type: Literal["free"]
    name: str  # Unlike a seat's number, it never shifts.
    to: str | None = None


class Configure(Rules):
    type: Literal["configure", "start"]


class Act(Message):
    type: Literal["act"]
    action: str
    ticket: int


class Order(Message):
    type: Literal["leave", "pause", "unpause", "take_back", "end", "abandon", "again"]


Incoming = Create | Join | Sit | Free | Configure | Act | Order
_READER: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def read(text: str) -> Incoming:
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "message"
        raise Refused("malformed", detail=f"{place}: {first['msg']}") from None
