"""The slips that a newcomer makes get an error that names what was wanted."""

import attrs
import pytest

import cardrules
from cardrules import Record, Table, bots, king, lobby, messages, president

STATE = president.new_game(seed=1)
VIEW = president.view(STATE, STATE.to_act[0])
MOVE = VIEW.legal_actions[0]


@pytest.mark.parametrize(
    "call",
    [
        lambda value: cardrules.apply(value, MOVE),
        lambda value: cardrules.step(value, MOVE),
        lambda value: cardrules.why_illegal(value, MOVE),
        lambda value: cardrules.view(value, 0),
        lambda value: cardrules.sample(value, None),
        cardrules.legal_actions,
    ],
)
def test_what_step_returns_is_no_state(call):
    with pytest.raises(TypeError, match=r"Expected a (state|view).*, not tuple\."):
        call(cardrules.step(STATE, MOVE))


def test_a_fault_inside_a_game_is_not_blamed_on_the_argument():
    class Unfinished:
        game = object()

    with pytest.raises(AttributeError, match="apply"):
        cardrules.apply(Unfinished(), MOVE)


@pytest.mark.parametrize(
    "call",
    [
        lambda game: Record.start(game, king.Config()),
        lambda game: Table.start(game, king.Config(), now=0),
        lambda game: Record.parse("game: king", games=[game]),
        lambda game: cardrules.from_json(cardrules.to_json(MOVE), games=[game]),
        lambda game: lobby.describe(game, king.Config()),
        cardrules.json_schema,
        lobby.options,
        lobby.presets,
        lobby.rules,
    ],
)
def test_a_name_is_no_game(call):
    with pytest.raises(TypeError, match=r"Expected a game, such as .*, not str\."):
        call("king")


@pytest.mark.parametrize("game", [president, king])
@pytest.mark.parametrize("function", ["snapshot", "restore", "locate_cards", "deal_event"])
def test_a_view_is_no_state_or_snapshot(game, function):
    with pytest.raises(TypeError, match=rf"Expected a {game.name}\.S\w+, not .*View\."):
        getattr(game, function)(game.view(game.new_game(), 0))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: president.new_game(president.Config), "not the class Config itself"),
        (lambda: Record.parse("game: king", games=king), "a list of games"),
        (lambda: bots.random_bot(VIEW, 7), "a random.Random, not int"),
        (lambda: messages.ENGLISH.refusal(None), "an IllegalAction"),
        (lambda: messages.ENGLISH.event(cardrules.step(STATE, MOVE)[1]), "one event, not tuple"),
        (lambda: lobby.set_options(king, king.Config(), ["max_bid=5"]), "a mapping"),
        (lambda: king.ScoreSheet().add(3, 4, 6, 0), "the four counts in one list"),
        (lambda: president.players(4), r"a president\.Config, not int"),
        (lambda: president.seat_of("0 pass"), "a President action, not str. Read text with"),
        (lambda: king.seat_of("0 pass"), "a King action, not str. Read text with"),
        (lambda: president.action_key(MOVE, VIEW), r"a president\.Config, not .*View"),
        (lambda: president.seconds_allowed(VIEW), r"a president\.State, not .*View"),
        (lambda: king.seconds_allowed(king.Config()), r"a king\.State, not .*Config"),
        (lambda: messages.ENGLISH.play(president.Pass(0)), "a play that has cards"),
        (lambda: messages.ENGLISH.mark("president", "suit_lock"), "a game, such as"),
    ],
)
def test_other_slips(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    ("game", "texts"),
    [
        (president, ["0 play 8c", "0 give 8c", "0 pass", "timeout", "end", "abandon"]),
        (
            king,
            ["0 play 8c", "0 bid 3 up", "0 pass", "0 declare down lead 1", "timeout", "abandon"],
        ),
    ],
)
def test_an_action_is_padded_as_its_text(game, texts):
    for text in texts:
        assert f"{game.parse_action(text):>30}" == text.rjust(30)


def test_strength_takes_a_card_s_text():
    assert [president.strength(text) for text in ("3c", "10h", "2", "Xr")] == [0, 7, 12, 13]
    with pytest.raises(cardrules.FormatError, match="not a rank"):
        president.strength(1)


@pytest.mark.parametrize(
    ("game", "method", "hint"),
    [(president, "effect", "Did you mean effects"), (king, "fouls", "Choose from: demands")],
)
def test_a_rule_with_a_misnamed_hook_is_not_played_without_it(game, method, hint):
    slip = attrs.frozen(type("Slip", (game.rules.Rule,), {method: lambda self, *asked: ()}))
    with pytest.raises(cardrules.ConfigError, match=f"since {method} is no hook. {hint}"):
        game.Config(house_rules=[slip()])
