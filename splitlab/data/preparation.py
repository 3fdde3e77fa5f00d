"""The steps between the features as read and the space in which samples are chosen."""

from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from splitlab.data.dataset import Samples
from splitlab.data.grid import spread
from splitlab.data.settings import Settings
from splitlab.data.wording import counted, quoted
from splitlab.engine import first_twins
from splitlab.errors import SplitlabError

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

Scaling = Literal["none", "standard", "minmax", "robust", "pareto"]
_DEFAULT_WINDOW = 11


class Preparation(Settings):
    """Applied in this order: wavelength range, imputation, scatter correction, filter, scaling, PCA."""

    impute: bool = Field(default=False, description="Fill gaps with each column's median, and keep incomplete rows.")
    wavelength_range: tuple[float, float] | None = Field(
        default=None, description="Keep only the wavelengths from the first value to the second."
    )
    scatter: Literal["none", "snv", "msc"] = Field(
        default="none", description="Remove each spectrum's offset and scale, by SNV or MSC."
    )
    window: int | None = Field(
        default=None, description="Points in the Savitzky–Golay window, an odd number. A derivative alone uses 11."
    )
    order: int = Field(default=2, ge=0, description="The degree of the Savitzky–Golay polynomial.")
    derivative: int = Field(default=0, ge=0, description="The Savitzky–Golay derivative; 0 only smooths.")
    scaling: Scaling | None = Field(
        default=None,
        description="How columns are scaled. By default: standard, but none for spectra and fingerprints.",
    )
    pca: int | float | None = Field(
        default=None, description="Keep this many principal components, or, below 1, this share of the variance."
    )

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        window = self.filter_window
        if window and (window % 2 == 0 or window < 3 or window <= self.order):
            raise ValueError(
                f"The Savitzky–Golay window cannot be {window}. "
                f"Choose an odd number from 3 that is above the polynomial order, {self.order}."
            )
        if self.derivative > self.order:
            raise ValueError(f"Derivative {self.derivative} needs a polynomial order of at least that. Raise it.")
        if self.pca and not (0 < self.pca < 1 or (self.pca >= 1 and self.pca % 1 == 0)):
            raise ValueError(f"pca cannot be {self.pca}. Give a number of components, or a share such as 0.95.")
        return self

    @property
    def filter_window(self) -> int:
        return self.window or (_DEFAULT_WINDOW if self.derivative else 0)

    def scaling_for(self, data: Samples | None) -> Scaling:
        """The scaling chosen, or else the data's default. Plain arrays are not scaled by default."""
        return self.scaling or ("none" if data is None else data.default_scaling)

    def pipeline(self, data: Samples | None = None) -> "Pipeline":
        """An unfitted scikit-learn Pipeline for the columns of `data`, a `Dataset` or `Usable`.

        Without `data` it works on plain arrays, but cannot select wavelengths.
        """
        from sklearn.decomposition import PCA
        from sklearn.impute import SimpleImputer
        from sklearn.pipeline import Pipeline
        from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, RobustScaler, StandardScaler

        from splitlab.data import steps

        columns = self._columns(data)
        if data is not None:
            self._check_fits(data, data.X.shape[1] if columns is None else len(columns))
        chain: list[tuple[str, Any]] = [("array", FunctionTransformer(steps.as_array))]
        if columns is not None:
            chain = [("range", FunctionTransformer(steps.keep_columns, kw_args={"columns": columns}))]
        if self.impute:
            # The median of bits can be 0.5, which is no bit.
            bits = data is not None and data.kind == "fingerprints"
            chain.append(
                (
                    "impute",
                    SimpleImputer(strategy="most_frequent" if bits else "median", keep_empty_features=True),
                )
            )
        if self.scatter == "snv":
            chain.append(("snv", FunctionTransformer(steps.standard_normal_variate)))
        if self.scatter == "msc":
            chain.append(("msc", steps.ScatterCorrection()))
        if self.filter_window:
            from scipy.signal import savgol_filter

            shape = {"window_length": self.filter_window, "polyorder": self.order, "deriv": self.derivative}
            chain.append(("savitzky_golay", FunctionTransformer(savgol_filter, kw_args=shape)))
        scalers = {
            "standard": StandardScaler,
            "minmax": MinMaxScaler,
            "robust": RobustScaler,
            "pareto": steps.ParetoScaler,
        }
        if (scaling := self.scaling_for(data)) != "none":
            chain.append(("scale", scalers[scaling]()))
        if self.pca:
            chain.append(("pca", PCA(self.pca if self.pca < 1 else int(self.pca), svd_solver="full")))
        return Pipeline(chain)

    def _columns(self, data: Samples | None) -> np.ndarray | None:
        """The columns inside the wavelength range, if there is one."""
        if self.wavelength_range is None:
            return None
        if data is None or data.wavelengths is None:
            raise SplitlabError("A wavelength range needs spectra with wavelengths as column names. Remove it.")
        low, high = sorted(self.wavelength_range)
        columns = np.flatnonzero((data.wavelengths >= low) & (data.wavelengths <= high))
        if not len(columns):
            raise SplitlabError(
                f"No wavelength lies between {low:g} and {high:g}. "
                f"Choose a range within {data.wavelengths.min():g} to {data.wavelengths.max():g}."
            )
        return columns

    def _check_fits(self, data: Samples, width: int) -> None:
        if self.filter_window > width:
            raise SplitlabError(
                f"The Savitzky–Golay window of {self.filter_window} points is wider than the "
                f"{counted(width, 'column')} in use. Choose a narrower window or a wider range."
            )
        if self.scatter != "none" and width < 3:
            raise SplitlabError(f"{self.scatter.upper()} needs 3 columns or more. Add some, or turn it off.")
        if self.pca and self.pca > (most := min(len(data.X), width)):
            raise SplitlabError(
                f"{counted(len(data.X), 'sample')} and {counted(width, 'column')} have at most "
                f"{counted(most, 'principal component')}, not {self.pca:g}. Ask for fewer."
            )


