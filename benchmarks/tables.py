"""The table that the library, the command line and the app are all timed on."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import datasets
from splitlab.workflow.spreadsheets import table_bytes

SIZES = (500, 20_000, 100_000)
WIDTH = 100


@cache
def spectra_table(count: int) -> pd.DataFrame:
    """An ID, a target that a fifth of the rows lack, and spectra."""
    X = datasets.spectra(count, WIDTH).round(6)
    table = pd.DataFrame(X, columns=map(str, range(1100, 1100 + 2 * WIDTH, 2)))
    table.insert(0, "y", np.where(np.arange(count) % 5, datasets.target(X).round(3), np.nan))
    table.insert(0, "sample", [f"S{row}" for row in range(count)])
    return table


def saved(count: int, folder: str) -> Path:
    """That table as a CSV file."""
    path = Path(folder, f"spectra{count}.csv")
    path.write_bytes(table_bytes(spectra_table(count), "csv"))
    return path
