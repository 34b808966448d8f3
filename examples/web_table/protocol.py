"""What a client may send: one JSON object a message, told apart by its ``type``."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cardrules import lobby

from . import limits
from .words import Refused


def checked_name(name: str) -> str:
    name = lobby.tidy_name(name)
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refused("bad_name")
    if re.fullmatch("bot[0-9]+", lobby.name_key(name)):
        raise Refused("name_taken")
    return name


Name = Annotated[str, AfterValidator(checked_name)]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Create(Message):
    """A first message: make a table and take its seat 0."""

    type: Literal["create"]
    language: str = "en"
    game: Literal["president", "king"]
    preset: str | None = None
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


class Leave(Message):
    """Give up the seat, and watch."""

    type: Literal["leave"]


class Free(Message):
    """The host takes someone's seat from them. A name, unlike a seat's number, never shifts."""

    type: Literal["free"]
    name: str


class Configure(Message):
    """The host changes the rules before the deal. Options and rules are set from their text."""

    type: Literal["configure"]
    preset: str | None = None
    options: dict[str, str] = {}


class Act(Message):
    """A move as text, such as ``1 play Th``, with the ticket of the position that it answers."""

    type: Literal["act"]
    action: str
    ticket: int


class Order(Message):
    """What else only the host may do. The README explains each."""

    type: Literal["start", "pause", "unpause", "take_back", "end", "abandon", "again"]


Incoming = Create | Join | Sit | Leave | Free | Configure | Act | Order
_READER: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def read(text: str) -> Incoming:
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "message"
        raise Refused("malformed", f"{place}: {first['msg']}") from None
