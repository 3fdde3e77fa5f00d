"""Which strategy trains the better model: all are scored on the same random test rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from splitlab.diagnostics.baseline import random_split
from splitlab.diagnostics.fitting import Problem, as_preparation, as_problem, quiet_fitting
from splitlab.diagnostics.parallel import heartbeat, run_all
from splitlab.diagnostics.sampling import log_sizes, seeds_from
from splitlab.diagnostics.statistics import error_name, mean_interval, statistics
from splitlab.diagnostics.verdicts import Advantage
from splitlab.distances import Study, as_seed, whole_number
from splitlab.engine import Progress, one_blas_thread, reporting
from splitlab.errors import SplitlabError
from splitlab.splitting import Split, Strategy, as_strategy, partition
from splitlab.splitting.strategies import Random

_SIZES = 6
_LEAST_ROWS = 10


@dataclass(frozen=True, eq=False)
class LearningCurves:
    """Test error against training size, for each strategy.

    Attributes:
        errors: for each column of y and each strategy, an array with a row for each round and a column for
            each size. NaN where no such split or model could be made.
        statistic: "rmse", or "error_rate" for classes.
        reference: the label of the random strategy, which the others are compared with.
    """

    errors: dict[str, dict[str, np.ndarray]]
    sizes: list[int]
    statistic: str
    reference: str
    notes: tuple[str, ...]

    def table(self, target: str | None = None) -> pd.DataFrame:
        """The mean error and its 95% interval for each strategy and size; of the first target by default."""
        rows = [
            (label, size, *mean_interval(errors[:, place]))
            for label, errors in self._of(target).items()
            for place, size in enumerate(self.sizes)
        ]
        return pd.DataFrame(rows, columns=["strategy", "size", "low", "mean", "high"]).dropna(subset="mean")

    def advantages(self, target: str | None = None) -> dict[str, Advantage]:
        """How each strategy's error, averaged over the sizes, differs from that of random picks."""
        errors = dict(self._of(target))
        random = errors.pop(self.reference)
        return {label: Advantage.between(self.statistic, own, random) for label, own in errors.items()}

    def _of(self, target: str | None) -> dict[str, np.ndarray]:
        return next(iter(self.errors.values())) if target is None else self.errors[target]


