"""The one place where anything is fitted, and so the one place where test rows could leak."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from splitlab.diagnostics.models import Model
from splitlab.diagnostics.sampling import at_most
from splitlab.distances import Matrix, Study, Target, as_matrix, as_target, label_codes, whole_number
from splitlab.distances.matrix import as_cells
from splitlab.errors import SplitlabError


class Prediction(NamedTuple):
    """Some rows, and a column of measured and of predicted values for each target. Classes are codes."""

    rows: np.ndarray
    measured: np.ndarray
    predicted: np.ndarray


class Fit(NamedTuple):
    """A prediction for each held-out set, and the model's setting for each target; NaN if it has none."""

    predictions: list[Prediction]
    settings: np.ndarray


@dataclass(frozen=True, eq=False)
class Problem:
    """Unprepared rows and their target, with an unfitted preparation and model."""

    X: Any
    target: Target
    target_names: list[str]
    model: Any
    preparation: Any
    seed: int
    fit_rows: int | None

    def __len__(self) -> int:
        return len(self.target.matrix)

    def prepared(self, train: np.ndarray, *others: np.ndarray) -> list[Any]:
        """The training rows and each other set, after a preparation fitted on the training rows alone."""
        from sklearn.base import clone

        parts = [self.X.iloc[rows] if hasattr(self.X, "iloc") else self.X[rows] for rows in (train, *others)]
        if self.preparation is None:
            return parts
        with _explained("preparation", len(train)):
            steps = _seeded(clone(self.preparation), self.seed)
            y = self.target.matrix.floats[train]
            prepared = steps.fit_transform(parts[0], y[:, 0] if y.shape[1] == 1 else y)
            return [prepared, *(steps.transform(part) for part in parts[1:])]

    def fit(self, train: np.ndarray, held_out: Sequence[np.ndarray], groups: np.ndarray | None) -> Fit:
        """Fit everything on `train`, one model for each target, and predict each held-out set."""
        if isinstance(self.model, Model):
            train = np.sort(train)  # The same rows give the same model, whichever strategy ordered them.
        train, *held_out = (at_most(rows, self.fit_rows, self.seed) for rows in (train, *held_out))
        rows, values = np.concatenate(held_out), self.target.matrix.floats
        X, new = self.prepared(train, rows)
        with _explained("model", len(train)):
            units = train if groups is None else groups[train]
            columns, settings = zip(*(self._predict(X, y, new, units) for y in values[train].T), strict=True)
        parts = np.split(np.column_stack(columns), np.cumsum([len(each) for each in held_out])[:-1])
        predictions = [Prediction(each, values[each], part) for each, part in zip(held_out, parts, strict=True)]
        return Fit(predictions, np.array(settings))

    def _predict(self, X: Any, y: np.ndarray, new: Any, groups: np.ndarray) -> tuple[np.ndarray, float]:
        import pandas as pd
        from sklearn.base import clone

        classes = self.target.classes
        if isinstance(self.model, Model):
            X, new = as_matrix(X).floats, as_matrix(new).floats
            return self.model.predict(X, y, new, classes=classes is not None, groups=groups, seed=self.seed)
        estimator = _seeded(clone(self.model), self.seed)
        folds_by_group = "Group" in type(getattr(estimator, "cv", None)).__name__
        labels = y if classes is None else np.array(classes.tolist())[y.astype(int)]
        estimator.fit(X, labels, **({"groups": groups} if folds_by_group else {}))
        predicted = np.ravel(estimator.predict(new))
        if classes is not None:
            predicted = pd.Index(np.array(classes.tolist())).get_indexer(predicted)
        return predicted.astype(float), np.nan


def as_problem(X: Any, y: Any, model: Any, preparation: Any, seed: int, fit_rows: int | None) -> Problem:
    """Check the arguments that `evaluate` and `learning_curves` share."""
    if isinstance(X, Study):
        X, y = X.X.values, X.y if y is None else y
    if y is None:
        raise SplitlabError("A model needs a target, but y is None. Pass y, or use coverage, which needs only X.")
    model = Model(model) if isinstance(model, str) else model
    if not isinstance(model, Model) and not _is_estimator(model, "predict"):
        raise SplitlabError(f"{model!r} is no model. Pass a name such as 'pls', or an estimator such as Ridge().")
    preparation = as_preparation(preparation)
    if preparation is None and isinstance(model, Model):
        X = as_matrix(X).values
    elif not hasattr(X, "columns"):  # A pipeline may fill gaps, encode text, or choose columns by name.
        X = as_cells(X, "X")
    target = _target(y, as_matrix(np.zeros(len(X))), model)
    return Problem(
        X,
        target,
        _names(y, target),
        model,
        preparation,
        seed,
        None if fit_rows is None else whole_number(fit_rows, "fit_rows", 2),
    )


def as_preparation(preparation: Any) -> Any:
    """An unfitted transformer from a `Preparation` or a transformer; or None."""
    steps = preparation.pipeline() if hasattr(preparation, "pipeline") else preparation
    if steps is not None and not _is_estimator(steps, "fit_transform"):
        raise SplitlabError(f"{steps!r} is no preparation. Pass a Preparation or a scikit-learn transformer.")
    return steps


@contextmanager
def quiet_fitting() -> Iterator[None]:
    """Silence what the built-in models say about settings that tuning tries and then rejects."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"sklearn\.(cross_decomposition|linear_model\._ridge)")
        yield


def _is_estimator(candidate: Any, method: str) -> bool:
    return not isinstance(candidate, type) and hasattr(candidate, "get_params") and hasattr(candidate, method)


def _target(y: Any, rows: Matrix, model: Any) -> Target:
    from sklearn.base import is_classifier, is_regressor

    target = as_target(y, rows)
    if hasattr(model, "__sklearn_tags__"):
        if target.classes is not None and is_regressor(model):
            raise SplitlabError(f"y holds classes, but {type(model).__name__} predicts numbers. Use a classifier.")
        if target.classes is None and is_classifier(model):
            if target.matrix.values.shape[1] > 1 or (target.matrix.floats % 1).any():
                raise SplitlabError(
                    f"{type(model).__name__} predicts classes, but y is not one column of them. Use a regressor."
                )
            codes, classes = label_codes(y, rows, "y")
            return Target(as_matrix(codes, "y"), classes)
    return target


def _names(y: Any, target: Target) -> list[str]:
    """A different name for each column of y."""
    given, width = y.columns if hasattr(y, "columns") else [getattr(y, "name", None)], target.matrix.values.shape[1]
    names = [str(name) for name in given if name is not None]
    return names if len(set(names)) == width else ["y"] if width == 1 else [f"y{each + 1}" for each in range(width)]


def _seeded(estimator: Any, seed: int) -> Any:
    """The estimator, with the seed wherever it had none."""
    unset = [name for name, value in estimator.get_params().items() if name.endswith("random_state") and value is None]
    return estimator.set_params(**dict.fromkeys(unset, seed))


@contextmanager
def _explained(what: str, count: int) -> Iterator[None]:
    try:
        yield
    except SplitlabError:
        raise
    except ValueError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise SplitlabError(
            f"The {what} could not be fitted on {count:,} training rows: {cause}. "
            f"Use more training rows, or change the {what}."
        ) from error
