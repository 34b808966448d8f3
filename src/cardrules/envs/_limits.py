"""The bounds that OpenSpiel wants to know before a game starts."""

import attrs

from cardrules import king, president
from cardrules._core.cards import DECK
from cardrules.envs._games import Config
from cardrules.king import _rules as king_rules
from cardrules.king._scoring import _IN_A_HAND
from cardrules.president import _rules as president_rules


@attrs.frozen
class Limits:
    deals: int
    least: int
    """The lowest total of one seat."""
    most: int
    total: int
    """What all seats' totals add up to."""
    moves: int
    chance_nodes: int


def limits_of(config: Config) -> Limits:
    if isinstance(config, king.Config):
        hands = [attrs.astuple(_of_hand(contract, config)) for contract in config.schedule]
        return Limits(*map(sum, zip(*hands, strict=True)))
    assert config.rounds is not None
    players = config.players
    points = [president_rules.points(players, place) for place in range(players)]
    # At worst each card is played alone, and every seat passes on it.
    moves = president_rules.exchanges(players) + len(DECK) * (1 + players)
    chance_nodes = len(DECK) + moves * (config.mode is president.Mode.QUICK)
    of_round = (1, min(points), max(points), sum(points), moves, chance_nodes)
    return Limits(*[config.rounds * each for each in of_round])


def _of_hand(contract: king.Contract, config: king.Config) -> Limits:
    takes_all = (_IN_A_HAND[contract][0], 0, 0, 0)
    if contract is king.Contract.FESTA:
        # The widest swing: the buyer of the dearest offer down takes every trick.
        sale = king.Sale(owner=1, buyer=0, tricks=config.max_bid, direction="down")
        scores = king.score_hand(contract, takes_all, sale=sale)
        # Each offer is bid and equalled, three seats pass, then counter, answer and declaration.
        talk = 2 * len(king.Direction) * config.max_bid + (king_rules.SEATS - 1) + 3
    else:
        scores, talk = king.score_hand(contract, takes_all), 0
    return Limits(1, min(scores), max(scores), sum(scores), len(DECK) + talk, len(DECK))
