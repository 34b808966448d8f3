import pytest

from cardrules import FormatError, Rank, parse_cards, president
from cardrules.president import End, Give, Pass, Play, Timeout, parse_action

TEXTS = {
    "2 play 8h 8s": Play(2, "8s 8h"),
    "3 pass": Pass(3),
    "0 give 3c 2d": Give(0, parse_cards("2d 3c")),
    "timeout": Timeout(),
    "end": End(),
}


@pytest.mark.parametrize(
    ("cards", "rank", "is_sequence"),
    [
        ("8h 8s", Rank.EIGHT, False),
        ("2c Xr", Rank.TWO, False),
        ("Xr Xb", None, False),
        ("5h 6h Xr=4h", Rank.FOUR, True),
        ("9c Xr=Tc Xb=8c", Rank.EIGHT, True),
        ("Kd Ad 2d", Rank.KING, True),
        ("2d 3d 4d", Rank.TWO, True),  # Under ace_high.
    ],
)
def test_a_play_knows_its_rank_and_whether_it_is_a_sequence(cards, rank, is_sequence):
    play = Play(0, cards)
    assert (play.rank, play.is_sequence) == (rank, is_sequence)


@pytest.mark.parametrize("text", TEXTS)
def test_an_action_is_its_text_whatever_the_order_of_its_cards(text):
    assert str(TEXTS[text]) == text
    assert {parse_action(text), parse_action(f" {text.upper()}\t")} == {TEXTS[text]}


def test_actions_differ_by_kind_seat_and_cards():
    assert len({Play(0, "3c"), Give(0, "3c"), Play(1, "3c"), Play(0, "3d"), Pass(0)}) == 5


def test_actions_work_in_match():
    match parse_action("2 play 8h 8s"):
        case Play(seat, cards):
            found = seat, cards
    assert found == (2, parse_cards("8h 8s"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 play", "at least one card"),
        ("0 give", "at least one card"),
        ("0 play 8x", "'8x' is not a card"),
        ("", "is not an action"),
        ("pass", "is not an action"),
        ("0 pass 3c", "is not an action"),
        ("0 timeout", "is not an action"),
        (None, "read from text"),
    ],
)
def test_unreadable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        parse_action(text)


@pytest.mark.parametrize("arguments", [("0", "3c"), (True, "3c"), (0, 3), (0, [3]), (0, [])])
def test_a_value_of_the_wrong_type_is_a_format_error(arguments):
    with pytest.raises(FormatError):
        Play(*arguments)


def test_p1_p10_the_order_of_the_cards():
    normal = sorted(Rank, key=president.strength)
    assert "".join(map(str, normal)) == "3456789TJQKA2"
    assert [president.strength(rank, revolution=True) for rank in normal] == [*range(12, -1, -1)]
    hand = parse_cards("2c 3s As 3c")
    assert president.by_strength(hand) == parse_cards("3c 3s As 2c")
    assert president.by_strength(hand, revolution=True) == parse_cards("2c As 3c 3s")


def test_a_key_ignores_suits_and_nothing_else():
    key = president.action_key
    assert key(Play(0, "3c 3d")) == key(Play(0, "3h 3s"))
    others = [Play(0, "3c"), Play(0, "3c 3d"), Play(0, "4c"), Play(1, "3c"), Give(0, "3c")]
    assert len({key(action) for action in (*others, Pass(0), Pass(1))}) == 7
