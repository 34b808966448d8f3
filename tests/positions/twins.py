"""Random matches, stopped between two tricks, each with the position that describes it."""

import random

from cardrules import king, president
from tests.king.variants import EVEN, RULES, SALAD
from tests.president.house_matches import any_match


def president_twins(seed, **fixed):
    states = any_match(seed, **fixed).states()
    real = random.Random(seed).choice([s for s in states if s.phase == "play" and not s.top])
    return real, president.position(
        real.config,
        real.hands,
        seed=real.seed,
        deal_number=real.deal_number,
        scores=real.scores,
        ranking=real.results[-1].ranking if real.results else (),
        finished=[out.seat for out in real.finished],
        penalised=[out.seat for out in real.finished if out.penalised],
        opener=real.opener,
        revolution=real.revolution,
        clockwise=real.clockwise,
        unseen=(),
    )


def king_config(rng, contracts=(*king.Contract, "festa", "festa", SALAD)):
    return king.Config(
        schedule=rng.choices(contracts, k=2),
        house_rules=rng.sample(RULES, rng.randint(0, 2)),
        first_dealer=rng.randrange(4),
        king_forced_on_hearts=rng.random() < 0.5,
        stop_early=rng.random() < 0.5,
        allow_no_trump=rng.random() < 0.5,
        max_bid=3,
    )


def king_twins(seed, config=None):
    """``taken`` is given unless the prices differ, or the seed is a multiple of 3."""
    rng = random.Random(seed)
    config = config or king_config(rng)
    states = random_states(king.new_game(config, seed=seed), rng, deals=len(config.schedule))
    real = rng.choice([s for s in states if s.phase == "play" and s.last_trick and not s.trick])
    return real, king.position(
        real.config,
        real.hands,
        seed=real.seed,
        deal_number=real.deal_number,
        scores=real.scores,
        leader=real.to_act[0],
        declaration=real.declaration,
        sale=real.sale,
        taken=real.taken if real.contract not in (SALAD, EVEN) and seed % 3 else None,
        choice=next((move for move in real.history if isinstance(move, king.Choose)), None),
        previous_contracts=real.previous_contracts,
    )


TWINS = {president: president_twins, king: king_twins}


def in_step(real, twin, rng):
    """Both states after the same random moves, to the end of the deal."""
    game, number = real.game, real.deal_number
    while not real.is_over and real.deal_number == number:
        assert game.legal_actions(twin) == game.legal_actions(real)
        move = rng.choice(game.legal_actions(real))
        real, twin = game.apply(real, move), game.apply(twin, move)
    return real, twin


def random_states(state, rng, deals=1):
    """From ``state`` to the first state after that many deals."""
    states, stop = [state], state.deal_number + deals
    while not state.is_over and state.deal_number < stop:
        state = state.game.apply(state, rng.choice(state.game.legal_actions(state)))
        states.append(state)
    return states
