"""A festa's auction, step by step. Seat 1 owns it, so seat 2 speaks first."""

from cardrules import king

STEPS: list[tuple[king.Move, str]] = [
    (king.Bid(2, 2, "up"), "opens"),
    (king.Bid(3, 1, "down"), "beats it: one down is worth three up"),
    (king.Bid(0, 3, "up"), "may not equal"),
    (king.Pass(0), "is out for good"),
    (king.Bid(2, 3, "up"), "may equal, as the first seat after the owner"),
    (king.Pass(3), "ends the auction"),
    (king.Counter(1, 4, "up"), "asks for more"),
    (king.Accept(2), "buys the festa"),
    (king.Declare(2, "up", "spades", lead=2), "names the trumps and the lead"),
]

state = king.new_game(king.Config(schedule=["festa"]), seed=7)
for move, remark in STEPS:
    print(f"[{state.phase}] {move}: seat {move.seat} {remark}.")
    if refusal := king.why_illegal(state, move):
        print(f"    Refused. {refusal}")
    else:
        state = king.apply(state, move)

print("Points before a card is played:", king.view(state, None).points)
