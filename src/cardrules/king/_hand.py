"""How a hand begins and ends: the deal and the score."""

from collections.abc import Iterable

from cardrules._core.cards import DECK
from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.errors import ConfigError
from cardrules._core.match import Match
from cardrules._core.refusals import wrong_type
from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import CONTRACT_CODES, Config, Contract
from cardrules.king._events import Dealt, Events, MatchEnded, Scored
from cardrules.king._scoring import Result, scores_of
from cardrules.king._state import Deal, Draft, Phase, State, counts_in, draft_of


def new_game(
    config: Config = Config(), *, seed: int | None = None, deals: Iterable[DealLike] = ()
) -> State:
    """The first state of a match.

    ``seed`` is from 0 to ``2**256 - 1``. Leave it out for a real game: a small one can be
    guessed. ``deals[i]`` fixes hand ``i`` with 13 cards for each seat, as cards or as text such
    as ``"3c Th As …"``.
    """
    if type(config) is not Config:
        raise wrong_type(config, "a king.Config")
    match: Match[Config, Result] = Match.start(
        config, seed, deals, players=rules.SEATS, length=len(config.schedule), check=check_deal
    )
    return frozen(begin_hand(match, match.hands(), None))


def check_deal(config: Config, hands: Hands, deal_number: int, name: str) -> None:
    """K1."""
    check_hands(hands, name, rules.SEATS, least=0)
    for seat, hand in enumerate(hands):
        if len(hand) != rules.TRICKS:
            raise ConfigError(
                f"{name} must give each seat {rules.TRICKS} cards, but seat {seat} has {len(hand)}."
            )


def frozen(draft: Draft) -> State:
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def begin_hand(match: Match[Config, Result], hands: Hands, events: Events) -> Draft:
    config = match.config
    contract = config.schedule[match.deal_number]
    dealer = rules.dealer_of(config.first_dealer, match.deal_number)
    first = rules.first_seat(dealer, config.dealer_leads)
    holders = bytearray(len(DECK))
    for seat, hand in enumerate(hands):
        for card in hand:
            holders[card._index] = seat
    fresh = State(
        match=match,
        trail=None,
        to_act=ONLY[rules.next_bidder(first, 0, rules.NOBODY, first)],
        is_over=False,
        deal=Deal(
            contract, CONTRACT_CODES[contract], first, tuple(map(mask_of, hands)), bytes(holders)
        ),
        phase=Phase.AUCTION,
        live=rules.ALL_CARDS,
        table=0,
        led=0,
        playable=0,
        tricks=0,
        taken=0,
    )
    draft = draft_of(fresh)
    if contract is not Contract.FESTA:
        begin_play(draft, first)
    if events is not None:
        events.append(Dealt(match.deal_number, contract, dealer, first, hands))
    return draft


def deal_event(state: State) -> Dealt:
    """The event that began the current hand. No :func:`step` reports the first hand's."""
    hands = tuple(map(cards_in, state._deal.dealt))
    return Dealt(state.deal_number, state.contract, state.dealer, state.first_seat, hands)


def begin_play(draft: Draft, leader: int) -> None:
    draft.phase = Phase.PLAY
    draft.to_act = ONLY[leader]
    draft._playable = rules.leads(draft._deal.dealt[leader], draft._deal.code)


def finish_hand(draft: Draft, events: Events) -> Draft:
    """The score, then the next hand or the end of the match."""
    match, deal, taken = draft._match, draft._deal, counts_in(draft._taken)
    direction = deal.declaration.direction if deal.declaration else None
    scores = scores_of(deal.contract, taken, direction, deal.sale)
    result = Result(
        match.deal_number,
        deal.contract,
        deal.first_seat,
        taken,
        deal.declaration,
        deal.sale,
        scores,
    )
    is_last = match.deal_number + 1 == len(match.config.schedule)
    draft._match = match = match.scored(result, is_last=is_last)
    if events is not None:
        events.append(Scored(result, match.scores))
    if not is_last:
        return begin_hand(match, match.hands(), events)
    draft.phase = Phase.OVER
    draft.is_over = True
    draft.to_act = ()
    draft._playable = 0
    if events is not None:
        events.append(MatchEnded(draft.scores, draft.winners))
    return draft
