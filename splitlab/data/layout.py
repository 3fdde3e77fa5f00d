"""Finds the header, the first sample and the footer among the non-empty lines of a sheet."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splitlab.data.axis import (
    SHORTEST_SPECTRUM,
    SPECTRAL_WORDS,
    is_counter,
    is_monotone,
    look_like_spectra,
    runs,
)
from splitlab.data.grid import Grid, spread, whole
from splitlab.data.numerals import Cell, read_numbers
from splitlab.data.vocabulary import is_id_name, is_time_name

_HEAD_ROWS = 300
_FOOT_ROWS = 30
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[-–:=]+|.*[%°‰/].*|units?|a\.?u\.?|pp[mbt]|abs|counts?|deg ?[cf]?|sec|min|hr?s?"
    r"|days?|years?|[kmµμunc]?(?:g|m[23²³]?|l|s|mol|pa|v|hz|j|w|bar)|cm-1|k"
    r"|rpm|psi|ntu|lbs?|kcal|float|int|numeric|continuous"
)
_TOTAL = re.compile(
    r"(?i)\W*(?:(?:grand |sub-?)?totals?|totale|sum|summe|suma|somme|gesamt|mean|average|avg"
    r"|mittelwert|moyenne|promedio|média|合计|合計|平均|итого)\W*"
)
_STATISTIC = re.compile(
    r"(?i)\W*(?:s\.?d|st(?:d|andard)?\.? ?(?:dev\w*|err\w*)?|min(?:imum)?|max(?:imum)?|median|count|n|r?sd|cv"
    r"|variance|range|sem?|standardabw\w*|stabw\w*|[eé]cart.type|desv\w+(?: \w+)?)\W*"
)
#: What R and pandas write above row numbers and one column of values.
_HEADERS_OF_A_LONE_COLUMN = (["x", ""], ["V1", ""], ["", "0"])
_COMMENT = re.compile(r"# \D|```")
_REMARK = re.compile(r"(?i)^(?:[#*(\[]\D|[-=]{3}|end\b|eof\b|>>>|(?:notes?|source|exported|generated)\b)")


@dataclass(frozen=True)
class Top:
    """Positions among the non-empty lines."""

    header: int | None
    second_header: bool
    first_sample: int


class Survey:
    """A look at some rows and columns of a grid, enough to tell its samples from its other lines."""

    def __init__(self, grid: Grid, decimal: str) -> None:
        height, width = grid.shape
        self.grid, self.decimal = grid, decimal
        self.head = min(height, _HEAD_ROWS)
        self.rows = np.unique(
            np.r_[: self.head, spread(height, 50), max(height - _FOOT_ROWS, 0) : height].astype(np.intp)
        )
        self.columns = np.unique(np.r_[: min(width, 30), spread(width, 50)].astype(np.intp))
        self.sample = grid[np.ix_(self.rows, self.columns)]
        self.values, kinds = read_numbers(self.sample, decimal)
        self.filled = ~self.sample.blank()
        self.is_number, self.is_word = (kinds == Cell.NUMBER) | (kinds == Cell.BOUND), kinds == Cell.WORD
        counts = self.filled.sum(axis=1)
        # The width of the row that holds the middle cell: neither many titles nor one long remark moves it.
        self.usual = int(np.median(np.repeat(counts, counts))) if counts.any() else 0
        self.wide = counts > self.usual / 2
        self.body = np.flatnonzero(self.wide)
        self.body = self.body[len(self.body) // 2 if len(self.body) < 8 else len(self.body) // 3 :]
        numbers, words = self.is_number[self.body].sum(axis=0), self.is_word[self.body].sum(axis=0)
        self.numeric = (numbers > 0) & (numbers >= words)
        self.numbers = self.is_number[:, self.numeric].sum(axis=1)
        self.words = self.is_word[:, self.numeric].sum(axis=1)

    def cells(self, row: int) -> list[str]:
        return self.sample[row].strings()

    def label(self, row: int) -> str:
        return next(filter(None, self.cells(row)), "")

    @cached_property
    def top(self) -> Top:
        first = next((row for row in range(self.head) if self._is_sample(row)), None)
        if first is None:
            header = next((row for row in range(self.head) if self.wide[row]), 0)
            return Top(header, False, header + 1)
        above = [row for row in range(first) if self._could_be_header(row)]
        if not above:
            while first and self._is_incomplete_sample(first - 1):
                first -= 1
            return Top(None, False, first)
        header = above[-1]
        if header - 1 in above and self._is_second_header(header):
            header -= 1
        second = self.has_second_header(header)
        return Top(header, second, header + 1 + second)

    def has_second_header(self, header: int) -> bool:
        return header + 2 < self.head and self._is_second_header(header + 1)

    def _is_sample(self, row: int) -> bool:
        if not self.wide[row] or self.numbers[row] <= self.words[row]:
            return False
        if _COMMENT.match(self.label(row)) or self.label(row).endswith((":", "=")):
            return False
        return not self._is_axis(row) and not self._is_preamble(row)

    def _is_preamble(self, row: int) -> bool:
        """Whether a line of names further down is wider than everything up to here, as after "Scans, 32"."""
        reach = self.filled[: row + 1].any(axis=0).sum()
        later = slice(row + 1, self.head - 1)
        names = (self.words[later] == self.numeric.sum()) & (self.filled[later].sum(axis=1) > reach)
        return bool(names.any())

    def _is_incomplete_sample(self, row: int) -> bool:
        return bool(self.numbers[row] and not self.words[row] and not self.is_word[row, ~self.numeric].any())

    def _could_be_header(self, row: int) -> bool:
        fills_gaps_above = row and self.words[row] > 1 and (self.is_word[row] & ~self.filled[row - 1]).any()
        merged = fills_gaps_above and self.wide[row - 1]
        if not self.wide[row] and not merged and self.words[row] < self.numeric.sum():
            return self.cells(row) in _HEADERS_OF_A_LONE_COLUMN
        if self._is_axis(row):
            return True
        if self.label(row).startswith("#") and self.filled[row].sum() < self.usual:
            return False
        words = [cell for cell, word in zip(self.cells(row), self.is_word[row] & self.numeric, strict=True) if word]
        if row and self.words[row - 1] >= max(len(words), 1) and self.filled[row - 1].sum() >= self.usual:
            # Under a full line of names, this may be a first sample that reads "failed" or "about 3".
            mostly_failed = len(words) > 1 and len(set(words)) == 1 and not self._has_units(row)
            if self.numbers[row] or mostly_failed or self._is_named_like_samples(row):
                return False
        return len(words) >= max(self.numbers[row], 1)

    def _is_named_like_samples(self, row: int) -> bool:
        """Whether the first cell differs from most of those below in its digits alone, as S1 does from S12."""
        own, *others = (re.sub(r"\d+", "0", name) for name in self.sample[np.r_[row, self.body[:9]], 0].strings())
        return bool(self.is_word[row, 0] and "0" in own and others.count(own) > len(others) / 2)

    def _has_units(self, row: int) -> bool:
        cells = [cell for cell, numeric in zip(self.cells(row), self.numeric, strict=True) if numeric and cell]
        return sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 2

    def _is_second_header(self, row: int) -> bool:
        if self.numbers[row] > self.words[row]:
            # Column numbers, or the name of a whole block, say less than the wavelengths under them.
            vague = len(set(self.cells(row - 1))) < len(self.columns) / 2 or self._counts_columns(row - 1)
            return self._is_axis(row) and not vague and self.filled[row - 1].sum() >= self.filled[row].sum() - 1
        if self.filled[row - 1].sum() < self.filled[row].sum():
            return False
        if (self.is_word[row] & self.numeric & ~self.filled[row - 1]).any():
            return False  # it names a column that the line above does not
        if self.numbers[row - 1] and not self._is_axis(row - 1):
            return False  # the line above is a title with a date or a count in it
        unlabelled = not self.filled[row, ~self.numeric].any()
        if not self.words[row]:  # dashes alone are units only where no sample is named beside them
            ruled = all(set(cell) <= set("-:=") for cell in self.cells(row))
            return self._has_units(row) and not self.numbers[row] and (unlabelled or ruled)
        names_text_columns = (~self.numeric & self.filled[row - 1]).any()
        return self._has_units(row) or bool(unlabelled and names_text_columns and not self.numbers[row])

    def _counts_columns(self, row: int) -> bool:
        cells = [cell for cell in self.grid[row, :12].strings() if cell.isascii() and cell.isdigit()]
        return is_counter(np.array(cells, float))

    def _is_axis(self, row: int) -> bool:
        """Whether a line of numbers names the columns: wavelengths, or 0, 1, 2."""
        present = ~np.isnan(self.values[row]) & self.numeric
        values, others = self.values[row, present], self.values[self.body[self.body > row]][:, present]
        others = others[np.isfinite(others).mean(axis=1) > 0.5] if len(values) else others
        if len(values) < 2 or not len(others):
            return False
        labelled = bool(self.words[row]) or is_id_name(self.cells(row)[0]) or not self.filled[row, 0]
        ranked = np.sort(np.nan_to_num(others, nan=0, posinf=0, neginf=0), axis=0)
        low, high = ranked[len(ranked) // 10], ranked[-1 - len(ranked) // 10]
        margin = np.maximum(5 * (high - low), np.abs(high) / 2)
        far = np.mean((values < low - margin) | (values > high + margin)) > 0.7
        remote = far and np.median(np.abs(values)) > 20 * np.abs(ranked).max()
        if row and self._is_full_header(row - 1):
            # A second line of wavelengths must be unmistakable, or an odd first sample would be lost.
            unlike = is_monotone(values, 1) and not any(is_monotone(other) for other in others[:20])
            long = len(values) >= SHORTEST_SPECTRUM and self._is_ordered(row, values)
            return bool(long and (remote or (unlike and (far or len(others) > 2))))
        if remote and len(others) > 2 and _are_round_names(values, others):
            return True
        if len(values) > 3 + 2 * values[0] and is_counter(values) and not any(map(is_counter, others)):
            return True
        if not self._is_ordered(row, values):
            return bool(labelled and far and len(set(values)) == len(values) > 2)
        if len(values) >= SHORTEST_SPECTRUM and np.mean([is_monotone(other) for other in others[:20]]) < 0.1:
            return True
        if is_counter(values) and (labelled or (len(values) > 2 - (values[0] == 0) and not whole(others).all())):
            return bool(labelled or not whole(others).all(axis=0).any())
        even = len(values) > 2 and _is_even(values) and not any(map(_is_even, others[:20]))
        if is_id_name(self.cells(row)[0]) or (even and len(values) > 3 and values.min() >= 100):
            return True
        # A first spectrum that is merely stronger than the others is no header.
        unlike = remote or even or not any(is_monotone(other) for other in others[:20])
        return bool(far and (labelled or (unlike and len(values) > 2 and len(others) > 1)))

    def _is_full_header(self, row: int) -> bool:
        named = self.words[row] or is_monotone(self.values[row, self.numeric][-SHORTEST_SPECTRUM:])
        return bool(named and self.filled[row].sum() >= self.usual - 1 and self.filled[row, self.numeric][1:].all())

    def _is_ordered(self, row: int, values: np.ndarray) -> bool:
        if is_monotone(values):
            return True
        # Names such as 998, 1.000, 1.002 are in order only when read as names.
        return any(len(run.values) == len(values) for run in runs(self.cells(row), self.decimal))

    def samples_are_columns(self, footer: int) -> bool:
        """Whether the first column is a wavelength axis, with a spectrum in each of the others."""
        top = self.top
        body = self.grid[top.first_sample : len(self.grid) - footer]
        if len(body) < 2 * SHORTEST_SPECTRUM or body.shape[1] < 3 or self.numeric[1:].mean() < 0.9:
            return False
        title = " ".join(self.cells(row)[0] for row in range(top.header or 0, top.first_sample))
        title = "" if top.header is None else title.strip()
        spectral = bool(SPECTRAL_WORDS.search(title)) and not is_id_name(title)
        if not spectral and is_time_name(title):
            return False
        first = body[:2000]
        axis = next(
            (run for run in runs(first[:, 0].strings(), self.decimal) if len(run.values) > 0.8 * len(first)), None
        )
        if axis is None:
            return False
        if top.header is not None and not spectral and self._is_axis(top.header):
            if not self._counts_columns(top.header) or title:
                return False
        elif not spectral and is_id_name(title) and (not _is_even(axis.values) or np.ptp(axis.values[:2]) == 1):
            return False  # the corner may name the samples beside it, but only if no serial numbers are below it
        spectra = read_numbers(first[axis.columns][:, 1:200], self.decimal)[0].T
        if spectral or SPECTRAL_WORDS.search(axis.affixes):
            return look_like_spectra(spectra) or _are_alike(spectra)
        plausible = not is_counter(axis.values) and 150 <= axis.values.max() <= 50_000
        stepped = top.header is not None and not title and _is_even(axis.values) and np.ptp(axis.values[:2]) != 1
        if plausible and stepped:  # an unnamed column that rises evenly is no row number
            return look_like_spectra(spectra) or _are_alike(spectra, 3)
        return plausible and look_like_spectra(spectra) and (_are_alike(spectra, 3) or not title)

    def first_wide_row(self) -> int:
        return int(np.argmax(self.filled.sum(axis=1) >= self.usual - 1 - self.usual // 10))

    def footer(self, first_sample: int, gaps: np.ndarray) -> int:
        """How many last lines are totals or remarks. `gaps` says which lines follow an empty one."""
        sure = 0
        for count, row in enumerate(range(len(self.rows))[:-_FOOT_ROWS:-1], 1):
            if self.rows[row] <= first_sample:
                break
            label = self.label(row)
            remark = self.filled[row].sum() <= max(self.usual // 2, 1) and self.usual > 1
            total = _TOTAL.fullmatch(label) or self._is_unnamed_total(row, first_sample)
            comment = _COMMENT.match(label) and not (self.wide[row] and self.numbers[row] == self.numeric.sum() > 1)
            if self._is_named_like_samples(row):
                break
            if total or comment or (remark and not self.numbers[row] and self._reads_as_remark(label)):
                sure = count
            elif _STATISTIC.fullmatch(label):  # SD or Max could name a sample, unless a total or a gap is near
                near = gaps[self.rows[row]] or (sure and sure == count - 1)
                sure = count if near and self.numbers[row] else sure
            elif not remark:
                break
            elif gaps[self.rows[row]] and self.is_word[row].any():
                sure = count
        return sure

    def _reads_as_remark(self, label: str) -> bool:
        """Unlike the name of a sample without values, a remark is wordier than the other names."""
        longest = np.median([len(self.label(row).split()) for row in self.body[:5]])
        return bool(_REMARK.search(label)) or len(label.split()) > longest + 2

    def _is_unnamed_total(self, row: int, first_sample: int) -> bool:
        present = np.flatnonzero(np.isfinite(self.values[row]))[:5]
        if self.filled[row, 0] or not self.filled[row - 1, 0] or self.rows[row] < first_sample + 3:
            return False
        above = read_numbers(self.grid[first_sample : self.rows[row], self.columns[present]], self.decimal)[0]
        known = np.isfinite(above)
        sums = np.where(known, above, 0).sum(axis=0)
        # A sample may well equal the mean of one or two columns.
        figures = [sums, sums / np.maximum(known.sum(axis=0), 1)] if len(present) > 2 and len(above) > 5 else [sums]
        return any(sums.any() and np.allclose(each, self.values[row, present], rtol=1e-4, atol=0) for each in figures)

    def second_table(self, rows: np.ndarray) -> int | None:
        """The first of `rows` with a different word in every numeric column that it reaches."""
        cells = self.grid[np.ix_(rows, self.columns[self.numeric])]
        kinds = read_numbers(cells, self.decimal)[1]
        worded = (kinds == Cell.WORD).sum(axis=1)
        for found in np.flatnonzero((worded > 1) & (kinds != Cell.NUMBER).all(axis=1)):
            if len(set(cells[found].strings()) - {""}) == worded[found]:
                return int(rows[found])
        return None


def _are_round_names(values: np.ndarray, others: np.ndarray) -> bool:
    """Whether distinct numbers are whole above columns of fractions, or step evenly within each block."""
    if len(set(values)) < len(values) or not np.isfinite(values).all():
        return False
    fractions = (~whole(others) & np.isfinite(others)).mean(axis=0) > 0.5
    steps = np.diff(values)
    stepped = len(steps) >= SHORTEST_SPECTRUM and np.isclose(steps[1:], steps[:-1], rtol=0.05).mean() > 0.6
    return bool(stepped or (whole(values).all() and fractions.all()))


def _is_even(values: np.ndarray) -> bool:
    steps = np.diff(np.where(np.isfinite(values), values, np.nan))
    return bool(np.allclose(steps, steps[0], rtol=0.001, atol=0))


def _are_alike(spectra: np.ndarray, factor: float = 30) -> bool:
    """Whether most rows are of one order of size, as samples are and unrelated quantities are not."""
    sizes = np.abs(np.nan_to_num(spectra, posinf=0, neginf=0)).mean(axis=1)
    low, high = np.quantile(sizes, [0.1, 0.9])
    return bool(high <= factor * low)
