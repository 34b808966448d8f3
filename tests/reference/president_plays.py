"""President's plays and house rules, as literally as they are worded. Cards are text here."""

import functools
from itertools import combinations
from typing import NamedTuple

USUAL_ORDER = "3456789TJQKA2"
ACE_HIGH = "23456789TJQKA"
JOKERS = ["Xr", "Xb"]


def weakest_first(cards, order=USUAL_ORDER):
    def place(card):
        return (13, JOKERS.index(card)) if card in JOKERS else (order.index(card[0]), card[1])

    return sorted(cards, key=place)


class Play(NamedTuple):
    """Built from words such as ``5h 6h Xr=4h``, in which every joker that can is named."""

    normal: str
    words: list
    cards: list
    stand_ins: list
    jokers: int
    ranks: list
    suits: set

    @classmethod
    @functools.cache
    def of(cls, normal, *words):
        cards = [word[:2] for word in words]
        faces = [word[-2:] for word in words if word not in JOKERS]
        ranks = sorted({face[0] for face in faces}, key=normal.index)
        stand_ins = [word[3:] for word in words if "=" in word]
        jokers = sum(card in JOKERS for card in cards)
        return cls(normal, words, cards, stand_ins, jokers, ranks, {face[1] for face in faces})

    @property
    def is_set(self):
        return len(self.ranks) <= 1

    @property
    def is_sequence(self):
        in_a_row = "".join(self.ranks) in self.normal and len(self.suits) == 1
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


def groups_of(cards, sizes):
    """Each different way to take so many of the cards."""
    return [list(group) for n in sizes for group in dict.fromkeys(combinations(cards, n))]


@functools.lru_cache(maxsize=100)
def candidates(hand, normal):
    """The words of every set and sequence in a hand, whether or not the options allow it."""
    return [_words(*parts) for parts in _candidates(weakest_first(hand), normal)]


def _candidates(hand, normal):
    """Each one's own cards, its jokers, and what they stand for."""
    jokers = [card for card in hand if card in JOKERS]
    wilds = groups_of(jokers, range(1, 5))
    ranks = [[rank + suit for suit in "cdhs"] for rank in normal]
    for four in ranks:
        for cards in groups_of([card for card in hand if card in four], range(1, 9)):
            yield cards, [], []
            free = [card for card in four if card not in cards]
            for wild in wilds:
                for stand_ins in combinations(free, min(len(wild), len(free))):
                    yield cards, wild, stand_ins
    yield from (([], wild, []) for wild in wilds)
    for suit in zip(*ranks, strict=True):
        lacking = [card not in hand for card in suit]
        for start, stop in combinations(range(14), 2):
            row = suit[start:stop]
            if len(row) < 3 or sum(lacking[start:stop]) > min(len(jokers), 2):
                continue
            for wild in groups_of(jokers, range(3)):
                for stand_ins in combinations(row, len(wild)):
                    cards = [card for card in row if card not in stand_ins]
                    if set(cards) <= set(hand):
                        yield cards, wild, stand_ins


def _words(cards, jokers, stand_ins):
    """An action knows no config, so its text keeps the usual order (P33)."""
    named = [f"{a}={b}" for a, b in zip(jokers, weakest_first(stand_ins), strict=False)]
    return " ".join(weakest_first(cards) + named + jokers[len(named) :])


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
        case "SevensCap" if "seven" in marks and play.rank in play.normal[9:]:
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
        case "RankSkips" if play.is_set_of(str(rule.rank)):
            return ["skip"] * min(len(play.cards), 8)
        case "RankHandsOn" if play.is_set_of(str(rule.rank)):
            return ["hand_on"] * len(play.cards)
        case "RankDiscards" if play.is_set_of(str(rule.rank)):
            return ["discard"] * len(play.cards)
        case "RankChangesDirection" if play.is_set_of(str(rule.rank)):
            return ["change direction"]
        case "SixesShed" if "6" in play.ranks:
            return ["discard", "hand_on", "hand_on", "change direction"]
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
