import json

from tests.playground.conftest import DOCS, build

CONF = f"""
import sys
sys.path.insert(0, {str(DOCS / "_ext")!r})
extensions = ["myst_parser", "playground"]
playground_pages = ["index"]
"""
PAGE = "# Title\n```{playground}\n```\n```python\nprint(1)\n```\n"


def test_a_manual_builds_without_npm(tmp_path):
    (tmp_path / "conf.py").write_text(CONF, encoding="utf-8")
    (tmp_path / "index.md").write_text(PAGE, encoding="utf-8")
    built = build(tmp_path, tmp_path / "html", "-W", PATH=str(tmp_path))
    page = (built / "index.html").read_text(encoding="utf-8")
    assert "has no playground" in page
    assert "runnable" not in page
    assert not (built / "_static" / "playground").exists()


def test_the_lock_file_pins_each_package_and_names_no_registry():
    lock = json.loads((DOCS / "_playground" / "package-lock.json").read_bytes())
    packages = [package for name, package in lock["packages"].items() if name]
    assert packages
    assert all("integrity" in package and "resolved" not in package for package in packages)
