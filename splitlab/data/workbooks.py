"""A sheet of an xlsx, xls or ods workbook becomes a grid."""

import io
import re
import zipfile
from dataclasses import replace

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from splitlab.data import limits
from splitlab.data.grid import Grid, matches, spread
from splitlab.data.numerals import NUMBER
from splitlab.data.settings import Reading
from splitlab.data.sheet import Sheet, find_sheet

_DIMENSION = re.compile(rb'<dimension ref="(?:[A-Z]+\d+:)?([A-Z]+)(\d+)"')
_NUMBERS_IN_A_TABLE = 30


def check_workbook_size(archive: zipfile.ZipFile) -> None:
    """A sheet is unpacked as a full rectangle, so one far-off cell could exhaust the memory."""
    for member in archive.namelist():
        if member.startswith("xl/worksheets/") and member.endswith(".xml"):
            with archive.open(member) as stream:
                corner = _DIMENSION.search(stream.read(4096))
            if corner:
                width = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
                limits.check_extent(int(corner[2]), width)


def read_workbook(content: bytes, reading: Reading) -> Sheet:
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    worksheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in worksheets)
    visible = [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    candidates = [find_sheet(reading.sheet, names)] if reading.sheet else visible or names
    # The first sheet with a real table wins, which passes over a cover sheet; else the one with most numbers.
    tried = []
    for name in candidates:
        grid = _grid(book.get_sheet_by_name(name, load_merged_cells=False))
        tried.append((_count_numbers(grid), Sheet(grid, {"sheet": name}, names)))
        if tried[-1][0][0] >= _NUMBERS_IN_A_TABLE:
            break
    return max(tried, key=lambda entry: entry[0])[1]


def _count_numbers(grid: Grid) -> tuple[int, int]:
    sample = grid[np.ix_(spread(grid.shape[0], 200), spread(grid.shape[1], 200))]
    return int(matches(sample.text(), NUMBER).sum()), len(grid)


def _grid(sheet: CalamineSheet) -> Grid:
    if sheet.end:
        limits.check_extent(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = sheet.to_python(skip_empty_area=False)
    numeric = (float, int)
    grid = Grid.from_rows([["" if type(cell) in numeric else str(cell) for cell in row] for row in rows])
    stored = np.array([[cell if type(cell) in numeric else np.nan for cell in row] for row in rows], float)
    return replace(grid, stored=stored.reshape(grid.shape))
