"""Panels with linked axes in one figure."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from splitlab.plots.theme import plain
from splitlab.splitting import Split

_GAP_ACROSS = 0.025
_GAP_DOWN = 44  # Pixels, with room for a title.
_MARGINS = {"l": 60, "r": 12, "t": 62, "b": 48}


class Outcome(NamedTuple):
    """What a panel shows: a split, or else a sentence that says what is needed for one."""

    title: str
    split: Split | None
    problem: str = ""


class Grid:
    """The layout of a panel for each outcome."""

    def __init__(self, outcomes: Sequence[Outcome], columns: int | None = None) -> None:
        self.outcomes = outcomes
        count = len(outcomes)
        self.columns = min(columns or (2 if count == 4 else 3 if count <= 9 else 4), count)
        self.rows = -(-count // self.columns)

    @staticmethod
    def axes(place: int) -> dict[str, str]:
        """The keys that put a trace in a panel."""
        suffix = str(place + 1) if place else ""
        return {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}

    def layout(self, x_axis: dict[str, Any], y_axis: dict[str, Any]) -> dict[str, Any]:
        """Axes, titles and messages. Only the outer panels carry axis titles and numbers."""
        panel = 440 if self.rows == 1 else 262 if self.rows == 2 else 230
        inner = self.rows * panel + (self.rows - 1) * _GAP_DOWN
        width = (1 - (self.columns - 1) * _GAP_ACROSS) / self.columns
        drawn = [place for place, outcome in enumerate(self.outcomes) if outcome.split]
        layout: dict[str, Any] = {"height": inner + _MARGINS["t"] + _MARGINS["b"], "margin": _MARGINS}
        layout |= {"annotations": [], "legend": {"y": 1 + 26 / inner}}
        for place, outcome in enumerate(self.outcomes):
            row, column = divmod(place, self.columns)
            left, top = column * (width + _GAP_ACROSS), 1 - row * (panel + _GAP_DOWN) / inner
            right, bottom = min(left + width, 1), max(top - panel / inner, 0)
            if outcome.split is None:
                lines = textwrap.wrap(outcome.problem, 120 // max(self.columns, 3))[:10]
                message = "<br>".join([f"<b>{plain(outcome.title)}</b>", *map(plain, lines)])
                layout["annotations"].append(_text(message, left + 0.45 * width, top - 0.55 * panel / inner))
                continue
            title = f"<b>{plain(outcome.title)}</b>  ({len(outcome.split.train):,})"
            layout["annotations"].append(_text(title, left, top, xanchor="left", yanchor="bottom"))
            own, first = self.axes(place), self.axes(drawn[0])
            lowest = place + self.columns not in drawn
            leftmost = not column or place - 1 not in drawn
            sides = (
                ("xaxis", "yaxis", x_axis, [left, right], lowest),
                ("yaxis", "xaxis", y_axis, [bottom, top], leftmost),
            )
            for name, other, axis, domain, outer in sides:
                settings = axis | {"domain": domain, "anchor": own[other], "mirror": True}
                settings |= {} if outer else {"title": {"text": ""}, "showticklabels": False}
                settings |= {"showticklabels": True} if self.columns == 1 else {}
                layout[name + own[name][1:]] = settings | ({} if place == drawn[0] else {"matches": first[name]})
        if 0 not in drawn:
            layout |= {"xaxis": {"visible": False}, "yaxis": {"visible": False}}
        return layout


def _text(text: str, x: float, y: float, **anchors: str) -> dict[str, Any]:
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "middle"}
    return {"text": text, "showarrow": False, **place, **anchors}
