import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.hosting import PATIENCE, Server

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests, none of which may leave an error in its log."""
    server = Server(tmp_path_factory.mktemp("server"))
    server.start()
    yield server
    server.kill()
    assert server.log.read_text().splitlines()[1:] == []


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that a test may kill, or give other limits."""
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


@pytest.fixture
def visit(browser):
    """Opens a page as a new person. A script error on any page fails the test."""
    contexts, errors = [], []

    def visit(url, **settings):
        contexts.append(browser.new_context(reduced_motion="reduce", **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []
