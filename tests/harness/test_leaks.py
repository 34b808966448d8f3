"""The harness passes President's rarer secrets, and catches each one that is given away."""

import attrs
import pytest

from cardrules import Card, bots, president, testing
from cardrules.president import rules
from tests.helpers import after, president_game
from tests.sizes import deep

EVERY_SECRET = president.Config(
    rounds=3,
    hand_size=10,
    jump_in=True,
    president_falls=True,
    house_rules=[rules.RankHandsOn(), rules.RankHandsOn("9"), rules.RankDiscards()],
)
SHORT_HANDS = attrs.evolve(EVERY_SECRET, hand_size=4)


@pytest.mark.parametrize("config", [SHORT_HANDS, deep(EVERY_SECRET)])
def test_every_secret_is_kept(config):
    testing.check_game(president, config, matches=2)


def test_a_rule_that_waits_for_a_gift_may_name_a_card():
    @attrs.frozen
    class Haunted(rules.Rule):
        card: Card

        def effects(self, pile, play):
            return [rules.Discard(), rules.ChangeDirection(), rules.Skip()]

    testing.check_rule(Haunted(Card.parse("Qh")), president.Config(rounds=1), matches=1)


@attrs.frozen(eq=False, repr=False)
class Leaky(president.View):
    extra: object


def could_jump(state):
    return {move.seat for move in president.legal_actions(state)}.difference(state.to_act)


def set_aside(state):
    return president.locate_cards(state)["undealt"]


def forfeited(state):
    return president.locate_cards(state)["forfeited"]


def handed_on(state):
    steps = [step for seat in range(4) for step in SOUND_VIEW(state, seat).history]
    return [step.cards for step in steps if isinstance(step, president.HandedOn)]


SOUND_VIEW = president.view
SWAPPED = "must not change when the cards that it hides are swapped"


@pytest.mark.parametrize(
    ("leak", "promise"),
    [
        (could_jump, SWAPPED),
        (set_aside, "hidden pile 'undealt'"),
        (forfeited, "hidden pile 'forfeited'"),
        (handed_on, "cards of another hand"),
        (lambda state: str(set_aside(state)), SWAPPED),
        (lambda state: str(forfeited(state)), SWAPPED),
        (lambda state: str(handed_on(state)), SWAPPED),
    ],
)
def test_a_view_that_gives_a_secret_away_is_caught(monkeypatch, leak, promise):
    def view(state, seat):
        return Leaky(*attrs.astuple(SOUND_VIEW(state, seat), recurse=False), leak(state))

    monkeypatch.setattr(president, "view", view)
    with pytest.raises(testing.InvariantError, match=promise):
        testing.check_game(president, SHORT_HANDS)


def test_a_card_that_is_handed_to_a_president_as_it_falls_is_known_to_it():
    deals = ("3c | 4c | 5c | 6c", "3d 3h | 4d 4h | 5d 5h | 7c 9c")
    options = {"president_falls": True, "exchange": [], "house_rules": [rules.RankHandsOn()]}
    state = after(president_game(*deals, **options), "0 play 3c", "1 play 4c", "2 play 5c")
    state = after(state, "3 play 7c", "3 give 9c")
    revealed = president.parts.testing.revealed
    assert [seat for seat in range(4) if Card.parse("9c") in revealed(state, seat)] == [0, 3]


def test_a_bot_is_asked_out_of_turn_and_may_wait_only_then():
    def patient(view, rng):
        return bots.random_bot(view, rng) if view.seat in view.to_act else None

    def passes_out_of_turn(view, rng):
        return patient(view, rng) or president.Pass(view.seat)

    testing.check_bot(patient, president, EVERY_SECRET, matches=3)
    for bot in (passes_out_of_turn, lambda view, rng: None):
        with pytest.raises(testing.InvariantError, match="must return one of"):
            testing.check_bot(bot, president, EVERY_SECRET)
