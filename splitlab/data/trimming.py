"""Cuts a sheet down to its samples and their column names."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress, takewhile
from typing import Any

import numpy as np
import pyarrow.compute as pc

from splitlab.data.grid import Grid, among
from splitlab.data.layout import Survey, Top
from splitlab.data.numerals import NUMBER
from splitlab.data.settings import Reading
from splitlab.data.sheet import Sheet
from splitlab.data.wording import counted, numbered, quoted
from splitlab.errors import SplitlabError


@dataclass(frozen=True, eq=False)
class Body:
    """The samples of a sheet, one in each row."""

    grid: Grid
    #: The names as written, empty where there is none; None if there is no header.
    labels: list[str] | None
    #: For each sample, its line in the file, or its column if the file was transposed.
    lines: np.ndarray
    settled: dict[str, Any]
    notes: list[str]

    def place(self, row: int) -> str:
        return f"{'column' if self.settled['transpose'] else 'line'} {self.lines[row]}"


def trim(sheet: Sheet, reading: Reading) -> Body:
    if sheet.structured:
        return _whole_sheet(sheet, reading)
    lines = np.flatnonzero(sheet.grid.filled_rows()) + 1
    if not len(lines):
        raise SplitlabError("The table is empty. Choose another sheet, or export the data again.")
    grid = sheet.grid if len(lines) == len(sheet.grid) else sheet.grid[lines - 1]
    widths = None if sheet.widths is None else sheet.widths[lines - 1]
    margin = _left_margin(grid)
    survey = Survey(grid[:, margin:], reading.decimal or ".")
    top = _top(survey, reading, lines)
    footer = reading.footer
    if footer is None:
        footer = survey.footer(top.first_sample, np.diff(lines, prepend=0) > 1)
    transpose = survey.samples_are_columns(footer) if reading.transpose is None else reading.transpose
    if transpose:
        top = _top_when_transposed(survey, reading, top)
    rows = np.arange(top.first_sample, max(len(grid) - footer, 0))
    index_names = _index_names(grid, top)
    rows, notes = _without_interruptions(grid, rows[bool(index_names) :], top, lines)
    if not len(rows):
        raise SplitlabError("The table has column names but no samples. Check the file and the header line.")
    if reading.footer is None and not transpose:
        _refuse_second_table(survey, rows, lines)
    labels = None if top.header is None else [*index_names, *_labels(grid, top, lines)[len(index_names) :]]
    if widths is not None:
        labels = _aligned(labels, top, grid, rows, widths, notes)
        notes += _check_widths(grid, rows, widths, lines, top, sheet.settled["separator"])
    notes += _describe(grid, top, footer, lines)
    settled = {
        "header": 0 if top.header is None else int(lines[top.header]),
        "second_header": top.second_header,
        "footer": footer,
        "transpose": transpose,
    }
    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    body = Body(grid[rows[0] : rows[-1] + 1] if unbroken else grid[rows], labels, lines[rows], settled, notes)
    body = _without_empty_columns(body)
    return _transposed(body) if transpose else body


def _whole_sheet(sheet: Sheet, reading: Reading) -> Body:
    if 0 in sheet.grid.shape:
        raise SplitlabError("The table is empty. It needs at least one row and one column.")
    settled = {"header": int(sheet.names is not None), "second_header": False, "footer": 0}
    settled["transpose"] = bool(reading.transpose)
    grid, labels = sheet.grid, None if sheet.names is None else list(sheet.names)
    if reading.transpose and labels is None:
        grid = grid.transposed()
    body = Body(grid, labels, np.arange(len(grid)) + 1, settled, [])
    return _transposed(body) if reading.transpose and labels is not None else body


def _left_margin(grid: Grid) -> int:
    return int(np.argmax(grid[:1000, :100].transposed().filled_rows()))


def _top(survey: Survey, reading: Reading, lines: np.ndarray) -> Top:
    guess = survey.top
    header = guess.header
    if reading.header == 0:
        return Top(None, False, guess.first_sample if header is None else header)
    if reading.header is not None:
        header = int(np.searchsorted(lines, reading.header))
        if header == len(lines) or lines[header] != reading.header:
            raise SplitlabError(f"Line {reading.header} is empty, so it cannot be the header. Choose another.")
    if header is None:
        return guess
    second = bool(survey.has_second_header(header)) if reading.second_header is None else reading.second_header
    return Top(header, second, header + 1 + second)


def _top_when_transposed(survey: Survey, reading: Reading, top: Top) -> Top:
    """Every full line above the spectra describes the samples, so none of them is a title."""
    header = top.header
    if reading.header is None and header is not None:
        header = min(header, survey.first_wide_row())
    if header is None:
        return top
    second = bool(reading.second_header)
    return Top(header, second, header + 1 + second)


def _without_interruptions(grid: Grid, rows: np.ndarray, top: Top, lines: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Drop comments, subtotals, and the repeats of the header that joining files leaves."""
    if not len(rows):
        return rows, []
    first_cells = grid[rows, 0].text()
    marked = rows[np.flatnonzero(pc.starts_with(first_cells, "#"))]
    # Where every line starts with the mark, it is part of the sample names.
    comments = [row for row in marked if _is_comment(grid[row].strings())] if len(marked) < len(rows) else []
    subtotals = rows[among(first_cells, ("Subtotal", "subtotal", "SUBTOTAL", "Sub-total"))]
    repeats = [
        repeat
        for header in ([] if top.header is None else range(top.header, top.first_sample))
        for repeat in _equal_rows(grid, rows[among(first_cells, grid[header, :1].strings())], header)
    ]
    notes = [
        f"Skipped {numbered('line', lines[sorted(found)])}: {reason}."
        for found, reason in ((comments, "comments"), (repeats, "the header again"), (subtotals, "subtotals"))
        if len(found)
    ]
    return (np.setdiff1d(rows, [*comments, *repeats, *subtotals]) if notes else rows), notes


