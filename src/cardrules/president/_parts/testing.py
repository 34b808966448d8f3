"""What the harness and the strategies need to know of President."""

import contextlib
import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence

import attrs
from hypothesis import strategies as st

from cardrules._core.cards import SUITS, Card
from cardrules.president._config import MOST_PLAYERS, Config, pack_of
from cardrules.president._plays import MOST_WILD_JOKERS
from cardrules.president._rulebook import Rulebook
from cardrules.president._state import State
from cardrules.president.rules import Mark, Pile, Shape

# Big tables and two decks make long rounds, so they come up less often.
SHORT_MATCHES = {
    "rounds": st.sampled_from([1, 2, 3, None]),
    "players": st.sampled_from([4, 3, 5, 2, 6] * 3 + [*range(7, MOST_PLAYERS + 1)]),
    "decks": st.sampled_from([1, 1, 1, 2]),
    "jokers": st.sampled_from([0, 1, 2, 1, 2, 3, 4]),
}
SHORT_HANDS = (None, 4, 8, 12)
NAMING_FIELDS = ("stand_ins", "deferred")
WHY_A_HOOK_IS_IDLE = """The likely causes are:
- It compares with text, as in play.rank == "T". Write play.rank is Rank.TEN.
- It tests for pile.top is None in allows() or refuses(), which are never asked about an opening.
- It allows only what is legal anyway, or refuses only what is illegal anyway.
- It needs an option that is off, such as jokers. Pass check_rule a config that has it."""

_AT_A_TIME = 20


def hidden_piles(state: State, seat: int | None) -> Iterable[str]:
    """Nobody sees the cards that a deal left out, and only a fallen president has seen its own."""
    return ["undealt", "forfeited"] if state.config.president_falls else ["undealt"]


def revealed(state: State, seat: int | None) -> Iterable[Card]:
    """Both seats see the cards that go from one to the other (P17, P38)."""
    seen = [each for each in state._transfers(state._hands) if seat in (each.giver, each.receiver)]
    return [card for transfer in seen for card in transfer.cards or ()]


def has_force(answer: object) -> bool:
    """Whether a hook's answer changes anything."""
    return bool(answer)


def questions(
    hook: str, configs: Sequence[Config], rng: random.Random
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
        usual = Rulebook(attrs.evolve(config, house_rules=()))
        for pile, play in itertools.product(piles, plays):
            if _has_a_say(hook, usual, pile, play):
                yield pile, play


def _has_a_say(hook: str, usual: Rulebook, pile: Pile, play: Shape) -> bool:
    """``allows`` judges the answers that the usual rules refuse, and ``refuses`` the rest.

    Neither has a say in a jump, which is always legal.
    """
    if hook in ("allows", "refuses") and pile._is_jump(play):
        return False
    if hook == "allows":
        return usual.objection(pile, play, bound=False) is not None
    if hook == "refuses":
        return pile.top is not None and usual.objection(pile, play, bound=False) is None
    return True


def _pile(config: Config, marks: set[str], rng: random.Random) -> Pile:
    revolution = rng.random() < 0.3
    if rng.random() < 0.2:
        return Pile(config, reversed=revolution, revolution=revolution)
    top = _shape(config, rng)
    run = 0 if top.is_sequence else rng.randint(min(top.count, 4), 4)
    left = frozenset(mark for mark in sorted(marks) if rng.random() < 0.5)
    return Pile(config, top, run, revolution ^ (rng.random() < 0.2), revolution, left)


def _shape(config: Config, rng: random.Random) -> Shape:
    order = pack_of(config).ranks
    jokers = rng.randint(1, config.jokers) if config.jokers and rng.random() < 0.3 else 0
    is_sequence = False
    can_be_wild = config.wild_jokers and jokers <= MOST_WILD_JOKERS
    if jokers and (not can_be_wild or rng.random() < 0.5):
        count, width, suits, strength = jokers, 0, 0, len(order)
    elif is_sequence := config.sequences and rng.random() < 0.3:
        count = width = rng.choice((3, 4, rng.randint(5, len(order))))
        suits, strength = 1, rng.randint(0, len(order) - width)
    else:
        count = rng.choice((1, 1, 1, 2, 2, 3, rng.randint(4, 4 * config.decks))) + jokers
        fewest, most = (min(each, len(SUITS)) for each in (math.ceil(count / config.decks), count))
        width, suits, strength = 1, rng.randint(fewest, most), rng.randrange(len(order))
    ranks = order[strength : strength + width]
    return Shape(
        rank=ranks[0] if ranks else None,
        strength=strength,
        ranks=ranks,
        count=count,
        jokers=jokers,
        is_sequence=is_sequence,
        suits=frozenset(rng.sample(SUITS, suits)),
    )
