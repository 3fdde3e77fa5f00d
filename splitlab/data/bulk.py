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
_QUOTE, _LINE_FEED = b'"\n'
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def in_threads(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Map over blocks of NumPy or Arrow work, both of which release the interpreter lock."""
    every = list(items)
    if len(every) < 2:
        return [work(item) for item in every]
    with ThreadPoolExecutor(min(pa.cpu_count(), 8)) as pool:
        return list(pool.map(work, every))


def split_in_bulk(text: bytes, separator: str) -> tuple[pa.LargeStringArray, np.ndarray] | None:
    """An empty cell followed by all cells, and each line's width; None if the text is not regular.

    Regular means one separator between cells, and quotation marks only round whole cells of one line.
    """
    if separator == " ":
        return None
    data = np.frombuffer(text, np.uint8)
    cuts = [0]
    while cuts[-1] < len(text):
        cuts.append(text.find(b"\n", cuts[-1] + _BLOCK_BYTES) + 1 or len(text))
    if len(text) > 2 * limits.MAX_CELLS:  # smaller text cannot exhaust the memory, and is checked once split
        limits.check_extent(lines := text.count(b"\n"), text.count(separator.encode()) // lines)
    results = in_threads(lambda cut: _split_block(data[cut[0] : cut[1]], ord(separator)), pairwise(cuts))
    blocks = [block for block in results if block is not None]
    if len(blocks) < len(results):
        return None
    words = pa.concat_arrays([pa.array([""], pa.large_string()), *(cells for cells, _ in blocks)])
    return words, np.concatenate([widths for _, widths in blocks])


def _split_block(data: np.ndarray, separator: int) -> tuple[pa.LargeStringArray, np.ndarray] | None:
    dropped = (data == separator) | (data == _LINE_FEED)
    ends = np.flatnonzero(dropped)
    quotes = np.flatnonzero(data == _QUOTE)
    quotes_before: np.ndarray | int = 0
    if len(quotes):
        # The block ends in a line feed, so index -1 is a boundary too.
        if len(quotes) % 2 or not (dropped[quotes[::2] - 1].all() and dropped[quotes[1::2] + 1].all()):
            return None
        counts = np.cumsum(np.bincount(np.searchsorted(ends, quotes), minlength=len(ends)))
        inside = (counts & 1).astype(bool)
        if (data[ends[inside]] == _LINE_FEED).any():
            return None
        dropped[ends[inside]] = False
        dropped[quotes] = True
        ends, quotes_before = ends[~inside], counts[~inside]
    offsets = np.zeros(len(ends) + 1, np.int64)
    offsets[1:] = ends - np.arange(len(ends)) - quotes_before
    cells = pa.LargeStringArray.from_buffers(len(ends), pa.py_buffer(offsets), pa.py_buffer(data[~dropped]))
    return cells, np.diff(np.flatnonzero(data[ends] == _LINE_FEED), prepend=-1)
