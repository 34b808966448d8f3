"""What must hold of any game: of its members, of each state, and from one state to the next."""

import io
import pickle
import random
import statistics
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from cardrules._core.autoplay import action_key_under
from cardrules._core.cards import Card
from cardrules._core.errors import IllegalAction
from cardrules._core.house_rules import is_rule
from cardrules._core.protocols import Game, GameState
from cardrules.testing._failure import explained, listed, require

_NEEDS = {
    "seconds_allowed": ["timeout_action"],
    "restarts_clock": ["timeout_action"],
    "timeout_action": ["seconds_allowed", "restarts_clock"],
    "Snapshot": ["snapshot", "restore"],
    "snapshot": ["Snapshot", "restore"],
    "restore": ["Snapshot", "snapshot"],
    "history_observer": ["encoder"],
    "redeal": ["encoder", "limits", "view_text"],
}
"""Each optional member that is of no use, or fails later, without some others."""


def check_members(game: object) -> None:
    """The game has all that it must, before any match is played."""
    missing = [name for name in vars(Game) if name[0] != "_" and not hasattr(game, name)]
    require(not missing, "A game must have each member of Game.", lambda: f"no {listed(missing)}")
    for name, others in _NEEDS.items():
        for other in others:
            require(
                hasattr(game, other) or not hasattr(game, name),
                f"A game that has {name} must have {other} too.",
            )


# One state


def _all_cards(state: GameState) -> Counter[Card]:
    return Counter(card for pile in state.game.locate_cards(state).values() for card in pile)


def viewers(state: GameState) -> tuple[int | None, ...]:
    return (*range(state.game.players(state.config)), None)


def check_outline(state: GameState) -> None:
    seats, to_act = range(state.game.players(state.config)), state.to_act
    require(
        to_act == tuple(seat for seat in seats if seat in to_act),
        "to_act must be a tuple of seats, ascending.",
        lambda: to_act,
    )
    require(
        state.is_over == (not to_act) == bool(state.winners),
        "to_act must be empty, and winners must not be, exactly when the match is over.",
        lambda: f"is_over={state.is_over}, to_act={to_act}, winners={state.winners}",
    )
    require(
        len(state.scores) == len(seats) and set(state.winners) <= set(seats),
        "scores must have a total for each seat, and winners must be seats.",
        lambda: f"scores={state.scores}, winners={state.winners}",
    )
    require(
        all(state.scores[seat] == max(state.scores) for seat in state.winners),
        "The winners must have the highest score, since bots play for higher scores. If the "
        "fewest points win, score them below 0. If partners win together, give each the total.",
        lambda: f"scores={state.scores}, winners={state.winners}",
    )
    piles = state.game.locate_cards(state)
    require(
        all(seat in piles for seat in seats),
        "locate_cards must give each seat's hand under its number.",
        lambda: listed(piles),
    )
    cards = _all_cards(state)
    decks = statistics.median_low(cards.values() or [1])
    twice = [card for card, count in cards.items() if count > decks]
    require(
        not twice,
        "No card may be in two places, or in more than one for each deck.",
        lambda: listed(twice),
    )


def check_moves(state: GameState) -> None:
    game, moves = state.game, state.game.legal_actions(state)
    require(
        isinstance(moves, tuple) and moves == game.legal_actions(state),
        "legal_actions must give a tuple, in the same order each time.",
    )
    require(len(set(moves)) == len(moves), "No move may be listed twice.", lambda: listed(moves))
    movers = set(map(game.seat_of, moves))
    require(
        set(state.to_act) <= movers <= set(() if state.is_over else viewers(state)[:-1]),
        "Each seat in to_act must have a legal move, and only a seat of an open match may.",
        lambda: f"to_act={state.to_act}, and the moves are {listed(moves)}",
    )
    for seat in range(game.players(state.config)):
        require(
            game.legal_actions(state, seat) == tuple(m for m in moves if game.seat_of(m) == seat),
            f"legal_actions for seat {seat} must be that seat's part of all the moves.",
        )
    distinct = game.legal_actions(state, distinct=True)
    key = action_key_under(game, state.config) if hasattr(game, "action_key") else None
    require(
        set(distinct) <= set(moves)
        and set(map(game.seat_of, distinct)) == movers
        and (key is None or Counter(map(key, distinct)) == Counter(set(map(key, moves)))),
        "distinct=True must keep one legal move for each action_key.",
        lambda: f"{listed(distinct)}, out of {listed(moves)}",
    )


def check_verdicts(state: GameState, actions: Sequence[Any]) -> None:
    """``legal_actions``, ``apply``, ``why_illegal`` and the mover's view must agree on each."""
    game, legal = state.game, set(state.game.legal_actions(state))
    views = {seat: game.view(state, seat) for seat in viewers(state)[:-1]}
    for action in actions:
        with explained(partial("The action tried was {!r}.".format, action)):
            _check_verdict(state, action, action in legal, views.get(game.seat_of(action)))


