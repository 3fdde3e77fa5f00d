"""The one entry point for splitting."""

from typing import Any

import numpy as np

from splitlab.distances import Study, as_seed, as_study
from splitlab.engine import Groups, Progress, reporting
from splitlab.errors import SplitlabError
from splitlab.splitting.constraints import check_within_classes, checked_constraints, coded_groups
from splitlab.splitting.sizes import Size, resolve_sizes
from splitlab.splitting.split import Constraints, Split
from splitlab.splitting.stage import divide
from splitlab.splitting.strategies import Random, as_strategy
from splitlab.splitting.strategy import NO_ROWS, Strategy, Task


def partition(
    X: Any,
    strategy: Strategy | str,
    *,
    y: Any = None,
    train_size: Size = None,
    test_size: Size = None,
    validation_size: Size = None,
    test_strategy: Strategy | str | None = None,
    groups: Any = None,
    stratify: Any = None,
    include: Any = None,
    random_state: Any = None,
    progress: Progress | None = None,
) -> Split:
    """Choose training rows with a strategy, and leave the rest for testing.

    X is used as given, never scaled and never changed. Rows that Kennard–Stone and its relatives leave over
    lie inside the training set and are no random test set; `evaluate` measures what that does.

    Args:
        X: an array or DataFrame with a row for each sample; or a `Study`, to reuse earlier searches.
        strategy: such as `KennardStone()`, or a name such as "ks".
        y: the target, matched to X by position: numbers in one or more columns, or class labels.
        train_size, test_size, validation_size: a float is a share and an int a count. Test defaults to 20%.
        test_strategy: with `validation_size`, what sets the test rows aside first. Random by default, for an
            unbiased test; after GroupShuffle or ClusterShuffle, that strategy.
        groups: a label for each row. Rows with one label stay together, so the sizes may be met only nearly.
        stratify: a class for each row. The strategy runs inside each class.
        include: positions of rows that must be in train. They come first and replace the starting pair.
        random_state: the seed. If one is needed and none is given, it is drawn and kept in the result.
        progress: called with the rows picked so far and the total.

    >>> partition([[0], [1], [3], [10]], "ks", train_size=3).train.tolist()
    [0, 3, 2]
    """
    study, strategy = as_study(X, y), as_strategy(strategy)
    sizes = resolve_sizes(len(study), train_size, test_size, validation_size)
    constraints, class_names = checked_constraints(study.X, groups, stratify, include)
    if constraints.include is not None and len(constraints.include) > sizes.train:
        raise SplitlabError(
            f"{len(constraints.include):,} rows are forced into train (include), which has room for "
            f"{sizes.train:,}. Raise the training size or force fewer rows."
        )
    stages = [(strategy, sizes.train)]
    if sizes.validation:
        default = strategy if strategy.holds_out_itself else Random()
        stages.insert(0, (default if test_strategy is None else as_strategy(test_strategy), len(study) - sizes.test))
    elif test_strategy is not None:
        raise SplitlabError("test_strategy only applies to a three-way split. Give validation_size, or leave it out.")
    for each, _ in stages:
        _check_needs(each, study, constraints)
    seeded = random_state is not None or any(each.needs_seed for each, _ in stages)
    seed = as_seed(random_state) if seeded else None
    generator = np.random.default_rng(seed or 0)
    given = coded_groups(constraints.groups, len(study))

    notes, pool, left_over, clusters = _order_notes(study), np.arange(len(study)), [], None
    with reporting(progress, sum(size for _, size in stages)):
        for each, size in stages:
            found = each.clusters(study, given, min(rows for rows in sizes if rows), seed or 0)
            units, unit = (given, "group") if found is None else (given.joined(found.labels), "cluster")
            clusters = found or clusters
            if len(pool) < len(study) and found is not None:
                units = _within(units, pool)
            if constraints.stratify is not None:
                check_within_classes(study.X, units, constraints.stratify, class_names, unit)
            task = Task(
                study, pool, max(min(size, len(pool) - 1), 1), units, _forced(constraints, units), generator, notes
            )
            picks = divide(each, task, constraints.stratify)
            left_over.append(task.without(picks.rows))
            if not len(left_over[-1]):
                raise SplitlabError(_nothing_left(task, unit, constraints))
            space = each.space(study)
            notes += [*(space.notes if space else ()), *(found.notes if found else ())]
            pool = np.sort(picks.rows)

    assert picks.distances is not None
    test, validation = left_over[0], left_over[1] if sizes.validation else NO_ROWS
    if (reached := (len(picks.rows), len(validation), len(test))) != sizes:
        stated = [
            f"{name} has {got:,} rows ({asked:,} asked)"
            for name, got, asked in zip(sizes._fields, reached, sizes, strict=True)
            if asked
        ]
        unit = "group" if clusters is None else "cluster"
        notes.append(f"To keep each {unit} whole{' and in its class' * (stratify is not None)}, {', '.join(stated)}.")
    if constraints.stratify is not None:
        notes += _absent_classes(constraints.stratify, class_names, {"train": picks.rows, "test": test})
    return Split(
        train=picks.rows.copy(),
        test=test,
        validation=validation,
        pick_distances=picks.distances.copy(),
        swapped_in=picks.swapped_in,
        swapped_out=picks.swapped_out,
        starting_rows=picks.starting_rows,
        strategy=strategy,
        test_strategy=stages[0][0] if sizes.validation else None,
        random_state=seed,
        requested=sizes,
        constraints=constraints,
        clusters=clusters,
        notes=tuple(dict.fromkeys(notes)),
    )


