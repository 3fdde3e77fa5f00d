"""What every file format is read into."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from splitlab.data.grid import Grid
from splitlab.data.wording import named, quoted
from splitlab.errors import SplitlabError


@dataclass(frozen=True, eq=False)
class Sheet:
    """One row of `grid` for each line of the file, and what was learnt while reading it."""

    grid: Grid
    #: The fields of `Reading` that the format settled.
    settled: dict[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()
    #: For delimited text, how many cells each line had.
    widths: np.ndarray | None = None
    #: An array or a data frame: every row is a sample, even an empty one, and the names are known.
    structured: bool = False
    names: tuple[str, ...] | None = None
    notes: tuple[str, ...] = ()


def find_sheet(wanted: str, sheets: tuple[str, ...], noun: str = "sheet") -> str:
    """The sheet of that name, in any letter case, or else of that number counted from 1."""
    if wanted in sheets:
        return wanted
    for sheet in sheets:
        if sheet.strip().casefold() == wanted.strip().casefold():
            return sheet
    if wanted.isdecimal() and 1 <= int(wanted) <= len(sheets):
        return sheets[int(wanted) - 1]
    raise SplitlabError(f"There is no {noun} {quoted(wanted)}. Choose one of {named(sheets, 12)}.")
