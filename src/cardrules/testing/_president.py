"""What the harness and the strategies need to know of President."""

import contextlib
import itertools
import random
from collections.abc import Iterable, Iterator, Sequence

from hypothesis import strategies as st

from cardrules import Card, Rank, Suit, president
from cardrules.president.rules import Mark, Pile, Shape

SHORT_MATCHES = {"rounds": st.sampled_from([1, 2, 3, None])}
SHORT_HANDS = (None, 4, 8, 12)
NAMING_FIELDS = ("stand_ins",)
WHY_A_HOOK_IS_IDLE = """The likely causes are:
- It compares with text, as in play.rank == "T". Write play.rank is Rank.TEN.
- It tests for pile.top is None in allows() or refuses(), which are never asked about an opening.
- It allows only what is legal anyway, or refuses only what is illegal anyway.
- It needs an option that is off, such as jokers. Pass check_rule a config that has it."""

_RANKS = (*list(Rank)[1:], Rank.TWO)
_SUITS = tuple(Suit)
_AT_A_TIME = 20


def hidden_piles(state: president.State, seat: int | None) -> Iterable[str]:
    return ["undealt"]


def revealed(state: president.State, seat: int | None) -> Iterable[Card]:
    """P17: both seats of an exchange see its cards."""
    seen = [each for each in state.exchanges if seat in (each.giver, each.receiver)]
    return [card for exchange in seen for card in exchange.cards or ()]


def has_force(answer: object) -> bool:
    """Whether a hook's answer changes anything."""
    return bool(answer)


def questions(
    hook: str, configs: Sequence[president.Config], rng: random.Random
) -> Iterator[tuple[Pile, Shape]]:
    """Random piles and plays without end, of those on which the hook has a say."""
    marks: set[str] = set()
    while True:
        config = rng.choice(configs)
        piles = [_pile(config, marks, rng) for _ in range(_AT_A_TIME)]
        plays = [_shape(config, rng) for _ in range(_AT_A_TIME)]
        for rule, play in itertools.product(config.house_rules, plays):
            with contextlib.suppress(Exception):  # No match may be able to reach this position.
                effects = rule.effects(rng.choice(piles), play)
                marks |= {each.name for each in effects if isinstance(each, Mark)}
        for pile, play in itertools.product(piles, plays):
            if hook not in ("allows", "refuses") or (
                pile.top and _covers(pile, pile.top, play) == (hook == "refuses")
            ):
                yield pile, play


def _covers(pile: Pile, top: Shape, play: Shape) -> bool:
    """Whether the play passes the usual tests of count, kind and strength."""
    is_turned = pile.reversed and play.rank and top.rank
    lead = top.strength - play.strength if is_turned else play.strength - top.strength
    is_alike = (play.count, play.is_sequence) == (top.count, top.is_sequence)
    return is_alike and (lead > 0 or (lead == 0 and pile.config.allow_equal))


def _pile(config: president.Config, marks: set[str], rng: random.Random) -> Pile:
    revolution = rng.random() < 0.3
    if rng.random() < 0.2:
        return Pile(config, reversed=revolution, revolution=revolution)
    top = _shape(config, rng)
    run = 0 if top.is_sequence else rng.randint(min(top.count, 4), 4)
    left = frozenset(mark for mark in sorted(marks) if rng.random() < 0.5)
    return Pile(config, top, run, revolution ^ (rng.random() < 0.2), revolution, left)


def _shape(config: president.Config, rng: random.Random) -> Shape:
    jokers = rng.randint(1, config.jokers) if config.jokers and rng.random() < 0.3 else 0
    is_sequence = False
    if jokers and (not config.wild_jokers or rng.random() < 0.5):
        count, width, suits, strength = jokers, 0, 0, len(_RANKS)
    elif is_sequence := config.sequences and rng.random() < 0.3:
        count = width = rng.choice((3, 4, rng.randint(5, len(_RANKS))))
        suits, strength = 1, rng.randint(0, len(_RANKS) - width)
    else:
        count = rng.choice((1, 1, 1, 2, 2, 3, 4)) + jokers
        width, suits, strength = 1, min(count, len(_SUITS)), rng.randrange(len(_RANKS))
    ranks = _RANKS[strength : strength + width]
    return Shape(
        rank=ranks[0] if ranks else None,
        strength=strength,
        ranks=ranks,
        count=count,
        jokers=jokers,
        is_sequence=is_sequence,
        suits=frozenset(rng.sample(_SUITS, suits)),
    )
