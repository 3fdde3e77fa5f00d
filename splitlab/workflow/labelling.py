"""The input table with results added as columns."""

from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from splitlab.data import Dataset, Usable
from splitlab.data.table import Kind
from splitlab.workflow.spreadsheets import MOSTLY_NUMBERS


def per_row(usable: Usable, values: np.ndarray) -> Any:
    """A value for each sample becomes one for each row of the table.

    A row that was set aside gets "excluded" among words, and is empty among numbers; so is a count of 0.
    """
    spread, aside = values[usable.sample_of_row], usable.sample_of_row < 0
    if values.dtype.kind == "O":
        return pd.array(np.where(aside, "excluded", spread), dtype="str")
    if values.dtype.kind == "b":
        return pd.arrays.BooleanArray(spread, aside)
    if values.dtype.kind == "f":
        return np.where(aside, np.nan, spread)
    return pd.arrays.IntegerArray(spread.astype(np.int64), aside | (spread == 0))


def labelled(data: Dataset, added: dict[str, Any]) -> pd.DataFrame:
    """The table with more columns. If it has a column of such a name, all the new ones get a number.

    Repeated and empty names are given back as they were written, unless a second file's columns stand beside them.
    """
    taken = {name.casefold() for name in data.table.columns}
    suffixes = ("" if number == 1 else f"_{number}" for number in count(1))
    suffix = next(suffix for suffix in suffixes if not any(name + suffix in taken for name in added))
    table = pd.concat([data.table, pd.DataFrame(added).add_suffix(suffix)], axis=1)
    numeric = np.flatnonzero((data.parsed.kinds == Kind.NUMBER) & (data.table.dtypes == "str").to_numpy())
    table.attrs[MOSTLY_NUMBERS] = tuple(int(column) for column in numeric if table.columns[column] != data.roles.id)
    if any(labels := data.parsed.headings) and not data.roles.join:
        table.columns = pd.Index([*labels, *table.columns[len(labels) :]])
    return table
