"""President, as slow and as literal as it can be: rules P1 to P22 with none of the engine."""

from itertools import combinations

from tests.reference.base import Model, in_deck_order

NORMAL_ORDER = "3456789TJQKA2"


def weakest_first(cards, order=NORMAL_ORDER):
    return sorted(cards, key=lambda card: (order.index(card[0]), card[1]))


class President(Model):
    def __init__(self, config, seed, deals):
        super().__init__(config, config.players, seed, deals)
        self.quick = config.mode == "quick"
        self.begin_round([])

    def begin_round(self, ranking):
        self.hands = self.fresh_hands()
        self.order, self.trick, self.passed, self.bound = NORMAL_ORDER, [], set(), False
        self.out, self.sent_down, self.owed = [], [], []
        queen = [seat for seat in self.seats if "Qh" in self.hands[seat]]
        self.opener = ranking[-1] if ranking else queen[0] if queen and not self.quick else 0
        self.turn = self.opener
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, dealt, list(map(len, dealt)), self.opener)
        if ranking:
            self.owed = [(ranking[0], ranking[-1], 2)]
            if len(self.seats) >= 4:
                self.owed.append((ranking[1], ranking[-2], 1))
        for high, low, count in self.owed:
            self.hand_over(low, high, weakest_first(self.hands[low])[-count:], forced=True)
        self.phase = "exchange" if self.owed else "play"

    def hand_over(self, giver, receiver, cards, forced):
        self.hands[giver] = [card for card in self.hands[giver] if card not in cards]
        self.hands[receiver] += cards
        self.tell("Exchanged", giver, receiver, len(cards), in_deck_order(cards), forced)

    def in_trick(self):
        return [seat for seat in self.seats if self.hands[seat] and seat not in self.passed]

    def to_act(self):
        if self.phase != "play":
            return [self.owed[0][0]] if self.phase == "exchange" else []
        if not self.quick:
            return [self.turn]
        barred = self.trick[-1][0] if self.trick and not self.config.beat_own_play else None
        return [seat for seat in self.in_trick() if seat != barred]

    def refusal(self, text):
        if self.phase == "over":
            return "game_over"
        if text in ("timeout", "end"):
            return "fixed_length" if text == "end" and self.config.rounds else None
        seat, verb, *cards = text.split()
        if int(seat) not in self.seats:
            return "no_such_seat"
        if (verb == "give") != (self.phase == "exchange"):
            return "wrong_phase"
        if int(seat) not in self.to_act():
            return "not_your_turn"
        if verb == "pass":
            return None if self.trick else "must_open"
        if not set(cards) <= set(self.hands[int(seat)]):
            return "card_not_held"
        if verb == "give":
            return None if len(cards) == self.owed[0][2] else "wrong_count"
        if len({card[0] for card in cards}) > 1:
            return "mixed_ranks"
        if not self.trick:
            return None
        top = self.trick[-1][1]
        if len(cards) != len(top):
            return "wrong_count"
        lead = self.order.index(cards[0][0]) - self.order.index(top[0][0])
        if self.bound and lead != 0:
            return "must_match"
        return "too_weak" if lead < 0 or (lead == 0 and not self.config.allow_equal) else None

    def tries(self, seat):
        """Every move that might be legal, in the order that legal_actions promises."""
        hand = weakest_first(self.hands[seat])
        if self.phase == "exchange":
            groups = [*combinations(hand, 1), *combinations(hand, 2)]
            return [f"{seat} give {' '.join(cards)}" for cards in groups]
        ranks = [[card for card in hand if card[0] == rank] for rank in NORMAL_ORDER]
        groups = [cards for rank in ranks for n in (1, 2, 3, 4) for cards in combinations(rank, n)]
        return [*(f"{seat} play {' '.join(cards)}" for cards in groups), f"{seat} pass"]

    def apply(self, text):
        if text == "end":
            self.note("P18 end")
            return self.end_match()
        if text == "timeout":
            return self.time_out()
        seat, verb, *cards = text.split()
        if verb == "play":
            return self.play(int(seat), cards)
        if verb == "give":
            self.hand_over(int(seat), self.owed.pop(0)[1], cards, forced=False)
            self.phase = "exchange" if self.owed else "play"
            return None
        self.note("P11 a bound seat passes", self.bound)
        self.passed.add(int(seat))
        self.bound = False
        self.tell("Passed", int(seat))
        return self.move_on(int(seat))

    def time_out(self):
        seat = self.to_act()[0]
        if self.phase == "exchange":
            self.note("P21 a timeout in the exchange")
            move = f"give {' '.join(weakest_first(self.hands[seat])[: self.owed[0][2]])}"
        elif not self.trick:
            self.note("P21 a timeout opens in a revolution", self.order != NORMAL_ORDER)
            self.note("P22 a timeout opens for a later seat", self.opener != seat)
            seat = self.opener
            move = f"play {weakest_first(self.hands[seat], self.order)[0]}"
        elif self.quick:
            self.tell("TimedOut", None)
            return self.close("timeout")
        else:
            move = "pass"
        self.tell("TimedOut", seat)
        return self.apply(f"{seat} {move}")

    def play(self, seat, cards):
        config, rank, strongest = self.config, cards[0][0], self.order[-1]
        matches = bool(self.trick) and self.trick[-1][1][0][0] == rank
        self.note("P19 a seat beats its own play", self.trick and self.trick[-1][0] == seat)
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
        self.trick.append((seat, cards))
        self.bound = False
        self.tell("Played", seat, cards)
        if not config.pass_is_final:
            self.note("P7 a play brings a passer back", self.passed)
            self.passed = set()
        if len(cards) == 4 and config.revolution:
            self.order = self.order[::-1]
            self.note("P10 a second four restores the order", self.order == NORMAL_ORDER)
            self.tell("Revolution", seat, self.order != NORMAL_ORDER)
        if not self.hands[seat]:
            self.go_out(seat, rank == "2" and config.finish_on_two_penalty)
            if sum(map(bool, self.hands)) == 1:
                return self.finish_round()

        pile = [card[0] for _, played in self.trick for card in played]
        if config.four_closes and pile[-4:] == [rank] * 4:
            self.note("P12 four are gathered over several plays", len(cards) < 4)
            return self.close("four")
        if config.strongest_closes and rank == strongest:
            self.note("P13 the 3 closes", rank == "3")
            self.note("P13 a four closes by the order before it", rank != self.order[-1])
            return self.close("strongest")
        self.move_on(seat)
        if self.trick and matches and config.skip_on_match and not self.quick:
            self.bound = sum(card[0] == rank for card in self.hands[self.turn]) >= len(cards)
            self.tell("Bound" if self.bound else "Skipped", self.turn, rank, len(cards))
            if not self.bound:
                self.move_on(self.turn)
                self.note("P11 a skip closes the trick", not self.trick)
        return None

    def move_on(self, seat):
        top_seat = self.trick[-1][0]
        if self.quick:
            return None if set(self.in_trick()) - {top_seat} else self.close("unbeaten")
        self.turn = next(s for s in self.after(seat) if s == top_seat or s in self.in_trick())
        return self.close("unbeaten") if self.turn == top_seat else None

    def close(self, reason):
        winner = self.trick[-1][0]
        self.note(f"a trick closes: {reason}")
        self.note("P9 the winner has no cards left", not self.hands[winner])
        self.turn = self.opener = next(s for s in [winner, *self.after(winner)] if self.hands[s])
        self.trick, self.passed = [], set()
        self.tell("TrickClosed", winner, reason, self.opener)

    def go_out(self, seat, penalised):
        (self.sent_down if penalised else self.out).append(seat)
        self.note("P15 a second seat finishes on a 2", len(self.sent_down) == 2)
        self.note("P15 in a revolution", penalised and self.order != NORMAL_ORDER)
        place = len(self.seats) - len(self.sent_down) if penalised else len(self.out) - 1
        self.tell("WentOut", seat, place, self.titles()[place], penalised)

    def titles(self):
        if len(self.seats) == 3:
            return ["president", "neutral", "scum"]
        neutrals = ["neutral"] * (len(self.seats) - 4)
        return ["president", "vice_president", *neutrals, "vice_scum", "scum"]

    def finish_round(self):
        ranking = self.out + [s for s in self.seats if self.hands[s]] + self.sent_down[::-1]
        self.add_scores(
            {
                "deal_number": self.deal_number,
                "ranking": ranking,
                "titles": [self.titles()[ranking.index(seat)] for seat in self.seats],
                "scores": [len(ranking[ranking.index(seat) + 1 :]) for seat in self.seats],
                "penalised": self.sent_down,
            }
        )
        if self.deal_number + 1 == self.config.rounds:
            return self.end_match()
        self.note("P17 a round ends in a revolution", self.order != NORMAL_ORDER)
        self.deal_number += 1
        return self.begin_round(ranking)

    def facts(self):
        """What the state, and every view, must show while the match goes on."""
        return {
            "trick": [f"{seat} play {' '.join(cards)}" for seat, cards in self.trick],
            "passed": sorted(self.passed),
            "revolution": self.order != NORMAL_ORDER,
            "bound": self.bound,
            "opener": self.opener,
            "to_give": self.owed[0][2] if self.owed else 0,
        }
