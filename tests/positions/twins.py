"""Random matches, stopped between two tricks, each with the position that describes it."""

import random

from cardrules import king, president
from tests.king.variants import RULES, SALAD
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


def king_twins(seed):
    """``taken`` is given unless the prices differ, or the seed is a multiple of 3."""
    rng = random.Random(seed)
    states = random_states(king.new_game(king_config(rng), seed=seed), rng, deals=2)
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
        taken=real.taken if real.contract != SALAD and seed % 3 else None,
    )


TWINS = {president: president_twins, king: king_twins}


def random_states(state, rng, deals=1):
    """From ``state`` to the first state after that many deals."""
    states, stop = [state], state.deal_number + deals
    while not state.is_over and state.deal_number < stop:
        state = state.game.apply(state, rng.choice(state.game.legal_actions(state)))
        states.append(state)
    return states
