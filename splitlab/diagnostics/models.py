"""The built-in models. Each is tuned by cross-validation inside the rows that it is given."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from splitlab.diagnostics.sampling import at_most
from splitlab.distances import whole_number
from splitlab.errors import SplitlabError

MODELS = {"pls": "PLS", "ridge": "Ridge", "knn": "k-nearest neighbours", "forest": "Random forest"}
TUNING_ROWS = 2_000
"""The most training rows that cross-validation uses."""

_FOLDS = 5
_MOST_COMPONENTS = 20
_NEIGHBOURS = (25, 15, 10, 7, 5, 3, 2, 1)
_PENALTIES = 10.0 ** np.arange(1, -11, -1)  # As shares of X's total sum of squares, so that units don't matter.
_TREES = 100

Path = Callable[[np.ndarray, np.ndarray, np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]
"""From X, Y, new rows and settings to the predictions under each setting, and each setting as it was used."""


@dataclass(frozen=True)
class Model:
    """A built-in model, for measurements or for classes.

    Args:
        name: "pls" (centred, not scaled; PLS-DA for classes), "ridge", "knn" or "forest".
        components, neighbours: fix PLS's components or the k of "knn", which cross-validation otherwise chooses.
    """

    name: str = "pls"
    components: int | None = None
    neighbours: int | None = None

    def __post_init__(self) -> None:
        if self.name not in MODELS:
            raise SplitlabError(
                f"There is no model {self.name!r}. Use one of {', '.join(MODELS)}, or a scikit-learn estimator."
            )
        for setting in ("components", "neighbours"):
            if getattr(self, setting) is not None:
                whole_number(getattr(self, setting), setting, 1)

    @property
    def tuned(self) -> str | None:
        """The name of the setting that governs its flexibility."""
        return {"pls": "components", "ridge": "alpha", "knn": "neighbours"}.get(self.name)

    def predict(
        self, X: np.ndarray, y: np.ndarray, new: np.ndarray, *, classes: bool, groups: np.ndarray, seed: int
    ) -> tuple[np.ndarray, float]:
        """Fit on X and y, which holds class codes if `classes`. Returns predictions for `new`, and the setting."""
        if self.name == "forest":
            return _forest(X, y, new, classes, seed), np.nan
        present = np.unique(y)
        Y = (y[:, None] == present).astype(float) if classes else y[:, None]
        path, settings = self._family()
        if len(settings) > 1:
            settings = settings[[_best_setting(path, settings, X, Y, groups, seed)]]
        (predicted,), (used,) = path(X, Y, new, settings)
        return (present[predicted.argmax(axis=1)] if classes else predicted[:, 0]), float(used)

    def _family(self) -> tuple[Path, np.ndarray]:
        """The settings run from the simplest model up, so that a tie goes to the simpler."""
        if self.name == "pls":
            return _pls, np.array([self.components] if self.components else range(1, _MOST_COMPONENTS + 1))
        if self.name == "knn":
            return _neighbours, np.array([self.neighbours] if self.neighbours else _NEIGHBOURS)
        return _ridge, _PENALTIES


def _best_setting(path: Path, settings: np.ndarray, X: np.ndarray, Y: np.ndarray, groups: np.ndarray, seed: int) -> int:
    """Which setting has the least squared error over folds of whole groups."""
    from sklearn.model_selection import GroupKFold

    rows = at_most(np.arange(len(X)), TUNING_ROWS, seed)
    folds = min(_FOLDS, len(np.unique(groups[rows])))
    if folds < 2:
        return 0
    losses = np.zeros(len(settings))
    for kept, held in GroupKFold(folds, shuffle=True, random_state=seed).split(rows, groups=groups[rows]):
        predicted, _ = path(X[rows[kept]], Y[rows[kept]], X[rows[held]], settings)
        losses += np.square(predicted - Y[rows[held]]).sum(axis=(1, 2))
    return int(losses.argmin())


def _pls(X: np.ndarray, Y: np.ndarray, new: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """PLS components are nested, so one fit gives the predictions for every smaller count."""
    from sklearn.cross_decomposition import PLSRegression

    steps = np.zeros((1, len(new), Y.shape[1]))
    # scikit-learn's tolerances are absolute, so both are brought near 1, each by one factor for all its columns.
    x_unit, y_unit = (np.ptp(values, axis=0).max() for values in (X, Y))
    for count in range(_rank(X, int(counts.max())) if y_unit else 0, 0, -1):
        try:
            with np.errstate(invalid="ignore", divide="ignore"):
                fitted = PLSRegression(count, scale=False).fit(X / x_unit, Y / y_unit)
        except ValueError:  # Fewer components explained all that X can say about Y, as in a factorial design.
            continue
        steps = np.concatenate(
            [steps, np.einsum("rk,ok->kro", fitted.transform(new / x_unit), fitted.y_loadings_ * y_unit)]
        )
        break
    used = np.minimum(counts, len(steps) - 1)
    return Y.mean(axis=0) + steps.cumsum(axis=0)[used], used


def _rank(X: np.ndarray, most: int) -> int:
    """The rank of centred X, up to `most`. A random projection keeps it, and is far quicker to decompose."""
    projection = np.random.default_rng(0).normal(size=(X.shape[1], min(most, X.shape[1])))
    return int(np.linalg.matrix_rank((X - X[0]) @ projection, rtol=1e-12))


def _ridge(X: np.ndarray, Y: np.ndarray, new: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ridge takes a penalty for each column of Y, so repeating Y tries them all on one Gram matrix."""
    from sklearn.linear_model import Ridge

    alphas = shares * ((X - X[0]).var(axis=0).sum() * len(X) or 1.0)
    fitted = Ridge(np.repeat(alphas, Y.shape[1])).fit(X, np.tile(Y, len(alphas)))
    return fitted.predict(new).reshape(len(new), len(alphas), -1).swapaxes(0, 1), alphas


def _neighbours(X: np.ndarray, Y: np.ndarray, new: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.neighbors import NearestNeighbors

    used, centre = np.minimum(counts, len(X)), X[0]  # Dot products lose the differences between far-off rows.
    nearest = NearestNeighbors(n_neighbors=used.max()).fit(X - centre).kneighbors(new - centre, return_distance=False)
    return Y[nearest.T].cumsum(axis=0)[used - 1] / used[:, None, None], used


def _forest(X: np.ndarray, y: np.ndarray, new: np.ndarray, classes: bool, seed: int) -> np.ndarray:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    kind = RandomForestClassifier if classes else RandomForestRegressor
    return kind(_TREES, max_features="sqrt", random_state=seed).fit(X, y).predict(new)
