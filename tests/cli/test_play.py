"""``play``, with its input piped."""

import itertools
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import Record, king, messages, president
from cardrules._cli.bots import rng_for
from cardrules._cli.play.keyboard import LineKeyboard
from cardrules._cli.play.pace import Pace
from cardrules._cli.terminal import command_line
from cardrules.bots import SearchBot
from tests.sizes import deep

QUICK_SEARCH = SearchBot(simulations=20)

DEAL = "deal: 3c 8c 8h 8s Td Qh 2s | 4c 4d 5c 5d 9d Kc | 6c 6d 7c 7d Jd Kd"
PRESIDENT = f"game: president\nplayers: 3\nturn_seconds: none\n{DEAL}\n"
EXCHANGE = (
    "game: president\nplayers: 3\nturn_seconds: none\ndeal: 3c | 4c | 5c\n"
    "deal: 3c 3d 9h | 4c 4d 5c | 6c Ad 2d\n0 play 3c\n1 play 4c\n"
)
HANDS = "2c 3c 4c 5c Qc 2d 3d 4d 5d Qh Kh Ah As | 6c 7c 8c 9c Tc Jc Kc Ac 6d 7d 8d 9d Td | "
HANDS += "Jd Qd Kd Ad 2h 3h 4h 5h 6h 7h 8h 9h Th | Jh 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks"
LEAD = f"game: king\nschedule: no_hearts\nfirst_dealer: 3\ndeal: {HANDS}\n"
AUCTION = f"game: king\nschedule: festa\nfirst_dealer: 2\ndeal: {HANDS}\n"
OWNER = f"game: king\nschedule: festa\nfirst_dealer: 3\nallow_no_trump: true\ndeal: {HANDS}\n"
OFFER = OWNER + "1 bid 2 up\n2 pass\n3 pass\n"
DECLARE = OWNER + "1 pass\n2 pass\n3 pass\n"


@pytest.fixture
def resume(cardrules):
    """Go on from a record. Gives what was shown, and the actions that were added."""

    def run(text, *lines, flags=""):
        Path("match.txt").write_text(text)
        before = Record.parse(text)
        done = cardrules(f"play {before.game.name} --resume match.txt --overwrite {flags}", *lines)
        assert (done.status, done.err) == (0, "")
        return done, [str(each) for each in Record.load("match.txt").actions[len(before.actions) :]]

    return run


@pytest.mark.parametrize(
    ("position", "lang", "typed", "action"),
    [
        (PRESIDENT, "en", "8 8", "play 8c 8h"),
        (PRESIDENT, "en", "888", "play 8c 8h 8s"),
        (PRESIDENT, "en", "8S, 8", "play 8c 8s"),
        (PRESIDENT, "en", "Play 8♥️ 8♠", "play 8h 8s"),
        (PRESIDENT, "en", "\ufeff10\r", "play Td"),
        (PRESIDENT, "en", "t", "play Td"),
        (PRESIDENT, "en", "queen of hearts", "play Qh"),
        (PRESIDENT, "pt", "qc", "play Qh"),
        (PRESIDENT, "pt", "qh", "play Qh"),
        (PRESIDENT, "pt", "8 p 8e", "play 8c 8s"),
        (PRESIDENT, "pt", "TRES de paus", "play 3c"),
        (PRESIDENT + "0 play 3c\n1 play 4c\n2 play 6c", "en", "p", "pass"),
        (PRESIDENT + "0 play 3c\n1 play 4c\n2 play 6c", "pt", "Passo", "pass"),
        (
            PRESIDENT + "0 play 3c\n1 play 9d\n2 pass\n0 pass\n1 play 4c 4d\n2 pass",
            "en",
            "8",
            "play 8c 8h",
        ),
        (
            PRESIDENT
            + "0 play 8c 8h\n1 pass\n2 pass\n0 play 3c\n1 play Kc\n2 pass\n0 pass\n"
            + "1 play 4c 4d\n2 pass",
            "en",
            "",
            "pass",
        ),
        (EXCHANGE, "en", "3 9", "give 3c 9h"),
        (EXCHANGE, "pt", "dar 3 3", "give 3c 3d"),
        (LEAD, "en", "qc", "play Qc"),
        (LEAD, "en", "q", "play Qc"),
        (LEAD, "en", "3d", "play 3d"),
        (LEAD, "en", "as", "play As"),
        (AUCTION, "en", "3 up", "bid 3 up"),
        (AUCTION, "en", "bid 10up", "bid 10 up"),
        (AUCTION, "en", "1d", "bid 1 down"),
        (AUCTION, "pt", "2 vazas para baixo", "bid 2 down"),
        (AUCTION, "en", "pass", "pass"),
        (OFFER, "en", "5 up", "counter 5 up"),
        (OFFER, "en", "accept", "accept"),
        (OFFER, "pt", "não", "refuse"),
        (DECLARE, "en", "hearts", "declare up hearts lead 0"),
        (DECLARE, "en", "Up in hearts, Caio to lead", "declare up hearts lead 2"),
        (DECLARE, "en", "declare down lead 3", "declare down lead 3"),
        (DECLARE, "en", "up no trumps", "declare up notrump lead 0"),
        (DECLARE, "pt", "p bia", "declare up clubs lead 1"),
        (DECLARE, "pt", "Para cima, sem trunfo, começa Você", "declare up notrump lead 0"),
    ],
)
def test_a_move_is_typed_briefly(resume, position, lang, typed, action):
    assert resume(position, typed, flags=f"--lang {lang}")[1][0] == f"0 {action}"


