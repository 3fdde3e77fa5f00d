"""Adds the columns of a second file, matched by ID or by position."""

from dataclasses import replace

import numpy as np
import pandas as pd

from splitlab.data.guessing import Guesses
from splitlab.data.parsing import unique_names
from splitlab.data.table import Table
from splitlab.data.wording import counted, named, quoted
from splitlab.errors import SplitlabError


def join(table: Table, id_column: int | None, second: Table, how: str | None) -> tuple[Table, str]:
    """The table with the second file's columns to its right, and how the rows were matched."""
    key = _key_column(table, id_column, second)
    how = how or ("position" if id_column is None or key is None else "id")
    notes: list[str] = []
    if how == "position":
        rows = _by_position(table, second)
        key = None if id_column is None or key is None or not table.text(id_column).equals(second.text(key)) else key
    elif id_column is None or key is None:
        lacking = table if id_column is None else second
        raise SplitlabError(f"{quoted(lacking.name)} has no ID column to join by. Join by position instead.")
    else:
        rows, notes = _by_id(table.text(id_column), second, key)
    columns = [column for column in range(len(second.names)) if column != key]
    found = rows[:, None] >= 0
    names, renamed = unique_names([*table.names, *(second.names[column] for column in columns)])
    notes.insert(0, f"The rows of {quoted(second.name)} are matched by {'ID' if how == 'id' else how}.")
    joined = replace(
        table,
        names=names,
        labels=(*table.labels, *(second.labels[column] for column in columns)),
        headings=(*table.headings, *(second.headings[column] for column in columns)),
        grid=table.grid.beside(second.grid[:, columns].rows_or_blank(rows)),
        numbers=np.hstack([table.numbers, np.where(found, second.numbers[rows][:, columns], np.nan)]),
        unread=np.hstack([table.unread, found & second.unread[rows][:, columns]]),
        kinds=np.concatenate([table.kinds, second.kinds[columns]]),
        notes=(
            *table.notes,
            *(f"In {quoted(second.name)}: {note}" for note in second.notes),
            *notes,
            *renamed,
        ),
    )
    return joined, how


def _key_column(table: Table, id_column: int | None, second: Table) -> int | None:
    """The column of the same name, or else one that holds the same IDs, or else the likely ID column."""
    guesses = Guesses(second)
    if id_column is None:
        return guesses.id
    for column, label in enumerate(second.labels):
        if label and label.casefold() == table.labels[id_column].casefold():
            return column
    ids = table.text(id_column)
    for column in guesses.outside[:20]:
        if column not in guesses.measurements and second.text(column).isin(ids).mean() > 0.5:
            return column
    return guesses.id


def _by_position(table: Table, second: Table) -> np.ndarray:
    if len(table) != len(second):
        raise SplitlabError(
            f"{quoted(table.name)} has {counted(len(table), 'sample')}, but {quoted(second.name)} has "
            f"{len(second):,}. Give both the same rows in the same order, or an ID column to join by."
        )
    return np.arange(len(table))


def _by_id(ids: pd.Series, second: Table, key: int) -> tuple[np.ndarray, list[str]]:
    keys = second.text(key)
    if ids.equals(keys):
        return np.arange(len(ids)), []
    distinct = keys[~second.frame.duplicated() & (keys != "")]
    if distinct.duplicated().any():
        raise SplitlabError(
            f"{quoted(second.name)} has differing rows for the ID "
            f"{named(distinct[distinct.duplicated()].unique())}. "
            "Keep one row for each ID, or join by position."
        )
    rows = ids.map(pd.Series(distinct.index, index=distinct)).fillna(-1).to_numpy(np.intp)
    if (rows < 0).all():
        raise SplitlabError(
            f"No ID matches: the samples are {named(ids[:3])}, but {quoted(second.name)} has "
            f"{named(keys[:3])}. Spell them alike, or join by position."
        )
    lacking, unused = ids[rows < 0].unique(), distinct[~distinct.isin(ids)]
    notes = [f"{quoted(second.name)} has no row for {named(lacking)}."] if len(lacking) else []
    if len(unused):
        notes.append(f"No sample matches {named(unused)} in {quoted(second.name)}.")
    return rows, notes
