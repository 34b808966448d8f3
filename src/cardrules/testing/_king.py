"""What the harness and the strategies need to know of King."""

from collections.abc import Iterable

from hypothesis import strategies as st

from cardrules import DECK, king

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
    lambda name, prices, hearts, forced: king.Terms(
        name, **prices, hearts=hearts, king_forced=forced
    ),
    st.sampled_from(["salad", "medley", "hotchpotch"]),
    _PRICES,
    st.sampled_from(king.Hearts),
    st.booleans(),
)
_CONTRACTS = st.sampled_from(king.Contract) | st.just(king.Contract.FESTA)
_SCHEDULES = st.one_of(
    st.lists(_CONTRACTS, min_size=1, max_size=3),
    st.lists(_CONTRACTS | _TERMS, min_size=1, max_size=3, unique_by=str),
)

SHORT_MATCHES = {"schedule": _SCHEDULES}
NAMING_FIELDS = ("contract", "terms")


def hidden_piles(state: king.State, seat: int | None) -> Iterable[str]:
    """Every card is in a hand, or was played in sight of all."""
    return ()
