"""``to_json`` and ``from_json``: one JSON object, which names its format, game and type."""

import functools
import typing
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, overload

from cardrules._core import annotations
from cardrules._core.errors import FormatError, IllegalAction, nearest, shown
from cardrules._core.house_rules import HouseRule, given_rules
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import checked_games, wrong_type
from cardrules._games import OUR_GAMES, game_named
from cardrules._hosting import as_json
from cardrules._hosting.record import Record
from cardrules._hosting.table import Table, Update
from cardrules._storage import answers, files, position
from cardrules._storage.games import home_name, home_of, is_ours, plain_kinds
from cardrules._storage.json_text import (
    FORMAT,
    Misfit,
    at,
    dump,
    load,
    object_in,
    require_keys,
    unexpected,
)
from cardrules._storage.read import Reader, read
from cardrules._storage.write import check_storable, write_fields

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

_ENVELOPE = ("format", "game", "type")
_Readable: TypeAlias = tuple[str, type, Callable[[dict[str, Any]], Any]]
"""A ``type`` in JSON, the class that it stands for, and what reads the other fields."""


def to_json(value: object) -> str:
    """A config, state, view, action, event, result, refusal, record or table, as one line of JSON.

    A table's update is one document too, and so is a tuple of events, such as ``step`` gives.

    A state, a record and a table hold the seed and every card. Send a client only its updates, its
    views, its refusals, and events that have been through ``for_seat``.
    """
    game, tag, fields = _parts(value)
    return dump({"format": FORMAT, "game": game, "type": tag, **fields})


def _parts(value: Any) -> tuple[str | None, str, dict[str, Any]]:
    if isinstance(value, Table):
        return value.record.game.name, "table", as_json.write_table(value)
    if isinstance(value, Record):
        return value.game.name, "record", as_json.write_record(value)
    if isinstance(value, Update):
        return value.view.game.name, "update", as_json.write_update(value)
    if isinstance(value, IllegalAction):
        return home_name(type(value.code)), "refusal", answers.write_refusal(value)
    if answers.are_events(value):
        return answers.game_of(value), "events", answers.write_events(value)
    game: Any = getattr(value, "game", None)
    if isinstance(value, getattr(game, "State", ())):
        return game.name, "state", position.write_state(value)
    if isinstance(value, getattr(game, "View", ())):
        return game.name, "view", position.write_view(value)
    cls = value.__class__
    is_only_a_part = isinstance(value, HouseRule) or (is_ours(cls) and home_of(cls) is None)
    if is_only_a_part or not annotations.has_fields(cls):
        raise wrong_type(
            value, "a config, state, view, move, result, refusal, record or table, or events"
        )
    check_storable(cls)
    return home_name(cls), annotations.tag_of(cls), write_fields(value)


@overload
def from_json(
    text: str | bytes,
    as_type: type[T],
    *,
    games: Iterable[AnyGame] = ...,
    rules: Iterable[type[HouseRule]] = ...,
) -> T: ...
@overload
def from_json(
    text: str | bytes,
    as_type: None = None,
    *,
    games: Iterable[AnyGame] = ...,
    rules: Iterable[type[HouseRule]] = ...,
) -> Any: ...
@overload
def from_json(
    text: str | bytes,
    as_type: "TypeForm[T]",
    *,
    games: Iterable[AnyGame] = ...,
    rules: Iterable[type[HouseRule]] = ...,
) -> T: ...
@overload
def from_json(
    text: str | bytes,
    as_type: object,
    *,
    games: Iterable[AnyGame] = ...,
    rules: Iterable[type[HouseRule]] = ...,
) -> Any: ...
def from_json(
    text: str | bytes,
    as_type: object = None,
    *,
    games: Iterable[AnyGame] = OUR_GAMES,
    rules: Iterable[type[HouseRule]] = (),
) -> Any:
    """Read what :func:`to_json` wrote, or raise :class:`FormatError` with the place and the cause.

    ``as_type`` is a class, or a union such as ``president.Action``. Any other type is then
    refused before it is read, so give it for whatever a client sends. To read a game of your own,
    name it in ``games``. To read house rules of your own, give their classes in ``rules``.
    """
    wanted, reader = _Wanted.of(as_type), Reader(given_rules(rules))
    homes = (
        game for cls in (*wanted.classes, *wanted.events) if (game := home_of(cls)) is not None
    )
    try:
        data = object_in(load(files.as_text(text)))
        read_document = _reader_for(data, wanted, [*homes, *checked_games(games)], reader)
        return read_document({key: data[key] for key in data if key not in _ENVELOPE})
    except Misfit as misfit:
        raise FormatError(str(misfit)) from misfit.__cause__


