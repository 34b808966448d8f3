"""Checking a stored state, and playing its current deal again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from cardrules._core.containers import Log
from cardrules._core.dealing import Hands, checked_seed, read_deal
from cardrules._core.engine import BaseState
from cardrules._core.errors import FormatError, IllegalAction
from cardrules._core.match import C, Match, R, match_at

A = TypeVar("A")
S = TypeVar("S", bound=BaseState[Any, Any, Any, Any])


@attrs.frozen(kw_only=True)
class BaseSnapshot(Generic[C, R, A]):
    config: C
    seed: int = attrs.field(repr=False)
    deals: tuple[Hands, ...] = attrs.field(repr=False)
    """The match's fixed deals."""
    deal_number: int
    scores: tuple[int, ...]
    results: tuple[R, ...]
    dealt: Hands
    """The hands as the current deal began, or as its position was set up."""
    history: tuple[A, ...]
    """The current deal's actions."""


def common_fields(state: BaseState[Any, Any, Any, Any]) -> dict[str, Any]:
    return {**attrs.asdict(state._match, recurse=False), "results": tuple(state.results)}


def rewind(
    saved: BaseSnapshot[C, R, Any],
    *,
    players: int,
    length: int | None,
    widest: int,
    check: Callable[[C, Hands, int, str], None],
    is_position: bool,
) -> tuple[Match[C, R], Hands]:
    """The match and the hands as the current deal began.

    One deal scores no more than ``widest``. The hands of a position have their own checks.
    """
    match: Match[C, R] = Match.start(
        saved.config,
        checked_seed(saved.seed),
        saved.deals,
        players=players,
        length=length,
        check=check,
    )
    if any(
        len(each) != players for each in (saved.scores, *(done.scores for done in saved.results))
    ):
        raise FormatError(f"scores, and those of each result, take {players} numbers.")
    scores, results = standing_before(saved)
    number = saved.deal_number
    # A saved match may stand wherever a position may be set up, and nowhere else.
    match_at(saved.config, 0, number, scores, players=players, length=length, widest=widest)
    dealt = read_deal(saved.dealt, "dealt")
    if not is_position:
        check(saved.config, dealt, number, "dealt")
    first = number - len(results)
    if first < 0 or any(result.deal_number != first + i for i, result in enumerate(results)):
        raise FormatError(f"results must be those of the deals up to deal {number}, in order.")
    return attrs.evolve(match, deal_number=number, scores=scores, results=Log(results)), dealt


def standing_before(saved: BaseSnapshot[C, R, Any]) -> tuple[tuple[int, ...], tuple[R, ...]]:
    """The scores and the results, less those of the current deal if it ended the match."""
    scores, results = saved.scores, saved.results
    if not results or results[-1].deal_number != saved.deal_number:
        return scores, results
    return tuple(a - b for a, b in zip(scores, results[-1].scores, strict=True)), results[:-1]


def replay(
    state: S, history: Sequence[A], results: Sequence[object], apply: Callable[[S, A], S]
) -> S:
    """Play ``history`` from the start of its deal. It must lead to ``results``."""
    number = state.deal_number
    for index, action in enumerate(history):
        try:
            state = apply(state, action)
        except IllegalAction as error:
            raise FormatError(f"history[{index}] is illegal ({error.code}): {error}") from None
        if state.deal_number != number:
            raise FormatError(f"history[{index}] ends deal {number}, but the match goes on.")
    if len(state.results) != len(results) or state.results[-1:] != tuple(results[-1:]):
        raise FormatError("results do not agree with the current deal's history.")
    return state
