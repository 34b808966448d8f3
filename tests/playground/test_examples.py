"""The run buttons of the manual's examples."""

import doctest
import re

import pytest
from playwright.sync_api import expect

from tests.playground.conftest import DOCS

PAGES = ["index", "start", "president", "president-house", "king"]
PAGES += ["guides/house-rule", "guides/house-rule-king"]


def run(example, code=None):
    """Press Run, after typing any code, and return the output once it has ended."""
    start(example, code)
    expect(example.get_by_role("button", name="Run")).to_be_enabled()
    return example.locator(".output")


def start(example, code=None):
    if code is not None:
        if example.locator("textarea").is_hidden():
            example.get_by_role("button", name="Edit").click()
        example.locator("textarea").fill(code)
    example.get_by_role("button", name="Run").click()


@pytest.mark.parametrize("name", PAGES)
def test_every_example_gives_what_its_page_shows(read, name):
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, flags=re.MULTILINE | re.DOTALL)
    examples = read(f"{name}.html").locator(".runnable")
    assert examples.count() == len(blocks) > 0
    for block, example in zip(blocks, examples.all(), strict=True):
        output = run(example)
        errors = output.locator(".error").all_inner_texts()
        if "testing." in block:
            assert "cannot run in the browser" in errors[0]
            assert 'needs the "testing" extra' in errors[0]
            continue
        assert errors == [], block
        if shown := doctest.DocTestParser().get_examples(block):
            wanted = "".join(each.exc_msg or each.want for each in shown)
            got = "".join(output.locator(".text").all_text_contents())
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(wanted, got, flags), (block, got)


def test_edited_examples_run_and_an_endless_one_can_be_stopped(read):
    page = read("start.html")
    first, second = page.locator(".runnable").all()[:2]
    original = first.locator("textarea").input_value()
    assert not page.workers
    assert not any("pyodide" in url for url in read.requests)

    edited = (
        "from cardrules import president\nstate = president.new_game(president.Config(players=5))"
    )
    expect(run(first, edited).locator("img")).to_be_visible()
    assert any(url.endswith(".wasm") for url in read.requests), "The worker's requests are seen."
    expect(run(second, "len(state.hands)\nprint('<b>hi</b>')")).to_have_text("5\n<b>hi</b>")
    assert run(second, "state\nstate").locator("img").count() == 2
    expect(run(second, "x = 1\nx / 0")).to_contain_text(re.compile("line 2.*ZeroDivision", re.S))
    expect(run(second, "def (")).to_contain_text("SyntaxError")
    expect(run(second, "raise SystemExit(3)")).to_contain_text("SystemExit: 3")
    expect(run(second, "import numpy")).to_contain_text("the browser, which has no numpy")

    start(second, "while True:\n    print('again')")
    expect(second.locator(".output")).to_contain_text("Only the first 20,000 characters")
    second.get_by_role("button", name="Stop").click()
    expect(second.locator(".error")).to_have_text("Stopped.")
    expect(run(second, "len(state.hands)")).to_have_text("5")

    run(first, "1 / 0")
    expect(run(second, "6 * 7")).to_contain_text(re.compile("Example 1.*failed.*42", re.S))
    first.get_by_role("button", name="Reset").click()
    assert first.locator("textarea").input_value() == original


def test_a_failed_download_is_told_and_can_be_tried_again(read):
    page = read("start.html")
    example = page.locator(".runnable").first
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    expect(run(example, "6 * 7")).to_contain_text("404 for pyodide/pyodide.asm.wasm")
    page.context.unroute("**/*.wasm")
    expect(run(example)).to_have_text("42")
