import itertools
import random
import time

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardrules
from cardrules import ConfigError, arena, king, president, testing
from cardrules.bots import (
    SearchBot,
    _halving,
    _interpreted,
    _search,
    heuristic_bot,
    random_bot,
)
from cardrules.fast._simulator import Simulator, prepare
from cardrules.president._parts import heuristic
from cardrules.solver import solve
from tests import toy
from tests.bots import naming
from tests.helpers import after, president_game
from tests.odd_rules import MarksEverything, compiled_states

both_games = pytest.mark.parametrize("game", [president, king], ids=["president", "king"])


@pytest.fixture(params=["compiled", "plain"])
def either_way(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(_search, "_numba_works", lambda: False)


@both_games
@pytest.mark.usefixtures("either_way")
def test_it_moves_legally_and_repeatably_under_every_option(game):
    @given(testing.states(game).filter(lambda state: not state.is_over))
    def check(state):
        view = game.view(state, state.to_act[-1])
        first, again = (SearchBot(simulations=8)(view, random.Random(1)) for _ in range(2))
        assert first == again
        assert first in view.legal_actions

    check()


@both_games
@given(data=st.data())
def test_compiled_simulations_are_the_heuristics_own_games(game, data):
    state = data.draw(compiled_states(game, mode="classic"))
    view = game.view(state, state.to_act[0])
    moves = game.legal_actions(state, distinct=True)[-3:]
    rng = random.Random(0)
    rows = Simulator(view, rng).scores([held_in(state)], moves)[:, 0].tolist()
    ends = [_interpreted.played_out(heuristic_bot, state, move.seat, move, rng) for move in moves]
    assert rows == [list(end.results[-1].scores) for end in ends]
    if game is president:
        short = [heuristic.play_out(state, move.seat, move, rng) for move in moves]
        worths = [
            [heuristic.worth(state, end, view.seat) for end in each] for each in (ends, short)
        ]
        assert worths[0] == worths[1]


@both_games
@given(data=st.data())
def test_reading_the_rivals_never_breaks_what_the_rules_prove(game, data):
    state = data.draw(compiled_states(game, return_weakest=False, ace_high=False))
    view = game.view(state, state.to_act[0])
    worlds = Simulator(view, random.Random(0), searches=True).worlds
    for held in itertools.islice(worlds, 31, 64, 32):
        assert game.view(replayed(view, held.tolist()), view.seat) == view


def replayed(view, held):
    """The state in which the seats hold, or have played, those cards."""
    game = view.game
    saved = game.snapshot(game.sample(view, random.Random(0)))
    if game is king:
        return game.restore(attrs.evolve(saved, dealt=tuple(map(king._pack.PACK.cards_in, held))))
    hands, gifts = [set(view._round.pack.cards_in(cards)) for cards in held], []
    plays = [action for action in saved.history if type(action) is not president.Give]
    for forced in [each for each in view.exchanges if each.forced]:
        low, high = forced.giver, forced.receiver
        answer = next((each for each in view.exchanges if each.giver == high), None)
        if forced.cards:
            taken, back = set(forced.cards), set(answer.cards if answer else ())
        else:
            taken, back = an_exchange(hands[low], hands[high], forced.count, answer)
        hands[low], hands[high] = hands[low] - back | taken, (hands[high] | back) - taken
        gifts += [president.Give(high, back)] if answer else []
    return game.restore(attrs.evolve(saved, dealt=tuple(hands), history=(*gifts, *plays)))


def an_exchange(low, high, count, answered):
    """If any exchange explains the hands, this does: the best of both went up, the rest back."""
    back = set(president.by_strength(low)[-count:] if answered else ())
    return set(president.by_strength(high | back)[-count:]), back


def test_it_reads_a_pass_as_a_hand_that_cannot_answer():
    """The heuristic would have gone out if it could, so seat 1's one card is likelier low."""
    state = president_game("9c 3c 3d | 4c | Kc Kd", skip_on_match=False)
    view = president.view(after(state, "0 play 9c", "1 pass"), 2)
    worlds = itertools.islice(Simulator(view, random.Random(0), searches=True).worlds, 20_000)
    cards = [president._pack.pack_with(0).cards_in(int(held[1]))[0] for held in worlds]
    low = sum(president.strength(card.rank) < 6 for card in cards) / len(cards)
    assert 0.8 < low < 1  # Drawn evenly, it is one of 24 low cards in 48.


def held_in(state):
    return state._hands if state.game is king else [hand.owned for hand in state._hands]


def test_it_finds_a_win_that_its_rollouts_miss():
    """The 2 closes, the pair cannot be answered by single cards, and the 5 goes last."""
    state = president_game("4d 9c | 3c 3d 5c 2c | Kc", rounds=1)
    view = president.view(after(state, "0 play 4d"), 1)

    def timid(view, rng):
        return view.legal_actions[-1] if view.top and view.seat == 1 else heuristic_bot(view, rng)

    assert str(timid(view, None)) == "1 pass"
    assert str(SearchBot(simulations=90, rollout=timid)(view, random.Random(0))) == "1 play 2c"


@pytest.mark.parametrize(
    "config",
    [president.Config(decks=2), president.Config(house_rules=[MarksEverything()])],
    ids=["two decks", "too many piles"],
)
def test_it_searches_in_python_where_the_kernels_cannot(config):
    state = president.new_game(config, seed=1)
    view = president.view(state, state.to_act[0])
    assert not _search._is_compiled(view)
    assert SearchBot(simulations=8)(view, random.Random(0)) in view.legal_actions


def test_it_keeps_suits_apart_where_they_matter():
    plain = president_game("9c 9h | 3d | 3h")
    state = president_game("9c 9h Tc Jc | 3d | 3h", sequences=True)
    tried = [
        [str(move) for move in _search._distinct(view, view.legal_actions)]
        for view in (president.view(plain, 0), president.view(state, 0))
    ]
    assert tried[0] == ["0 play 9c", "0 play 9c 9h"]
    assert {"0 play 9c", "0 play 9h"} < set(tried[1])


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("points", "move"), [(None, "1 play 9c"), ((0, 0, 5), "1 pass")])
def test_p28_it_plays_for_the_config_s_points(points, move):
    state = after(president_game("4c 5c | 9c | 6c 7c", points=points, rounds=1), "0 play 4c")
    assert str(SearchBot(simulations=200)(president.view(state, 1), random.Random(0))) == move


