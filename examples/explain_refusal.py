"""A client asks its own view why a card cannot be played, and says so in the player's language."""

import cardrules
from cardrules import king, messages

state = king.new_game(seed=7)
state = king.apply(state, king.legal_actions(state)[0])
seat = state.to_act[0]
view = king.view(state, seat)

print("Led:", view.trick[0].card)
for card in view.hand:
    refusal = cardrules.why_illegal(view, king.Play(seat, card))
    if refusal is not None:
        print(f"{card} is refused as {refusal.code}, with {refusal.details}")
        print(messages.ENGLISH.refusal(refusal))
        print(messages.PORTUGUESE.refusal(refusal))
        break
