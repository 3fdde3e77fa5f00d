"""Checks on y and on other columns that label the rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from splitlab.distances.matrix import Matrix, as_cells, as_matrix, is_number
from splitlab.errors import SplitlabError

_FEW_CLASSES = 10
_NUMERAL = re.compile(r"\s*[+-]?(?=[.,]?\d)\d*(?:[.,](?P<decimals>\d*[1-9])?0*)?(?:[eE][+-]?\d+)?\s*")


@dataclass(frozen=True, eq=False)
class Target:
    """A checked y. Class labels are stored as one column of codes into `classes`."""

    matrix: Matrix
    classes: np.ndarray | None = None


def as_target(y: Any, X: Matrix) -> Target:
    """Check y against X. Text, booleans and pandas categories are class labels; numbers are measurements."""
    cells = rows_like(y, X, "y")
    kinds = y.dtypes.tolist() if hasattr(y, "columns") else [getattr(y, "dtype", None)]
    categorical = str(kinds[0]) in ("category", "boolean")
    if cells.shape[1] == 1 and (categorical or cells.dtype.kind == "b" or _all_text(cells[:, 0])):
        codes, classes = label_codes(cells, X, "y")
        if not categorical:
            _check_not_measurements(codes, classes, X)
        return Target(as_matrix(codes, "y", X.ids), classes)
    return Target(as_matrix(y, "y", X.ids))


def rows_like(column: Any, X: Matrix, name: str) -> np.ndarray:
    """The cells of something that must have one row for each row of X. Rows are matched by position."""
    cells = as_cells(column, name)
    if len(cells) != len(X):
        raise SplitlabError(f"{name} has {len(cells):,} rows but X has {len(X):,}. Give one for each row of X.")
    return cells


def label_codes(labels: Sequence[Any] | Any, X: Matrix, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Codes from 0, in order of first appearance, and the label of each. Several columns act as one label."""
    import pandas as pd

    cells = rows_like(labels, X, name)
    if (missing := pd.isna(cells).any(axis=1)).any():
        raise SplitlabError(f"{name} has a missing value at {X.row(int(missing.argmax()))}. Label or remove that row.")
    flat = cells[:, 0] if cells.shape[1] == 1 else np.fromiter(map(tuple, cells.tolist()), object, len(cells))
    codes, distinct = pd.factorize(flat)
    return codes.astype(np.int64), np.asarray(distinct)


def _check_not_measurements(codes: np.ndarray, classes: np.ndarray, X: Matrix) -> None:
    """One cell such as "n.d." makes pandas read a whole column as text, which must not pass for classes."""
    if len(classes) <= _FEW_CLASSES:
        return
    spelled = [_NUMERAL.fullmatch(str(label)) for label in classes]
    numerals, decimals = sum(map(bool, spelled)), sum(bool(match and match["decimals"]) for match in spelled)
    if decimals > len(classes) / 2 or numerals > max(len(classes), len(codes)) / 2:
        code = spelled.index(None) if None in spelled else 0
        place = X.row(int((codes == code).argmax()))
        raise SplitlabError(
            f"y looks like measurements, but has text ({str(classes[code])!r}) at {place}. "
            f"Convert it to numbers; or, if these are {len(classes):,} classes, pass it as a pandas category."
        )


def _all_text(cells: np.ndarray) -> bool:
    if cells.dtype.kind != "O":
        return cells.dtype.kind in "US"
    measured = (is_number(cell) and cell == cell and not isinstance(cell, bool | np.bool_) for cell in cells)
    return not any(measured)
