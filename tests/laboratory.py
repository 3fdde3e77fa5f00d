"""A small spectra table with replicates, classes, gaps and awkward text."""

import numpy as np
import pandas as pd

TARGET = 'fat "%"\nof <b>mass</b>'


def spectra_table(count=60):
    generator, axis = np.random.default_rng(0), np.arange(40)
    weights = np.repeat(generator.lognormal(0, 0.4, (count // 2, 3)), 2, axis=0)
    bands = np.exp(-(((axis - np.array([[8], [20], [31]])) / 5) ** 2))
    values = weights @ bands + generator.normal(1, 0.3, (count, 1)) + generator.normal(0, 0.01, (count, 40))
    table = pd.DataFrame(values.round(5), columns=(1100 + 2 * axis).astype(str))
    table.insert(0, TARGET, np.where(np.arange(count) // 2 % 6 == 5, np.nan, (weights[:, 0] - 1).round(3)))
    table.insert(0, "farm's name", np.where(np.arange(count) < count * 2 // 3, "north", "south"))
    table.insert(0, "sample", [f"{row // 2 + 1:03}" for row in range(count)])
    return table
