"""Starting a server and a browser."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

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
def served(command, log, environment=None, **options):
    """Run a command whose last flag takes the port, and give its address once it listens."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("w") as stream:
        server = subprocess.Popen(
            [*command, str(port)],
            stdout=stream,
            stderr=subprocess.STDOUT,
            env=os.environ | (environment or {}),
            **options,
        )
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


def launch(playwright):
    """Chromium from the PATH, from SPLITLAB_BROWSER, or else Playwright's own."""
    names = (os.environ.get("SPLITLAB_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None), args=_FLAGS)
