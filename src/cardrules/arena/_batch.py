"""A worker's task: a few deals in a row."""

import time

import attrs

from cardrules.arena._match import Fault, Faulted, Match, play_match
from cardrules.arena._parcel import Parcel


@attrs.frozen
class Deal:
    """The matches that were played with the same cards."""

    number: int
    matches: tuple[Match, ...]


@attrs.frozen
class Batch:
    """What a worker sends back: the deals that it finished, and what stopped it, if anything."""

    deals: tuple[Deal, ...]
    fault: Fault | None
    seconds: float


def play_batch(parcel: Parcel, first: int, count: int) -> Batch:
    plan = parcel.open()
    began, deals, fault = time.perf_counter(), [], None
    try:
        for deal in range(first, first + count):
            matches = [play_match(plan, deal, seating) for seating in plan.seatings(deal)]
            deals.append(Deal(deal, tuple(matches)))
    except Faulted as stop:
        fault = stop.fault
    return Batch(tuple(deals), fault, time.perf_counter() - began)
