"""Draws the pictures in ``docs/_static``. Run it after a change to ``cardrules.pictures``.

The moves are fixed here, so that a change to the bots does not change the pictures.
"""

from pathlib import Path

from cardrules import king, pictures, president

FOLDER = Path(__file__).parent / "_static"
NAMES = ["Ana", "Bruno", "Carla", "Duarte", "Inês"]


def president_table() -> pictures.Svg:
    """Round 2 of five players, with Ana to answer a pair."""
    state = president.new_game(president.Config(players=5), seed=229)
    while not (state.deal_number and state.to_act == (0,) and len(state.trick) > 2):
        moves = president.legal_actions(state, distinct=True)
        pairs = [move for move in moves if isinstance(move, president.Play) and move.cards[1:]]
        state = president.apply(state, (pairs or moves)[0])
    return pictures.table(president.view(state, 0), names=NAMES)


def king_match() -> list[king.State]:
    """Every state of a match in which every other festa is sold."""
    states = [king.new_game(seed=144)]
    while not (state := states[-1]).is_over:
        moves = king.legal_actions(state)
        move = moves[(5 * state.deal_number + len(state.history)) % len(moves)]
        if state.phase is king.Phase.AUCTION:
            bids = state.deal_number % 2 == 0 and state.high_bid is None
            move = king.Bid(move.seat, 3, "up") if bids else king.Pass(move.seat)
        elif state.phase is king.Phase.OFFER:
            move = king.Accept(move.seat)
        states.append(king.apply(state, move))
    return states


def drawn() -> dict[str, pictures.Svg]:
    """Each picture, by the name of its file."""
    match = king_match()
    festa = next(s for s in match if s.trump and s.to_act == (0,) and len(s.trick) == 3)
    return {
        "president.svg": president_table(),
        "king.svg": pictures.table(king.view(festa, 0), names=NAMES[:4]),
        "score-sheet.svg": pictures.score_sheet(match[-1], names=NAMES[:4]),
    }


if __name__ == "__main__":
    for name, picture in drawn().items():
        (FOLDER / name).write_text(picture + "\n", encoding="utf-8", newline="\n")