class _Wanted(NamedTuple):
    """What ``as_type`` allows. Where it names no class, it allows any."""

    classes: tuple[type, ...]
    events: tuple[type, ...]
    """The items of a ``tuple[Event, ...]``."""

    @classmethod
    def of(cls, as_type: object) -> Self:
        kinds = () if as_type is None else annotations.choices(as_type)
        items = [typing.get_args(kind)[0] for kind in kinds if typing.get_origin(kind) is tuple]
        events = [kind for item in items for kind in annotations.choices(item)]
        wanted = cls(*(tuple(map(annotations.class_of, each)) for each in (kinds, events)))
        if not all(isinstance(each, type) for each in (*wanted.classes, *wanted.events)):
            raise wrong_type(as_type, "a class or a union of classes for as_type")
        return wanted

    def alone(self, cls: type) -> bool:
        return not self.classes or issubclass(cls, self.classes)

    def in_tuple(self, cls: type) -> bool:
        return not self.events or issubclass(cls, self.events)


def _reader_for(
    data: dict[str, Any], wanted: _Wanted, games: list[AnyGame], reader: Reader
) -> Callable[[dict[str, Any]], Any]:
    require_keys(data, ["format"])
    version = at("format", read, data["format"], int)
    if version > FORMAT:
        raise Misfit(f"Format {version} needs a newer release of cardrules.").within("format")
    if version != FORMAT:
        raise unexpected(str(FORMAT), version).within("format")
    require_keys(data, _ENVELOPE)
    name, tag = at("game", read, data["game"], str | None), at("type", read, data["type"], str)

    readable = list(_readable(name, wanted, games, reader))
    if name is not None and not readable:
        try:
            game_named(name, games)
        except FormatError as error:
            raise Misfit(f"{error} Name a game of your own in games=.").within("game") from None
    found = {cls: read_one for each, cls, read_one in readable if each == tag}
    if tag == "events" and not found:
        kinds = [cls for _, cls, _ in readable if hasattr(cls, "for_seat") and wanted.in_tuple(cls)]
        found[tuple] = functools.partial(answers.read_events, kinds=kinds, reader=reader)
    if not found:
        hint = nearest(tag, dict.fromkeys(each for each, _, _ in readable))
        raise Misfit(
            f"{name} has no type {shown(tag)}. {hint}"
            if name
            else f"game is null, and {shown(tag)} is no config, action or event of a game of yours "
            "in games=."
        ).within("type")
    readers = [read_one for cls, read_one in found.items() if wanted.alone(cls)]
    if not readers:
        names = " or ".join(dict.fromkeys(map(_class_name, wanted.classes)))
        raise Misfit(f"Expected {names}, not {_class_name(next(iter(found)))}.").within("type")
    if len(readers) > 1:
        raise Misfit(f"{shown(tag)} fits more than one class. Give as_type.").within("type")
    return readers[0]


def _class_name(cls: type) -> str:
    return ".".join(filter(None, (home_name(cls), cls.__name__)))


def _readable(
    name: str | None, wanted: _Wanted, games: list[AnyGame], reader: Reader
) -> Iterator[_Readable]:
    """All that a document may be, given the game that it names."""
    if name is None:
        yield "refusal", IllegalAction, functools.partial(answers.read_refusal, game=None)
        for cls in (*wanted.classes, *wanted.events):
            for kind in annotations.classes_in(cls):
                if not is_ours(kind) and not hasattr(kind, "game"):
                    yield _plain(kind, reader)
    for game in {id(game): game for game in games}.values():
        for kind in plain_kinds(game):  # One game may borrow the classes of another.
            if not is_ours(kind) if name is None else name == game.name or name == home_name(kind):
                yield _plain(kind, reader)
        if game.name == name:
            for tag, cls, read_one in (
                ("state", game.State, position.read_state),
                ("view", game.View, position.read_view),
                ("record", Record, as_json.read_record),
                ("table", Table, as_json.read_table),
                ("update", Update, as_json.read_update),
            ):
                yield tag, cls, functools.partial(read_one, game=game, reader=reader)
            yield "refusal", IllegalAction, functools.partial(answers.read_refusal, game=game)


def _plain(kind: Any, reader: Reader) -> _Readable:
    read_one = functools.partial(reader.fields, kind=kind)
    return annotations.tag_of(kind), annotations.class_of(kind), read_one
