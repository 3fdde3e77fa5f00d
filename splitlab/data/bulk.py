"""Splits regular delimited text into one flat array of cells.

Readers that build a column at a time spend most of their time on a table of 20,000 wavelengths in
per-column work, and need every line to have the same width. Here the cost depends on the bytes alone.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pyarrow as pa

from splitlab.data import limits

_BLOCK_BYTES = 2**20
_QUOTE, _SPACE, _TAB, _RETURN, LINE_FEED = b'" \t\r\n'
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def in_threads(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Map over blocks of NumPy or Arrow work, both of which release the interpreter lock."""
    every = list(items)
    if len(every) < 2:
        return [work(item) for item in every]
    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        return list(pool.map(work, every))


def line_blocks(text: bytes, size: int) -> list[slice]:
    """Stretches of whole lines, of about `size` bytes."""
    cuts = [0]
    while cuts[-1] < len(text):
        cuts.append(text.find(b"\n", cuts[-1] + size) + 1 or len(text))
    return [slice(*cut) for cut in pairwise(cuts)]


def has_regular_quotes(data: np.ndarray, separator: int) -> bool:
    """Whether quotation marks stand only round whole cells."""
    quotes = np.flatnonzero(data == _QUOTE)
    # The block ends in a line feed, so index -1 is a boundary too.
    outside = data[np.r_[quotes[::2] - 1, quotes[1::2] + 1]]
    return len(quotes) % 2 == 0 and bool(((outside == separator) | (outside == LINE_FEED)).all())


def with_plain_line_ends(text: bytes) -> bytes:
    """Every line ends in one line feed."""
    if b"\r" in text:
        data = np.frombuffer(text, np.uint8)

        def is_paired(block: slice) -> bool:
            return bool((data[block].take(np.flatnonzero(data[block] == _RETURN) + 1, mode="clip") == LINE_FEED).all())

        # Deleting one byte is several times faster than replacing two.
        paired = all(in_threads(is_paired, line_blocks(text, _BLOCK_BYTES)))
        text = text.replace(b"\r", b"") if paired else text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text if text.endswith(b"\n") else text + b"\n"


def with_single_spaces(text: bytes) -> bytes:
    """Outside quotation marks, runs of spaces and tabs become one space between cells and none round a line."""
    data = np.frombuffer(text, np.uint8)
    return b"".join(in_threads(lambda block: _single_spaces(data[block]), line_blocks(text, _BLOCK_BYTES)))


def _single_spaces(data: np.ndarray) -> bytes:
    if (tabs := data == _TAB).any():
        data = np.where(tabs, np.uint8(_SPACE), data)
    spaces = data == _SPACE
    if (quotes := data == _QUOTE).any():
        spaces &= ~np.logical_xor.accumulate(quotes)
    surplus = spaces & np.roll(spaces | (data == LINE_FEED), 1)
    return (data[~surplus] if surplus.any() else data).tobytes().replace(b" \n", b"\n")


def split_in_bulk(text: bytes, separator: str) -> tuple[pa.LargeStringArray, np.ndarray] | None:
    """An empty cell followed by all cells, and each line's width; None if the text is not regular.

    Regular means one separator between cells, and quotation marks only round whole cells of one line.
    """
    data = np.frombuffer(text, np.uint8)
    if len(text) > 2 * limits.MAX_CELLS:  # smaller text cannot exhaust the memory, and is checked once split
        limits.check_extent(lines := text.count(b"\n"), text.count(separator.encode()) // lines)
    results = in_threads(lambda block: _split_block(data[block], ord(separator)), line_blocks(text, _BLOCK_BYTES))
    blocks = [block for block in results if block is not None]
    if not blocks or len(blocks) < len(results):
        return None
    words = pa.concat_arrays([pa.array([""], pa.large_string()), *(cells for cells, _ in blocks)])
    return words, np.concatenate([widths for _, widths in blocks])


def _split_block(data: np.ndarray, separator: int) -> tuple[pa.LargeStringArray, np.ndarray] | None:
    dropped = (data == separator) | (data == LINE_FEED)
    ends = np.flatnonzero(dropped)
    quotes = np.flatnonzero(data == _QUOTE)
    quotes_before: np.ndarray | int = 0
    if len(quotes):
        if not has_regular_quotes(data, separator):
            return None
        counts = np.cumsum(np.bincount(np.searchsorted(ends, quotes), minlength=len(ends)))
        inside = (counts & 1).astype(bool)
        if (data[ends[inside]] == LINE_FEED).any():
            return None
        dropped[ends[inside]] = False
        dropped[quotes] = True
        ends, quotes_before = ends[~inside], counts[~inside]
    offsets = np.zeros(len(ends) + 1, np.int64)
    offsets[1:] = ends - np.arange(len(ends)) - quotes_before
    cells = pa.LargeStringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(data[~dropped]))
    return cells, np.diff(np.flatnonzero(data[ends] == LINE_FEED), prepend=-1)
