import pytest

from cardrules import DECK, ConfigError, Suit, king
from tests.helpers import after, king_game, refusal_of


def test_a_finished_match_has_no_moves_and_no_clock():
    state = after(king_game("no_king", stop_early=True, turn_seconds=5), *["timeout"] * 4)
    assert state.is_over
    assert (king.legal_actions(state), king.seconds_allowed(state)) == ((), None)
    assert refusal_of(state, "1 play 3d").code == "game_over"


@pytest.mark.parametrize(
    ("lengths", "trump"),
    [
        ((4, 3, 3, 3), "clubs"),
        ((3, 4, 3, 3), "diamonds"),
        ((3, 3, 4, 3), "hearts"),
        ((3, 3, 3, 4), "spades"),
        ((4, 4, 4, 1), "clubs"),
        ((1, 4, 4, 4), "diamonds"),
        ((0, 3, 5, 5), "hearts"),
        ((2, 5, 0, 6), "spades"),
    ],
)
@pytest.mark.parametrize("way", [1, -1], ids=["low cards", "high cards"])
def test_k16_a_timeout_names_the_longest_suit_and_the_first_among_equals(lengths, trump, way):
    suits = [[card for card in DECK if card.suit is suit][::way] for suit in Suit]
    hand = [card for cards, length in zip(suits, lengths, strict=True) for card in cards[:length]]
    rest = [card for card in DECK if card not in hand]
    state = king_game("festa", deal=[rest[:13], rest[13:26], hand, rest[26:]])
    assert after(state, "2 bid 1 up", "3 pass", "0 pass", "1 accept", "timeout").trump == trump


@pytest.mark.parametrize(("cut", "has"), [(12, 12), (14, 14)])
def test_k1_a_fixed_deal_gives_each_seat_exactly_13_cards(cut, has):
    deal = [DECK[:cut], DECK[cut:26], DECK[26:39], DECK[39:]]
    with pytest.raises(ConfigError, match=f"each seat 13 cards, but seat 0 has {has}"):
        king_game("no_men", deal=deal)
