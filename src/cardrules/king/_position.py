"""Setting up a hand that is under way."""

import contextlib
from collections.abc import Iterable
from typing import TypeVar

import attrs

from cardrules._core.cards import Card
from cardrules._core.dealing import DealLike, Hands, check_hands, read_deal
from cardrules._core.errors import ConfigError, FormatError, IllegalAction, shown
from cardrules._core.match import Match, match_at, one_a_seat
from cardrules._core.options import checked_whole
from cardrules._core.pack import together, without
from cardrules._core.refusals import check_instance
from cardrules.king._actions import Choose, Declare, parse_action
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._choosing import checked_earlier
from cardrules.king._config import Config, first_seat_in
from cardrules.king._contracts import Contract, Terms, prices_in
from cardrules.king._engine import Referee, apply
from cardrules.king._events import Start
from cardrules.king._offer import Sale
from cardrules.king._pack import PACK
from cardrules.king._round import NOTHING, Counts, Phase
from cardrules.king._scoring import Result, check_sale
from cardrules.king._state import State
from cardrules.king._validator import why_not_declare

M = TypeVar("M", Choose, Declare)

_EXAMPLES = {Choose: "1 choose trumps hearts", Declare: "1 declare up hearts lead 2"}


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
    choice: Choose | str | None = None,
    previous_contracts: Iterable[Contract | Terms | str] = (),
) -> State:
    """A state between two tricks, with equal hands of 1 to 13 cards.

    The contract is the schedule's at ``deal_number``. Cards in no hand count as played in sight of
    all, and later hands come from ``seed``. What was taken earlier scores for nobody, unless
    ``taken`` says who took it, as it does for :func:`score_hand`.

    A festa needs its ``declaration``, or with full hands and none starts at its auction. In the
    same way a hand in a free order, or with trumps, needs its ``choice``, such as
    ``"1 choose trumps hearts"``. A free order also needs the ``previous_contracts``, by name.
    ``leader`` defaults to the first seat, or before a festa's first trick to the declared one. An
    impossible position raises :class:`~cardrules.ConfigError`.

    >>> state = position(Config(), "Kh 2c | Ah 3c | 2h 4c | 3h 5c", deal_number=4, leader=2)
    >>> state.contract.value, state.to_act
    ('no_king', (2,))
    """
    match, held = match_of(config, seed, deal_number, scores), read_deal(hands, "hands")
    _check_hands(held)
    declared, played = _as_move("declaration", Declare, declaration), _in_no_hand(held)
    first = first_seat_in(config, match.deal_number)
    earlier = checked_earlier(config, match.deal_number, previous_contracts)
    if leader is None:
        leader = declared.lead if declared and not played else first
    start = Start(
        played=played,
        leader=checked_whole("leader", leader, 0, SEATS - 1),
        declaration=declared,
        sale=sale,
        taken=NOTHING if taken is None else _as_counts(taken),
        choice=_as_move("choice", Choose, choice),
    )
    as_dealt = Start(played=(), leader=first, declaration=None, sale=None, taken=NOTHING)
    if attrs.evolve(start, choice=None) != as_dealt:
        return first_state(match, held, earlier, start)
    dealt = first_state(match, held, earlier, None)
    return _chosen(dealt, start.choice) if start.choice else dealt


def match_of(
    config: Config, seed: int | None, deal_number: int, scores: Iterable[int] | None
) -> Match[Config, Result]:
    check_instance(config, Config)
    length = len(config.schedule)
    # Hands differ in what they can score, so only what the least of them can is allowed for.
    widest = min(prices.gains - prices.losses for prices in map(prices_in, config.schedule))
    return match_at(config, seed, deal_number, scores, players=SEATS, length=length, widest=widest)


def first_state(
    match: Match[Config, Result],
    hands: Hands,
    earlier: tuple[Contract | Terms, ...],
    start: Start | None,
) -> State:
    """Where the match's current hand begins: at its deal, or else at ``start``."""
    if start:
        _check_start(match, hands, earlier, start)
    state = Referee.at_deal(match, tuple(map(PACK.set_of, hands)), earlier, start).state()
    round, declared = state._round, state.declaration
    if not round.live & round.rules.needed:
        raise ConfigError("hands hold no card that scores, so stop_early has ended this hand.")
    if declared and (refused := why_not_declare(round, declared)):
        raise ConfigError(f"declaration is illegal ({refused.code}). {refused}")
    return state


def _chosen(dealt: State, choice: Choose) -> State:
    try:
        return apply(dealt, choice)
    except IllegalAction as refused:
        raise ConfigError(f"choice is illegal ({refused.code}). {refused}") from None


def _in_no_hand(hands: Hands) -> tuple[Card, ...]:
    return PACK.cards_in(without(PACK.whole, together(map(PACK.set_of, hands))))


def _check_hands(hands: Hands) -> None:
    check_hands(hands, "hands", SEATS, least=1)
    sizes = tuple(map(len, hands))
    if len(set(sizes)) > 1:
        raise ConfigError(
            f"hands must be of one size, not {sizes}. To stand in mid-trick, start before the "
            "trick and apply its plays."
        )


def _as_move(name: str, kind: type[M], given: M | str | None) -> M | None:
    with contextlib.suppress(FormatError):
        move = parse_action(given) if isinstance(given, str) else given
        if move is None or isinstance(move, kind):
            return move
    raise ConfigError(
        f"{name} takes a king.{kind.__name__}, or its text such as {_EXAMPLES[kind]!r}, "
        f"not {shown(given)}."
    )


def _as_counts(taken: Iterable[int]) -> Counts:
    return one_a_seat("taken", taken, SEATS, 0, TRICKS * (SEATS + 1))


def _check_start(
    match: Match[Config, Result], hands: Hands, earlier: tuple[Contract | Terms, ...], start: Start
) -> None:
    _check_hands(hands)
    if start.played != _in_no_hand(hands):
        raise ConfigError("played must be the cards that are in no hand, in the deck's order.")
    _as_counts(start.taken)
    checked_whole("leader", start.leader, 0, SEATS - 1)
    dealt = Referee.at_deal(match, tuple(map(PACK.set_of, hands)), earlier).state()
    if dealt.phase is Phase.CHOOSE and not start.choice:
        raise ConfigError(
            "choice is needed for this hand, unless it starts at the choice: with full hands, and "
            "no leader, declaration, sale or taken."
        )
    contract = (_chosen(dealt, start.choice) if start.choice else dealt).contract
    if contract is Contract.FESTA:
        _check_bargain(match.config, first_seat_in(match.config, match.deal_number), start)
    elif start.declaration or start.sale:
        name = "declaration" if start.declaration else "sale"
        raise ConfigError(f"{name} is for a {Contract.FESTA}, and this is {contract}.")


def _check_bargain(config: Config, owner: int, start: Start) -> None:
    declared, sale = start.declaration, start.sale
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
        checked_whole("sale.tricks", sale.tricks, 1, config.max_bid)
    if declared.seat != (declarer := sale.buyer if sale else owner):
        why = "bought" if sale else "owns"
        raise ConfigError(f"declaration must be that of seat {declarer}, which {why} this festa.")
    checked_whole("declaration.lead", declared.lead, 0, SEATS - 1)
    if not start.played and start.leader != declared.lead:
        raise ConfigError(f"leader must be seat {declared.lead}, as declared: no trick is played.")
