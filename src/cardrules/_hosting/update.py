"""What a host sends to one client."""

from typing import Generic, final

import attrs

from cardrules._hosting.generics import EventT, ViewT


@final
@attrs.frozen
class Update(Generic[ViewT, EventT]):
    """All that one client needs, and nothing that it may not see, from :meth:`Table.update_for`."""

    view: ViewT
    """The seat's view, which is enough to draw a whole screen."""
    events: tuple[EventT, ...]
    """What the client has missed, in order. Actions that were taken back are left out."""
    next_since: int
    """The ``since`` of the client's next update, so that it gets each event once.

    It is the count of the record's entries, or -1 while there are none, as 0 asks for the deal.
    """
    ticket: int
    """Names this position. The client sends it back with its move."""
    deadline: float | None
    """When the next timeout is due, or ``None`` if no clock is running."""
    is_paused: bool
    """Whether the host has paused the match."""
    taken_back: bool
    """Whether a move was taken back meanwhile, so that events sent earlier may no longer stand."""
