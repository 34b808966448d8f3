"""What the harness and the strategies need to know of King."""

from collections.abc import Iterable

from hypothesis import strategies as st

from cardrules import king

_CONTRACTS = st.sampled_from(king.Contract) | st.just(king.Contract.FESTA)

SHORT_MATCHES = {"schedule": st.lists(_CONTRACTS, min_size=1, max_size=3)}
NAMING_FIELDS = ("contract", "terms")


def hidden_piles(state: king.State, seat: int | None) -> Iterable[str]:
    """Every card is in a hand, or was played in sight of all."""
    return ()
