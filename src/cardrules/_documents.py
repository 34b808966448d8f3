"""``to_json`` and ``from_json``: one JSON object, which names its format, game and type."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar, overload

from cardrules._core import annotations, files
from cardrules._core.errors import FormatError, IllegalAction, shown
from cardrules._core.option_text import nearest
from cardrules._core.protocols import AnyGame
from cardrules._core.refusals import wrong_type
from cardrules._games import OUR_GAMES, game_named, home_name, home_of, is_ours, plain_kinds
from cardrules._hosting import as_json
from cardrules._hosting.record import Record
from cardrules._hosting.table import Table
from cardrules._json import position
from cardrules._json.misfit import Misfit, at, object_in, require_keys, unexpected
from cardrules._json.read import read, read_fields
from cardrules._json.refusal import read_refusal, write_refusal
from cardrules._json.schema import check_storable
from cardrules._json.text import FORMAT, dump, load
from cardrules._json.write import write_fields

T = TypeVar("T")

_ENVELOPE = ("format", "game", "type")
_Readable: TypeAlias = tuple[str, type, Callable[[dict[str, Any]], Any]]
"""A ``type`` in JSON, the class that it stands for, and what reads the other fields."""


def to_json(value: object) -> str:
    """A config, state, view, action, event, refusal, record or table, as one line of JSON.

    A state, a record and a table hold the seed and every card. Send a client only its view, its
    refusals, and events that have been through ``for_seat``.
    """
    game, tag, fields = _parts(value)
    return dump({"format": FORMAT, "game": game, "type": tag, **fields})


def _parts(value: Any) -> tuple[str | None, str, dict[str, Any]]:
    if isinstance(value, Table):
        return value.record.game.name, "table", as_json.write_table(value)
    if isinstance(value, Record):
        return value.game.name, "record", as_json.write_record(value)
    if isinstance(value, IllegalAction):
        return home_name(type(value.code)), "refusal", write_refusal(value)
    game: Any = getattr(value, "game", None)
    if isinstance(value, getattr(game, "State", ())):
        return game.name, "state", position.write_state(value)
    if isinstance(value, getattr(game, "View", ())):
        return game.name, "view", position.write_view(value)
    cls = value.__class__
    if not annotations.has_fields(cls) or (is_ours(cls) and home_of(cls) is None):
        raise wrong_type(value, "a config, state, view, move, event, refusal, record or table")
    check_storable(cls)
    return home_name(cls), annotations.tag_of(cls), write_fields(value)


@overload
def from_json(text: str | bytes, as_type: type[T], *, games: Iterable[AnyGame] = ...) -> T: ...
@overload
def from_json(
    text: str | bytes, as_type: object = None, *, games: Iterable[AnyGame] = ...
) -> Any: ...
def from_json(
    text: str | bytes, as_type: object = None, *, games: Iterable[AnyGame] = OUR_GAMES
) -> Any:
    """Read what :func:`to_json` wrote, or raise :class:`FormatError` with the place and the cause.

    ``as_type`` is a class, or a union such as ``president.Action``. Any other type is then
    refused before it is read, so give it for whatever a client sends. To read a game of your own,
    name it in ``games``.
    """
    wanted = _classes(as_type)
    homes = (game for cls in wanted if (game := home_of(cls)) is not None)
    try:
        data = object_in(load(files.as_text(text)))
        reader = _reader_for(data, wanted, [*homes, *games])
        return reader({key: data[key] for key in data if key not in _ENVELOPE})
    except Misfit as misfit:
        raise FormatError(str(misfit)) from misfit.__cause__


def _classes(as_type: object) -> tuple[type, ...]:
    kinds = () if as_type is None else annotations.choices(as_type)
    classes = tuple(map(annotations.class_of, kinds))
    if not all(isinstance(cls, type) for cls in classes):
        raise wrong_type(as_type, "a class or a union of classes for as_type")
    return classes


def _reader_for(
    data: dict[str, Any], wanted: tuple[type, ...], games: list[AnyGame]
) -> Callable[[dict[str, Any]], Any]:
    require_keys(data, ["format"])
    version = at("format", read, data["format"], int)
    if version > FORMAT:
        raise Misfit(f"Format {version} needs a newer release of cardrules.").within("format")
    if version != FORMAT:
        raise unexpected(str(FORMAT), version).within("format")
    require_keys(data, _ENVELOPE)
    name, tag = at("game", read, data["game"], str | None), at("type", read, data["type"], str)

    readable = list(_readable(name, wanted, games))
    if name is not None and not readable:
        try:
            game_named(name, games)
        except FormatError as error:
            raise Misfit(f"{error} Name a game of your own in games=.").within("game") from None
    found = {cls: reader for each, cls, reader in readable if each == tag}
    if not found:
        hint = nearest(tag, dict.fromkeys(each for each, _, _ in readable))
        raise Misfit(
            f"{name} has no type {shown(tag)}. {hint}"
            if name
            else f"game is null, and {shown(tag)} is no config, action or event of a game of yours "
            "in games=."
        ).within("type")
    readers = [reader for cls, reader in found.items() if not wanted or issubclass(cls, wanted)]
    if not readers:
        names = " or ".join(dict.fromkeys(map(_class_name, wanted)))
        raise Misfit(f"Expected {names}, not {_class_name(next(iter(found)))}.").within("type")
    if len(readers) > 1:
        raise Misfit(f"{shown(tag)} fits more than one class. Give as_type.").within("type")
    return readers[0]


def _class_name(cls: type) -> str:
    return ".".join(filter(None, (home_name(cls), cls.__name__)))


def _readable(
    name: str | None, wanted: tuple[type, ...], games: list[AnyGame]
) -> Iterator[_Readable]:
    """All that a document may be, given the game that it names."""
    if name is None:
        yield "refusal", IllegalAction, functools.partial(read_refusal, game=None)
        for kind in (kind for cls in wanted for kind in annotations.classes_in(cls)):
            if not is_ours(kind) and not hasattr(kind, "game"):
                yield _plain(kind)
    for game in games:
        for kind in plain_kinds(game):  # One game may borrow the classes of another.
            if name in (game.name, home_name(kind)) if name is not None else not is_ours(kind):
                yield _plain(kind)
        if game.name == name:
            yield "state", game.State, functools.partial(position.read_state, game=game)
            yield "view", game.View, functools.partial(position.read_view, game=game)
            yield "record", Record, functools.partial(as_json.read_record, game=game)
            yield "table", Table, functools.partial(as_json.read_table, game=game)
            yield "refusal", IllegalAction, functools.partial(read_refusal, game=game)


def _plain(kind: Any) -> _Readable:
    def reader(data: dict[str, Any]) -> Any:
        check_storable(kind)
        return read_fields(data, kind)

    return annotations.tag_of(kind), annotations.class_of(kind), reader
