"""A President bot in ten lines, measured against random play."""

import random

from cardrules import arena, president
from cardrules.bots import random_bot


def thrifty(view: president.View, rng: random.Random) -> president.Move:
    """Shed the weakest cards, all of a rank at once, and pass only when there is no choice."""

    def cost(move: president.Move) -> tuple[int, int]:
        if isinstance(move, president.Pass):
            return (99, 0)
        ranks = [president.strength(card.rank, revolution=view.revolution) for card in move.cards]
        return (max(ranks), -len(ranks))

    return min(view.legal_actions, key=cost)


if __name__ == "__main__":
    print(arena.run(president, thrifty, against=random_bot, deals=100, seed=1))
