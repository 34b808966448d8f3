"""King, as slow and as literal as it can be: rules K1 to K24 with none of the engine."""

import math
from types import SimpleNamespace

from tests.helpers import plain
from tests.reference.base import Model, in_deck_order

ORDER = "23456789TJQKA"
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
DECK = [rank + suit for suit in SUITS for rank in ORDER]


def terms(trick=0, cards=(), tricks=(), hearts="free", king_forced=False, trumps=False):
    prices = {"trick": trick, "cards": dict(cards), "tricks": dict(tricks)}
    return SimpleNamespace(**prices, hearts=hearts, king_forced=king_forced, trumps=trumps)


NEGATIVE_HANDS = {
    "no_tricks": terms(trick=-20),
    "no_hearts": terms(cards={card: -20 for card in DECK if card[1] == "h"}, hearts="last"),
    "no_queens": terms(cards={card: -50 for card in DECK if card[0] == "Q"}),
    "no_men": terms(cards={card: -30 for card in DECK if card[0] in "KJ"}),
    "no_king": terms(cards={"Kh": -160}, hearts="last", king_forced=True),
    "last_two": terms(tricks={12: -90, 13: -90}),
}
VERBS = {
    "choose": ("choose",),
    "auction": ("bid", "pass"),
    "offer": ("accept", "refuse", "counter"),
    "counter": ("accept", "refuse"),
    "declare": ("declare",),
    "play": ("play",),
}


def terms_of(entry):
    """Nothing scores in the terms of a festa, or of a contract that is not yet chosen."""
    if entry is None or isinstance(entry, str):
        return NEGATIVE_HANDS.get(entry, terms())
    cards = {str(card): points for card, points in entry.cards.items()}
    return terms(entry.trick, cards, entry.tricks, entry.hearts, entry.king_forced, entry.trumps)


def total(entry):
    """What a hand hands out."""
    if entry == "festa":
        return 325
    prices = terms_of(entry)
    return 13 * prices.trick + sum(prices.cards.values()) + sum(prices.tricks.values())


def worth(tricks, direction):
    return int(tricks) * {"up": 25, "down": 75}[direction]


