"""States and views in JSON, and the checks that what was read is a real position."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

from cardrules._core.cards import first_repeat
from cardrules._core.errors import CardRulesError, shown
from cardrules._core.protocols import AnyGame
from cardrules._core.state import checked_viewer
from cardrules._games import OUR_GAMES
from cardrules._json.bounds import check_possible
from cardrules._json.misfit import Misfit
from cardrules._json.read import Reader
from cardrules._json.storable import check_storable
from cardrules._json.write import write_fields


def write_view(view: Any) -> dict[str, Any]:
    check_storable(view.__class__)
    return write_fields(view, without="game")


def write_state(state: Any) -> dict[str, Any]:
    return write_view(state.game.snapshot(state) if hasattr(state.game, "restore") else state)


def read_state(data: dict[str, Any], game: Any, reader: Reader) -> Any:
    restorable = hasattr(game, "restore")
    stored = reader.fields(data, game.Snapshot if restorable else game.State, game=game)
    check_possible(stored, game)
    with _trial("state"):
        if restorable:
            return game.restore(stored)
        _try_state(stored)
    return stored


def read_view(data: dict[str, Any], game: AnyGame, reader: Reader) -> Any:
    view = reader.fields(data, game.View, game=game)
    check_possible(view, game)
    with _trial("view"):
        _try_view(view)
        if game in OUR_GAMES:
            _prove_view(view)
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
    piles = game.locate_cards(state).values()
    if twice := first_repeat(card for pile in piles for card in pile):
        raise Misfit(f"{twice} is in two places.")
    if not state.is_over and not game.legal_actions(state):
        raise Misfit("The match is not over, but no move is legal.")
    for seat in (None, *seats):
        game.view(state, seat)


def _try_view(view: Any) -> None:
    if view.seat is not None and hasattr(view, "config"):
        checked_viewer(view.seat, view.game.players(view.config))
    for move in view.legal_actions:
        if view.game.seat_of(move) != view.seat or view.game.why_illegal(view, move) is not None:
            raise Misfit(f"legal_actions holds {shown(str(move))}, which this seat may not make.")


def _prove_view(view: Any) -> None:
    """A view is real if a legal state has it as its view, and our ``sample`` finds no other."""
    game = view.game
    game.restore(game.snapshot(game.sample(view, random.Random(0))))
