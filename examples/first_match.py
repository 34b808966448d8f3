"""Five seats play President at random."""

import random

import cardrules
from cardrules import president

state = president.new_game(president.Config(players=5, revolution=False), seed=7)
rng = random.Random(0)
while not state.is_over:
    state = cardrules.apply(state, rng.choice(cardrules.legal_actions(state)))

for result in state.results:
    print(f"Round {result.deal_number + 1}:", ", ".join(result.titles))
print("Scores:", state.scores)
print("Winners:", state.winners)
