import itertools
import random
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import ConfigError, king, president
from cardrules.president import rules
from cardrules.solver import TooLarge, solve
from examples import sueca
from tests import toy
from tests.helpers import after, king_game, president_game
from tests.king import variants
from tests.sizes import deep, seeds
from tests.solver.endings import ending, naive, small_president_deal


def check_against_a_naive_search(state, against):
    solution = solve(state, against=against)
    assert (solution.scores, solution.line) == naive(state, state, against)
    assert solution.outcomes == {
        move: naive(state.game.apply(state, move), state, against)[0]
        for move in state.game.legal_actions(state)
    }


@given(variants.configs(), st.integers(0, 999), st.integers(9, 12), st.sampled_from([None, 0, 3]))
def test_king_under_any_terms_and_duties(config, seed, cards, against):
    check_against_a_naive_search(ending(king, config, seed, cards), against)


@pytest.mark.parametrize("cards", [10, deep(14)])
@pytest.mark.parametrize("contract", king.Contract)
def test_each_contract_from_the_middle_of_a_trick(contract, cards):
    check_against_a_naive_search(ending(king, king.Config(schedule=[contract]), 3, cards), None)


@pytest.mark.parametrize("seed", seeds(12, 40))
def test_president_under_any_options_and_rules(seed):
    check_against_a_naive_search(small_president_deal(seed, 7), (None, None, 0, 2)[seed % 4])


@pytest.mark.parametrize("seed", [0, deep(1), *range(2, 12)])
def test_president_with_two_decks_jumps_and_cards_that_move(seed):
    rng = random.Random(seed)
    players = rng.choice([2, 3, 4])
    movers = [rules.RankHandsOn, rules.RankDiscards, rules.RankChangesDirection, rules.RankSkips]
    config = president.Config(
        players=players,
        decks=2,
        jokers=1,
        jump_in=seed % 3 > 0,
        must_play=seed % 2 > 0,
        president_falls=True,
        house_rules=[rule(rng.choice("45")) for rule in rng.sample(movers, 2)],
    )
    cards = rng.sample(["4c", "4d", "4h", "4s"] * 2 + ["5c", "5c", "5d", "Xr"], 7)
    hands = [cards[seat::players] for seat in range(players)]
    ranking = rng.sample(range(players), players)
    state = president.position(config, hands, deal_number=1, ranking=ranking)
    check_against_a_naive_search(state, (None, None, 0, 1)[seed % 4])


def test_a_seat_jumps_unless_it_does_better_to_wait():
    def solved(deal):
        state = president_game(deal, jump_in=True, opening_card=None)
        return solve(after(state, "0 play 5c 5d 5h"))

    solution = solved("5c 5d 5h 9c | 6c | 5s")
    assert (str(solution.move), solution.scores[2]) == ("2 play 5s", 2)
    # Here seat 2 needs its five later, to win a trick. Without it, it comes last.
    solution = solved("5c 5d 5h 3s 9s | 3h 4s | 5s 3d 4h")
    assert (str(solution.move), solution.scores[2]) == ("1 pass", 1)
    assert solution.outcomes[president.Play(2, "5s")][2] == 0


def test_the_first_seat_chooses_the_contract_and_the_trumps_that_pay_it_most():
    """Seat 1 holds every diamond, so it takes each trick unless another suit is trumps."""
    trumps = king.Terms("trumps", trick=50, trumps=True)
    solution = solve(king_game("no_queens", trumps, free_order=True))
    assert (str(solution.move), solution.scores) == ("1 choose trumps diamonds", (0, 650, 0, 0))
    assert solution.outcomes[king.Choose(1, "no_queens")] == (0, -200, 0, 0)
    assert solution.outcomes[king.Choose(1, "trumps", "spades")] == (0, 0, 0, 650)


def test_a_gift_is_solved_with_its_suits_where_one_is_the_opening_card():
    """Whoever holds the queen of hearts opens, and goes out on a pair."""
    deals = ("3c | 4c | 5c", "Qc Qh | 3c 4d | 3d Qs")
    state = president_game(*deals, later_opener="opening_card", exchange=[1])
    state = after(state, "0 play 3c", "1 play 4c")
    check_against_a_naive_search(state, None)
    outcomes = {str(move): scores[0] for move, scores in solve(state).outcomes.items()}
    assert outcomes["0 give Qc"] == 2 > outcomes["0 give Qh"]


