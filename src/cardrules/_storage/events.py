"""Several events in one JSON document."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardrules._core.annotations import has_fields, tag_of
from cardrules._games import home_name
from cardrules._storage.misfit import at, check_keys, unexpected
from cardrules._storage.read import Reader
from cardrules._storage.storable import check_storable
from cardrules._storage.write import write


def are_events(value: object) -> bool:
    return type(value) in (tuple, list) and all(
        has_fields(type(each)) and hasattr(each, "for_seat")
        for each in value  # type: ignore[attr-defined]
    )


def game_of(events: Sequence[Any]) -> str | None:
    """The name of the events' game. No event at all has none."""
    names = {home_name(type(event)) for event in events}
    if len(names) > 1:
        raise TypeError("Expected the events of one game, but these are of several.")
    return next(iter(names), None)


def write_events(events: Sequence[Any]) -> dict[str, Any]:
    for event in events:
        check_storable(type(event))
    return {"events": write(events)}


def read_events(data: dict[str, Any], kinds: Iterable[Any], reader: Reader) -> tuple[Any, ...]:
    check_keys(data, ["events"], ["events"])

    def read_all(items: object, classes: dict[str, Any]) -> tuple[Any, ...]:
        if type(items) is not list or (items and not classes):
            raise unexpected("a list of the events of a game in games=", items)
        return tuple(at(index, reader.tagged, item, classes) for index, item in enumerate(items))

    return at("events", read_all, data["events"], {tag_of(kind): kind for kind in kinds})
