"""From a player's few words to a move of President."""

from collections.abc import Sequence

from cardrules import president
from cardrules.messages._typed.words import Token, Vocabulary, chosen


def move(
    view: president.View,
    seat: int,
    tokens: Sequence[Token],
    words: Vocabulary,
    names: Sequence[str],
) -> president.Move:
    if tokens == ["pass"]:
        return president.Pass(seat)
    verb = tokens[0] if tokens[0] in ("play", "give") else None
    named = words.cards(tokens[1:] if verb else tokens)
    giving = verb == "give" or (verb is None and view.phase is president.Phase.EXCHANGE)
    if not giving and view.top and len(named) == 1 and named[0].suit is None:
        held = sum(card.rank is named[0].rank for card in view.hand)
        named *= max(min(len(view.top.cards), held), 1)  # On a pair, 8 is as good as 8 8.
    return (president.Give if giving else president.Play)(seat, chosen(named, view.hand))
