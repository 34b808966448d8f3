"""President, as slow and as literal as it can be: rules P1 to P38 with none of the engine."""

from tests.reference import president_plays as house
from tests.reference.base import Model, in_deck_order
from tests.reference.president_plays import Play, candidates, groups_of, weakest_first


def name_of(rule):
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in type(rule).__name__)[1:]


class President(Model):
    def __init__(self, config, seed, deals):
        super().__init__(config, config.players, seed, deals)
        self.quick = config.mode == "quick"
        self.normal = house.ACE_HIGH if config.ace_high else house.USUAL_ORDER
        self.begin_round([])

    def begin_round(self, ranking):
        config, self.ranking = self.config, ranking
        self.hands = self.fresh_hands(
            jokers=config.jokers, decks=config.decks, hand_size=config.hand_size
        )
        self.order, self.trick, self.passed, self.bound = self.normal, [], set(), False
        self.turned_for_trick, self.marks, self.clockwise = False, set(), True
        self.to_move, self.rest_of_play = [], None
        self.out, self.sent_down, self.owed = [], [], []
        dealt = list(map(in_deck_order, self.hands))
        self.tell("Dealt", self.deal_number, dealt, list(map(len, dealt)))
        dealt_event = self.events[-1]
        self.note(
            "P32 cards are set aside", config.hand_size and self.deal_number >= len(self.deals)
        )
        self.note("P31 two decks are shuffled", config.decks == 2 and not self.deals)
        for i, size in enumerate(config.exchange if ranking else ()):
            if i < len(ranking) - 1 - i:
                self.owed.append((ranking[i], ranking[-1 - i], size))
        self.note("P27 four pairs exchange", len(self.owed) == 4)
        for high, low, count in self.owed:
            self.hand_over(low, high, self.sorted_hand(low)[-count:], forced=True)
        while self.owed and config.return_weakest:
            self.note("P27 the weakest cards go back")
            high, low, count = self.owed.pop(0)
            self.hand_over(high, low, self.sorted_hand(high)[:count], forced=False)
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
            self.note("P31 two seats hold the opening card", len(holders) == 2 and self.opener)
        self.turn = self.opener

    def sorted_hand(self, seat):
        return weakest_first(self.hands[seat], self.normal)

    def after(self, seat):
        *others, _ = super().after(seat)
        return [*(others if self.clockwise else reversed(others)), seat]

    def holders(self):
        return [seat for seat in self.seats if self.hands[seat]]

    def take(self, seat, cards):
        for card in cards:
            self.hands[seat].remove(card)

    def hand_over(self, giver, receiver, cards, forced):
        self.note("P31 a gift holds a card twice", len(set(cards)) < len(cards))
        self.take(giver, cards)
        self.hands[receiver] += cards
        self.tell("Exchanged", giver, receiver, len(cards), in_deck_order(cards), forced)

    def in_trick(self):
        return [seat for seat in self.seats if self.hands[seat] and seat not in self.passed]

    def to_act(self):
        if self.phase in ("hand_on", "discard"):
            return [self.trick[-1][0]]
        if self.phase != "play":
            return [self.owed[0][0]] if self.phase == "exchange" else []
        if not self.quick:
            return [self.turn]
        barred = self.trick[-1][0] if self.trick and not self.config.beat_own_play else None
        return [seat for seat in self.in_trick() if seat != barred]

    def movers(self):
        return self.holders() if self.phase == "play" and self.jump() else self.to_act()

    def to_give(self):
        return self.owed[0][2] if self.owed else min(len(self.to_move), 1)

    def run(self):
        """The ranks of the cards of one rank that lie on top."""
        run = []
        for _, play in reversed(self.trick):
            if not play.is_set_of(self.trick[-1][1].rank):
                break
            run += [play.rank] * len(play.cards)
        return run

    def jump(self):
        """The ranks of the cards that would make a jump now, if any would (P36)."""
        run = self.run() if self.config.jump_in else []
        return run[:1] * (4 - len(run)) if "X" not in run else []

    def is_jump(self, cards):
        return bool(cards) and [card[0] for card in cards] == self.jump()

    def refusal(self, text):
        if self.phase == "over":
            return "game_over"
        if text in ("timeout", "end", "abandon"):
            return "fixed_length" if text == "end" and self.config.rounds else None
        seat, verb, *cards = text.split()
        if int(seat) not in self.seats:
            return "no_such_seat"
        if (verb == "give") == (self.phase == "play"):
            return "wrong_phase"
        seat, jumps = int(seat), verb == "play" and self.is_jump(cards)
        if seat not in self.to_act() and not jumps:
            return "not_your_turn"
        if verb == "pass":
            return "must_open" if not self.trick else "must_play" if self.duties(seat) else None
        named = [card[:2] for card in cards]
        if any(named.count(card) > self.hands[seat].count(card) for card in named):
            return "card_not_held"
        if verb == "give":
            return None if len(cards) == self.to_give() else "wrong_count"
        return None if jumps else self.refusal_of_play(Play.of(self.normal, *cards))

    def answers(self, seat):
        """The plays that the seat could make even without P36."""
        plays = [Play.of(self.normal, *words.split()) for words in self.plays_of(seat)]
        return [play for play in plays if not self.refusal_of_play(play)]

    def duties(self, seat):
        """The answers of which the seat must make one (P34)."""
        if self.quick or not self.config.must_play:
            return []
        answers = self.answers(seat)
        if seat == self.trick[-1][0]:
            self.note("P34 a seat need not cover its own play", answers)
            return []
        can_jump = any(self.is_jump(words.split()) for words in self.plays_of(seat))
        self.note("P34 a seat need not jump", can_jump and not answers)
        return [] if all(self.is_jump(play.cards) for play in answers) else answers

    def refusal_of_play(self, play):
        config = self.config
        if not (play.is_set or (play.is_sequence and config.sequences)):
            return "mixed_ranks"
        if play.is_wild and (play.jokers > 2 or not config.wild_jokers):
            self.note("P31 three jokers are too many beside a card", config.wild_jokers)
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

    def plays_of(self, seat):
        return candidates(tuple(self.hands[seat]), self.normal)

    def tries(self, seat):
        """Every move that might be legal. For plain sets and gifts, in the promised order."""
        if self.phase != "play":
            groups = groups_of(self.sorted_hand(seat), {1, self.to_give()})
            return [f"{seat} give {' '.join(weakest_first(cards))}" for cards in groups]
        return [*(f"{seat} play {words}" for words in self.plays_of(seat)), f"{seat} pass"]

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
            return self.play(int(seat), Play.of(self.normal, *cards))
        if verb == "give" and self.to_move:
            return self.move_card(int(seat), *cards)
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
            move = f"give {' '.join(self.sorted_hand(seat)[: self.to_give()])}"
        elif self.to_move:
            self.note(f"P38 a timeout in {self.phase}")
            self.note("P38 a timeout gives in a revolution", self.order != self.normal)
            move = f"give {weakest_first(self.hands[seat], self.order)[0]}"
        elif not self.trick:
            self.note("P21 a timeout opens in a revolution", self.order != self.normal)
            self.note("P22 a timeout opens for a later seat", self.opener != seat)
            seat = self.opener
            move = f"play {weakest_first(self.hands[seat], self.order)[0]}"
        elif self.quick:
            self.tell("TimedOut", None)
            return self.close("timeout")
        elif answers := self.duties(seat):
            move = f"play {' '.join(self.weakest_of(answers).words)}"
        else:
            move = "pass"
        self.tell("TimedOut", seat)
        return self.apply(f"{seat} {move}")

    def weakest_of(self, answers):
        """Of those with the fewest jokers. The engine may choose among equals (P34)."""

        def cost(play):
            return play.jokers, (self.order + "X").index(play.rank)

        least = min(map(cost, answers))
        equals = [play for play in answers if cost(play) == least]
        self.note("P34 a timeout answers")
        self.note("P34 a timeout answers in a revolution", self.order != self.normal)
        self.note("P34 a timeout spends a joker", least[0])
        picked = (play for play in equals if [play.cards, play.stand_ins] == self.engines_pick)
        return next(picked, equals[0])

    def play(self, seat, play):
        config, order, top = self.config, self.order, self.trick[-1][1] if self.trick else None
        effects = [
            (effect, name_of(rule))
            for rule in config.house_rules
            for effect in house.effects(rule, top, play)
        ]
        kinds, jumps = [effect for effect, _ in effects], self.is_jump(play.cards)
        self.note_play(seat, top, play, effects)
        if jumps:
            self.note_jump(seat, play, kinds)
        self.take(seat, play.cards)
        self.trick.append((seat, play))
        self.bound = False
        self.tell("Played", seat, play.cards, play.stand_ins)
        if not config.pass_is_final:
            self.note("P7 a play brings a passer back", self.passed)
            self.passed = set()
        self.turn_order(seat, play, kinds)
        self.marks |= {kind[5:] for kind in kinds if kind.startswith("mark")}
        if not self.hands[seat]:
            fouls = any(house.fouls(rule, order, play) for rule in config.house_rules)
            on_a_two = self.normal[-1] in play.ranks and config.finish_on_two_penalty
            self.note("P30 a forbidden finish", fouls)
            self.note("P33 a finish on an ace", on_a_two and config.ace_high)
            self.go_out(seat, fouls or on_a_two)
        moves = ["hand_on"] * kinds.count("hand_on") + ["discard"] * kinds.count("discard")
        self.note("P38 a seat has too few cards", 0 < len(self.hands[seat]) < len(moves))
        self.note("P38 a seat with no cards is not asked", moves and not self.hands[seat])
        self.to_move = moves[: len(self.hands[seat])]
        self.rest_of_play = lambda: self.close_or_go_on(seat, top, play, order, effects, jumps)
        return self.carry_on()

    def carry_on(self):
        """After a play, and after each card that it makes its seat give up."""
        if len(self.holders()) == 1:
            return self.finish_round()
        self.phase = self.to_move[0] if self.to_move else "play"
        return None if self.to_move else self.rest_of_play()

    def move_card(self, seat, card):
        kind = self.to_move.pop(0)
        self.note(f"P38 {kind} in quick mode", self.quick)
        self.note(
            "P38 a discard follows a hand-on", kind == "hand_on" and "discard" in self.to_move
        )
        self.take(seat, [card])
        if kind == "hand_on":
            receiver = next(other for other in self.after(seat) if self.hands[other])
            self.note("P38 a seat that has passed is handed a card", receiver in self.passed)
            self.note("P38 a card is handed on anticlockwise", not self.clockwise)
            self.hands[receiver].append(card)
            self.tell("HandedOn", seat, receiver, [card])
        else:
            self.tell("Discarded", seat, [card])
        if not self.hands[seat]:
            self.note(f"P38 {kind} empties a hand")
            self.note(f"P38 {kind} ends the round", len(self.holders()) == 1)
            self.go_out(seat, penalised=False)
        return self.carry_on()

    def close_or_go_on(self, seat, top, play, order, effects, jumps):
        """``top`` and ``order`` are as they were before the play."""
        config = self.config
        if jumps or (config.four_closes and len(self.run()) >= 4):
            self.note("P12 four are gathered over several plays", len(play.cards) < 4)
            return self.close("four")
        if config.strongest_closes and play.is_set_of("X" if config.jokers else order[-1]):
            self.note("P13 the 3 closes", play.rank == "3")
            self.note(f"P33 the {play.rank} closes", config.ace_high)
            self.note("P13 a four closes by the order before it", order != self.order)
            return self.close("strongest")
        if closers := [name for effect, name in effects if effect == "close"]:
            return self.close("rule", closers[0])
        self.move_on(seat)
        matches = config.skip_on_match and top and top.is_set and play.is_set_of(top.rank)
        return None if self.quick else self.skip_and_bind(play, effects, matches)

    def note_jump(self, seat, play, effects):
        self.note("P36 a jump out of turn", not self.quick and seat != self.turn)
        self.note("P36 a jump after a pass", seat in self.passed)
        self.note("P36 a jump on the seat's own play", seat == self.trick[-1][0])
        self.note("P36 a jump while bound", self.bound and seat == self.turn)
        self.note("P36 a jump in quick mode", self.quick)
        self.note("P36 a jump on a wild joker", self.trick[-1][1].is_wild)
        self.note("P36 a jump without four_closes", not self.config.four_closes)
        self.note("P36 a jump goes out", len(play.cards) == len(self.hands[seat]))
        self.note("P36 a jump moves cards", {"hand_on", "discard"} & set(effects))
        self.note(f"P36 a jump overrides {self.refusal_of_play(play)}")

    def note_play(self, seat, top, play, effects):
        self.note("P19 a seat beats its own play", self.trick and self.trick[-1][0] == seat)
        self.note("P24 a set of five or six", play.is_set and len(play.cards) > 4)
        self.note("P24 two jokers in a sequence", play.is_sequence and play.jokers == 2)
        self.note(
            "P24 a joker stands for a card kept back", {*play.stand_ins} & {*self.hands[seat]}
        )
        self.note("P31 a play holds a card twice", len(set(play.cards)) < len(play.cards))
        self.note("P31 three jokers or more alone", play.jokers > 2)
        self.note("P33 a sequence from the 2", play.is_sequence and play.rank == "2")
        self.note("P25 a sequence answers", top and play.is_sequence)
        for _, name in effects:
            self.note(f"{name} acts")
        for rule in self.config.house_rules if top else ():
            self.note(f"{name_of(rule)} allows", house.allows(rule, self.order, top, play))

    def turn_order(self, seat, play, effects):
        four = self.config.revolution and play.is_set and len(play.cards) >= 4
        if (four + effects.count("reverse the round")) % 2:
            self.order = self.order[::-1]
            self.note("P10 a second four restores the order", self.order == self.normal)
            self.tell("Revolution", seat, self.order != self.normal, False)
        if effects.count("reverse the trick") % 2:
            self.order, self.turned_for_trick = self.order[::-1], not self.turned_for_trick
            self.tell("Revolution", seat, self.order != self.normal, True)
        for _ in range(effects.count("change direction")):
            self.clockwise = not self.clockwise
            self.note("P37 play turns clockwise again", self.clockwise)
            self.tell("DirectionChanged", seat, self.clockwise)

    def skip_and_bind(self, play, effects, matches):
        for effect, name in effects:
            if effect == "skip" and self.trick:
                self.note("P37 a skip anticlockwise", not self.clockwise)
                self.tell("PassedOver", self.turn, name)
                self.move_on(self.turn)
        if self.trick and play.is_set and (matches or "bind" in dict(effects)):
            count = len(play.cards)
            self.note("P38 a bind follows a hand-on", "hand_on" in dict(effects))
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
        self.note("P15 in a revolution", penalised and self.order != self.normal)
        self.take_place(seat, penalised)
        if self.config.president_falls and self.ranking and len(self.holders()) > 1:
            president = self.ranking[0]
            self.note("P35 a foul brings nobody down", not self.out and self.hands[president])
            if self.out == [seat] and self.hands[president]:
                self.note("P35 the president falls above a foul", self.sent_down)
                self.note("P35 a card that moves brings the fall", self.phase != "play")
                self.sent_down.append(president)
                self.take_place(president, penalised=True)
                self.hands[president], self.passed = [], self.passed - {president}
                goes_on = len(self.holders()) > 1
                self.note(
                    "P35 play goes on after a fall" if goes_on else "P35 a fall ends the round"
                )

    def take_place(self, seat, penalised):
        place = len(self.seats) - len(self.sent_down) if penalised else len(self.out) - 1
        self.tell("WentOut", seat, place, self.titles()[place], penalised, len(self.hands[seat]))

    def titles(self):
        if len(self.seats) == 2:
            return ["president", "scum"]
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
        self.note("P17 a round ends in a revolution", self.order != self.normal)
        self.note("P37 a round ends anticlockwise", not self.clockwise)
        self.deal_number += 1
        return self.begin_round(ranking)

    def facts(self):
        """What the state, and every view, must show while the match goes on."""
        return {
            "trick": [f"{seat} play {' '.join(play.words)}" for seat, play in self.trick],
            "passed": sorted(self.passed),
            "revolution": self.order != self.normal,
            "reversed_for_trick": self.turned_for_trick,
            "marks": sorted(self.marks),
            "bound": self.bound,
            "opener": self.opener,
            "to_give": self.to_give(),
            "owed": self.to_move.count(self.phase) or self.to_give(),
            "clockwise": self.clockwise,
        }
