"""A glance at a table as it was written, with each column's role."""

import numpy as np
import pandas as pd

from splitlab.data import Dataset, Roles, Table

PREVIEW_ROWS = 200
_ENDS = 20


def preview(table: Table, roles: Roles, data: Dataset | None) -> tuple[pd.DataFrame, str]:
    """The first rows as text, numbered from 1, and a sentence if columns in the middle are left out."""
    width = len(table.names)
    role_of = dict.fromkeys(data.X.columns if data else (), "feature") | dict.fromkeys(roles.one_hot, "one-hot")
    role_of |= {roles.groups: "groups", roles.smiles: "SMILES", roles.id: "ID"} | dict.fromkeys(
        roles.target or (), "target"
    )
    special = [table.positions[name] for name, role in role_of.items() if role != "feature" and name in table.positions]
    columns = np.union1d([*range(min(_ENDS, width)), *range(max(width - _ENDS, 0), width)], special).astype(int)
    rows = np.arange(min(len(table), PREVIEW_ROWS))
    cells = {
        f"{table.names[column]} ({role_of.get(table.names[column], 'unused')})": table.grid[rows, column].strings()
        for column in columns
    }
    hidden = width - len(columns)
    return pd.DataFrame(cells, index=rows + 1), f"{hidden:,} columns in the middle are not shown." if hidden else ""


def stray_table(data: Dataset) -> pd.DataFrame:
    """The words found in numeric columns."""
    return pd.DataFrame(
        [(stray.row, stray.column, stray.text) for stray in data.strays], columns=["Row", "Column", "Text"]
    )
