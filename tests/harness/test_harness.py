"""The harness passes a sound game, and catches each fault that is put into it."""

import random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrules import ConfigError, IllegalAction, bots, king, president, testing
from examples import sueca
from tests import toy
from tests.sizes import deep


@pytest.mark.parametrize("matches", [8, deep(25)])
def test_a_third_game_passes_through_the_public_protocol(matches):
    testing.check_game(toy, matches=matches)


@given(st.data())
def test_each_reachable_state_passes(data):
    testing.check_state(data.draw(st.one_of(map(testing.states, (toy, king, president)))))


def loses_a_card(sound):
    return lambda state: {**sound(state), "played": ()}


def omits_a_move(sound):
    return lambda *args, **kwargs: (moves := sound(*args, **kwargs))[: max(len(moves) - 1, 1)]


def shows_a_hand(sound):
    return lambda state, seat: attrs.evolve(sound(state, seat), hand=state.hands[0])


def shows_the_seed(sound):
    return lambda state, seat: attrs.evolve(sound(state, seat), swapped=(state.seed,))


def misjudges_views(sound):
    refusal = IllegalAction(toy.Refusal.GAME_OVER, "No.")
    return lambda at, action: refusal if isinstance(at, toy.View) else sound(at, action)


def miscounts(sound):
    def deal(config, seed, deals, number, scores, results):
        return sound(config, seed, deals, number, (0,) * len(scores), results)

    return deal


def ignores_the_seed(sound):
    return lambda config, seed, deals=(): sound(config, deals=deals)


def crashes(sound):
    return lambda text: 1 / 0


@pytest.mark.parametrize(
    ("name", "fault", "promise"),
    [
        ("locate_cards", loses_a_card, "Cards must be conserved"),
        ("legal_actions", omits_a_move, "exactly the moves that apply accepts|one legal move"),
        ("view", shows_a_hand, "must judge its own|must not show cards|give that view again"),
        ("view", shows_the_seed, "must not hold the seed|give that view again"),
        ("why_illegal", misjudges_views, "A view must judge its own seat's moves"),
        ("_deal", miscounts, "scores must be the totals"),
        ("new_game", ignores_the_seed, "The same seed and deals"),
        ("parse_action", crashes, "raised ZeroDivisionError"),
    ],
)
def test_a_fault_is_caught_and_reported_with_a_record(monkeypatch, name, fault, promise):
    monkeypatch.setattr(toy, name, fault(getattr(toy, name)))
    with pytest.raises(testing.InvariantError, match=f"(?s)({promise}).*game: toy"):
        testing.check_game(toy)


def test_an_event_that_shows_another_seats_card_is_caught(monkeypatch):
    monkeypatch.setattr(toy.Swapped, "for_seat", lambda event, seat: event)
    with pytest.raises(testing.InvariantError, match=r"The Swapped event for .* must not show"):
        testing.check_game(toy, toy.Config())


class Box:
    """A plain class, which is neither attrs nor a dataclass."""

    def __init__(self, cards):
        self.cards = cards

    def __eq__(self, other):
        return self.cards == other.cards


def show(monkeypatch, pile, wrap=tuple):
    """Put a pile in every view. ``sample`` goes, since it would give the fault away by itself."""
    sound = toy.view
    monkeypatch.delattr(toy, "sample")
    monkeypatch.setattr(
        toy, "view", lambda state, seat: attrs.evolve(sound(state, seat), swapped=wrap(pile(state)))
    )


@pytest.mark.parametrize("wrap", [tuple, Box])
@pytest.mark.parametrize("says_which", [True, False])
def test_a_view_that_shows_the_draw_pile_is_caught(monkeypatch, says_which, wrap):
    show(monkeypatch, lambda state: state.stock[:1], wrap)
    if not says_which:
        monkeypatch.delattr(toy, "hidden_piles")
    with pytest.raises(testing.InvariantError, match="cards of the hidden pile 'stock'"):
        testing.check_game(toy, matches=3)
    testing.check_game(toy, toy.Config(swaps=False), matches=1, revealed=lambda s, _: s.stock[:1])


def test_a_view_that_shows_a_face_down_discard_is_caught(monkeypatch):
    show(monkeypatch, lambda state: state.discards)
    with pytest.raises(testing.InvariantError, match="cards of the hidden pile 'discarded'"):
        testing.check_game(toy, toy.Config())


