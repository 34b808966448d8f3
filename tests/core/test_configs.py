import attrs
import pytest

from cardrules import JOKERS, Card, ConfigError, king, president

WRONG = {
    president: {
        "players": [1, 13, True, 4.0, "4", None],
        "mode": ["fast", "Quick", 1, None],
        "rounds": [0, True, 1.5, "3"],
        "turn_seconds": [0, -1, float("nan"), float("inf"), True, "30"],
        "quick_seconds": [0, "10"],
        "jokers": [-1, 5, True, None],
        "decks": [0, 3, True, "2", None],
        "hand_size": [0, 2, True, 5.0, "5"],
        "opening_card": ["Xr", "Q", 12, JOKERS[0]],
        "later_opener": ["winner", None],
        "exchange": [2, "2 1", [0], [4], [1] * 5, {2, 1}, None],
        "points": [3, "3 2", [1.5], [True], [10**7]],
        "target_score": [0, 10**100, True, "11"],
    },
    king: {
        "schedule": [[], "festa", ["no_kings"], {"festa"}, None, [1]],
        "first_dealer": [-1, 4, False],
        "max_bid": [0, 14, True],
        "turn_seconds": [0, False],
    },
}


def wrong_options():
    for game, wrong in WRONG.items():
        for field in attrs.fields(game.Config):
            for value in wrong.get(field.name, ["false", 0, 1, None]):
                yield pytest.param(game, field.name, value, id=f"{field.name}={value!r}")


@pytest.mark.parametrize(("game", "name", "value"), list(wrong_options()))
def test_a_wrong_option_is_named_with_what_it_takes(game, name, value):
    with pytest.raises(ConfigError, match=rf"^{name}(\[0\])? takes "):
        game.Config(**{name: value})


@pytest.mark.parametrize(
    ("options", "name", "other"),
    [
        ({"jokers": 2, "decks": 1}, "jokers", "decks"),
        ({"hand_size": 13, "players": 4}, "hand_size", "players"),
        ({"hand_size": 4, "players": 12}, "hand_size", "players"),
        ({"hand_size": 18, "players": 3, "jokers": 2}, "hand_size", "players"),
        ({"hand_size": 17, "players": 3, "jokers": 1}, "hand_size", "players"),
        ({"hand_size": 9, "players": 12, "decks": 2, "jokers": 4}, "hand_size", "players"),
        ({"hand_size": 52, "players": 2, "decks": 2}, "hand_size", "players"),
    ],
)
def test_p31_p32_one_more_than_the_pack_can_give_names_the_two_options(options, name, other):
    sizes = president.new_game(president.Config(**options), seed=0).hand_sizes
    assert sum(sizes) == options.get("hand_size", 54) * options.get("players", 1)
    with pytest.raises(ConfigError, match=rf"\b{name}\b.*\b{other}\b"):
        president.Config(**options | {name: options[name] + 1})


def test_presidents_defaults():
    assert attrs.asdict(president.Config(), recurse=False) == {
        "players": 4,
        "mode": "classic",
        "rounds": 3,
        "revolution": True,
        "skip_on_match": True,
        "four_closes": True,
        "strongest_closes": True,
        "finish_on_two_penalty": False,
        "pass_is_final": True,
        "allow_equal": True,
        "beat_own_play": True,
        "turn_seconds": 30,
        "quick_seconds": 10,
        "jokers": 0,
        "wild_jokers": True,
        "sequences": False,
        "opening_card": Card.parse("Qh"),
        "later_opener": "scum",
        "exchange": (2, 1),
        "return_weakest": False,
        "points": None,
        "target_score": None,
        "top_seat_answers": False,
        "decks": 1,
        "hand_size": None,
        "ace_high": False,
        "must_play": False,
        "president_falls": False,
        "jump_in": False,
        "house_rules": (),
    }


def test_k3_kings_defaults():
    negatives = ("no_tricks", "no_hearts", "no_queens", "no_men", "no_king", "last_two")
    assert king.Config() == king.Config(
        schedule=[*negatives, *["festa"] * 4],
        first_dealer=0,
        dealer_leads=False,
        king_forced_on_hearts=False,
        stop_early=False,
        max_bid=13,
        allow_no_trump=False,
        turn_seconds=None,
        free_order=False,
        allow_down=True,
    )


def test_text_becomes_an_enum_and_a_list_a_tuple():
    assert president.Config(mode="quick").mode is president.Mode.QUICK
    assert king.Config(schedule=["festa"]).schedule == (king.Contract.FESTA,)


@pytest.mark.parametrize("game", WRONG)
def test_a_config_is_frozen_and_keyword_only(game):
    with pytest.raises(AttributeError):
        game.Config().turn_seconds = 5
    with pytest.raises(TypeError):
        game.Config(4)
