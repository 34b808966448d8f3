"""What JSON must know of President: which views, events and results can be."""

import sys
from enum import StrEnum
from typing import Any

from cardrules import president
from cardrules._core.cards import DECK, JOKERS, Card
from cardrules._core.positions import MOST_CARRIED, MOST_DEALS
from cardrules._core.stored_rules import rules_for
from cardrules._json.bounds import Bounds, check_winners, require
from cardrules.president import Title

DETAIL_TYPES = {"stand_ins": tuple[Card, ...]}
"""What the details of a refusal hold, by name, besides those that all games share."""
MORE_CODES = tuple(
    code
    for rule in rules_for(president.rules.Rule, ()).values()
    for member in vars(sys.modules[rule.__module__]).values()
    if isinstance(member, type) and issubclass(member, StrEnum)
    for code in member
    if member.__module__ == rule.__module__
)
"""The codes that our house rules refuse with, each of which is declared in its rule's file."""

_PLAYERS = range(3, 9)
_EXCHANGE_SIZES = range(1, 4)


def bounds(value: Any) -> Bounds:
    config = getattr(value, "config", None)
    counts = {"place": range(_PLAYERS[-1]), "count": range(1, 7)}
    if config is None:
        return Bounds(_PLAYERS, MOST_DEALS, None, frozenset((*DECK, *JOKERS)), counts, _check)
    widest = max(map(abs, config.points or [config.players]))
    rounds_begun = min(abs(value.deal_number), MOST_DEALS) + 1
    return Bounds(
        players=range(config.players, config.players + 1),
        deals=config.rounds or MOST_DEALS,
        points=MOST_CARRIED + widest * rounds_begun,
        cards=frozenset((*DECK, *JOKERS[: config.jokers])),
        counts=counts,
        check=_check,
    )


def _check(value: object) -> None:
    match value:
        case president.View():
            _check_exchanges(value)
        case president.Result():
            _check_result(value)
        case president.Dealt():
            sizes = value.hand_sizes
            require(sum(sizes) <= len(DECK) + len(JOKERS), "hand_sizes", "No pack has so many.")
            seen = zip(value.hands, sizes, strict=True)
            agree = all(hand is None or len(hand) == size for hand, size in seen)
            require(agree, "hand_sizes", "These are not the sizes of the hands.")
        case president.Exchanged():
            require(value.count in _EXCHANGE_SIZES, "count", "An exchange is of 1 to 3 cards.")
            require(value.giver != value.receiver, "receiver", "The giver is the same seat.")
            agree = value.cards is None or len(value.cards) == value.count
            require(agree, "count", "This is not the number of the cards.")
        case president.Played():
            require(value.cards, "cards", "A play has at least one card.")
        case president.WentOut():
            agree = (value.place == 0) == (value.title is Title.PRESIDENT)
            require(agree, "title", "The president, and no other, has the first place.")
        case president.Scored():
            agree = len(value.totals) == len(value.result.scores)
            require(agree, "totals", "The result is of a table of another size.")
        case president.MatchEnded():
            check_winners(value.scores, value.winners)


def _check_exchanges(view: president.View) -> None:
    """P27. The count of the deals that fit a view grows steeply with its exchanges."""
    ranking = view.previous_ranking
    sizes = view.config.exchange[: len(ranking) // 2]
    due = {(ranking[-1 - i], ranking[i], size, True) for i, size in enumerate(sizes)}
    due |= {(high, low, size, False) for low, high, size, _ in due}
    made = [(each.giver, each.receiver, each.count, each.forced) for each in view.exchanges]
    agree = due.issuperset(made) and len(set(made)) == len(made)
    require(agree, "exchanges", "These do not follow from the config and previous_ranking.")


def _check_result(result: president.Result) -> None:
    titles = [result.titles[seat] for seat in result.ranking]
    in_order = titles == sorted(titles, key=list(Title).index)
    has_ends = titles.count(Title.PRESIDENT) == titles.count(Title.SCUM) == 1
    require(in_order and has_ends, "titles", "These do not follow from the ranking.")
    from_bottom = result.ranking[:0:-1][: len(result.penalised)]
    require(result.penalised == from_bottom, "penalised", "These are not last in the ranking.")
