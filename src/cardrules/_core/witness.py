"""Following a deal as one seat saw it, with no other hand known.

Each game has a *witness*: a referee that takes the usual steps, but is told what the referee would
have looked up in another seat's hand. It writes what it is told in a ledger, from which ``sample``
draws the hands. If no hands fit the ledger, what it was told cannot have happened.
"""

import bisect
import operator
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import attrs

from cardrules._core.dealing import in_order
from cardrules._core.errors import CardRulesError, ConfigError, FormatError, IllegalAction, shown
from cardrules._core.match import Match, Standing

V = TypeVar("V")

ENDS_THE_DEAL = "It ends the deal. Start the next view from the seat's new cards."
NEEDS_THE_MOVE = "What a timeout does here depends on a hand. Give the move that it made."
_NO_DEAL = "No deal agrees with this view."


def steps_of(history: Iterable[object]) -> list[object]:
    """A text may hold several steps, with a line break or a semicolon between them."""
    if isinstance(history, str):
        lines = history.replace(";", "\n").splitlines()
        return [line.strip() for line in lines if line.strip()]
    if not in_order(history):
        raise ConfigError(f"history takes a list of moves, not {shown(history)}.")
    return list(history)


def last_view(steps: Sequence[object], see: Callable[[int], None], view: Callable[[], V]) -> V:
    """The view after all the steps, or an error that names the first that cannot have happened.

    ``see(index)`` takes one step, or raises ``IllegalAction`` or ``FormatError``. A step may also
    be legal by itself and yet leave no deal that fits all the steps. No later step can mend that,
    so the first impossible view is found by bisection. ``views[i + 1]`` follows step ``i``.
    """
    views, cause = [view()], None
    try:
        for index in range(len(steps)):
            see(index)
            views.append(view())
    except (IllegalAction, FormatError) as error:
        cause = str(error)
    index = len(views) - 1
    if _is_impossible(views[-1]):
        index = bisect.bisect_left(views, True, hi=index, key=_is_impossible) - 1
        cause = "No deal allows it after what the seat has seen so far."
    if index < 0:
        raise ConfigError("No deal fits what is said of the seat's cards before the first move.")
    if cause:
        raise FormatError(f"history[{index}], {shown(str(steps[index]))}, is refused. {cause}")
    return views[-1]


def _is_impossible(view: Any) -> bool:
    try:
        view.game.sample(view, random.Random(0))
    except FormatError:
        return True
    return False


def match_before(view: Any) -> Match[Any, Any]:
    """The match as a view's deal began. If that deal ended the match, its score is taken off."""
    scores, last = view.scores, view.last_result
    if last is not None and last.deal_number == view.deal_number:
        scores, last = tuple(map(operator.sub, scores, last.scores)), None
    return Match.behind(Standing(view.config, view.deal_number, scores, last), seed=0)


def snapshot_of(view: object, stored: Callable[..., V]) -> V:
    """A view as a value of the attrs class ``stored``, whose fields have the view's own names."""
    names = attrs.fields_dict(stored)  # type: ignore[arg-type]
    return stored(**{name: getattr(view, name) for name in names})


def restored(stored: Any, replay: Callable[[Any], V]) -> V:
    """The view that a stored one's history leads to, which must be the one that was stored."""
    try:
        view = replay(stored)
    except CardRulesError as error:
        raise FormatError(f"{_NO_DEAL} {error}") from None
    except (LookupError, ValueError):  # It names a seat, a card or a deal that the match lacks.
        raise FormatError(_NO_DEAL) from None
    for name in attrs.fields_dict(type(stored)):
        if getattr(view, name) != getattr(stored, name):
            raise FormatError(f"{_NO_DEAL} Its {name} does not follow from its other fields.")
    return view
