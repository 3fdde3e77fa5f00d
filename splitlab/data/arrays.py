"""Data frames, Parquet, npy and MATLAB files become grids."""

import io
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from splitlab.data import limits
from splitlab.data.bulk import in_threads
from splitlab.data.grid import LARGEST_EXACT_INTEGER, Grid
from splitlab.data.settings import Reading
from splitlab.data.sheet import Sheet, find_sheet
from splitlab.engine import row_blocks
from splitlab.errors import SplitlabError


def read_frame(frame: pd.DataFrame) -> Sheet:
    """An index that is more than row numbers becomes the first column."""
    limits.check_extent(*frame.shape)
    names = [_label(name) for name in frame.columns]
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        names = [*map(_label, frame.index.names), *names]
        frame = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(allow_duplicates=True)
    numeric = np.array([dtype.kind in "iuf" for dtype in frame.dtypes], bool)
    stored = _numbers(frame, numeric)
    for column in np.flatnonzero([dtype.kind in "iu" for dtype in frame.dtypes]):
        if (np.abs(stored[:, column]) >= LARGEST_EXACT_INTEGER).any():
            numeric[column], stored[:, column] = False, np.nan
    texts = [_text(frame.iloc[:, column]) for column in np.flatnonzero(~numeric)]
    positions = np.zeros(frame.shape, np.int32)
    positions[:, ~numeric] = 1 + np.arange(len(texts) * len(frame)).reshape(len(texts), len(frame)).T
    words = pa.chunked_array([pa.array([""], pa.large_string()), *texts]).combine_chunks()
    return Sheet(Grid(words, positions, stored), structured=True, names=tuple(names))


def _numbers(frame: pd.DataFrame, numeric: np.ndarray) -> np.ndarray:
    """The numeric columns, with NaN in the others. A frame is stored by column, so it is turned in blocks."""
    values, stored = frame.iloc[:, numeric].to_numpy(float), np.empty(frame.shape)

    def fill(rows: slice) -> None:
        stored[rows] = np.nan
        stored[rows, numeric] = values[rows]

    in_threads(fill, row_blocks(*frame.shape))
    return stored


def _label(name: Any) -> str:
    if isinstance(name, tuple):
        return " ".join(map(_label, name)).strip()
    return "" if name is None else str(name).strip()


def _text(column: pd.Series) -> pa.Array:
    return pa.array(column.astype("str").fillna("").to_numpy(object), pa.large_string())


def read_parquet(content: bytes) -> Sheet:
    from pyarrow import parquet

    file = parquet.ParquetFile(pa.BufferReader(content))
    about = file.metadata
    limits.check_extent(about.num_rows, about.num_columns)
    unpacked = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    limits.check_bytes(unpacked, " once unpacked")
    nullable = {pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}
    return read_frame(file.read().to_pandas(types_mapper=nullable.get))


def read_npy(content: bytes) -> Sheet:
    if b"O'" in content[: content.find(b"\n", 10)]:
        raise SplitlabError(
            "This npy file holds pickled Python objects, which are unsafe to open. Save an array of numbers."
        )
    return read_array(np.load(io.BytesIO(content), allow_pickle=False))


def read_array(array: np.ndarray) -> Sheet:
    if array.dtype.names and array.ndim == 1:
        return read_frame(pd.DataFrame(array))
    if array.ndim not in (1, 2) or array.dtype.kind not in "biuf":
        raise SplitlabError(
            f"The array has shape {array.shape} and type {array.dtype}. "
            "Save real numbers, with a row for each sample and a column for each feature."
        )
    matrix = array[:, None] if array.ndim == 1 else array
    limits.check_extent(*matrix.shape)
    return Sheet(Grid.from_numbers(matrix.astype(float)), structured=True)


def read_matlab(content: bytes, reading: Reading) -> Sheet:
    from scipy.io import loadmat, whosmat

    if content.startswith(b"MATLAB 7.3"):
        raise SplitlabError("MATLAB 7.3 files cannot be read. In MATLAB, save it again with the option -v7.")
    for _, shape, _ in whosmat(io.BytesIO(content)):
        limits.check_extent(shape[0], math.prod(shape[1:]))
    matrices = {
        path: matrix
        for name, value in loadmat(io.BytesIO(content)).items()
        if not name.startswith("__")
        for path, matrix in _matrices(name, value)
    }
    if not matrices:
        raise SplitlabError("The MATLAB file holds no matrix of numbers. Save the data as a plain matrix.")
    names = tuple(matrices)
    largest = max(names, key=lambda name: matrices[name].size)
    name = find_sheet(reading.sheet, names, "variable") if reading.sheet else largest
    matrix = matrices[name]
    # MATLAB has no plain vectors, and a list of values is often saved as one row.
    grid = read_array(matrix[0] if len(matrix) == 1 else matrix).grid
    return Sheet(grid, {"sheet": name}, names, structured=True)


def _matrices(name: str, value: Any) -> Iterator[tuple[str, np.ndarray]]:
    """The numeric matrices in a variable, with those inside a struct named `variable.field`."""
    if hasattr(value, "toarray"):
        value = value.toarray()
    if not isinstance(value, np.ndarray):
        return
    if value.dtype.names and value.size == 1:
        for field in value.dtype.names:
            yield from _matrices(f"{name}.{field}", value[field].item())
    elif value.dtype.kind in "biuf" and value.ndim == 2 and value.size > 1:
        yield name, value
