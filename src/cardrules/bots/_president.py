"""The heuristic in President."""

from cardrules import president


def choose(view: president.View) -> president.Move:
    def cost(move: president.Move) -> float:
        if isinstance(move, president.Pass):
            return 20
        ranks = [card.rank for card in move.cards]
        left = sum(card.rank in ranks for card in view.hand) - len(ranks)
        return sum(president.strength(r, revolution=view.revolution) for r in set(ranks)) + 6 * left

    return min(view.legal_actions, key=cost)
