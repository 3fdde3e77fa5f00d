"""How many rows each cohort gets."""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from splitlab.distances.matrix import is_number
from splitlab.errors import SplitlabError

DEFAULT_TEST_SHARE = 0.2

Size = int | float | None


class Sizes(NamedTuple):
    """Rows in each cohort."""

    train: int
    validation: int
    test: int


def resolve_sizes(count: int, train_size: Size = None, test_size: Size = None, validation_size: Size = None) -> Sizes:
    """Turn shares (floats) and counts (ints) into rows. Refuses sizes that disagree or leave a cohort empty."""
    given = {"train_size": train_size, "validation_size": validation_size, "test_size": test_size}
    exact = {name: _rows(size, name, count) for name, size in given.items() if size is not None}
    if count < 2:
        raise SplitlabError(f"A split needs at least 2 rows, but there {'is 1' if count else 'are none'}.")
    stated = " and ".join(f"{name}={given[name]}" for name in exact) or "The default test share of 20%"
    validation = round(exact.get("validation_size", 0))
    if train_size is not None and test_size is None:
        if validation_size is None or isinstance(train_size, Integral):
            test = count - round(exact["train_size"]) - validation
        else:
            test = round(round(count - sum(exact.values()), 6))
    else:
        test = round(exact.get("test_size", DEFAULT_TEST_SHARE * count))
    sizes = Sizes(count - validation - test, validation, test)
    if train_size is not None and test_size is not None:
        # A count may differ from the exact shares beside it by their rounding; shares alone must add up.
        counted = isinstance(train_size, Integral)
        shares_only = not any(isinstance(size, Integral) for size in given.values())
        adds_up = abs(sum(exact.values()) - count) <= 1e-6 * count
        if not (
            adds_up or (not shares_only and sizes.train == (train_size if counted else round(exact["train_size"])))
        ):
            raise SplitlabError(
                f"{stated} add up to {sum(exact.values()):,.10g} rows, but there are {count:,}. "
                "Give only one of train_size and test_size, and the other takes the rest."
            )
    for cohort, rows in sizes._asdict().items():
        if rows < 1 and (cohort != "validation" or validation_size is not None):
            raise SplitlabError(
                f"{stated} of {count:,} rows leaves the {cohort} set empty. "
                f"Choose sizes that give every set at least one of the {count:,} rows."
            )
    return sizes


def _rows(size: Any, name: str, count: int) -> float:
    if isinstance(size, Integral) and not isinstance(size, bool):
        if int(size) >= 1:
            return int(size)
    elif is_number(size) and not isinstance(size, bool | np.bool_) and 0 < size < 1:
        return float(size) * count
    raise SplitlabError(
        f"{name}={size!r} is no size. Give a share above 0 and below 1, such as 0.8, "
        f"or a whole number of rows from 1 to {max(count - 1, 1):,}."
    )


def share_out(total: int, sizes: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Divide `total` among classes in proportion to `sizes` by largest remainder, giving each its `least`."""
    fixed = np.zeros(len(sizes), bool)
    while not fixed.all():
        left, weights = max(total - least[fixed].sum(), 0), np.where(fixed, 0, sizes)
        quotas, remainders = np.divmod(left * weights, weights.sum())
        quotas[np.argsort(-remainders, kind="stable")[: left - quotas.sum()]] += 1
        short = ~fixed & (quotas < least)
        if not short.any():
            return np.where(fixed, least, quotas)
        fixed |= short
    return least
