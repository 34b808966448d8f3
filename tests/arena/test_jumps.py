"""A bot that could jump is asked before the seat to act, and only then may it wait."""

import sys
import threading
from pathlib import Path

import pytest

from cardrules import arena, president
from tests.arena.players import first

JUMPS = {"config": president.Config(rounds=1, jump_in=True), "deals": 3, "seed": 1}
PROGRAM = Path(__file__).with_name("program.py")


def patient(view, rng):
    return first(view, rng) if view.seat in view.to_act else None


def play(bot, **options):
    return arena.run(president, {"bot": bot}, against=patient, **JUMPS, **options)


def test_a_jump_is_made_at_once_and_a_bot_that_waits_leaves_the_turn_alone():
    views = []

    def noting(bot):
        return lambda view, rng: views.append(view) or bot(view, rng)

    for bot, jumps in ((first, True), (patient, False)):
        views.clear()
        arena.run(president, {"bot": noting(bot)}, against={"other": noting(bot)}, **JUMPS)
        asked = [n for n, view in enumerate(views[:-1]) if view.seat not in view.to_act]
        assert {views[n].history != views[n + 1].history for n in asked} == {jumps}


@pytest.mark.parametrize(("mishap", "twin"), [("none", first), ("waits", patient)])
def test_a_program_jumps_or_waits_as_its_twin_in_python(tmp_path, mishap, twin):
    assert play(arena.ProcessBot([sys.executable, PROGRAM, mishap, tmp_path / "diary"])) == play(
        twin
    )


def test_a_seat_to_act_may_not_wait(tmp_path):
    with pytest.raises(arena.BotError, match=r"returned None.*out of turn"):
        play(lambda view, rng: None)
    null = '{"id": 2, "move": null}'
    program = arena.ProcessBot([sys.executable, PROGRAM, null, tmp_path / "diary"])
    with pytest.raises(arena.BotError, match="may_wait is false"):
        arena.run(president, program, against=first, deals=1, seed=1)


def test_an_answer_out_of_turn_is_timed_and_checked():
    def hangs(view, rng):
        while view.seat not in view.to_act:
            threading.Event().wait(0.01)
        return first(view, rng)

    with pytest.raises(arena.BotError, match="took more than") as caught:
        play(hangs, move_seconds=1, startup_seconds=0)
    assert caught.value.seat not in caught.value.record.replay().to_act
    with pytest.raises(arena.BotError, match="not_your_turn"):
        play(lambda view, rng: patient(view, rng) or president.Pass(view.seat))
