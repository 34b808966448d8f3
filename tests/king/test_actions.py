import pytest

from cardrules import FormatError, king
from cardrules.king import Accept, Bid, Counter, Declare, Pass, Play, Refuse, Timeout, parse_action

TEXTS = {
    "1 play Th": Play(1, "10♥"),
    "0 bid 3 up": Bid(0, 3, "up"),
    "1 bid 1 down": Bid(1, 1, king.Direction.DOWN),
    "3 pass": Pass(3),
    "3 accept": Accept(3),
    "3 refuse": Refuse(3),
    "0 counter 3 up": Counter(0, 3, "up"),
    "0 declare up hearts lead 2": Declare(0, "up", "hearts", 2),
    "0 declare up notrump lead 0": Declare(0, "up", None, 0),
    "0 declare down lead 1": Declare(0, "down", None, 1),
    "timeout": Timeout(),
}


@pytest.mark.parametrize("text", TEXTS)
def test_an_action_is_its_text(text):
    assert str(TEXTS[text]) == text
    assert {parse_action(text), parse_action(f" {text.upper()}\t")} == {TEXTS[text]}
    assert list(TEXTS.values()).count(TEXTS[text]) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 bid 0 up", "1 trick or more, not 0"),
        ("0 counter -1 down", "1 trick or more, not -1"),
        ("0 declare down hearts lead 1", "down has no trumps"),
        ("0 declare up cups lead 1", "not 'cups'"),
        ("0 declare up lead 1", "is not an action"),
        ("0 bid 3", "is not an action"),
        ("0 play Th Ts", "is not an action"),
        ("end", "is not an action"),
    ],
)
def test_unreadable_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        parse_action(text)


@pytest.mark.parametrize(
    ("kind", "arguments", "cause"),
    [
        (Bid, (0, True, "up"), "tricks takes"),
        (Bid, (0, 1, "sideways"), "direction takes up or down"),
        (Declare, (0, "up", "cups", 0), "trump takes"),
        (Declare, (0, "up", None, "0"), "lead takes"),
        (Play, (0, 5), "is not a card"),
        (Pass, (None,), "seat takes"),
    ],
)
def test_a_value_of_the_wrong_type_is_a_format_error(kind, arguments, cause):
    with pytest.raises(FormatError, match=cause):
        kind(*arguments)


def test_k9_one_down_is_worth_three_up():
    assert Bid(0, 1, "down").worth == Counter(0, 3, "up").worth == 75
