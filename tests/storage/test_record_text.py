import codecs
import json

import pytest

from cardrules import FormatError, Record, king, president, to_json
from tests.storage.matches import SHORT

CLEAN = """\
game: president
seed: 7
players: 3
rounds: none
skip_on_match: false
turn_seconds: 12.5
deal: Tc Th Qh | Td 2s Ts | 4s Ks

0 play Tc Th
1 play Td Ts
timeout
"""
NOTED = "# Revolução à sexta – café\n" + CLEAN

TYPED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "crlf converted twice": CLEAN.replace("\n", "\r\r\n"),
    "unicode line ends": CLEAN.replace("\n", "\u2028"),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "bom in text": "\ufeff" + CLEAN,
    "zero-width spaces": CLEAN.replace(" ", " \u200b"),
    **{name: NOTED.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32")},
    **{f"{name}, no bom": NOTED.encode(name) for name in ("utf-16-le", "utf-16-be")},
    "utf-16-be": codecs.BOM_UTF16_BE + NOTED.encode("utf-16-be"),
    "cp1252 after a utf-8 bom": codecs.BOM_UTF8 + CLEAN.encode() + b"# caf\xe9",
    "cp1252 no-break spaces": CLEAN.replace(" ", "\xa0").encode("cp1252"),
    "upper case": CLEAN.upper(),
    "title case": CLEAN.title(),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "indented": CLEAN.replace("\n", " \n    "),
    "empty lines": "\n" + CLEAN.replace("\n", "\n \n\n"),
    "no empty line": CLEAN.replace("\n\n", "\n"),
    "comments": CLEAN.replace("\n", "# rounds: 5\n"),
    "commas": CLEAN.replace("Tc Th", "Tc,Th").replace("Td Ts", "Td, Ts"),
    "10h": CLEAN.replace("T", "10"),
    "symbols": CLEAN.replace("Th", "10♥").replace("Ts", "T♠"),
    "emoji": CLEAN.replace("Th", "10❤️").replace("Td", "10♦️").encode(),
    "space before the colon": CLEAN.replace(":", "\u202f:"),
    "no space after the colon": CLEAN.replace(": ", ":"),
    "equals signs": CLEAN.replace(":", " ="),
    "keys as words": CLEAN.replace("skip_on_match", "Skip on match").replace("n_s", "n-s"),
    "game line last": CLEAN.removeprefix("game: president\n").replace(
        "\n\n", "\ngame: president\n"
    ),
    "title": "Friday night\n============\n\n" + CLEAN,
    "title with a colon": "President: the rematch\nDate: 2026-01-02 20:30\n" + CLEAN,
    "title that starts with a key": "Game 3\nPlayers at Rui's table\n" + CLEAN,
    "title that starts with game:": "Game: Friday night\n" + CLEAN,
    "title that agrees with the header": "3 players\nFinal (players: 3)\n" + CLEAN,
    "titles with an option's words": "Deal of the year\nRound 2 of 5\nSkip to the end\n" + CLEAN,
    "title in braces": "{Friday}\n" + CLEAN,
    "bullets": CLEAN.replace("game", "- game").replace("rounds", "• rounds"),
    "numbered options": CLEAN.replace("game", "1. game").replace("rounds", "2) rounds"),
}


@pytest.mark.parametrize("name", TYPED)
def test_a_typed_record_reads_like_a_clean_one(name):
    assert str(Record.parse(TYPED[name])) == CLEAN


@pytest.mark.parametrize("line", ["- rounds: 1", "1. rounds: 1", "* Rounds = 1", "> rounds: 1"])
def test_an_option_in_a_list_above_the_header_is_read(line):
    assert Record.parse(f"{line}\ngame: president\nseed: 7").config.rounds == 1


@pytest.mark.parametrize(
    ("game", "line", "key"),
    [
        ("president", "skip on match false", "skip_on_match"),
        ("president", "skip on mach nope", "skip_on_match"),
        ("president", "turn seconds 5", "turn_seconds"),
        ("president", "- turn seconds 2.5", "turn_seconds"),
        ("president", "2. rounds 1", "rounds"),
        ("president", "deal 8c Qh | 8d 9d | 4s Ks", "deal"),
        ("president", "Deal 1: 8c Qh | 8d 9d | 4s Ks", "deal"),
        ("president", "revolution - false", "revolution"),
        ("president", "Revolution is off.", "revolution"),
        ("president", '"revolution": false,', "revolution"),
        ("president", "**revolution:** false", "revolution"),
        ("president", "| rounds | 1 |", "rounds"),
        ("president", "rounds;1", "rounds"),
        ("president", "--rounds 1", "rounds"),
        ("president", "--no-revolution", "revolution"),
        ("president", "no revolution", "revolution"),
        ("president", "5 players", "players"),
        ("president", "finish on two penalty", "finish_on_two_penalty"),
        ("president", "Friday night (mode: quick)", "mode"),
        ("president", "Friday night, seed=8", "seed"),
        ("king", "schedule no_tricks festa", "schedule"),
        ("king", "schedule festa festa", "schedule"),
        ("king", "king forced on hearts yes", "king_forced_on_hearts"),
    ],
)
def test_a_loosely_typed_option_above_the_header_is_not_dropped_as_a_title(game, line, key):
    with pytest.raises(FormatError, match=rf"Line 1: .*{key}.*put # before it"):
        Record.parse(f"{line}\ngame: {game}\nseed: 7")


