"""Pick a card in King by playouts with a policy of your own. Needs the extra ``fast``."""

import random

import numba

from cardrules import bots, king


@numba.njit()
def lowest_card(turn: bots.KingTurn) -> int:
    """Play the lowest legal card. A card's id is 13 * suit + rank."""
    for rank in range(13):
        for card in range(rank, 52, 13):
            if (turn.legal >> card) & 1:
                return card
    return -1


if __name__ == "__main__":
    state = king.new_game(king.Config(schedule=["no_queens"]), seed=7)
    seat = state.to_act[0]
    means = bots.mean_scores(king.view(state, seat), random.Random(0), rollout=lowest_card)
    for move, scores in means.items():
        print(f"{move}: {scores[seat]:.1f}")
    print("Best:", max(means, key=lambda move: means[move][seat]))
