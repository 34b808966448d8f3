"""What holds in every match, read from its events alone."""

import pytest
from hypothesis import given

from cardrules import Rank, president, testing
from cardrules.president import Play, Revolution, TrickClosed
from tests.helpers import NO_HOUSE_RULES
from tests.sizes import deep

records = testing.records(president, testing.configs(president, **NO_HOUSE_RULES))


def steps(record):
    for state, action in zip(record.states(), record.actions, strict=False):
        yield state, *president.step(state, action)


def played(events):
    return next((Play(e.seat, e.cards) for e in events if type(e) is president.Played), None)


@pytest.mark.parametrize("matches", [4, deep(40)])
def test_the_harness_passes(matches):
    testing.check_game(president, matches=matches)


@given(records)
def test_p10_a_revolution_comes_from_a_single_play_of_four_alone(record):
    for before, after, events in steps(record):
        play = played(events)
        turns = bool(play and len(play.cards) == 4 and record.config.revolution)
        assert any(type(event) is Revolution for event in events) == turns
        goes_on = after.deal_number == before.deal_number
        assert after.revolution == (goes_on and before.revolution != turns)


@given(records)
def test_p12_p13_a_play_closes_its_trick_when_and_only_when_a_rule_says_so(record):
    config = record.config
    for before, after, events in steps(record):
        reasons = [event.reason for event in events if type(event) is TrickClosed]
        if (play := played(events)) and len(after.results) == len(before.results):
            top = [card.rank for each in (*before.trick, play) for card in each.cards][-4:]
            four = config.four_closes and top == top[-1:] * 4
            strongest = Rank.THREE if before.revolution else Rank.TWO
            assert (reasons == ["four"]) == four
            assert (reasons == ["strongest"]) == (
                not four and config.strongest_closes and top[-1] == strongest
            )
            assert bool(reasons) == (not after.trick)


@given(records)
def test_p16_each_round_shares_out_its_points_and_a_fixed_match_has_all_its_rounds(record):
    last = record.replay()
    assert record.config.rounds in (None, len(last.results))
    for result in last.results:
        scores = [result.scores[seat] for seat in reversed(result.ranking)]
        assert scores == list(range(record.config.players))
