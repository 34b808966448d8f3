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


def test_on_pypi_links_and_pictures_come_from_the_repositorys_address():
    assert for_pypi(SAMPLE, "https://example.org/o/r", "v1.2") == (
        "![A table](https://example.org/o/r/raw/v1.2/docs/t.svg) "
        "[King](https://example.org/o/r/blob/v1.2/docs/king.md#options) "
        "[Away](https://example.org/a)"
    )


def test_with_no_address_no_link_is_left_dead():
    assert for_pypi(SAMPLE, "", "v1.2") == " King [Away](https://example.org/a)"
