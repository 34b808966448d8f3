import functools
import pickle
import random
import re
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cardrules
from cardrules import DECK, ConfigError, FormatError, king, pictures, president
from cardrules.bots import random_bot
from cardrules.messages import LANGUAGES, PORTUGUESE
from docs import draw_pictures
from tests.sizes import deep

SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {SVG + name for name in ("svg", "title", "g", "rect", "path", "circle", "ellipse", "text")}
CONFIGS = [
    *((president, president.Config(players=players, rounds=2)) for players in (3, 8)),
    *(deep(president, president.Config(players=players, rounds=2)) for players in range(4, 8)),
    (president, president.Config(mode="quick", rounds=2)),
    (president, attrs.evolve(president.PRESETS["uecda"], rounds=2, jokers=2)),
    (king, king.Config(schedule=["no_hearts", *["festa"] * 4], allow_no_trump=True)),
]


def parsed(picture):
    root = ElementTree.fromstring(picture.encode())
    assert {element.tag for element in root.iter()} <= SHAPES
    return root


def faces(picture):
    return [card for each in parsed(picture).iter() if (card := each.get("data-card"))]


def words(picture):
    return [element.text for element in parsed(picture).iter(SVG + "text") if element.text]


def after(state, *actions):
    return functools.reduce(cardrules.apply, map(state.game.parse_action, actions), state)


