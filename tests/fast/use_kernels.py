"""Calls every kernel. Run as a program, it then prints which were loaded and which compiled."""

import gc
import json
import random

from numba.core.dispatcher import Dispatcher

from cardrules import fast, king, president
from cardrules.bots import SearchBot, heuristic_bot


def use_every_kernel():
    for game in (president, king):
        state = game.new_game(seed=0)
        fast.playouts(state, 1)
        fast.playouts(state, 1, rollout=heuristic_bot)
        batch = fast.Batch(state.config, 1, bots=[None, *[heuristic_bot] * 3])
        batch.load(0, state)
        batch.heuristic_ids()
        batch.legal_masks()
        batch.legal_ids()
        batch.observations()
        batch.step(batch.random_ids())
        SearchBot(simulations=8)(game.view(state, state.to_act[0]), random.Random(0))


def name_of(kernel):
    return f"{kernel.py_func.__module__}.{kernel.py_func.__name__}"


if __name__ == "__main__":
    use_every_kernel()
    kernels = [each for each in gc.get_objects() if issubclass(type(each), Dispatcher)]
    loaded = [name_of(each) for each in kernels if each.stats.cache_hits]
    compiled = [name_of(each) for each in kernels if each.stats.cache_misses]
    print(json.dumps({"loaded": loaded, "compiled": compiled}))