def _is_comment(cells: list[str]) -> bool:
    """Unlike a sample named #12, a comment has no numbers in cells of their own."""
    if len(cells) == 1 or not any(cells[1:]):
        return bool(re.match(r"#+(?: |$|[A-Za-z][a-z])", cells[0]))
    return cells[0].startswith("# ") and not any(re.fullmatch(NUMBER, cell) for cell in cells)


def _equal_rows(grid: Grid, rows: np.ndarray, model: int) -> np.ndarray:
    cells = grid[model].strings() if len(rows) else []
    for column in [column for column, cell in enumerate(cells) if cell][:8]:
        rows = rows[among(grid[rows, column].text(), [cells[column]])] if len(rows) else rows
    return rows[[grid[row].strings() == cells for row in rows]] if len(rows) else rows


def _index_names(grid: Grid, top: Top) -> list[str]:
    """Under a header of several lines, pandas names the first columns in a line of their own."""
    if top.header is None or top.first_sample < 2 or top.first_sample + 1 >= len(grid):
        return []
    cells = grid[top.first_sample].strings()
    names = list(takewhile(bool, cells))
    under_blanks = grid[top.first_sample - 2 : top.first_sample, : len(names)].blank().all()
    alone = len(names) < len(cells) and not any(cells[len(names) :])
    return names if under_blanks and alone and not any(re.search(r"\d$", name) for name in names) else []


def _refuse_second_table(survey: Survey, rows: np.ndarray, lines: np.ndarray) -> None:
    inner = rows[1:-1]
    start = survey.second_table(inner[lines[inner] > lines[inner - 1] + 1][:1000])
    if start is not None:
        raise SplitlabError(
            f"A second table seems to start in line {lines[start]}. Save each table by itself, or set the footer "
            f"to {len(lines) - start:,} lines to skip it, or to 0 to read those lines as samples."
        )


def _labels(grid: Grid, top: Top, lines: np.ndarray) -> list[str]:
    """The header's cells. A name merged over two lines of a workbook stands in only one of them."""
    assert top.header is not None
    labels = grid[top.header].strings()
    labels[0] = re.sub(r"^#\s*(?=[^\W\d])(?!of )", "", labels[0])
    if top.header and lines[top.header - 1] == lines[top.header] - 1:
        above = grid[top.header - 1].strings()
        if sum(map(bool, above)) > 1 and not above[0].startswith("#"):
            labels = _with_upper_names(labels, above)
    return [label if label.strip(",;") else "" for label in labels]


def _with_upper_names(labels: list[str], above: list[str]) -> list[str]:
    """The line above fills in empty names, and tells repeated ones apart: N under soil and leaf."""
    repeats = Counter(labels)
    spanning = [above[column] for column in np.maximum.accumulate(np.arange(len(above)) * (np.array(above) != ""))]
    longer = [
        f"{span} {label}" if label and repeats[label] > 1 else label or upper
        for label, upper, span in zip(labels, above, spanning, strict=True)
    ]
    named = [name for name in longer if name]
    if len(set(named)) == len(named):
        return longer
    return [label or upper for label, upper in zip(labels, above, strict=True)]