def prepare(samples: Samples, preparation: Preparation | None = None) -> np.ndarray:
    """The prepared features, with every step fitted on all the samples. The result may be read-only."""
    preparation = preparation or Preparation()
    values = samples.X.to_numpy()
    has_gaps = not np.isfinite(values).all()
    if has_gaps and not preparation.impute:
        raise SplitlabError("Some features are missing. Set those rows aside with usable(), or impute them.")
    mixes_columns = preparation.scatter != "none" or preparation.filter_window or preparation.pca
    if not (has_gaps or mixes_columns or preparation.scaling_for(samples) != "none"):
        columns = preparation._columns(samples)
        return np.ascontiguousarray(values) if columns is None else values.take(columns, axis=1)
    from splitlab.data.steps import FlatSpectrumError

    if preparation.pca and (values == values[0]).all():
        raise SplitlabError("All samples are the same, so they have no principal components. Turn PCA off.")
    try:
        prepared = preparation.pipeline(samples).fit_transform(values)
    except FlatSpectrumError as error:
        raise FlatSpectrumError(error.row, error.method, f"sample {quoted(samples.ids.iloc[error.row])}") from None
    # Matrix products can round two copies of a row differently, and copies must stay at distance 0.
    if mixes_columns:
        twins = first_twins(np.where(np.isnan(values), np.nan, values) if has_gaps else values)  # one kind of NaN
        if len(copies := np.flatnonzero(twins != np.arange(len(twins)))):
            prepared[copies] = prepared[twins[copies]]
    return np.ascontiguousarray(prepared)


def prepared_spectra(samples: Samples, preparation: Preparation) -> tuple[np.ndarray, np.ndarray]:
    """The wavelengths, and the spectra after every step but scaling and PCA."""
    if samples.wavelengths is None:
        raise SplitlabError("These features are not spectra. Choose columns that are named by wavelength.")
    columns = preparation._columns(samples)
    spectra = prepare(samples, preparation.model_copy(update={"scaling": "none", "pca": None}))
    return (samples.wavelengths if columns is None else samples.wavelengths[columns]), spectra


def baseline_share(spectra: Any) -> float:
    """The share of the variance between spectra that follows their mean level.

    Near 1, a selection follows little but the baseline, and SNV is worth offering.
    """
    values = np.asarray(spectra, dtype=float)
    sample = values[spread(len(values), 500)]
    sample = sample[np.isfinite(sample).all(axis=1)]
    if len(sample) < 3:
        return 0.0
    centred = sample - sample.mean(axis=0)
    level = centred.mean(axis=1)
    total = np.square(centred).sum()
    # After SNV the levels are rounding error, which could line up with anything.
    if level @ level * sample.shape[1] <= 1e-12 * total:
        return 0.0
    return float(np.square(level @ centred).sum() / (level @ level) / total)