@pytest.mark.parametrize(
    ("position", "typed", "answer"),
    [
        (PRESIDENT, "hello", "'hello' is not a move. Type help"),
        (PRESIDENT, "pas", "Did you mean pass?"),
        (OFFER, "acept", "Did you mean accept?"),
        (PRESIDENT, "play", "'play' is not a move."),
        (PRESIDENT, "...", "'...' is not a move."),
        (PRESIDENT, "k", "You hold no K."),
        (PRESIDENT, "8d", "You do not hold 8♦."),
        (PRESIDENT, "q q", "Of that rank you hold only Q♥."),
        (PRESIDENT, "8h 8h", "You named 8♥ twice."),
        (PRESIDENT, "8 q", "8♣ Q♥ are not of one rank."),
        (PRESIDENT, "pass", "No trick is open"),
        (PRESIDENT, "end", "This match has a fixed length."),
        (PRESIDENT, "undo", "You have made no move to take back."),
        (PRESIDENT, "score", "Nothing has been scored yet."),
        (PRESIDENT, "", "Open the trick"),
        (EXCHANGE, "3", "Give as many cards as you received: 2, not 1."),
        (LEAD, "qh", "Hearts may not be led"),
        (LEAD, "k", "Hearts may not be led"),
        (LEAD, "2", "Add the suit: you can play any of 2♣ 2♦."),
        (LEAD, "2c 3c", "Play one card at a time."),
        (LEAD, "3 up", "The hand is being played. You must play a card."),
        (AUCTION, "3", "a number and a direction"),
        (AUCTION, "12", "a number and a direction"),
        (AUCTION, "down", "a number and a direction"),
        (AUCTION, "0 up", "1 trick or more"),
        (AUCTION, "14 up", "Name 13 at most."),
        (AUCTION, "qh", "The auction is on."),
        (DECLARE, "down hearts", "Down has no trumps."),
        (DECLARE, "up", "Name the trump suit"),
        (DECLARE, "d", "'d' is not a declaration."),
        (DECLARE, "hearts zed", "then any of: You, Bia, Caio, Davi."),
    ],
)
def test_anything_else_gets_a_helpful_line_and_changes_nothing(resume, position, typed, answer):
    done, _ = resume(position, typed)
    assert answer in done.flat
    assert Path("match.txt").read_text() == position


WORDS = "8 10 0 q a 8h ♥ c d p u up down no pass play give bid lead bia queen hearts de 9999"
VIEWS = [
    (record := Record.parse(text)).game.view(record.replay(), 0)
    for text in (PRESIDENT, EXCHANGE, LEAD, AUCTION, OFFER, DECLARE)
]


