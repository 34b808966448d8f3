import numpy as np
import pytest

from cardrules import DECK, encoding, king, president
from tests.encoding.test_ids import CONFIGS, played, views

SUITS = [DECK[13 * seat : 13 * seat + 13] for seat in range(4)]


def history(view, rows):
    """The entries of each added part, by row and column."""
    row, plain = encoding.observation(view, history=True), encoding.layout(view)
    found = {}
    for name, where in encoding.layout(view, history=True).items():
        if name not in plain and row[where].any():
            table = row[where].reshape(rows[name.partition("_")[0]], -1)
            found[name] = {(i, j): pytest.approx(table[i, j]) for i, j in np.argwhere(table)}
    return found


@pytest.mark.parametrize("config", CONFIGS)
def test_history_only_adds_and_tells_every_position_of_a_deal_apart(config):
    size, rows = encoding.observation_size(config), []
    for _, view in views(config, seed=4):
        if view.seat == 1:
            row = encoding.observation(view, history=True)
            assert np.array_equal(row[:size], encoding.observation(view))
            assert row.shape == (encoding.observation_size(config, history=True),)
            assert np.abs(row).max() <= 1
            rows.append(row.tobytes())
    assert len(set(rows)) == len(rows)


def test_two_auctions_that_end_alike_differ_only_with_history():
    start = king.new_game(king.Config(schedule=["festa"]), deals=[SUITS])
    short = played(start, "2 bid 3 up", "3 pass", "0 pass")
    long = played(start, "2 bid 1 up", "3 bid 2 up", "0 pass", "2 bid 3 up", "3 pass")
    one, two = king.view(short, 1), king.view(long, 1)
    assert np.array_equal(encoding.observation(one), encoding.observation(two))
    assert not np.array_equal(*(encoding.observation(view, history=True) for view in (one, two)))


def test_a_king_history_worked_out_from_the_layout():
    state = played(
        king.new_game(king.Config(schedule=["festa"]), deals=[SUITS]),
        *["2 bid 2 down", "3 pass", "0 pass", "1 counter 3 up", "2 accept"],
        *["2 declare up hearts lead 0", "0 play 3c", "1 play 2d"],
    )
    assert history(king.view(state, 2), {"auction": 58, "declared": 1, "play": 52}) == {
        "auction_seats": dict.fromkeys(enumerate([0, 1, 2, 3, 0, 0]), 1),
        "auction_kinds": dict.fromkeys(enumerate([1, 0, 0, 4, 2, 5]), 1),
        "auction_offers": {(0, 0): -2 / 13, (3, 0): 3 / 13},
        "declared_lead": {(0, 2): 1},
        "play_seats": {(0, 2): 1, (1, 3): 1},
        "play_ranks": {(0, 1): 1, (1, 0): 1},
        "play_suits": {(0, 0): 1, (1, 1): 1},
    }


def test_a_president_history_worked_out_from_the_layout():
    start = president.new_game(
        president.Config(players=3), deals=["4c 5c 5d Qh | 4h 9c Kc | 3c 3d"]
    )
    state = played(start, "0 play 4c", "1 play 4h", "0 pass", "1 play 9c", "2 pass", "0 pass")
    assert history(president.view(state, 1), {"play": 52, "then": 52}) == {
        "play_seats": {(0, 2): 1, (1, 0): 1, (2, 0): 1},
        "play_ranks": {(0, 1): 1 / 4, (1, 1): 1 / 4, (2, 6): 1 / 4},
        "then_passed": {(1, 2): 1 / 3, (2, 1): 1 / 3, (2, 2): 2 / 3},
        "then_skipped": {(1, 1): 1},
        "then_closed": {(1, 0): 1, (2, 0): 1},
    }
