"""Listing a seat's legal moves, and choosing the one that a timeout makes for it."""

import functools

from cardrules._core.cards import DECK, SUITS
from cardrules._core.pack import CardSet
from cardrules.king._actions import Accept, Bid, Choose, Counter, Declare, Move, Pass, Play, Refuse
from cardrules.king._arithmetic import SEATS, longest_suit, lowest_card
from cardrules.king._contracts import has_trumps
from cardrules.king._offer import Direction
from cardrules.king._pack import PACK
from cardrules.king._round import Phase, Round
from cardrules.king._rulebook import playable
from cardrules.king._validator import why_not_declare

PLAYS = tuple(tuple(Play(seat, card) for card in DECK) for seat in range(SEATS))
"""By seat, and then by the card's place in the deck."""
WAYS = (*[(Direction.UP, trump) for trump in (*SUITS, None)], (Direction.DOWN, None))
"""The ways to play a festa."""


def moves_of(round: Round, seat: int, dealt: CardSet) -> tuple[Move, ...]:
    """The moves of the seat that is to act."""
    if round.pending:
        return _calls(round, seat)
    plays: tuple[Play, ...] = ()
    cards = playable(round.duties, dealt & round.live)
    for suit in PACK.suits.values():
        if cards & suit:
            plays += _plays(seat, cards & suit)
    return plays


@functools.cache
def _plays(seat: int, of_one_suit: CardSet) -> tuple[Play, ...]:
    return tuple([PLAYS[seat][card._index] for card in PACK.cards_in(of_one_suit)])


def _calls(round: Round, seat: int) -> tuple[Move, ...]:
    """What a seat may say in a phase before play."""
    auction, config = round.auction, round.config
    if round.phase is Phase.CHOOSE:
        trumps = (*SUITS, None) if config.allow_no_trump else SUITS
        return tuple(
            Choose(seat, contract, trump)
            for contract in round.choices
            for trump in (trumps if has_trumps(contract) else (None,))
        )
    if round.phase is Phase.AUCTION:
        least = auction.least_worth(seat)
        return (
            Pass(seat),
            *[
                bid
                for bid in _offers(Bid, seat, config.max_bid, config.allow_down)
                if bid.worth >= least
            ],
        )
    if round.phase is Phase.DECLARE:
        return tuple([it for it in _declarations(seat) if not why_not_declare(round, it)])
    counters = (
        _offers(Counter, seat, config.max_bid, config.allow_down)
        if round.phase is Phase.OFFER
        else ()
    )
    return (Accept(seat), Refuse(seat), *[it for it in counters if not auction.is_high_bid(it)])


@functools.cache
def _offers(
    kind: type[Bid | Counter], seat: int, max_bid: int, allow_down: bool
) -> tuple[Bid | Counter, ...]:
    ways = tuple(Direction) if allow_down else (Direction.UP,)
    return tuple(kind(seat, tricks, way) for way in ways for tricks in range(1, max_bid + 1))


@functools.cache
def _declarations(seat: int) -> tuple[Declare, ...]:
    return tuple([Declare(seat, *way, lead) for way in WAYS for lead in range(SEATS)])


def move_on_timeout(round: Round, hands: tuple[CardSet, ...]) -> Move:
    """The lowest card, or the call that risks least, or the first choice (K16, K23, K24)."""
    seat, sale = round.to_act[0], round.auction.sale
    if round.phase is Phase.PLAY:
        return PLAYS[seat][lowest_card(playable(round.duties, hands[seat] & round.live))]
    longest = SUITS[longest_suit(hands[seat])]
    if round.phase is Phase.CHOOSE:
        return Choose(seat, round.choices[0], longest if has_trumps(round.choices[0]) else None)
    if round.phase is Phase.AUCTION:
        return Pass(seat)
    if round.phase is not Phase.DECLARE:
        return Refuse(seat)
    if (sale and sale.direction is Direction.UP) or not round.config.allow_down:
        return Declare(seat, Direction.UP, longest, seat)
    return Declare(seat, Direction.DOWN, None, seat)
