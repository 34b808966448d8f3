import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from examples.web_table import limits
from tests.web.hosting import PATIENCE
from tests.web.local import CLOCK, LocalServer

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
]
UNPAINTED = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [sheet];
}"""
"""A page is still laid out and clicked. Painting it, in software, would be most of the work."""


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("examples.web_table.room.time", CLOCK)
        server = LocalServer(tmp_path_factory.mktemp("server"))
        server.start()
        yield server
        server.kill()


@pytest.fixture
def limit(monkeypatch):
    """Changes some of the server's limits for one test."""

    def limit(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return limit


@pytest.fixture
def server(shared_server, limit, caplog):
    """A test that makes the server log a warning must read it, and clear the log."""
    limit(MESSAGES_A_SECOND=10_000)
    yield shared_server
    assert caplog.get_records("call") == []


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def windows(browser):
    """Two people's windows, which the tests share because a new one is slow to open."""
    pages = [browser.new_page(reduced_motion="reduce", has_touch=True) for _ in range(2)]
    for page in pages:
        page.add_init_script(UNPAINTED)
    return pages


@pytest.fixture
def visit(server, windows):
    """Opens a page as a new person. A script error on any page fails the test."""
    opened, errors = [], []

    def note(error):
        errors.append(error)

    def visit(url=None, size=(800, 600), **remembered):
        opened.append(page := windows[len(opened)])
        page.on("pageerror", note)
        if page.viewport_size != (wanted := {"width": size[0], "height": size[1]}):
            page.set_viewport_size(wanted)
        if not page.url.startswith(server.url):
            page.goto(f"{server.url}/cards/back.svg")
        page.evaluate(
            "(items) => void (localStorage.clear(), Object.assign(localStorage, items))", remembered
        )
        if url:
            page.goto(url)
        return page

    yield visit
    for page in opened:
        page.remove_listener("pageerror", note)
    assert errors == []
