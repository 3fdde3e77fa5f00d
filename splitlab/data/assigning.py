"""A `Table` and `Roles` become a `Dataset`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from splitlab.data import chemistry, limits
from splitlab.data.columns import Finder, as_ranges
from splitlab.data.dataset import Dataset, DatasetKind
from splitlab.data.facts import stray_words
from splitlab.data.grid import column_counts
from splitlab.data.grouping import filled_with_own_groups, without_suffix
from splitlab.data.guessing import SHORTEST_FINGERPRINT, Block, Guesses, is_binary
from splitlab.data.joining import join
from splitlab.data.parsing import unique_names
from splitlab.data.settings import Roles
from splitlab.data.table import Kind, Table
from splitlab.data.vocabulary import is_category_name
from splitlab.data.wording import listed, named, numbered, quoted
from splitlab.errors import SplitlabError

_MOST_CATEGORIES = 1000


@dataclass(frozen=True)
class _Cast:
    """The position of the column or columns in each role."""

    id: int | None
    target: list[int]
    features: list[int]
    one_hot: list[int]
    smiles: int | None
    groups: int | None


def assign(table: Table, roles: Roles | None = None, targets: Table | None = None) -> Dataset:
    """Give each column its role, guessing whatever `roles` leaves open. `targets` is a second file."""
    roles = roles or Roles()
    own = Guesses(table)
    id_column = _one(Finder(table), roles.id, "the ID", own.id if roles.id is None else None)
    how = None
    if targets is not None:
        table, how = join(table, id_column, targets, roles.join)
    guesses = own if targets is None else Guesses(table)
    cast, notes = _cast(guesses, own, roles, id_column)
    X = _feature_frame(table, cast, notes)
    kind, wavelengths = _kind(X, cast, own.block)
    classes = _has_classes(table, cast.target, roles.classes)
    ids = _ids(table, cast.id)
    notes += _stray_notes(table, [*cast.target, *cast.features])
    return Dataset(
        name=table.name,
        X=X,
        y=_target(table, cast.target, classes),
        ids=ids,
        groups=_groups(guesses, cast, roles, ids),
        kind=kind,
        wavelengths=wavelengths,
        roles=roles.model_copy(update=_resolved(table, cast) | {"classes": classes, "join": how}),
        notes=(*table.notes, *notes),
        parsed=table,
    )


def _one(finder: Finder, name: str | None, role: str, guess: int | None = None) -> int | None:
    return finder.one(name, role) if name else guess


def _cast(guesses: Guesses, own: Guesses, roles: Roles, id_column: int | None) -> tuple[_Cast, list[str]]:
    """`own` covers the first file alone, whose columns are the only default features."""
    table, block = guesses.table, own.block
    spectrum = None if block is None or block.wavelengths is None else (block.columns, block.wavelengths)
    finder = Finder(table, spectrum)
    groups = _one(finder, roles.groups, "groups")
    one_hot = finder.many(roles.one_hot, "a one-hot feature")
    features = None if roles.features is None else finder.many(roles.features, "a feature")
    target = None if roles.target is None else finder.many(roles.target, "the target")
    asked = {*(target or ()), *one_hot}
    if roles.id is None and (id_column in asked or table.names[id_column or 0] in (roles.features or ())):
        id_column = None
    taken = {id_column, groups, *asked}
    free = [column for column in own.measurements if column not in taken]
    smiles = _one(finder, roles.smiles, "SMILES")
    nothing_else = block is None and features is None and len(free) <= 1
    if roles.smiles is None and nothing_else and own.smiles and chemistry.has_rdkit():
        smiles = own.smiles[0]
    if target is None:
        has_other_features = block is not None or smiles is not None
        target = _plain_target(guesses, len(own.table.names), {*taken, *(features or ())}, has_other_features)
    taken |= {*target, smiles}
    notes = []
    if features is None:
        features = [] if smiles is not None else _default_features(own, taken)
        if smiles is None:
            notes = _unused_notes(own, {*taken, *features}) if block is None else _block_notes(own, block)
    elif both := [table.names[column] for column in [*target, id_column] if column in features]:
        notes = [f"Left out of the features, being the target or the ID: {named(both)}."]
    barred = {*target, *one_hot, id_column}
    features = [column for column in features if column not in barred]
    one_hot = [column for column in one_hot if column not in target]
    return _Cast(id_column, target, features, one_hot, smiles, groups), notes


def _plain_target(guesses: Guesses, own_width: int, taken: set[Any], has_other_features: bool) -> list[int]:
    """A column named as a target, or the only numeric one beside a spectrum or in a second file."""
    free = [column for column in guesses.measurements if column not in taken]
    by_name = guesses.named_target
    if by_name is not None and by_name not in taken and (has_other_features or free != [by_name]):
        return [by_name]
    width = len(guesses.table.names)
    if width > own_width:
        joined = [column for column in free if column >= own_width]
        return [own_width] if width == own_width + 1 else joined if len(joined) == 1 else []
    if not has_other_features or len(free) != 1:
        return []
    label = guesses.table.labels[free[0]]
    return free if label and not is_category_name(label) else []


def _default_features(guesses: Guesses, taken: set[Any]) -> list[int]:
    if guesses.block is not None:
        return [column for column in guesses.block.columns.tolist() if column not in taken]
    numeric = [column for column in guesses.measurements if column not in taken]
    booleans = np.flatnonzero(guesses.table.kinds == Kind.BOOLEAN).tolist()
    return numeric or [column for column in booleans if column not in taken]


def _unused_notes(guesses: Guesses, used: set[Any]) -> list[str]:
    table = guesses.table
    by_kind = {Kind.EMPTY: "empty", Kind.BOOLEAN: "true or false"}
    unused = [column for column in guesses.outside if column not in used]

    def describe(column: int) -> str:
        held = guesses.bookkeeping.get(column) or by_kind.get(table.kinds[column])
        if not held and guesses.is_quantity(column):
            held = "numbers with text in the same cells; remove the text to use them"
        held = held or ("dates or times" if guesses.is_date(column) else "text")
        return f"{quoted(table.names[column])} ({held})"

    return [f"Not used as features: {listed(map(describe, unused), len(unused), 8)}."] if unused else []


def _block_notes(guesses: Guesses, block: Block) -> list[str]:
    """What a user might expect among the features, but lies outside the block."""
    names = guesses.table.names
    within = np.setdiff1d(np.arange(block.columns[0], block.columns[-1]), block.columns)
    notes = [f"Left out from among the features: {named(names[column] for column in within)}."] if len(within) else []
    if others := [f"{names[other.columns[0]]}:{names[other.columns[-1]]}" for other in guesses.other_blocks]:
        notes.append(f"Only the longest block of columns is used. The features could also include {named(others)}.")
    return notes


def _feature_frame(table: Table, cast: _Cast, notes: list[str]) -> pd.DataFrame:
    text = [table.names[column] for column in cast.features if table.kinds[column] == Kind.TEXT]
    if text:
        raise SplitlabError(f"Text cannot be a feature as it is: {named(text)}. One-hot encode it, or leave it out.")
    if cast.features and not cast.one_hot and cast.smiles is None:
        return table.take(cast.features)
    names = [table.names[column] for column in cast.features]
    parts = [table.numbers[:, cast.features]] if cast.features else []
    for column in cast.one_hot:
        indicators, values = _one_hot(table.categories(column))
        parts.append(indicators)
        names += [f"{table.names[column]}={value}" for value in values]
    if cast.smiles is not None:
        limits.check_shape(len(table), len(names) + chemistry.FINGERPRINT_BITS)
        parts.append(chemistry.fingerprints(table.text(cast.smiles)))
        names += [f"morgan_{bit}" for bit in range(chemistry.FINGERPRINT_BITS)]
        if len(invalid := np.flatnonzero(np.isnan(parts[-1][:, 0]))):
            first = table.text(cast.smiles)[invalid[0]]
            notes.append(f"No valid SMILES in {numbered('row', invalid + 1)}, starting with {quoted(first)}.")
    if not names:
        raise SplitlabError(
            f"No numeric column is left to describe the samples; the columns are {named(table.names)}. "
            "Choose features, one-hot encode a text column, or check the separator and the header line."
        )
    if len(parts) == 1:
        return pd.DataFrame(parts[0], columns=names, copy=False)
    return pd.DataFrame(np.hstack(parts), columns=list(unique_names(names)[0]), copy=False)


def _one_hot(labels: pd.Series) -> tuple[np.ndarray, list[str]]:
    codes, values = pd.factorize(labels, sort=True)
    if not 0 < len(values) <= _MOST_CATEGORIES:
        raise SplitlabError(
            f"{quoted(labels.name)} has {len(values):,} different values; one-hot encoding takes 1 to "
            f"{_MOST_CATEGORIES:,}. Choose a column of categories."
        )
    limits.check_shape(len(labels), len(values))
    return np.where(codes[:, None] < 0, np.nan, codes[:, None] == np.arange(len(values))), list(values)


def _kind(X: pd.DataFrame, cast: _Cast, block: Block | None) -> tuple[DatasetKind, np.ndarray | None]:
    if block is not None and X.shape[1] == len(cast.features) and np.isin(cast.features, block.columns).all():
        if block.wavelengths is None:
            return "fingerprints", None
        return "spectra", block.wavelengths[np.searchsorted(block.columns, cast.features)]
    long_enough = cast.smiles is not None or len(cast.features) >= SHORTEST_FINGERPRINT
    return ("fingerprints" if long_enough and is_binary(X.to_numpy()) else "table"), None


def _has_classes(table: Table, target: list[int], wanted: bool | None) -> bool:
    worded = [table.names[column] for column in target if table.kinds[column] >= Kind.BOOLEAN]
    coded = wanted is None and len(target) == 1 and table.kinds[target[0]] == Kind.CODE
    classes = bool(target and (worded or wanted or coded))
    if classes and len(target) > 1:
        raise SplitlabError(
            f"Classes, as in {quoted((worded or [table.names[target[0]]])[0])}, must be the only target. "
            "Choose one class column, or numeric columns only."
        )
    return classes


def _target(table: Table, target: list[int], classes: bool) -> pd.Series | pd.DataFrame | None:
    if not target:
        return None
    if classes:
        return table.categories(target[0])
    frame = pd.DataFrame(table.numbers[:, target], columns=[table.names[column] for column in target])
    return frame if len(target) > 1 else frame.iloc[:, 0]


def _ids(table: Table, column: int | None) -> pd.Series:
    if column is None:
        return pd.Series(pa.array(np.arange(1, len(table) + 1)).cast(pa.large_string()), dtype="str", name="row")
    return filled_with_own_groups(table.text(column))


def _groups(guesses: Guesses, cast: _Cast, roles: Roles, ids: pd.Series) -> pd.Series | None:
    table = guesses.table
    if cast.groups is not None and roles.groups_from:
        raise SplitlabError(f"Groups can come from a column or from {roles.groups_from}, not both. Choose one.")
    if cast.groups is not None:
        return ids if cast.groups == cast.id else filled_with_own_groups(table.categories(cast.groups))
    if roles.groups_from == "ids":
        if cast.id is None:
            raise SplitlabError("Groups from IDs need an ID column. Choose one.")
        return without_suffix(ids)
    if roles.groups_from == "scaffolds":
        column = next(iter(guesses.smiles), None) if cast.smiles is None else cast.smiles
        if column is None:
            raise SplitlabError("Scaffold groups need a column of SMILES. Choose one.")
        return filled_with_own_groups(chemistry.scaffolds(table.text(column)))
    return None


def _stray_notes(table: Table, columns: list[int]) -> list[str]:
    count = int(column_counts(table.unread)[columns].sum()) if table.unread.any() else 0
    places = (
        f"{quoted(stray.text)} in row {stray.row} of {quoted(stray.column)}" for stray in stray_words(table, columns)
    )
    return [f"Not a number, so taken as missing: {listed(places, count)}."] if count else []


def _resolved(table: Table, cast: _Cast) -> dict[str, Any]:
    def name(column: int | None) -> str:
        return "" if column is None else table.names[column]

    return {
        "id": name(cast.id),
        "target": tuple(map(name, cast.target)),
        "features": as_ranges(map(name, cast.features), table),
        "one_hot": tuple(map(name, cast.one_hot)),
        "smiles": name(cast.smiles),
        "groups": name(cast.groups),
    }
