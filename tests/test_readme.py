import re
from pathlib import Path

from hatch_build import for_pypi

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
SAMPLE = "![A table](docs/t.svg) [King](docs/king.md#options) [Away](https://example.org/a)"


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in README.splitlines() if line.endswith("/pytest")]
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_every_link_leads_to_a_file():
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", README)
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


SPEED_ROWS = {
    "A view and a move, from Python": "`view` and `apply`",
    "The same with an observation array": "the same with `observation`",
    "A batch of 4,096 games, with int8 observations": "`Batch` with int8 observations, reused",
    "Compiled random playouts": "`playouts`",
    "The same without AVX-512": "`playouts` without AVX-512",
}


def bold_figures(page, row):
    lines = (ROOT / "docs/figures" / page).read_text(encoding="utf-8").splitlines()
    cells = next(line for line in lines if line.startswith(f"| {row} |")).split("|")[2:-1]
    return ["".join(re.findall(r"\*\*(.+?)\*\*", cell)) for cell in cells]


def test_the_readmes_figures_are_those_of_the_manual():
    section = README.partition("## Figures")[2].partition("## Limits")[0]
    rows = re.findall(r"^\| (.+?) \| ([-+\d]\S*) \| (\S+) \|$", section, re.MULTILINE)
    assert len(rows) > len(SPEED_ROWS)
    for title, *figures in rows:
        if title in SPEED_ROWS:
            paths = [f"{game}, {SPEED_ROWS[title]}" for game in ("King", "President")]
            assert figures == ["".join(bold_figures("speed.md", path)) for path in paths]
        else:
            assert figures == bold_figures("ladder.md", title)[::2]


def test_on_pypi_links_and_pictures_come_from_the_repositorys_address():
    assert for_pypi(SAMPLE, "https://example.org/o/r", "v1.2") == (
        "![A table](https://example.org/o/r/raw/v1.2/docs/t.svg) "
        "[King](https://example.org/o/r/blob/v1.2/docs/king.md#options) "
        "[Away](https://example.org/a)"
    )


def test_with_no_address_no_link_is_left_dead():
    assert for_pypi(SAMPLE, "", "v1.2") == " King [Away](https://example.org/a)"
