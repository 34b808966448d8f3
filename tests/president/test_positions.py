"""What a position lists and remembers."""

from hypothesis import given
from hypothesis import strategies as st

from cardrules import Rank, president
from cardrules.president import Bound, Pass, Play, Skipped
from cardrules.president._parts import masks
from tests.helpers import after, president_game


def texts(actions):
    return list(map(str, actions))


def test_p4_distinct_keeps_the_lowest_suits_of_each_play():
    state = president_game("3d 3h 3s | 4c | 5c")
    every = ["3d", "3h", "3s", "3d 3h", "3d 3s", "3h 3s", "3d 3h 3s"]
    for _ in range(2):  # The two lists must not disturb each other.
        assert president.legal_actions(state) == tuple(Play(0, cards) for cards in every)
        assert president.legal_actions(state, distinct=True) == tuple(
            Play(0, cards) for cards in ("3d", "3d 3h", "3d 3h 3s")
        )


@given(st.integers(0, 2**52 - 1), st.integers(1, 4))
def test_p4_the_ranks_that_a_hand_holds_enough_of(cards, count):
    enough = [rank for rank in range(13) if (cards >> 4 * rank & 15).bit_count() >= count]
    assert masks.ranks_with(cards, count) == sum(1 << 4 * rank for rank in enough)


def test_p11_the_history_has_each_pass_binding_and_skip():
    state = president_game("8c 3c | 8d 4c | 8h Kc | 9c 9d")
    bound = after(state, "0 play 8c", "1 play 8d")
    assert president.view(after(bound, "2 pass"), None).history[2:] == (
        Bound(2, Rank.EIGHT, 1),
        Pass(2),
    )
    assert president.view(after(bound, "2 play 8h"), 0).history[-1] == Skipped(3, Rank.EIGHT, 1)


def test_p17_p18_the_history_has_the_gift_and_the_end():
    state = president_game("3c | 4c | 5c", "3c 4c | 5c 6c | 7c 8c", rounds=None)
    state = after(state, "0 play 3c", "1 play 4c", "0 give 3c 4c", "end")
    assert texts(state.history) == ["0 give 3c 4c", "end"]


def test_p11_p18_nobody_is_bound_once_the_match_has_ended():
    state = after(president_game("8c 3c | 8d 4c | 8h Kc", rounds=None), "0 play 8c", "1 play 8d")
    assert (state.bound, after(state, "end").bound) == (True, False)