def test_a_position_s_scores_include_what_came_before_it():
    """Seat 0 holds the top trump and seat 1 the other, so each takes one more trick."""
    state = king.position(
        king.Config(schedule=["festa"]),
        "As 2c | Ks 2d | 3c 3d | 4c 4d",
        declaration="1 declare up spades lead 1",
        taken=[5, 6, 0, 0],
        leader=2,
    )
    assert solve(state).scores == (6 * 25, 7 * 25, 0, 0)
    state = president.position(president.Config(), ["", "4c 2d", "5c", ""], finished=[3, 0])
    assert solve(state).scores == (2, 1, 0, 3)


def test_a_rule_may_tell_neighbouring_cards_apart():
    """Seat 0 must lead its eight if it still holds it, so it matters which card it plays first."""

    @attrs.frozen
    class LeadEights(king.rules.Rule):
        """Lead an eight."""

        def demands(self, trick):
            if trick.led is None:
                yield king.rules.Demand("8c", variants.Code.LEAD_FRESH, "Lead the eight.")

    config = king.Config(schedule=["last_two"], house_rules=[LeadEights()])
    state = king.position(config, "7c 8c 2d | 2c 3d 4d | 3c 5d 6d | 4c 7d 8d", leader=3)
    check_against_a_naive_search(state, None)
    outcomes = solve(after(state, "3 play 4c")).outcomes
    assert [scores[0] for scores in outcomes.values()] == [-90, 0]


def test_it_cashes_the_winner_first():
    solution = solve(president_game("4c 2d | 5c | 6d"))
    assert [str(move) for move in solution.line[:2]] == ["0 play 2d", "0 play 4c"]
    assert (solution.move, solution.scores) == (solution.line[0], (2, 1, 0))
    assert solution.outcomes[president.Play(0, "4c")][0] < 2


def test_five_tricks_of_king_take_few_nodes():
    for contract in king.Contract:
        assert solve(ending(king, king.Config(schedule=[contract]), 0, 20)).nodes < 30_000


def test_another_game_needs_only_a_key(monkeypatch):
    state = toy.new_game(toy.Config(players=2, swaps=False), seed=4)
    with pytest.raises(TypeError, match="toy is not Solvable: it has no transposition_key"):
        solve(state)
    monkeypatch.setattr(toy, "transposition_key", lambda state: state, raising=False)
    check_against_a_naive_search(state, None)
    check_against_a_naive_search(state, 1)


def test_partners_who_score_alike():
    check_against_a_naive_search(ending(sueca, sueca.Config(), 1, 11), None)


@pytest.mark.parametrize(
    "state",
    [president.new_game(seed=0), king.new_game(seed=0), king_game("festa")],
    ids=["president", "king", "auction"],
)
def test_a_position_that_is_too_large_is_refused(state):
    with pytest.raises(TooLarge, match=r"more than 1,000 nodes.*raise max_nodes"):
        solve(state, max_nodes=1000)


def endless_game(turns, to_act=(0,)):
    game = SimpleNamespace(name="endless", transposition_key=lambda state: state.turn)
    fixed = {"game": game, "is_over": False, "deal_number": 0, "scores": (0, 0), "to_act": to_act}
    game.State = attrs.make_class("State", ["turn"], class_body=fixed | {"config": None})
    game.new_game = lambda config, seed: game.State(0)
    game.legal_actions = lambda state, seat=None, distinct=False: ["wait"]
    game.apply = lambda state, move: game.State(next(turns))
    return game.State(0)


def test_a_deal_that_need_never_end_is_refused():
    with pytest.raises(TooLarge, match="can come round again"):
        solve(endless_game(itertools.cycle([1, 0])))
    with pytest.raises(TooLarge, match="recursion limit"):
        solve(endless_game(itertools.count(1)))


def test_seats_must_take_turns():
    with pytest.raises(ConfigError, match="mode=quick"):
        solve(president_game("3c | 4c | 5c", mode="quick"))
    with pytest.raises(ConfigError, match="seats 0, 1 may act at once"):
        solve(endless_game(itertools.count(1), to_act=(0, 1)))


def test_bad_arguments_are_named():
    state = president_game("3c | 4c | 5c", rounds=1)
    with pytest.raises(TypeError, match=r"Expected a state, such as sample.*not .*View"):
        solve(president.view(state, 0))
    with pytest.raises(ValueError, match="The match is over"):
        solve(after(state, "0 play 3c", "1 play 4c"))
    with pytest.raises(ConfigError, match="against"):
        solve(state, against=3)
    with pytest.raises(ConfigError, match="max_nodes"):
        solve(state, max_nodes=0)
