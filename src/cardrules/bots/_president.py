"""The heuristic in President, from a view to a move."""

from cardrules import president
from cardrules.bots._president_play import Seen, choose_gift, choose_play
from cardrules.president import _rules as rules
from cardrules.president._cards import mask_of
from cardrules.president._moves import shared_give
from cardrules.president._plays import PASSES, shared_play
from cardrules.president._view import node_of


def choose(view: president.View) -> president.Move:
    seat, hand = view.legal_actions[0].seat, mask_of(view.hand)
    if view.to_give:
        return shared_give(seat, choose_gift(hand, view.to_give))
    if len(view.legal_actions) == 1:
        return view.legal_actions[0]
    rank, count = choose_play(seen_in(view, hand))
    if not count:
        return PASSES[seat]
    return shared_play(seat, rules.weakest_cards(hand & rules.cards_of_rank(rank), count))


def seen_in(view: president.View, hand: int) -> Seen:
    config, top = view.config, view.top
    played = sum([each._mask for each in view.history if type(each) is president.Play])
    ranks = {
        president.strength(move.cards[0])
        for move in view.legal_actions
        if type(move) is president.Play
    }
    return Seen(
        hand=hand,
        others=rules.ALL_CARDS ^ hand ^ played,
        playable=hand & sum(map(rules.cards_of_rank, ranks)),
        fewest=min(size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat),
        top_rank=president.strength(top.cards[0]) if top else rules.NOBODY,
        top_count=len(top.cards) if top else 0,
        run=node_of(view).pile.run,
        revolution=view.revolution,
        revolution_allowed=config.revolution,
        four_closes=config.four_closes,
        strongest_closes=config.strongest_closes,
        finish_on_two_penalty=config.finish_on_two_penalty,
        allow_equal=config.allow_equal,
    )
