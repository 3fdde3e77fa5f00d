"""The influence plot: where the first picks lie among all the samples."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from splitlab.diagnostics import Outliers
from splitlab.diagnostics.sampling import at_most
from splitlab.plots.theme import CANDIDATE, EMPHASIS, SELECTED, figure, plain

MOST_OTHERS = 3_000
"""The most rows drawn behind the picks; half are the most extreme, and the rest are a sample."""


def outlier_figure(found: Outliers, picks: np.ndarray, first: int, ids: Sequence[str] | np.ndarray) -> go.Figure:
    """Q against T², with their limits. Extreme `picks` show their number, counted from `first`.

    Each point's `customdata` is its row. Where the components leave no residual, the row number takes Q's place.
    """
    excess, has_residual = found.excess, found.q_limit > 0
    height = found.q if has_residual else np.arange(1, len(excess) + 1)
    others = np.setdiff1d(np.arange(len(excess)), picks)
    others = others[np.argsort(-excess[others], kind="stable")]
    others = np.concatenate([others[: MOST_OTHERS // 2], at_most(others[MOST_OTHERS // 2 :], MOST_OTHERS // 2, 0)])
    extreme, numbers = excess[picks] > 1, np.arange(first, first + len(picks)).astype(str)

    def points(name: str, rows: np.ndarray, text: np.ndarray | None, **marker: object) -> go.Scatter:
        return go.Scatter(
            x=found.t2[rows],
            y=height[rows],
            name=name,
            mode="markers" if text is None else "markers+text",
            text=text,
            textposition="top center",
            textfont_size=11,
            marker=marker,
            customdata=rows.tolist(),
            hovertext=[plain(ids[row]) for row in rows],
            hovertemplate=f"%{{hovertext}}<br>T² %{{x:.3g}}{'<br>Q %{y:.3g}' * has_residual}<extra></extra>",
            unselected_marker_opacity=0.55,
            cliponaxis=False,
        )

    drawn = figure(
        [
            points("Other samples", others, None, color=CANDIDATE, size=5, opacity=0.7),
            points("Early picks", picks[~extreme], None, color=SELECTED, size=8),
            points("Extreme early picks", picks[extreme], numbers[extreme], color=EMPHASIS, size=11, symbol="diamond"),
        ],
        height=460,
        showlegend=True,
        xaxis={"title": "Hotelling's T²", "rangemode": "tozero"},
        yaxis={"title": "Q residual" if has_residual else "Sample, in the file's order", "rangemode": "tozero"},
    )
    limit = {"color": EMPHASIS, "dash": "dash", "width": 1}
    drawn.add_vline(found.t2_limit, line=limit)
    return drawn.add_hline(found.q_limit, line=limit) if has_residual else drawn
