"""Keeps the score of a King match that is played with real cards.

    python king_score_sheet.py friday.json --names Ana Rui Eva Gil --language pt

The sheet is saved after every hand, so the same command goes on with it later. With
``--preset turkish`` or ``brazilian``, it asks which contract was chosen for each hand.
"""

import argparse
import contextlib
import functools
import re
import sys
import unicodedata
from pathlib import Path

import attrs

from cardrules import CardRulesError, IllegalAction, from_json, king, messages, to_json

WORDS = {
    "en": {
        "help": "Type what each player took, as in 3 4 6 0. Or type: fix 2, undo, quit.",
        "fix": "fix",
        "contract": "Which contract? Type its number: ",
        "way": "Up or down? ",
        "up": "up u",
        "down": "down d",
        "sale": "Who bought it, and for how many tricks? ({example}, or Enter if nobody) ",
        "who": "Type a name and a number. The players are {names}.",
        "balance": "Sum",
    },
    "pt": {
        "help": "Escreva o que cada um fez, como 3 4 6 0. Ou escreva: corrigir 2, desfazer, sair.",
        "fix": "corrigir",
        "contract": "Que jogo? Escreva o número: ",
        "way": "Para cima ou para baixo? ",
        "up": "cima c",
        "down": "baixo b",
        "sale": "Quem a comprou, e por quantas vazas? ({example}, ou Enter se ninguém) ",
        "who": "Escreva um nome e um número. Os jogadores são {names}.",
        "balance": "Soma",
    },
}
MISCOUNTS = ("bad_counts", "wrong_sum", "too_few_tricks")


