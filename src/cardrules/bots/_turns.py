"""What a compiled policy is told at its turn: only what its seat may know, as ints and bools."""

from typing import NamedTuple


class KingTurn(NamedTuple):
    """A turn to play a card in King. A set of cards is a mask, whose bits are their action ids.

    A card's id is ``13 * suit + rank``, with the suits from clubs to spades, and the ranks from 0
    for the 2 to 12 for the ace.
    """

    seat: int
    """The seat to play."""
    legal: int
    """The cards that it may play."""
    hand: int
    """The cards that it holds."""
    unseen: int
    """The cards that the other three seats hold between them."""
    trick: int
    """The cards of the open trick."""
    led: int
    """All the cards of the suit led, or 0 for the leader."""
    trumps: int
    """All the cards of the trump suit, or 0."""
    voids: int
    """Bit ``4 * suit + seat`` is set once that seat has failed to follow that suit."""
    costly: int
    """The cards that cost their taker points."""
    wants_tricks: bool
    """Whether the hand pays more than it charges, as in a festa that is played up."""
    random: int
    """A fresh random number, from 0 to ``2**30 - 1``."""


class PresidentTurn(NamedTuple):
    """A turn to play or pass in President.

    A card is bit ``4 * strength + suit`` of a mask, with strengths from 0 for the 3 to 12 for the
    2, or with ``ace_high`` from the 2 to the ace. A play's action id is
    ``4 * strength + count - 1``, and that of the pass is 52. So it has no room for jokers,
    sequences or rules that read suits, under which a policy is refused.
    """

    seat: int
    """The seat to act."""
    legal: int
    """The action ids of its legal moves, as a mask."""
    hand: int
    """The cards that it holds."""
    unseen: int
    """The cards that it neither holds nor has seen played."""
    hand_sizes: tuple[int, ...]
    """How many cards each seat holds. There are always eight, with 0 for an absent seat."""
    in_trick: int
    """The seats that hold cards and have not passed, as a mask."""
    opens: bool
    """Whether there is no play to beat."""
    revolution: bool
    """Whether the round's order is reversed."""
    random: int
    """A fresh random number, from 0 to ``2**30 - 1``."""
