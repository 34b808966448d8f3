"""A view as plain data, which is how JSON and pickle store it."""

import attrs

from cardrules._core.cards import Card, Suit
from cardrules._core.witness import restored, snapshot_of
from cardrules.king._actions import Bid, Counter, Declare, Move, Pass, Play
from cardrules.king._config import Config
from cardrules.king._contracts import Contract, Terms
from cardrules.king._events import Start
from cardrules.king._offer import Sale
from cardrules.king._round import Phase
from cardrules.king._scoring import Result
from cardrules.king._state import View
from cardrules.king._witness import witness_of

PROPERTIES = {
    "is_over": bool,
    "owner": int | None,
    "trump": Suit | None,
    "remaining": tuple[Contract | Terms, ...],
}
"""What JSON holds beside the snapshot, so that a screen need not work it out."""


@attrs.frozen(kw_only=True)
class Snapshot:
    """Each field is the view's of that name. Those with a default may be left out when read."""

    seat: int | None
    config: Config
    deal_number: int
    contract: Contract | Terms | None
    dealer: int
    first_seat: int
    phase: Phase
    to_act: tuple[int, ...]
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    legal_actions: tuple[Move, ...]
    bids: tuple[Bid | Pass, ...]
    high_bid: Bid | None
    counter: Counter | None
    sale: Sale | None
    declaration: Declare | None
    trick: tuple[Play, ...]
    last_trick: tuple[Play, ...]
    tricks_won: tuple[int, ...]
    taken: tuple[int, ...]
    points: tuple[int, ...]
    history: tuple[Move, ...]
    scores: tuple[int, ...]
    last_result: Result | None
    winners: tuple[int, ...]
    start: Start | None = None
    previous_contracts: tuple[Contract | Terms, ...] = ()


def snapshot(view: View) -> Snapshot:
    return snapshot_of(view, Snapshot)


def restore(stored: Snapshot) -> View:
    return restored(stored, lambda seen: witness_of(seen).view())
