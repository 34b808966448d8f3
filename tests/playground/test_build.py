import json

from tests.playground.conftest import DOCS, build


def test_the_manual_builds_without_npm(tmp_path):
    built = build(tmp_path / "html", "-W", PATH=str(tmp_path))
    assert "has no playground" in (built / "playground.html").read_text(encoding="utf-8")
    assert "runnable" not in (built / "start.html").read_text(encoding="utf-8")
    assert not (built / "_static" / "playground").exists()


def test_the_lock_file_pins_each_package_and_names_no_registry():
    lock = json.loads((DOCS / "_playground" / "package-lock.json").read_bytes())
    packages = [package for name, package in lock["packages"].items() if name]
    assert packages
    assert all("integrity" in package and "resolved" not in package for package in packages)
