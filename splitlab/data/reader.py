"""Reading a file in one call."""

import os
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd

from splitlab.data.assigning import assign
from splitlab.data.dataset import Dataset
from splitlab.data.parsing import parse
from splitlab.data.settings import Reading, Roles
from splitlab.data.source import Source
from splitlab.data.table import Table
from splitlab.errors import SplitlabError

Readable: TypeAlias = (
    Source | Table | str | os.PathLike[str] | bytes | IO[bytes] | IO[str] | pd.DataFrame | pd.Series | np.ndarray
)


def read_table(
    source: Readable, *, targets: Readable | None = None, targets_sheet: str | None = None, **settings: Any
) -> Dataset:
    """Read a file as a laboratory saved it, guessing whatever is not given.

    `source` is a path, bytes, an open file, a DataFrame or an array. `settings` are the fields of `Reading`
    (sheet, separator, decimal, header, transpose, missing, ...) and of `Roles` (id, target, features,
    groups, ...). `targets` is a second file that holds the targets, and `targets_sheet` its sheet.

    >>> data = read_table(b"id;mass;y\\n007;1,5;3\\n008;2,5;4\\n")
    >>> data.summary, data.ids.tolist(), data.y.name
    ('2 samples, 1 feature; semicolons; decimal commas', ['007', '008'], 'y')
    """
    known = [*Reading.model_fields, *Roles.model_fields]
    if unknown := [name for name in settings if name not in known]:
        raise SplitlabError(f"read_table has no setting {unknown[0]}. Choose from {', '.join(known)}.")
    reading = Reading(**{name: value for name, value in settings.items() if name in Reading.model_fields})
    roles = Roles(**{name: value for name, value in settings.items() if name in Roles.model_fields})
    table = _table(source, reading)
    second = None if targets is None else _table(targets, Reading(sheet=targets_sheet, missing=reading.missing))
    return assign(table, roles, second)


def _table(source: Any, reading: Reading) -> Table:
    if isinstance(source, Table):
        return source
    if isinstance(source, str | os.PathLike):
        source = Source.from_path(source)
    elif isinstance(source, bytes | bytearray | memoryview):
        source = Source("table", bytes(source))
    elif isinstance(source, pd.Series):
        source = source.to_frame()
    elif not isinstance(source, Source | pd.DataFrame | np.ndarray):
        if not hasattr(source, "read"):
            raise SplitlabError(f"Cannot read a {type(source).__name__}. Pass a path, a file or a DataFrame.")
        source = Source.from_stream(source)
    return parse(source, reading)
