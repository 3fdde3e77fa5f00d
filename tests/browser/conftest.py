"""A real server and a real Chromium. Without a browser these tests skip, except in CI."""

import os
import sys
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import settle
from tests.browser.serving import launch, served


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(f"no Chromium; install it or set SPLITLAB_BROWSER ({error.message.splitlines()[0]})")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def app_url(browser, server_log):
    with served([sys.executable, "-m", "splitlab", "--no-browser", "--port"], server_log) as address:
        yield address


@pytest.fixture
def visit(browser, app_url, server_log):
    """Open a path as a new visitor. Afterwards, no page may have contacted another host, nor the server failed."""
    contexts, strangers, logged = [], [], len(server_log.read_text())

    def watch(url):
        if urlsplit(url).scheme in ("http", "https", "ws", "wss") and urlsplit(url).hostname != "127.0.0.1":
            strangers.append(url)

    def open_page(path="/", width=1440, height=900, **options):
        contexts.append(context := browser.new_context(viewport={"width": width, "height": height}, **options))
        context.set_default_timeout(60_000)
        context.on("request", lambda request: watch(request.url))
        page = context.new_page()
        page.on("websocket", lambda connection: watch(connection.url))
        page.goto(path if "://" in path else app_url + path)
        if not path.startswith("file:"):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert strangers == []
    assert "Traceback" not in server_log.read_text()[logged:]


@pytest.fixture
def page(visit):
    """A new visitor on the Compare page."""
    return visit()
