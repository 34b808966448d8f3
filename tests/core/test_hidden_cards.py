"""Two worlds with one public history must look the same to a seat."""

import random
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import DECK, IllegalAction, king, president, testing
from tests.helpers import after, president_game


def replayed(state, swap, seed):
    """The deal's events and its last state, with the cards swapped and another seed."""
    game, saved = state.game, state.game.snapshot(state)

    def swapped(cards):
        return tuple(sorted(swap.get(card, card) for card in cards))

    results, scores = saved.results, saved.scores
    if results and results[-1].deal_number == saved.deal_number:
        *results, last = results
        scores = tuple(a - b for a, b in zip(scores, last.scores, strict=True))
    changes = {"dealt": tuple(map(swapped, saved.dealt)), "history": (), "deals": ()}
    start = attrs.evolve(saved, seed=seed, results=tuple(results), scores=scores, **changes)
    state = game.restore(start)
    events = [game.deal_event(state), *getattr(state, "exchanges", ())]
    for action in saved.history:
        if type(action) is president.Give:
            action = president.Give(action.seat, swapped(action.cards))
        state, more = game.step(state, action)
        events += more
    return events, state


def witnessed(events, seat):
    """What the rules let a seat learn, worked out without ``for_seat`` or ``view``."""
    for event in events:
        if type(event).__name__ == "Dealt":
            yield getattr(event, "opener", None), None if seat is None else event.hands[seat]
        elif type(event) in (president.Exchanged, president.HandedOn):
            yield event if seat in (event.giver, event.receiver) else event.receiver
        else:
            yield event


def received(events, state, seat):
    game, view = state.game, cardrules.view(state, seat)
    values = [view, *(event.for_seat(seat) for event in events)]
    kinds = [game.Play, *[president.Give] * (game is president)]
    for card in DECK:
        values += [game.why_illegal(view, kind(0, card)) for kind in kinds]
        values += [game.why_illegal(state, kind(seat, card)) for kind in kinds if seat is not None]
    values = list(dict.fromkeys(filter(None, values)))
    return values, list(map(repr, values)), list(map(cardrules.to_json, values))


def looks_the_same(state, seat, a, b):
    """``False`` if swapping the two cards changes what the rules show, so nothing is asked."""
    real = replayed(state, {}, state.seed)
    try:
        other = replayed(state, {a: b, b: a}, state.seed ^ 1)
    except IllegalAction:
        return False
    if list(witnessed(real[0], seat)) != list(witnessed(other[0], seat)):
        return False
    assert received(*other, seat) == received(*real, seat)
    assert cardrules.view(other[1], seat) == cardrules.view(state, seat)
    return True


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
def test_swapping_unseen_cards_or_changing_the_seed_changes_nothing_for_a_seat(game):
    compared = Counter()

    @given(testing.states(game), st.integers(0, 2**32))
    def check(state, luck):
        rng = random.Random(luck)
        for seat in (rng.randrange(len(state.hands)), None):
            assert looks_the_same(state, seat, DECK[0], DECK[0])
            piles = game.locate_cards(state).items()
            hands = [cards for place, cards in piles if place not in (seat, "played") and cards]
            if len(hands) > 1:
                a, b = (rng.choice(hand) for hand in rng.sample(hands, 2))
                compared[looks_the_same(state, seat, a, b)] += 1

    check()
    assert compared[True] > compared[False]


@pytest.mark.parametrize("gifts", [[], ["0 give 3c 4c"], ["0 give 3c 4c", "1 give 5c"]])
def test_p17_only_the_two_seats_of_an_exchange_see_its_cards(gifts):
    state = president_game("3c | 4c | 5c | 6c", "3c 4c 9c | 5c 6c 9d | 7c 8c Kc | Tc Ac 2c")
    state = after(state, "0 play 3c", "1 play 4c", "2 play 5c", *gifts)
    king_of_clubs, ace, queen = cardrules.parse_cards("Kc Ac Qd")
    for card, knowers in ((ace, {0, 3}), (king_of_clubs, {1, 2})):
        for seat in (0, 1, 2, 3, None):
            assert looks_the_same(state, seat, card, queen) == (seat not in knowers)
            shown = [c for each in cardrules.view(state, seat).exchanges for c in each.cards or ()]
            assert (card in shown) == (seat in knowers)


def test_p36_nobody_else_is_shown_who_could_jump():
    state = president_game("5c 5d 5h 9c | 6c 9d | 7c 9h | 5s 9s", jump_in=True)
    state = after(state, "0 play 5c 5d 5h")
    five, seven, undealt = cardrules.parse_cards("5s 7c Ad")
    for seat in (0, 1, None):
        assert looks_the_same(state, seat, five, seven)
        assert looks_the_same(state, seat, five, undealt)


def test_p35_p38_a_fallen_presidents_cards_and_one_handed_on_are_hidden_from_the_rest():
    deals = ("3c | 4c | 5c | 6c", "3d 3h | 4d 4h | 5d 5h | 7c 9c")
    rules = [president.rules.RankHandsOn()]
    state = president_game(*deals, president_falls=True, exchange=[], house_rules=rules)
    state = after(state, "0 play 3c", "1 play 4c", "2 play 5c", "3 play 7c", "3 give 9c")
    forfeited, handed_on, undealt = cardrules.parse_cards("3d 9c Ad")
    for card, knowers in ((forfeited, {0}), (handed_on, {0, 3})):
        for seat in (0, 1, 2, 3, None):
            assert looks_the_same(state, seat, card, undealt) == (seat not in knowers)
