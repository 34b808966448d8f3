"""Setting up a hand that is under way."""

import math
from collections.abc import Iterable

from cardrules._core.bits import set_bits
from cardrules._core.dealing import DealLike, Hands, check_hands, read_deal
from cardrules._core.errors import ConfigError, FormatError, shown
from cardrules._core.match import Match
from cardrules._core.numbers import checked_whole
from cardrules._core.positions import match_at, one_a_seat
from cardrules._core.refusals import wrong_type
from cardrules.king import _rules as rules
from cardrules.king._actions import Bid, Declare, parse_action
from cardrules.king._cards import cards_in, mask_of
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, prices_in
from cardrules.king._hand import begin_play, first_state, frozen
from cardrules.king._offer import Sale
from cardrules.king._prices import Prices
from cardrules.king._refusals import check_declaration
from cardrules.king._scoring import Result, check_sale, scores_of
from cardrules.king._start import Start
from cardrules.king._state import Auction, Counts, Deal, Phase, State, draft_of

_NOTHING = (0,) * rules.SEATS


def position(
    config: Config,
    hands: DealLike,
    *,
    seed: int | None = None,
    deal_number: int = 0,
    scores: Iterable[int] | None = None,
    leader: int | None = None,
    declaration: Declare | str | None = None,
    sale: Sale | None = None,
    taken: Iterable[int] | None = None,
) -> State:
    """A state between two tricks, with equal hands of 1 to 13 cards.

    The contract is the schedule's at ``deal_number``. Cards in no hand count as played in sight of
    all, and later hands come from ``seed``. What was taken earlier scores for nobody, unless
    ``taken`` says who took it, as it does for :func:`score_hand`.

    A festa needs its ``declaration``, or with full hands and none starts at its auction.
    ``leader`` defaults to the first seat, or before a festa's first trick to the declared one. An
    impossible position raises :class:`~cardrules.ConfigError`.

    >>> state = position(Config(), "Kh 2c | Ah 3c | 2h 4c | 3h 5c", deal_number=4, leader=2)
    >>> state.contract.value, state.to_act
    ('no_king', (2,))
    """
    match, held = match_of(config, seed, deal_number, scores), read_deal(hands, "hands")
    dealt = _as_if_dealt(match, held)
    declared, played = _as_declaration(declaration), cards_in(rules.ALL_CARDS ^ dealt._live)
    if leader is None:
        leader = declared.lead if declared and not played else dealt.first_seat
    start = Start(
        played=played,
        leader=checked_whole("leader", leader, 0, rules.SEATS - 1),
        declaration=declared,
        sale=sale,
        taken=_NOTHING if taken is None else _as_counts(taken),
    )
    if start == Start(
        played=(), leader=dealt.first_seat, declaration=None, sale=None, taken=_NOTHING
    ):
        return dealt
    return _moved_to(dealt, start)


def match_of(
    config: Config, seed: int | None, deal_number: int, scores: Iterable[int] | None
) -> Match[Config, Result]:
    if type(config) is not Config:
        raise wrong_type(config, "a king.Config")
    length = len(config.schedule)
    # Hands differ in what they can score, so only what the least of them can is allowed for.
    widest = min(prices.gains - prices.losses for prices in map(prices_in, config.schedule))
    return match_at(
        config, seed, deal_number, scores, players=rules.SEATS, length=length, widest=widest
    )


def state_at(match: Match[Config, Result], hands: Hands, start: Start | None) -> State:
    """Where the match's current hand begins: at its deal, or else at ``start``."""
    dealt = _as_if_dealt(match, hands)
    return _moved_to(dealt, start) if start else dealt


def _as_if_dealt(match: Match[Config, Result], hands: Hands) -> State:
    check_hands(hands, "hands", rules.SEATS, least=1)
    sizes = tuple(map(len, hands))
    if len(set(sizes)) > 1:
        raise ConfigError(
            f"hands must be of one size, not {sizes}. To stand in mid-trick, start before the "
            "trick and apply its plays."
        )
    return first_state(match, tuple(map(mask_of, hands)))


def _as_declaration(declaration: Declare | str | None) -> Declare | None:
    try:
        read = parse_action(declaration) if isinstance(declaration, str) else declaration
    except FormatError:
        pass
    else:
        if read is None or type(read) is Declare:
            return read
    raise ConfigError(
        "declaration takes a king.Declare, or its text such as '1 declare up hearts lead 2', "
        f"not {shown(declaration)}."
    )


