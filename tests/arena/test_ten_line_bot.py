import inspect
import re
import runpy
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "ten_line_bot.py"


def test_ten_lines_beat_random_play(capsys):
    bot = runpy.run_path(str(EXAMPLE), run_name="__main__")["thrifty"]
    assert len(inspect.getsource(bot).splitlines()) <= 10
    report = capsys.readouterr().out
    assert "random_bot" in report
    row = re.search(r"thrifty +1 +\S+ +(\S+) to \S+ +\S+ +(\S+)% to", report)
    assert float(row[1]) > 4.5
    assert float(row[2]) > 25
