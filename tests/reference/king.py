"""King, as slow and as literal as it can be: rules K1 to K16 with none of the engine."""

from tests.reference.base import Model, in_deck_order

ORDER = "23456789TJQKA"
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
COSTS = {"no_tricks": 20, "no_hearts": 20, "no_queens": 50, "no_men": 30, "no_king": 160}
COSTS["last_two"] = 90
IS_PENALTY = {
    "no_hearts": lambda card: card[1] == "h",
    "no_queens": lambda card: card[0] == "Q",
    "no_men": lambda card: card[0] in "KJ",
    "no_king": lambda card: card == "Kh",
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
        self.contract = str(self.config.schedule[self.deal_number])
        self.first = self.dealer if self.config.dealer_leads else self.after(self.dealer)[0]
        self.trick, self.last_trick, self.won, self.taken = [], [], [0] * 4, [0] * 4
        self.bidders, self.bids = self.after(self.first)[:3], []
        self.high_bid = self.counter = self.sale = self.declared = self.trump = self.way = None
        festa = self.contract == "festa"
        self.phase, self.turn = ("auction", self.bidders[0]) if festa else ("play", self.first)
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, self.contract, self.dealer, self.first, dealt)

    def to_act(self):
        return [] if self.phase == "over" else [self.turn]

    def refusal(self, text):
        if self.phase == "over":
            return "game_over"
        if text == "timeout":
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
        if not self.trick:
            only_hearts = all(held[1] == "h" for held in hand)
            barred = self.contract in ("no_hearts", "no_king") and not only_hearts
            return "no_heart_lead" if card[1] == "h" and barred else None
        led = self.trick[0][1][1]
        can_follow = any(held[1] == led for held in hand)
        if can_follow and card[1] != led:
            return "must_follow_suit"
        forced = not can_follow or (led == "h" and self.config.king_forced_on_hearts)
        if self.contract == "no_king" and forced and "Kh" in hand and card != "Kh":
            self.note("K7 a heart lead forces the king" if can_follow else "K7 a void forces it")
            return "must_play_king"
        return None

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
        shut = self.contract in ("no_hearts", "no_king")
        self.note("K6 a hand of hearts leads", shut and not self.trick and card[1] == "h")
        self.hands[seat].remove(card)
        self.trick.append((seat, card))
        self.tell("Played", seat, card)
        self.turn = self.after(seat)[0]
        if len(self.trick) < 4:
            return
        leader, cards = self.trick[0][0], [card for _, card in self.trick]
        trumps = [play for play in self.trick if SUITS[play[1][1]] == self.trump]
        followers = [play for play in self.trick if play[1][1] == cards[0][1]]
        self.turn, best = max(trumps or followers, key=lambda play: ORDER.index(play[1][0]))
        number, is_penalty = sum(self.won), IS_PENALTY.get(self.contract)
        count = sum(map(is_penalty, cards)) if is_penalty else 1
        if self.contract == "last_two" and number + 1 not in (12, 13):
            count = 0
        trumped, before = best[1] != cards[0][1], self.points()[self.turn]
        self.note("K5 a trump is overtrumped", trumped and len(trumps) > 1)
        self.won[self.turn] += 1
        self.taken[self.turn] += count
        gain = self.points()[self.turn] - before
        self.tell("TrickWon", self.turn, number, leader, cards, best, trumped, gain)
        self.trick, self.last_trick = [], self.trick
        left = [card for hand in self.hands for card in hand]
        if not left or (self.config.stop_early and is_penalty and not any(map(is_penalty, left))):
            self.note(f"K8 {self.contract} stops early", left)
            self.finish_hand()

    def points(self):
        if self.contract != "festa":
            return [-COSTS[self.contract] * count for count in self.taken]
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
            "owner": self.first if self.contract == "festa" else None,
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
