"""The part ``heuristic``: the rules of thumb that ``heuristic_bot`` plays by."""

from cardrules import Card, Rank

from . import rules
from .model import Play, View


def choose(view: View) -> Play:
    """Lead an ace, feed a partner who is winning, win cheaply, or else throw the least."""
    trick, trump = view.trick, view.trump_card.suit
    moves = {move.card: move for move in view.legal_actions}

    def cost(card: Card) -> tuple[bool, int]:
        return card.suit is trump, rules.strength(card)

    cards = sorted(moves, key=cost)
    plain = [card for card in cards if card.suit is not trump]
    if not trick:
        aces = [card for card in plain if card.rank is Rank.ACE]
        return moves[(aces or cards)[0]]
    if len(trick) >= 2 and rules.winning_card(trick, trump) == trick[-2]:
        return moves[plain[-1] if plain else cards[0]]
    winning = [card for card in cards if rules.winning_card([*trick, card], trump) == card]
    return moves[(winning or cards)[0]]
