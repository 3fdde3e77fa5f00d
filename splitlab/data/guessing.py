"""Guesses what a table's columns are for."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitlab.data import vocabulary
from splitlab.data.axis import SPECTRAL_WORDS, Run, is_counter, is_monotone, look_like_spectra, runs
from splitlab.data.grid import matches, spread, whole
from splitlab.data.table import Kind, Table

SHORTEST_FINGERPRINT = 16
_SHORTEST_WAVELENGTH = 180
_QUANTITY = r"^[-+~≈]?\d+[.,]\d+ ?[^\d._-]|^[-+]?\d+ ?(?:±|\+/-|[kmµμn]?(?:g|m|[lL]|M)$|pp[mb]$|°)"
_MOST_REPLICATES = 12
_DATE_OR_TIME = (
    r"^(?:\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}|\d{4}[-/.]\d{1,2}[-/.]\d|\d{1,2}:\d\d"
    r"|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4}$|[A-Za-z]{3,9} \d{1,2}, \d{4})"
)


def is_binary(numbers: np.ndarray) -> bool:
    """Whether every number present is 0 or 1. The first rows usually settle it."""
    return all(((part == 0) | (part == 1) | np.isnan(part)).all() for part in (numbers[:5], numbers))


@dataclass(frozen=True, eq=False)
class Block:
    """The columns of a spectrum, or the bits of a fingerprint, which have no wavelengths."""

    columns: np.ndarray
    wavelengths: np.ndarray | None


def _continued(first: Block, second: Block) -> Block | None:
    if first.wavelengths is None or second.wavelengths is None or second.columns[0] - first.columns[-1] > 4:
        return None
    wavelengths = np.r_[first.wavelengths, second.wavelengths]
    return Block(np.r_[first.columns, second.columns], wavelengths) if is_monotone(wavelengths, 1) else None


def _merely_numbered(values: np.ndarray, affixes: str) -> bool:
    """Whether the names may be x1, x2, x5, or years, so that only the values can show a spectrum."""
    if SPECTRAL_WORDS.search(affixes) or not whole(values).all():
        return False
    counting = np.median(np.abs(np.diff(values))) == 1
    years = counting and values.min() >= 1900 and values.max() <= 2050
    return bool(years or (values.min() < _SHORTEST_WAVELENGTH and (counting or affixes)))


class Guesses:
    """The likely roles of a table's columns, each worked out when first asked for."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def block(self) -> Block | None:
        table = self.table
        if not any(table.labels):
            numeric = np.flatnonzero(table.kinds == Kind.NUMBER)
            numeric = numeric[1:] if len(numeric) and is_counter(table.numbers[:, numeric[0]]) else numeric
            smooth = len(numeric) >= 50 and look_like_spectra(self._sample[:, numeric])
            return Block(numeric, np.arange(1.0, len(numeric) + 1)) if smooth else None
        return next(iter(self._named_blocks), None)

    @cached_property
    def _named_blocks(self) -> list[Block]:
        """Longest first. A spectrum goes on after an odd column in its midst."""
        blocks: list[Block] = []
        affixes = None
        for run in self._runs:
            if (block := self._as_block(run)) is None:
                continue
            if affixes == run.affixes and (joined := _continued(blocks[-1], block)):
                blocks[-1] = joined
            else:
                blocks.append(block)
            affixes = run.affixes
        return sorted(blocks, key=lambda block: -len(block.columns))

    @property
    def other_blocks(self) -> list[Block]:
        return self._named_blocks[1:]

    @cached_property
    def _runs(self) -> list[Run]:
        return list(runs(self.table.labels, self.table.reading.decimal))

    @cached_property
    def _sample(self) -> np.ndarray:
        return self.table.numbers[spread(len(self.table), 100)]

    def _as_block(self, run: Run) -> Block | None:
        numeric = self.table.kinds[run.columns] != Kind.TEXT
        columns, values = run.columns[numeric], run.values[numeric]
        if numeric.mean() < 0.9 or (self.table.kinds[columns] == Kind.EMPTY).all():
            return None
        sample = self._sample[:, columns]
        # Long lists of descriptors hold numbered families, such as MPC2 to MPC12, that are only a part of X.
        loose = (self.table.kinds == Kind.NUMBER).sum() - sum(len(other.values) for other in self._runs)
        dominant = len(columns) > loose
        if is_binary(sample) and is_binary(self.table.numbers[:, columns]):
            one_hot = (np.nansum(sample, axis=1) <= 1).all()
            long = len(columns) >= SHORTEST_FINGERPRINT and not one_hot
            named_so = re.search("(?i)bit|fp|maccs|morgan", run.affixes)
            return Block(columns, None) if dominant and (named_so or long) else None
        if _merely_numbered(values, run.affixes) and not (dominant and look_like_spectra(sample)):
            return None
        return Block(columns, values)

    @cached_property
    def outside(self) -> list[int]:
        """The columns that are not in the block."""
        every = np.arange(len(self.table.names))
        return (every if self.block is None else np.setdiff1d(every, self.block.columns)).tolist()

    @cached_property
    def bookkeeping(self) -> dict[int, str]:
        """Numeric columns that measure nothing, each with what it holds instead."""
        reasons = {column: self._bookkeeping(column) for column in self.outside}
        return {column: reason for column, reason in reasons.items() if reason}

    def _bookkeeping(self, column: int) -> str | None:
        table = self.table
        label, kind, sample = table.labels[column], table.kinds[column], self._sample[:, column]
        if kind != Kind.NUMBER:
            return "codes" if kind == Kind.CODE else None
        serial_days = not ((sample < 30_000) | (sample > 60_000)).any()  # as spreadsheets count 1982 to 2064
        if vocabulary.is_date_name(label) or (serial_days and vocabulary.could_name_a_date(label)):
            return "dates"
        integers = (whole(sample) | np.isnan(sample)).all()
        numbers = table.numbers[:, column]
        if vocabulary.could_name_a_quantity(label):
            leads = column == 0 and label != "NO"
            if not leads and not (integers and (np.diff(sample) >= 0).all()):
                return None
        dotted = vocabulary.words_of(label) in ("id", "sample id") or (column == 0 and "sample" in label.lower())
        if vocabulary.is_id_name(label) and (integers or dotted):  # 3.1 and 3.2 may be replicates of sample 3
            return "IDs"
        if not integers or vocabulary.is_target_name(label):
            return None
        if not label and column == 0 and any(table.labels):
            return "row numbers"  # which repeat where tables were stacked
        if label and vocabulary.is_row_number_name(label) and len(np.unique(numbers)) == len(numbers):
            return "row numbers"
        # Row numbers that were saved, read and saved again stand next to the new ones.
        if column == 1 and not table.labels[0] and len(table) > 3 and is_counter(numbers):
            return "row numbers"
        at_edge = column in (0, len(table.names) - 1) and len(table.names) > 2 and len(table) >= 10
        return "row numbers" if at_edge and is_counter(numbers) else None

    def is_date(self, column: int) -> bool:
        cells = self.table.grid[spread(len(self.table), 20), column].text()
        return self.bookkeeping.get(column) == "dates" or matches(cells, _DATE_OR_TIME).mean() > 0.5

    def is_quantity(self, column: int) -> bool:
        """Whether a text column holds measurements such as "12.5 mg" or "3 ± 1"."""
        return bool(matches(self.table.grid[spread(len(self.table), 20), column].text(), _QUANTITY).mean() > 0.5)

    @cached_property
    def id(self) -> int | None:
        """A column named like an ID, or else text that is mostly distinct, or else row numbers."""
        table = self.table
        text = [column for column in self.outside if table.kinds[column] in (Kind.TEXT, Kind.CODE)]
        candidates = sorted({*text, *self.bookkeeping})[:50]
        by_name = [column for column in candidates if vocabulary.is_id_name(table.labels[column])]
        shares = {column: self._distinct_share(column) for column in by_name}
        fitting = [column for column in by_name if shares[column] >= max(1 / _MOST_REPLICATES, 2 / len(table))]
        if fitting:
            # A column about the sample beats "batch ID"; after that, the most distinct one.
            return max(fitting, key=lambda column: ("sample" in table.labels[column].lower(), shares[column]))
        for column in text[:50]:
            label = table.labels[column]
            others = (vocabulary.is_target_name, vocabulary.is_smiles_name, vocabulary.is_category_name)
            if any(is_named_so(label) for is_named_so in others) or self.is_date(column) or self.is_quantity(column):
                continue
            # A first column may well name pairs of replicates.
            enough = 0.45 if column == 0 and len(table) >= 20 else 0.7
            if self._distinct_share(column) > enough and self._is_complete(column):
                return column
        return next((column for column, held in self.bookkeeping.items() if held == "row numbers"), None)

    def _distinct_share(self, column: int) -> float:
        cells = self.table.grid[:5000, column].text()
        return len(cells.unique()) / len(cells)

    def _is_complete(self, column: int) -> bool:
        return bool(self.table.grid[:5000, column].blank().mean() < 0.05)

    @cached_property
    def measurements(self) -> list[int]:
        """The numeric columns outside the block, without IDs, row numbers and dates."""
        kinds = self.table.kinds
        return [column for column in self.outside if kinds[column] == Kind.NUMBER and column not in self.bookkeeping]

    @cached_property
    def smiles(self) -> list[int]:
        text = [column for column in self.outside if self.table.kinds[column] == Kind.TEXT]
        return [column for column in text if vocabulary.is_smiles_name(self.table.labels[column])]

    @cached_property
    def named_target(self) -> int | None:
        """A column named target or response, or y unless it is one of the coordinates x, y and z."""
        words = {column: vocabulary.words_of(self.table.labels[column]) for column in self.outside}
        found = [column for column, word in words.items() if vocabulary.is_target_name(word)]
        found = [column for column in found if self.table.kinds[column] != Kind.EMPTY]
        if {"x", "z"} <= set(words.values()):
            found = [column for column in found if words[column] != "y"]
        return min(found, key=lambda column: words[column] == "y", default=None)