@settings(max_examples=settings.default.max_examples * 6)
@given(st.lists(st.sampled_from([*WORDS.split(), *"     "]) | st.text(max_size=3), max_size=7))
def test_any_line_is_a_move_or_has_an_answer(pieces):
    for view, language in itertools.product(VIEWS, messages.LANGUAGES.values()):
        try:
            move = messages.read_move(
                "".join(pieces), view, names=["You", "Bia"], language=language
            )
        except messages.UnclearMove as unclear:
            answer = str(unclear)
        else:
            answer = language.move(move)
        assert answer[0].isupper() or answer[0] in "'\""


def test_the_hand_is_in_order_with_the_playable_cards_marked(resume):
    done, _ = resume(PRESIDENT + "0 play 3c\n1 play 9d\n2 play Jd")
    assert "Trick You 3♣, Bia 9♦, Caio J♦ Your hand 8♣ 8♥ 8♠ 10♦ [Q♥ 2♠]" in done.flat
    assert "Your hand [2♣ 3♣ 4♣ 5♣ Q♣ 2♦ 3♦ 4♦ 5♦ A♠] Q♥ K♥ A♥" in resume(LEAD)[0].flat


def test_p10_a_revolution_is_in_sight_and_turns_the_hand(resume):
    done, _ = resume(PRESIDENT.replace("Td", "8d Td"), "8888")
    last_board = done.flat.rpartition("Round 1 of 3")[2]
    assert last_board.startswith(": REVOLUTION")
    assert "[2♠ Q♥ 10♦ 3♣]" in last_board


def test_undo_takes_back_the_move_and_the_bots_answers(resume):
    done, added = resume(PRESIDENT, "3", "undo")
    assert "Taken back: Play 3♣." in done.out
    assert added == []
    assert resume(PRESIDENT, "3", "undo", "q")[1] == resume(PRESIDENT, "q")[1]


def test_quit_stops_reading_and_says_how_to_go_on(resume):
    done, added = resume(PRESIDENT, "sair", "3", flags="--lang pt --names 'Zé Luís' --ascii")
    assert added == []
    assert done.out.endswith("--resume match.txt --lang pt --names 'Ze Luis' --ascii\n")


