"""King's action ids, which ``docs/reference/encoding.md`` describes."""

import attrs

from cardrules._core.cards import DECK, SUITS, Suit
from cardrules._core.errors import ConfigError
from cardrules._core.options import refuse_other_options
from cardrules.king._actions import Accept, Bid, Choose, Counter, Declare, Move, Pass, Play, Refuse
from cardrules.king._arithmetic import SEATS, TRICKS
from cardrules.king._config import Config
from cardrules.king._contracts import Terms, has_trumps
from cardrules.king._moves import PLAYS, WAYS
from cardrules.king._offer import Direction, Priced

_OPTIONS = (
    "schedule",
    "first_dealer",
    "dealer_leads",
    "king_forced_on_hearts",
    "stop_early",
    "max_bid",
    "allow_no_trump",
    "turn_seconds",
    "free_order",
    "allow_down",
    "house_rules",
)
"""The options that the arrays and the kernels serve. Any other must have its default."""
_TERMS = ("name", "trick", "cards", "tricks", "hearts", "king_forced", "trumps")
"""The fields of ``Terms`` that they serve."""


OFFERS = 2 * TRICKS
"""An offer's number is 0 to 12 for 1 to 13 tricks up, and 13 to 25 for those down."""
NO_TRUMP, DOWN = 4, 5
"""A way to play a festa is a trump suit's number, or one of these."""

# The first id of each kind. A card's id is its place in the deck.
PASS = len(DECK)
BID = PASS + 1
ACCEPT = BID + OFFERS
REFUSE = ACCEPT + 1
COUNTER = REFUSE + 1
DECLARE = COUNTER + OFFERS
ACTIONS = DECLARE + (DOWN + 1) * SEATS
"""The ids that every config has. Those of its choices follow."""


_WORDS = {Pass: PASS, Accept: ACCEPT, Refuse: REFUSE}


def refuse_unserved(config: Config, who: str) -> None:
    """Raise a ``ConfigError`` that names any option or field of ``Terms`` that is not served."""
    refuse_other_options(config, _OPTIONS, who)
    for terms in config.schedule:
        for field in attrs.fields(Terms) if isinstance(terms, Terms) else ():
            is_new = field.init and field.name not in _TERMS
            if is_new and getattr(terms, field.name) != field.default:
                raise ConfigError(f"{who} cannot serve {field.name} in the terms {terms}.")


def choices_in(config: Config) -> tuple[tuple[str, Suit | None], ...]:
    """The contract and the trumps of each ``Choose`` that a config allows, in the order of ids."""
    trumps = (*SUITS, None) if config.allow_no_trump else SUITS
    choices = [
        (str(contract), trump)
        for contract in config.schedule
        if config.free_order or has_trumps(contract)
        for trump in (trumps if has_trumps(contract) else (None,))
    ]
    return tuple(dict.fromkeys(choices))


def offer_of(tricks: int, down: bool) -> int:
    return TRICKS * down + tricks - 1


def tricks_and_down(offer: int) -> tuple[int, bool]:
    """The reverse of :func:`offer_of`."""
    return offer % TRICKS + 1, offer >= TRICKS


def offer_number(offer: Priced) -> int:
    return offer_of(offer.tricks, offer.direction is Direction.DOWN)


def way_number(declaration: Declare) -> int:
    if declaration.trump:
        return SUITS.index(declaration.trump)
    return DOWN if declaration.direction is Direction.DOWN else NO_TRUMP


def id_of(move: Move, choices: tuple[tuple[str, Suit | None], ...]) -> int | None:
    """A move's id, or ``None`` for one that no position allows."""
    if isinstance(move, Play):
        return move.card._index
    if isinstance(move, Bid | Counter):
        first = BID if isinstance(move, Bid) else COUNTER
        return first + offer_number(move) if move.tricks <= TRICKS else None
    if isinstance(move, Declare):
        lead = (move.lead - move.seat) % SEATS
        return DECLARE + SEATS * way_number(move) + lead if 0 <= move.lead < SEATS else None
    if isinstance(move, Choose):
        choice = move.contract, move.trump
        return ACTIONS + choices.index(choice) if choice in choices else None
    return _WORDS[type(move)]


def move_of(seat: int, number: int) -> Move:
    """The move of that seat that has an id below ``ACTIONS``."""
    if number < PASS:
        return PLAYS[seat][number]
    if number == PASS:
        return Pass(seat)
    if number in (ACCEPT, REFUSE):
        return Accept(seat) if number == ACCEPT else Refuse(seat)
    if number < DECLARE:
        tricks, down = tricks_and_down(number - (BID if number < ACCEPT else COUNTER))
        offer = Bid if number < ACCEPT else Counter
        return offer(seat, tricks, Direction.DOWN if down else Direction.UP)
    way, lead = divmod(number - DECLARE, SEATS)
    return Declare(seat, *WAYS[way], (seat + lead) % SEATS)
