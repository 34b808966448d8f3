"""King, as slow and as literal as it can be: rules K1 to K20 with none of the engine."""

from types import SimpleNamespace

from tests.helpers import plain
from tests.reference.base import Model, in_deck_order

ORDER = "23456789TJQKA"
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
DECK = [rank + suit for suit in SUITS for rank in ORDER]


def terms(trick=0, cards=(), tricks=(), hearts="free", king_forced=False):
    return SimpleNamespace(
        trick=trick, cards=dict(cards), tricks=dict(tricks), hearts=hearts, king_forced=king_forced
    )


NEGATIVE_HANDS = {
    "no_tricks": terms(trick=-20),
    "no_hearts": terms(cards={card: -20 for card in DECK if card[1] == "h"}, hearts="last"),
    "no_queens": terms(cards={card: -50 for card in DECK if card[0] == "Q"}),
    "no_men": terms(cards={card: -30 for card in DECK if card[0] in "KJ"}),
    "no_king": terms(cards={"Kh": -160}, hearts="last", king_forced=True),
    "last_two": terms(tricks={12: -90, 13: -90}),
}
VERBS = {
    "auction": ("bid", "pass"),
    "offer": ("accept", "refuse", "counter"),
    "counter": ("accept", "refuse"),
    "declare": ("declare",),
    "play": ("play",),
}


def worth(tricks, direction):
    return int(tricks) * {"up": 25, "down": 75}[direction]


class King(Model):
    def __init__(self, config, seed, deals):
        super().__init__(config, 4, seed, deals)
        self.dealer = config.first_dealer
        self.begin_hand()

    def begin_hand(self):
        self.hands = self.fresh_hands()
        entry = self.config.schedule[self.deal_number]
        self.contract, self.name, self.is_festa = plain(entry), str(entry), entry == "festa"
        if isinstance(entry, str):
            self.terms = NEGATIVE_HANDS.get(entry, terms())
        else:
            cards = {str(card): points for card, points in entry.cards.items()}
            self.terms = terms(entry.trick, cards, entry.tricks, entry.hearts, entry.king_forced)
        self.fallen, self.earned = set(), [0] * 4
        self.first = self.dealer if self.config.dealer_leads else self.after(self.dealer)[0]
        self.trick, self.last_trick, self.won, self.taken = [], [], [0] * 4, [0] * 4
        self.bidders, self.bids = self.after(self.first)[:3], []
        self.high_bid = self.counter = self.sale = self.declared = self.trump = self.way = None
        self.phase, self.turn = (
            ("auction", self.bidders[0]) if self.is_festa else ("play", self.first)
        )
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, self.contract, self.dealer, self.first, dealt, None)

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
                yield "must_drop", lambda card: costs(card) and card[1] == led and not beats(card)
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
        if self.phase != "declare":
            return "pass" if self.phase == "auction" else "refuse"
        if self.sale and self.sale["direction"] == "up":
            longest = max(SUITS, key=[card[1] for card in hand].count)
            return f"declare up {SUITS[longest]} lead {self.turn}"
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
