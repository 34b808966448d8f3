"""P23 to P25 and the house rules of P30, as literally as they are worded. Cards are text here."""

import functools
from itertools import combinations
from typing import NamedTuple

NORMAL_ORDER = "3456789TJQKA2"
JOKERS = ["Xr", "Xb"]


def weakest_first(cards, order=NORMAL_ORDER):
    def place(card):
        return (13, JOKERS.index(card)) if card in JOKERS else (order.index(card[0]), card[1])

    return sorted(cards, key=place)


class Play(NamedTuple):
    """Built from words such as ``5h 6h Xr=4h``, in which every joker that can is named."""

    words: list
    cards: list
    stand_ins: list
    jokers: int
    ranks: list
    suits: set

    @classmethod
    @functools.cache
    def of(cls, *words):
        cards = [word[:2] for word in words]
        faces = [word[-2:] for word in words if word not in JOKERS]
        ranks = sorted({face[0] for face in faces}, key=NORMAL_ORDER.index)
        stand_ins = [word[3:] for word in words if "=" in word]
        jokers = sum(card in JOKERS for card in cards)
        return cls(words, cards, stand_ins, jokers, ranks, {face[1] for face in faces})

    @property
    def is_set(self):
        return len(self.ranks) <= 1

    @property
    def is_sequence(self):
        in_a_row = "".join(self.ranks) in NORMAL_ORDER and len(self.suits) == 1
        return in_a_row and len(self.ranks) == len(self.cards) >= 3

    @property
    def is_wild(self):
        return 0 < self.jokers < len(self.cards)

    @property
    def rank(self):
        """A set's rank or a sequence's lowest, and X for jokers alone."""
        return self.ranks[0] if self.ranks else "X"

    def is_set_of(self, rank):
        return self.is_set and self.rank == rank


@functools.lru_cache(maxsize=100)
def candidates(hand):
    """The words of every set and sequence in a hand, whether or not the options allow it."""
    return [" ".join(words) for words in _candidates(hand)]


def _candidates(hand):
    jokers = [card for card in JOKERS if card in hand]
    wilds = [list(some) for n in (1, 2) for some in combinations(jokers, n)]
    ranks = [[rank + suit for suit in "cdhs"] for rank in NORMAL_ORDER]
    for four in ranks:
        held = [card for card in four if card in hand]
        for cards in (list(cards) for n in (1, 2, 3, 4) for cards in combinations(held, n)):
            yield cards
            free = [card for card in four if card not in cards]
            for wild in wilds:
                for stand_ins in combinations(free, min(len(wild), len(free))):
                    yield cards + _named(wild, stand_ins) + wild[len(stand_ins) :]
    yield from wilds
    for suit in zip(*ranks, strict=True):
        lacking = [card not in hand for card in suit]
        for start, stop in combinations(range(14), 2):
            row = suit[start:stop]
            if len(row) < 3 or sum(lacking[start:stop]) > len(jokers):
                continue
            for wild in [[], *wilds]:
                for stand_ins in combinations(row, len(wild)):
                    cards = [card for card in row if card not in stand_ins]
                    if set(cards) <= set(hand):
                        yield cards + _named(wild, stand_ins)


def _named(jokers, stand_ins):
    return [f"{joker}={card}" for joker, card in zip(jokers, stand_ins, strict=False)]


def _spade_three(top, play):
    return top.cards in (["Xr"], ["Xb"]) and play.cards == ["3s"]


def allows(rule, order, top, play):
    match type(rule).__name__:
        case "TwoBeatsMore":
            more = len(top.cards) - len(play.cards)
            other_rank = top.is_set and top.rank not in (order[-1], "X")
            is_larger = more > 0 if rule.any_count else more == 1
            return play.is_set_of(order[-1]) and other_rank and is_larger
        case "JokerBeatsAll":
            return play.cards in (["Xr"], ["Xb"])
        case "SpadeThree":
            return _spade_three(top, play)
    return False


def refusal(rule, marks, top, play):
    match type(rule).__name__:
        case "SuitLock" if "suit_lock" in marks and play.suits and play.suits != top.suits:
            return "suit_locked"
        case "SequencesMustClear" if play.is_sequence and set(play.ranks) & set(top.ranks):
            return "must_clear"
        case "SevensCap" if "seven" in marks and play.rank in "QKA2":
            return "capped"
    return None


def effects(rule, top, play):
    """Words for what the rule makes of a play. ``top`` is ``None`` for the opener."""
    match type(rule).__name__:
        case "RankCloses" if str(rule.rank) in play.ranks and (play.is_set or rule.in_sequences):
            return ["close"]
        case "RankReverses" if play.is_set_of(str(rule.rank)):
            return ["reverse the trick"]
        case "MatchSkips" if top and top.is_set and play.is_set_of(top.rank):
            return ["skip"]
        case "JokerBeatsAll" if play.cards in (["Xr"], ["Xb"]):
            return ["close"]
        case "SpadeThree" if top and _spade_three(top, play):
            return ["close"]
        case "SuitLock" if top and play.suits and play.suits == top.suits:
            return ["mark suit_lock"]
        case "SequenceRevolution" if play.is_sequence and len(play.cards) >= rule.length:
            return ["reverse the round"]
        case "SevensCap" if "7" in play.ranks:
            return ["mark seven"]
        case "FivesSkip" if play.is_set_of("5"):
            return ["skip"] * len(play.cards)
        case "EvensBind" if play.rank in "468TX":
            return ["bind"]
        case "NinesTurnTwice" if "9" in play.ranks:
            return ["reverse the round", "reverse the trick"]
    return []


def fouls(rule, order, play):
    if type(rule).__name__ != "ForbiddenFinish":
        return False
    forbidden = [*map(str, rule.ranks), *[order[-1]] * rule.strongest]
    return bool(set(forbidden) & set(play.ranks) or (rule.jokers and play.jokers))
