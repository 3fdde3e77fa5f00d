"""Numbers as people and instruments write them."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splitlab.data.bulk import in_threads
from splitlab.data.grid import Grid, among, matches

_GAP = "[ \u00a0\u202f\u2009'’]"
_EXPONENT = r"(?:[eEdD][-+]\d+|[eE]\d+)?"


def _grammar(decimal: str, thousands: str) -> str:
    lakhs = r"(?:,\d\d)+,\d{3}|" if thousands == "," else ""  # 12,34,567 in India
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|{lakhs}(?:{_GAP}\d{{3}})+)(?:[{decimal}]\d*)?"
    return rf"[-+]?(?:{grouped}|(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT})"


WITH_POINT = f"^{_grammar('.', ',')}$"
WITH_COMMA = f"^{_grammar(',', '.')}$"
NUMBER = f"{WITH_POINT}|{WITH_COMMA}"
_INFINITE = r"(?i)^[-+]?(?:inf|infinity|∞|1\.#inf0*)$"
_DECORATED = r"[^\x00-\x7f]|[%$)-]$|^[$']"
_REWRITES = (
    ("[−–‐‑]", "-"),
    (r"^'|^[$€£] ?|[ \x{a0}\x{202f}]?[%€£$]$", ""),
    (r"^\((\d[\d.,]*)\)$", r"-\1"),
    (r"^(\d[\d.,]*)-$", r"-\1"),
)
#: Spellings that cannot be a class label, unlike "none", "-" or "Na".
MISSING_LABELS = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "#N/A", "?")
_MISSING = (
    r"(?i)^(?:[,;]*|n/?a|n\.a\.?|[-+]?nan|null|none|nil|missing|<na>|[?.*]|[-–—−]+|\\n|k\.a\.|-?1\.#(?:ind|qnan)0*"
    r"|#(?:n/a|nv|div/0!|value!|wert!|ref!|num!|name\?|null!))$"
)
_BOUND = (
    r"(?i)^[<>≤≥]=? ?(?:[-+.,]?\d|l?lo[dqr]|m?dl|bg|nwg)|^(?:n[./]?d\.?|n\.[bnq]\.?|bdl|blq|bql|[blu]?lo[dq]|traces?"
    r"|not (?:detected|determined|measured)|below (?:lo[dq]|detection.*)|overflow|ovrflw)$"
)
_BLOCK_CELLS = 2**17
_DIGIT = np.isin(np.arange(256), list(b"0123456789"))
_NUMBER_START = np.isin(np.arange(256), list(b"0123456789+-."))


class Cell(IntEnum):
    NUMBER = 0
    MISSING = 1
    #: A result beyond a limit, such as <0.01: no number, but a sign that its column is numeric.
    BOUND = 2
    WORD = 3


def plain_pattern(decimal: str) -> str:
    """Numbers as programs write them, without thousands separators or signs of a unit."""
    return rf"^[-+]?(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][-+]?\d+)?$"


def read_numbers(
    grid: Grid, decimal: str, missing: Sequence[str] = (), skip: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's value (NaN if it has none) and its kind of `Cell`. Columns marked in `skip` count as words.

    A number that can be read in one way only, such as 1,5, is read that way. `decimal` decides the rest.
    """
    values, kinds = np.empty(grid.shape), np.empty(grid.shape, np.uint8)
    codes = _careful(pa.array(missing, pa.large_string()), decimal, ())[0] if missing else np.empty(0)

    def read(rows: slice) -> None:
        block = grid[rows]
        wanted = np.tile(np.ones(grid.shape[1], bool) if skip is None else ~skip, len(block))
        found, found_kinds = _read_block(block, wanted, decimal, missing)
        if len(codes):
            coded = np.isin(found, codes)
            found[coded], found_kinds[coded] = np.nan, Cell.MISSING
        values[rows], kinds[rows] = found.reshape(block.shape), found_kinds.reshape(block.shape)

    step = _BLOCK_CELLS // max(grid.shape[1], 1) + 1
    in_threads(read, (slice(start, start + step) for start in range(0, len(grid), step)))
    return values, kinds


