"""Tables as CSV and xlsx, with every value unchanged and all text kept as text."""

import codecs
import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from splitlab.engine import row_blocks
from splitlab.errors import SplitlabError

Format = Literal["csv", "xlsx"]

MOSTLY_NUMBERS = "mostly numbers"
"""In a table's `attrs`, the positions of columns that are text only because of cells such as <0.01."""

_PLAIN_NUMBER = re.compile(r"-?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,2})?", re.ASCII)
_FORMULA = r"^(?:[\t\r]|\s*[=@]|\s*[+-]\s*\S)"
_NUMBER = r"^\s*[+-](?:(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?%?|(?i:inf)|-+)\s*$"
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_575, 16_384, 32_767


def table_bytes(table: pd.DataFrame, kind: Format) -> bytes:
    """The table as a file for a spreadsheet program. CSV beyond ASCII starts with UTF-8's mark, for Excel."""
    if kind == "xlsx":
        return _xlsx(table)
    chunks = list(csv_chunks(table))
    return b"".join(chunks if all(chunk.isascii() for chunk in chunks) else [codecs.BOM_UTF8, *chunks])


def zipped(tables: Mapping[str, pd.DataFrame], kind: Format) -> bytes:
    """A zip archive with a file for each table."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, table in tables.items():
            archive.writestr(f"{name}.{kind}", table_bytes(table, kind))
    return buffer.getvalue()


def csv_chunks(table: pd.DataFrame) -> Iterator[bytes]:
    """UTF-8 CSV, piece by piece. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    yield ",".join(_csv_text(pa.array(table.columns.astype(str), pa.large_string())).to_pylist()).encode() + b"\n"
    floats = (table.dtypes == np.float64).to_numpy()
    edges = [0, *(np.flatnonzero(~floats[1:] | ~floats[:-1]) + 1), len(floats)]
    comma, newline, nothing = (pa.scalar(text, pa.large_string()) for text in (",", "\n", ""))
    for block in row_blocks(len(table), table.shape[1], 1 << 21):
        runs = (table.iloc[block, start:stop] for start, stop in pairwise(edges))
        lines = pc.binary_join_element_wise(*(_csv_cells(run, comma) for run in runs), comma)
        whole = pa.LargeListArray.from_arrays([0, len(lines)], pc.binary_join_element_wise(lines, newline, nothing))
        yield pc.binary_join(whole, nothing)[0].as_buffer().to_pybytes()


def _csv_cells(run: pd.DataFrame, comma: Any) -> Any:
    """One column, or a run of float columns, as a piece of each line."""
    if run.shape[1] > 1:
        cells = pa.array(run.to_numpy().ravel(), from_pandas=True).cast(pa.large_string()).fill_null("")
        return pc.binary_join(pa.LargeListArray.from_arrays(np.arange(len(run) + 1) * run.shape[1], cells), comma)
    values = pa.chunked_array([pa.array(run.iloc[:, 0], from_pandas=True)]).combine_chunks()
    cells = values.cast(pa.large_string()).fill_null("")
    return cells if run.dtypes.iloc[0].kind in "biuf" else _csv_text(cells)


def _csv_text(cells: Any) -> Any:
    formula = pc.and_not(pc.match_substring_regex(cells, _FORMULA), pc.match_substring_regex(cells, _NUMBER))
    if pc.any(formula).as_py():
        cells = pc.if_else(formula, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
    # Semicolons and tabs are quoted too, since some spreadsheets would start a new cell there.
    special = pc.match_substring_regex(cells, '[",;\t\r\n]')
    if not pc.any(special).as_py():
        return cells
    quoted = pc.replace_substring_regex(pc.replace_substring(cells, '"', '""'), r"(?s)^(.*)$", r'"\1"')
    return pc.if_else(special, quoted, cells)


class _AllDigits(float):
    """XlsxWriter formats 16 digits, and some floats need 17."""

    def __format__(self, _: str) -> str:
        return repr(float(self))


def fits_a_sheet(rows: int, columns: int) -> bool:
    """Whether xlsx can hold a table of this shape."""
    return rows <= _SHEET_ROWS and columns <= _SHEET_COLUMNS


def _xlsx(table: pd.DataFrame) -> bytes:
    import xlsxwriter

    if not fits_a_sheet(*table.shape):
        raise SplitlabError(
            f"{len(table):,} rows and {table.shape[1]:,} columns do not fit in an xlsx sheet, which holds "
            f"{_SHEET_ROWS:,} and {_SHEET_COLUMNS:,}. Export CSV."
        )
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet("splitlab")
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        _write_row(sheet, 0, list(table.columns))
        for block in row_blocks(*table.shape):
            for row, cells in enumerate(table.iloc[block].to_numpy(object).tolist(), start=block.start + 1):
                for column in table.attrs.get(MOSTLY_NUMBERS, ()):
                    cells[column] = float(cells[column]) if _PLAIN_NUMBER.fullmatch(cells[column]) else cells[column]
                _write_row(sheet, row, cells)
    return buffer.getvalue()


def _write_row(sheet: Any, row: int, cells: list[Any]) -> None:
    for column, cell in enumerate(cells):
        if isinstance(cell, float) and cell - cell == 0:
            sheet.write_number(row, column, _AllDigits(cell))
        elif cell is pd.NA or cell != cell or cell == "":
            continue
        elif isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int):
            sheet.write_number(row, column, cell)
        elif len(text := str(cell)) > _CELL_LENGTH:
            raise SplitlabError(
                f"A cell in row {row:,} is longer than xlsx allows, {_CELL_LENGTH:,} characters. Export CSV."
            )
        elif text.startswith("<r>") and text.endswith("</r>"):
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])  # Whole, it would be taken as markup.
        else:
            sheet.write_string(row, column, text)
