"""The error that a model reports on each split, beside what it reports on random splits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from splitlab.data.wording import named
from splitlab.diagnostics.baseline import baseline_owners, labelled, random_like
from splitlab.diagnostics.fitting import Fit, Prediction, Problem, as_problem, quiet_fitting
from splitlab.diagnostics.models import Model
from splitlab.diagnostics.parallel import run_all
from splitlab.diagnostics.sampling import seeds_from
from splitlab.diagnostics.statistics import error_name, intervals, statistics
from splitlab.diagnostics.verdicts import JUDGED, Verdict
from splitlab.distances import as_seed, whole_number
from splitlab.engine import Progress, reporting
from splitlab.errors import SplitlabError
from splitlab.splitting import Split

_FEW_TEST_ROWS = 10


@dataclass(frozen=True, eq=False)
class TargetEvaluation:
    """The results for one column of y.

    Attributes:
        classes: the class labels, which `predictions` holds codes into; None for measurements.
        scores: a row for each split and a column for each statistic of its test set. There follow the error on
            the validation set, if there is one, and the setting that a built-in model used.
        random_scores: for each split, the test statistics of random splits like it, a row for each.
        predictions: for each split, its test rows with their measured and predicted values.
        verdicts: for each split, and each statistic, how it compares with the random splits.
    """

    name: str
    classes: np.ndarray | None
    scores: pd.DataFrame
    random_scores: dict[str, pd.DataFrame]
    predictions: dict[str, Prediction]
    verdicts: dict[str, dict[str, Verdict]]

    @property
    def error(self) -> str:
        """Which column of `scores` is the error."""
        return error_name(self.classes is not None)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """What `evaluate` found. `targets` holds everything, for each column of y by name.

    With several columns, `errors` and `random_errors` are means over the columns, as in scikit-learn.
    """

    targets: dict[str, TargetEvaluation]
    random_state: int
    notes: tuple[str, ...]

    @cached_property
    def errors(self) -> dict[str, float]:
        """For each split, the test RMSE, or the error rate for classes."""
        columns = [each.scores[each.error] for each in self.targets.values()]
        return pd.concat(columns, axis=1).mean(axis=1).to_dict()

    @cached_property
    def random_errors(self) -> np.ndarray:
        """The test error of each random split like the first split."""
        first = next(iter(self.errors))
        return np.mean([each.random_scores[first][each.error] for each in self.targets.values()], axis=0)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """All statistics, a row for each split; or for each target and split, if there are several targets."""
        tables = {name: each.scores for name, each in self.targets.items()}
        return pd.concat(tables, names=["target"]) if len(tables) > 1 else next(iter(tables.values()))

    @property
    def verdicts(self) -> list[str]:
        """For each target and split, a sentence on its error."""
        return [
            f"{label}{f' ({each.name})' * (len(self.targets) > 1)}: {verdicts[each.error]}"
            for each in self.targets.values()
            for label, verdicts in each.verdicts.items()
        ]

    def __repr__(self) -> str:
        return "\n".join([*self.verdicts, *self.notes])


def evaluate(
    X: Any,
    y: Any,
    splits: Mapping[str, Split] | Split,
    model: Any = "pls",
    preparation: Any = None,
    random_state: Any = 0,
    *,
    repeats: int = 50,
    fit_rows: int | None = None,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Fit a model on each split, and on random splits of the same size and constraints, and compare their errors.

    The preparation and the model, with any tuning, are fitted on the training rows alone.

    Args:
        X: the rows that were split, before any preparation that learns from rows, such as scaling.
        y: numbers in one or more columns, each of which gets its own model; or class labels.
        splits: the splits by name.
        model: "pls", "ridge", "knn" or "forest"; a `Model`, to fix a setting; or any scikit-learn estimator.
        preparation: a `Preparation`, or any scikit-learn transformer. Without one, X is used as given.
        random_state: the seed of the random splits, and of a model that has none.
        repeats: the number of random splits.
        fit_rows: the most rows that one model is fitted or scored on; larger sets are sampled. No limit by default.
        n_jobs: the number of threads; -1 for one on each core. It does not change the results.
        progress: called with the number of fits done and the total.
    """
    problem = as_problem(X, y, model, preparation, as_seed(random_state), fit_rows)
    splits = labelled(splits, len(problem))
    _check_fittable(problem, splits)
    owners = baseline_owners(splits)
    seeds = seeds_from(problem.seed, whole_number(repeats, "repeats", 2))
    jobs: list[tuple[str, int | None]] = [(label, None) for label in splits]
    jobs += [(owner, seed) for owner in dict.fromkeys(owners.values()) for seed in seeds]

    def fit(job: tuple[str, int | None]) -> Fit:
        label, seed = job
        split = splits[label] if seed is None else random_like(splits[label], seed)
        held_out = [rows for rows in (split.test, split.validation) if len(rows)]
        return problem.fit(split.train, held_out, split.constraints.groups)

    with reporting(progress, len(jobs)), quiet_fitting():
        fits = dict(zip(jobs, run_all(fit, jobs, n_jobs), strict=True))
    own = {label: fits[label, None] for label in splits}
    random = {label: [fits[owner, seed] for seed in seeds] for label, owner in owners.items()}
    targets = [_gathered(problem, column, splits, own, random) for column in range(len(problem.target_names))]
    return Evaluation({each.name: each for each in targets}, problem.seed, tuple(_notes(problem, splits)))


