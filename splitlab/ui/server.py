"""Starting the app from the command line."""

import socket
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import streamlit as st

from splitlab.data import Source
from splitlab.errors import SplitlabError
from splitlab.ui import state
from splitlab.ui.app import main

_LOOPBACK = ("127.0.0.1", "localhost")


def serve(source: Source | None, *, host: str, port: int | None, browser: bool) -> None:
    """Run the app until it is stopped. Every visitor starts with `source`, if there is one."""
    state.Session.opening_file = source
    config = dict(_flattened(tomllib.loads(_config_file().read_text(encoding="utf-8"))))
    config["server.address"] = host
    if host not in _LOOPBACK:
        config["server.allowedHosts"] = []  # Visitors may know this computer by any name.
    if port is not None:
        _check_free(host, port)
        config["server.port"] = port
    if not browser:
        config["server.headless"] = True
    st.App(main).run(config=config)


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise SplitlabError(
            f"Port {port} of {host} cannot be used: {str(error.strerror).partition(' (')[0].lower()}. "
            "Choose another with --port, or leave that out to take a free one."
        ) from None


def _config_file() -> Path:
    """The settings are inside the package once installed, and beside it in a checkout."""
    installed = Path(__file__).with_name("config.toml")
    return installed if installed.exists() else Path(__file__).parents[2] / ".streamlit" / "config.toml"


def _flattened(tables: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tables.items():
        yield from _flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]
