"""How large an input may be."""

from splitlab.errors import SplitlabError

MAX_BYTES = 2**30
MAX_ROWS = 5_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 200_000_000
# Room for titles and headers, while it is still unknown which lines are samples.
_SPARE_LINES = 1_000


def check_bytes(size: int, state: str = "") -> None:
    if size > MAX_BYTES:
        raise SplitlabError(
            f"The file is larger than the limit of 1 GB{state}. Save fewer rows or columns and try again."
        )


def check_extent(lines: int, width: int) -> None:
    """Refuse before memory is spent on a block that is too large whichever way round it is read."""
    _check(max(lines, width), MAX_ROWS, "rows" if lines > width else "columns", spare=_SPARE_LINES)
    _check(lines * width, MAX_CELLS, "cells", spare=MAX_CELLS // 100)


def check_shape(rows: int, columns: int) -> None:
    _check(rows, MAX_ROWS, "rows")
    _check(columns, MAX_COLUMNS, "columns")
    _check(rows * columns, MAX_CELLS, "cells")


def _check(count: int, limit: int, noun: str, spare: int = 0) -> None:
    if count > limit + spare:
        raise SplitlabError(f"The table has {count:,} {noun}; the limit is {limit:,}. Save a part of it and try again.")
