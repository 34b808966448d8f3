import pytest

from benchmarks.rival import heuristic_010
from cardrules import king, president, testing


@pytest.mark.parametrize("game", [president, king], ids=["president", "king"])
def test_the_benchmarks_fixed_rival_still_plays(game):
    testing.check_bot(heuristic_010, game, game.Config(), matches=2)
