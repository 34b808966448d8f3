"""The four steps of dealing, and the base of the models. Cards are text here."""

import hashlib
import math


def deal(seed, number, players, jokers=0, decks=1, hand_size=None):
    deck = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"] * decks
    deck += ["Xr", "Xb", "Xr", "Xb"][:jokers]
    endings = ["", ":1", ":2", ":3"][: math.ceil(len(deck) / 32) if len(deck) > 64 else 1]
    texts = [f"cardrules:{seed}:{number}{ending}" for ending in endings]
    n = int("".join(hashlib.sha512(text.encode()).hexdigest() for text in texts), 16)
    for i in reversed(range(1, len(deck))):
        j, n = n % (i + 1), n // (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    hands = [[] for _ in range(players)]
    for i, card in enumerate(deck):
        hands[(number + i) % players].append(card)
    return [hand[:hand_size] for hand in hands]


class Model:
    """What both models share. Actions are text, and events are tuples of a name and fields."""

    def __init__(self, config, players, seed, deals):
        self.config, self.seats, self.seed, self.deals = config, range(players), seed, deals
        self.deal_number, self.scores, self.winners = 0, [0] * players, []
        self.events = []
        self.reached = set()
        self.engines_pick = None  # The play that it made, for where the rules leave it a choice.

    def fresh_hands(self, **pack):
        if self.deal_number < len(self.deals):
            return [list(map(str, hand)) for hand in self.deals[self.deal_number]]
        return deal(self.seed, self.deal_number, len(self.seats), **pack)

    def after(self, seat):
        """Every seat, clockwise from the next one and ending with this one."""
        return [(seat + 1 + step) % len(self.seats) for step in self.seats]

    def movers(self):
        """The seats that might have a move."""
        return self.to_act()

    def legal_moves(self, seat):
        return [text for text in self.tries(seat) if self.refusal(text) is None]

    def tell(self, *event):
        self.events.append(list(event))

    def note(self, rule, applies=True):
        """Record that a rare rule came into play."""
        if applies:
            self.reached.add(rule)

    def add_scores(self, result):
        self.scores = [a + b for a, b in zip(self.scores, result["scores"], strict=True)]
        self.tell("Scored", result, self.scores)

    def abandon(self):
        self.tell("Abandoned")
        self.end_match()

    def end_match(self):
        self.phase = "over"
        self.winners = [seat for seat in self.seats if self.scores[seat] == max(self.scores)]
        self.note("a shared win", len(self.winners) > 1)
        self.tell("MatchEnded", self.scores, self.winners)


def in_deck_order(cards):
    return sorted(
        cards, key=lambda card: ("cdhsrb".index(card[1]), "23456789TJQKAX".index(card[0]))
    )
