import collections
import dataclasses
import itertools
import random
import re

import pytest

import cardrules
from cardrules import Record, Table, bots, envs, parse_cards, pictures, testing
from examples import sueca
from examples.sueca import rules


def played(count, seed=3):
    state, rng = sueca.new_game(sueca.Config(), seed=seed), random.Random(seed)
    for _ in range(count):
        state = cardrules.apply(state, rng.choice(cardrules.legal_actions(state)))
    return state


def test_it_meets_every_protocol_that_it_claims():
    protocols = (cardrules.Game, cardrules.Clocked, cardrules.Samplable, cardrules.Encodable)
    for protocol in (*protocols, cardrules.Solvable, envs.Expandable):
        assert isinstance(sueca, protocol)


def test_it_passes_the_harness():
    testing.check_game(sueca, sueca.Config(games=2), matches=5)


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("Kh 7h Qh Jh", "7h"), ("Qh Jh 6h Ac", "Jh"), ("Ah 2s 7h Kh", "2s"), ("Ah 2s Qs Ad", "Qs")],
)
def test_the_seven_beats_the_king_the_jack_the_queen_and_a_trump_the_rest(trick, winner):
    assert str(rules.winning_card(parse_cards(trick), cardrules.Suit.SPADES)) == winner


def test_61_of_the_120_points_win_a_game_91_two_and_all_four():
    assert rules.points(rules.CARDS) == 120
    assert [rules.games_won(n) for n in (60, 61, 90, 91, 119, 120)] == [0, 1, 1, 2, 2, 4]


def test_a_dealer_with_every_trump_takes_four_games_for_its_side():
    suits = [[card for card in rules.CARDS if card.suit is suit] for suit in cardrules.Suit]
    state = sueca.new_game(sueca.Config(), deals=[suits])
    for _ in range(40):
        state = cardrules.apply(state, sueca.Timeout())
    assert (state.scores, state.winners, state.is_over) == ((4, 0, 4, 0), (0, 2), True)


def test_a_table_times_it_and_all_of_it_is_stored():
    table = Table.start(sueca, sueca.Config(games=3), now=0, seed=1)
    outcome = table.tick(now=30 * 40)
    table = outcome.table
    assert len(outcome.applied) == 40
    assert Record.parse(str(table.record), games=[sueca]) == table.record
    events = outcome.events_for(2)
    for value in (table, table.record, table.state, table.view(2), table.state.config, *events):
        assert cardrules.from_json(cardrules.to_json(value), games=[sueca]) == value


def test_a_sample_agrees_with_its_view():
    rng = random.Random(0)
    for count, seat in itertools.product(range(0, 50, 7), (None, 0, 1)):
        view = cardrules.view(played(count), seat)
        assert cardrules.view(cardrules.sample(view, rng), seat) == view


def test_a_sample_never_gives_a_seat_a_suit_that_it_failed_to_follow():
    state, rng = played(28), random.Random(0)
    tricks = [state.plays[i : i + 4] for i in range(0, 28, 4)]
    voids = {(p.seat, t[0].card.suit) for t in tricks for p in t if p.card.suit != t[0].card.suit}
    worlds = collections.Counter(
        cardrules.sample(cardrules.view(state, None), rng).hands for _ in range(50)
    )
    held = {(seat, card.suit) for hands in worlds for seat in range(4) for card in hands[seat]}
    assert voids
    assert len(worlds) > 1
    assert not held & voids


@pytest.mark.parametrize(
    ("trick", "hand", "chosen"),
    [
        ("", "2h Ah As", "Ah"),
        ("Ah 2h", "3h 7h", "7h"),
        ("2h Qh", "3h Jh 7h", "Jh"),
        ("Ah", "3d 2s 7s", "2s"),
        ("Ah", "3h 7h", "3h"),
    ],
)
def test_the_heuristic_leads_an_ace_feeds_its_partner_and_wins_cheaply(trick, hand, chosen):
    plays = tuple(sueca.Play(seat, card) for seat, card in enumerate(parse_cards(trick)))
    moves = tuple(sueca.Play(len(plays), card) for card in parse_cards(hand))
    view = dataclasses.replace(
        sueca.view(played(0), len(plays)),
        trump_card=cardrules.Card("3s"),
        plays=plays,
        legal_actions=moves,
    )
    assert str(bots.heuristic_bot(view, random.Random(0)).card) == chosen


def test_a_picture_shows_a_seats_own_cards_and_the_trick():
    state = played(6)
    drawn = re.findall(r'data-card="(..)"', pictures.table(cardrules.view(state, 1)))
    assert sorted(drawn) == sorted(map(str, [*state.hands[1], *state.trick]))
    assert pictures.table(state).count("data-card") == 40 - 4
    assert ">Hand 1<" in pictures.score_sheet(played(40))
