"""Hypothesis strategies for any game."""

import itertools
import random
import typing
from typing import Any, Literal, TypeAlias, TypeVar

from hypothesis import reject
from hypothesis import strategies as st

from cardrules import Record
from cardrules._core.cards import Card
from cardrules._core.dealing import SEED_BITS, Hands
from cardrules._core.errors import ConfigError, shown
from cardrules._core.features import supplied
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame, Game
from cardrules.testing._configs import as_strategy, configs
from cardrules.testing._playout import Setup, played_out

A = TypeVar("A")
C = TypeVar("C")
S = TypeVar("S")
ConfigSource: TypeAlias = C | st.SearchStrategy[C] | None
Shape: TypeAlias = Literal["even", "fours", "voids"]

_SHAPES = typing.get_args(Shape)
_LUCK = st.integers(0, 2**64)
_FIXED_DEALS = (0, 1, 3, 4)
_STOPS = 1000


def deals(
    game: Game[C, Any, Any, Any, Any, Any],
    config: C,
    /,
    *,
    shape: Shape | None = None,
    max_cards: int | None = None,
) -> st.SearchStrategy[Hands]:
    """Single deals for ``new_game``, from the game's own deck and with its own hand sizes.

    ``shape`` is ``"even"`` for a fair shuffle, ``"fours"`` for hands rich in cards of one rank,
    ``"voids"`` for hands that lack suits, or ``None`` for any of these. ``max_cards`` gives each
    seat from two up to that many cards, for a game such as President that takes short deals.
    """
    if shape is not None and shape not in _SHAPES:
        raise ConfigError(f"shape takes {', '.join(_SHAPES)} or None, not {shown(shape)}.")
    piles = game.locate_cards(game.new_game(config, seed=0))
    deck = sorted(card for pile in piles.values() for card in pile)
    sizes = [len(piles[seat]) for seat in range(game.players(config))]
    most = None if max_cards is None else checked_whole("max_cards", max_cards, 2)

    def dealt(drawn: Shape, luck: int) -> Hands:
        rng = random.Random(luck)
        counts = sizes if most is None else [min(size, rng.randint(2, most)) for size in sizes]
        cards = iter(_stacked(deck, sum(counts), drawn, rng))
        return tuple(tuple(sorted([next(cards) for _ in range(count)])) for count in counts)

    return st.builds(dealt, st.sampled_from([shape] if shape else _SHAPES), _LUCK)


def _stacked(deck: list[Card], count: int, shape: Shape, rng: random.Random) -> list[Card]:
    """``count`` cards. Unless even, those of a rank or a suit lie together, but for a few."""
    cards = rng.sample(deck, len(deck))
    if shape == "even":
        return cards[:count]
    groups: dict[object, list[Card]] = {}
    for card in cards:
        group = None if card.is_joker else card.rank if shape == "fours" else card.suit
        groups.setdefault(group, []).append(card)
    cards = [card for group in groups.values() for card in group][:count]
    for _ in range(rng.randint(0, count // 4)):
        i, j = rng.randrange(count), rng.randrange(count)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


@st.composite
def setups(draw: st.DrawFn, game: AnyGame, source: object) -> Setup:
    config = draw(configs(game) if source is None else as_strategy(source))
    max_cards = draw(st.sampled_from(supplied(__package__, game, "SHORT_HANDS", [None])))
    deal = deals(game, config, max_cards=max_cards)
    fixed = [draw(deal) for _ in range(draw(st.sampled_from(_FIXED_DEALS)))]
    try:
        game.new_game(config, seed=0, deals=fixed)
    except ConfigError:  # The game asks more of a deal than its sizes.
        reject()
    # Hypothesis often repeats a number, so all that it drew goes into the luck. A seed this
    # large is never a score or a seat, so it can be told if a view holds it.
    luck = random.Random(f"{draw(_LUCK)} {config!r} {fixed}")
    return Setup(game, config, luck.getrandbits(SEED_BITS), tuple(fixed), luck.getrandbits(64))


def records(
    game: Game[C, S, Any, A, Any, Any], config: ConfigSource[C] = None, /
) -> st.SearchStrategy[Record[S, A]]:
    """Whole matches, played to their end.

    ``config`` is a config or a strategy, and by default ``configs(game)``. The deals are of
    every shape, and the host sometimes sends ``timeout``.
    """
    return setups(game, config).map(played_out)


def states(
    game: Game[C, S, Any, Any, Any, Any], config: ConfigSource[C] = None, /
) -> st.SearchStrategy[S]:
    """Any state of a match from :func:`records`, the first and the last included."""

    def state_at(record: Record[S, Any], progress: int) -> S:
        count = len(record.actions) * progress // _STOPS
        return next(itertools.islice(record.states(), count, None))

    return st.builds(state_at, records(game, config), st.sampled_from(range(_STOPS + 1)))
