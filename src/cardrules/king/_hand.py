"""How a hand begins and ends: the deal and the score."""

from collections.abc import Iterable

from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.errors import ConfigError
from cardrules._core.match import Match
from cardrules._core.refusals import check_instance, wrong_type
from cardrules._core.state import ONLY
from cardrules.king import _rules as rules
from cardrules.king._cards import cards_in, mask_of, other_suits
from cardrules.king._config import Config
from cardrules.king._contracts import Contract
from cardrules.king._events import Dealt
from cardrules.king._scoring import Result
from cardrules.king._state import Auction, Deal, Draft, Phase, State
from cardrules.king._tables import Rulebook, rulebook_of

_NOTHING = (0,) * rules.SEATS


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
    return first_state(match, tuple(map(mask_of, match.hands())))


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


def first_state(match: Match[Config, Result], dealt: tuple[int, ...]) -> State:
    """The start of the match's current hand, in which each seat holds a mask of cards."""
    return frozen(_begin_hand(match, dealt, rulebook_of(match.config)))


def _begin_hand(match: Match[Config, Result], dealt: tuple[int, ...], rulebook: Rulebook) -> Draft:
    config = match.config
    contract = config.schedule[match.deal_number]
    dealer = rules.dealer_of(config.first_dealer, match.deal_number)
    first, live = rules.first_seat(dealer, config.dealer_leads), sum(dealt)
    draft = Draft()
    draft._match = match
    draft._deal = Deal(
        contract, dealer, first, dealt, Auction(), rulebook.table(contract), rulebook
    )
    draft.phase, draft.is_over = Phase.AUCTION, False
    draft.to_act = ONLY[rules.next_bidder(first, 0, rules.NOBODY, first)]
    draft._closed = draft.trick = ()
    draft._live, draft._playable = live, 0
    draft._turn = draft._best = None
    draft._tally = (live, other_suits(rules.ALL_CARDS ^ live), _NOTHING, _NOTHING, _NOTHING)
    if contract is not Contract.FESTA:
        begin_play(draft, first)
    return draft


def deal_event(state: State) -> Dealt:
    """The event that began the current hand. No :func:`step` reports the first hand's."""
    check_instance(state, State)
    deal = state._deal
    hands = tuple(map(cards_in, deal.dealt))
    return Dealt(state.deal_number, deal.contract, deal.dealer, deal.first_seat, hands, deal.start)


def begin_play(draft: Draft, leader: int) -> None:
    draft.phase = Phase.PLAY
    draft.to_act = ONLY[leader]
    draft._turn = draft._deal.table.turn(draft._live, ())
    draft._playable = draft._turn.playable(draft._deal.dealt[leader])


def finish_hand(draft: Draft) -> Draft:
    """The score, then the next hand or the end of the match."""
    match, deal = draft._match, draft._deal
    *_, taken, scores = draft._tally
    result = Result(
        match.deal_number,
        deal.contract,
        deal.first_seat,
        taken,
        deal.auction.declaration,
        deal.auction.sale,
        scores,
        deal.table.prices.count - sum(taken),
    )
    is_last = match.deal_number + 1 == len(match.config.schedule)
    draft._match = match = match.scored(result, is_last=is_last)
    if is_last:
        return end_match(draft)
    return _begin_hand(match, tuple(map(mask_of, match.hands())), deal.rulebook)


def end_match(draft: Draft) -> Draft:
    draft.phase = Phase.OVER
    draft.is_over = True
    draft.to_act = ()
    draft._playable, draft._turn = 0, None
    return draft
