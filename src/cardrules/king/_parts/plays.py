"""What the cards played in a hand show to everyone."""

from typing import cast

from cardrules._core.bits import highest_bit
from cardrules._core.cards import DECK
from cardrules._core.pack import size
from cardrules.king._actions import Play
from cardrules.king._arithmetic import SEATS, suit_of
from cardrules.king._round import Round


def plays_in(round: Round) -> tuple[Play, ...]:
    """The cards of the hand's history, which begin with a lead."""
    earlier = len(round.start.played) if round.start else 0
    count = len(DECK) - earlier - size(round.live)
    return cast("tuple[Play, ...]", round.history[len(round.history) - count :])


def voids_after(voids: int, seat: int, card: int, led: int) -> int:
    """Bit ``4 * suit + seat`` is set once that seat has failed to follow that suit."""
    has_failed = (led != 0) & (led & (1 << card) == 0)
    return voids | has_failed << (4 * (highest_bit(led | 1) // 13) + seat)


def voids_in(round: Round) -> int:
    """The voids, as :func:`voids_after` has them, that the hand has shown so far."""
    voids = led = 0
    for number, play in enumerate(plays_in(round)):
        led = led if number % SEATS else suit_of(play.card._index)
        voids = voids_after(voids, play.seat, play.card._index, led)
    return voids