@pytest.mark.usefixtures("either_way")
def test_an_analysis_gives_each_move_its_value_best_first():
    """Going out is first place, worth 2 points and 2 more. After a pass, a rival does."""
    state = president.position(president.Config(players=3), "4c 5c | 9c | 6c")
    state = after(state, "0 play 4c")
    view, bot = president.view(state, 1), SearchBot(simulations=200)
    best, other = bot.analyse(view, random.Random(0))
    assert (str(best.move), best.value, best.error, best.simulations) == ("1 play 9c", 4, 0, 100)
    assert (str(other.move), other.simulations) == ("1 pass", 100)
    assert other.value < 1
    assert bot.analyse(view, random.Random(0), baseline=other.move)[0].move == best.move
    with pytest.raises(ConfigError, match="baseline takes one of"):
        bot.analyse(view, random.Random(0), baseline=president.Pass(0))


@pytest.mark.usefixtures("either_way")
def test_an_only_move_has_a_value_too():
    state = king.position(king.Config(schedule=["no_tricks"]), "2c | Ac | 3c | 4c", leader=1)
    [only] = SearchBot(simulations=4).analyse(king.view(state, 1), random.Random(0))
    assert (str(only.move), only.value) == ("1 play Ac", -20)


@pytest.mark.usefixtures("either_way")
def test_a_value_does_not_depend_on_the_baseline():
    """The ace takes the queen, and the 2 leaves the seat with the ace, which nobody can lead to."""
    config = king.Config(schedule=["no_queens"])
    state = king.position(config, "2s As | Qs 3c | 3s 4c | 4s 5c", leader=1)
    view = king.view(after(state, "1 play Qs", "2 play 3s", "3 play 4s"), 0)
    found = SearchBot().analyse(view, random.Random(0), baseline=king.Play(0, "As"))
    assert [(str(each.move), each.value, each.error) for each in found] == [
        ("0 play 2s", 0, 0),
        ("0 play As", -50, 0),
    ]


@pytest.mark.usefixtures("either_way")
def test_every_value_is_a_score_that_the_hand_allows():
    for seed in range(8):
        state = king.new_game(king.Config(schedule=["no_king"]), seed=seed)
        view = king.view(state, state.to_act[0])
        found = SearchBot(simulations=60).analyse(view, random.Random(seed))
        for each in found:
            kings_taken = each.value * each.simulations / -160
            assert kings_taken == pytest.approx(round(kings_taken))
            assert -160 <= each.value <= 0
        others = [each.value for each in found[1:]]
        assert others == sorted(others, reverse=True)


