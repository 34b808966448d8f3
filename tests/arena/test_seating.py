import collections
import itertools

import pytest

from cardrules import arena, president
from cardrules.arena._lineup import Schedule
from cardrules.bots import random_bot
from examples import sueca
from tests import toy
from tests.arena.players import first

FOUR = toy.Config(players=4, rounds=1, swaps=False)


def seatings(letters, game=toy, config=FOUR, **options):
    """How often each seating was played, such as ``abcd``, as the bots themselves saw it."""
    seen = []

    def bot_named(letter):
        class Bot:
            def __call__(self, view, rng):
                if not vars(self):
                    self.seated = seen.append((view.seat, letter))
                return view.legal_actions[0]

        return Bot()

    bots = {letter: bot_named(letter) for letter in letters}
    arena.run(game, [bots[letter] for letter in letters], config=config, seed=1, **options)
    matches = [sorted(seen[start : start + 4]) for start in range(0, len(seen), 4)]
    return collections.Counter("".join(letter for _, letter in match) for match in matches)


@pytest.mark.parametrize("letters", ["abcd", "abab", "aabc", "abbb"])
def test_every_seating_is_played_equally_often(letters):
    counts = seatings(letters, deals=6)
    assert set(counts) == set(map("".join, itertools.permutations(letters)))
    assert len(set(counts.values())) == 1


def test_the_order_of_the_list_changes_no_figure():
    bots = {"low": first, "high": lambda view, rng: view.legal_actions[-1]}
    bots |= {"random": random_bot, "middle": lambda view, rng: view.legal_actions[:2][-1]}
    given = {"config": president.Config(rounds=1), "deals": 4, "seed": 1}
    one, other = (
        arena.run(president, {name: bots[name] for name in order}, **given)
        for order in (bots, ["high", "low", "random", "middle"])
    )
    assert set(one.standings) == set(other.standings)
    assert [each.name for each in one.standings] == list(bots)


def test_at_a_large_table_every_bot_has_every_seat_and_every_neighbour():
    singles = tuple((each,) for each in range(8))
    neighbours = collections.Counter()
    for deal in range(1400):
        played = Schedule(singles, (singles,)).seatings(1, deal)
        assert all(sorted(seat) == list(range(8)) for seat in zip(*played, strict=True))
        neighbours.update(itertools.pairwise(played[0] + played[0][:1]))
    assert len(neighbours) == 8 * 7
    assert all(150 < count < 250 for count in neighbours.values())


@pytest.mark.parametrize(
    ("letters", "partners", "expected"),
    [
        ("abab", [(0, 2), (1, 3)], "abab baba"),
        ("abcd", [(0, 2), (1, 3)], "abcd bcda cdab dabc adcb dcba cbad badc"),
        ("abcd", [(0, 1), (2, 3)], "abcd abdc bacd badc cdab cdba dcab dcba"),
    ],
)
def test_partners_stay_partners(letters, partners, expected):
    counts = seatings(letters, partners=partners, deals=4)
    assert set(counts) == set(expected.split())
    assert len(set(counts.values())) == 1


def test_suecas_partners_keep_their_seats():
    given = {"deals": 3, "partners": [(0, 2), (1, 3)]}
    assert set(seatings("abab", sueca, sueca.Config(games=1), **given)) == {"abab", "baba"}


def test_a_game_may_declare_its_partners(monkeypatch):
    monkeypatch.setattr(toy, "partners", lambda config: [(0, 1), (2, 3)], raising=False)
    assert set(seatings("aabb", deals=3)) == {"aabb", "bbaa"}
