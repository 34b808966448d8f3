"""``--preset`` and ``--house-rules``, and jokers at the prompt."""

import shlex
import sys
from pathlib import Path

import attrs
import pytest

from cardrules import Record, president
from cardrules.president import rules

UECDA = president.PRESETS["uecda"]
MINE = '''
import attrs
from cardrules import Rank
from cardrules.president import rules

@attrs.frozen
class Burns(rules.Rule):
    """A set of the [bold]chosen rank closes the trick."""

    rank: Rank = attrs.field(converter=rules.as_rank)

    def effects(self, pile, play):
        if play.rank is self.rank:
            yield rules.Close()

@attrs.frozen
class Faulty(rules.Rule):
    def effects(self, pile, play):
        return 1 / 0
'''


@pytest.fixture(autouse=True)
def my_rules():
    Path("my_rules.py").write_text(MINE)
    Path("Club Rules").mkdir()
    Path("Club Rules/club.py").write_text(MINE)
    yield
    for name in ("my_rules", "club"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        ("", {}),
        (
            "--players 3 --points 2,1 --no-sequences",
            {"players": 3, "points": (2, 1), "sequences": False},
        ),
        ("--jokers 0 --allow-equal", {"jokers": 0, "allow_equal": True}),
        ("--house-rules 'rank_closes(rank: 7)'", {"house_rules": [rules.RankCloses("7")]}),
        ("--house-rules +match_skips", {"house_rules": [*UECDA.house_rules, rules.MatchSkips()]}),
    ],
)
def test_other_flags_amend_a_preset(cardrules, flags, changes):
    assert cardrules(f"play president --preset uecda {flags} --save match.txt").status == 0
    assert Record.load("match.txt").config == attrs.evolve(UECDA, turn_seconds=None, **changes)


@pytest.mark.parametrize(
    "named",
    [
        "my_rules:Burns(9),suit_lock",
        "Club Rules/club.py:Burns(rank=9)",
        "suit_lock 'Club Rules/club.py:Burns'(9)",
    ],
)
def test_a_users_rule_is_played_described_and_replayed(cardrules, named):
    flag = f"--house-rules {shlex.quote(named)}"
    done = cardrules(f"simulate president --rounds 1 --seed 1 --save match.txt {flag}")
    assert "Burns: A set of the [bold]chosen rank closes the trick. (Rank: 9)" in done.flat
    assert "closed the trick." in done.flat
    without = cardrules("replay match.txt")
    assert without.status == 2
    assert "no rule 'burns'" in without.err
    assert without.err.endswith("--house-rules module:Class.\n")
    assert cardrules(f"replay match.txt {flag}").flat.endswith(done.flat[-200:])


def test_the_printed_command_resumes_a_match_with_a_users_rule(cardrules):
    first = cardrules(
        "play president --preset uecda --house-rules '+my_rules:Burns(9)' --save m.txt"
    )
    command = first.out.splitlines()[-1].strip().removeprefix("cardrules ")
    for again in (
        command,
        "play president --resume m.txt --house-rules my_rules:Burns --preset uecda",
    ):
        assert cardrules(again)[::2] == (0, "")


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("president --preset bridge", 2, "There is no preset 'bridge'."),
        ("president --house-rules suit_lok", 2, "Did you mean suit_lock? Name a rule of your own"),
        ("president --house-rules my_rules:Burns", 2, "burns needs a value"),
        ("president --house-rules my_rules:Burn", 2, "my_rules has no class Burn"),
        ("president --house-rules my_rules:Rank", 2, "is not a rule"),
        ("president --house-rules nowhere:Burns", 2, "No module named 'nowhere'"),
        ("president --house-rules old/my_rules.py:Burns", 2, "There is no such file"),
        ("president --house-rules my_rules:Faulty", 1, "The rule faulty failed in effects()"),
        ("king --house-rules my_rules:Burns", 2, "Burns is not a rule of king"),
    ],
)
def test_a_wrong_preset_or_rule_is_one_line_with_its_cause(cardrules, flags, status, cause):
    done = cardrules(f"simulate {flags}")
    assert (done.status, done.err.count("\n")) == (status, 1)
    assert cause in done.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--preset uecda", "has players: 4, and a match keeps its options. Leave out --preset."),
        ("--house-rules match_skips", "has house_rules: rank_closes(rank=7)"),
        ("--house-rules 'rank_closes(9)'", "Leave out rank_closes(9)."),
        ("--house-rules none", "has house_rules: rank_closes(rank=7)"),
    ],
)
def test_a_resumed_match_keeps_its_rules(cardrules, flags, cause):
    Path("match.txt").write_text("game: president\nhouse_rules: rank_closes(rank=7)\nseed: 1\n")
    done = cardrules(f"play president --resume match.txt {flags}")
    assert done.status == 2
    assert cause in done.err


RUNS = (
    "game: president\nplayers: 3\nturn_seconds: none\njokers: 1\nsequences: true\n"
    "house_rules: suit_lock rank_reverses\ndeal: 2c 5h 6h Jc Qh Xr | 4c 4d | 7c 7d\n"
)


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        (["5h 6h joker", "1"], "5h 6h Xr=4h"),
        (["5h 6h joker", "2)"], "5h 6h Xr=7h"),
        (["5h 6h joker", "2c"], "2c"),
    ],
)
def test_an_ambiguous_joker_is_asked_about(cardrules, lines, played):
    Path("match.txt").write_text(RUNS)
    done = cardrules("play president --resume match.txt --overwrite", *lines)
    assert "1) Play 5♥ 6♥ Joker=4♥ 2) Play 5♥ 6♥ Joker=7♥ Which do you mean?" in done.flat
    assert Record.load("match.txt").actions[0] == president.Play(0, played)


def test_the_board_shows_a_lock_and_a_reversal(cardrules):
    Path("match.txt").write_text(RUNS + "0 play Jc\n1 play 4c\n2 pass\n")
    done = cardrules("play president --resume match.txt")
    assert "Round 1 of 3: REVERSED for this trick" in done.flat
    assert "Bia 4♣ (Suits locked) Your hand 2♣ Q♥ 6♥ 5♥ [Joker]" in done.flat


def test_a_contract_that_is_named_beside_a_preset_has_the_presets_price(cardrules):
    flags = "--preset turkish --schedule no_queens,Trumps,festa"
    assert cardrules(f"simulate king {flags} --seed 1 --save match.txt").status == 0
    saved = Record.load("match.txt").config
    queens, trumps, festa = saved.schedule
    assert (queens.points("Qs"), trumps.trick, festa) == (-100, 50, "festa")
    typed = "game: king\nseed: 1\nschedule: no_queens trumps festa\npreset: turkish"
    assert Record.parse(typed).config == saved
