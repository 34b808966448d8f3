"""A position plays as the match that it describes, and works wherever a dealt state does."""

import pickle
import random
import xml.etree.ElementTree as ET

import attrs
import pytest

from cardrules import (
    Record,
    Table,
    bots,
    encoding,
    fast,
    from_json,
    king,
    pictures,
    president,
    testing,
    to_json,
)
from cardrules._core.house_rules import built_in_rules
from tests.positions.twins import SALAD, TWINS, in_step, king_twins, president_twins, random_states
from tests.sizes import seeds

each_game = pytest.mark.parametrize("game", TWINS, ids=lambda game: game.name)


def own_rules(state):
    ours = list(built_in_rules(state.game.rules.Rule))
    return {type(rule) for rule in state.config.house_rules if type(rule) not in ours}


@pytest.mark.parametrize("seed", seeds(8, 30))
def test_president_plays_on_as_the_real_match_does(seed):
    real, twin = president_twins(seed)
    # In a position the cards that a president forfeited count as played.
    finished = tuple(attrs.evolve(out, forfeited=0) for out in real.finished)
    assert (twin.titles, twin.finished) == (real.titles, finished)
    real, twin = in_step(real, twin, random.Random(seed))
    assert (twin.results[-1], twin.scores) == (real.results[-1], real.scores)


@pytest.mark.parametrize("seed", range(30))
def test_king_plays_on_as_the_real_match_does(seed):
    real, twin = king_twins(seed)
    missed = zip(king.view(real, None).points, king.view(twin, None).points, strict=True)
    missed, uncounted = [a - b for a, b in missed], sum(real.taken) - sum(twin.taken)
    assert uncounted or not any(missed)
    real, twin = in_step(real, twin, random.Random(seed))
    assert [a - b for a, b in zip(real.scores, twin.scores, strict=True)] == missed
    assert (twin.results[-1].unscored, twin.hands) == (uncounted, real.hands)


@each_game
@pytest.mark.parametrize("seed", seeds(3, 10))
def test_the_harness_json_and_pictures_take_it(game, seed):
    rng = random.Random(seed)
    states = random_states(TWINS[game](seed)[1], rng)
    for state in (states[0], rng.choice(states), states[-1]):
        testing.check_state(state)
        seen = game.view(state, rng.randrange(len(state.scores)))
        for value in (state, seen, game.deal_event(state), *state.results):
            assert from_json(to_json(value), rules=own_rules(state)) == value
        assert ET.fromstring(str(pictures.table(seen))).tag.endswith("svg")


@each_game
@pytest.mark.parametrize("seed", seeds(4, 11)[1:])
def test_a_record_and_a_table_start_at_any_state(game, seed):
    rng = random.Random(seed)
    real, twin = TWINS[game](seed)
    for state, key in ((twin, "position"), (rng.choice(random_states(real, rng)[1:]), "state")):
        record = Record.from_state(state)
        assert (record.replay(), record.actions, record.seed) == (state, (), seed)
        assert f"\n{key}: " in str(record)
        table = Table.resume(record, now=0)
        if not state.is_over:
            move = rng.choice(game.legal_actions(state))
            table = table.submit(move.seat, move, now=0).table
            assert table.state == game.apply(state, move)
        assert Record.parse(str(table.record), rules=own_rules(state)) == table.record
        assert from_json(to_json(table), rules=own_rules(state)) == table
        assert str(pickle.loads(pickle.dumps(table)).record) == str(table.record)


@each_game
@pytest.mark.parametrize("seed", range(6))
def test_bots_play_it_and_a_sample_deals_no_card_that_is_gone(game, seed):
    rng, state = random.Random(seed), TWINS[game](seed)[1]
    seen = game.view(state, state.to_act[0])
    assert bots.heuristic_bot(seen, rng) in seen.legal_actions
    held = {card for hand in state.hands for card in hand}
    assert {card for hand in game.sample(seen, rng).hands for card in hand} == held


@each_game
@pytest.mark.parametrize("seed", seeds(3, 6))
def test_an_observation_shows_the_cards_that_are_gone(game, seed):
    state = TWINS[game](seed)[1]
    played = encoding.observation(game.view(state, 0))[encoding.layout(state.config)["played"]]
    if game is king:
        gone = {card._index for card in state.start.played}
        assert played.reshape(4, 52).sum(axis=0).tolist() == [i in gone for i in range(52)]
    else:
        assert played.sum() == len(state.start.played)


def endings(state):
    """Each way that the deal can be scored."""
    if state.results:
        return {state.results[-1].scores}
    moves = state.game.legal_actions(state)
    return set().union(*(endings(state.game.apply(state, move)) for move in moves))


TWO_TRICKS = "Kh 2c | Qs 3c | 2h Qc | 3h 5s"


@pytest.mark.parametrize(
    "state",
    [
        president.position(
            president.Config(finish_on_two_penalty=True),
            "8c 2h | | 4s Ks | 9d 5c",
            deal_number=1,
            ranking=[3, 2, 1, 0],
            finished=[1],
            penalised=[1],
            opener=2,
            revolution=True,
        ),
        king.position(king.Config(), TWO_TRICKS, deal_number=2, taken=[0, 2, 0, 0]),
        king.position(king.Config(), TWO_TRICKS, deal_number=4),
        king.position(king.Config(), TWO_TRICKS, deal_number=5),
        king.position(king.Config(schedule=[SALAD]), TWO_TRICKS),
        king.position(
            king.Config(),
            TWO_TRICKS,
            deal_number=6,
            declaration="0 declare down lead 1",
            sale=king.Sale(owner=3, buyer=0, tricks=2, direction="down"),
        ),
    ],
)
def test_compiled_playouts_and_search_reach_just_the_engines_endings(state):
    assert set(map(tuple, fast.playouts(state, 2000, seed=1).tolist())) == endings(state)
    seen = state.game.view(state, state.to_act[0])
    assert bots.SearchBot(simulations=40)(seen, random.Random(0)) in seen.legal_actions


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_a_table_that_starts_in_mid_deal_tells_the_deal_from_its_beginning(game, seed):
    rng, config = random.Random(seed), TWINS[game](seed)[0].config
    whole = Record.start(game, config, seed=seed)
    for _ in range(1000 if seed == 0 else rng.randrange(150)):
        if moves := game.legal_actions(whole.replay()):
            whole = whole.appended(rng.choice(moves))
    events = Table.resume(whole, now=0).events_since(0, 1)
    last_deal = max(i for i, event in enumerate(events) if isinstance(event, game.Dealt))
    late = Table.resume(Record.from_state(whole.replay()), now=0)
    assert late.events_since(0, 1) == events[last_deal:]