def _gathered(
    problem: Problem, column: int, splits: dict[str, Split], own: dict[str, Fit], random: dict[str, list[Fit]]
) -> TargetEvaluation:
    classes = problem.target.classes is not None

    def scored(prediction: Prediction) -> dict[str, float]:
        return statistics(prediction.measured[:, column], prediction.predicted[:, column], classes)

    scores, random_scores, predictions, verdicts = {}, {}, {}, {}
    for label, ((test, *validation), settings) in own.items():
        scores[label] = scored(test)
        random_scores[label] = pd.DataFrame([scored(fit.predictions[0]) for fit in random[label]])
        predictions[label] = Prediction(test.rows, test.measured[:, column], test.predicted[:, column])
        groups = splits[label].constraints.groups
        units = test.rows if groups is None else groups[test.rows]
        verdicts[label] = {
            name: Verdict(name, scores[label][name], interval, random_scores[label][name].to_numpy())
            for name, interval in intervals(*predictions[label][1:], classes, units, problem.seed).items()
            if name in JUDGED
        }
        if validation:
            scores[label][f"validation_{error_name(classes)}"] = scored(validation[0])[error_name(classes)]
        if isinstance(problem.model, Model) and problem.model.tuned:
            scores[label][problem.model.tuned] = settings[column]
    table = pd.DataFrame(list(scores.values()), pd.Index(list(scores), name="split", tupleize_cols=False))
    return TargetEvaluation(
        problem.target_names[column], problem.target.classes, table, random_scores, predictions, verdicts
    )


def _check_fittable(problem: Problem, splits: dict[str, Split]) -> None:
    for label, split in splits.items():
        if len(split.train) < 2:
            raise SplitlabError(f"{label} has 1 training row, and a model needs at least 2. Raise the training size.")


def _notes(problem: Problem, splits: dict[str, Split]) -> list[str]:
    notes = []
    if (classes := problem.target.classes) is not None:
        codes = problem.target.matrix.values[:, 0]
        for label, split in splits.items():
            if len(absent := np.setdiff1d(codes[split.test], codes[split.train])):
                notes.append(
                    f"{label} has no training row of class {named(classes[absent])}, so those test rows are always "
                    "wrong. Stratify by the target, or raise the training size."
                )
    if (fewest := min(len(split.test) for split in splits.values())) < _FEW_TEST_ROWS:
        notes.append(f"A test set of only {fewest} gives very uncertain statistics. Lower the training size.")
    if problem.fit_rows and max(max(split.sizes) for split in splits.values()) > problem.fit_rows:
        notes.append(
            f"These figures are estimates: each model was fitted and scored on a random sample of at most "
            f"{problem.fit_rows:,} rows of each set."
        )
    return notes
