import pickle

import pytest

from cardrules import DECK, JOKERS, Card, FormatError, Rank, Suit, parse_cards


def test_the_deck_runs_by_suit_and_then_from_the_2_to_the_ace():
    assert [str(card) for card in DECK] == [r + s for s in "cdhs" for r in "23456789TJQKA"]
    assert sorted(DECK[1::2] + DECK[::2]) == list(DECK)


@pytest.mark.parametrize("text", ["Th", "TH", "th", "10h", "10♥", "T♡", "10♥\ufe0f", " Th\t"])
def test_a_card_reads_as_people_write_it(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


def test_every_card_survives_its_text_its_symbol_its_repr_and_pickle():
    for card in DECK:
        copies = Card.parse(f"{card.rank}{card.suit.symbol}"), eval(repr(card))
        assert {card, Card.parse(str(card)), pickle.loads(pickle.dumps(card)), *copies} == {card}
    assert "".join(suit.symbol for suit in Suit) == "♣♦♥♠"


@pytest.mark.parametrize("text", ["", "T", "1h", "11h", "hT", "Tx", "Th Th", 10, None])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(FormatError, match="is not a card"):
        Card.parse(text)


def test_a_card_is_built_from_a_rank_and_a_suit_and_is_frozen():
    with pytest.raises(FormatError, match="or a Rank and a Suit"):
        Card(10, "hearts")
    with pytest.raises(AttributeError):
        DECK[0].rank = Rank.ACE


def test_cards_keep_their_order_with_spaces_or_commas():
    assert list(map(str, parse_cards("As,3c\u00a0 10♦"))) == ["As", "3c", "Td"]


def test_the_jokers_follow_the_deck_and_survive_their_text_and_pickle():
    assert sorted([*JOKERS[::-1], *DECK]) == [*DECK, *JOKERS]
    assert parse_cards("XR xb") == JOKERS == pickle.loads(pickle.dumps(JOKERS))
    assert [card.is_joker for card in (*DECK, *JOKERS)] == [False] * 52 + [True] * 2
    assert (len(Rank), len(Suit), len(DECK)) == (13, 4, 52)


@pytest.mark.parametrize("part", ["rank", "suit"])
def test_a_joker_says_that_it_has_no_rank_or_suit(part):
    with pytest.raises(AttributeError, match=f"Xb is a joker, which has no {part}"):
        getattr(JOKERS[1], part)


@pytest.mark.parametrize("text", ["joker", "JK", "Curinga", "🃏"])
def test_a_word_for_a_joker_is_not_enough_without_a_hand(text):
    with pytest.raises(FormatError, match="does not say which joker"):
        Card.parse(text)


def test_a_rank_reads_as_people_write_it():
    assert {Rank.parse(text) for text in ("T", "t", "10", " ten ")} == {Rank.TEN}
    assert [Rank.parse(str(rank)) for rank in Rank] == list(Rank)
    with pytest.raises(FormatError, match="'11' is not a rank"):
        Rank.parse("11")


def test_a_card_takes_a_format():
    assert f"{DECK[0]:>4}|{JOKERS[0]:<3}|" == "  2c|Xr |"


def test_the_constructors_read_text():
    assert Card("Qh") == Card("q♥") == Card(rank=Rank.QUEEN, suit=Suit.HEARTS)
    assert (Card("Xr"), Card("xb")) == JOKERS
    assert Rank("T") is Rank("10") is Rank("ten") is Rank(10) is Rank.TEN
    assert Suit("h") is Suit("♥") is Suit("Hearts") is Suit.HEARTS


@pytest.mark.parametrize("kind", [Card, Rank, Suit])
def test_the_constructors_refuse_other_text(kind):
    with pytest.raises(FormatError, match=f"'Z' is not a {kind.__name__.lower()}"):
        kind("Z")
