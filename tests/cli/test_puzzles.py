from pathlib import Path

from cardrules import Record

PUZZLE = "game: king\ndeal_number: 4\nposition: Kh 2c | Ah 3c | 2h 4c | 3h 5c\nleader: 0\n"


def test_a_typed_puzzle_is_played_undone_saved_and_replayed(cardrules):
    Path("puzzle.txt").write_text(PUZZLE, encoding="utf-8")
    done = cardrules("play king --resume puzzle.txt --pace 0", "2c", "undo", "2c")
    assert (done.status, done.err) == (0, "")
    assert "trick 12" in done.flat.lower()
    saved = Record.load("puzzle.txt")
    assert next(saved.states()) == Record.parse(PUZZLE).replay()
    assert str(saved.actions[0]) == "0 play 2c"
    assert cardrules("replay puzzle.txt").status == 0
