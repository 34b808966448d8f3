"""How a round begins and ends: the deal, the exchange and the score."""

from collections.abc import Iterable

import attrs

from cardrules._core.bits import lowest_bit
from cardrules._core.dealing import DealLike, Hands, check_hands
from cardrules._core.match import Match
from cardrules._core.refusals import wrong_type
from cardrules._core.state import ONLY
from cardrules.president import _rules as rules
from cardrules.president._actions import Give
from cardrules.president._cards import cards_in, mask_of
from cardrules.president._config import Config, Mode
from cardrules.president._events import Dealt, Events, Exchanged, MatchEnded, Scored
from cardrules.president._result import Result, result_of
from cardrules.president._state import Deal, Draft, Phase, State, draft_of
from cardrules.president._tables import SEATS_IN, tables_for


def new_game(
    config: Config = Config(), *, seed: int | None = None, deals: Iterable[DealLike] = ()
) -> State:
    """The first state of a match.

    ``seed`` is from 0 to ``2**256 - 1``. Leave it out for a real game: a small one can be
    guessed. ``deals[i]`` fixes round ``i`` with one hand for each seat, as cards or as text
    such as ``"3c Th As"``, and may use part of the deck.
    """
    if type(config) is not Config:
        raise wrong_type(config, "a president.Config")
    match: Match[Config, Result] = Match.start(
        config, seed, deals, players=config.players, length=config.rounds, check=check_deal
    )
    return frozen(begin_round(match, match.hands(), (), None))


def check_deal(config: Config, hands: Hands, deal_number: int, name: str) -> None:
    """P2: after round 1, each seat needs enough cards for the exchange."""
    check_hands(hands, name, config.players, least=rules.exchange_size(0) if deal_number else 1)


def frozen(draft: Draft) -> State:
    draft.__class__ = State
    return draft  # type: ignore[return-value]


def begin_round(
    match: Match[Config, Result], hands: Hands, ranking: tuple[int, ...], events: Events
) -> Draft:
    dealt = tuple(map(mask_of, hands))
    quick, tables = match.config.mode is Mode.QUICK, tables_for(match.config)
    deal = Deal(quick, tables, dealt, dealt, ranking, exchanges=(), owed=())
    if events is not None:
        events.append(_dealt(match, deal))
    for pair in range(rules.exchanges(len(hands)) if ranking else 0):
        high, low = ranking[pair], ranking[-1 - pair]
        strongest = rules.strongest_cards(dealt[low], rules.exchange_size(pair))
        deal = _handed_over(deal, low, high, strongest, events, forced=True)
    fresh = State(
        match=match,
        trail=None,
        to_act=(),
        is_over=False,
        deal=deal,
        phase=Phase.EXCHANGE,
        top=None,
        bound=False,
        opener=_first_opener(deal),
        pile=tables.empty_piles[False],
        live=rules.ALL_CARDS,
        holding=(1 << len(hands)) - 1,
        passed=0,
        out=(),
    )
    draft = draft_of(fresh)
    _await_gift_or_opening(draft)
    return draft


def deal_event(state: State) -> Dealt:
    """The event that began the current round. No :func:`step` reports the first round's."""
    return _dealt(state._match, state._deal)


def _dealt(match: Match[Config, Result], deal: Deal) -> Dealt:
    hands = tuple(map(cards_in, deal.dealt))
    return Dealt(match.deal_number, hands, tuple(map(len, hands)), _first_opener(deal))


def _first_opener(deal: Deal) -> int:
    """P3."""
    if deal.ranking:
        return deal.ranking[-1]
    opens = [rules.opens_first_round(hand, deal.quick) for hand in deal.dealt]
    return opens.index(True) if any(opens) else 0


def _handed_over(
    deal: Deal, giver: int, receiver: int, cards: int, events: Events, *, forced: bool
) -> Deal:
    exchange = Exchanged(giver, receiver, cards.bit_count(), cards_in(cards), forced)
    if events is not None:
        events.append(exchange)
    held = list(deal.held)
    held[giver] ^= cards
    held[receiver] |= cards
    owed = (*deal.owed, exchange) if forced else deal.owed[1:]
    return attrs.evolve(deal, held=tuple(held), exchanges=(*deal.exchanges, exchange), owed=owed)


def give(draft: Draft, move: Give, events: Events) -> None:
    """P17: the answer to the first forced exchange that is still owed one."""
    receiver = draft._deal.owed[0].giver
    draft._trail = (draft._trail, move)
    draft._deal = _handed_over(draft._deal, move.seat, receiver, move._mask, events, forced=False)
    _await_gift_or_opening(draft)


def _await_gift_or_opening(draft: Draft) -> None:
    if draft._deal.owed:
        draft.to_act = ONLY[draft._deal.owed[0].receiver]
    else:
        draft.phase = Phase.PLAY
        await_opening(draft)


def await_opening(draft: Draft) -> None:
    """P5, P19."""
    draft.to_act = SEATS_IN[draft._holding] if draft._deal.quick else ONLY[draft.opener]


def finish_round(draft: Draft, events: Events) -> Draft:
    """P14 to P16, then the next round or the end of the match."""
    match = draft._match
    ranking = [lowest_bit(draft._holding)] * match.config.players  # One place stays that seat's.
    for out in draft._out:
        ranking[out.place] = out.seat
    penalised = tuple([out.seat for out in draft._out if out.penalised])
    result = result_of(match.deal_number, tuple(ranking), penalised)
    is_last = match.deal_number + 1 == match.config.rounds
    draft._match = match = match.scored(result, is_last=is_last)
    if events is not None:
        events.append(Scored(result, match.scores))
    if not is_last:
        return begin_round(match, match.hands(), result.ranking, events)
    end_match(draft, events)
    return draft


def end_match(draft: Draft, events: Events) -> None:
    draft.phase = Phase.OVER
    draft.is_over = True
    draft.to_act = ()
    draft.bound = False
    if events is not None:
        events.append(MatchEnded(draft.scores, draft.winners))
