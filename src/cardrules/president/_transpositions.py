"""What decides the rest of a round."""

from collections.abc import Hashable

from cardrules._core.refusals import wrong_type
from cardrules.president._masks import count_by_rank
from cardrules.president._state import State


def transposition_key(state: State, *, distinct: bool = False) -> Hashable:
    """Equal for states whose rounds have the same future, however they were reached.

    Until the round ends, two states with one key accept the same actions and have one key again
    after each. They end it with the same scores. The key holds every seat's cards, so never send
    it to a player. It holds neither the seed nor the later deals.

    With ``distinct``, states also share a key if they differ only in suits that do not matter.
    Their moves then differ in those suits, so store a move by its :func:`action_key`.
    """
    if type(state) is not State:
        raise wrong_type(state, "a president.State")
    match, deal, node, live = state._match, state._deal, state._node, state._live
    sheet = (match.config, match.deal_number, match.scores)
    if state.is_over:
        return sheet
    if deal.to_give:  # Suits may matter here, as the opening card may be given away.
        return (*sheet, deal.held, state.to_act, deal.ranking)
    if distinct and not deal.table.suits_matter:
        hands = tuple([count_by_rank(held & live) for held in deal.held])
    else:
        hands = tuple([held & live for held in deal.held])
    places = frozenset([(out.seat, out.place, out.penalised) for out in state._out])
    if state.top is None:
        return (*sheet, hands, places, state.opener, node.pile.revolution)
    pile = node.pile
    trick = (pile.top, pile.run, pile.reversed, pile.revolution, pile.marks, node.bound)
    return (*sheet, hands, places, state.to_act, state.top.seat, state._in_trick, *trick)
