"""Checks on groups, classes and forced rows."""

from typing import Any

import numpy as np

from splitlab.distances import Matrix, label_codes
from splitlab.engine import Groups
from splitlab.errors import SplitlabError
from splitlab.splitting.split import Constraints


def as_groups(groups: Any, X: Matrix) -> Groups:
    """Groups from a label for each row, or every row alone for None."""
    return coded_groups(None if groups is None else label_codes(groups, X, "groups")[0], len(X))


def coded_groups(codes: np.ndarray | None, count: int) -> Groups:
    """The same from codes that are already checked."""
    return Groups.singletons(count) if codes is None else Groups.from_codes(codes)


def checked_constraints(X: Matrix, groups: Any, stratify: Any, include: Any) -> tuple[Constraints, np.ndarray]:
    """The constraints as codes and positions, and the name of each class."""
    classes, names = (None, np.empty(0)) if stratify is None else label_codes(stratify, X, "stratify")
    if len(names) > max(len(X) / 2, 10):
        raise SplitlabError(
            f"stratify has {len(names):,} different values in {len(X):,} rows, so they are no classes. "
            "Stratify by a class column, or use the sorted-target strategy for a measured one."
        )
    codes = None if groups is None else label_codes(groups, X, "groups")[0]
    return Constraints(codes, classes, None if include is None else _positions(include, len(X))), names


def _positions(include: Any, count: int) -> np.ndarray:
    rows = np.atleast_1d(np.asarray(sorted(include) if isinstance(include, set | frozenset) else include))
    if rows.dtype == bool and rows.shape == (count,):
        return np.flatnonzero(rows)
    if rows.size and (rows.ndim != 1 or rows.dtype.kind not in "iu"):
        raise SplitlabError(
            f"include must be row positions counted from 0, or True and False for each of the {count:,} rows, "
            f"but begins with {rows.ravel()[:1].tolist()[0]!r}."
        )
    rows = rows.astype(np.int64)
    if (outside := (rows < 0) | (rows >= count)).any():
        raise SplitlabError(f"include has row {rows[outside][0]}, but positions run from 0 to {count - 1:,}.")
    return rows[np.sort(np.unique(rows, return_index=True)[1])]


def check_within_classes(X: Matrix, groups: Groups, classes: np.ndarray, names: np.ndarray, unit: str) -> None:
    """Refuse a group that spans classes, since it can be neither split nor counted in one class."""
    leaders = groups.members[groups.starts[:-1]][groups.codes]
    if (mixed := classes != classes[leaders]).any():
        row = int(mixed.argmax())
        leader = int(leaders[row])
        remedy = "a smaller radius" if unit == "cluster" else "groups that each lie within one class"
        raise SplitlabError(
            f"A {unit} spans classes: {X.row(leader)} is '{names[classes[leader]]}' and {X.row(row)} is "
            f"'{names[classes[row]]}', yet they must stay together. Do not stratify, or use {remedy}."
        )
