"""The engine's duties and prices under one config, worked out to the end and copied into arrays."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_type_hints

import attrs
import numpy as np
from numpy.typing import NDArray

from cardrules._core.bits import lowest_bit, set_bits
from cardrules._core.cards import SUITS, Suit
from cardrules._core.errors import ConfigError
from cardrules._core.house_rules import rule_name
from cardrules._core.memory import kept_by_config
from cardrules.fast._jit import inlined
from cardrules.fast._policy import weights_of
from cardrules.king import _arithmetic as rules
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Prices, Terms, has_trumps
from cardrules.king._moves import WAYS
from cardrules.king._offer import Direction
from cardrules.king._parts import heuristic
from cardrules.king._parts.action_ids import choices_in, refuse_unserved
from cardrules.king._parts.arrays import codes_of
from cardrules.king._parts.heuristic.character import Character, character_of
from cardrules.king._parts.heuristic.choice import Option, options_of
from cardrules.king._rulebook import HandRules, demanded_cards, rulebook_of

_TRUMPED = rules.NO_CARD + 1
PAGE = _TRUMPED + len(SUITS) * rules.NO_CARD
"""The rows for one set of fallen suits, as :func:`row_of` numbers them."""
FALLEN = 1 << len(SUITS)
"""The pages of a kind whose rules read which suits have fallen."""
_MOST_ENTRIES = 1 << 21
_MOST_POINTS = 1 << 24
"""The most that a reward in float32 holds exactly."""
MOST_CHOICES = 63
"""The most choices in a config, and the most hands in a free order: the bits of a mask."""

_SUITS = [rules.suit_of(13 * number) for number in range(len(SUITS))]
_LISTS = {"by_trick": rules.TRICKS, "by_card": 52}
_PRICES = [(name, np.int64, _LISTS.get(name, ())) for name in attrs.fields_dict(Prices)]
_KIND = np.dtype(
    [
        *_PRICES,
        ("needed", np.int64),  # As in the engine's table.
        ("first_row", np.int64),
        ("depth", np.int64),  # The most demands in any of its rows.
        ("reads_best", np.int64),
        ("reads_fallen", np.int64),
        ("contract", np.int64),  # This and the next two are as in ``encoding``.
        ("hearts", np.int64),
        ("king_forced", np.int64),
        ("namings", np.int64),  # The choices that name its trumps, as a mask, or 0.
        ("character", [(name, np.int64) for name in Character._fields]),
    ],
    align=True,
)
_OPTION = np.dtype(
    [
        ("prices", _PRICES),
        *list(get_type_hints(Option).items())[1:],
        ("entries", np.int64),  # The entries of the schedule that it can use up, as a mask.
        ("way", np.int64),  # Counted from the first kind of its contract.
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
    """By row, the cards of each demand in order. Spare places are 0, and so are passed over."""
    options: Any
    """A record for each choice, in the order of their ids. It has the fields of ``Option``."""
    schedule: NDArray[np.int64]
    """The first kind of each entry."""
    weights: NDArray[np.int8]
    """Those of the heuristic's network."""


@kept_by_config
def first_kinds(config: Config) -> Mapping[Contract | Terms, int]:
    """Where each contract's kinds of hand begin. It has one for each way to play it."""
    firsts, count = {}, 0
    for contract in dict.fromkeys(config.schedule):
        firsts[contract] = count
        count += len(_ways(contract))
    return firsts


def _ways(contract: Contract | Terms) -> Sequence[tuple[Direction | None, Suit | None]]:
    """The directions and trumps that it could be played with, as ``action_ids`` numbers them."""
    if contract is Contract.FESTA:
        return WAYS
    return [(None, trump) for trump in (*SUITS * has_trumps(contract), None)]


@kept_by_config
def tables_of(config: Config) -> Tables:
    refuse_unserved(config, "cardrules.fast")
    _check_choices(config)
    rulebook, depth = rulebook_of(config), 1
    kinds: list[tuple[Any, ...]] = []
    pages: list[Page] = []
    for contract in first_kinds(config):
        namings = _named(contract, [name for name, _ in choices_in(config)]) * has_trumps(contract)
        for way in _ways(contract):
            table = rulebook.for_hand(contract, *way)
            _check_points(contract, table.prices)
            book = [_page(table, fallen) for fallen in range(FALLEN)]
            deepest = max(len(row) for page in book for row in page.values())
            reads_best = any(_reads_best(table, page) for page in book)
            reads_fallen = any(page != book[0] for page in book)
            layout = (table.needed, len(pages) * PAGE, deepest, reads_best, reads_fallen)
            kinds.append(
                (
                    *attrs.astuple(table.prices),
                    *layout,
                    *codes_of(contract),
                    namings,
                    character_of(table),
                )
            )
            pages += book if reads_fallen else book[:1]
            depth = max(depth, deepest)
            _check_size(config, depth * len(pages) * PAGE)
    demands = np.zeros((len(pages), PAGE, depth), np.int64)
    for number, page in enumerate(pages):
        for row, masks in page.items():
            demands[number, row, : len(masks)] = masks
    return Tables(
        kinds=np.array(kinds, _KIND),
        demands=demands.reshape(-1, depth),
        options=_options(config),
        schedule=np.array([first_kinds(config)[it] for it in config.schedule], np.int64),
        weights=weights_of(heuristic.__name__),
    )


def _options(config: Config) -> Any:
    pool, records = config.schedule * config.free_order, []
    for (name, trump), option in zip(choices_in(config), options_of(config), strict=True):
        contract = next(it for it in config.schedule if str(it) == name)
        way = _ways(contract).index((None, trump)) if has_trumps(contract) else 0
        records.append((attrs.astuple(option.prices), *option[1:], _named(name, pool), way))
    return np.array(records, _OPTION)


def _named(name: object, contracts: Sequence[object]) -> int:
    """The places that have a name, as a mask."""
    return sum([1 << place for place, each in enumerate(contracts) if str(each) == str(name)])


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


def _check_choices(config: Config) -> None:
    if max(len(choices_in(config)), len(config.schedule) * config.free_order) > MOST_CHOICES:
        raise ConfigError(
            f"cardrules.fast cannot serve a schedule with more than {MOST_CHOICES} choices of "
            "contract and trumps, or with more hands than that under free_order. Shorten it, or "
            "play with the Python engine."
        )


def _check_points(contract: Contract | Terms, prices: Prices) -> None:
    if max(prices.gains, -prices.losses) > _MOST_POINTS:
        raise ConfigError(
            f"cardrules.fast cannot serve the terms {contract}, in which a seat can score beyond "
            f"±{_MOST_POINTS:,}. Lower the prices, or play with the Python engine."
        )


def _check_size(config: Config, entries: int) -> None:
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

    Until the trick is trumped it is just the winning card.
    """
    return best if (led >> best) & 1 else _TRUMPED + len(SUITS) * lowest_bit(led) + best