def test_the_error_allows_for_worlds_that_are_alike():
    """Ten independent draws of 1 or -1, each repeated, have the error of ten and not of 320."""
    scores = iter([sign for sign in [1, -1] * 5 for _ in range(32)])
    [found] = _halving.search(lambda _, n: [[*itertools.islice(scores, n)]], 1, 1, 320, None)
    assert found.error == pytest.approx(1 / 3)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("players", [4, 8])
def test_it_spends_no_time_counting_the_worlds_of_an_unseen_exchange(players, monkeypatch):
    state = president.new_game(president.Config(players=players), seed=3)
    while not state.deal_number or state.to_give or len(president.legal_actions(state)) < 3:
        state = president.apply(state, heuristic_bot(president.view(state, state.to_act[0]), None))
    prepare(president, None)
    monkeypatch.setattr("cardrules.president._sample.Counting", None)
    view = president.view(state, state.to_act[0])
    assert SearchBot(simulations=8)(view, random.Random(0)) in view.legal_actions


def two_seats(hands, **options):
    return president.position(president.Config(players=2, rounds=1, **options), hands, opener=0)


def test_it_passes_where_that_wins_an_ending_of_two_seats():
    """A pass brings it the lead with the 2 in hand, to take whichever ace covers its first card."""
    config = president.Config(players=3, allow_equal=False, strongest_closes=False, rounds=1)
    state = president.position(config, "Ah | 6s Th Jc Jd 2h | 8d Ad As", opener=0)
    view = president.view(after(state, "0 play Ah"), 1)
    found = SearchBot().analyse(view, random.Random(0))
    assert [(str(it.move), it.value, it.error) for it in found] == [
        ("1 pass", 1, 0),
        ("1 play 2h", 0, 0),
    ]


@pytest.mark.parametrize(
    "options", [{}, {"top_seat_answers": True, "must_play": True}, {"points": (0, 3)}], ids=str
)
def test_its_values_with_two_seats_left_are_those_of_the_solver(options):
    for seed in range(12):
        cards = random.Random(seed).sample(cardrules.DECK[::2], 9)
        state = two_seats([cards[:5], cards[5:]], finish_on_two_penalty=True, **options)
        for found in SearchBot(simulations=20).analyse(president.view(state, 0), random.Random(0)):
            wins = solve(president.apply(state, found.move)).scores[0] > 0
            assert found.value == 3 * wins


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(
    ("options", "scores", "value"),
    [
        ({"rounds": 3}, (0, 2, 0), 2 + 2),
        ({"rounds": 2}, (0, 2, 0), 2 + 8),
        ({"rounds": 2}, (5, 0, 0), 2),
        ({"rounds": None, "target_score": 4}, (0, 2, 0), 2 + 8),
        ({"rounds": None, "target_score": 4}, (2, 0, 0), 2),
    ],
    ids=["more to come", "the last", "out of reach", "the target", "a rival near the target"],
)
def test_where_the_match_may_end_it_plays_to_win_the_match(options, scores, value):
    """Going out pays 2. The presidency is worth 2 more, and the match four times 2."""
    config = president.Config(players=3, **options)
    state = president.position(
        config, "4c 5c | 9c | 6c", opener=0, deal_number=1, ranking=(0, 1, 2), scores=scores
    )
    view = president.view(after(state, "0 play 4c"), 1)
    best = SearchBot(simulations=20).analyse(view, random.Random(0))[0]
    assert (str(best.move), best.value) == ("1 play 9c", value)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("scores", "value"), [((-30, 0, -30, -30), -20 + 650), ((0,) * 4, -20)])
def test_king_s_last_hand_has_a_stake_of_two_festas(scores, value):
    config = king.Config(schedule=["no_tricks"] * 2)
    state = king.position(config, "2c | Ac | 3c | 4c", leader=1, deal_number=1, scores=scores)
    [only] = SearchBot(simulations=4).analyse(king.view(state, 1), random.Random(0))
    assert only.value == value


@pytest.mark.deep
def test_it_does_better_than_the_heuristic_on_these_deals():
    """It does worse if it expects its rivals to play otherwise than they do."""
    config, bot = king.Config(schedule=["last_two"]), SearchBot(simulations=400)
    result = arena.run(king, bot, against=heuristic_bot, config=config, deals=60, seed=1)
    assert result[0].score.mean > -180 / 4