def test_a_pile_that_may_be_face_up_asks_the_game_to_say(monkeypatch):
    show(monkeypatch, lambda state: state.stock)
    sound = toy.locate_cards
    rename = {"stock": "market"}
    monkeypatch.setattr(
        toy, "locate_cards", lambda s: {rename.get(k, k): pile for k, pile in sound(s).items()}
    )
    with pytest.raises(testing.InvariantError, match="names that locate_cards has"):
        testing.check_game(toy, matches=1)
    monkeypatch.setattr(toy, "hidden_piles", lambda state, seat: ["discarded"])
    testing.check_game(toy, matches=1)
    monkeypatch.delattr(toy, "hidden_piles")
    with pytest.warns(UserWarning, match="'market' that nobody has held"):
        testing.check_game(toy, matches=1)


@pytest.mark.parametrize(
    ("lost", "promise"),
    [
        ("timeout_action", "has seconds_allowed must have timeout_action"),
        ("seconds_allowed", "has timeout_action must have seconds_allowed"),
    ],
)
def test_half_a_clock_is_caught(monkeypatch, lost, promise):
    monkeypatch.delattr(toy, lost)
    for check in (lambda: testing.check_game(toy), lambda: testing.check_state(toy.new_game())):
        with pytest.raises(testing.InvariantError, match=promise):
            check()


@pytest.mark.parametrize(
    ("name", "fault", "promise"),
    [
        ("restarts_clock", lambda *_: None, "must give a bool"),
        ("snapshot", lambda state: state, "has snapshot must have Snapshot"),
    ],
)
def test_a_faulty_optional_member_is_caught(monkeypatch, name, fault, promise):
    monkeypatch.setattr(toy, name, fault, raising=False)
    with pytest.raises(testing.InvariantError, match=promise):
        testing.check_game(toy)


@pytest.mark.parametrize(
    ("name", "fault", "promise"),
    [
        ("action_count", 10, "an id below action_count"),
        ("action_id", lambda self, move: 0, "must have different ids"),
        ("action_from_id", lambda self, view, *_: view.legal_actions[0], "must undo action_id"),
        ("observe", lambda self, view, parts: parts["points"].fill(120), "from -1 to 1"),
    ],
)
def test_a_faulty_encoder_is_caught(monkeypatch, name, fault, promise):
    monkeypatch.setattr(sueca.arrays.Encoder, name, fault)
    with pytest.raises(testing.InvariantError, match=promise):
        testing.check_state(sueca.new_game(sueca.Config(), seed=1))


def test_a_bot_must_be_legal_and_take_its_luck_from_its_generator():
    testing.check_bot(bots.random_bot, toy)
    with pytest.raises(testing.InvariantError, match=r"must return one of view\.legal_actions"):
        testing.check_bot(lambda view, rng: toy.Timeout(), toy)
    own = random.Random(0)
    with pytest.raises(testing.InvariantError, match="must draw all its luck"):
        testing.check_bot(lambda view, rng: own.choice(view.legal_actions), toy)


@given(testing.configs(president, players=5, mode=st.just("quick")))
def test_a_keyword_fixes_an_option(config):
    assert (config.players, config.mode) == (5, "quick")


def test_a_wrong_option_or_shape_is_named():
    with pytest.raises(ConfigError, match="Did you mean players"):
        testing.configs(president, player=5)
    with pytest.raises(ConfigError, match="shape takes"):
        testing.deals(king, king.Config(), shape="flat")


def test_a_game_that_the_lowest_score_wins_is_caught(monkeypatch):
    def lowest(state):
        return (state.scores.index(min(state.scores)),) if state.is_over else ()

    monkeypatch.setattr(toy.State, "winners", property(lowest))
    with pytest.raises(testing.InvariantError, match="winners must have the highest score"):
        testing.check_game(toy)


def test_a_crash_on_a_made_up_action_shows_that_action(monkeypatch):
    sound = toy.why_illegal

    def careless(at, action):
        return 1 / 0 if toy.seat_of(action) not in (*at.to_act, None) else sound(at, action)

    monkeypatch.setattr(toy, "why_illegal", careless)
    with pytest.raises(testing.InvariantError, match=r"(?s)ZeroDivision.*tried was \w+\(seat="):
        testing.check_game(toy)


def test_a_crash_on_made_up_text_shows_that_text(monkeypatch):
    sound = toy.parse_action
    monkeypatch.setattr(toy, "parse_action", lambda text: sound(text) if text.split()[2] else None)
    with pytest.raises(testing.InvariantError, match=r"(?s)IndexError.*text tried was '\d \w+'"):
        testing.check_game(toy)


def test_a_card_may_be_in_one_place_for_each_deck(monkeypatch):
    sound, state = toy.locate_cards, toy.new_game(seed=0)
    monkeypatch.setattr(toy, "locate_cards", lambda at: {**sound(at), "spare": toy.CARDS})
    testing.check_state(state)
    monkeypatch.setattr(toy, "locate_cards", lambda at: {**sound(at), "spare": toy.CARDS[:1]})
    with pytest.raises(testing.InvariantError, match="No card may be in two places"):
        testing.check_state(state)
