"""States and views in JSON. Their game judges whether what was read is a real position."""

import contextlib
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from cardrules._core.cards import Card
from cardrules._core.engine import checked_viewer
from cardrules._core.errors import CardRulesError, shown
from cardrules._core.protocols import AnyGame
from cardrules._storage.games import stored_view_of
from cardrules._storage.json_text import Misfit, at
from cardrules._storage.read import Reader
from cardrules._storage.write import check_storable, write, write_fields


def view_properties(game: AnyGame) -> Mapping[str, Any]:
    """The properties that are written beside a view's fields, with their types."""
    return part.PROPERTIES if (part := stored_view_of(game)) else {}


def view_class(game: AnyGame) -> Any:
    """The class whose fields a view's JSON has."""
    return part.Snapshot if (part := stored_view_of(game)) else game.View


def write_view(view: Any) -> dict[str, Any]:
    properties = {name: write(getattr(view, name)) for name in view_properties(view.game)}
    part = stored_view_of(view.game)
    return _write_position(part.snapshot(view) if part else view) | properties


def write_state(state: Any) -> dict[str, Any]:
    return _write_position(state.game.snapshot(state) if hasattr(state.game, "restore") else state)


def _write_position(position: Any) -> dict[str, Any]:
    check_storable(position.__class__)
    return write_fields(position, without="game")


def read_state(data: dict[str, Any], game: Any, reader: Reader) -> Any:
    restorable = hasattr(game, "restore")
    stored = reader.fields(data, game.Snapshot if restorable else game.State, game=game)
    with _trial("state"):
        if restorable:
            return game.restore(stored)
        _try_state(stored)
    return stored


def read_view(data: dict[str, Any], game: AnyGame, reader: Reader) -> Any:
    """A property may be left out, since it follows from the fields, but it may not differ."""
    properties = view_properties(game)
    fields = {key: data[key] for key in data if key not in properties}
    view = reader.fields(fields, view_class(game), game=game)
    with _trial("view"):
        if view.seat is not None and hasattr(view, "config"):
            checked_viewer(view.seat, game.players(view.config))
        if part := stored_view_of(game):
            view = part.restore(view)
            _prove_view(view)
        else:
            _try_moves(view)
    for name, kind in properties.items():
        if name in data and at(name, reader.read, data[name], kind) != getattr(view, name):
            raise Misfit("This does not follow from the view's other fields.").within(name)
    return view


@contextlib.contextmanager
def _trial(what: str) -> Iterator[None]:
    """Whatever a game raises on fields that do not agree is raised now, and not in later use."""
    try:
        yield
    except Misfit:
        raise
    except CardRulesError as error:
        raise Misfit(str(error)) from error
    except Exception as error:
        raise Misfit(f"The fields of this {what} do not agree with each other.") from error


def _try_state(state: Any) -> None:
    """The most that the protocols can tell of a state that is stored field by field."""
    game = state.game
    seats = range(game.players(state.config))
    if len(state.scores) != len(seats):
        raise Misfit(f"scores takes {len(seats)} numbers, one for each seat.")
    if not all(seat in seats for seat in state.to_act):
        raise Misfit("to_act names a seat that is not at the table.")
    _check_copies(state)
    if not state.is_over and not game.legal_actions(state):
        raise Misfit("The match is not over, but no move is legal.")
    for seat in (None, *seats):
        game.view(state, seat)


def _check_copies(state: Any) -> None:
    """A card may be in as many places as the game has decks, which a new match shows."""
    for card, places in _places(state).most_common(1):
        fresh = state.game.new_game(state.config, seed=0)
        decks = max(_places(fresh).values(), default=1)
        if places > decks:
            raise Misfit(f"{card} is in {places} places, but the pack has no more than {decks}.")


def _places(state: Any) -> Counter[Card]:
    return Counter(card for pile in state.game.locate_cards(state).values() for card in pile)


def _try_moves(view: Any) -> None:
    for move in view.legal_actions:
        if view.game.seat_of(move) != view.seat or view.game.why_illegal(view, move) is not None:
            raise Misfit(f"legal_actions holds {shown(str(move))}, which this seat may not make.")


def _prove_view(view: Any) -> None:
    """A view is real if a legal state has it as its view, and our ``sample`` finds no other."""
    game = view.game
    game.restore(game.snapshot(game.sample(view, random.Random(0))))
