"""Records and tables in JSON."""

from typing import Any

from cardrules._core.cards import Card
from cardrules._core.protocols import AnyGame
from cardrules._hosting import clock
from cardrules._hosting.record import Record, with_actions
from cardrules._hosting.table import Table
from cardrules._json.misfit import Misfit, at, check_keys, unexpected
from cardrules._json.read import Reader, read, read_seed
from cardrules._json.storable import check_storable
from cardrules._json.write import write

_RECORD = ("config", "seed", "deals", "actions")
_CLOCK = ("now", "deadline")


def write_record(record: Record) -> dict[str, Any]:
    check_storable(record.game.Config)
    return {
        "config": write(record.config),
        "seed": str(record.seed),
        "deals": write(record.deals),
        "actions": [str(action) for action in record.actions],
    }


def read_record(data: dict[str, Any], game: AnyGame, reader: Reader) -> Record:
    check_storable(game.Config)
    check_keys(data, _RECORD, _RECORD)
    config = at("config", reader.read, data["config"], game.Config)
    seed = at("seed", read_seed, data["seed"], int)
    deals = at("deals", read, data["deals"], list[list[list[Card]]])
    actions = at("actions", read, data["actions"], list[str])
    try:
        record: Record = Record.start(game, config, seed=seed, deals=deals)
    except Exception as error:  # A game's own checks may raise anything.
        raise Misfit(str(error)) from error
    return with_actions(record, enumerate(actions), "$.actions[{}]".format)


def write_table(table: Table) -> dict[str, Any]:
    """The record's fields and the clock's. The ticket follows from the record."""
    return {"now": table._now, "deadline": table.deadline, **write_record(table.record)}


def read_table(data: dict[str, Any], game: AnyGame, reader: Reader) -> Table:
    check_keys(data, (*_RECORD, *_CLOCK), _CLOCK)
    now = float(at("now", read, data["now"], float))
    deadline = at("deadline", read, data["deadline"], float | None)
    record = read_record({key: data[key] for key in data if key not in _CLOCK}, game, reader)
    if (deadline is None) != (clock.deadline(record.replay(), now) is None):
        wanted = "a time, as a clock is" if deadline is None else "null, as no clock is"
        raise unexpected(f"{wanted} running", deadline).within("deadline")
    return Table(record, deadline, clock.ticket(record), now)
