"""Spectra as lines: on their own, or coloured by cohort."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from splitlab.plots import theme
from splitlab.plots.comparison import one_legend
from splitlab.plots.grid import Grid, Outcome

MOST_SPECTRA = 120
_MOST_POINTS = 300


def drawn_spectra(spectra: np.ndarray) -> np.ndarray:
    """The rows to draw: all, or a sample with the highest and the lowest spectrum at several wavelengths."""
    if len(spectra) <= MOST_SPECTRA:
        return np.arange(len(spectra))
    probes = np.nan_to_num(spectra[:, np.linspace(0, spectra.shape[1] - 1, 8).astype(int)])
    sample = np.random.default_rng(0).choice(len(spectra), MOST_SPECTRA, replace=False)
    wanted = np.concatenate([probes.argmin(axis=0), probes.argmax(axis=0), sample])
    return np.sort(list(dict.fromkeys(wanted.tolist()))[:MOST_SPECTRA])


def spectra_figure(wavelengths: np.ndarray, spectra: np.ndarray, title: str) -> go.Figure:
    """The spectra in one panel."""
    trace = _lines(wavelengths, spectra[drawn_spectra(spectra)], theme.SELECTED, 0.6) | {"showlegend": False}
    layout = {"title": {"text": title, "font": {"size": 14}}, "height": 300}
    return theme.prechecked_figure([trace], layout | {"xaxis": _x_axis(wavelengths)})


def cohort_spectra_figure(
    wavelengths: np.ndarray, spectra: np.ndarray, outcomes: Sequence[Outcome], columns: int | None = None
) -> go.Figure:
    """A panel for each outcome, with the selected spectra drawn over the others."""
    grid, drawn, traces = Grid(outcomes, columns), drawn_spectra(spectra), []
    for place, outcome in enumerate(outcomes):
        if split := outcome.split:
            cohorts = {
                "Candidate": (split.test, theme.CANDIDATE, 0.55),
                "Validation": (split.validation, theme.VALIDATION, 0.5),
                "Selected": (split.train, theme.SELECTED, 0.75),
            }
            for name, (rows, colour, opacity) in cohorts.items():
                if len(rows := np.intersect1d(rows, drawn)):
                    lines = _lines(wavelengths, spectra[rows], colour, opacity)
                    traces.append(lines | grid.axes(place) | {"name": name, "meta": theme.plain(outcome.title)})
    layout = grid.layout(_x_axis(wavelengths), {"title": {"text": "Signal"}})
    return theme.prechecked_figure(one_legend(traces), layout)


def _x_axis(wavelengths: np.ndarray) -> dict[str, Any]:
    falling = wavelengths[0] > wavelengths[-1]
    return {
        "title": {"text": "Wavelength or wavenumber"},
        "autorange": "reversed" if falling else True,
        "tickformat": "~g",
    }


def _lines(wavelengths: np.ndarray, spectra: np.ndarray, colour: str, opacity: float) -> dict[str, Any]:
    """One trace for all the spectra. A long one keeps the lowest and highest point of each run, so no peak is lost."""
    count, width = spectra.shape
    columns = np.broadcast_to(np.arange(width), spectra.shape)
    if width > _MOST_POINTS:
        run = -(-2 * width // _MOST_POINTS)
        runs = np.pad(np.nan_to_num(spectra), [(0, 0), (0, -width % run)], mode="edge").reshape(count, -1, run)
        ends = np.sort(np.stack([runs.argmin(axis=2), runs.argmax(axis=2)], axis=2), axis=2)
        columns = np.minimum(ends + run * np.arange(runs.shape[1])[:, None], width - 1).reshape(count, -1)
    gap = np.full((count, 1), np.nan)
    x, y = np.hstack([wavelengths[columns], gap]), np.hstack([np.take_along_axis(spectra, columns, axis=1), gap])
    red, green, blue = bytes.fromhex(colour[1:])
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x.ravel().astype(np.float32),
        "y": y.ravel().astype(np.float32),
        "line": {"color": f"rgba({red},{green},{blue},{opacity})", "width": 0.8},
        "hoverinfo": "skip",
    }
