"""Bots and helpers for the arena's tests, in a module that worker processes can import."""

import os
import re
import time


def untimed(text):
    """A table, its JSON or its CSV, without the thinking times, which no seed repeats."""
    return re.sub(r'(?m)(  +[\d,.]+|"seconds_per_move": .*|,[\d.e-]+\r)$', "", str(text))


def first(view, rng):
    return view.legal_actions[0]


class Counting:
    """Its move depends on how many it has made, so sharing one copy would show."""

    def __init__(self):
        self.moves = 0

    def __call__(self, view, rng):
        self.moves += 1
        return view.legal_actions[(self.moves + rng.randrange(2)) % len(view.legal_actions)]


class Awkward(Exception):
    """Cannot be unpickled."""

    def __init__(self, one, two):
        super().__init__(f"{one} and {two}")


class Rarely:
    """Plays at random until, once in ``odds`` moves, it does what ``mishap`` names."""

    def __init__(self, mishap, odds=400):
        self.mishap, self.odds = mishap, odds

    def __call__(self, view, rng):
        if rng.randrange(self.odds) == 0:
            if self.mishap == "die":
                time.sleep(0.3)
                os._exit(3)
            raise Awkward("this", "that")
        return rng.choice(view.legal_actions)


class Unsendable(Counting):
    """It can be copied, but not pickled."""

    def __deepcopy__(self, memo):
        return Unsendable()

    def __reduce__(self):
        raise TypeError("it holds a device")


class OwnLuck:
    """Plays uniformly at random, by a generator of its own that it keeps deep inside."""

    def __init__(self, generator):
        self.parts = {"luck": [generator]}

    def __call__(self, view, rng):
        return view.legal_actions[int(self.draw() * len(view.legal_actions))]

    def draw(self):
        return self.parts["luck"][0].random()
