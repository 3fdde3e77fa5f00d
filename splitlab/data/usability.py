"""Picks the rows and columns of a dataset that a comparison can run on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from splitlab.data.dataset import Dataset, Samples
from splitlab.data.wording import counted, named, numbered, quoted
from splitlab.errors import SplitlabError


@dataclass(frozen=True, eq=False)
class Usable(Samples):
    """The samples of a comparison, numbered from 0. X has gaps only if they are to be imputed."""

    #: For each sample, its (first) row of the table.
    rows: np.ndarray = field(repr=False)
    #: For each row of the table, its sample, or -1 if it was set aside.
    sample_of_row: np.ndarray = field(repr=False)


def usable(
    dataset: Dataset, *, needs_target: bool = False, impute: bool = False, exclude: Sequence[int] = ()
) -> Usable:
    """Set aside mostly empty columns, then incomplete rows, and average replicates if the roles ask for it.

    `exclude` holds rows of the table, counted from 0. With `impute`, only rows without any feature go.
    """
    values = dataset.X.to_numpy()
    gaps = ~np.isfinite(values)
    kept, notes = np.ones(len(values), bool), []

    def set_aside(unfit: np.ndarray, reason: str, remedy: str) -> None:
        rows = np.flatnonzero(kept & unfit)
        if len(rows) == kept.sum():
            raise SplitlabError(f"No sample is left once the rows {reason} are set aside. {remedy}")
        if len(rows):
            kept[rows] = False
            notes.append(f"Set aside {counted(len(rows), 'row')} {reason} ({numbered('row', rows + 1)}).")

    set_aside(_marked(exclude, len(values)), "excluded by choice", "Exclude fewer rows.")
    y = None if dataset.y is None else dataset.y.replace([np.inf, -np.inf], np.nan)
    if needs_target and y is not None:
        set_aside(pd.DataFrame(y).isna().any(axis=1).to_numpy(), "without a target", "Choose another target.")
    columns = np.ones(values.shape[1], bool)
    if gaps.any():
        set_aside(gaps.all(axis=1), "without any feature value", "Choose other features.")
        columns = gaps[kept].mean(axis=0) <= 0.5
        if not columns.any():
            raise SplitlabError("Every feature is missing in most rows. Choose other features, or fewer rows.")
        if not columns.all():
            empty = dataset.X.columns[~columns]
            notes.append(f"Set aside {counted(len(empty), 'mostly empty column')}: {named(empty)}.")
        gaps = gaps[:, columns]
        unfit = gaps.all(axis=1) if impute else gaps.any(axis=1)
        set_aside(unfit, "with missing values", "Fill the gaps with medians, or choose fewer features.")
        values, gaps = values[np.ix_(kept, columns)], gaps[kept]
        values[gaps] = np.nan
        if gaps.any():
            notes.append(f"Medians fill {counted(int(gaps.sum()), 'gap')}.")
    elif not kept.all():
        values = values[kept]
    rows = np.flatnonzero(kept)
    samples = Usable(
        X=pd.DataFrame(values, columns=dataset.X.columns[columns], copy=False),
        y=_take(y, rows),
        ids=_take(dataset.ids, rows),
        groups=_take(dataset.groups, rows),
        kind=dataset.kind,
        wavelengths=None if dataset.wavelengths is None else dataset.wavelengths[columns],
        notes=tuple(notes),
        rows=rows,
        sample_of_row=np.where(kept, np.cumsum(kept) - 1, -1),
    )
    return _averaged(samples) if dataset.roles.average else samples


def _marked(rows: Sequence[int], count: int) -> np.ndarray:
    marked = np.zeros(count, bool)
    for row in rows:
        if not 0 <= row < count:
            raise SplitlabError(f"Row {row + 1} cannot be excluded: the table has rows 1 to {count:,}.")
        marked[row] = True
    return marked


def _take(values: Any, rows: np.ndarray) -> Any:
    if values is None or len(rows) == len(values):
        return values
    return values.iloc[rows].reset_index(drop=True)


def _averaged(samples: Usable) -> Usable:
    """One sample for each group, or for each ID if there are no groups."""
    codes, names = pd.factorize(samples.ids if samples.groups is None else samples.groups)
    if len(names) == len(codes):
        return replace(samples, notes=(*samples.notes, "No rows share a group or an ID, so none are averaged."))
    X = samples.X.groupby(codes).mean().reset_index(drop=True)
    if samples.kind == "fingerprints" and (X % 1 > 0).any(axis=None):
        raise SplitlabError("Differing fingerprints cannot be averaged. Keep their groups together instead.")
    return replace(
        samples,
        X=X,
        y=None if samples.y is None else _averaged_target(samples.y, codes, names),
        ids=pd.Series(names, name=samples.ids.name),
        groups=None,
        notes=(*samples.notes, f"Averaged {len(codes):,} rows into {counted(len(names), 'sample')}."),
        rows=samples.rows[np.unique(codes, return_index=True)[1]],
        sample_of_row=np.where(samples.sample_of_row < 0, -1, codes[samples.sample_of_row]),
    )


def _averaged_target(y: pd.Series | pd.DataFrame, codes: np.ndarray, names: pd.Index) -> pd.Series | pd.DataFrame:
    grouped = y.groupby(codes)
    if isinstance(y, pd.DataFrame) or y.dtype.kind == "f":
        return grouped.mean().reset_index(drop=True)
    mixed = np.flatnonzero(grouped.nunique() > 1)
    if len(mixed):
        raise SplitlabError(
            f"The replicates of {quoted(names[mixed[0]])} differ in class, so they cannot be averaged. "
            "Correct the classes, or choose other groups."
        )
    return grouped.first().reset_index(drop=True)