class King(Model):
    def __init__(self, config, seed, deals):
        super().__init__(config, 4, seed, deals)
        self.dealer = config.first_dealer
        self.remaining, self.choices = list(config.schedule), []
        self.begin_hand()

    def begin_hand(self):
        self.hands = self.fresh_hands()
        self.previous = [entry for _, entry in self.choices]
        self.set_contract(None if self.config.free_order else self.remaining.pop(0))
        self.fallen, self.earned = set(), [0] * 4
        self.first = self.dealer if self.config.dealer_leads else self.after(self.dealer)[0]
        self.trick, self.last_trick, self.won, self.taken = [], [], [0] * 4, [0] * 4
        self.bidders, self.bids = self.after(self.first)[:3], []
        self.high_bid = self.counter = self.sale = self.declared = self.trump = self.way = None
        if self.config.free_order or self.terms.trumps:
            self.phase, self.turn = "choose", self.first
        else:
            self.open_hand()
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, self.contract, self.dealer, self.first, dealt, None)

    def set_contract(self, entry):
        self.entry, self.terms = entry, terms_of(entry)
        self.contract, self.name, self.is_festa = plain(entry), str(entry), entry == "festa"

    def open_hand(self):
        self.phase = "auction" if self.is_festa else "play"
        self.turn = self.bidders[0] if self.is_festa else self.first

    def on_offer(self):
        return self.remaining if self.config.free_order else [self.entry]

    def entry_named(self, name):
        return next((entry for entry in self.on_offer() if str(entry) == name), None)

    def is_beyond_share(self, entry):
        """Whether the entry would take the first seat beyond its share (K23)."""
        schedule, is_positive = self.config.schedule, total(entry) > 0
        quarter = sum(total(each) > 0 for each in schedule) / 4
        turns = [n for n in range(len(schedule)) if (n - self.deal_number) % 4 == 0]
        share = math.ceil(quarter) if is_positive else len(turns) - math.floor(quarter)
        had = [total(each) > 0 for seat, each in self.choices if seat == self.first]
        return had.count(is_positive) + 1 > share

    def may_choose(self, entry):
        if not self.config.free_order or not self.is_beyond_share(entry):
            return True
        return all(map(self.is_beyond_share, self.remaining))

    def why_not_choose(self, name, suit=None):
        entry = self.entry_named(name)
        if entry is None:
            return "not_available"
        if not self.may_choose(entry):
            self.note(f"K23 the {'positive' if total(entry) > 0 else 'negative'} share is used")
            return "share_used"
        if suit and not terms_of(entry).trumps:
            return "no_trumps"
        if not suit and terms_of(entry).trumps and not self.config.allow_no_trump:
            return "trump_required"
        return None

    def choose(self, name, suit=None):
        entry = self.entry_named(name)
        if self.config.free_order:
            self.note("K23 every entry is beyond the share", self.is_beyond_share(entry))
            self.note("K23 the last entry is chosen", len(self.remaining) == 1)
            self.note("K23 a festa is chosen", entry == "festa")
            self.note("K23 one of two equal entries is chosen", self.remaining.count(entry) > 1)
            self.remaining.remove(entry)
            self.choices.append((self.first, entry))
        self.set_contract(entry)
        self.trump = suit
        self.note("K22 trumps are named in a fixed order", suit and not self.config.free_order)
        self.note("K22 no trumps are named", self.terms.trumps and not suit)
        self.tell("Chose", self.first, self.contract, suit)
        self.open_hand()

    def to_act(self):
        return [] if self.phase == "over" else [self.turn]

    def refusal(self, text):
        if self.phase == "over":
            return "game_over"
        if text in ("timeout", "abandon"):
            return None
        seat, verb, *rest = text.split()
        if int(seat) not in self.seats or (verb == "declare" and int(rest[-1]) not in self.seats):
            return "no_such_seat"
        if verb not in VERBS[self.phase]:
            return "wrong_phase"
        if int(seat) != self.turn:
            return "not_your_turn"
        if verb == "play":
            return self.why_not_play(rest[0], self.hands[self.turn])
        if verb == "choose":
            return self.why_not_choose(*rest)
        if "down" in rest and not self.config.allow_down:
            self.note(f"K24 no {verb} down")
            return "no_down"
        if verb in ("bid", "counter") and int(rest[0]) > self.config.max_bid:
            return "bid_too_high"
        if verb == "bid" and self.high_bid:
            lead = worth(*rest) - worth(*self.high_bid[1:])
            if lead < 0 or (lead == 0 and self.turn != self.bidders[0]):
                return "bid_too_low"
        if verb == "counter" and (int(rest[0]), rest[1]) == self.high_bid[1:]:
            return "same_offer"
        if verb == "declare" and self.sale and rest[0] != self.sale["direction"]:
            return "wrong_direction"
        if verb == "declare" and rest[1] == "notrump" and not self.config.allow_no_trump:
            return "trump_required"
        return None

    def why_not_play(self, card, hand):
        if card not in hand:
            return "card_not_held"
        for code, meets in self.demands():
            if any(map(meets, hand)):
                hand = list(filter(meets, hand))
            if card not in hand:
                if code == "must_play_king":
                    follows = card[1] == self.trick[0][1][1]
                    self.note(
                        "K7 a heart lead forces the king" if follows else "K7 a void forces it"
                    )
                return code
        return None

    def demands(self):
        """K20: each one's code, and a test of whether a card meets it."""
        terms, trump = self.terms, self.trump and self.trump[0]
        if not self.trick:
            shut = terms.hearts == "last" or (terms.hearts == "broken" and "h" not in self.fallen)
            self.note("K17 hearts are broken", terms.hearts == "broken" and not shut)
            if shut:
                yield "no_heart_lead", lambda card: card[1] != "h"
        else:
            led, best = self.trick[0][1][1], self.winning()[1]
            yield "must_follow_suit", lambda card: card[1] == led
            if terms.king_forced and (led != "h" or self.config.king_forced_on_hearts):
                yield "must_play_king", lambda card: card == "Kh"

        def costs(card):
            return terms.cards.get(card, 0) < 0

        def beats(card):
            return ORDER.index(card[0]) > ORDER.index(best[0])

        def is_below(card):
            self.note("K22 a costly card is below a trump", best[1] != led and beats(card))
            return best[1] != led or not beats(card)

        for name in [type(rule).__name__ for rule in self.config.house_rules]:
            if not self.trick:
                if name == "LeadFresh":
                    yield "lead_fresh", lambda card: card[1] not in self.fallen
            elif name == "MustTrump":
                yield "must_trump", lambda card: card[1] == trump
            elif name == "MustOvertrump":
                yield "must_overtrump", lambda card: card[1] == trump == best[1] and beats(card)
            elif name == "MustShed":
                yield "must_shed", lambda card: costs(card) and card[1] != led
            elif name == "MustDrop":
                yield "must_drop", lambda card: costs(card) and card[1] == led and is_below(card)
            elif name == "MustHead":
                yield "must_head", lambda card: card[1] == best[1] and beats(card)
            else:
                assert name == "LeadFresh", f"The model does not know {name}."

    def winning(self):
        trumps = [play for play in self.trick if SUITS[play[1][1]] == self.trump]
        followers = [play for play in self.trick if play[1][1] == self.trick[0][1][1]]
        return max(trumps or followers, key=lambda play: ORDER.index(play[1][0]))

    def tries(self, seat):
        """Every move that might be legal, in the order that legal_actions promises."""
        if self.phase == "play":
            return [f"{seat} play {card}" for card in in_deck_order(self.hands[seat])]
        if self.phase == "choose":
            names = dict.fromkeys(map(str, [*self.on_offer(), *self.config.schedule, "other"]))
            endings = [*(f" {suit}" for suit in SUITS.values()), ""]
            return [f"{seat} choose {name}{ending}" for name in names for ending in endings]
        offers = [f"{tricks} {way}" for way in ("up", "down") for tricks in range(1, 15)]
        ways = [*(f"up {suit}" for suit in SUITS.values()), "up notrump", "down"]
        moves = ["pass", "accept", "refuse"]
        moves += [f"{verb} {offer}" for verb in ("bid", "counter") for offer in offers]
        moves += [f"declare {way} lead {lead}" for way in ways for lead in range(-1, 5)]
        return [f"{seat} {move}" for move in moves]

    def apply(self, text):
        if text == "abandon":
            return self.abandon()
        if text == "timeout":
            self.note(f"K16 a timeout in {self.phase}")
            self.tell("TimedOut", self.turn)
            text = f"{self.turn} {self.move_on_timeout()}"
        _, verb, *rest = text.split()
        if verb == "play":
            self.play(self.turn, rest[0])
        elif verb == "choose":
            self.choose(*rest)
        elif verb in ("bid", "pass"):
            self.bids.append(text)
            self.speak(self.turn, rest)
        elif verb == "declare":
            self.declared, self.way = text, rest[0]
            self.trump = rest[1] if rest[1] in SUITS.values() else None
            self.note("K14 up with no trumps", rest[1] == "notrump")
            self.tell("Declared", self.turn, self.way, self.trump, int(rest[-1]))
            self.phase, self.turn = "play", int(rest[-1])
        else:
            self.note(f"K12 {verb} in {self.phase}")
            self.answer(self.turn, verb, rest)

    def move_on_timeout(self):
        hand = self.hands[self.turn]
        if self.phase == "play":
            legal = [card for card in hand if not self.why_not_play(card, hand)]
            return f"play {min(legal, key=lambda card: (ORDER.index(card[0]), card[1]))}"
        longest = SUITS[max(SUITS, key=[card[1] for card in hand].count)]
        if self.phase == "choose":
            entry = next(filter(self.may_choose, self.on_offer()))
            self.note("K23 a timeout passes over an entry", entry != self.on_offer()[0])
            self.note("K22 a timeout names trumps", terms_of(entry).trumps)
            return f"choose {entry} {longest if terms_of(entry).trumps else ''}"
        if self.phase != "declare":
            return "pass" if self.phase == "auction" else "refuse"
        if not self.config.allow_down or (self.sale and self.sale["direction"] == "up"):
            self.note("K24 a timeout declares up", not self.sale)
            return f"declare up {longest} lead {self.turn}"
        return f"declare down lead {self.turn}"

    def speak(self, seat, offer):
        if offer:
            equalled = bool(self.high_bid) and worth(*offer) == worth(*self.high_bid[1:])
            self.note(
                "K11 equalled in the other direction", equalled and offer[1] != self.high_bid[2]
            )
            self.note("K11 the right has moved on", equalled and seat != self.after(self.first)[0])
            self.high_bid = (seat, int(offer[0]), offer[1])
            self.tell("BidMade", *self.high_bid, equalled)
        else:
            self.bidders.remove(seat)
            self.tell("Passed", seat)
        holder = self.high_bid[0] if self.high_bid else None
        asked = [each for each in self.after(seat) if each in self.bidders and each != holder]
        if asked:
            self.turn = asked[0]
        else:
            self.note("K12 nobody bids", holder is None)
            self.tell("AuctionEnded", self.first, holder)
            self.phase, self.turn = "offer" if self.high_bid else "declare", self.first

    def answer(self, seat, verb, offer):
        if verb == "counter":
            self.counter = (seat, int(offer[0]), offer[1])
            self.tell("Countered", *self.counter)
            self.phase, self.turn = "counter", self.high_bid[0]
        elif verb == "accept":
            _, tricks, way = self.counter or self.high_bid
            self.phase, self.turn, self.way = "declare", self.high_bid[0], way
            self.sale = {
                "owner": self.first,
                "buyer": self.turn,
                "tricks": tricks,
                "direction": way,
            }
            self.tell("Accepted", seat, self.sale)
        else:
            self.tell("Refused", seat)
            self.phase, self.turn = "declare", self.first

    def play(self, seat, card):
        shut = self.terms.hearts == "last"
        self.note("K6 a hand of hearts leads", shut and not self.trick and card[1] == "h")
        self.hands[seat].remove(card)
        self.trick.append((seat, card))
        self.tell("Played", seat, card)
        self.turn = self.after(seat)[0]
        if len(self.trick) < 4:
            return
        leader, cards = self.trick[0][0], [card for _, card in self.trick]
        trumps = [play for play in self.trick if SUITS[play[1][1]] == self.trump]
        self.turn, best = self.winning()
        number, terms = sum(self.won), self.terms
        prices = [terms.trick + terms.tricks.get(number + 1, 0)]
        prices += [terms.cards.get(card, 0) for card in cards]
        trumped, before = best[1] != cards[0][1], self.points()[self.turn]
        self.note("K5 a trump is overtrumped", trumped and len(trumps) > 1)
        self.won[self.turn] += 1
        self.taken[self.turn] += 1 if self.is_festa else len(prices) - prices.count(0)
        self.earned[self.turn] += sum(prices)
        gain = self.points()[self.turn] - before
        self.tell("TrickWon", self.turn, number, leader, cards, best, trumped, gain)
        self.trick, self.last_trick = [], self.trick
        self.fallen |= {card[1] for card in cards}
        left = [card for hand in self.hands for card in hand]
        tricks_score = any(terms.trick + terms.tricks.get(n, 0) for n in range(1, 14))
        is_spent = not self.is_festa and not tricks_score and not terms.cards.keys() & left
        if not left or (self.config.stop_early and is_spent):
            self.note(f"K8 {self.name} stops early", left)
            self.finish_hand()

    def points(self):
        if not self.is_festa:
            return list(self.earned)
        points = [325 - 75 * won if self.way == "down" else 25 * won for won in self.won]
        if self.sale:
            price = worth(self.sale["tricks"], self.sale["direction"])
            points[self.sale["owner"]] += price
            points[self.sale["buyer"]] -= price
        return points

    def finish_hand(self):
        self.note(f"K15 {'sold' if self.sale else 'kept'} and played {self.way}", self.way)
        self.add_scores(
            {
                "deal_number": self.deal_number,
                "contract": self.contract,
                "first_seat": self.first,
                "taken": self.taken,
                "declaration": self.declared,
                "sale": self.sale,
                "scores": self.points(),
                "unscored": 0,
                "trump": self.trump,
            }
        )
        if self.deal_number + 1 == len(self.config.schedule):
            self.end_match()
        else:
            self.deal_number, self.dealer = self.deal_number + 1, self.after(self.dealer)[0]
            self.begin_hand()

    def facts(self):
        """What the state, and every view, must show while the match goes on."""
        return {
            "contract": self.contract,
            "remaining": plain(self.remaining),
            "previous_contracts": plain(self.previous),
            "dealer": self.dealer,
            "first_seat": self.first,
            "owner": self.first if self.is_festa else None,
            "bids": self.bids,
            "high_bid": self.high_bid and "{} bid {} {}".format(*self.high_bid),
            "counter": self.counter and "{} counter {} {}".format(*self.counter),
            "sale": self.sale,
            "declaration": self.declared,
            "trump": self.trump,
            "trick": [f"{seat} play {card}" for seat, card in self.trick],
            "last_trick": [f"{seat} play {card}" for seat, card in self.last_trick],
            "tricks_won": self.won,
            "taken": self.taken,
        }
