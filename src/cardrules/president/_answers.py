"""P6, P11, P25, P30: whether a play may be put on a pile."""

from collections.abc import Callable

from cardrules._core.errors import IllegalAction
from cardrules.president._config import Config
from cardrules.president._hooks import Hooks
from cardrules.president._refusals import Refusal, refuse
from cardrules.president.rules import Pile, Shape


def is_a_play(config: Config, shape: Shape) -> bool:
    """P24, P25: wild jokers and sequences are options."""
    return (config.wild_jokers or not _is_wild(shape)) and (
        config.sequences or not shape.is_sequence
    )


def why_no_answer(
    hooks: Hooks, pile: Pile, play: Shape, bound: bool
) -> Callable[[], IllegalAction] | None:
    """A function that words the refusal, since most callers only ask whether there is one."""
    top = pile.top
    if top is None or (not bound and hooks.allow(pile, play)):
        return None
    if play.count != top.count:
        return lambda: refuse(Refusal.WRONG_COUNT, case="play", count=top.count, given=play.count)
    if play.is_sequence != top.is_sequence:
        return lambda: refuse(Refusal.WRONG_KIND, case="sequence" if top.is_sequence else "set")
    if bound and (play.rank is not top.rank or _is_wild(play)):
        return lambda: _must_match(top, play)
    if not _is_strong_enough(pile, top, play):
        return lambda: _too_weak(pile, top)
    refused = hooks.refusal(pile, play)
    return None if refused is None else lambda: refused


def _is_wild(play: Shape) -> bool:
    return 0 < play.jokers < play.count


def _is_strong_enough(pile: Pile, top: Shape, play: Shape) -> bool:
    """P23: a reversal turns the ranks, and leaves the jokers above them."""
    lead = play.strength - top.strength
    if pile.reversed and play.rank is not None and top.rank is not None:
        lead = -lead
    return lead > 0 or (lead == 0 and pile.config.allow_equal)


def _must_match(top: Shape, play: Shape) -> IllegalAction:
    if top.rank is None:
        return refuse(Refusal.MUST_MATCH, case="jokers")
    if play.rank is top.rank:
        return refuse(Refusal.MUST_MATCH, case="wild", rank=top.rank)
    return refuse(Refusal.MUST_MATCH, rank=top.rank)


def _too_weak(pile: Pile, top: Shape) -> IllegalAction:
    if top.rank is None:
        return refuse(Refusal.TOO_WEAK, case="jokers")
    case = ("or_" if pile.config.allow_equal else "") + ("lower" if pile.reversed else "higher")
    return refuse(Refusal.TOO_WEAK, case=case, rank=top.rank)