def _check_needs(strategy: Strategy, study: Study, constraints: Constraints) -> None:
    name = type(strategy).__name__
    if strategy.needs_y and study.y is None:
        raise SplitlabError(f"{name} needs a target, but y is None. Pass y=, or use KennardStone, which needs only X.")
    if strategy.needs_groups and constraints.groups is None:
        raise SplitlabError(f"{name} needs groups, but groups is None. Pass groups=, or use Random.")


def _order_notes(study: Study) -> list[str]:
    index, other = study.X.index, study.y.index if hasattr(study.y, "iloc") else None
    if index is None or other is None or index.equals(other) or not other.isin(index).all():
        return []
    return ["X and y have the same index in different orders. They were matched by position, not by index."]


def _within(groups: Groups, pool: np.ndarray) -> Groups:
    """The groups, cut where an earlier stage divided them."""
    inside = np.zeros(len(groups.codes), np.int64)
    inside[pool] = 1
    return Groups.from_codes(np.unique(2 * groups.codes + inside, return_inverse=True)[1])


def _forced(constraints: Constraints, groups: Groups) -> np.ndarray:
    """The included rows in their order, then the rest of their groups."""
    if constraints.include is None:
        return NO_ROWS
    mates = groups.rows_of(groups.among(constraints.include))
    return np.concatenate([constraints.include, mates[~np.isin(mates, constraints.include)]])


def _nothing_left(task: Task, unit: str, constraints: Constraints) -> str:
    count = len(task.groups.among(task.rows))
    remedy = "Use a smaller radius" if unit == "cluster" else f"Use finer {unit}s"
    if count == 1:
        return f"All {len(task.rows):,} rows to be divided form one {unit}, which cannot be split. {remedy}."
    if len(task.include) == len(task.rows):
        return f"The forced rows bring all {count:,} {unit}s into train, leaving nothing to hold out. Force fewer rows."
    assert constraints.stratify is not None
    return (
        f"Stratifying leaves nothing to hold out: a class with a single row or {unit} goes to train whole. "
        f"Do not stratify, or use fewer classes."
    )


def _absent_classes(classes: np.ndarray, names: np.ndarray, cohorts: dict[str, np.ndarray]) -> list[str]:
    notes = []
    for cohort, rows in cohorts.items():
        if absent := [f"'{names[code]}'" for code in np.setdiff1d(classes, classes[rows])]:
            listed = ", ".join(absent[:5]) + (f" and {len(absent) - 5} more" if len(absent) > 5 else "")
            notes.append(f"The {cohort} set has no row of class {listed}: too few rows for a share at this size.")
    return notes