def _as_counts(taken: Iterable[int]) -> Counts:
    return one_a_seat("taken", taken, rules.SEATS, 0, rules.TRICKS * (rules.SEATS + 1))


def _moved_to(dealt: State, start: Start) -> State:
    deal, declared, live = dealt._deal, start.declaration, dealt._live
    if start.played != cards_in(rules.ALL_CARDS ^ live):
        raise ConfigError("played must be the cards that are in no hand, in the deck's order.")
    _check_bargain(dealt, start)
    direction, trump = (declared.direction, declared.trump) if declared else (None, None)
    table = deal.rulebook.table(deal.contract, direction, trump)
    if not live & table.needed:
        raise ConfigError("hands hold no card that scores, so stop_early has ended this hand.")
    taken, prices = _as_counts(start.taken), table.prices
    price = _price_of_taken(taken, prices, rules.ALL_CARDS ^ live)
    agreed = scores_of(deal.contract, _NOTHING, direction, start.sale)
    points = tuple([first + price * count for first, count in zip(agreed, taken, strict=True)])
    counts_tricks = prices.tricks.bit_count() == prices.count == rules.TRICKS

    sale = start.sale  # Whatever was bid on the way, the sale stands as the high bid.
    high_bid = Bid(sale.buyer, sale.tricks, sale.direction) if sale else None
    draft, auction = draft_of(dealt), Auction(high_bid=high_bid, sale=sale, declaration=declared)
    draft._deal = Deal(
        deal.contract,
        deal.dealer,
        deal.first_seat,
        deal.dealt,
        auction,
        table,
        deal.rulebook,
        start,
    )
    draft._tally = (live, dealt._tally[1], taken if counts_tricks else _NOTHING, taken, points)
    begin_play(draft, checked_whole("leader", start.leader, 0, rules.SEATS - 1))
    state = frozen(draft)
    if declared and (refused := check_declaration(state, declared)):
        raise ConfigError(f"declaration is illegal ({refused.code}). {refused}")
    return state


def _check_bargain(dealt: State, start: Start) -> None:
    declared, sale, owner = start.declaration, start.sale, dealt.first_seat
    if dealt.phase is not Phase.AUCTION:
        if declared or sale:
            name = "declaration" if declared else "sale"
            raise ConfigError(f"{name} is for a {Contract.FESTA}, and this is {dealt.contract}.")
        return
    if declared is None:
        raise ConfigError(
            "declaration is needed for a festa, unless it starts at its auction: with full hands, "
            "and no leader, sale or taken."
        )
    if sale is not None:
        check_sale(sale)
        if sale.owner != owner:
            raise ConfigError(
                f"sale has seat {sale.owner} as owner, but this is seat {owner}'s festa."
            )
        checked_whole("sale.tricks", sale.tricks, 1, dealt.config.max_bid)
    if declared.seat != (declarer := sale.buyer if sale else owner):
        why = "bought" if sale else "owns"
        raise ConfigError(f"declaration must be that of seat {declarer}, which {why} this festa.")
    checked_whole("declaration.lead", declared.lead, 0, rules.SEATS - 1)
    if not start.played and start.leader != declared.lead:
        raise ConfigError(f"leader must be seat {declared.lead}, as declared: no trick is played.")


def _price_of_taken(taken: Counts, prices: Prices, played: int) -> int:
    """What each thing in ``taken`` scores, once the counts are known to fit the earlier tricks."""
    if not any(taken):
        return 0
    tricks = played.bit_count() // rules.SEATS
    of_tricks = [price for price in prices.by_trick[:tricks] if price]
    of_cards = [prices.by_card[bit] for bit in set_bits(played & prices.cards)]
    if sum(taken) != len(of_tricks + of_cards):
        raise ConfigError(
            f"taken adds up to {sum(taken)}, but {len(of_tricks + of_cards)} of the cards and "
            "tricks that score were played before this position."
        )
    if len({*of_tricks, *of_cards}) > 1:
        raise ConfigError(
            "taken cannot say who scored what, since what was played does not all score alike. "
            "Leave it out, and add those points to scores."
        )
    most_a_trick = bool(of_tricks) + min(len(of_cards), rules.SEATS)
    if (needed := sum(math.ceil(count / most_a_trick) for count in taken)) > tricks:
        raise ConfigError(f"taken needs {needed} tricks or more, but only {tricks} are played.")
    return (of_tricks + of_cards)[0]
