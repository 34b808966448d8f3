import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import ConfigError, fast, king, president
from cardrules._core.bits import set_bits
from cardrules.fast._jit import compiled, inlined, nth_bit, nth_bit_portably
from tests.helpers import after, king_game

both_games = pytest.mark.parametrize("game", [president, king], ids=["president", "king"])


@both_games
def test_a_row_depends_on_the_seed_and_not_on_n_or_threads(game):
    state = game.new_game(seed=1)
    rows = fast.playouts(state, 40_000, seed=5)
    assert rows.shape == (40_000, 4)
    assert np.array_equal(fast.playouts(state, 40_000, seed=5, threads=3), rows)
    assert np.array_equal(fast.playouts(state, 30, seed=5), rows[:30])
    assert not np.array_equal(fast.playouts(state, 30, seed=6), rows[:30])
    assert fast.playouts(state, 0).shape == (0, 4)


portably = inlined(nth_bit_portably)


@compiled
def compiled_ways(mask, n):
    return nth_bit(mask, n), portably(mask, n)


@given(st.integers(1, 2**53 - 1))
def test_each_way_to_pick_the_nth_bit_agrees_with_counting(mask):
    for n, bit in enumerate(set_bits(mask)):
        assert compiled_ways(mask, n) == (bit, bit)


def test_a_finished_match_gives_its_last_deal_and_an_ended_one_nothing():
    state = after(king_game("no_king"), *["timeout"] * 52)
    assert fast.playouts(state, 2).tolist() == [[0, -160, 0, 0]] * 2
    ended = after(president.new_game(president.Config(rounds=None)), "end")
    assert not fast.playouts(ended, 2).any()


@pytest.mark.parametrize(
    "wrong", [{"n": -1}, {"n": 1.0}, {"n": True}, {"seed": -1}, {"seed": "1"}, {"threads": 0}]
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ConfigError, match=f"^{next(iter(wrong))} takes"):
        fast.playouts(king.new_game(), **{"n": 1, **wrong})


def test_a_view_is_not_a_state():
    with pytest.raises(TypeError, match=r"not cardrules\.king\.View"):
        fast.playouts(king.view(king.new_game(), 0), 1)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_call(threads):
    code = f"""
import signal, threading
from cardrules import fast, president
state = president.new_game(president.Config(mode="quick", players=8))
fast.playouts(state, 1)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
fast.playouts(state, 100_000_000, threads={threads})
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGINT
    assert b"counted_playouts" in done.stderr
