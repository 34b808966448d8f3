"""One bot against four copies of a UECda program: python benchmarks/contest.py PROGRAM [BOT]

PROGRAM is any client of the UEC Computer Daihinmin Convention. It is started in its own folder,
with "-h 127.0.0.1 -p PORT", and cardrules is the referee. Each deal is one round of the preset
uecda with no exchange, and the bot plays it in all five seats, so 3 points a round is even.
A round is void if a program makes a move that the preset does not allow.
"""

import argparse
import contextlib
import pkgutil
import random
import socket
import struct
import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

import attrs
import psutil  # type: ignore[import-untyped]

from cardrules import Card, FormatError, IllegalAction, president
from cardrules.arena import Estimate
from cardrules.arena._statistics import Sums, score_estimate
from cardrules.bots import Bot, SearchBot, heuristic_bot
from cardrules.president import Move, Pass, Play, State

CONFIG = attrs.evolve(president.PRESETS["uecda"], rounds=1)
SEATS = range(CONFIG.players)
HOST = "127.0.0.1"
PATIENCE = 120
"""The seconds that a program may take to connect, or to move."""
CHANCE_VARIANCE = Fraction(2, 5)
"""Of the mean of five places that are drawn by lot."""

# The protocol. A message is one 32-bit number or a grid of them, with 8 rows of 15.

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = dict[Cell, int]
"""By row and column. A cell that is left out holds 0."""

CELLS = [(row, column) for row in range(8) for column in range(15)]
GRID, NUMBER = struct.Struct(f"!{len(CELLS)}i"), struct.Struct("!i")

CELL_OF = {
    Card(rank + suit): (row, column)
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("3456789TJQKA2", start=1)
}
CARD_AT = {cell: card for card, cell in CELL_OF.items()}
NATURAL, WILD = 1, 2
"""What a card's cell holds: the card itself, or the joker in its place."""
JOKER, JOKER_ROW = Card("Xr"), 4
"""A joker that stands for no card has a row of its own."""
YOUR_TURN, WHOSE_TURN, NO_PILE, REVOLUTION, SUITS_LOCKED = (5, 2), (5, 3), (5, 4), (5, 6), (5, 7)
SEATS_ROW, HAND_SIZES, SEATING = 6, 0, 10
"""The row about the seats, and the columns where its two lists start."""
NOBODY = 6
"""Whose turn it is while the cards are dealt."""
PASSED, PLAYED = 8, 9


def public_grid(state: State, turn: int) -> Grid:
    return {
        WHOSE_TURN: turn,
        REVOLUTION: state.revolution,
        SUITS_LOCKED: bool(state.marks),
        **{(SEATS_ROW, HAND_SIZES + seat): state.hand_sizes[seat] for seat in SEATS},
        **{(SEATS_ROW, SEATING + seat): seat for seat in SEATS},
    }


def hand_grid(state: State, seat: int, turn: int) -> Grid:
    status = {YOUR_TURN: int(seat == turn), NO_PILE: int(state.top is None)}
    return public_grid(state, turn) | status | cards_grid(state.hands[seat], (JOKER_ROW, 1))


def play_grid(play: Play) -> Grid:
    if play.stand_ins:
        return cards_grid(play.cards, CELL_OF[play.stand_ins[0]])
    _, column = CELL_OF.get(play.cards[0], (JOKER_ROW, 1))
    return cards_grid(play.cards, (JOKER_ROW, column))


def cards_grid(cards: Iterable[Card], jokers_cell: Cell) -> Grid:
    return dict(
        (jokers_cell, WILD) if card.is_joker else (CELL_OF[card], NATURAL) for card in cards
    )


def move_in(grid: Grid, seat: int) -> Move:
    """Raises ``FormatError`` for what is no move, such as a joker that stands above the 2."""
    marked = {cell: mark for cell, mark in grid.items() if mark and cell[0] <= JOKER_ROW}
    cards, stand_ins = [], []
    for cell, mark in marked.items():
        if cell[0] == JOKER_ROW or (mark == WILD and len(marked) == 1):
            cards.append(JOKER)
        elif cell not in CARD_AT:
            raise FormatError(f"No card has the cell {cell}.")
        elif mark == WILD:
            cards.append(JOKER)
            stand_ins.append(CARD_AT[cell])
        else:
            cards.append(CARD_AT[cell])
    return Play(seat, cards, stand_ins) if cards else Pass(seat)


@attrs.frozen
class Program:
    """A contest program that is running, and has taken its seat."""

    seat: int
    process: psutil.Process
    link: socket.socket

    def send_number(self, number: int) -> None:
        self.link.sendall(NUMBER.pack(number))

    def send(self, grid: Grid) -> None:
        self.link.sendall(GRID.pack(*(grid.get(cell, 0) for cell in CELLS)))

    def receive(self) -> Grid:
        with self.link.makefile("rb") as stream:
            data = stream.read(GRID.size)
        if len(data) < GRID.size:
            raise ConnectionError(f"The program in seat {self.seat} hung up.")
        return dict(zip(CELLS, GRID.unpack(data), strict=True))

    def move(self) -> Move:
        move = move_in(self.receive(), self.seat)
        self.send_number(PLAYED if isinstance(move, Play) else PASSED)
        return move

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)


@contextlib.contextmanager
def seated(path: Path, seat: int) -> Iterator[Program]:
    with contextlib.ExitStack() as afterwards:
        server = afterwards.enter_context(socket.create_server((HOST, 0)))
        command = [str(path), "-h", HOST, "-p", str(server.getsockname()[1])]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(
            command, cwd=path.parent, stdin=quiet, stdout=quiet, stderr=quiet
        )
        afterwards.enter_context(process)
        afterwards.callback(process.kill)
        link = afterwards.enter_context(connection_from(process, server))
        link.settimeout(PATIENCE)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        program = Program(seat, psutil.Process(process.pid), link)
        program.receive()  # Its name.
        program.send_number(seat)
        yield program


