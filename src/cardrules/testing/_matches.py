"""Random matches of any game, played so as to reach the rare rules, and strategies for them."""

import itertools
import random
import typing
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypeVar

import attrs
from hypothesis import strategies as st

from cardrules import Record
from cardrules._core.autoplay import end_if_due, random_mover
from cardrules._core.cards import Card
from cardrules._core.dealing import SEED_BITS, Hands
from cardrules._core.errors import ConfigError, shown
from cardrules._core.options import checked_whole
from cardrules._core.protocols import AnyGame, Game, GameState
from cardrules._hosting import record_text
from cardrules.testing._configs import as_strategy, configs
from cardrules.testing._failure import explained, require
from cardrules.testing._part import testing_part

A = TypeVar("A")
C = TypeVar("C")
S = TypeVar("S")
ConfigSource: TypeAlias = C | st.SearchStrategy[C] | None
Shape: TypeAlias = Literal["even", "fours", "voids"]

_SHAPES = typing.get_args(Shape)
_LUCK = st.integers(0, 2**64)
_FIXED_DEALS = (0, 1, 3, 4)
_STOPS = 1000

_OPEN_MATCH_DEALS = 3
"""A match with no limit gets ``end`` some time after this many deals."""

_MOST_ACTIONS = 2_000
_MOST_DEALS = 2_000
_TIMEOUT_RATES = (0, 0.03, 0.03, 0.3)
_END_RATE = 0.1


@attrs.frozen
class Setup:
    """How a match begins, and the seed of the choices that are made in it."""

    game: AnyGame = attrs.field(repr=lambda game: game.name)
    config: Any
    seed: int
    deals: tuple[Hands, ...] = attrs.field(repr=lambda deals: f"<{len(deals)} fixed>")
    choices: int

    def first_state(self) -> Any:
        return self.game.new_game(self.config, seed=self.seed, deals=self.deals)

    def explain(self, actions: Sequence[Any]) -> str:
        """How to reach the position after ``actions``."""
        header = record_text.Header(self.game, self.config, self.seed, self.deals)
        return f"This record leads there:\n\n{record_text.write(header, actions)}"


class Chooser:
    """Picks the actions of one match.

    An even choice seldom plays four cards at once, matches a rank or accepts an offer, so each
    match has its own leaning towards the first move, the longest, or an even choice of kind.
    """

    def __init__(self, setup: Setup) -> None:
        self._rng = random.Random(setup.choices)
        self._taken: Counter[int] = Counter()
        self._leanings = [self._rng.random() ** 4 for _ in range(4)]
        self._timeout_rate = self._rng.choice(_TIMEOUT_RATES)
        self._timeout = getattr(setup.game, "timeout_action", lambda: None)()

    def action(self, state: GameState) -> Any:
        self._taken[state.deal_number] += 1
        require(
            self._taken[state.deal_number] <= _MOST_ACTIONS and state.deal_number < _MOST_DEALS,
            f"A deal must end within {_MOST_ACTIONS:,} actions, and a match within "
            f"{_MOST_DEALS:,} deals. One with no limit must accept the host's end.",
        )
        game, luck = state.game, self._rng.random()
        if luck < _END_RATE and (end := end_if_due(state, _OPEN_MATCH_DEALS)) is not None:
            return end
        timed_out = luck > 1 - self._timeout_rate and self._timeout is not None
        if timed_out and game.why_illegal(state, self._timeout) is None:
            return self._timeout
        return self._move(game.legal_actions(state, random_mover(state, self._rng)))

    def _move(self, moves: Sequence[Any]) -> Any:
        rng = self._rng
        match rng.choices(("first", "longest", "kind", "even"), self._leanings)[0]:
            case "first":
                return moves[0]
            case "longest":
                return max(moves, key=lambda move: len(str(move)))
            case "kind":
                kind = rng.choice(list(dict.fromkeys(map(type, moves))))
                return rng.choice([move for move in moves if type(move) is kind])
        return rng.choice(moves)


def played_out(setup: Setup, reported_as: Setup | None = None) -> Record[Any, Any]:
    """A whole match. A failure shows the record of ``reported_as``, if that is given."""
    chooser, actions = Chooser(setup), list[Any]()
    with explained(lambda: (reported_as or setup).explain(actions)):
        record = Record.start(setup.game, setup.config, seed=setup.seed, deals=setup.deals)
        while not record.replay().is_over:
            actions.append(chooser.action(record.replay()))
            record = record.appended(actions[-1])
    return record


# The strategies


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
    part = testing_part(game)
    max_cards = draw(st.sampled_from(part.SHORT_HANDS if part else [None]))
    deal = deals(game, config, max_cards=max_cards)
    fixed = [draw(deal) for _ in range(draw(st.sampled_from(_FIXED_DEALS)))]
    while fixed and not _can_deal(game, config, fixed):
        fixed.pop()
    # Hypothesis often repeats a number, so all that it drew goes into the luck. A seed this
    # large is never a score or a seat, so it can be told if a view holds it.
    luck = random.Random(f"{draw(_LUCK)} {config!r} {fixed}")
    return Setup(game, config, luck.getrandbits(SEED_BITS), tuple(fixed), luck.getrandbits(64))


def _can_deal(game: AnyGame, config: object, fixed: Sequence[Hands]) -> bool:
    """A game may ask more of a deal than its sizes, such as enough cards for an exchange."""
    try:
        game.new_game(config, seed=0, deals=fixed)
    except ConfigError:
        return False
    return True


def records(
    game: Game[C, S, Any, A, Any, Any], config: ConfigSource[C] = None, /
) -> st.SearchStrategy[Record[S, A]]:
    """Whole matches, played to their end.

    ``config`` is a config or a strategy, and by default ``configs(game)``. The deals are of
    every shape, a seat that may move out of turn sometimes does, and the host sometimes sends
    ``timeout``.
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
