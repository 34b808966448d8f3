import random

import pytest

import cardrules
from cardrules import ConfigError, fast, president
from cardrules.bots import SearchBot, mean_scores
from cardrules.president import rules
from tests.odd_rules import MarksEverything

UNSERVED = [
    (president.Config(players=9), "players"),
    (president.Config(decks=2), "decks"),
    (president.Config(jump_in=True), "jump_in"),
    (president.Config(house_rules=[rules.RankHandsOn()]), "rank_hands_on.* HandOn"),
    (president.Config(house_rules=[rules.RankDiscards()]), "rank_discards.* Discard"),
    (president.Config(house_rules=[MarksEverything()]), "marks_everything: .* more than 4,096"),
]


@pytest.mark.parametrize(("config", "name"), UNSERVED, ids=[name for _, name in UNSERVED])
def test_the_kernels_refuse_by_name_and_the_search_goes_on_in_python(config, name):
    state, rng = president.new_game(config, seed=1), random.Random(0)
    view = cardrules.view(state, state.to_act[0])
    for compiled in (
        lambda: fast.Batch(config, 1),
        lambda: fast.playouts(state, 1),
        lambda: mean_scores(view, rng),
    ):
        with pytest.raises(ConfigError, match=name):
            compiled()
    assert SearchBot(simulations=1)(view, rng) in view.legal_actions
