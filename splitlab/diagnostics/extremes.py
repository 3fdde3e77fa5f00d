"""Which rows are extreme: Hotelling's T² inside a PCA model, and the Q residual outside it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from splitlab.diagnostics.sampling import at_most
from splitlab.distances import Study, as_matrix
from splitlab.engine import row_blocks
from splitlab.errors import SplitlabError

CONFIDENCE = 0.99
FIT_ROWS = 5_000
"""The most rows that the components are fitted on."""

_VARIANCE = 0.95
_MOST_COMPONENTS = 10
_LEAST_ROWS = 5
_ROUNDING = 1e-10  # A share of the variance that is only rounding error.


@dataclass(frozen=True, eq=False)
class Outliers:
    """Two distances for each row, with the limits that 99% of rows stay under if the data are normal.

    Attributes:
        t2: Hotelling's T², the squared distance from the centre in units of each component's spread.
        q: the squared distance from the components' plane. All 0, like its limit, if they leave nothing out.
        components, explained: how many components were used, and their share of the variance.
        is_estimated: whether the components were fitted on a sample of the rows.
    """

    t2: np.ndarray
    q: np.ndarray
    t2_limit: float
    q_limit: float
    components: int
    explained: float
    is_estimated: bool

    @property
    def excess(self) -> np.ndarray:
        """For each row, the larger of its two distances as a multiple of the limit. Above 1 is extreme."""
        return np.maximum(self.t2 / self.t2_limit, self.q / (self.q_limit or 1))


def outliers(X: Any) -> Outliers:
    """T² and Q for each row of X, or of a `Study`, from the components that hold 95% of the variance (10 at most).

    X is centred but not scaled. Nothing is removed.
    """
    from scipy.stats import beta, chi2
    from sklearn.decomposition import PCA

    values = (X.X if isinstance(X, Study) else as_matrix(X)).values
    sample = values[at_most(np.arange(len(values)), FIT_ROWS, seed=0)].astype(float)
    size = len(sample)
    if size < _LEAST_ROWS:
        raise SplitlabError(f"Telling outliers from the rest needs at least {_LEAST_ROWS} samples, not {size}.")
    if (sample == sample[0]).all():
        raise SplitlabError("The samples do not differ, so none is an outlier. Choose other features.")
    centre = sample.mean(axis=0)
    pca = PCA(min(_MOST_COMPONENTS, size // 2, sample.shape[1]), random_state=0).fit(sample - centre)
    shares = pca.explained_variance_ratio_.cumsum()
    count = min(int(np.searchsorted(shares, _VARIANCE)) + 1, len(shares))
    axes, t2, q = pca.components_[:count], np.empty(len(values)), np.zeros(len(values))
    for block in row_blocks(*values.shape):
        centred = values[block] - centre
        scores = centred @ axes.T
        t2[block] = np.square(scores) @ (1 / pca.explained_variance_[:count])
        if shares[count - 1] < 1 - _ROUNDING:
            q[block] = np.square(centred - scores @ axes).sum(axis=1)
    # The rows that were fitted on follow a beta distribution. Q is matched to a scaled chi-square (Box).
    t2_limit = (size - 1) ** 2 / size * beta.ppf(CONFIDENCE, count / 2, (size - count - 1) / 2)
    relative_variance = (q / q.mean()).var(ddof=1) if q.any() else 0
    freedom = max(2 / max(relative_variance, _ROUNDING), 1)  # A gross outlier alone would push it below 1.
    q_limit = q.mean() * chi2.ppf(CONFIDENCE, freedom) / freedom
    return Outliers(t2, q, float(t2_limit), float(q_limit), count, float(shares[count - 1]), size < len(values))
