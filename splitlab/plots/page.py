"""Figures in an HTML file that works offline and contacts nothing."""

import html
import json
from functools import cache
from importlib.resources import files

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from splitlab.plots.theme import CONFIG

_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:"


@cache
def saving_script() -> str:
    """JavaScript that defines `splitlabSave(chart, format, filename)`."""
    return files("splitlab.plots").joinpath("saving.js").read_text(encoding="utf-8")


def figure_html(figure: go.Figure, name: str) -> str:
    """A figure for `offline_page`, with buttons that save it. `name` is a plain word, unique in the page."""
    chart = figure.to_html(full_html=False, include_plotlyjs=False, div_id=name, config=CONFIG | {"responsive": True})
    buttons = "".join(
        f"<button onclick='splitlabSave(document.getElementById({json.dumps(name)}), \"{kind}\", {json.dumps(name)})'>"
        f"{kind.upper()}</button>"
        for kind in ("svg", "png")
    )
    return f"<figure>{chart}<div class='save'>{buttons}</div></figure>"


def offline_page(title: str, body: str, style: str = "") -> str:
    """A whole HTML file round `body`, with Plotly inside it and a policy that forbids any request."""
    return (
        "<!doctype html><html lang='en'><head><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width, initial-scale=1'>"
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{html.escape(title)}</title><style>{style}</style>"
        f"<script>{get_plotlyjs()}</script><script>{saving_script()}</script></head><body>{body}</body></html>"
    )
