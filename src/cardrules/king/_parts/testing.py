"""What the harness and the strategies need to know of King."""

import random
from collections.abc import Iterable, Iterator, Sequence

from hypothesis import strategies as st

from cardrules._core.cards import DECK, Card, Rank, Suit
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Hearts, Terms, terms_of
from cardrules.king._offer import Direction
from cardrules.king._state import State
from cardrules.king.rules import Demand, Trick

_POINTS = st.sampled_from([-50, -20, -1, 7, 25])
_PRICES = st.fixed_dictionaries(
    {},
    optional={
        "trick": _POINTS,
        "cards": st.dictionaries(st.sampled_from(DECK), _POINTS, min_size=1, max_size=8),
        "tricks": st.dictionaries(st.integers(1, 13), _POINTS, min_size=1, max_size=3),
    },
).filter(bool)
_TERMS = st.builds(
    lambda name, prices, **duties: Terms(name, **prices, **duties),
    st.sampled_from(["salad", "medley", "hotchpotch"]),
    _PRICES,
    hearts=st.sampled_from(Hearts),
    king_forced=st.booleans(),
    trumps=st.booleans(),
)
_CONTRACTS = st.sampled_from(Contract) | st.just(Contract.FESTA)
_SCHEDULES = st.one_of(
    st.lists(_CONTRACTS, min_size=1, max_size=3),
    st.lists(_CONTRACTS | _TERMS, min_size=1, max_size=3, unique_by=str),
)

SHORT_MATCHES = {"schedule": _SCHEDULES}
SHORT_HANDS = (None,)
NAMING_FIELDS = ("contract", "terms", "duties", "remaining", "earlier", "previous_contracts")
WHY_A_HOOK_IS_IDLE = """The likely causes are:
- It compares with text, as in trick.led == "h". Write trick.led is Suit.HEARTS.
- Its demands name no card, or every card.
- It needs a hand that the schedule lacks. Pass check_rule a config that has it."""


def hidden_piles(state: State, seat: int | None) -> Iterable[str]:
    """Every card is in a hand, or was played in sight of all."""
    return ()


def revealed(state: State, seat: int | None) -> Iterable[Card]:
    """No rule shows a card of another hand."""
    return ()


def has_force(demands: Iterable[Demand]) -> bool:
    """Whether a hook's answer can rule out a card."""
    return any(0 < len(demand.cards) < len(DECK) for demand in demands)


def questions(hook: str, configs: Sequence[Config], rng: random.Random) -> Iterator[tuple[Trick]]:
    """Random tricks without end."""
    while True:
        config = rng.choice(configs)
        terms = terms_of(rng.choice(config.schedule))
        ways = list(Direction) if config.allow_down else [Direction.UP]
        direction = None if terms else rng.choice(ways)
        trump = best = None
        if direction is Direction.UP or (terms and terms.trumps):
            trump = rng.choice([*Suit, None] if config.allow_no_trump else [*Suit])
        if led := rng.choice([*Suit, None]):
            best = Card(rng.choice(list(Rank)), rng.choice([led, trump or led]))
        trick = Trick(
            config=config,
            terms=terms,
            direction=direction,
            trump=trump,
            led=led,
            best=best,
            fallen=frozenset(suit for suit in Suit if rng.random() < 0.5),
        )
        yield (trick,)