def _read_block(block: Grid, wanted: np.ndarray, decimal: str, missing: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    positions = block.positions.ravel()
    values = np.full(len(positions), np.nan) if block.stored is None else block.stored.flatten()
    written = slice(None) if block.stored is None else np.flatnonzero(np.isnan(values))
    cells = block.words.take(positions[written])
    values[written] = _quick(cells, wanted[written], decimal)
    kinds = ~wanted * np.uint8(Cell.WORD)
    unsettled = np.flatnonzero(np.isnan(values[written]) & wanted[written])
    rest = unsettled if isinstance(written, slice) else written[unsettled]
    if len(rest):
        distinct = Grid(cells, unsettled).typed().dictionary_encode()
        codes = distinct.indices.to_numpy()
        found, found_kinds = _careful(distinct.dictionary, decimal, missing)
        values[rest], kinds[rest] = found[codes], found_kinds[codes]
    return values, kinds


def _quick(cells: pa.Array, wanted: np.ndarray, decimal: str) -> np.ndarray:
    """The values of the cells that are plain numbers, and NaN for the others."""
    _, offset_buffer, data_buffer = cells.buffers()
    offsets, data = (
        np.frombuffer(offset_buffer, np.int64, len(cells) + 1),
        np.frombuffer(data_buffer or b"", np.uint8),
    )
    if not len(data):
        return np.full(len(cells), np.nan)
    if decimal == ",":
        # Swapping the two marks (bytes 44 and 46) leaves every cell in the convention that Arrow reads.
        data = data ^ ((data | 2) == ord(".")).view(np.uint8) * np.uint8(2)

    def cast(chosen: np.ndarray) -> np.ndarray:
        validity = pa.py_buffer(np.packbits(chosen, bitorder="little"))
        masked = pa.LargeStringArray.from_buffers(len(cells), offset_buffer, pa.py_buffer(data), validity)
        return np.require(masked.cast(pa.float64()).to_numpy(zero_copy_only=False), requirements="W")

    likely = wanted & (offsets[1:] > offsets[:-1])
    likely &= _NUMBER_START.take(data.take(offsets[:-1], mode="clip"))
    likely &= _DIGIT.take(data.take(offsets[1:] - 1, mode="clip"))
    try:
        return cast(likely)
    except pa.ArrowInvalid:
        return cast(matches(cells, plain_pattern(decimal)))


def _careful(cells: pa.Array, decimal: str, missing: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    values, kinds = np.full(len(cells), np.nan), np.full(len(cells), Cell.WORD, np.uint8)
    bare = undecorated(cells)
    point, comma = matches(bare, WITH_POINT), matches(bare, WITH_COMMA)
    as_point = point & ~comma if decimal == "," else point
    for chosen, mark in ((as_point, "."), (comma & ~as_point, ",")):
        if chosen.any():
            digits = pc.replace_substring_regex(bare.filter(chosen), rf"[^-+\deEdD{mark}]", "")
            digits = pc.replace_substring_regex(pc.replace_substring(digits, ",", "."), "[dD]", "e")
            values[chosen] = digits.cast(pa.float64()).to_numpy()
    infinite = matches(bare, _INFINITE)
    if infinite.any():
        values[infinite] = np.where(matches(bare.filter(infinite), "^-"), -np.inf, np.inf)
    kinds[matches(cells, _BOUND)] = Cell.BOUND
    kinds[~np.isnan(values)] = Cell.NUMBER
    absent = matches(cells, _MISSING) | among(pc.utf8_lower(cells), [word.strip().lower() for word in missing])
    values[absent], kinds[absent] = np.nan, Cell.MISSING
    return values, kinds


def undecorated(cells: pa.Array) -> pa.Array:
    """Without percent and currency signs, with ordinary digits, and with an ordinary leading minus."""
    if not matches(cells, _DECORATED).any():
        return cells
    # Only full-width forms are folded: folding everything would turn 10² into 102.
    full_width = matches(cells, r"^[\x{ff01}-\x{ff5e}\x00-\x7f−]+$")
    cells = pc.if_else(full_width, pc.utf8_normalize(cells, "NFKC"), cells)
    for pattern, replacement in _REWRITES:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return cells
