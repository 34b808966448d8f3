"""The rival in President, from a view to a move."""

from collections.abc import Iterable

from cardrules import DECK, Card, president

from . import president_rules as rules
from .president_play import Seen, choose_gift, choose_play

CARDS = sorted(DECK, key=president.strength)
BITS = {card: bit for bit, card in enumerate(CARDS)}


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << BITS[card] for card in cards])


def cards_in(hand: Iterable[Card], mask: int) -> list[Card]:
    return [card for card in hand if mask >> BITS[card] & 1]


def rank_of(play: president.Play) -> int:
    return president.strength(play.cards[0])


def run_of(view: president.View) -> int:
    run, covered = 0, rules.NOBODY
    for play in view.trick:
        run, covered = rules.run_after(run, covered, rank_of(play), len(play.cards)), rank_of(play)
    return run


def choose(view: president.View) -> president.Move:
    seat, hand = view.legal_actions[0].seat, mask_of(view.hand)
    if view.to_give:
        return president.Give(seat, cards_in(view.hand, choose_gift(hand, view.to_give)))
    if len(view.legal_actions) == 1:
        return view.legal_actions[0]
    rank, count = choose_play(seen_in(view, hand))
    if not count:
        return president.Pass(seat)
    cards = rules.weakest_cards(hand & rules.cards_of_rank(rank), count)
    return president.Play(seat, cards_in(view.hand, cards))


def seen_in(view: president.View, hand: int) -> Seen:
    config, top = view.config, view.top
    played = sum([mask_of(each.cards) for each in view.history if type(each) is president.Play])
    ranks = {rank_of(move) for move in view.legal_actions if type(move) is president.Play}
    return Seen(
        hand=hand,
        others=rules.ALL_CARDS ^ hand ^ played,
        playable=hand & sum(map(rules.cards_of_rank, ranks)),
        fewest=min(size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat),
        top_rank=rank_of(top) if top else rules.NOBODY,
        top_count=len(top.cards) if top else 0,
        run=run_of(view),
        revolution=view.revolution,
        revolution_allowed=config.revolution,
        four_closes=config.four_closes,
        strongest_closes=config.strongest_closes,
        finish_on_two_penalty=config.finish_on_two_penalty,
        allow_equal=config.allow_equal,
    )