def connection_from(process: subprocess.Popen[bytes], server: socket.socket) -> socket.socket:
    server.settimeout(1)
    for _ in range(PATIENCE):
        with contextlib.suppress(TimeoutError):
            return server.accept()[0]
        if process.poll() is not None:
            raise ConnectionError(f"It ended with status {process.returncode} before it connected.")
    raise TimeoutError(f"It did not connect within {PATIENCE} seconds.")


# The contest.


@attrs.define
class Contest:
    """A bot's rounds against a program, and what each side has spent on them."""

    bot: Bot
    program: Path
    points: dict[int, list[int]] = attrs.Factory(dict)
    """By the deal's seed: the bot's points in each round that was not void."""
    void: int = 0
    bots_seconds: float = 0
    programs_seconds: float = 0
    """The CPU time of one copy, over all its threads."""

    def play(self, seeds: Sequence[int]) -> None:
        """Play each deal in every seat."""
        warm_up(self.bot)
        for seat in SEATS:
            waiting = list(seeds)
            while waiting:
                self._sit(seat, waiting)

    def _sit(self, seat: int, waiting: list[int]) -> None:
        """Play the deals off the list, up to a void round, which no program can be told of."""
        with contextlib.ExitStack() as table:
            others = [other for other in SEATS if other != seat]
            programs = {other: table.enter_context(seated(self.program, other)) for other in others}
            starting_up = sum(map(Program.cpu_seconds, programs.values()))
            points: int | None = 0
            while waiting and points is not None:
                seed = waiting.pop(0)
                if (points := self._round(seed, seat, programs)) is None:
                    self.void += 1
                else:
                    self.points.setdefault(seed, []).append(points)
            spent = sum(map(Program.cpu_seconds, programs.values())) - starting_up
            self.programs_seconds += spent / len(programs)

    def _round(self, seed: int, seat: int, programs: dict[int, Program]) -> int | None:
        """The bot's points, or ``None`` if the round is void."""
        state, rng = president.new_game(CONFIG, seed=seed), random.Random(f"{seed} {seat}")
        for program in programs.values():
            program.send(hand_grid(state, program.seat, NOBODY))
        while not state.is_over:
            (turn,) = state.to_act
            for program in programs.values():
                program.send(hand_grid(state, program.seat, turn))
            if turn == seat:
                move = self._bots_move(president.view(state, seat), rng)
                after = president.apply(state, move)
            else:
                try:
                    after = president.apply(state, move := programs[turn].move())
                except (FormatError, IllegalAction):
                    return None
            top = move if isinstance(move, Play) else state.top
            assert top, "An opener cannot pass."
            for program in programs.values():
                program.send(public_grid(after, turn) | play_grid(top))
                program.send_number(after.is_over)
            state = after
        return state.scores[seat]

    def _bots_move(self, view: president.View, rng: random.Random) -> Move:
        began = time.process_time()
        move: Move = self.bot(view, rng)
        self.bots_seconds += time.process_time() - began
        return move

    @property
    def estimate(self) -> Estimate:
        """Points a round, with the 95% interval. The rounds of one deal are one sample."""
        samples = Sums()
        for points in self.points.values():
            samples = samples.including(Fraction(sum(points), len(points)))
        return score_estimate(samples, CHANCE_VARIANCE)

    def __str__(self) -> str:
        if not self.points:
            return f"All {self.void} rounds were void."
        rounds, found = sum(map(len, self.points.values())), self.estimate
        bots, programs = (
            seconds / (rounds + self.void) for seconds in (self.bots_seconds, self.programs_seconds)
        )
        return (
            f"{found.mean:.2f} ± {found.high - found.mean:.2f} points a round "
            f"over {rounds} rounds, and {self.void} void.\n"
            f"CPU time a round: {bots:.3f} s for the bot, {programs:.3f} s for each program."
        )


def warm_up(bot: Bot) -> None:
    """Ask for a few moves, so that whatever the bot compiles or loads is ready."""
    state, rng = president.new_game(CONFIG, seed=0), random.Random(0)
    for _ in range(2 * len(SEATS)):
        state = president.apply(state, bot(president.view(state, state.to_act[0]), rng))


def bot_named(name: str) -> Bot:
    if name == "heuristic":
        return heuristic_bot
    if name.startswith("search:"):
        return SearchBot(seconds=float(name.removeprefix("search:")))
    bot: Bot = pkgutil.resolve_name(name)
    return bot


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the path of a contest program")
    parser.add_argument(
        "bot", nargs="?", default="heuristic", help="heuristic, search:SECONDS or module:function"
    )
    parser.add_argument("--deals", type=int, default=20, help="each is five rounds (default: 20)")
    parser.add_argument("--seed", type=int, default=0, help="of the first deal (default: 0)")
    given = parser.parse_args(arguments)
    if given.deals < 1 or given.seed < 0:
        parser.error("--deals takes 1 or more, and --seed 0 or more.")
    try:
        contest = Contest(bot_named(given.bot), given.program.absolute())
    except (ImportError, AttributeError, ValueError) as error:
        parser.error(f"The bot {given.bot} cannot be loaded. {error}")
    try:
        contest.play(range(given.seed, given.seed + given.deals))
    except OSError as error:
        parser.exit(1, f"The contest against {given.program} stopped. {error}\n")
    finally:
        if contest.points or contest.void:
            print(contest)


if __name__ == "__main__":
    main()
