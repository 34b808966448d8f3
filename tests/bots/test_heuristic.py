import random

import pytest

import cardrules
from cardrules import arena, king, president, testing
from cardrules.bots import heuristic_bot, random_bot
from tests import toy
from tests.helpers import after, king_game, president_game


def choice(state):
    return str(heuristic_bot(cardrules.view(state, state.to_act[0]), random.Random(0)))


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
@pytest.mark.parametrize("bot", [random_bot, heuristic_bot])
def test_it_moves_legally_under_every_option(bot, game):
    testing.check_bot(bot, game)


def test_it_leads_its_weakest_group_whole():
    assert choice(president_game("4c 4d 7c 9d Kc | 5c 6c 8c | 5d 6d 8d")) == "0 play 4c 4d"


def test_it_cashes_a_sure_winner_before_its_last_loser():
    assert choice(president_game("4c 2d | 5c 6c | 5d 6d")) == "0 play 2d"


def test_p15_it_does_not_keep_a_2_for_last():
    state = president_game("Ac Ad 2d | 5c 6c | 5d 6d", finish_on_two_penalty=True)
    assert choice(state) != "0 play Ac Ad"


def test_p17_it_gives_low_lone_cards_and_keeps_its_pair():
    state = president_game("3c | 4c | 5c", "3c 3d 4c 5c Kc | 7c 8c | Ac 2c 9c")
    assert choice(after(state, "0 play 3c", "1 play 4c")) == "0 give 4c 5c"


def test_it_discards_a_queen_in_no_queens():
    assert choice(after(king_game("no_queens"), "1 play 5d")) == "2 play Qh"


def test_it_sells_a_festa_for_a_high_price_and_names_its_long_suit():
    state = after(king_game("festa"), "2 bid 13 up", "3 pass", "0 pass")
    assert choice(state) == "1 accept"
    assert choice(after(state, "1 accept")).startswith("2 declare up hearts")


@pytest.mark.parametrize(
    ("game", "config", "floor"),
    [
        (king, king.Config(), 1200),
        (king, king.Config(schedule=king.Config().schedule[:6]), -180),
        (president, president.Config(rounds=1), 2.5),
    ],
)
def test_it_is_far_ahead_of_random_play(game, config, floor):
    result = arena.run(game, heuristic_bot, against=random_bot, config=config, deals=20, seed=1)
    assert result[0].score.low > floor


def test_a_bot_with_nothing_to_do_says_why():
    state, rng = king.new_game(), random.Random(0)
    with pytest.raises(ValueError, match="Seat 0 has no move here"):
        heuristic_bot(king.view(state, 0), rng)
    with pytest.raises(TypeError, match="Expected a view"):
        random_bot(state, rng)
    with pytest.raises(TypeError, match="knows President and King, not toy"):
        heuristic_bot(toy.view(toy.new_game(), 0), rng)
