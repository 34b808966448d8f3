"""What the cards played in a hand show to everyone."""

from typing import cast

from cardrules._core.bits import lowest_bit
from cardrules.king._actions import Play
from cardrules.king._arithmetic import SEATS, suit_of
from cardrules.king._round import Round


def plays_in(round: Round) -> tuple[Play, ...]:
    """The cards of the hand's history, which begin with a lead."""
    calls = len(round.history) - (round.first_live ^ round.live).bit_count()
    return cast(tuple[Play, ...], round.history[calls:])


def voids_after(voids: int, seat: int, card: int, led: int) -> int:
    """Bit ``4 * suit + seat`` is set once that seat has failed to follow that suit."""
    if led and not (led >> card) & 1:
        return voids | 1 << (4 * (lowest_bit(led) // 13) + seat)
    return voids


def voids_in(round: Round) -> int:
    """The voids, as :func:`voids_after` has them, that the hand has shown so far."""
    voids = led = 0
    for number, play in enumerate(plays_in(round)):
        led = led if number % SEATS else suit_of(play.card._index)
        voids = voids_after(voids, play.seat, play.card._index, led)
    return voids
