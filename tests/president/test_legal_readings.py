"""A refusal names the stand-in with which the same cards would be legal."""

from cardrules import from_json, messages, president, to_json
from cardrules.president import rules
from tests.helpers import after, president_game, refusal_of


def locked():
    deal = "4h 4s 3c | 6h 6s 4c | Th Jc Xr 5c"
    state = president_game(deal, jokers=1, house_rules=[rules.SuitLock()])
    return after(state, "0 play 4h 4s", "1 play 6h 6s")


def test_under_a_lock_the_joker_is_told_its_suit():
    refusal = refusal_of(locked(), "2 play Th Xr")
    assert (refusal.code, refusal.details["legal_as"]) == ("suit_locked", "Th Xr=Ts")
    assert str(refusal).endswith("play Th Xr=Ts.")
    assert refusal_of(president.view(locked(), 2), "2 play Th Xr") == refusal
    assert from_json(to_json(refusal)) == refusal
    assert messages.ENGLISH.refusal(refusal).endswith("play 10♥ Joker=10♠.")
    assert messages.PORTUGUESE.refusal(refusal).endswith("jogue 10♥ Curinga=10♠.")


def test_cards_that_no_reading_saves_get_no_such_advice():
    refusal = refusal_of(locked(), "2 play Jc Xr")
    assert str(refusal) == "The suits are locked. Play hearts and spades, or pass."


def test_a_sequence_that_is_too_weak_is_told_its_other_end():
    deal = "6c 7c 8c 3c | 6h 7h Xr 4c | 5d"
    state = after(president_game(deal, jokers=1, sequences=True), "0 play 6c 7c 8c")
    refusal = refusal_of(state, "1 play 6h 7h Xr=5h")
    assert (refusal.code, refusal.details["legal_as"]) == ("too_weak", "6h 7h Xr=8h")


def test_with_aces_high_an_unnamed_joker_is_told_the_sequence_that_it_could_make():
    state = president_game("2h 4h Xr 9c | 4c | 5c", jokers=1, sequences=True, ace_high=True)
    refusal = refusal_of(state, "0 play 2h 4h Xr")
    assert (refusal.code, refusal.details["legal_as"]) == ("mixed_ranks", "4h 2h Xr=3h")
    assert messages.ENGLISH.refusal(refusal).endswith("play 2♥ 4♥ Joker=3♥.")


def test_under_must_play_a_refusal_says_when_a_seat_may_pass():
    state = after(president_game("8c 3c | 9d 4c | 5c", must_play=True), "0 play 8c")
    refusal = refusal_of(state, "1 play 4c")
    for text in (str(refusal), messages.ENGLISH.refusal(refusal)):
        assert text.endswith("you may pass only if you have no answer.")


def test_a_seat_that_names_its_one_copy_twice_is_not_told_that_it_has_none():
    refusal = refusal_of(president_game("9c 3c | 9d 4c | 5c", decks=2), "0 play 9c 9c")
    assert refusal.code == "card_not_held"
    assert str(refusal).startswith("You named 9c more often than you hold it.")
