"""Listing a view's worlds by trying every deal on the engine, and judging a sampler by them."""

import math
import random
from collections import Counter
from itertools import combinations, product, zip_longest

import attrs

import cardrules
from cardrules import DECK, JOKERS, FormatError, president
from cardrules.bots import random_bot


def played(state, text):
    for line in text.split(","):
        state = cardrules.apply(state, state.game.parse_action(line))
    return state


def states_of(game, config, seed):
    """Each state of a random match."""
    rng, state = random.Random(seed), game.new_game(config, seed=seed)
    yield state
    while not state.is_over:
        state = game.apply(state, random_bot(game.view(state, rng.choice(state.to_act)), rng))
        yield state


def world_of(state):
    saved = state.game.snapshot(state)
    return saved.dealt, saved.history


def _shares(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(sorted(cards), sizes[0]):
        for rest in _shares(cards - set(hand), sizes[1:]):
            yield (set(hand), *rest)


def _swaps(held, forced, answer):
    """Each pair of the cards taken and the cards given back that could have left these hands."""
    low, high = held[forced.giver], held[forced.receiver]
    gifts = combinations(answer.cards or low, answer.count) if answer else [()]
    for given in map(set, gifts):
        for taken in map(set, combinations(forced.cards or high | given, forced.count)):
            strongest = president.by_strength((low - given) | taken)[-forced.count :]
            if set(strongest) == taken and given <= low and taken <= high | given:
                yield forced, taken, given


def every_world(state, seat):
    game, saved = state.game, state.game.snapshot(state)
    seen = game.view(state, seat)
    known = [set() for _ in seen.hand_sizes]
    for move in saved.history:
        if isinstance(move, game.Play):
            known[move.seat] |= set(move.cards) if game is president else {move.card}
    sizes = list(seen.hand_sizes)
    if seat is not None:
        known[seat] |= set(seen.hand)
        sizes[seat] = 0
    forced = [each for each in getattr(seen, "exchanges", ()) if each.forced]
    answers = getattr(seen, "exchanges", ())[len(forced) :]
    worlds = set()
    for share in _shares(
        {*DECK, *JOKERS[: getattr(seen.config, "jokers", 0)]}.difference(*known), sizes
    ):
        held = [a | b for a, b in zip(known, share, strict=True)]
        for swaps in product(*[_swaps(held, *pair) for pair in zip_longest(forced, answers)]):
            dealt, gifts = list(held), []
            for exchange, taken, given in swaps:
                dealt[exchange.giver] = (held[exchange.giver] - given) | taken
                dealt[exchange.receiver] = (held[exchange.receiver] | given) - taken
                gifts += [president.Give(exchange.receiver, given)] if given else []
            history = (*gifts, *saved.history[len(answers) :])
            if getattr(seen.config, "return_weakest", False):
                history = saved.history
            try:
                world = game.restore(attrs.evolve(saved, dealt=dealt, history=history))
            except FormatError:
                continue
            if game.view(world, seat) == seen:
                worlds.add(world_of(world))
    assert world_of(state) in worlds
    return worlds


def assert_even(counts, expected):
    """Pearson's test, with a limit that an even sampler passes all but once in 30,000 times."""
    assert counts.keys() == expected.keys()
    chi_square = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    if freedom := len(expected) - 1:
        spread = 2 / (9 * freedom)
        assert chi_square < freedom * (1 - spread + 4 * math.sqrt(spread)) ** 3


def assert_samples_evenly(state, seat, each=20):
    """Returns the number of worlds."""
    worlds, seen, rng = every_world(state, seat), cardrules.view(state, seat), random.Random(1)
    drawn = Counter(world_of(cardrules.sample(seen, rng)) for _ in range(each * len(worlds)))
    assert_even(drawn, dict.fromkeys(worlds, each))
    return len(worlds)


def holders(state, seat, draws=200):
    """For each card as text, the seats that hold it in some sample."""
    seen, rng = cardrules.view(state, seat), random.Random(2)
    found = {str(card): set() for card in (*DECK, *JOKERS)}
    for _ in range(draws):
        for holder, hand in enumerate(cardrules.sample(seen, rng).hands):
            for card in hand:
                found[str(card)].add(holder)
    return found
