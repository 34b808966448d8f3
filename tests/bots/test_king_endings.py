"""Sure things in King: in every world that the seat could be in, the right card does no worse."""

import random

import pytest

from cardrules import king
from cardrules.bots import heuristic_bot
from cardrules.solver import solve
from tests.helpers import after

SURE_THINGS = {
    "it discards a queen that nobody else could take": (
        ("no_queens", "Kh 6s Qs | 2c 4c 6c | Qd 9s As | 2h 4h 5h", "Kh 6c"),
        ("Qd", "As"),
    ),
    "it leads a queen that somebody must take": (
        ("no_queens", "Qc 5h | Ac 6h | Td 4h | 6d 3h", ""),
        ("Qc", "5h"),
    ),
    "it leads under the last card of a suit, and not over it": (
        ("no_queens", "6c Tc Qc | 8c 2d 2h | 3h 7h 8h | 9s Ts Js", ""),
        ("6c", "Tc"),
    ),
    "it does not draw the card that would have let it off lead": (
        ("last_two", "Jh 2s 6s | 4c 2d 3d | 5d 7d 3s | 8d Jd Kd", ""),
        ("2s", "6s"),
    ),
    "it does not take a free trick with no way off lead": (
        ("no_hearts", "4c 2h 3h | 5c 4h 5h | 2c 6h 7h | 3c Ac Ad", "4c 5c 2c"),
        ("3c", "Ac"),
    ),
}


@pytest.mark.parametrize(("position", "cards"), SURE_THINGS.values(), ids=SURE_THINGS)
def test_a_sure_thing(position, cards):
    contract, hands, trick = position
    state = king.position(king.Config(schedule=[contract]), hands, leader=0)
    state = after(state, *[f"{seat} play {card}" for seat, card in enumerate(trick.split())])
    view, rng = king.view(state, state.to_act[0]), random.Random(0)
    right, wrong = [king.Play(view.seat, card) for card in cards]

    worlds = [solve(king.sample(view, rng), against=view.seat).outcomes for _ in range(20)]
    gains = [outcomes[right][view.seat] - outcomes[wrong][view.seat] for outcomes in worlds]
    assert min(gains) >= 0 < max(gains)
    assert heuristic_bot(view, rng) == right
