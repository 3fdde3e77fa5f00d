"""A table whose columns have roles."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from splitlab.data import facts
from splitlab.data.columns import Finder
from splitlab.data.settings import SEPARATORS, Reading, Roles
from splitlab.data.table import Table
from splitlab.data.wording import counted, quoted

DatasetKind = Literal["table", "spectra", "fingerprints"]
_FEATURE_NOUNS = {"table": "feature", "spectra": "wavelength", "fingerprints": "fingerprint bit"}


@dataclass(frozen=True, eq=False)
class Samples:
    """Features, targets and names, with one row for each sample."""

    #: Floats, with NaN where a cell is missing.
    X: pd.DataFrame = field(repr=False)
    #: Floats, or text for classes; a DataFrame if there are several targets.
    y: pd.Series | pd.DataFrame | None = field(repr=False)
    #: Text; row numbers from 1 if there is no ID column.
    ids: pd.Series = field(repr=False)
    groups: pd.Series | None = field(repr=False)
    kind: DatasetKind
    #: For spectra, one for each column of X.
    wavelengths: np.ndarray | None = field(repr=False)
    notes: tuple[str, ...]

    @property
    def default_scaling(self) -> Literal["standard", "none"]:
        return "standard" if self.kind == "table" else "none"

    @property
    def default_metric(self) -> str:
        return "jaccard" if self.kind == "fingerprints" else "euclidean"


@dataclass(frozen=True, eq=False)
class Dataset(Samples):
    """Every row of a file, complete or not. `usable` picks those that a comparison can run on."""

    name: str
    #: With every guess filled in.
    roles: Roles
    parsed: Table = field(repr=False)

    @property
    def reading(self) -> Reading:
        return self.parsed.reading

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.parsed.sheets

    @property
    def digest(self) -> str:
        """Of the table's content. It does not depend on the roles."""
        return self.parsed.digest

    @cached_property
    def table(self) -> pd.DataFrame:
        """Every input row and column with its values unchanged, followed by any joined columns."""
        return self.parsed.to_frame([self.parsed.positions[self.roles.id]] if self.roles.id else [])

    def column(self, name: str) -> pd.Series:
        """Any column, as numbers or as text, with NaN where a cell is missing."""
        position = Finder(self.parsed).one(str(name))
        is_id = self.parsed.names[position] == self.roles.id
        return self.parsed.text(position) if is_id else self.parsed.values(position)

    @cached_property
    def summary(self) -> str:
        """What was read, in one line."""
        reading = self.reading
        separator = reading.separator if len(self.parsed.names) > 1 else None
        parts = [
            f"{counted(len(self.X), 'sample')}, {counted(self.X.shape[1], _FEATURE_NOUNS[self.kind])}",
            len(self.sheets) > 1 and f"from {quoted(reading.sheet)}",
            f"{SEPARATORS[separator]}s" if separator in SEPARATORS else separator and f"separated by {separator}",
            reading.decimal == "," and "decimal commas",
            reading.encoding and not reading.encoding.startswith("utf-8") and f"{reading.encoding} text",
            reading.transpose and "samples in columns",
            reading.header == 0 and "no header",
            (reading.header or 0) > 1 and f"names in line {reading.header}",
            reading.second_header and f"line {(reading.header or 0) + 1} taken as a second header",
            reading.footer and f"{counted(reading.footer, 'footer line')} skipped",
        ]
        return "; ".join(part for part in parts if isinstance(part, str) and part)

    @cached_property
    def candidates(self) -> facts.Candidates:
        return facts.candidates(self.parsed)

    @cached_property
    def counts(self) -> facts.Counts:
        return facts.counts(self.X.to_numpy())

    @cached_property
    def strays(self) -> tuple[facts.Stray, ...]:
        """Words among the numbers of the features and targets."""
        return facts.stray_words(self.parsed, self._columns_in_use)

    @cached_property
    def suspected_codes(self) -> tuple[facts.SuspectedCode, ...]:
        """Values in the features and targets that probably mean "missing", such as -999."""
        return facts.suspected_codes(self.parsed, self._columns_in_use)

    @property
    def _columns_in_use(self) -> list[int]:
        positions = self.parsed.positions
        return [positions[name] for name in (*(self.roles.target or ()), *self.X.columns) if name in positions]
