"""What a table sends to each client, and which records it will host."""

import json
import pickle
import random
import re

import pytest

from cardrules import (
    HOST,
    ConfigError,
    FormatError,
    Record,
    Table,
    Update,
    from_json,
    king,
    messages,
    president,
    to_json,
)
from cardrules.president import Pass, Passed, Play, Played
from tests import toy
from tests.storage.test_table import DEAL, after, table_of


def test_an_update_holds_what_happened_since_the_last_one():
    table = after(table_of(), Play(0, "3c"), 101)
    since = table.update_for(2).next_since
    table = after(table, Pass(1), 102)
    assert table.update_for(2, since) == Update(
        view=table.view(2),
        events=(Passed(1),),
        next_since=2,
        ticket=2,
        deadline=132,
        is_paused=False,
        taken_back=False,
    )


@pytest.mark.parametrize("game", [president, king, toy])
@pytest.mark.parametrize("seat", [1, None])
def test_a_client_that_sends_the_count_back_gets_each_event_once(game, seat):
    table, rng = Table.start(game, game.Config(), now=0, seed=1), random.Random(1)
    since, got = 0, []
    for moves in (0, 0, 1, 0, 3, 70, 1):
        for _ in range(moves):
            if not table.state.is_over:
                move = rng.choice(game.legal_actions(table.state))
                table = table.submit(HOST, move, now=0).table
        update = table.update_for(seat, since)
        assert from_json(to_json(update), Update, games=[game]) == update
        since, got = update.next_since, [*got, *update.events]
        assert tuple(got) == table.events_since(0, seat)


def test_an_update_tells_of_a_pause_and_of_a_take_back_once():
    table = after(table_of(), Play(0, "3c"), 101).take_back(1, now=102).table
    table = after(table, Play(0, "5c"), 103).pause(104).table
    update = table.update_for(1, 1)
    assert (update.taken_back, update.is_paused, update.deadline) == (True, True, None)
    assert update.events == (Played(0, Play(0, "5c").cards),)
    assert not table.update_for(1, update.next_since).taken_back


@pytest.mark.parametrize(("seat", "cards"), [(1, {"3c", "4d", "6d", "Td", "Kd"}), (None, {"3c"})])
def test_an_update_names_only_the_cards_that_its_seat_has_seen(seat, cards):
    table = after(table_of(opening_card=None), Play(0, "3c"), 101)
    text = to_json(table.update_for(seat))
    assert set(re.findall(r'"([2-9TJQKA][cdhs])"', text)) == cards
    assert str(table.record.seed) not in text


@pytest.mark.parametrize(("seat", "since"), [(HOST, 0), (3, 0), (0, 1), (0, -2), (0, "0")])
def test_an_update_is_for_a_seat_and_a_count_that_the_table_has(seat, since):
    with pytest.raises(ConfigError, match=r"(seat|since) takes"):
        table_of().update_for(seat, since)


@pytest.mark.parametrize("key", ["view", "events", "ticket", "is_paused"])
def test_a_damaged_update_is_refused_with_its_place(key):
    data = json.loads(to_json(table_of().update_for(0))) | {key: {}}
    with pytest.raises(FormatError, match=rf"\$\.{key}"):
        from_json(json.dumps(data))


def test_a_spectator_is_told_to_take_a_seat():
    refusal = table_of().submit(None, Play(0, "3c"), now=101).refusal
    assert str(from_json(to_json(refusal))) == "You are only watching. Take a seat to play."
    assert "assistir" in messages.PORTUGUESE.refusal(refusal)


PRESIDENT = f"game: president\nplayers: 3\ndeal: {DEAL}\n"
KING = "game: king\nposition: Kh 2c | Ah 3c | 2h 4c | 3h 5c\nschedule: no_tricks no_king\n"
COPIES = [
    lambda record: record,
    lambda record: Record.parse(str(record)),
    lambda record: from_json(to_json(record)),
    lambda record: pickle.loads(pickle.dumps(record)),
]


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize(
    "text",
    [PRESIDENT, f"{PRESIDENT}rounds: none", f"{PRESIDENT}rounds: 2\ntimeout\npause", KING],
)
def test_deals_that_anyone_can_work_out_are_not_hosted(text, copy):
    with pytest.raises(ConfigError, match="no seed"):
        Table.resume(copy(Record.parse(text)), now=0)


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("moves", ["", "timeout\n"])
@pytest.mark.parametrize("text", [f"{PRESIDENT}rounds: 2\n", KING])
def test_nor_are_they_hosted_from_a_state_of_such_a_record(text, moves, copy):
    state = Record.parse(text + moves).replay()
    with pytest.raises(ConfigError, match="no seed"):
        Table.resume(copy(Record.from_state(state)), now=0)


def test_a_state_of_a_seedless_last_deal_is_hosted_only_if_its_hands_were_given():
    record = Record.parse(f"{PRESIDENT}rounds: 2")
    while record.replay().deal_number == 0:
        record = record.appended(president.Timeout())
    with pytest.raises(ConfigError, match="no seed"):
        Table.resume(Record.from_state(record.replay()), now=0)
    for text in (f"{PRESIDENT}rounds: 1\ntimeout", f"{KING}deal_number: 1\ntimeout"):
        given = Record.parse(text).replay()
        assert Table.resume(Record.from_state(given), now=0).state == given


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize(
    "text",
    [
        f"{PRESIDENT}seed: 0",
        f"{PRESIDENT}rounds: 1",
        f"{PRESIDENT}rounds: 2\ndeal: {DEAL}",
        f"{PRESIDENT}abandon",
        f"{KING}deal_number: 1",
    ],
)
def test_a_record_with_a_seed_or_with_no_shuffle_to_come_is_hosted(text, copy):
    record = Record.parse(text)
    assert Table.resume(copy(record), now=0).state == record.replay()
