"""Small positions under any options and rules, and a search that knows no short cuts."""

import random

from cardrules import DECK, JOKERS, president
from tests.president.house_matches import any_config


def has_ended(state, root):
    return state.is_over or state.deal_number != root.deal_number


def deal_scores(state, root):
    return state.results[len(root.results)].scores


def naive(state, root, against=None):
    """The scores and the line, from every legal move. ``max`` keeps the first among equals."""
    if has_ended(state, root):
        return deal_scores(state, root), ()
    game, (to_act,), players = state.game, state.to_act, len(state.scores)
    waiting = []
    for seat in [(to_act - back) % players for back in range(players)]:  # The last to be asked.
        ends = []
        for move in game.legal_actions(state, seat):
            scores, line = naive(game.apply(state, move), root, against)
            ends.append((scores, (move, *line)))
        whose, sign = (seat, 1) if against in (None, seat) else (against, -1)
        waiting = [max(ends + waiting, key=lambda end: sign * end[0][whose])]
    return waiting[0]


def ending(game, config, seed, cards):
    """Random play until so many cards are left. A move that would end the deal starts it again."""
    rng = random.Random(seed)
    state = root = game.new_game(config, seed=seed)
    while sum(map(len, state.hands)) > cards:
        state = game.apply(state, rng.choice(game.legal_actions(state)))
        if has_ended(state, root):
            state = game.new_game(config, seed=rng.getrandbits(32))
    return state


def small_president_deal(seed, cards=8, **fixed):
    """A few close cards, so that sets, sequences and jokers come into play."""
    rng = random.Random(seed)
    config = any_config(rng, **{"players": rng.choice([3, 3, 4]), "mode": "classic"} | fixed)
    ranks, suits = rng.choice([("345", "cdhs"), ("4567", "hs"), ("789TJ", "cs"), ("KA23", "dhs")])
    pack = [card for card in DECK if str(card.rank) in ranks and card.suit[0] in suits]
    dealt = rng.sample(pack + list(JOKERS[: config.jokers]), cards)
    hands = [dealt[seat :: config.players] for seat in range(config.players)]
    return president.new_game(config, seed=seed, deals=[hands])
