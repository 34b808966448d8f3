import pytest

from cardrules import Record, king, president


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


def test_it_prints_what_each_move_is_worth(cardrules):
    """The ace takes the queen, which costs 50. After the 2 the seat takes no trick."""
    config = king.Config(schedule=["no_queens"])
    record = Record.from_state(king.position(config, "2s As | Qs 3c | 3s 4c | 4s 5c", leader=1))
    for action in ("1 play Qs", "2 play 3s", "3 play 4s", "0 play As"):
        record = record.appended(king.parse_action(action))
    record.save("match.txt")
    said = cardrules("review match.txt --simulations 100").flat
    assert "A♠: -50.00 (give or take 0.00)" in said
    assert "2♠: 0.00 (give or take 0.00)" in said
    assert said.endswith("Cost 50.00")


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


def test_a_jump_is_weighed_against_waiting(cardrules):
    """Seat 2 may complete the four with either of its eights, or not at all."""
    config = president.Config(players=3, rounds=1, decks=2, jump_in=True)
    record = Record.from_state(president.position(config, "8c 8c 8d 3c | 4c 5c | 8h 8s 6c"))
    for action in ("0 play 8c 8c 8d", "2 play 8h"):
        record = record.appended(president.parse_action(action))
    record.save("match.txt")
    done = cardrules("review match.txt --seat 2 --simulations 20")
    assert (done.status, "had a choice at 1 move." in done.flat) == (0, True)
