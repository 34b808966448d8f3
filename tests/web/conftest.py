import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.hosting import PATIENCE, Server
from tests.web.pages import remember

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


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests, none of which may leave an error in its log."""
    server = Server(tmp_path_factory.mktemp("server"))
    server.start()
    yield server
    server.kill()
    assert all(line.startswith("Open http") for line in server.log.read_text().splitlines())


@pytest.fixture
def own_server(tmp_path):
    """Starts a server with other limits."""
    started = []

    def start(**settings):
        started.append(Server(tmp_path, **settings))
        started[-1].start()
        return started[-1]

    yield start
    for server in started:
        server.kill()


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
    return [browser.new_page(reduced_motion="reduce", has_touch=True) for _ in range(2)]


@pytest.fixture
def visit(server, windows):
    """Opens a page as a new person. A script error on any page fails the test."""
    opened, errors = [], []

    def note(error):
        errors.append(error)

    def visit(url=None, size=(800, 600), **remembered):
        opened.append(page := windows[len(opened)])
        page.on("pageerror", note)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        if not page.url.startswith(server.url):
            page.goto(f"{server.url}/cards/back.svg")
        page.evaluate("() => localStorage.clear()")
        remember(page, remembered)
        if url:
            page.goto(url)
        return page

    yield visit
    for page in opened:
        page.remove_listener("pageerror", note)
    assert errors == []