def _check_verdict(state: GameState, action: Any, is_listed: bool, seen: Any) -> None:
    game, raised = state.game, None
    try:
        game.apply(state, action)
    except IllegalAction as error:
        raised = error
    if game.seat_of(action) is not None:
        require(
            is_listed == (raised is None),
            "legal_actions must list exactly the moves that apply accepts.",
            lambda: (
                f"'{action}' is listed, but refused: {raised!r}"
                if is_listed
                else f"'{action}' is accepted, but not listed"
            ),
        )
    require(
        game.why_illegal(state, action) == raised,
        "why_illegal must return what apply raises.",
        lambda: f"for '{action}', {game.why_illegal(state, action)!r} against {raised!r}",
    )
    require(
        seen is None or game.why_illegal(seen, action) == raised,
        "A view must judge its own seat's moves as the state does.",
        lambda: f"for '{action}', {game.why_illegal(seen, action)!r} against {raised!r}",
    )
    require(
        game.parse_action(str(action)) == action,
        "parse_action must read str(action) back.",
        lambda: f"'{action}' became {game.parse_action(str(action))!r}",
    )


def check_views(state: GameState) -> None:
    game: Any = state.game
    for seat in viewers(state):
        seen = game.view(state, seat)
        own = () if seat is None else game.legal_actions(state, seat)
        require(
            seen.game is game and seen.seat == seat and seen.legal_actions == own,
            f"The view of seat {seat} must hold the game, that seat and its legal moves.",
        )


def checked_sample(seen: Any, rng: random.Random) -> Any:
    """A state that is drawn from the view. Our games play its deal again as they copy it."""
    game = seen.game
    drawn = game.sample(seen, rng)
    require(
        game.view(drawn, seen.seat) == seen,
        f"A state sampled from the view of seat {seen.seat} must give that view again.",
        lambda: f"{game.view(drawn, seen.seat)!r}, for {seen!r}",
    )
    check_outline(drawn)
    return _through_pickle(drawn)


def check_clock(state: GameState) -> None:
    game: Any = state.game
    if not hasattr(game, "timeout_action"):
        return
    timeout, seconds = game.timeout_action(), game.seconds_allowed(state)
    require(game.seat_of(timeout) is None, "The timeout is the host's, so it has no seat.")
    require(seconds is None or seconds > 0, "A clock must be longer than 0.", lambda: seconds)
    refusal = game.why_illegal(state, timeout)
    require(
        seconds is None or state.is_over or refusal is None,
        "A timeout must be accepted while a clock runs.",
        lambda: repr(refusal),
    )
    require(not state.is_over or refusal, "A timeout must be refused once the match is over.")
    check_verdicts(state, [timeout])


def checked_copy(state: GameState) -> Any:
    """A copy that shares nothing with the state."""
    game: Any = state.game
    copy = _through_pickle(state)
    require(
        copy == state and hash(copy) == hash(state),
        "A state must be equal by value, with an equal hash, after pickling.",
    )
    if hasattr(game, "restore"):
        require(game.restore(game.snapshot(state)) == state, "restore must undo snapshot.")
    return copy


def _through_pickle(value: object) -> Any:
    """A copy. Rules' classes are handed over as they are, since a test often defines its own."""
    classes: list[object] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            if not is_rule(part):
                return None
            classes.append(part)
            return len(classes) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return classes[place]

    data = io.BytesIO()
    Writer(data).dump(value)
    return Reader(io.BytesIO(data.getvalue())).load()


def check_encoding(state: Any) -> None:
    """The ids and the observations of a game that has its own encoder."""
    try:
        from cardrules import encoding
    except ModuleNotFoundError:  # Without NumPy, nothing can use the encoder.
        return
    for seat in viewers(state):
        seen = state.game.view(state, seat)
        row = encoding.observation(seen, history=encoding.has_history(seen))
        require((abs(row) <= 1).all(), "An observation must hold numbers from -1 to 1.")
        if seen.legal_actions:
            _check_ids(state, seen, encoding.encoder(seen))


def _check_ids(state: Any, seen: Any, encoder: Any) -> None:
    ids = [encoder.action_id(move) for move in seen.legal_actions]
    require(
        all(number in range(encoder.action_count) for number in ids),
        "Each legal move must have an id below action_count.",
        lambda: f"{listed(ids)}, for {listed(seen.legal_actions)}",
    )
    distinct = state.game.legal_actions(state, seen.seat, distinct=True)
    require(
        len(set(map(encoder.action_id, distinct))) == len(distinct),
        "Distinct legal moves must have different ids.",
        lambda: f"{listed(map(encoder.action_id, distinct))}, for {listed(distinct)}",
    )
    moves = [encoder.action_from_id(seen, seen.seat, number) for number in ids]
    require(
        set(moves) <= set(seen.legal_actions) and list(map(encoder.action_id, moves)) == ids,
        "action_from_id must undo action_id.",
        lambda: f"{listed(moves)}, for {listed(seen.legal_actions)}",
    )


# From one state to the next


def checked_step(before: GameState, action: Any) -> tuple[Any, tuple[Any, ...]]:
    game, cards = before.game, _all_cards(before)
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

    now = _all_cards(after)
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
