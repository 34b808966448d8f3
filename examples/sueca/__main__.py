"""What the protocols give Sueca. From ``examples``, run ``python -m sueca``."""

import argparse
import random

import cardrules
import sueca
from cardrules import Record, Table, arena, bots

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--deals", type=int, default=8, help="for the bots to play")
deals = parser.parse_args().deals

table = Table.start(sueca, sueca.Config(games=1), now=0, seed=7)
view = table.view(1)
table = table.submit(1, bots.random_bot(view, random.Random(0)), now=5).table
table = table.tick(now=70).table
print(f"One move and two timeouts, as a record:\n\n{table.record}")
print("It reads back:", Record.parse(str(table.record), games=[sueca]) == table.record)
print("So does its JSON:", cardrules.from_json(cardrules.to_json(table), games=[sueca]) == table)

print("\nTwo searching partners against two random ones:\n")
search = bots.SearchBot(simulations=40)
line_up: list[bots.Bot] = [search, bots.random_bot, search, bots.random_bot]
print(arena.run(sueca, line_up, config=sueca.Config(games=1), deals=deals, seed=7))