def test_a_schedule_is_a_list_of_words():
    record = Record.parse("game: king\nseed: 1\nschedule: no_tricks, FESTA")
    assert record.config == king.Config(schedule=["no_tricks", "festa"])
    assert str(record) == "game: king\nseed: 1\nschedule: no_tricks festa\n"


def test_with_a_deal_the_seed_may_be_left_out():
    assert Record.parse(SHORT.replace("seed: 7\n", "")).seed == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("revolution", "revolutoin", "Line 4: .*'revolutoin'. Did you mean revolution?"),
        ("revolution:", "revolution", "Line 4: Write a colon after revolution"),
        ("revolution:", "revolutoin", "Line 4: .*Did you mean revolution?"),
        ("game:", "runds: 5\ngame:", "Line 1: .*Did you mean rounds?"),
        ("game:", "mdoe: quick\ngame:", "Line 1: .*Did you mean mode?"),
        ("game:", "bombs: true\ngame:", "Line 1: There is no option 'bombs'"),
        ("game:", "mode quick\ngame:", "Line 1: Write a colon after mode"),
        ("game:", "Players: Ana, Rui\ngame:", "Line 1: players takes.*put # before it"),
        ("game: president", "Game: Friday night", "names its game"),
        ("game:", "Game: Friday night\ngame: chess\n#", "Line 2: There is no game 'chess'"),
        ("0 play 8c", "Ana: play 8c", "Line 7: 'Ana: play 8c' is not an action.*seat's number"),
        ("0 play 8c", "Host: timeout", "Line 7: 'Host: timeout' is not an action"),
        ("revolution:", "skip on match", "Line 4: Write a colon after skip_on_match"),
        ("game:", "0 pass\ngame:", "Line 1: The header.*goes above the actions"),
        ("game:", "words\n" * 101 + "game:", "Line 101: 'words' is not an action"),
        ("president", "presidente", "Line 1: .*Did you mean president?"),
        ("game: president", "", "names its game"),
        ("seed: 7", "seed: 7\nSeed: 8", "Line 3: seed is already set on line 2"),
        ("seed: 7", "seed: -7", "Line 2: seed takes"),
        ("seed: 7", "seed: 7.0E+76", "Line 2: seed takes"),
        ("seed: 7", "seed: " + "9" * 5000, "Line 2: seed takes"),
        ("players: 3", "players: 13", "Line 3: players takes a whole number from 2 to 12"),
        ("players: 3", "players:", "Line 3: players takes a whole number"),
        ("players: 3", "players: 4", "Line 5: .*takes 4 hands"),
        ("false", "maybe", "Line 4: revolution takes true or false"),
        ("revolution: false", "turn_seconds: 2,5", "Line 4: turn_seconds takes a number"),
        ("revolution: false", "turn_seconds: 1e999", "Line 4: turn_seconds takes"),
        ("revolution: false", "rounds: json [", "Line 4: rounds cannot be read"),
        ("Ks\n", "Ks\ndeal: 2c 3c | 4c | 5c 6c\n", "Line 6: .*seat 1 has 1"),
        ("4s", "8c", "8c twice, but this pack has it once"),
        ("4s", "4x", "Line 5: The deal, seat 2: '4x' is not a card"),
        ("0 play 8c", "0 paly 8c", "Line 7: '0 paly 8c' is not an action"),
        ("1 play 8d", "1 play 7d", r"Line 8: '1 play 7d' is illegal \(card_not_held\). You do not"),
        ("timeout", "rounds: 5", "Line 9: 'rounds: 5' is not an action"),
        ("timeout", "\x1b[2J\ud800", r"Line 9: '\\x1b\[2J\\ud800' is not"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_fault_is_refused_with_its_line_and_cause(old, new, message, line_end):
    with pytest.raises(FormatError, match=message):
        Record.parse(SHORT.replace(old, new).replace("\n", line_end))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("", "names its game"),
        (None, "Expected text or bytes"),
        ("game: king\n1 play 2c", "Line 1: The header needs a seed"),
        (SHORT.encode("utf-16")[:-1], "not text in UTF-8, .* cut off"),
        (to_json(president.Config()), "from_json"),
        (json.dumps({"format": 1, "game": "king"}, indent=2), "from_json"),
        (b"{\\rtf1\\ansi\ngame: president\\\nseed: 7}", r"Line 2: .*'president\\\\'"),
        (b"PK\x03\x04\x14\x00", "plain text"),
        (SHORT.encode() + bytes(8), "damaged"),
        (b"%PDF-1.7\n", "plain text.*starts with '%PDF-1.7'"),
    ],
)
def test_what_is_no_record_is_refused(given, message):
    with pytest.raises(FormatError, match=message):
        Record.parse(given)
