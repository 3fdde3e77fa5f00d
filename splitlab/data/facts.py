"""What a user should know about a table before choosing samples from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splitlab.data.grid import matches, spread
from splitlab.data.guessing import Guesses
from splitlab.data.table import Kind, Table
from splitlab.engine import first_twins

_SMILES = r"^{0}*[Cc]{0}*$".format(r"(?:\[[^\]]+\]|Cl|Br|[BCNOPSFIbcnops0-9()=#+\-./\\%:*])")
_MOST_STRAYS = 1000
_CODE_CELLS = 2_000_000
_USUAL_CODES = [sign * (10**digits - 1) for digits in range(2, 8) for sign in (1, -1)]


@dataclass(frozen=True)
class Candidates:
    """The columns worth offering for each role. The columns of a spectrum are offered only as features."""

    id: tuple[str, ...]
    target: tuple[str, ...]
    features: tuple[str, ...]
    one_hot: tuple[str, ...]
    smiles: tuple[str, ...]
    groups: tuple[str, ...]


@dataclass(frozen=True)
class Counts:
    """Counted over the features."""

    #: Rows that repeat an earlier row.
    duplicates: int
    constant_columns: int
    #: Missing and infinite cells.
    gaps: int
    incomplete_rows: int


@dataclass(frozen=True)
class Stray:
    """A word in a numeric column. Rows are samples, counted from 1."""

    row: int
    column: str
    text: str


@dataclass(frozen=True)
class SuspectedCode:
    """A much-repeated extreme value. Add `value` to `Reading.missing` to treat it as missing."""

    value: str
    count: int
    columns: tuple[str, ...]


def candidates(table: Table) -> Candidates:
    guesses = Guesses(table)

    def of_kind(*kinds: Kind, among: Sequence[int] = guesses.outside) -> tuple[str, ...]:
        return tuple(table.names[column] for column in among if table.kinds[column] in kinds)

    filled = of_kind(Kind.NUMBER, Kind.CODE, Kind.BOOLEAN, Kind.TEXT)
    return Candidates(
        id=filled,
        target=filled,
        features=of_kind(Kind.NUMBER, Kind.EMPTY, Kind.CODE, Kind.BOOLEAN, among=range(len(table.names))),
        one_hot=of_kind(Kind.CODE, Kind.BOOLEAN, Kind.TEXT),
        smiles=of_kind(Kind.TEXT, among=guesses.smiles) or of_kind(Kind.TEXT, among=_like_smiles(table, guesses)),
        groups=filled,
    )


def _like_smiles(table: Table, guesses: Guesses) -> list[int]:
    """Text columns whose first cells mostly have only the characters of SMILES, and a carbon atom."""
    text = [column for column in guesses.outside if table.kinds[column] == Kind.TEXT]
    return [column for column in text if matches(table.grid[:20, column].typed(), _SMILES).mean() > 0.5]


def counts(features: np.ndarray) -> Counts:
    gaps = ~np.isfinite(features)
    # This also gives every gap the same bit pattern, by which rows are compared.
    finite = np.where(gaps, np.nan, features) if gaps.any() else features
    return Counts(
        duplicates=int((first_twins(finite) != np.arange(len(features))).sum()),
        constant_columns=int((np.fmin.reduce(finite) == np.fmax.reduce(finite)).sum()),
        gaps=int(np.count_nonzero(gaps)),
        incomplete_rows=int(gaps.any(axis=1).sum()),
    )


def stray_words(table: Table, columns: Sequence[int]) -> tuple[Stray, ...]:
    """The first thousand stray words in the given columns."""
    if not table.unread.any():
        return ()
    rows, places = (found[:_MOST_STRAYS] for found in np.nonzero(table.unread[:, columns]))
    found = np.asarray(columns, dtype=np.intp)[places]
    words = table.grid[rows, found].strings()
    return tuple(
        Stray(int(row) + 1, table.names[column], word) for row, column, word in zip(rows, found, words, strict=True)
    )


def suspected_codes(table: Table, columns: Sequence[int]) -> tuple[SuspectedCode, ...]:
    """Whole numbers that are a column's extreme, are repeated, and lie far from all its other values."""
    numbers = table.numbers[spread(len(table), max(_CODE_CELLS // len(table.names), 1000))][:, columns]
    numbers[np.isinf(numbers)] = np.nan
    votes: Counter[float] = Counter()
    for values in (numbers, -numbers):
        lowest = np.fmin.reduce(values)
        repeats = (values == lowest).sum(axis=0)
        usual = np.isin(lowest, _USUAL_CODES)
        for column in np.flatnonzero((lowest == np.round(lowest)) & (np.abs(lowest) >= 9) & (usual | (repeats > 2))):
            others = values[values[:, column] > lowest[column], column]
            if _stands_apart(lowest[column], others, negative=values is numbers and lowest[column] < 0):
                votes[lowest[column] if values is numbers else -lowest[column]] += 1
    return tuple(_describe_code(table, columns, value) for value, _ in votes.most_common(3))


def _stands_apart(lowest: float, others: np.ndarray, negative: bool) -> bool:
    if len(np.unique(others)) < 3:
        return False
    gap = others.min() - lowest
    alone_below_zero = negative and others.min() >= 0
    return bool(alone_below_zero or gap > 2 * (others.max() - others.min()))


def _describe_code(table: Table, columns: Sequence[int], value: float) -> SuspectedCode:
    found = (table.numbers == value).sum(axis=0)[columns]
    names = tuple(table.names[column] for column, count in zip(columns, found, strict=True) if count)
    return SuspectedCode(f"{value:.0f}" if abs(value) < 1e15 else repr(float(value)), int(found.sum()), names)