def test_it_plays_a_game_of_ones_own():
    config = toy.Config(rounds=2)
    bot = SearchBot(simulations=40)
    result = arena.run(toy, bot, against=random_bot, config=config, deals=30, seed=1)
    assert result[0].score.low > 2


@pytest.mark.parametrize("rounds", [1, 3, None])
@pytest.mark.parametrize(("lowest_wins", "number"), [(False, 4), (True, 0)])
def test_it_plays_to_win_whichever_total_wins(lowest_wins, number, rounds):
    state = naming.new_game(naming.Config(lowest_wins=lowest_wins, rounds=rounds))
    best = SearchBot().analyse(naming.view(state, 0), random.Random(0))[0]
    assert best.move == naming.Name(0, number)
    assert best.value > 0


@pytest.mark.parametrize(("seconds", "simulations"), [(0.5, 1), (6.5, 7), (1000, None)])
def test_it_keeps_to_its_seconds_among_hundreds_of_moves(monkeypatch, seconds, simulations):
    """On this clock a simulation takes one second, which is when its rollout is asked."""
    asked = []

    def rollout(view, rng):
        if view.seat == 1:
            asked.append(view)
        return view.legal_actions[0]

    monkeypatch.setattr(time, "perf_counter", lambda: len(asked))
    view = naming.view(naming.new_game(naming.Config(numbers=286)), 0)
    bot, baseline = SearchBot(seconds=seconds, rollout=rollout), naming.Name(0, 100)
    found = bot.analyse(view, random.Random(0), baseline=baseline)
    assert sum(each.simulations for each in found) == len(asked) < seconds + 1
    assert len(found) == (simulations or 286)
    assert baseline in [each.move for each in found]
    assert all(each.value == each.move.number / 2 for each in found)


@pytest.mark.parametrize(("lowest_wins", "scores"), [(False, (4, 4)), (True, (0, 0))])
def test_the_solver_plays_to_win_too(lowest_wins, scores):
    state = naming.new_game(naming.Config(lowest_wins=lowest_wins))
    assert solve(state).scores == scores
    assert solve(state, against=0).scores[0] == scores[0]


def best_move(*budget):
    return _halving.search(*budget)[0].move


def counting_trial(means, calls):
    rng = random.Random(0)

    def trial(moves, worlds):
        calls.append(len(moves) * worlds)
        return [[rng.gauss(means[move], 1) for _ in range(worlds)] for move in moves]

    return trial


@pytest.mark.parametrize("moves", [2, 3, 4, 13, 27])
def test_a_budget_of_simulations_is_spent_and_not_exceeded(moves):
    calls, means = [], [0] * (moves - 1) + [1]
    assert best_move(counting_trial(means, calls), moves, 1, 3000, None) == moves - 1
    assert 3000 - moves < sum(calls) <= 3000


def test_a_budget_of_seconds_is_kept_by_the_clock(monkeypatch):
    calls = []
    monkeypatch.setattr(_halving.time, "perf_counter", lambda: sum(calls) / 1000)
    assert best_move(counting_trial([0, 0, 1, 0, 0], calls), 5, 1, None, 2.0) == 2
    assert 1990 < sum(calls) <= 2000


def test_the_favourite_stands_unless_it_is_clearly_beaten():
    rows = itertools.cycle([[0, 10], [0, -9]])

    def trial(moves, worlds):
        return list(zip(*itertools.islice(rows, worlds), strict=True))

    assert [best_move(trial, 2, caution, 40, None) for caution in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"simulations": 0}, "simulations takes"),
        ({"simulations": True}, "simulations takes"),
        ({"seconds": float("nan")}, "seconds takes"),
        ({"rollout": "random"}, "rollout takes"),
        ({"simulations": 1, "seconds": 1}, "not both"),
    ],
)
def test_a_wrong_budget_is_named(wrong, cause):
    with pytest.raises(ConfigError, match=cause):
        SearchBot(**wrong)


def test_a_game_that_cannot_be_sampled_is_named(monkeypatch):
    monkeypatch.delattr(toy, "sample")
    with pytest.raises(TypeError, match="needs a Samplable game"):
        SearchBot()(cardrules.view(toy.new_game(), 0), random.Random(0))
