"""Checks that turn what a user passes into a matrix of finite numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np

from splitlab.engine import first_twins, largest_magnitude, row_blocks
from splitlab.errors import SplitlabError

_LARGEST = 1e140  # Sums of squares of larger values overflow.


@dataclass(frozen=True, eq=False)
class Matrix:
    """Finite numbers, read-only and in the type they came in, with the words to point at a cell.

    Attributes:
        peak: the largest magnitude among the values.
        index, columns: a DataFrame's labels.
        ids: the names by which people know the rows; they replace positions in messages, and
            unnamed columns then count from 1.
    """

    values: np.ndarray
    name: str = "X"
    peak: float = 0.0
    index: Any = None
    columns: Any = None
    ids: Sequence[str] | np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def floats(self) -> np.ndarray:
        """The values as C-ordered float64."""
        if self.values.dtype == np.float64 and self.values.flags.c_contiguous and self.values.flags.aligned:
            return self.values
        floats = np.empty(self.values.shape)
        for block in row_blocks(*self.values.shape):
            floats[block] = self.values[block]
        floats.flags.writeable = False
        return floats

    @cached_property
    def twins(self) -> np.ndarray:
        """For each row, the lowest row with the same values."""
        return first_twins(self.values)

    def row(self, position: int) -> str:
        """How a message names a row."""
        if self.ids is not None:
            return f"sample '{self.ids[position]}'"
        label = position if self.index is None else self.index[position : position + 1].tolist()[0]
        return f"row {position}" if str(label) == str(position) else f"row {position} (index {label!r})"

    def cell(self, row: int, column: int) -> str:
        """How a message names a cell."""
        if self.columns is not None:
            return f"{self.row(row)}, column {self.columns[column : column + 1].tolist()[0]!r}"
        if self.values.shape[1] == 1 and self.name != "X":
            return self.row(row)
        return f"{self.row(row)}, column {column if self.ids is None else column + 1}"

    def first_where(self, test: Callable[[np.ndarray], np.ndarray]) -> tuple[int, int] | None:
        """The first cell, by rows, that `test` marks."""
        for block in row_blocks(*self.values.shape):
            if (marked := test(self.values[block])).any():
                row, column = np.argwhere(marked)[0]
                return block.start + int(row), int(column)
        return None


def as_matrix(data: Any, name: str = "X", ids: Sequence[str] | np.ndarray | None = None) -> Matrix:
    """Check an array, DataFrame, Series or list of rows. One dimension is read as one column."""
    if isinstance(data, Matrix):
        return data
    labels = {"index": data.index if hasattr(data, "iloc") else None, "columns": _columns(data), "ids": ids}
    values = as_cells(data, name)
    if values.dtype.kind not in "biuf":
        values = _numbers(Matrix(values, name, **labels))
    values = values.view()
    values.flags.writeable = False
    matrix = Matrix(values, name, largest_magnitude(values), **labels)
    if not matrix.peak <= _LARGEST:
        cell = matrix.first_where(lambda block: ~(np.abs(block.astype(float)) <= _LARGEST))
        assert cell is not None
        value, place = values[cell], matrix.cell(*cell)
        if np.isnan(value):
            raise SplitlabError(f"{name} has a missing value (NaN) at {place}. Remove that row or fill it in.")
        if np.isinf(value):
            raise SplitlabError(f"{name} has an infinite value ({value}) at {place}. Remove that row or correct it.")
        raise SplitlabError(f"{name} has {value:g} at {place}, too large to measure. Scale it below {_LARGEST:g}.")
    return matrix


def as_cells(data: Any, name: str) -> np.ndarray:
    """A two-dimensional array of whatever the data hold, without a copy where none is needed."""
    if hasattr(data, "toarray"):
        data = data.toarray()
    if np.ma.is_masked(data):
        data = np.where(data.mask, None, data.data)
    if hasattr(data, "iloc") and data.ndim == 2 and all(kind.kind in "biuf" for kind in set(data.dtypes)):
        mixed = len(set(data.dtypes)) > 1 or not all(isinstance(kind, np.dtype) for kind in set(data.dtypes))
        data = data.to_numpy(float, na_value=np.nan) if mixed else data.to_numpy()
    try:
        values = np.asarray(data)
    except ValueError:
        raise SplitlabError(f"The rows of {name} differ in length. Give every row the same columns.") from None
    if values.dtype.kind in "US" and not isinstance(data, np.ndarray):
        values = np.asarray(data, dtype=object)  # Keeps the numbers in a list that also holds text.
    if values.ndim not in (1, 2):
        found = f"has {values.ndim} dimensions" if values.ndim else f"is {type(data).__name__}, not a table"
        raise SplitlabError(f"{name} {found}. Pass an array or DataFrame with one row for each sample.")
    if values.ndim == 2 and len(values) and not values.shape[1]:
        raise SplitlabError(f"{name} has no columns. Choose at least one.")
    return values if values.ndim == 2 else values[:, None]


def is_number(cell: Any) -> bool:
    """Whether a cell of a mixed array holds a real number."""
    return isinstance(cell, Real | Decimal | np.bool_) and not isinstance(cell, np.timedelta64)


def whole_number(value: Any, name: str, least: int) -> int:
    """Check a count."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise SplitlabError(f"{name} must be a whole number of at least {least}, but is {value!r}.")
    return int(value)


def share(value: Any, name: str) -> float:
    """Check a number from 0 to 1."""
    if isinstance(value, bool) or not is_number(value) or not 0 <= value <= 1:
        raise SplitlabError(f"{name} must be a number from 0 to 1, but is {value!r}.")
    return float(value)


def _columns(data: Any) -> Any:
    if not hasattr(data, "iloc"):
        return None
    return data.columns if data.ndim == 2 else None if data.name is None else data.to_frame().columns


def _numbers(cells: Matrix) -> np.ndarray:
    import pandas as pd

    numbers = np.vectorize(is_number, otypes=[bool])
    if cell := cells.first_where(lambda block: ~(numbers(block) | pd.isna(block))):
        value = cells.values[cell]
        found = f"text ({str(value)!r})" if isinstance(value, str | bytes) else f"no real number ({value})"
        raise SplitlabError(
            f"{cells.name} has {found} at {cells.cell(*cell)}. Correct it, or leave out or encode that column."
        )
    return np.where(pd.isna(cells.values), np.nan, cells.values.astype(object)).astype(float)