@functools.cache
def positions(game, config):
    """The first state of each phase in each deal of a random match, and every ninth."""
    state, rng, kept, count = game.new_game(config, seed=3), random.Random(1), {}, 0
    while not state.is_over:
        kept.setdefault((state.deal_number, state.phase, count // 9), state)
        move = random_bot(game.view(state, rng.choice(state.to_act)), rng)
        state, count = game.apply(state, move), count + 1
    return [*kept.values(), state]


def test_a_picture_is_text_that_a_notebook_draws():
    picture = pictures.card("Qh")
    assert isinstance(picture, str)
    assert picture._repr_svg_() == picture == pickle.loads(pickle.dumps(picture))


def test_every_card_looks_different_and_needs_no_font():
    drawn = [pictures.card(card) for card in (*DECK, None)]
    assert len({re.sub(r'<title>.*</title>|data-card="\w+"', "", each) for each in drawn}) == 53
    assert [faces(each) for each in drawn] == [*([str(card)] for card in DECK), []]
    assert not any(map(words, drawn))


@pytest.mark.parametrize("number", range(2, 11))
def test_a_number_card_has_that_many_pips_and_one_in_each_corner(number):
    filled = parsed(pictures.card(f"{number}h")).findall(f".//{SVG}path[@fill!='none']")
    assert len(filled) == number + 2


def test_a_card_is_named_in_its_language():
    assert "<title>dama de copas</title>" in pictures.card("Qh", language=PORTUGUESE)


def test_a_hand_keeps_its_order_and_dims_what_is_not_playable():
    root = parsed(pictures.hand("As 3c Th", playable=["Th"]))
    cards = root.findall(".//*[@data-card]")
    dimmed = {card.get("data-card"): card[-1].get("opacity") is not None for card in cards}
    assert list(dimmed.items()) == [("As", True), ("3c", True), ("Th", False)]
    assert faces(pictures.hand([])) == []


@pytest.mark.parametrize(("game", "config"), CONFIGS)
def test_a_view_shows_its_own_hand_and_no_card_of_another(game, config):
    assert {state.phase for state in positions(game, config)} >= set(game.Phase) - {
        "hand_on",
        "discard",
        "choose",
    }
    seats = [None, *range(game.players(config))]
    for turn, state in enumerate(positions(game, config)):
        seat, language = seats[turn % len(seats)], list(LANGUAGES.values())[turn % 2]
        view = game.view(state, seat)
        picture = pictures.table(view, language=language)
        swapped = [card for swap in getattr(view, "exchanges", ()) for card in swap.cards or ()]
        hidden = {card for hand in state.hands for card in hand} - {*view.hand, *swapped}
        assert set(faces(picture)) >= set(map(str, view.hand))
        assert set(faces(picture)).isdisjoint(map(str, hidden))
        assert not re.search(r"[♣♦♥♠]| id=| class=|href|url\(", picture)


@pytest.mark.parametrize(("game", "config"), CONFIGS)
def test_a_state_shows_every_hand(game, config):
    for state in positions(game, config)[::4]:
        held = {str(card) for hand in state.hands for card in hand}
        assert set(faces(pictures.table(state))) >= held


def test_a_revolution_is_announced_and_turns_the_hand_round():
    deal = ["8c 8d 8h 8s 5c", "3c Kd 2s", "4c"]
    state = president.new_game(president.Config(players=3), deals=[deal])
    assert faces(pictures.table(president.view(state, 1))) == ["3c", "Kd", "2s"]
    picture = pictures.table(president.view(after(state, "0 play 8c 8d 8h 8s"), 1))
    assert faces(picture) == ["2s", "Kd", "3c"]
    assert "Revolution" in words(picture)


def test_an_auction_shows_each_offer_and_how_it_ended():
    state = king.new_game(king.Config(schedule=["festa"]), seed=1)
    state = after(state, "2 bid 3 up", "3 pass", "0 pass", "1 counter 2 down")

    def said(*actions):
        return words(pictures.table(king.view(after(state, *actions), 0), names=list("ABCD")))

    assert {"C: 3 up", "B: 2 down", "passed", "owner"} <= set(said())
    assert "Sold to C for 2 down" in said("2 accept")
    assert any(line.startswith("C refused") for line in said("2 refuse"))


def test_the_sheet_adds_up_and_lists_the_hands_to_come():
    rows = [("no_queens", (1, 0, 3, 0)), ("no_king", (1, 0, 0, 0))]
    results = [
        king.Result(number, king.Contract(name), 1, taken, None, None, king.score_hand(name, taken))
        for number, (name, taken) in enumerate(rows)
    ]
    assert words(pictures.score_sheet(results))[5:] == [
        *("1", "No queens", "−50", "0", "−150", "0"),
        *("2", "No king", "−160", "0", "0", "0"),
        *("Total", "−210", "0", "−150", "0"),
    ]
    assert words(pictures.score_sheet(king.new_game())).count("Festa") == 4


@pytest.mark.parametrize("name", ["<b>&amp;", "\"'/><a>", "]]>", "{seat}", "Zé"])
def test_a_name_stays_text(name):
    state = king.new_game(seed=1)
    assert name in words(pictures.table(state, names=[name]))
    assert name in words(pictures.score_sheet(state, names=[name]))


@given(st.text(st.characters(exclude_categories=())))
@example("a\x00\x1b\n\ud800\ufffe\uffffb")
@example("W" * 10_000)
def test_any_name_leaves_a_well_formed_picture(name):
    ended = positions(*CONFIGS[-1])[-1]
    for draw in (pictures.table, pictures.score_sheet):
        assert max(map(len, words(draw(ended, names=[name] * 4)))) < 100


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: pictures.card("Zx"), FormatError, "not a card"),
        (lambda: pictures.card("Qh", language="pt"), TypeError, "a Language"),
        (lambda: pictures.hand("3c", playable="4c"), ConfigError, "4c"),
        (lambda: pictures.table("king"), TypeError, "a view or a state"),
        (lambda: pictures.table(king.new_game(), names="Ana"), ConfigError, "names"),
        (lambda: pictures.table(king.new_game(), names=[1]), ConfigError, "names"),
        (lambda: pictures.table(king.new_game(), names=["a"] * 5), ConfigError, "up to 4"),
        (lambda: pictures.score_sheet([1]), TypeError, "king.State"),
        (lambda: pictures.score_sheet(king.view(king.new_game(), 0)), TypeError, "a state"),
    ],
)
def test_a_wrong_argument_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_manuals_pictures_are_current():
    for name, picture in draw_pictures.drawn().items():
        saved = (draw_pictures.FOLDER / name).read_text(encoding="utf-8")
        assert saved == picture + "\n", "Run python docs/draw_pictures.py"


