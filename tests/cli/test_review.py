import pytest

from cardrules import Record, president


@pytest.fixture
def blunder():
    """Seat 1 passes when it could go out first, which is worth 4, and so comes last."""
    state = president.position(president.Config(players=3, rounds=1), "4c 5c | 9c | 6c")
    record = Record.from_state(state)
    for action in ("0 play 4c", "1 pass", "2 play 6c"):
        record = record.appended(president.parse_action(action))
    record.save("match.txt")


@pytest.mark.usefixtures("blunder")
def test_it_lists_a_costly_move_with_a_better_one(cardrules):
    done = cardrules("review match.txt --seat 1 --simulations 100")
    assert done.status == 0
    assert "Bia had a choice at 1 move." in done.flat
    assert "Hand 9♣ Chose Pass:" in done.flat
    assert "Better Play 9♣:" in done.flat
    assert "5♣" not in done.out
    assert "Melhor" in cardrules("review match.txt --seat 1 --simulations 100 --lang pt").out


@pytest.mark.usefixtures("blunder")
def test_it_says_when_nothing_was_better(cardrules):
    assert "no move that was clearly better" in cardrules("review match.txt --seat 2").flat


@pytest.mark.usefixtures("blunder")
@pytest.mark.parametrize(
    ("flags", "cause"),
    [("match.txt --seat 3", "--seat"), ("match.txt --top 0", "--top"), ("lost.txt", "lost.txt")],
)
def test_bad_input_is_named(cardrules, flags, cause):
    done = cardrules(f"review {flags}")
    assert done.status != 0
    assert cause in done.err
    assert not done.out
