"""The run buttons of the manual's examples."""

import doctest
import re

from playwright.sync_api import expect

from tests.playground.conftest import DOCS

PAGES = ["index", "start", "president", "president-house", "king"]
PAGES += ["guides/house-rule", "guides/house-rule-king"]
# Python is slow to start, so one page takes in the article of each other page in turn.
SHOW_ARTICLE = """async (url) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  for (const picture of page.querySelectorAll("article img")) picture.remove();
  document.querySelector("article").replaceWith(page.querySelector("article"));
  await import(`${document.querySelector("script[src*='examples.js']").src}#${url}`);
}"""
ONLY_THE_CORE = "Only Python, attrs and the core of cardrules are in the browser."
IMPORTS = [
    ("from cardrule import king", "Did you mean cardrules?"),
    ("import atrs", "Did you mean attrs?"),
    ("import radnom", "Did you mean random?"),
    ("import cardrules.presidnt.rules", "Did you mean president?"),
    ("from cardrules import solvr", "Did you mean solver?"),
    ("from cardrules.president.rules import Clse", "Did you mean Close?"),
    ("import cardrules.xyz", "Check the spelling."),
    ("import numpy", f"Check the spelling. {ONLY_THE_CORE}"),
    ("import tkinter", f"{ONLY_THE_CORE} Run this on your own computer."),
    ("from cardrules import fast", f"{ONLY_THE_CORE} Run this on your own computer."),
]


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


def test_every_example_gives_what_its_page_shows(read):
    page = read("start.html")
    for name in PAGES:
        own = read(f"{name}.html")
        expect(own.locator(".runnable [name=run]")).to_have_count(own.locator(".runnable").count())
        page.evaluate(SHOW_ARTICLE, own.url)
        own.close()
        check_examples(page, (DOCS / f"{name}.md").read_text(encoding="utf-8"))


def check_examples(page, text):
    blocks = re.findall(r"^```python\n(.*?)^```", text, flags=re.MULTILINE | re.DOTALL)
    examples = page.locator(".runnable, .not-runnable")
    assert examples.count() == len(blocks) > 0
    for block, example in zip(blocks, examples.all(), strict=True):
        if "testing." in block:
            expect(example).to_contain_text("needs the “testing” extra")
            assert example.get_by_role("button").count() == 0
            continue
        output = run(example)
        assert output.locator(".error").all_inner_texts() == [], block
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
    for code, advice in IMPORTS:
        assert run(second, code).inner_text().splitlines()[-1] == advice, code

    start(second, "while True:\n    print('again')")
    expect(second.locator(".output")).to_contain_text("Only the first 20,000 characters")
    second.get_by_role("button", name="Stop").click()
    expect(second.locator(".error")).to_have_text("Stopped.")
    expect(run(second, "len(state.hands)")).to_have_text("5")

    run(first, "1 / 0")
    expect(run(second, "6 * 7")).to_contain_text(re.compile("Example 1.*failed.*42", re.S))

    page.reload()
    expect(first.locator("textarea")).to_be_visible()
    expect(first.locator("textarea")).to_have_value("1 / 0")
    first.get_by_role("button", name="Reset").click()
    page.reload()
    expect(first.locator("textarea")).to_have_value(original)


def test_a_failed_download_is_told_and_can_be_tried_again(read):
    page = read("start.html")
    example = page.locator(".runnable").first
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    expect(run(example, "6 * 7")).to_contain_text("404 for pyodide/pyodide.asm.wasm")
    page.context.unroute("**/*.wasm")
    expect(run(example)).to_have_text("42")
