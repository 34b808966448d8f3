"""What must hold from one state to the next."""

from typing import Any

from cardrules._core.protocols import GameState
from cardrules.testing._failure import listed, require
from cardrules.testing._position import all_cards


def checked_step(before: GameState, action: Any) -> tuple[Any, tuple[Any, ...]]:
    game, cards = before.game, all_cards(before)
    after, events = game.step(before, action)
    require(
        game.apply(before, action) == after,
        "apply and step must give the same state, each time that they are asked.",
    )
    require(
        isinstance(events, tuple) and game.step(before, action)[1] == events,
        "step must give a tuple of events, the same each time.",
    )
    kinds: Any = game.Event
    strays = [event for event in events if not isinstance(event, kinds)]
    require(not strays, "Each event must be of the game's Event type.", lambda: listed(strays))

    now = all_cards(after)
    require(
        now == cards,
        "Cards must be conserved.",
        lambda: f"{listed(cards - now)} went and {listed(now - cards)} came",
    )
    if hasattr(game, "restarts_clock"):
        restarts = game.restarts_clock(before, action, after)
        require(restarts in (True, False), "restarts_clock must give a bool.", lambda: restarts)
    _check_results(before, after)
    return after, events


def _check_results(before: GameState, after: GameState) -> None:
    finished = [after.results[i] for i in range(len(before.results), len(after.results))]
    gains = zip(before.scores, *(result.scores for result in finished), strict=True)
    require(
        after.scores == tuple(map(sum, gains)),
        "scores must be the totals of the results.",
        lambda: f"{before.scores} became {after.scores}, with {listed(finished)}",
    )
    require(
        after.is_over or after.deal_number == len(after.results),
        "Until the match is over, deal_number must count the results.",
        lambda: f"deal {after.deal_number}, with {len(after.results)} results",
    )
