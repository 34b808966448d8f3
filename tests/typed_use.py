"""Right and wrong use of the library, for mypy and Pyright to judge. Nothing runs it.

Each wrong line has an ignore comment, and both checkers report one that is not needed.
"""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=error

import random
from collections.abc import Iterator
from typing import Any, assert_type

import attrs

import cardrules
from cardrules import Card, Rank, Record, Table, arena, bots, encoding, king, pictures, president
from cardrules.envs.pettingzoo import make_env
from cardrules.president import rules


def a_match(rng: random.Random) -> None:
    state = president.new_game(president.Config(players=5, revolution=False), seed=7)
    while not state.is_over:
        state = cardrules.apply(state, rng.choice(cardrules.legal_actions(state)))
    view = cardrules.view(state, 0)
    assert_type(view, president.View)
    assert_type(state.config, president.Config)
    assert_type(state.results[0], president.Result)
    assert_type(cardrules.apply(state, president.Timeout()), president.State)
    assert_type(cardrules.step(state, president.Pass(0))[1], tuple[president.Event, ...])
    assert_type(cardrules.legal_actions(state), tuple[president.Move, ...])
    assert_type(cardrules.why_illegal(view, president.Pass(0)), cardrules.IllegalAction | None)
    assert_type(cardrules.sample(view, rng), president.State)
    assert_type(bots.SearchBot()(view, rng), president.Move)
    pictures.table(state)

    cardrules.apply(state, king.Pass(0))  # type: ignore[misc]
    cardrules.apply(state, "0 pass")  # type: ignore[misc]
    cardrules.view(state.config, 0)  # type: ignore[arg-type]
    president.apply(state, king.Pass(0))  # type: ignore[arg-type]
    bots.random_bot(state, rng)  # type: ignore[arg-type]
    state.to_act = ()  # type: ignore[misc]


def a_match_of_king(rng: random.Random) -> None:
    state = king.new_game()
    move = bots.heuristic_bot(cardrules.view(state, 0), rng)
    assert_type(move, king.Move)
    assert_type(cardrules.apply(state, move), king.State)

    cardrules.why_illegal(state, president.Pass(0))  # type: ignore[misc]


def text_in_place_of_values() -> None:
    assert_type(president.Config(mode="quick", opening_card="3d").mode, president.Mode)
    assert_type(president.Play(0, "8c").cards, tuple[Card, ...])
    assert_type(king.Play(0, "8c").card, Card)
    assert_type(rules.RankCloses("8").rank, Rank)
    president.Give(0, "3c 4d")
    king.Config(schedule=["no_queens", king.Contract.FESTA])
    king.Terms(name="a", cards={"Qc Qd": -1}, tricks={13: 1}, hearts="last")

    president.Config(mode="quik")  # type: ignore[arg-type]
    president.Config(player=5)  # type: ignore[call-arg]
    president.Play("8c", 0)  # type: ignore[arg-type]
    rules.RankCloses(None)  # type: ignore[arg-type]
    king.Config(schedule=["no_kings"])  # type: ignore[list-item]
    king.Bid(0, 3, "upp")  # type: ignore[arg-type]


@attrs.frozen
class Burns(rules.Rule):
    rank: Rank = attrs.field(default=Rank.TEN, converter=rules.as_rank)

    def effects(self, pile: rules.Pile, play: rules.Shape) -> Iterator[rules.Effect]:
        if play.rank is self.rank:
            yield rules.Close()


def house_rules() -> None:
    president.Config(house_rules=[Burns("9"), rules.SuitLock()])

    president.Config(house_rules=[Burns])  # type: ignore[list-item]
    king.Config(house_rules=[Burns()])  # type: ignore[list-item]


def hosting() -> None:
    table = Table.start(king, king.Config(), now=0)
    assert_type(table, cardrules.KingTable)
    assert_type(table.view(0), king.View)
    assert_type(table.update_for(None).view, king.View)
    table.submit(cardrules.HOST, king.Pass(0), now=1)
    assert_type(table.tick(1).table.state, king.State)
    record = Record.start(president, president.Config())
    assert_type(record.replay(), president.State)
    assert_type(Table.resume(record, now=0).state, president.State)
    arena.run(king, bots.random_bot, config=king.Config())

    Table.start(king, president.Config(), now=0)  # type: ignore[misc]
    table.submit(0, president.Pass(0), now=1)  # type: ignore[arg-type]


def training() -> None:
    view = king.view(king.new_game(), 0)
    assert_type(encoding.action_from_id(view, encoding.legal_mask(view).argmax()), king.Move)
    make_env(king).view("player_0")


def reading(text: str) -> None:
    assert_type(cardrules.from_json(text, king.State), king.State)
    assert_type(cardrules.from_json(text, president.Action), president.Action)
    assert_type(cardrules.from_json(text, tuple[king.Event, ...]), tuple[king.Event, ...])
    assert_type(cardrules.from_json(text), Any)

    king.apply(king.new_game(), cardrules.from_json(text, president.Action))  # type: ignore[arg-type]
