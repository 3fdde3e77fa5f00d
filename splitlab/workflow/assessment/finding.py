"""One piece of an assessment, as both the Evaluate page and the report show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from splitlab.data.wording import in_words
from splitlab.workflow.sections import Section


@dataclass(frozen=True, eq=False)
class Finding:
    """All text is plain.

    Attributes:
        claims: what was found in these data.
        notes: what limits the claims, or what is needed before there can be any.
        caption: how to read the figure.
        target: the target column that it is about, if it is about one.
    """

    title: str
    claims: Sequence[str] = ()
    notes: Sequence[str] = ()
    figure: go.Figure | None = None
    caption: str = ""
    table: pd.DataFrame | None = None
    target: str | None = None

    def section(self) -> Section:
        """The same for the report."""
        figures, tables = ([] if each is None else [each] for each in (self.figure, self.table))
        return Section(self.title, [*self.claims, *self.notes, self.caption], figures, tables)


def by_outcome(subject: str, outcomes: Mapping[str, str], order: Sequence[str]) -> str:
    """Sentences that say of which strategies each outcome holds, with the outcomes in this order."""
    groups = {outcome: [name for name, own in outcomes.items() if own == outcome] for outcome in order}
    clauses = [f"{outcome} for {in_words(names)}" for outcome, names in groups.items() if names]
    return f"{subject} {'. It '.join(clauses)}."
