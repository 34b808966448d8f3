"""The configs that each game's policy is trained on, and how often each is played."""

import random
from typing import Any, NamedTuple

import attrs

from cardrules import president
from cardrules.president import rules
from cardrules.president._parts.heuristic import features as president_features

_RANDOM_CONFIGS = 40


class Lessons(NamedTuple):
    game: Any
    features: int
    """How many the game has."""
    configs: list[Any]
    shares: list[float]


def of_president() -> Lessons:
    """Each match has two rounds, so that half the deals begin with an exchange."""
    shares = {"uecda": 40, "le_president": 18, "classic_american": 4, "tycoon": 4, "daifugo": 6}
    presets = [
        attrs.evolve(president.PRESETS[name], rounds=2, points=None, target_score=None)
        for name in shares
    ]
    rng = random.Random(0)
    houses = [any_president(rng) for _ in range(_RANDOM_CONFIGS)]
    count = president_features.NUMBERING.count
    return Lessons(president, count, presets + houses, [*shares.values(), *[0.7] * len(houses)])


def any_president(rng: random.Random) -> president.Config:
    """Random house rules, of those that the kernels serve and soon tabulate."""
    flags = ["revolution", "skip_on_match", "four_closes", "strongest_closes", "allow_equal"]
    options: dict[str, Any] = {name: rng.random() < 0.5 for name in flags}
    rare = ["finish_on_two_penalty", "top_seat_answers", "must_play", "president_falls"]
    options |= {name: rng.random() < 0.2 for name in [*rare, "sequences"]}
    house_rules = [
        rules.RankCloses(rng.choice("8T")),
        rules.RankReverses(),
        rules.RankSkips(),
        rules.RankChangesDirection(),
        rules.MatchSkips(),
        rules.TwoBeatsMore(),
        rules.JokerBeatsAll(),
        rules.ForbiddenFinish(),
    ]
    return president.Config(
        players=(players := rng.choice([2, 3, 3, 4, 4, 5, 6, 7, 8])),
        mode="quick" if rng.random() < 0.12 else "classic",
        rounds=2,
        pass_is_final=rng.random() < 0.7,
        jokers=rng.choice([0, 0, 1, 2]),
        hand_size=rng.choice([None, None, None, 40 // max(players, 3)]),
        exchange=rng.choice([(), (1,), (2, 1)]),
        house_rules=rng.sample(house_rules, rng.randrange(3)),
        **options,
    )


LESSONS = {"president": of_president}
