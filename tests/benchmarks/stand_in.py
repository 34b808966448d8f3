"""A small UECda program for the bridge's test. It knows nothing of cardrules.

It opens with its first card, and passes otherwise. Under the name "shy" it passes as the opener
too, and under the name "quitter" it hangs up when it has its cards.
"""

import socket
import struct
import sys
from pathlib import Path

name = Path(sys.argv[0]).name
flags = dict(zip(sys.argv[1::2], sys.argv[2::2], strict=True))
link = socket.create_connection((flags["-h"], int(flags["-p"])))
stream = link.makefile("rb")


def read(count):
    return struct.unpack(f"!{count}i", stream.read(4 * count))


def send(cells):
    link.sendall(struct.pack("!120i", *(cells.get(at, 0) for at in range(120))))


def cards_in(grid):
    return {at: mark for at, mark in enumerate(grid[:75]) if mark}


send({0: 20070})
(seat,) = read(1)
while True:
    hand = cards_in(read(120))
    if name == "quitter":
        break
    is_over = False
    while not is_over:
        grid = read(120)
        is_mine, turn, is_opening = grid[77:80]
        assert (cards_in(grid), grid[90 + seat], is_mine) == (hand, len(hand), turn == seat)
        played = {}
        if is_mine:
            if is_opening and name != "shy":
                first = min(hand)
                played = {first: hand.pop(first)}
            send(played)
            assert read(1) == (9 if played else 8,)
        pile = cards_in(read(120))
        assert pile == played if played else pile
        (is_over,) = read(1)
