"""The pipeline steps that scikit-learn lacks. None of them changes its input."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from splitlab.errors import SplitlabError

# Variation this small, relative to the values, is rounding error.
_FLAT = 1e-12


class FlatSpectrumError(SplitlabError):
    """A spectrum that scatter correction would divide by zero."""

    def __init__(self, row: int, method: str, sample: str = "") -> None:
        super().__init__(row, method, sample)
        self.row, self.method, self.sample = row, method, sample

    def __str__(self) -> str:
        return (
            f"{self.method} cannot correct {self.sample or f'row {self.row + 1}'}, whose spectrum is flat"
            f"{' or unrelated to the mean spectrum' if self.method == 'MSC' else ''}. "
            f"Exclude that sample, or turn {self.method} off."
        )


def keep_columns(X: Any, columns: np.ndarray) -> np.ndarray:
    return np.asarray(X, dtype=float)[:, columns]


def as_array(X: Any) -> np.ndarray:
    return np.asarray(X, dtype=float)


def standard_normal_variate(X: Any) -> np.ndarray:
    """Each spectrum less its mean, over its sample standard deviation."""
    spectra = as_array(X)
    centred = spectra - spectra.mean(axis=1, keepdims=True)
    deviations = np.sqrt(np.einsum("ij,ij->i", centred, centred) / (spectra.shape[1] - 1))
    _refuse_flat(deviations, spectra, "SNV")
    centred /= deviations[:, None]
    return centred


class ScatterCorrection(TransformerMixin, BaseEstimator):
    """Multiplicative scatter correction against the mean spectrum of the rows it was fitted on."""

    def fit(self, X: Any, y: Any = None) -> Self:
        self.reference_ = as_array(X).mean(axis=0)
        if np.ptp(self.reference_) <= _FLAT * np.abs(self.reference_).max():
            raise SplitlabError("MSC needs a mean spectrum that is not flat. Turn MSC off, or use SNV.")
        return self

    def transform(self, X: Any) -> np.ndarray:
        spectra = as_array(X)
        centred = spectra - spectra.mean(axis=1, keepdims=True)
        reference = self.reference_ - self.reference_.mean()
        slopes = centred @ reference / (reference @ reference)
        _refuse_flat(np.abs(slopes) * reference.std(), spectra, "MSC")
        centred /= slopes[:, None]
        centred += self.reference_.mean()
        return centred


class ParetoScaler(StandardScaler):
    """Centres each column and divides it by the square root of its standard deviation."""

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        super().fit(X, y, sample_weight)
        self.scale_: np.ndarray = np.sqrt(self.scale_)
        return self


def _refuse_flat(variation: np.ndarray, spectra: np.ndarray, method: str) -> None:
    flat = np.flatnonzero(variation <= _FLAT * np.maximum(spectra.max(axis=1), -spectra.min(axis=1)))
    if len(flat):
        raise FlatSpectrumError(int(flat[0]), method)
