"""Records, tables and updates in JSON."""

from typing import Any

import attrs

from cardrules._core.annotations import classes_in, fields_of
from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame
from cardrules._hosting import clock
from cardrules._hosting.record import Record, with_actions
from cardrules._hosting.table import Table, Update
from cardrules._storage.answers import read_events, write_events
from cardrules._storage.json_text import Misfit, at, check_keys, object_in, unexpected
from cardrules._storage.position import read_state, read_view, write_state, write_view
from cardrules._storage.read import Reader, read, read_seed
from cardrules._storage.write import check_storable, write

_RECORD = ("config", "seed", "deals", "actions")
_CLOCK = ("now", "deadline", "break_seconds", "seconds_left")
_UPDATE_SCALARS = {
    field.name: field.kind for field in fields_of(Update) if field.name not in ("view", "events")
}


def write_record(record: Record) -> dict[str, Any]:
    check_storable(record.game.Config)
    start = {} if record._start is None else {"start": write_state(record._start)}
    return {
        "config": write(record.config),
        "seed": str(record.seed) if record._has_seed else None,
        "deals": write(record.deals),
        **start,
        "actions": [str(entry) for entry in record.entries],
    }


def read_record(data: dict[str, Any], game: AnyGame, reader: Reader) -> Record:
    def read_start(held: object, _: None) -> Any:
        return read_state(object_in(held), game, reader)

    check_storable(game.Config)
    check_keys(data, (*_RECORD, "start"), _RECORD)
    config = at("config", reader.read, data["config"], game.Config)
    seed = at("seed", read_seed, data["seed"], int | None)
    deals = at("deals", read, data["deals"], list[list[list[Card]]])
    actions = at("actions", read, data["actions"], list[str])
    record: Record
    if "start" in data:
        record = Record.from_state(at("start", read_start, data["start"], None))
        if (record.config, record.seed, write(record.deals)) != (config, seed or 0, write(deals)):
            raise Misfit("Its config, seed and deals must be the record's.").within("start")
    else:
        try:
            record = Record.start(game, config, seed=seed or 0, deals=deals)
        except Exception as error:  # A game's own checks may raise anything.
            raise Misfit(str(error)) from error
    record = attrs.evolve(record, has_seed=seed is not None)
    return with_actions(record, enumerate(actions), "$.actions[{}]".format)


def write_table(table: Table) -> dict[str, Any]:
    """The record's fields and the clock's. The ticket follows from the record."""
    times = (table._now, table.deadline, table.break_seconds, table._seconds_left)
    return dict(zip(_CLOCK, times, strict=True)) | write_record(table.record)


def read_table(data: dict[str, Any], game: AnyGame, reader: Reader) -> Table:
    check_keys(data, (*_RECORD, "start", *_CLOCK), ["now", "deadline"])
    now = float(at("now", read, data["now"], float))
    deadline = at("deadline", read, data["deadline"], float | None)
    rest = at("break_seconds", _read_seconds, data.get("break_seconds", 0), float)
    left = at("seconds_left", _read_seconds, data.get("seconds_left"), float | None)
    record = read_record({key: data[key] for key in data if key not in _CLOCK}, game, reader)
    has_clock = clock.deadline(record.replay(), now) is not None
    for name, value, how, is_so in (
        ("deadline", deadline, "running", has_clock and not record._is_paused),
        ("seconds_left", left, "paused", has_clock and record._is_paused),
    ):
        if (value is not None) != is_so:
            wanted = "a time, as a clock is" if is_so else "null, as no clock is"
            raise unexpected(f"{wanted} {how}", value).within(name)
    return Table(record, deadline, clock.ticket(record), now, float(rest), left)


def write_update(update: Update) -> dict[str, Any]:
    return {
        "view": {"type": "view", **write_view(update.view)},
        **write_events(update.events),
        **{name: getattr(update, name) for name in _UPDATE_SCALARS},
    }


def read_update(data: dict[str, Any], game: AnyGame, reader: Reader) -> Update:
    def read_tagged_view(held: object, _: None) -> Any:
        fields = dict(object_in(held))
        if (tag := fields.pop("type", None)) != "view":
            raise unexpected("view", tag).within("type")
        return read_view(fields, game, reader)

    keys = attrs.fields_dict(Update)
    check_keys(data, keys, keys)
    return Update(
        view=at("view", read_tagged_view, data["view"], None),
        events=read_events({"events": data["events"]}, classes_in(game.Event), reader),
        **{name: at(name, read, data[name], kind) for name, kind in _UPDATE_SCALARS.items()},
    )


def _read_seconds(value: object, kind: Any) -> Any:
    seconds = read(value, kind)
    if seconds is not None and seconds < 0:
        raise unexpected("0 seconds or more", value)
    return seconds
