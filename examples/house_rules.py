"""The same two plays under three sets of house rules."""

from cardrules import president

DEAL = ["8c 3c", "8d 3d", "Ac Ad", "9c 3h"]
HOUSES = {
    "Cala a boca": president.Config(),
    "No skipping": president.Config(skip_on_match=False),
    "Strictly higher": president.Config(allow_equal=False),
}

for house, config in HOUSES.items():
    state = president.new_game(config, deals=[DEAL])
    state = president.apply(state, president.Play(0, "8c"))
    eight_on_eight = president.Play(1, "8d")
    if refusal := president.why_illegal(state, eight_on_eight):
        print(f"{house}: {refusal}")
    else:
        print(f"{house}: seat {president.apply(state, eight_on_eight).to_act[0]} is next.")