def _aligned(
    labels: list[str] | None, top: Top, grid: Grid, rows: np.ndarray, widths: np.ndarray, notes: list[str]
) -> list[str] | None:
    """R and other programs write no name above the row names, so that the header is one cell short."""
    if labels is None:
        return None
    width = widths[top.header]
    if (widths[rows] != width + 1).any() or not grid[rows, width : width + 1].filled_rows().any():
        return labels
    if len(grid[rows, 0].text().unique()) < len(rows):
        return labels
    notes.append("The header is one name short, so the first column is taken as row names.")
    widths[top.header] += 1
    return ["", *labels[:-1]]


def _check_widths(
    grid: Grid, rows: np.ndarray, widths: np.ndarray, lines: np.ndarray, top: Top, separator: str
) -> list[str]:
    """Refuse lines whose cells may have slipped into other columns."""
    usual = int(np.bincount(widths[rows]).argmax())
    expected = usual if top.header is None else int(widths[top.header])

    def refusal(row: int, advice: str) -> SplitlabError:
        others = "most lines have" if top.header is None else "the header has"
        return SplitlabError(
            f"Line {lines[row]} has {counted(widths[row], 'cell')}, but {others} {expected:,}. {advice}"
        )

    long = rows[widths[rows] > expected]
    long = long[grid[long, expected:].filled_rows()]
    if len(long):
        raise refusal(
            long[0],
            "Put quotation marks round any name or number that contains the separator, "
            "or set the separator and the header line.",
        )
    if separator == " " and usual < expected:
        raise refusal(rows[0], "Put quotation marks round names that contain spaces, or set the header line.")
    short = rows[widths[rows] < min(expected, widths[rows].max())]
    if not len(short):
        return []
    if short[0] == len(grid) - 1:
        raise refusal(short[0], "The file seems cut short: export it again, or skip that line as a footer.")
    if separator == " ":
        raise refusal(short[0], "Spaces do not show which cell is missing: write NA in its place.")
    return [f"Too few cells in {numbered('line', lines[short])}; the last columns are taken as missing there."]


def _describe(grid: Grid, top: Top, footer: int, lines: np.ndarray) -> list[str]:
    def skipped(rows: range, where: str) -> str:
        start = next(filter(None, grid[rows[0]].strings()), "")
        return f"Skipped {numbered('line', lines[rows])} {where} the table, starting {quoted(start)}."

    titles = top.first_sample if top.header is None else top.header
    notes = [skipped(range(titles), "above")] if titles else []
    if top.header is None:
        notes.append("No header was found, so the columns are numbered.")
    if top.second_header:
        notes.append(f"Line {lines[top.first_sample - 1]} is taken as a second header, not as a sample.")
    if footer:
        notes.append(skipped(range(len(grid) - footer, len(grid)), "below"))
    return notes


def _without_empty_columns(body: Body) -> Body:
    """An empty column stays only if it has a name."""
    kept = body.grid.transposed().filled_rows()
    if body.labels is not None:
        kept |= np.array(list(map(bool, body.labels)))
    if kept.all():
        return body
    labels = None if body.labels is None else list(compress(body.labels, kept))
    return replace(body, grid=body.grid[:, kept], labels=labels)


def _transposed(body: Body) -> Body:
    """The first column gives the names, and the header gives a first column of sample names."""
    grid, labels = body.grid[:, 1:].transposed(), body.grid[:, 0].strings()
    repeats = _equal_rows(body.grid.transposed(), np.arange(1, len(grid) + 1), 0)
    if len(grid) == len(repeats):
        raise SplitlabError("With samples in columns, the file needs a column of names and at least one more.")
    if body.labels is not None:
        grid = Grid.from_rows([[label] for label in body.labels[1:]]).beside(grid)
        labels = ["sample", *labels]
    notes = [*body.notes, "Each column of the file is taken as a sample."]
    # Some spectrometers repeat the wavelengths before each spectrum.
    samples = np.setdiff1d(np.arange(len(grid)), repeats - 1)
    return Body(grid[samples], labels, samples + 2, body.settled, notes)
