"""Finds columns by name or range, and writes a list of columns as ranges."""

import difflib
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from splitlab.data.axis import split_name
from splitlab.data.table import Kind, Table
from splitlab.data.vocabulary import words_of
from splitlab.data.wording import named, quoted
from splitlab.errors import SplitlabError

_SHORTEST_RANGE = 4


class Finder:
    """Looks up a table's columns as a person would name them."""

    def __init__(self, table: Table, spectrum: tuple[np.ndarray, np.ndarray] | None = None) -> None:
        """`spectrum` holds the positions of the spectral columns, and their wavelengths."""
        self.table, self.spectrum = table, spectrum

    def one(self, name: str, role: str = "") -> int:
        position = self._lookup(name)
        if position is not None:
            return position
        names = self.table.names
        close = difflib.get_close_matches(name, names[:2000], n=3)
        hint = f"Did you mean {named(close)}?" if close else f"The columns are {named(names, 10)}."
        raise SplitlabError(f"There is no column {quoted(name)}{role and f' to use as {role}'}. {hint}")

    def many(self, entries: Iterable[str], role: str) -> list[int]:
        """Positions for names and ranges, in the order given and without repeats."""
        return list(dict.fromkeys(position for entry in entries for position in self._entry(entry, role)))

    def _entry(self, entry: str, role: str) -> list[int]:
        if ":" not in entry or self._lookup(entry, loosely=False) is not None:
            return [self.one(entry, role)]
        # A name may itself contain a colon, so each one is tried as the divide.
        for divide in (place for place, character in enumerate(entry) if character == ":"):
            found = self._range(entry[:divide].strip(), entry[divide + 1 :].strip())
            if found is not None:
                if not len(found):
                    raise SplitlabError(f"No numeric column lies in the range {quoted(entry)}. Widen it.")
                return found.tolist()
        return [self.one(entry, role)]

    def _range(self, first: str, last: str) -> np.ndarray | None:
        start, stop = self._lookup(first), self._lookup(last)
        if start is not None and stop is not None:
            span = np.arange(min(start, stop), max(start, stop) + 1)
            return span[self.table.kinds[span] <= Kind.EMPTY]
        if self.spectrum is None:
            return None
        try:
            low, high = sorted((float(first or "-inf"), float(last or "inf")))
        except ValueError:
            return None
        columns, wavelengths = self.spectrum
        return columns[(wavelengths >= low) & (wavelengths <= high)]

    def _lookup(self, name: str, loosely: bool = True) -> int | None:
        if name in self.table.positions:
            return self.table.positions[name]
        for key in self._keys(name)[: None if loosely else 1]:
            if len(found := self._index.get(key, [])) == 1:
                return found[0]
        return None

    @staticmethod
    def _keys(name: str) -> list[object]:
        """Ever looser spellings: any letter case, then any form of a number or any punctuation."""
        affixes, number = split_name(name.strip())
        loose = number if affixes == ("", "") else ("words", words_of(name).replace(" ", ""))
        return [" ".join(name.casefold().split()), loose] if name.strip() else []

    @cached_property
    def _index(self) -> dict[object, list[int]]:
        index: dict[object, list[int]] = {}
        for position, name in enumerate(self.table.names):
            for key in self._keys(name):
                index.setdefault(key, []).append(position)
        return index


def as_ranges(chosen: Iterable[str], table: Table) -> tuple[str, ...]:
    """The same columns in the same order, with runs of numeric neighbours written as "first:last"."""
    positions = np.array([table.positions[name] for name in chosen], dtype=np.intp)
    numeric = table.kinds[positions] <= Kind.EMPTY
    breaks = np.flatnonzero((np.diff(positions) != 1) | ~numeric[1:] | ~numeric[:-1]) + 1
    return tuple(entry for run in np.split(positions, breaks) for entry in _entries(run.tolist(), table))


def _entries(run: Sequence[int], table: Table) -> list[str]:
    names = [table.names[position] for position in run]
    if len(run) < _SHORTEST_RANGE:
        return names
    entry = f"{names[0]}:{names[-1]}"
    return names if entry in table.positions else [entry]
