from pathlib import Path

from cardrules import Record, president

PUZZLE = """# Lose the king.
game: king
deal_number: 4
position: Kh 2c | Ah 3c | 2h 4c | 3h 5c
leader: 0
"""


def test_a_typed_puzzle_is_played_undone_saved_and_replayed(cardrules):
    Path("puzzle.txt").write_text(PUZZLE, encoding="utf-8")
    done = cardrules("play king --resume puzzle.txt --pace 0", "2c", "undo", "2c")
    assert (done.status, done.err) == (0, "")
    assert "trick 12" in done.flat.lower()
    assert Path("puzzle.txt").read_text() == PUZZLE
    saved = Record.load("puzzle-1.txt")
    assert next(saved.states()) == Record.parse(PUZZLE).replay()
    assert str(saved.actions[0]) == "0 play 2c"
    assert "seed" not in str(saved)
    assert cardrules("replay puzzle-1.txt").status == 0


def test_a_puzzle_is_played_from_the_seat_to_move_and_a_look_makes_no_file(cardrules):
    Path("puzzle.txt").write_text(PUZZLE.replace("leader: 0", "leader: 2"))
    done = cardrules("play king --resume puzzle.txt")
    assert "Your hand [4♣] 2♥" in done.flat
    assert done.out.endswith("--resume puzzle.txt\n")
    assert [path.name for path in Path().iterdir()] == ["puzzle.txt"]


def test_a_comment_added_to_a_saved_match_is_kept(cardrules):
    cardrules("play president --seed 3 --save match.txt")
    noted = Path("match.txt").read_text() + "# Try the two here.\n"
    Path("match.txt").write_text(noted)
    Path("match-1.txt").write_text("taken")
    assert "--overwrite" in cardrules("play president --resume match.txt --save match.txt").err
    done = cardrules("play president --resume match.txt", "2")
    assert done.out.endswith("--resume match-2.txt\n")
    assert (Path("match.txt").read_text(), Path("match-1.txt").read_text()) == (noted, "taken")
    assert president.Play(0, "2s") in Record.load("match-2.txt").actions


def test_a_puzzle_that_is_played_to_its_end_names_the_file_that_holds_it(cardrules):
    Path("puzzle.txt").write_text(PUZZLE.replace("deal_number: 4", "schedule: no_king"))
    done = cardrules("play king --resume puzzle.txt", "2c", "")
    assert Record.load("puzzle-1.txt").replay().is_over
    assert done.out.endswith("The match is saved in puzzle-1.txt.\n")