def test_p24_a_joker_lies_in_the_place_of_the_card_that_it_stands_for():
    config = president.Config(players=3, jokers=1, sequences=True)
    state = after(president.new_game(config, deals=["5h 7h Qh Xr | 4c | 9c"]), "0 play 5h 7h Xr")
    picture = pictures.table(president.view(state, None))
    assert faces(picture) == ["5h", "Xr", "7h"]
    assert re.findall(r'data-card="(..)" data-stand-in="(..)"', picture) == [("Xr", "6h")]
    assert parsed(pictures.card("Xb", language=PORTUGUESE))[0].text == "curinga preto"


def test_p30_a_lock_and_a_reversal_show_until_the_trick_closes():
    house_rules = [president.rules.SuitLock(), president.rules.RankReverses()]
    config = president.Config(players=3, house_rules=house_rules)
    state = president.new_game(config, deals=["Jc Qh | 4c 4d | 9c"])
    state, signs = (
        after(state, "0 play Jc", "1 play 4c"),
        {"Suits locked", "Reversed for this trick"},
    )
    assert signs <= set(words(pictures.table(state)))
    assert signs.isdisjoint(words(pictures.table(after(state, "2 pass", "0 pass"))))


def test_one_joker_shows_what_it_stands_for():
    assert 'data-stand-in="4h"' in pictures.card("Xr", stand_in="4h")
    for card, stand_in in [("5h", "4h"), (None, "4h"), ("Xr", "Xb")]:
        with pytest.raises(cardrules.ConfigError, match="stand_in is for a joker"):
            pictures.card(card, stand_in=stand_in)


def test_a_hand_is_held_weakest_first():
    state = president.new_game(president.Config(players=3), deals=["2c Kd 3s | 4c | 5c"])
    assert pictures.as_held(president.view(state, 0)) == cardrules.parse_cards("3s Kd 2c")
    with pytest.raises(TypeError, match="a view"):
        pictures.as_held(state)


def test_presidents_sheet_has_a_row_for_each_round():
    state = president.new_game(president.Config(players=3, rounds=1), deals=["3c | 4c | 5c"])
    sheet = pictures.score_sheet(after(state, "0 play 3c", "1 play 4c"), names=list("ABC"))
    assert words(sheet)[:9] == ["President", *"ABC", "1", "Round 1", "+2", "+1", "0"]


def test_p17_a_state_shows_the_cards_of_an_exchange_and_a_third_seat_sees_backs():
    deals = ["3c | 4c | 5c", "3c 3d 9h | 4c 4d 5c | 6c Ad 2d"]
    state = president.new_game(president.Config(players=3), deals=deals)
    state = after(state, "0 play 3c", "1 play 4c")
    assert faces(pictures.table(state)).count("2d") == 2  # In the middle, and in seat 0's hand.
    assert faces(pictures.table(president.view(state, 1))) == ["4c", "4d", "5c"]


def test_a_notebook_draws_a_state_a_view_and_a_score_sheet():
    state, sheet = king.new_game(seed=1), king.ScoreSheet()
    for position in (state, king.view(state, 0), president.new_game(seed=1)):
        assert position._repr_svg_() == pictures.table(position)
    assert sheet._repr_svg_() == pictures.score_sheet(sheet)


@pytest.mark.parametrize("players", [2, 4, 12])
def test_two_decks_show_every_copy_at_a_table_of_any_size(players):
    state = president.new_game(president.Config(players=players, decks=2, jokers=4), seed=1)
    assert sorted(faces(pictures.table(president.view(state, 0)))) == sorted(
        map(str, state.hands[0])
    )
    assert len(faces(pictures.table(state))) == 108
