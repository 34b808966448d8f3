"""The engine's tables for King, filled to the end and copied into arrays."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs
import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from cardrules import king
from cardrules._core.bits import lowest_bit, set_bits
from cardrules._core.cards import SUITS
from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.memory import kept_by_config
from cardrules._core.options import refuse_other_options
from cardrules.encoding import _king as ids
from cardrules.fast._jit import inlined
from cardrules.king._internals import Prices
from cardrules.king._internals import _rules as rules
from cardrules.king._rulebook import HandRules, demanded_cards, rulebook_of

_WIDTH = 4
"""A row's demands are stored so many to a block. Spare places are 0, and so are passed over."""
_TRUMPED = rules.NO_CARD + 1
PAGE = _TRUMPED + len(SUITS) * rules.NO_CARD
"""The rows for one set of fallen suits, as :func:`row_of` numbers them."""
FALLEN = 1 << len(SUITS)
"""The pages of a kind whose rules read which suits have fallen."""
_MOST_ENTRIES = 1 << 21
_MOST_POINTS = 1 << 24
"""The most that a reward in float32 holds exactly."""

_WAYS = (*[(king.Direction.UP, trump) for trump in (*SUITS, None)], (king.Direction.DOWN, None))
"""The ways to play a festa, as ``encoding`` numbers them."""
_SUITS = [rules.suit_of(13 * number) for number in range(len(SUITS))]
_LISTS = {"by_trick": rules.TRICKS, "by_card": 52}
_KIND = np.dtype(
    [
        *[(name, np.int64, _LISTS.get(name, ())) for name in attrs.fields_dict(Prices)],
        ("needed", np.int64),  # As in the engine's table.
        ("first_row", np.int64),
        ("depth", np.int64),  # The most demands in any of its rows.
        ("reads_best", np.int64),
        ("reads_fallen", np.int64),
        ("contract", np.int64),  # This and the next two are as in ``encoding``.
        ("hearts", np.int64),
        ("king_forced", np.int64),
    ],
    align=True,
)


Page = dict[int, tuple[int, ...]]
"""The cards of each demand, by row."""


class Tables(NamedTuple):
    kinds: Any
    """A record for each kind of hand: some terms, or one way to play a festa. It has the fields
    of ``Prices``, so the functions that take prices take it too."""
    demands: NDArray[np.int64]
    """The cards of each demand: by block, and then ``_WIDTH`` places for each row."""
    scales: ids.Scales


@kept_by_config
def first_kinds(config: king.Config) -> Mapping[king.Contract | king.Terms, int]:
    """Where each contract's kinds of hand begin. A festa has one for each way to play it."""
    firsts, count = {}, 0
    for contract in dict.fromkeys(config.schedule):
        firsts[contract] = count
        count += len(_WAYS) if contract is king.Contract.FESTA else 1
    return firsts


@kept_by_config
def tables_of(config: king.Config) -> Tables:
    refuse_other_options(config, ids.OPTIONS, "cardrules.fast")
    rulebook = rulebook_of(config)
    kinds: list[tuple[Any, ...]] = []
    pages: list[Page] = []
    depth = _WIDTH
    for contract in first_kinds(config):
        ways = _WAYS if contract is king.Contract.FESTA else [(None, None)]
        tables = [rulebook.for_hand(contract, *way) for way in ways]
        _check_points(contract, tables[0].prices)
        # The ways of a festa share these three, so that lanes may differ in their trumps.
        books = [[_page(table, fallen) for fallen in range(FALLEN)] for table in tables]
        deepest = max(len(row) for book in books for page in book for row in page.values())
        reads_best = any(
            _reads_best(t, page) for t, book in zip(tables, books, strict=True) for page in book
        )
        reads_fallen = any(page != book[0] for book in books for page in book)
        for table, book in zip(tables, books, strict=True):
            layout = (table.needed, len(pages) * PAGE, deepest, reads_best, reads_fallen)
            kinds.append((*attrs.astuple(table.prices), *layout, *ids.codes_of(contract)))
            pages += book if reads_fallen else book[:1]
        depth = max(depth, deepest + -deepest % _WIDTH)
        _check_size(config, depth * len(pages) * PAGE)
    demands = np.zeros((len(pages), PAGE, depth), np.int64)
    for number, page in enumerate(pages):
        for row, masks in page.items():
            demands[number, row, : len(masks)] = masks
    blocks = np.stack([each.ravel() for each in np.split(demands, depth // _WIDTH, axis=2)])
    return Tables(np.array(kinds, _KIND), blocks, ids.scales_of(config))


def _page(table: HandRules, fallen: int) -> Page:
    page = {rules.NO_CARD: demanded_cards(table.duties(0, rules.NO_CARD, fallen))}
    for led in _SUITS:
        for best in set_bits(led | table.trumps):
            page[row_of(led, best)] = demanded_cards(table.duties(led, best, fallen))
    return page


def _reads_best(table: HandRules, page: Page) -> bool:
    """Whether the demands on a follower depend on which card is winning."""
    return any(
        len({page[row_of(led, best)] for best in set_bits(led | table.trumps)}) > 1
        for led in _SUITS
    )


def _check_points(contract: king.Contract | king.Terms, prices: Prices) -> None:
    if max(prices.gains, -prices.losses) > _MOST_POINTS:
        raise ConfigError(
            f"cardrules.fast cannot serve the terms {contract}, in which a seat can score beyond "
            f"±{_MOST_POINTS:,}. Lower the prices, or play with the Python engine."
        )


def _check_size(config: king.Config, entries: int) -> None:
    if entries > _MOST_ENTRIES:
        names = ", ".join(dict.fromkeys(map(rule_name, config.house_rules)))
        raise ConfigError(
            f"cardrules.fast cannot serve this schedule{names and f' with {names}'}: its table "
            f"would pass {_MOST_ENTRIES:,} entries. Play with the Python engine."
        )


@inlined
def page_of(kind: Any, gone: int) -> int:
    """The first row for a trick, given the cards of the tricks before it."""
    first: int = kind.first_row
    return first + PAGE * rules.suits_in(gone) if kind.reads_fallen else first


@inlined
def row_of(led: int, best: int) -> int:
    """A follower's row within a page. The leader's is ``NO_CARD``.

    Until the trick is trumped it is just the winning card, which a playout need not wait for.
    """
    return best if (led >> best) & 1 else _TRUMPED + len(SUITS) * lowest_bit(led) + best


@inlined
def playable(tables: Tables, row: int, cards: int, depth: int) -> int:
    """K20."""
    at = _WIDTH * row
    # LLVM would not unroll a loop over the first few demands, so that is done here.
    cards = rules.meeting(cards, _demand(tables, 0, at))
    if depth > 1:
        cards = rules.meeting(cards, _demand(tables, 0, at + 1))
        if depth > 2:
            cards = rules.meeting(cards, _demand(tables, 0, at + 2))
            for number in range(3, depth):
                cards = rules.meeting(
                    cards, _demand(tables, number // _WIDTH, at + number % _WIDTH)
                )
    return cards


@inlined
def _demand(tables: Tables, block: int, at: int) -> int:
    cards: int = tables.demands[uint64(block), uint64(at)]  # Unsigned, so not tested for < 0.
    return cards
