"""A user's game at the terminal, which Sueca stands for."""

from pathlib import Path

import pytest

from cardrules import Record
from examples import sueca

OWN = "--game examples.sueca"
SUITS = " | ".join(" ".join(rank + suit for rank in "23456QJK7A") for suit in "cdhs")
DEALT = f"game: sueca\ndeal: {SUITS}\n"
"""Seat 0 deals and holds every trump, so its side takes all 120 points and four games."""


def test_it_is_played_to_its_end(cardrules):
    Path("deal.txt").write_text(DEALT)
    lines = ["help", "7h", "nonsense", "2", "undo", "2c", *"3456qjk7", ""]
    done = cardrules(f"play sueca {OWN} --resume deal.txt --seat 0", *lines)
    assert (done.status, done.err) == (0, "")
    assert "Hand 1: Trumps: clubs" in done.out
    assert "Your hand [2♣ 3♣ 4♣ 5♣ 6♣ Q♣ J♣ K♣ 7♣ A♣]" in done.flat
    assert "7h play the seven of hearts" in done.flat
    assert "Play a card from your own hand." in done.out
    assert "'nonsense' is not a move." in done.out
    assert "You played 2♣." in done.out  # One class is both this event and that move.
    assert "Taken back: Play 2♣." in done.out
    assert "You and Caio shared the win with 4 points each." in done.out
    assert Record.load("deal-1.txt", games=[sueca]).replay().scores == (4, 0, 4, 0)


def test_it_shows_only_the_seats_cards_and_says_how_to_go_on(cardrules):
    Path("deal.txt").write_text(DEALT)
    done = cardrules(f"{OWN} play sueca --resume deal.txt")
    assert "[2♦ 3♦" in done.out
    assert not {"♥", "♠"} & set(done.out)
    assert done.out.endswith(f"cardrules play sueca --resume deal.txt {OWN}\n")
    assert not {"♦", "♥", "♠"} & set(cardrules(f"replay deal.txt {OWN}").out)


def test_it_is_simulated_with_its_own_flags_and_replayed(cardrules):
    told = cardrules(f"simulate sueca {OWN} --games 1 --seed 1 --bots heuristic --save match.txt")
    again = cardrules(f"replay match.txt {OWN}")
    assert told.out.count("took the trick") == 10 * len(
        Record.load("match.txt", games=[sueca]).replay().results
    )
    assert told.out.partition("Seed: 1")[2] == again.out.partition("Seed: 1")[2] != ""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--game nowhere", "The game 'nowhere' cannot be loaded."),
        ("--game lost.py:duel", "There is no such file."),
        ("--game json", "'json' is not a game"),
        ("--game json:nothing", "is not a game"),
        ("--game", "--game takes a module"),
    ],
)
def test_a_game_that_cannot_be_loaded_is_named(cardrules, flags, cause):
    done = cardrules(f"play sueca {flags}")
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


def test_a_game_with_no_display_is_measured_but_not_shown(cardrules, monkeypatch):
    monkeypatch.delattr(sueca, "parts")
    assert "has no parts.display" in cardrules(f"play sueca {OWN}").err
    assert cardrules(f"arena sueca random {OWN} --games 1 --deals 2 --workers 1").status == 0
