"""Records, tables and updates in JSON."""

from typing import Any

import attrs

from cardrules._core.annotations import classes_in
from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame
from cardrules._hosting import clock
from cardrules._hosting.record import Record, with_actions
from cardrules._hosting.table import Table
from cardrules._hosting.update import Update
from cardrules._storage.events import read_events, write_events
from cardrules._storage.misfit import Misfit, at, check_keys, object_in, unexpected
from cardrules._storage.position import read_state, read_view, write_state, write_view
from cardrules._storage.read import Reader, read, read_seed
from cardrules._storage.storable import check_storable
from cardrules._storage.write import write

_RECORD = ("config", "seed", "deals", "actions")
_CLOCK = ("now", "deadline")
_ADDED_TO_CLOCK = ("break_seconds", "seconds_left")
"""Each is written only if the table has one."""
_UPDATE_SCALARS = {
    field.name: field.type for field in attrs.fields(Update) if field.name not in ("view", "events")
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
    check_storable(game.Config)
    check_keys(data, (*_RECORD, "start"), _RECORD)
    config = at("config", reader.read, data["config"], game.Config)
    seed = at("seed", read_seed, data["seed"], int | None)
    deals = at("deals", read, data["deals"], list[list[list[Card]]])
    actions = at("actions", read, data["actions"], list[str])
    record: Record
    if "start" in data:
        record = Record.from_state(
            at(
                "start",
                lambda held, _: read_state(object_in(held), game, reader),
                data["start"],
                None,
            )
        )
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
    fields = {"now": table._now, "deadline": table.deadline}
    if table.break_seconds:
        fields["break_seconds"] = table.break_seconds
    if table._seconds_left is not None:
        fields["seconds_left"] = table._seconds_left
    return fields | write_record(table.record)


def read_table(data: dict[str, Any], game: AnyGame, reader: Reader) -> Table:
    own = (*_CLOCK, *_ADDED_TO_CLOCK)
    check_keys(data, (*_RECORD, "start", *own), _CLOCK)
    now = float(at("now", read, data["now"], float))
    deadline = at("deadline", read, data["deadline"], float | None)
    rest = at("break_seconds", _read_seconds, data.get("break_seconds", 0), float)
    left = at("seconds_left", _read_seconds, data.get("seconds_left"), float | None)
    record = read_record({key: data[key] for key in data if key not in own}, game, reader)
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
