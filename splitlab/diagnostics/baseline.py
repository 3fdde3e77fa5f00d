"""Random splits of the same size and constraints as a given one."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from splitlab.diagnostics.geometry import check_split
from splitlab.diagnostics.parallel import heartbeat
from splitlab.errors import SplitlabError
from splitlab.splitting import Split, partition

_SAME_SIZE = 0.02


def random_like(split: Split, seed: int) -> Split:
    """A random split with the sizes, groups, classes and forced rows of `split`."""
    return random_split(split.n_rows, seed, **split.baseline_arguments())


def random_split(count: int, seed: int, **arguments: Any) -> Split:
    """A random split of `count` rows, with the sizes and constraints that `partition` takes."""
    return partition(np.zeros(count), "random", random_state=seed, progress=heartbeat(), **arguments)


def labelled(splits: Any, count: int) -> dict[str, Split]:
    """Checked splits of `count` rows by label, from a mapping or from one split."""
    if isinstance(splits, Split):
        splits = {splits.strategy.label: splits}
    if not isinstance(splits, Mapping) or not splits:
        raise SplitlabError("At least one split is needed. Pass them by name, as in {'KS': split}.")
    for split in splits.values():
        check_split(split, count)
    return dict(splits)


def baseline_owners(splits: Mapping[str, Split]) -> dict[str, str]:
    """For each label, the first label whose random splits will do for it too."""
    owners: dict[str, str] = {}
    for label, split in splits.items():
        owners[label] = next((owner for owner in owners.values() if _alike(splits[owner], split)), label)
    return owners


def _alike(first: Split, second: Split) -> bool:
    """Whole groups make the sizes of random splits wander too, so sizes need only be close."""
    slack = 0 if first.constraints.groups is None else _SAME_SIZE
    same_constraints = all(map(np.array_equal, first.constraints, second.constraints))  # type: ignore[arg-type]
    return same_constraints and np.allclose(first.sizes, second.sizes, rtol=slack, atol=2 if slack else 0)
