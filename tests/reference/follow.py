"""Following a match in an engine and in its plain model, action by action."""

import functools
import random

import cardrules
from cardrules import king, president
from tests.helpers import plain
from tests.reference.base import in_deck_order
from tests.reference.king import King
from tests.reference.president import President

MODELS = {"president": President, "king": King}
ROUTINE = ("Played", "Passed", "TrickWon", "TrickClosed", "TimedOut")


def told(events):
    return [[type(event).__name__, *plain(event).values()] for event in events]


@functools.lru_cache(maxsize=100)
def cards_outside(hand):
    held = set(hand)
    return [card for card in cardrules.DECK if card not in held]


def wild_actions(state, rng):
    """Any kind of action from any seat, so that several refusals often apply at once."""
    seats = range(len(state.hands))
    for seat in (*state.to_act[:1] * 3, rng.choice(seats), rng.choice((-1, len(seats)))):
        hand = state.hands[seat % len(seats)]
        pool = [*hand, rng.choice(cards_outside(hand))]
        card = rng.choice(pool)
        if state.game is king:
            offer = f"{rng.randint(1, 14)} {rng.choice(['up', 'down'])}"
            way = rng.choice(["down", "up notrump", "up clubs"])
            others = ["accept", "refuse", f"bid {offer}", f"counter {offer}"]
            name = rng.choice(state.config.schedule)
            others.append(f"choose {name} {rng.choice(['', 'notrump', 'hearts'])}")
            others.append(f"declare {way} lead {rng.randint(-1, 4)}")
        else:
            cards = " ".join(map(str, rng.sample(pool, min(len(pool), rng.randint(1, 3)))))
            others = [f"play {cards}", f"give {cards}", f"play {card} {card}", f"give {card}"]
            if state.top and not state.top.cards[0].is_joker:
                rank, suits = state.top.cards[0].rank, rng.choices("cdhs", k=rng.randint(1, 3))
                yield f"{seat} play " + " ".join(f"{rank}{suit}" for suit in suits)
        yield f"{seat} play {card}"
        yield f"{seat} {rng.choice(['pass', *others])}"
    yield rng.choice(["timeout", "end" if state.game is president else "timeout"])
    yield "abandon"


def compare(state, model, rng):
    seat = rng.choice([*model.seats, None])
    seen = cardrules.view(state, seat)
    facts = {"phase": model.phase, "to_act": model.to_act(), "deal_number": model.deal_number}
    facts |= {"scores": model.scores, "winners": model.winners, "is_over": model.phase == "over"}
    facts |= {} if state.is_over else model.facts()
    for position in (state, seen):
        assert {name: plain(getattr(position, name)) for name in facts} == facts
    assert plain(state.hands) == list(map(in_deck_order, model.hands))
    assert plain(seen.hand) == ([] if seat is None else in_deck_order(model.hands[seat]))
    assert plain(seen.hand_sizes) == list(map(len, model.hands))
    if state.game is king:
        assert plain(seen.points) == model.points()
        assert (seen.terms is None) == (model.is_festa or model.entry is None)
    moves = model.legal_moves(seat) if seat in model.movers() else []
    assert sorted(plain(seen.legal_actions)) == sorted(moves)

    tries = [text for actor in model.movers() for text in model.tries(actor)]
    rng.shuffle(tries)
    one_of_each_refusal = {model.refusal(text): text for text in tries[:30]}.values()
    for text in [*tries[:3], *one_of_each_refusal, *wild_actions(state, rng)]:
        action = state.game.parse_action(text)
        refusal = cardrules.why_illegal(state, action)
        assert (refusal and refusal.code) == model.refusal(str(action)), text
        if state.game.seat_of(action) in (seat, None):
            assert cardrules.why_illegal(seen, action) == refusal, text
        model.note(refusal and refusal.code, refusal)


def follow(record):
    """Returns the rare rules and the refusals that the match met."""
    model = MODELS[record.game.name](record.config, record.seed, record.deals)
    state, rng = next(record.states()), random.Random(record.seed)
    assert told([record.game.deal_event(state)]) == model.events
    for action in record.actions:
        if any(event[0] not in ROUTINE for event in model.events) or rng.random() < 0.1:
            compare(state, model, rng)
        legal = [text for seat in model.movers() for text in model.legal_moves(seat)]
        listed, config = list(map(str, cardrules.legal_actions(state))), state.config
        if state.game is president and (config.jokers or config.sequences or config.jump_in):
            listed, legal = sorted(listed), sorted(legal)
        assert listed == legal
        state, events = cardrules.step(state, action)
        model.events.clear()
        model.engines_pick = next((it[2:] for it in told(events) if it[0] == "Played"), None)
        model.apply(str(action))
        assert told(events) == model.events, action
        assert plain(state.to_act) == model.to_act(), action
    compare(state, model, rng)
    return model.reached
