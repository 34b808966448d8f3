"""``simulate`` and ``replay``."""

import re
from pathlib import Path

import attrs
import pytest

from cardrules import Record, king, president
from cardrules._storage.option_text import option_text
from tests.sizes import deep

SHORT = "simulate president --rounds 1 --seed 7"


def numbers(line):
    return [int(word) for word in line.split()[-4:]]


def test_k4_the_score_sheet_has_a_row_a_hand_and_sums_to_zero(cardrules):
    done = cardrules("simulate king --seed 7 --save match.txt")
    rows = re.findall(r"^ +\d+ +(?:No|Last|Festa).*", done.out, re.MULTILINE)
    totals = numbers(re.search(r"^ +Total .*", done.out, re.MULTILINE)[0])
    assert [sum(numbers(row)) for row in rows] == [-260, -260, -200, -240, -160, -180, *[325] * 4]
    assert tuple(totals) == Record.load("match.txt").replay().scores
    assert len(re.findall(r"(took|trumped) trick", done.out)) == 130


@pytest.mark.parametrize("lang", [deep("en"), "pt"])
@pytest.mark.parametrize(
    "match",
    [
        "king --schedule no_men,festa,festa --bots heuristic",
        "president --players 3 --finish-on-two-penalty",
        "president --players 5 --mode quick",
        "president --players 8 --rounds none",
    ],
)
def test_a_match_fits_80_columns_and_replays_as_it_was_told(cardrules, match, lang):
    done = cardrules(f"simulate {match} --seed 7 --lang {lang} --save match.txt")
    again = cardrules(f"replay match.txt --lang {lang}")
    assert (done.status, done.err, again.status) == (0, "", 0)
    assert max(map(len, done.out.splitlines())) <= 80
    assert done.out.partition("\n\n")[2] == again.out.partition("\n\n")[2]
    assert Record.load("match.txt").replay().is_over


def test_every_seats_title_is_on_the_sheet(cardrules):
    done = cardrules(f"{SHORT} --players 5 --lang pt")
    rows = re.findall(r"^ Rodada 1 (.*)", done.out, re.MULTILINE)
    titles = ["Cuzão", "Neutro", "Presidente", "Vice-cuzão", "Vice-presidente"]
    assert sorted(" ".join(rows).split()) == titles


def test_the_drawn_seed_is_printed_and_repeats_the_match(cardrules):
    first = cardrules("simulate president --rounds 1")
    seed = re.search(r"Seed: (\d+)", first.flat)[1]
    assert len(seed) > 60
    assert cardrules(f"simulate president --rounds 1 --seed {seed}") == first


def test_p18_a_match_with_no_limit_ends_after_the_stated_rounds(cardrules):
    done = cardrules("simulate president --rounds none --max-rounds 2 --save match.txt")
    record = Record.load("match.txt")
    assert (len(record.replay().results), record.actions[-1]) == (2, president.End())
    assert "ends after 2 rounds" in done.out
    assert "Round 3" not in done.out


@pytest.mark.parametrize("game", [president, king])
def test_every_option_is_a_flag(cardrules, game):
    other = {"players": 5, "mode": "quick", "rounds": 1, "schedule": ("no_king",), "max_bid": 4}
    other |= {"first_dealer": 2, "turn_seconds": 1.5, "quick_seconds": None}
    other |= {"jokers": 2, "opening_card": "3d", "later_opener": "president", "target_score": 9}
    other |= {"exchange": (3,), "points": (7,), "decks": 2, "hand_size": 6}
    other["house_rules"] = {
        president: (president.rules.SuitLock(),),
        king: (king.rules.MustShed(),),
    }[game]
    values = {f.name: other.get(f.name, not f.default) for f in attrs.fields(game.Config)}
    flags = []
    for name, value in values.items():
        flag, text = name.replace("_", "-"), option_text(value)
        flags.append(
            f"--{'no-' * (not value)}{flag}" if type(value) is bool else f"--{flag} {text}"
        )
    cardrules(f"simulate {game.name} {' '.join(flags)} --save match.txt")
    assert Record.load("match.txt").config == game.Config(**values)


def test_each_seat_gets_the_bot_that_was_named_for_it(cardrules):
    Path("first_move.py").write_text(
        "class Bot:\n"
        "    seat = None\n"
        "    def __call__(self, view, rng):\n"
        "        assert self.seat in (None, view.seat)\n"
        "        self.seat = view.seat\n"
        "        return view.legal_actions[0]\n"
        "bot = Bot()\n"
    )
    bots = "first_move:bot,first_move:bot,first_move.py:Bot,random"
    assert cardrules(f"{SHORT} --bots {bots} --save match.txt").err == ""
    record = Record.load("match.txt")
    pairs = zip(record.states(), record.actions, strict=False)
    others = {move.seat for state, move in pairs if move != president.legal_actions(state)[0]}
    assert others == {3}


