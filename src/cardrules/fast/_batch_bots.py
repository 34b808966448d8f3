"""The seats of a batch that bots play. No other file of ``fast`` knows of ``cardrules.bots``."""

import functools
import importlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from cardrules._core.dealing import in_order
from cardrules._core.errors import ConfigError, shown
from cardrules.bots import Bot, heuristic_bot, random_bot
from cardrules.fast._batch_kernels import Step, moves
from cardrules.fast._games import Games, Row, position_at, sheet_at
from cardrules.fast._jit import compiled, inlined
from cardrules.fast._rng import any_bit


class BotSeats(NamedTuple):
    """Sets of seats, as masks."""

    heuristic: int
    random: int


def bot_seats(bots: Iterable[Bot | None] | None, players: int) -> BotSeats:
    if bots is None:
        return BotSeats(0, 0)
    given = tuple(bots) if in_order(bots) else ()
    if len(given) != players:
        raise ConfigError(
            f"bots takes a list of {players}, with a bot or None for each seat, not {shown(bots)}."
        )
    for bot in given:
        if not any(bot is known for known in (None, heuristic_bot, random_bot)):
            raise ConfigError(
                f"A batch can seat heuristic_bot and random_bot, which are compiled, not "
                f"{getattr(bot, '__name__', None) or shown(bot)}."
            )
    if None not in given:
        raise ConfigError("bots must have None for at least one seat, which step then plays.")
    return BotSeats(
        heuristic=sum(1 << seat for seat, bot in enumerate(given) if bot is heuristic_bot),
        random=sum(1 << seat for seat, bot in enumerate(given) if bot is random_bot),
    )


class BotKernels(NamedTuple):
    advise: Callable[..., None]
    play: Callable[..., None]


@functools.cache
def bot_kernels(name: str, deal: Any, match: Any) -> BotKernels:
    policy = importlib.import_module(f"cardrules.bots._compiled_{name}")
    _, make = moves(deal, match)

    @inlined
    def choose(games: Games, game: int) -> int:
        voids = match.voids(sheet_at(games, game))
        move: int = policy.choose(position_at(games, game), games.tables, voids)
        return move

    def advise(games: Games, ids: Row) -> None:
        for game in range(len(ids)):
            ids[game] = choose(games, game)

    def play(games: Games, chosen: Row, bots: BotSeats, done: Step) -> None:
        """The bots move in each chosen game, until another seat is to act or the match ends."""
        for game in chosen:
            p = position_at(games, game)
            while not done.match_ended[game] and ((bots.heuristic | bots.random) >> p.seat) & 1:
                if (bots.heuristic >> p.seat) & 1:
                    move = choose(games, game)
                else:
                    plays = games.plays[game]
                    move = any_bit(p, plays) if plays else match.any_call(p)
                make(games, game, move, done)

    return BotKernels(compiled(advise), compiled(play))
