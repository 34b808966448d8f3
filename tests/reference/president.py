"""President, as slow and as literal as it can be: rules P1 to P30 with none of the engine."""

from itertools import combinations

from tests.reference import president_plays as house
from tests.reference.base import Model, in_deck_order
from tests.reference.president_plays import NORMAL_ORDER, Play, candidates, weakest_first


def name_of(rule):
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in type(rule).__name__)[1:]


class President(Model):
    def __init__(self, config, seed, deals):
        super().__init__(config, config.players, seed, deals)
        self.quick = config.mode == "quick"
        self.begin_round([])

    def begin_round(self, ranking):
        config, self.ranking = self.config, ranking
        self.hands = self.fresh_hands(config.jokers)
        self.order, self.trick, self.passed, self.bound = NORMAL_ORDER, [], set(), False
        self.turned_for_trick, self.marks = False, set()
        self.out, self.sent_down, self.owed = [], [], []
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, dealt, list(map(len, dealt)))
        dealt_event = self.events[-1]
        for i, size in enumerate(config.exchange if ranking else ()):
            if i < len(ranking) - 1 - i:
                self.owed.append((ranking[i], ranking[-1 - i], size))
        self.note("P27 four pairs exchange", len(self.owed) == 4)
        for high, low, count in self.owed:
            self.hand_over(low, high, weakest_first(self.hands[low])[-count:], forced=True)
        while self.owed and config.return_weakest:
            self.note("P27 the weakest cards go back")
            high, low, count = self.owed.pop(0)
            self.hand_over(high, low, weakest_first(self.hands[high])[:count], forced=False)
        self.find_opener()
        dealt_event.append(self.opener)

    def find_opener(self):
        config = self.config
        self.phase = "exchange" if self.owed else "play"
        who = config.later_opener if self.ranking else "opening_card"
        if who == "president":
            self.opener = self.ranking[0]
        elif who == "scum" or self.owed:
            self.opener = self.ranking[-1]
        else:
            holders = [seat for seat in self.seats if str(config.opening_card) in self.hands[seat]]
            self.opener = holders[0] if holders and not self.quick else 0
            self.note("P26 the opening card decides a later round", self.ranking and self.opener)
        self.turn = self.opener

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
        if text in ("timeout", "end", "abandon"):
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
        if not {card[:2] for card in cards} <= set(self.hands[int(seat)]):
            return "card_not_held"
        if verb == "give":
            return None if len(cards) == self.owed[0][2] else "wrong_count"
        config, play = self.config, Play.of(*cards)
        if not (play.is_set or (play.is_sequence and config.sequences)):
            return "mixed_ranks"
        if play.is_wild and not config.wild_jokers:
            return "mixed_ranks"
        return self.refusal_of_answer(self.trick[-1][1], play) if self.trick else None

    def refusal_of_answer(self, top, play):
        rules, order = self.config.house_rules, self.order + "X"
        if not self.bound and any(house.allows(rule, self.order, top, play) for rule in rules):
            return None
        if len(play.cards) != len(top.cards):
            return "wrong_count"
        if play.is_set != top.is_set:
            return "wrong_kind"
        lead = order.index(play.rank) - order.index(top.rank)
        if self.bound and (lead != 0 or play.is_wild):
            return "must_match"
        if lead < 0 or (lead == 0 and not self.config.allow_equal):
            return "too_weak"
        return next(filter(None, [house.refusal(r, self.marks, top, play) for r in rules]), None)

    def tries(self, seat):
        """Every move that might be legal. Without jokers or sequences, in the promised order."""
        hand = weakest_first(self.hands[seat])
        if self.phase == "exchange":
            groups = [cards for n in {1, self.owed[0][2]} for cards in combinations(hand, n)]
            return [f"{seat} give {' '.join(cards)}" for cards in groups]
        return [*(f"{seat} play {words}" for words in candidates((*hand,))), f"{seat} pass"]

    def apply(self, text):
        if text == "abandon":
            return self.abandon()
        if text == "end":
            self.note("P18 end")
            return self.end_match()
        if text == "timeout":
            return self.time_out()
        seat, verb, *cards = text.split()
        if verb == "play":
            return self.play(int(seat), Play.of(*cards))
        if verb == "give":
            self.hand_over(int(seat), self.owed.pop(0)[1], cards, forced=False)
            return self.find_opener()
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

    def play(self, seat, play):
        config, order, top = self.config, self.order, self.trick[-1][1] if self.trick else None
        effects = [
            (effect, name_of(rule))
            for rule in config.house_rules
            for effect in house.effects(rule, top, play)
        ]
        self.note_play(seat, top, play, effects)
        self.hands[seat] = [card for card in self.hands[seat] if card not in play.cards]
        self.trick.append((seat, play))
        self.bound = False
        self.tell("Played", seat, play.cards, play.stand_ins)
        if not config.pass_is_final:
            self.note("P7 a play brings a passer back", self.passed)
            self.passed = set()
        self.turn_order(seat, play, [effect for effect, _ in effects])
        self.marks |= {effect[5:] for effect, _ in effects if effect.startswith("mark")}
        if not self.hands[seat]:
            fouls = any(house.fouls(rule, order, play) for rule in config.house_rules)
            self.note("P30 a forbidden finish", fouls)
            self.go_out(seat, fouls or ("2" in play.ranks and config.finish_on_two_penalty))
            if sum(map(bool, self.hands)) == 1:
                return self.finish_round()

        pile = [p.rank if p.is_set else None for _, p in self.trick for _ in p.cards]
        if config.four_closes and pile[-4:] == [play.rank] * 4:
            self.note("P12 four are gathered over several plays", len(play.cards) < 4)
            return self.close("four")
        if config.strongest_closes and play.is_set_of("X" if config.jokers else order[-1]):
            self.note("P13 the 3 closes", play.rank == "3")
            self.note("P13 a four closes by the order before it", order != self.order)
            return self.close("strongest")
        if closers := [name for effect, name in effects if effect == "close"]:
            return self.close("rule", closers[0])
        self.move_on(seat)
        matches = config.skip_on_match and top and top.is_set and play.is_set_of(top.rank)
        return None if self.quick else self.skip_and_bind(play, effects, matches)

    def note_play(self, seat, top, play, effects):
        self.note("P19 a seat beats its own play", self.trick and self.trick[-1][0] == seat)
        self.note("P24 a set of five or six", play.is_set and len(play.cards) > 4)
        self.note("P24 two jokers in a sequence", play.is_sequence and play.jokers == 2)
        self.note(
            "P24 a joker stands for a card kept back", {*play.stand_ins} & {*self.hands[seat]}
        )
        self.note("P25 a sequence answers", top and play.is_sequence)
        for _, name in effects:
            self.note(f"{name} acts")
        for rule in self.config.house_rules if top else ():
            self.note(f"{name_of(rule)} allows", house.allows(rule, self.order, top, play))

    def turn_order(self, seat, play, effects):
        four = self.config.revolution and play.is_set and len(play.cards) >= 4
        if (four + effects.count("reverse the round")) % 2:
            self.order = self.order[::-1]
            self.note("P10 a second four restores the order", self.order == NORMAL_ORDER)
            self.tell("Revolution", seat, self.order != NORMAL_ORDER, False)
        if effects.count("reverse the trick") % 2:
            self.order, self.turned_for_trick = self.order[::-1], not self.turned_for_trick
            self.tell("Revolution", seat, self.order != NORMAL_ORDER, True)

    def skip_and_bind(self, play, effects, matches):
        for effect, name in effects:
            if effect == "skip" and self.trick:
                self.tell("PassedOver", self.turn, name)
                self.move_on(self.turn)
        if self.trick and play.is_set and (matches or "bind" in dict(effects)):
            count = len(play.cards)
            self.bound = sum(card[0] == play.rank for card in self.hands[self.turn]) >= count
            rank = None if play.rank == "X" else play.rank
            self.tell("Bound" if self.bound else "Skipped", self.turn, rank, count)
            if not self.bound:
                self.move_on(self.turn)
                self.note("P11 a skip closes the trick", not self.trick)

    def move_on(self, seat):
        top_seat = self.trick[-1][0]
        if self.quick:
            return None if set(self.in_trick()) - {top_seat} else self.close("unbeaten")
        if self.config.top_seat_answers:
            self.turn = next((s for s in self.after(seat) if s in self.in_trick()), None)
            self.note("P29 a seat acts twice running", self.turn == seat)
            return self.close("unbeaten") if self.turn is None else None
        self.turn = next(s for s in self.after(seat) if s == top_seat or s in self.in_trick())
        return self.close("unbeaten") if self.turn == top_seat else None

    def close(self, reason, rule=None):
        winner = self.trick[-1][0]
        self.note(f"a trick closes: {reason}")
        self.note("P9 the winner has no cards left", not self.hands[winner])
        self.turn = self.opener = next(s for s in [winner, *self.after(winner)] if self.hands[s])
        self.order = self.order[::-1] if self.turned_for_trick else self.order
        self.trick, self.passed, self.turned_for_trick, self.marks = [], set(), False, set()
        self.tell("TrickClosed", winner, reason, self.opener, rule)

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
        points = [len(ranking[place + 1 :]) for place in self.seats]
        if self.config.points is not None:
            points = [*self.config.points, *[0] * len(ranking)]
        self.add_scores(
            {
                "deal_number": self.deal_number,
                "ranking": ranking,
                "titles": [self.titles()[ranking.index(seat)] for seat in self.seats],
                "scores": [points[ranking.index(seat)] for seat in self.seats],
                "penalised": self.sent_down,
            }
        )
        if self.config.target_score and max(self.scores) >= self.config.target_score:
            self.note("P28 the target ends the match")
            return self.end_match()
        if self.deal_number + 1 == self.config.rounds:
            return self.end_match()
        self.note("P17 a round ends in a revolution", self.order != NORMAL_ORDER)
        self.deal_number += 1
        return self.begin_round(ranking)

    def facts(self):
        """What the state, and every view, must show while the match goes on."""
        return {
            "trick": [f"{seat} play {' '.join(play.words)}" for seat, play in self.trick],
            "passed": sorted(self.passed),
            "revolution": self.order != NORMAL_ORDER,
            "reversed_for_trick": self.turned_for_trick,
            "marks": sorted(self.marks),
            "bound": self.bound,
            "opener": self.opener,
            "to_give": self.owed[0][2] if self.owed else 0,
        }