def test_the_search_bot_has_a_name(cardrules):
    Path("end.txt").write_text(
        "game: president\nplayers: 3\nrounds: 1\ndeal: 3c 9d | 4c 8d | 5c 7d"
    )
    done = cardrules("play president --resume end.txt --bots search", "3", "pass", "9")
    assert done.err == ""
    assert re.search("Bia (played|passed)", done.out)


@pytest.mark.parametrize(
    ("module", "body", "cause"),
    [
        ("raises", "1 / 0", "raised ZeroDivisionError (raises.py, line 2): division by zero"),
        ("wrong", "'pass'", "returned 'pass', which is not one of its legal actions."),
    ],
)
def test_a_bot_that_fails_is_named_and_the_record_is_kept(cardrules, module, body, cause):
    Path(f"{module}.py").write_text(
        f"def bot(view, rng):\n    return {body} if view.history else view.legal_actions[0]\n"
    )
    done = cardrules(f"{SHORT} --bots {module}:bot --save match.txt")
    assert done.status == 1
    assert re.fullmatch(
        rf"cardrules: The bot '{module}:bot' in seat \d {re.escape(cause)}\n", done.err
    )
    assert len(Record.load("match.txt").actions) == 1


def test_a_save_replaces_a_file_only_when_asked(cardrules):
    Path("match.txt").write_text("my notes")
    assert "--overwrite" in cardrules(f"{SHORT} --save match.txt").err
    assert Path("match.txt").read_text() == "my notes"
    cardrules(f"{SHORT} --save match.txt --overwrite")
    assert Record.load("match.txt").seed == 7


def test_the_replay_of_a_live_match_shows_no_seed_and_no_hand(cardrules):
    deal = "deal: 3c 9d | 4c 8d | 5c 7d"
    Path("live.txt").write_text(f"game: president\nseed: 987654\nplayers: 3\n{deal}\n0 play 3c")
    done = cardrules("replay live.txt")
    assert re.findall(r"\w+[♣♦♥♠]|987654", done.out) == ["3♣"]
    assert done.out.endswith("The match is not over: Bia to act.\n")
    as_bia = cardrules("replay live.txt --seat 1")
    assert re.findall(r"\w+[♣♦♥♠]|987654", as_bia.out) == ["4♣", "8♦", "3♣"]


def test_names_stay_text(cardrules):
    done = cardrules(f"{SHORT} --names '[red]x[/],:smile:,\x1b[2J,{{seat}}'")
    assert "0 [red]x[/] (random), 1 :smile: (random), 2 \\x1b[2J (random)" in done.flat
    assert re.search(r"\[red\]x\[/\] +:smile: +\\x1b\[2J +\{seat\}\n", done.out)
    assert "\x1b" not in done.out


def test_a_file_of_texts_changes_a_word_and_stays_text(cardrules):
    Path("polite.toml").write_text('base = "pt"\n[title]\nscum = "[b]Fim\\u001b"')
    done = cardrules(f"{SHORT} --lang polite.toml")
    assert "([b]Fim\\x1b)" in done.flat
    assert "Cuzão" not in done.out
    assert "\x1b" not in done.out


def test_ascii_has_the_languages_own_suit_letters(cardrules):
    done = cardrules("simulate king --schedule no_king --seed 7 --lang pt --ascii")
    assert done.out.isascii()
    assert "Nao fazer o King" in done.out
    assert re.search(r"Kc.*\(-160\)", done.out)
    assert "?" not in done.out


@pytest.mark.parametrize(("players", "points"), [(3, [3, 4, 5]), (4, [2, 3, 4, 5])])
def test_p28_points_for_places_that_the_table_lacks_are_unused(cardrules, players, points):
    cardrules(f"simulate president --preset uecda --players {players} --rounds 1 --save match.txt")
    assert sorted(Record.load("match.txt").replay().scores) == points


def test_a_bots_own_generator_differs_from_seat_to_seat_and_follows_the_seed(cardrules):
    Path("own_luck.py").write_text(
        "import random\n"
        "class Bot:\n"
        "    def __init__(self):\n"
        "        self.rng = random.Random(0)\n"
        "    def __call__(self, view, rng):\n"
        "        print('drew', self.rng.random())\n"
        "        return view.legal_actions[0]\n"
    )
    done = cardrules(f"{SHORT} --bots own_luck:Bot")
    drawn = re.findall(r"drew (\S+)", done.out)
    assert len(set(drawn)) == len(drawn) > 4
    assert cardrules(f"{SHORT} --bots own_luck:Bot") == done
