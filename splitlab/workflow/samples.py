"""The samples that a recipe runs on, prepared, with the constraints on them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from splitlab.data import Dataset, Preparation, Usable, prepare, prepared_spectra
from splitlab.data.wording import counted, named
from splitlab.diagnostics.projection import Projection, principal_view
from splitlab.distances import Memo, Study
from splitlab.distances.matrix import as_matrix
from splitlab.engine import Groups, first_twins
from splitlab.errors import SplitlabError
from splitlab.workflow.settings import Selection


class PreparedSamples:
    """Usable samples after one preparation, and the searches made on them.

    Attributes:
        usable: the samples before preparation, with their IDs, target and rows of the table.
        X: their prepared features.
        splits, memo: the splits made of them, and whatever else depends only on them.
    """

    def __init__(self, dataset: Dataset, usable: Usable, preparation: Preparation) -> None:
        self.dataset, self.usable, self.preparation = dataset, usable, preparation
        self.X = prepare(usable, preparation)
        same_columns = not preparation.pca and self.X.shape[1] == usable.X.shape[1]
        matrix = replace(as_matrix(self.X, ids=usable.ids.array), columns=usable.X.columns if same_columns else None)
        self.study = Study(matrix, usable.y)
        self.memo, self.splits = Memo(24), Memo(max(12, min(60, 2_000_000 // len(self.X))))

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def projection(self) -> Projection:
        """The first two principal components."""
        return principal_view(self.X)

    @cached_property
    def spectra(self) -> tuple[np.ndarray, np.ndarray]:
        """The wavelengths, and the spectra after every step but scaling and PCA."""
        return prepared_spectra(self.usable, self.preparation)

    def column(self, name: str) -> pd.Series:
        """A column of the table, for each sample."""
        if name in self.usable.X.columns:
            return self.usable.X[name]
        return self.dataset.column(name).iloc[self.usable.rows].reset_index(drop=True)

    def of_rows(self, rows: Iterable[int]) -> np.ndarray:
        """The samples that these rows of the table belong to, without those set aside."""
        listed, count = list(rows), len(self.usable.sample_of_row)
        if (last := max(listed, default=0)) >= count:
            raise SplitlabError(f"There is no row {last + 1:,}: the table has {count:,}. Choose again.")
        samples = self.usable.sample_of_row[listed]
        return pd.unique(samples[samples >= 0])

    def rows_of(self, samples: Any) -> tuple[int, ...]:
        """All rows of the table that belong to these samples."""
        return tuple(np.flatnonzero(np.isin(self.usable.sample_of_row, samples)).tolist())

    @cached_property
    def twins(self) -> np.ndarray:
        """For each sample, the first that is identical in features and target."""
        twins, y = first_twins(self.usable.X.to_numpy()), self.usable.y
        if y is None or (twins == np.arange(len(twins))).all():
            return twins
        return first_twins(
            np.column_stack([twins, *(pd.factorize(column)[0] for _, column in pd.DataFrame(y).items())])
        )

    def constraints(self, selection: Selection) -> tuple[dict[str, Any], list[str]]:
        """The `groups`, `stratify` and `include` for `partition`, and notes on them."""
        key = ("constraints", selection.keep_together, selection.stratify)
        groups, classes, notes = self.memo.get(key, lambda: self._groups_and_classes(selection))
        include = self.of_rows(selection.include)
        if lost := int((self.usable.sample_of_row[list(selection.include)] < 0).sum()):
            notes = [*notes, f"{counted(lost, 'forced row')} cannot be used, being excluded or incomplete."]
        return {"groups": groups, "stratify": classes, "include": include if len(include) else None}, notes

    def _groups_and_classes(self, selection: Selection) -> tuple[np.ndarray | None, np.ndarray | None, list[str]]:
        classes, notes = None, []
        if selection.stratify:
            column = self.column(selection.stratify)
            self._check_one_class_each(selection.stratify)
            classes = column.astype(str).str.removesuffix(".0").mask(column.isna(), "(missing)").to_numpy(object)
        groups = Groups.singletons(len(self))
        if self.usable.groups is not None:
            groups = groups.joined(pd.factorize(self.usable.groups)[0])
        if selection.keep_together:
            twins = (
                self.twins if classes is None else first_twins(np.column_stack([self.twins, pd.factorize(classes)[0]]))
            )
            kinds = {"identical rows": twins}
            if self.dataset.roles.id:
                kinds["rows with the same ID"] = pd.factorize(self.usable.ids)[0]
            for what, codes in kinds.items():
                sizes = np.bincount(codes)
                if len(shared := sizes[sizes > 1]):
                    groups = groups.joined(codes)
                    notes.append(f"{counted(len(shared), 'set')} of {what} ({shared.sum():,} rows)")
        if len(self) > 1 and len(groups.sizes) == 1:
            raise SplitlabError(
                f"All {len(self):,} samples are one group, by their group, ID or identical values, so none can be "
                "held out. Choose other groups or another ID, or stop keeping duplicates together."
            )
        grouped = self.usable.groups is not None or not groups.trivial
        return groups.codes if grouped else None, classes, [f"Kept together: {' and '.join(notes)}."] if notes else []

    def _check_one_class_each(self, stratify: str) -> None:
        """An averaged sample takes its first row's class, so its other rows must agree."""
        if not self.dataset.roles.average:
            return
        classes = self.dataset.column(stratify).groupby(self.usable.sample_of_row).nunique().drop(-1, errors="ignore")
        if (classes > 1).any():
            raise SplitlabError(
                f"The averaged rows of {named([self.usable.ids[classes.idxmax()]])} differ in {named([stratify])}, so "
                "that sample has no one class. Do not stratify, or average other groups."
            )


def rows_named(data: Dataset, ids: Iterable[str]) -> tuple[int, ...]:
    """The rows of the table with these IDs, in the order given. Without an ID column, IDs are row numbers from 1."""
    wanted = list(dict.fromkeys(ids))
    found = data.ids[data.ids.isin(wanted)]
    rows = found.groupby(found).groups
    if unknown := [name for name in wanted if name not in rows]:
        known = f"IDs are those in {named([data.roles.id])}" if data.roles.id else "Samples are numbered from 1"
        raise SplitlabError(f"No sample has the ID {named(unknown)}. {known}, such as {named(data.ids[:3])}.")
    return tuple(int(row) for name in wanted for row in rows[name])


def ids_in(text: str, data: Dataset) -> tuple[str, ...]:
    """IDs as pasted or typed: one to a line, or with commas, semicolons, tabs or spaces between them."""
    known = set(data.ids)
    folded = {name.casefold(): name for name in known}

    def parts(piece: str, separators: list[str]) -> list[str]:
        piece = piece.strip()
        for spelling in (piece, piece.strip("\"'")):
            if spelling in known or spelling.casefold() in folded:
                return [spelling if spelling in known else folded[spelling.casefold()]]
        if not separators:
            return [piece] if piece else []
        found = [name for part in re.split(separators[0], piece) for name in parts(part, separators[1:])]
        return found if len(separators) > 1 or known.issuperset(found) else [piece]

    ids = [name for line in text.splitlines() for name in parts(line, [r"[\t;]", ",", " "])]
    heading = bool(ids) and ids[0] not in known and ids[0].casefold() == (data.roles.id or "").casefold()
    return tuple(dict.fromkeys(ids[heading:]))
