"""These tests build the manual and load Python in a browser, so plain ``pytest`` leaves them out.

Run them with ``pytest tests/playground``.
"""

import functools
import os
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.conftest import browser  # noqa: F401

DOCS = Path(__file__).parents[2] / "docs"
PATIENCE_MILLISECONDS = 120_000


def build(source, folder, *flags, **environment):
    command = [sys.executable, "-m", "sphinx", *flags, "-q", source, folder]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def manual():
    """The usual build, brought up to date."""
    built = build(DOCS, DOCS / "_build" / "html")
    assert (built / "_static" / "playground").exists(), "The playground needs npm on the PATH."
    return built


@pytest.fixture(scope="session")
def site(manual):
    """The manual as static files, under a path as on GitHub Pages."""
    handler = functools.partial(QuietHandler, directory=manual.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{manual.name}/"
        server.shutdown()


@pytest.fixture
def read(browser, site):  # noqa: F811
    """Opens a page of the manual. A script error, or a request to another host, fails the test."""
    contexts, requests, errors = [], [], []
    expect.set_options(timeout=PATIENCE_MILLISECONDS)

    def read(path, **settings):
        contexts.append(browser.new_context(reduced_motion="reduce", **settings))
        contexts[-1].set_default_timeout(PATIENCE_MILLISECONDS)
        contexts[-1].on("request", lambda request: requests.append(request.url))
        contexts[-1].on("weberror", lambda raised: errors.append(raised.error))
        page = contexts[-1].new_page()
        page.goto(site + path)
        return page

    read.requests = requests
    yield read
    for context in contexts:
        context.close()
    assert errors == []
    assert [url for url in requests if not url.startswith((site, "data:"))] == []
