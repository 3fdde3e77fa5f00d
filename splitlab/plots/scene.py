"""Where each row is drawn, and what hovering over it says."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from splitlab.diagnostics.projection import inside, thinned
from splitlab.plots.theme import plain

_LONGEST_LABEL = 60


def label(text: object) -> str:
    """A user's text, cut to fit an axis, legend or hover label."""
    line = " ".join(str(text).split())
    return plain(line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…")


@dataclass(frozen=True, eq=False)
class Scene:
    """Rows in a plane.

    Attributes:
        points: two coordinates for each row.
        titles: the two axes' titles.
        ids: each row's name; whole numbers are taken as row numbers.
        target, target_title: a number for each row, or a code into `classes`; NaN where unknown.
        class_axis: whether the second coordinate is such a code too.
    """

    points: np.ndarray
    titles: tuple[str, str]
    ids: np.ndarray | None = None
    target: np.ndarray | None = None
    target_title: str = "target"
    classes: tuple[str, ...] = ()
    class_axis: bool = False

    @cached_property
    def drawn(self) -> np.ndarray:
        """The rows that are drawn: all, unless there are too many."""
        return thinned(self.points)

    @cached_property
    def _names(self) -> np.ndarray | None:
        """What identifies each row in a hover label, unless its number is all there is."""
        named = self.ids is not None and self.ids.dtype.kind not in "iu"
        if not named and not self.classes:
            return None
        names = [label(name) for name in self.ids] if named else [f"Row {number}" for number in self._numbers]  # type: ignore[union-attr]
        if self.classes and self.target is not None:
            classes = [*map(label, self.classes), "unknown"]
            codes = np.nan_to_num(self.target, nan=-1).astype(int)
            names = [f"{name} · {classes[code]}" for name, code in zip(names, codes, strict=True)]
        return np.array(names)  # Plotly copies an array of objects one by one.

    @cached_property
    def _numbers(self) -> np.ndarray:
        numbered = self.ids is not None and self.ids.dtype.kind in "iu"
        return self.ids if numbered else np.arange(1, len(self.points) + 1)  # type: ignore[return-value]

    @cached_property
    def _compact(self) -> np.ndarray:
        """The points in half the bytes, where they are many and that moves none visibly."""
        if len(self.points) < 2000:
            return self.points
        spread = np.nanmax(self.points, axis=0) - np.nanmin(self.points, axis=0)
        size = np.nanmax(np.abs(self.points), axis=0)
        return self.points.astype(np.float32) if ((size < 100 * spread) & (size < 1e30)).all() else self.points

    def markers(self, rows: np.ndarray, webgl: bool, detail: str = "", numbers: Any = None) -> dict[str, Any]:
        """A scatter trace of these rows. In `detail`, the last hover line, "{}" stands for the row's number."""
        columns = [self._numbers[rows]]
        lines = ["<b>Row %{customdata[0]}</b>" if self._names is None else "<b>%{text}</b>"]
        shown = self.titles[: 1 if self.class_axis else 2]
        lines += [f"{label(title)}: %{{{axis}:.5~g}}" for axis, title in zip("xy", shown, strict=False)]
        if self.target is not None and not self.classes and self.target_title not in self.titles:
            lines.append(f"{label(self.target_title)}: %{{customdata[1]:.5~g}}")
            columns.append(self.target[rows])
        if numbers is not None:
            detail = detail.replace("{}", f"%{{customdata[{len(columns)}]:,}}")
            columns.append(numbers)
        trace = {
            "type": "scattergl" if webgl else "scatter",
            "mode": "markers",
            "x": self._compact[rows, 0],
            "y": self._compact[rows, 1],
            "customdata": np.column_stack(columns).astype(np.float32),
            "hovertemplate": "<br>".join(filter(None, [*lines, detail])) + "<extra></extra>",
        }
        return trace if self._names is None else trace | {"text": self._names[rows]}

    def enclosed(self, boxes: Sequence[Any], lassos: Sequence[Any]) -> np.ndarray:
        """The rows inside any of Plotly's selection outlines, each of which has lists "x" and "y"."""
        outlines = [np.column_stack([lasso["x"], lasso["y"]]) for lasso in lassos]
        outlines += [
            np.column_stack([np.take(box["x"], [0, 1, 1, 0]), np.take(box["y"], [0, 0, 1, 1])]) for box in boxes
        ]
        return np.flatnonzero(np.any([inside(self.points, outline) for outline in outlines], axis=0))

    def axis(self, index: int) -> dict[str, Any]:
        """The layout of the first or second axis."""
        layout: dict[str, Any] = {"title": {"text": label(self.titles[index])}}
        if index == 1 and self.class_axis:
            layout |= {"tickvals": list(range(len(self.classes))), "ticktext": [*map(label, self.classes)]}
        return layout
