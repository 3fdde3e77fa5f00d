"""A part of the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


@dataclass(frozen=True)
class Section:
    """A title, then paragraphs, figures and tables. All text is plain; the report escapes it."""

    title: str
    paragraphs: Sequence[str] = ()
    figures: Sequence["go.Figure"] = ()
    tables: Sequence["pd.DataFrame"] = ()
