"""A source becomes a `Table`."""

from collections import Counter

import numpy as np
import pandas as pd

from splitlab.data import limits
from splitlab.data.arrays import read_array, read_frame
from splitlab.data.decimals import guess_decimal
from splitlab.data.deferred import DeferredWords, read_all_numbers
from splitlab.data.formats import read_sheet
from splitlab.data.grid import Grid, column_counts, has_comma, matches, spread
from splitlab.data.numerals import Cell, read_numbers
from splitlab.data.settings import Reading
from splitlab.data.source import Source
from splitlab.data.table import CODE, Kind, Table
from splitlab.data.trimming import Body, trim
from splitlab.data.vocabulary import is_id_name
from splitlab.data.wording import named, quoted

_SAMPLE_CELLS = 20_000
_BOOLEAN = "(?i)^(?:true|false|wahr|falsch|vrai|faux)$"
_TRUE = "(?i)^[twv]"


def parse(source: Source | pd.DataFrame | np.ndarray, reading: Reading | None = None) -> Table:
    """Read a source's cells, guessing whatever `reading` leaves open."""
    reading = reading or Reading()
    if isinstance(source, Source):
        name, sheet = source.name, read_sheet(source.content, reading)
    else:
        name, sheet = "table", read_frame(source) if isinstance(source, pd.DataFrame) else read_array(source)
    body = trim(sheet, reading)
    limits.check_shape(*body.grid.shape)
    headings = body.labels or [""] * body.grid.shape[1]
    labels = [" ".join(heading.split()) for heading in headings]
    names, notes = unique_names(labels)
    numbers, cells, kinds, decimal = _read_columns(body, reading, sheet.settled.get("separator"))
    if len(sheet.sheets) > 1 and not reading.sheet:
        notes.append(f"Read {quoted(sheet.settled['sheet'])}, one of {named(sheet.sheets)}.")
    return Table(
        name=name,
        names=names,
        labels=tuple(labels),
        headings=tuple(headings),
        grid=body.grid,
        numbers=numbers,
        unread=cells >= Cell.BOUND.value,
        kinds=kinds,
        reading=reading.model_copy(update=sheet.settled | body.settled | {"decimal": decimal}),
        sheets=sheet.sheets,
        notes=(*sheet.notes, *body.notes, *notes, *_conventions(body.grid, kinds, decimal, names)),
    )


def unique_names(labels: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """Number the empty names and the repeats."""
    taken, seen = set(labels), Counter[str]()
    names, renamed = [], []
    for position, label in enumerate(labels, 1):
        name = base = label or f"column {position}"
        seen[label] += 1
        if not label or seen[label] > 1:
            copy = seen[label] if label else 2
            while name in taken:
                name, copy = f"{base} ({copy})", copy + 1
            taken.add(name)
            renamed += [name] if label else []
        names.append(name)
    return tuple(names), [f"Repeated column names became {named(renamed)}."] if renamed else []


def _sample_rows(grid: Grid) -> np.ndarray:
    return spread(len(grid), max(_SAMPLE_CELLS // grid.shape[1], 5))


def _read_columns(
    body: Body, reading: Reading, separator: str | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray, str]:
    """Every cell's number and kind, every column's kind, and the decimal mark."""
    grid, rows = body.grid, _sample_rows(body.grid)
    sampled = read_numbers(grid[rows], ".", reading.missing)[1]
    numeric = _mostly_numbers(sampled)
    # Only columns that a fair sample shows to hold words alone are spared a full reading.
    wordy = ((sampled == Cell.WORD).sum(axis=0) >= 50) & (sampled != Cell.NUMBER).all(axis=0)
    wordy &= ~matches(grid[rows].typed(), _BOOLEAN).reshape(sampled.shape).any(axis=0)
    voters = np.flatnonzero(numeric)[spread(int(numeric.sum()), _SAMPLE_CELLS // len(rows))]
    decimal = reading.decimal or guess_decimal(grid[np.ix_(rows, voters)], separator, lambda row: body.place(rows[row]))
    numbers, cells = read_all_numbers(grid, decimal or ".", reading.missing, wordy)
    numeric = _mostly_numbers(cells)
    if decimal is None and len(rows) < len(grid) and _has_comma(grid):
        decimal = guess_decimal(grid[:, numeric], separator, body.place)
        if decimal == ",":
            numbers, cells = read_all_numbers(grid, decimal, reading.missing, wordy)
    kinds = np.where(numeric, Kind.NUMBER, Kind.TEXT)
    kinds[column_counts(cells == Cell.MISSING.value) == len(cells)] = Kind.EMPTY
    coded = matches(grid[rows].typed(), CODE).reshape(sampled.shape).any(axis=0)
    kinds[numeric & coded & _all_whole(numbers[rows])] = Kind.CODE
    for column in np.flatnonzero(kinds == Kind.TEXT):
        if not wordy[column]:
            numbers[:, column] = np.nan
        if not wordy[column] and _read_booleans(grid[:, column], cells[:, column], numbers[:, column]):
            kinds[column] = Kind.BOOLEAN
        cells[:, column] = Cell.MISSING
    return numbers, cells, kinds, decimal or "."


def _has_comma(grid: Grid) -> bool:
    return grid.words.has_comma() if isinstance(grid.words, DeferredWords) else has_comma(grid.words)


def _all_whole(numbers: np.ndarray) -> np.ndarray:
    return ((numbers == np.round(numbers)) | np.isnan(numbers)).all(axis=0)


def _mostly_numbers(cells: np.ndarray) -> np.ndarray:
    words, missing = (column_counts(cells == kind.value) for kind in (Cell.WORD, Cell.MISSING))
    numbers = len(cells) - words - missing
    return (numbers > 0) & (numbers >= words)


def _read_booleans(column: Grid, cells: np.ndarray, numbers: np.ndarray) -> bool:
    """Fill in 1 and 0 if every word in the column is true or false."""
    present = np.flatnonzero(cells != Cell.MISSING)
    if not matches(column[present[:1]].typed(), _BOOLEAN).all():
        return False
    words = column[present].typed()
    if not matches(words, _BOOLEAN).all():
        return False
    numbers[present] = matches(words, _TRUE)
    return True


def _conventions(grid: Grid, kinds: np.ndarray, decimal: str, names: tuple[str, ...]) -> list[str]:
    """Notes on ways of writing numbers that a user might expect to be read otherwise."""
    other = "," if decimal == "." else r"\."
    numeric = np.flatnonzero(kinds == Kind.NUMBER)
    sample = grid[np.ix_(_sample_rows(grid), numeric)]
    cells, notes = sample.typed(), []
    for pattern, meaning in (
        (r"\d\s?%$", "a number of per cent, without dividing by 100"),
        (rf"^-?[1-9]\d{{0,2}}{other}\d{{3}}$", "a number of thousands"),
        (rf"^-?\d+{other}(?:\d{{1,2}}|\d{{4,}})$", "a decimal number, though others use another mark"),
        (r"^\(\d[\d.,]*\)$|^\d[\d.,]*-$", "a negative number"),
    ):
        for cell in np.flatnonzero(matches(cells, pattern)):
            if not is_id_name(column := names[numeric[cell % len(numeric)]]):  # IDs stay as typed
                notes.append(f"{quoted(cells[cell].as_py())} in {quoted(column)} is read as {meaning}.")
                break
    return notes
