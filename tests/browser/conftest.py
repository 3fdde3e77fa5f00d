"""A real server and a real Chromium. Without a browser these tests skip, except in CI."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import settle

_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def served(command, log, **options):
    """Run a command whose last flag takes the port, and give its address once it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("w") as stream:
        server = subprocess.Popen([*command, str(port)], stdout=stream, stderr=subprocess.STDOUT, **options)
    try:
        deadline = time.monotonic() + 90
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, sync_playwright

    names = (os.environ.get("SPLITLAB_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        try:
            found = next(filter(None, map(shutil.which, names)), None)
            chromium = playwright.chromium.launch(executable_path=found, args=_FLAGS)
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
