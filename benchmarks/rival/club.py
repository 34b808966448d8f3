"""A second fixed rival, which plays by maxims of its own, so that no search of ours models it.

It is a steady beginner. It counts no cards, and leaves only auctions to the rival of 0.1.0.
"""

import random
from collections import Counter
from typing import Any

from cardrules import king, president

from . import heuristic_010


def club_player(view: Any, rng: random.Random) -> Any:
    if view.phase is king.Phase.PLAY:
        return _king_card(view)
    if view.phase is president.Phase.PLAY:
        return _president_move(view, rng)
    return heuristic_010(view, rng)


def _president_move(view: Any, rng: random.Random) -> Any:
    """The weakest whole group that will do. It breaks one for a short hand, or else on a whim."""
    held = Counter(card.rank for card in view.hand)
    plays = [move for move in view.legal_actions if isinstance(move, president.Play)]
    plays.sort(key=lambda play: president.strength(play.cards[0].rank), reverse=view.revolution)
    whole = [play for play in plays if len(play.cards) == held[play.cards[0].rank]]
    if whole or not plays:
        return (whole or view.legal_actions)[0]
    may_pass = president.Pass(view.seat) in view.legal_actions
    if may_pass and len(view.hand) > 5 and rng.random() < 0.5:
        return president.Pass(view.seat)
    return plays[-1]


def _king_card(view: Any) -> Any:
    """Duck with the highest card that will, or in a festa played up, win with the lowest."""
    plays = sorted(view.legal_actions, key=lambda play: play.card.rank)
    is_up = view.declaration is not None and view.declaration.direction is king.Direction.UP
    if not view.trick:
        return plays[-1 if is_up else 0]

    def power(play: Any) -> tuple[bool, bool, Any]:
        suit = play.card.suit
        return suit is view.trump, suit is view.trick[0].card.suit, play.card.rank

    winners = [play for play in plays if power(play) > max(map(power, view.trick))]
    if is_up:
        return (winners or plays)[0]
    losers = [play for play in plays if play not in winners]
    return losers[-1] if losers else plays[-1 if len(view.trick) == 3 else 0]