def test_on_windows_the_command_is_quoted_for_its_shells(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    words = ["--resume", r"C:\Games\a.txt", r"My Games\a.txt", "Ana,Bia", "R&D", 'a"b', "a b\\"]
    told = r'''--resume C:\Games\a.txt "My Games\a.txt" "Ana,Bia" "R&D" "a""b" "a b\\"'''
    assert command_line(words) == told


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("position", [PRESIDENT, AUCTION])
def test_help_names_each_command_within_80_columns(resume, position, lang):
    done, _ = resume(position, "?", flags=f"--lang {lang}")
    commands = {"en": "hint undo score quit", "pt": "dica desfazer pontos sair"}[lang]
    assert all(f"\n  {command}  " in done.out for command in commands.split())
    assert max(map(len, done.out.splitlines())) <= 80


@pytest.mark.parametrize("lang", [deep("en"), "pt"])
@pytest.mark.parametrize(
    "match",
    [
        "king --schedule no_king,festa,festa --seat 3",
        "president --rounds 2 --players 3",
        deep("president --rounds 2 --players 8 --mode quick --pace 0"),
    ],
)
def test_typing_each_hint_back_plays_a_whole_match(cardrules, monkeypatch, capsys, match, lang):
    shown, turns = [], itertools.cycle(["hint", None])
    monkeypatch.setattr("cardrules._cli.advice.SearchBot", lambda: QUICK_SEARCH)
    prefix = messages.language(lang).text("play.hint", move="").removesuffix(".")

    def next_line():
        shown.append(capsys.readouterr().out)
        return next(turns) or shown[-1].rpartition(prefix)[2].partition("\n")[0]

    monkeypatch.setattr("cardrules._cli.play.keyboard._next_line", next_line)
    done = cardrules(f"play {match} --seed 987654 --lang {lang} --save match.txt")
    record, seat = Record.load("match.txt"), 3 * match.startswith("king")
    assert record.replay().is_over
    for state, action in zip(record.states(), record.actions, strict=False):
        if action.seat == seat:
            assert action == QUICK_SEARCH(record.game.view(state, seat), rng_for(0, 0))
    assert max(map(len, "".join([*shown, done.out]).splitlines())) <= 80
    assert "987654" not in "".join(shown)
    assert "987654" in done.out


@pytest.mark.parametrize(("game", "seed"), [(president, 987654), (king, 987655)])
def test_only_the_seats_own_cards_and_those_played_are_shown(cardrules, game, seed):
    lines = ["hint", "help", "score", "2 up", "ah", "ks", "pass"]
    done = cardrules(f"play {game.name} --seed {seed} --seat 2 --save match.txt", *lines)
    state = Record.load("match.txt").replay()
    hidden = {messages.ENGLISH.cards(card) for seat in (0, 1, 3) for card in state.hands[seat]}
    assert hidden & set(re.findall(r"\w+[♣♦♥♠]", done.out)) <= {"A♥", "K♠"}  # As they were typed.
    assert str(seed) not in done.out


def test_p17_another_pairs_exchange_stays_hidden(resume):
    done, _ = resume(EXCHANGE, flags="--seat 1")
    assert "Caio had to give 2 top cards to Ana. Ana gave 2 cards to Caio." in done.flat


def test_the_record_is_saved_from_the_deal_on_and_after_every_move(cardrules, monkeypatch):
    saved, lines = [], iter(["3c\n", "undo\n", ""])

    def next_line():
        saved.append(len(Record.load("new.txt").actions))
        return next(lines)

    Path("old.txt").write_text(LEAD)
    monkeypatch.setattr("cardrules._cli.play.keyboard._next_line", next_line)
    cardrules("play king --resume old.txt --save new.txt")
    assert saved == [0, 7, 0]  # Seat 1 takes the trick, and leads to the next.
    assert Path("old.txt").read_text() == LEAD


def test_a_resumed_match_goes_on_as_it_would_have(cardrules):
    start = "play president --seed 3 --bots random --save"
    cardrules(f"{start} whole.txt", "2", "3", "pass", "3")
    cardrules(f"{start} halves.txt", "2", "3")
    cardrules("play president --bots random --resume halves.txt", "pass", "3")
    assert len(Record.load("whole.txt").actions) > 4
    assert Record.load("whole.txt") == Record.load("halves.txt")


@pytest.mark.parametrize("seat", [0, 2])
def test_a_resumed_match_has_the_player_in_the_same_seat(cardrules, seat):
    start = f"play king --seed 3 --bots random --seat {seat} --save"
    moves = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a"]
    cardrules(f"{start} whole.txt", *moves, *moves)
    cardrules(f"{start} halves.txt", *moves)
    half = Record.load("halves.txt")
    cardrules("play king --bots random --resume halves.txt")
    assert Record.load("halves.txt") == half
    cardrules("play king --bots random --resume halves.txt", *moves)
    assert half != Record.load("halves.txt") == Record.load("whole.txt")


def test_a_record_that_names_no_seat_asks_for_one(cardrules):
    Path("match.txt").write_text(PRESIDENT + "0 play 3c\n1 play 4c\n")
    done = cardrules("play president --resume match.txt")
    assert (done.status, done.out) == (2, "")
    assert "does not say which seat is yours. Add --seat." in done.err
    assert "[6♣ 6♦" in cardrules("play president --resume match.txt --seat 2").out


def test_the_review_is_of_the_seat_that_was_played(cardrules):
    Path("typed.txt").write_text(PRESIDENT + "0 play 3c\n1 play 4c\n")
    cardrules("play president --resume typed.txt --seat 2 --save match.txt", "k")
    plain, own, other = (
        cardrules(f"review match.txt --simulations 5 {flag}")
        for flag in ("", "--seat 2", "--seat 0")
    )
    assert plain == own != other


def test_a_file_that_another_program_takes_over_is_left_alone(cardrules, monkeypatch):
    lines = iter(["3\n", ""])

    def next_line():
        Path("match.txt").write_text(LEAD)
        return next(lines)

    Path("match.txt").write_text(PRESIDENT)
    monkeypatch.setattr("cardrules._cli.play.keyboard._next_line", next_line)
    done = cardrules("play president --resume match.txt --overwrite")
    assert Path("match.txt").read_text() == LEAD
    assert "The match cannot be saved. match.txt: Another program" in done.flat
    assert "You played 3♣." in done.out
    assert done.status == 1


def test_p18_end_finishes_a_match_with_no_limit(resume):
    done, added = resume(EXCHANGE.replace("players", "rounds: none\nplayers"), "end")
    assert added == ["end"]
    assert "You won the match with 2 points." in done.out


def test_p22_the_quick_clock_runs_while_the_player_is_silent():
    Path("match.txt").write_text(f"mode: quick\nquick_seconds: 0.05\nrounds: 1\n{PRESIDENT}")
    command = [sys.executable, "-m", "cardrules", "play", "president", "--resume", "match.txt"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--pace", "60", "--overwrite"], **pipes) as child:
        shown = child.stdout.read()
        assert child.wait() == 0
    assert "Time ran out for you.\n  You played 3♣." in shown
    assert set(Record.load("match.txt").actions) == {president.Timeout()}


def test_a_piped_line_waits_until_the_seat_may_act():
    assert LineKeyboard(screen=None).read(list, 0, may_act=False) is None


def test_quick_bots_take_a_human_time_and_keep_it_until_the_position_changes():
    pace, rng = (
        Pace(None, is_race=True, watched=True),
        random.Random(0),
    )
    due, seat = pace.next_bot([1, 2, 3], 100, rng, racing=True)
    assert 102 < due < 105
    assert pace.next_bot([1, 2, 3], 101, rng, racing=True) == (due, seat)
    assert pace.next_bot([1, 2, 3], 101, rng, racing=False)[0] < 101.2
    pace.restart()
    assert pace.next_bot([1, 2, 3], 200, rng, racing=True)[0] > 202


JUMPS = """\
game: president
seed: 1
players: 3
rounds: 1
jump_in: true
opening_card: none
deal: 8c 3c | 9c Kc | 8d 8h 8s 4c

0 play 8c
"""


def test_a_person_is_asked_once_whether_to_jump_in(cardrules):
    def played(line):
        Path("match.txt").write_text(JUMPS)
        done = cardrules("play president --resume match.txt --overwrite --seat 2 --pace 0", line)
        assert done.flat.count("You may jump in with 8♦ 8♥ 8♠.") == 1
        return Record.load("match.txt").actions[1]

    assert played("8") == president.Play(2, "8d 8h 8s")
    assert played("").seat == played("pass").seat == 1


@pytest.mark.parametrize(("answer", "seat"), [("view.legal_actions[0]", 2), ("None", 1)])
def test_a_bot_is_asked_whether_to_jump_in_and_nobody_sees_it_wait(cardrules, answer, seat):
    Path("match.txt").write_text(JUMPS)
    Path(f"bot{seat}.py").write_text(
        "def play(view, rng):\n"
        f"    return view.legal_actions[0] if view.seat in view.to_act else {answer}\n"
    )
    command = f"play president --resume match.txt --overwrite --seat 1 --bots bot{seat}.py:play"
    assert "jump in" not in cardrules(command, "9").flat
    assert Record.load("match.txt").actions[1].seat == seat


def test_a_contract_is_chosen_by_name_or_from_a_list(cardrules):
    command = "play king --preset turkish --seat 1 --seed 1 --bots random --pace 0"
    done = cardrules(command, "trumps", "3", "score")
    assert "You chose Trumps in hearts." in done.flat
    assert "Positive choices left: Ana 2, You 1, Caio 2, Davi 2" in done.flat