def learning_curves(
    X: Any,
    y: Any,
    strategies: Mapping[str, Strategy | str],
    model: Any = "pls",
    preparation: Any = None,
    random_state: Any = 0,
    *,
    sizes: Sequence[int] | None = None,
    test_size: float = 0.25,
    rounds: int = 10,
    groups: Any = None,
    stratify: Any = None,
    include: Any = None,
    selecting_preparations: Mapping[str, Any] | None = None,
    fit_rows: int | None = None,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> LearningCurves:
    """In each round, set a random test set aside, let each strategy pick from the rest, and score all on that set.

    The strategies choose among rows prepared without the test set. A random strategy is added if there is none.

    Args:
        X, y, model, preparation, random_state, n_jobs, progress: as for `evaluate`.
        strategies: by name, as in `{"KS": KennardStone()}`.
        sizes: the training sizes. By default six, from 5% to 80% of the rows that are not set aside.
        groups, stratify, include: as for `partition`. Forced rows are never in the test set.
        selecting_preparations: by name, for strategies that choose after another preparation than the model's.
        fit_rows: the most rows that the strategies choose from, or that are scored; larger sets are sampled.
    """
    problem = as_problem(X, y, model, preparation, as_seed(random_state), fit_rows)
    chosen = {label: as_strategy(strategy) for label, strategy in strategies.items()}
    reference = next((label for label, strategy in chosen.items() if isinstance(strategy, Random)), None)
    if reference is None:
        reference = "Random" if "Random" not in chosen else "Random picks"
        chosen[reference] = Random()
    if len(problem) < _LEAST_ROWS:
        raise SplitlabError(f"Comparing strategies needs at least {_LEAST_ROWS} samples, not {len(problem)}.")
    seeds = seeds_from(problem.seed, whole_number(rounds, "rounds", 2))
    constraints = {"groups": groups, "stratify": stratify, "include": include}
    holdouts = [random_split(len(problem), seed, test_size=test_size, **constraints) for seed in seeds]
    pools = [_pool(holdout, problem.fit_rows) for holdout in holdouts]
    forced = holdouts[0].constraints.include
    sizes = _sizes(sizes, min(map(len, pools)), 0 if forced is None else len(forced))

    own = {label: as_preparation(steps) for label, steps in (selecting_preparations or {}).items()}
    contest = _Contest(problem, chosen, own, sizes, n_jobs)
    failures = contest.failures
    with reporting(progress, len(seeds) * len(chosen) * len(sizes)), quiet_fitting(), one_blas_thread():
        rounds_made = list(map(contest.round, holdouts, pools))
    errors = np.reshape(rounds_made, (len(seeds), len(chosen), len(sizes), -1)).transpose(3, 1, 0, 2)
    if np.isnan(errors).all():
        raise SplitlabError(next(iter(failures.values())))
    notes = [f"Some points are missing for {label}. {failures[label]}" for label in chosen if label in failures]
    if problem.fit_rows and max(holdouts[0].sizes) > problem.fit_rows:
        notes.append(
            f"These figures are estimates: in each round the strategies chose from a random {len(pools[0]):,} rows."
        )
    by_target = {
        name: dict(zip(chosen, each, strict=True)) for name, each in zip(problem.target_names, errors, strict=True)
    }
    return LearningCurves(by_target, sizes, error_name(problem.target.classes is not None), reference, tuple(notes))


def _pool(holdout: Split, most: int | None) -> np.ndarray:
    """The rows to choose from. A random pick order begins with the forced rows, and its start is a fair sample."""
    forced = holdout.constraints.include
    return np.sort(holdout.train[: most and most + (0 if forced is None else len(forced))])


def _sizes(sizes: Sequence[int] | None, pool: int, forced: int) -> list[int]:
    if sizes is None:
        free = pool - forced
        most = max(int(0.8 * free), 1)
        sizes = [forced + size for size in log_sizes(min(max(free // 20, 5), (most + 1) // 2 + 1), most, _SIZES)]
    sizes = sorted({whole_number(size, "A training size", 2) for size in sizes})
    if not sizes or sizes[-1] >= pool:
        raise SplitlabError(
            f"The strategies have {pool:,} rows to choose from once the test set is aside, which is too few for "
            "these training sizes. Use smaller sizes, a smaller test set, or fewer forced rows."
        )
    return sizes


@dataclass(frozen=True, eq=False)
class _Contest:
    """What all rounds share. `failures` gathers the first reason why each strategy missed a point."""

    problem: Problem
    strategies: dict[str, Strategy]
    preparations: dict[str, Any]
    sizes: list[int]
    n_jobs: int | None
    failures: dict[str, str] = field(default_factory=dict)

    def round(self, holdout: Split, pool: np.ndarray) -> list[list[float]]:
        """The error on each target, for each strategy and size in turn."""
        common = self._study(self.problem, pool)
        picks: list[np.ndarray | SplitlabError] = []
        for label, strategy in self.strategies.items():
            own = label in self.preparations
            study = self._study(replace(self.problem, preparation=self.preparations[label]), pool) if own else common
            picks += [self._picks(study, strategy, size, holdout, pool) for size in self.sizes]
        results = run_all(lambda train: self._errors(train, holdout), picks, self.n_jobs)
        for (label, _), result in zip(product(self.strategies, self.sizes), results, strict=True):
            if isinstance(result, SplitlabError):
                self.failures.setdefault(label, str(result))
        return [each if isinstance(each, list) else [np.nan] * len(self.problem.target_names) for each in results]

    @staticmethod
    def _study(problem: Problem, pool: np.ndarray) -> Study:
        y = problem.target.matrix.values[pool]
        return Study(problem.prepared(pool)[0], y if problem.target.classes is None else y.astype(str))

    @staticmethod
    def _picks(
        study: Study, strategy: Strategy, size: int, holdout: Split, pool: np.ndarray
    ) -> np.ndarray | SplitlabError:
        groups, classes, forced = holdout.constraints
        try:
            split = partition(
                study,
                strategy,
                train_size=size,
                groups=None if groups is None else groups[pool],
                stratify=None if classes is None else classes[pool],
                include=None if forced is None else np.searchsorted(pool, forced),
                random_state=(holdout.random_state or 0) + 1,
                progress=heartbeat(),
            )
        except SplitlabError as refusal:
            return refusal
        return pool[split.train]

    def _errors(self, train: np.ndarray | SplitlabError, holdout: Split) -> list[float] | SplitlabError:
        if isinstance(train, SplitlabError):
            return train
        try:
            ((_, measured, predicted),), _ = self.problem.fit(train, [holdout.test], holdout.constraints.groups)
        except SplitlabError as refusal:
            return refusal
        classes = self.problem.target.classes is not None
        return [statistics(*pair, classes)[error_name(classes)] for pair in zip(measured.T, predicted.T, strict=True)]
