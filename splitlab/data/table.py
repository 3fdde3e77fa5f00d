"""A file's samples and columns, before any column has a role."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from splitlab.data.grid import Grid, among, matches, spread, whole
from splitlab.data.numerals import MISSING_LABELS, WITH_COMMA
from splitlab.data.settings import Reading
from splitlab.engine import row_blocks

#: Digits that a number would not keep: leading zeros, or more than a float holds.
CODE = r"^(?:0\d+|-?\d{16,})$"


class Kind(IntEnum):
    NUMBER = 0
    EMPTY = 1
    #: Digits such as 007, which name something but can be used as numbers on request.
    CODE = 2
    BOOLEAN = 3
    TEXT = 4


@dataclass(frozen=True, eq=False)
class Table:
    """Every cell both as written and as a number. Columns are given by position."""

    name: str
    #: Unique and never empty, unlike `labels`, the names as written.
    names: tuple[str, ...] = field(repr=False)
    labels: tuple[str, ...] = field(repr=False)
    #: The labels with the line breaks and runs of spaces that they were written with, for export.
    headings: tuple[str, ...] = field(repr=False)
    grid: Grid = field(repr=False)
    #: NaN where a cell is missing or is no number.
    numbers: np.ndarray = field(repr=False)
    #: The cells of numeric columns that hold a word or a bound such as <0.01.
    unread: np.ndarray = field(repr=False)
    kinds: np.ndarray = field(repr=False)
    #: With every guess filled in.
    reading: Reading
    #: The sheets or MATLAB variables on offer.
    sheets: tuple[str, ...]
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def take(self, columns: Sequence[int]) -> pd.DataFrame:
        """Some columns' numbers. Neighbouring columns are not copied until they are written to."""
        if (np.diff(columns) == 1).all():
            return self._numbers_frame.iloc[:, columns[0] : columns[-1] + 1]
        names = [self.names[column] for column in columns]
        return pd.DataFrame(self.numbers.take(columns, axis=1), columns=names, copy=False)

    @cached_property
    def _numbers_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.numbers, columns=list(self.names), copy=False)

    def text(self, column: int) -> pd.Series:
        """A column exactly as typed, apart from spaces round its cells."""
        return pd.Series(self.grid[:, column].text(), dtype="str", name=self.names[column])

    def categories(self, column: int) -> pd.Series:
        """A column as labels, NaN where missing. Equal numbers get one label however they were typed."""
        numbers = self.numbers[:, column]
        cells = self.grid[:, column].text()
        if self.kinds[column] == Kind.BOOLEAN:
            cells = pa.array(np.where(numbers == 1, "True", "False"), mask=np.isnan(numbers))
        elif self.kinds[column] == Kind.NUMBER:
            cells = pc.if_else(self.unread[:, column], cells, Grid.from_numbers(numbers).text())
        missing = among(cells, (*MISSING_LABELS, *self.reading.missing))
        return pd.Series(cells, dtype="str", name=self.names[column]).mask(missing)

    def values(self, column: int) -> pd.Series:
        """A column as numbers if it is numeric, and otherwise as labels."""
        if self.kinds[column] in (Kind.NUMBER, Kind.EMPTY):
            return pd.Series(self.numbers[:, column], name=self.names[column])
        return self.categories(column)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """All cells, fit for export: a column is numeric only if that loses nothing, and else text."""
        return self.to_frame()

    def to_frame(self, as_text: Collection[int] = ()) -> pd.DataFrame:
        gaps = np.isnan(self.numbers)
        numeric = self.kinds == Kind.NUMBER
        numeric[list(as_text)] = False
        rows, columns = np.unravel_index(np.flatnonzero(gaps & numeric), gaps.shape)
        numeric[columns[~self.grid[rows, columns].blank()]] = False
        sample = spread(len(self), 20)
        integral = numeric & (whole(self.numbers[sample]) | gaps[sample]).all(axis=0)
        others = {}
        for column in np.flatnonzero(integral).tolist():
            numbers, absent = self.numbers[:, column], gaps[:, column]
            if matches(self.grid[:, column].typed(), CODE).any():
                numeric[column] = False
            elif (whole(numbers) | absent).all():
                integers = np.nan_to_num(numbers).astype(np.int64)
                others[column] = pd.arrays.IntegerArray(integers, absent.copy()) if absent.any() else integers
        for column in np.flatnonzero(~numeric).tolist():
            others[column] = self.text(column) if column in as_text else self._with_decimal_points(column)
        floats = np.setdiff1d(np.arange(len(self.names)), list(others))
        parts = [pd.DataFrame(self.numbers.take(floats, axis=1), columns=floats, copy=False), pd.DataFrame(others)]
        frame = pd.concat(parts, axis=1).sort_index(axis=1)
        return frame.set_axis(list(self.names), axis=1)

    def _with_decimal_points(self, column: int) -> pd.Series:
        """A column as text, with any decimal commas rewritten to match the numeric columns."""
        text = self.text(column)
        if self.kinds[column] != Kind.NUMBER or self.reading.decimal != ",":
            return text
        typed = matches(self.grid[:, column].typed(), WITH_COMMA)
        thousands = r"\.(?=\d{3}(?:\D|$))"
        return text.mask(typed, text.str.replace(thousands, "", regex=True).str.replace(",", "."))

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the names and values, whichever format and dialect they were saved in."""
        digest = hashlib.sha256(repr((len(self), self.names)).encode())
        # Adding zero turns -0.0 into 0.0, and NaN has many bit patterns.
        for rows in row_blocks(*self.numbers.shape):
            block = np.add(self.numbers[rows], 0.0, order="C")
            block[np.isnan(block)] = np.nan
            digest.update(block.data)
        unread = np.flatnonzero(self.unread)
        digest.update(unread.data)
        worded = np.isin(self.kinds, (Kind.TEXT, Kind.CODE))
        for cells in (self.grid[:, worded].text(), self.grid[np.unravel_index(unread, self.unread.shape)].text()):
            digest.update(pc.binary_length(cells).to_numpy())
            joined = pc.binary_join(pa.LargeListArray.from_arrays([0, len(cells)], cells), pa.scalar("", cells.type))
            digest.update(joined[0].as_buffer())
        return digest.hexdigest()
