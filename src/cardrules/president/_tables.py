"""The answers of ``_rules``, worked out once for each set of options and then looked up.

A call costs Python more than a rule does, and a trick has few enough positions to list.
"""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

import attrs

from cardrules._core.bits import set_bits
from cardrules.president import _rules as rules
from cardrules.president._config import MOST_PLAYERS, Config, Mode
from cardrules.president._events import CloseReason

SEATS_IN = tuple(tuple(set_bits(seats)) for seats in range(1 << MOST_PLAYERS))
"""The seats of each mask, ascending."""

_NO_RANK = -1
_REASONS = {rules.FOUR_CLOSES: CloseReason.FOUR, rules.STRONGEST_CLOSES: CloseReason.STRONGEST}


class _Variants(NamedTuple):
    revolution: bool
    skip_on_match: bool
    four_closes: bool
    strongest_closes: bool
    allow_equal: bool


@attrs.frozen(eq=False)
class Pile:
    """The top of a trick: what the last play did, and all that the next one's effect needs."""

    variants: _Variants
    revolution: bool
    rank: int = _NO_RANK
    run: int = 0
    turned_order: bool = False
    closes: CloseReason | None = None
    binds: bool = False
    answers: int = rules.ALL_CARDS
    bound_answers: int = 0
    known: dict[int, Pile] = attrs.field(factory=dict, repr=False)
    """What :meth:`covered` has given so far, by a play's ``_kind``."""

    def covered(self, rank: int, count: int) -> Pile:
        """The pile after a play."""
        variants = self.variants
        run = rules.run_after(self.run, self.rank, rank, count)
        closing = rules.closing(
            rank, run, self.revolution, variants.four_closes, variants.strongest_closes
        )
        turned = rules.turns_order(count, variants.revolution)
        revolution = self.revolution != turned
        return _shared_pile(
            variants,
            revolution,
            rank,
            run,
            turned,
            _REASONS.get(closing),
            rules.binds_next(rank, self.rank, variants.skip_on_match),
            rules.answers(rank, revolution, variants.allow_equal, False),
            rules.answers(rank, revolution, variants.allow_equal, True),
        )


_shared_pile = functools.cache(Pile)

Turns: TypeAlias = tuple[tuple[tuple[tuple[int, ...], ...], ...], ...]
"""``turns[top_seat][seat][in_trick]`` is who acts after ``seat``. If nobody, the trick closes."""


@functools.cache
def _turns(players: int, quick: bool, beat_own_play: bool) -> Turns:
    def actors(top_seat: int, seat: int, in_trick: int) -> int:
        if quick:
            return rules.quick_actors(in_trick, top_seat, beat_own_play)
        following = rules.next_turn(in_trick, seat, top_seat)
        return 0 if following == rules.NOBODY else 1 << following

    seats, masks = range(players), range(1 << players)
    return tuple(
        tuple(tuple(SEATS_IN[actors(top, seat, mask)] for mask in masks) for seat in seats)
        for top in seats
    )


@attrs.frozen(eq=False)
class Tables:
    turns: Turns
    empty_piles: tuple[Pile, Pile]
    """Under the normal order, and in a revolution."""


@functools.lru_cache(maxsize=256)
def tables_for(config: Config) -> Tables:
    quick = config.mode is Mode.QUICK
    variants = _Variants(
        config.revolution,
        config.skip_on_match and not quick,  # P20
        config.four_closes,
        config.strongest_closes,
        config.allow_equal,
    )
    return Tables(
        _turns(config.players, quick, config.beat_own_play),
        (_shared_pile(variants, False), _shared_pile(variants, True)),
    )