def plain(text: str) -> str:
    """Without capitals or accents, which nobody types at a card table."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class Command(Exception):
    """The user typed something other than an answer: ``undo``, ``help``, or a row to ``fix``."""


class Scorer:
    def __init__(self, sheet: king.ScoreSheet, path: Path, code: str) -> None:
        self.sheet, self.path = sheet, path
        self.language, self.words = messages.language(code), WORDS[code]
        names = [self.language.seat(seat, sheet.names) for seat in range(4)]
        self.names = ["".join(filter(str.isprintable, name)) for name in names]

    def run(self) -> None:
        """Until the user leaves, since even a finished sheet may need correcting."""
        print(self.words["help"])
        self.show()
        number = len(self.sheet.rows)
        while True:
            try:
                self.write(number)
            except IllegalAction as error:
                print(self.language.refusal(error, self.names))
            except Command as command:
                number = self.obey(*command.args)
            else:
                number = len(self.sheet.rows)

    def obey(self, command: str, row: int = 0) -> int:
        """Returns the hand to ask about next."""
        if command == "fix" and 1 <= row <= len(self.sheet.rows):
            return row - 1
        if command == "undo" and self.sheet.rows:
            self.keep(self.sheet.undo())
        elif command == "help":
            print(self.words["help"])
        else:
            print(self.language.text("king.refusal.no_such_row"))
        return len(self.sheet.rows)

    def write(self, number: int) -> None:
        if number == len(self.sheet.hands):
            self.ask("> ")
            raise Command("help")
        hand = self.sheet.hands[number]
        dealt = king.Dealt(number, hand.contract, hand.dealer, hand.first_seat, (None,) * 4)
        print(f"\n{self.language.event(dealt, self.names)}")
        if self.sheet.config.free_order:
            hand = attrs.evolve(hand, contract=self.ask_contract(number))
        way = None if hand.owner is None else self.ask_direction()
        sale = None if way is None else self.ask_sale(hand.first_seat, way)
        is_new = number == len(self.sheet.rows)
        write = self.sheet.add if is_new else functools.partial(self.sheet.correct, number)
        while True:
            try:
                counts = map(self.ask_counts, hand.parts)
                return self.keep(write(*counts, contract=hand.contract, direction=way, sale=sale))
            except IllegalAction as error:
                if error.code not in MISCOUNTS:  # Ask about the whole hand again.
                    raise
                print(self.language.refusal(error, self.names))

    def ask(self, prompt: str) -> str:
        line = plain(input(prompt))
        if found := re.fullmatch(rf"{self.words['fix']}\s*(\d{{1,3}})", line):
            raise Command("fix", int(found[1]))
        command = messages.read_command(line, language=self.language)
        if command == "quit":
            raise EOFError
        if command in ("undo", "help"):
            raise Command(command)
        return line

    def ask_contract(self, number: int) -> king.Contract | king.Terms:
        before = attrs.evolve(self.sheet, rows=self.sheet.rows[:number])
        choices = {str(place): contract for place, contract in enumerate(before.choices, 1)}
        print("   ".join(f"{n}) {self.language.contract(each)}" for n, each in choices.items()))
        while (typed := self.ask(self.words["contract"]).rstrip(").")) not in choices:
            pass
        return choices[typed]

    def ask_direction(self) -> king.Direction:
        if not self.sheet.config.allow_down:
            return king.Direction.UP
        while True:
            typed = set(self.ask(self.words["way"]).split())
            ways = [way for way in king.Direction if typed & set(self.words[way].split())]
            if len(ways) == 1:
                return ways[0]

    def ask_sale(self, owner: int, way: king.Direction) -> king.Sale | None:
        prompt = self.words["sale"].format(example=f"{self.names[(owner + 1) % 4]} 3")
        names = list(map(plain, self.names))
        while line := self.ask(prompt):
            found = re.fullmatch(r"(.+?)[\s,]+([1-9]\d?)", line)
            if found and found[1] in names:
                buyer = names.index(found[1])
                return king.Sale(owner=owner, buyer=buyer, tricks=int(found[2]), direction=way)
            print(self.words["who"].format(names=", ".join(self.names)))
        return None

    def ask_counts(self, part: king.Contract | king.Terms) -> list[int]:
        print(self.language.goal(part))
        words = re.findall(r"[^\s,;]+", self.ask(f"{', '.join(self.names)}: "))
        # The sheet refuses an empty list, and says what it wants.
        return list(map(int, words)) if all(re.fullmatch(r"\d{1,9}", w) for w in words) else []

    def keep(self, sheet: king.ScoreSheet) -> None:
        """Write a new file and then rename it, so that a crash leaves a whole sheet."""
        self.sheet = sheet
        self.show()
        draft = self.path.with_name(f"{self.path.name}.new")
        try:
            draft.write_text(to_json(sheet), encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:  # The next hand tries again.
            print(self.language.text("play.cannot_save", cause=f"{self.path}: {error.strerror}"))

    def show(self) -> None:
        sheet, language = self.sheet, self.language
        print(f"\n{'':34}" + "".join(f"{name[:9]:>10}" for name in self.names))
        for hand, row, points in zip(sheet.hands, sheet.rows, sheet.points, strict=False):
            title = f"{hand.deal_number + 1:>2} {language.contract(hand.contract)}"
            if row.direction:
                title += " " + language.text(f"direction.{row.direction}")
            if row.direction or sheet.config.free_order:
                title += f" ({self.names[hand.first_seat]})"
            print(f"{title[:33]:34}" + "".join(f"{each:>10}" for each in points))
        title = f"   {language.text('label.total')} ({self.words['balance']}: {sheet.balance})"
        print(f"{title:34}" + "".join(f"{total:>10}" for total in sheet.totals))
        if sheet.is_over:
            print(f"\n{language.event(king.MatchEnded(sheet.totals, sheet.winners), self.names)}")
        elif sheet.shares:
            for kind, shares in zip(
                ("positive", "negative"), zip(*sheet.shares, strict=True), strict=True
            ):
                title = f"   {language.text(f'label.{kind}_left')}"
                print(f"{title:34}" + "".join(f"{each:>10}" for each in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description="Keep the score of a King match.")
    parser.add_argument("file", type=Path, help="where the sheet is kept, as JSON")
    parser.add_argument("--names", nargs=4, metavar="NAME", help="clockwise from the first dealer")
    parser.add_argument("--language", choices=WORDS, default="en")
    parser.add_argument("--preset", choices=king.PRESETS, help="the rules of a new sheet")
    given = parser.parse_args()
    if given.names and len(set(map(plain, given.names))) < 4:
        parser.error("give each player a different name")
    try:
        if given.file.exists():
            sheet = from_json(given.file.read_bytes(), king.ScoreSheet)
        else:
            sheet = king.ScoreSheet(king.PRESETS[given.preset or "portuguese"])
        if given.preset and sheet.config != king.PRESETS[given.preset]:
            sys.exit(f"{given.file} was begun under other rules than {given.preset}.")
        sheet = king.ScoreSheet(sheet.config, names=given.names or sheet.names, rows=sheet.rows)
    except (CardRulesError, OSError) as error:
        sys.exit(f"{given.file}: {error}")
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        Scorer(sheet, given.file, given.language).run()


if __name__ == "__main__":
    main()
