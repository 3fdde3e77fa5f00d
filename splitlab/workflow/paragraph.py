"""A paragraph for a paper's methods section, written from the settings that were used."""

from splitlab import __version__
from splitlab.data import Preparation
from splitlab.data.wording import counted, in_words
from splitlab.distances import METRICS, Minkowski, metric_name
from splitlab.splitting import Split
from splitlab.workflow.comparison import Comparison, Result

_SCALED = {
    "standard": "scaled to zero mean and unit variance",
    "minmax": "scaled to the range 0–1",
    "robust": "centred on the median and scaled by the interquartile range",
    "pareto": "Pareto-scaled",
}
_NOUNS = {"table": "variable", "spectra": "wavelength", "fingerprints": "fingerprint bit"}


def methods_paragraph(comparison: Comparison) -> str:
    """Data, preparation, each split with its settings and reference, constraints and the seed."""
    samples, selection, roles = comparison.samples, comparison.recipe.selection, comparison.samples.dataset.roles
    usable = samples.usable
    aside = int((usable.sample_of_row < 0).sum())
    sentences = [
        f"The data comprised {counted(len(samples), 'sample')} and {counted(usable.X.shape[1], _NOUNS[usable.kind])}"
        + (f", with {in_words(roles.target)} as the response" if roles.target else "")
        + (", after replicates were averaged." if roles.average else ".")
    ]
    if aside:
        by_choice = f"{len(selection.exclude):,} by choice" if selection.exclude else ""
        incomplete = f"{rest:,} for missing values" if (rest := aside - len(selection.exclude)) else ""
        sentences.append(f"Of {len(usable.sample_of_row):,} rows, we excluded {in_words([by_choice, incomplete])}.")
    sentences.append(_preparation(samples.preparation))
    results = [result for result in comparison.results if result.split]
    sentences += [_split(result, result.split) for result in results if result.split]
    splits = list(comparison.splits.values())
    if splits and splits[0].constraints.groups is not None:
        kept = ["replicate groups" if usable.groups is not None else ""]
        kept += ["samples with the same ID or identical values" if selection.keep_together else ""]
        sentences.append(f"We kept {in_words(kept)} in the same set.")
    if selection.stratify:
        sentences.append(f"Selection was stratified by {selection.stratify}.")
    if splits and (forced := splits[0].constraints.include) is not None:
        sentences.append(f"We placed {counted(len(forced), 'sample')} in the calibration set beforehand.")
    seeded = any(split.random_state is not None for split in splits)
    sentences.append(f"Selection was made with splitlab {__version__}{f' (random seed {selection.seed})' * seeded}.")
    return " ".join(sentences)


def _preparation(preparation: Preparation) -> str:
    steps = []
    if preparation.wavelength_range:
        steps.append("restricted to {:g}–{:g}".format(*sorted(preparation.wavelength_range)))
    if preparation.impute:
        steps.append("completed with column medians")
    if preparation.scatter != "none":
        name = "standard normal variate" if preparation.scatter == "snv" else "multiplicative scatter correction"
        steps.append(f"treated by {name} ({preparation.scatter.upper()})")
    if window := preparation.filter_window:
        action = f"differentiated (derivative {preparation.derivative})" if preparation.derivative else "smoothed"
        steps.append(f"{action} by a Savitzky–Golay filter ({window} points, polynomial order {preparation.order})")
    if preparation.scaling in _SCALED:
        steps.append(_SCALED[preparation.scaling])
    if pca := preparation.pca:
        kept = (
            f"the principal components holding {pca * 100:g}% of the variance"
            if pca < 1
            else counted(int(pca), "principal component")
        )
        steps.append(f"reduced to {kept}")
    return f"For sample selection, the variables were {in_words(steps) if steps else 'used without scaling'}."


def _split(result: Result, split: Split) -> str:
    strategy, sizes = split.strategy, split.sizes
    details = []
    for parameter in strategy.parameters():
        value = getattr(strategy, parameter.name)
        if parameter.name == "metric" or (parameter.name == "y_metric" and value != "euclidean"):
            name = metric_name(value)
            power = f" (p = {value.p:g})" if isinstance(value, Minkowski) else ""
            details.append(
                f"{METRICS.get(name, name)} distance{power}{' for the response' * (parameter.name == 'y_metric')}"
            )
        elif parameter.name == "radius" and split.clusters:
            details.append(f"{counted(split.clusters.n_clusters, 'cluster')} at radius {split.clusters.radius:.3g}")
        elif parameter.name != "y_metric" and value not in (None, "auto") and value is not False:
            details.append(f"{parameter.name} = {value}")
    if scaling := result.panel.scaling:
        details.append(f"variables {_SCALED.get(scaling, 'unscaled')}")
    bracket = "; ".join(filter(None, [strategy.citation, ", ".join(details)]))
    method = f"{strategy.label} selection" + (f" ({bracket})" if bracket else "")
    space = strategy.space(result.samples.study)
    fitted = "".join(f" {note}" for note in (space.notes if space else ()))
    assigned = f"{method} assigned {sizes.train:,} samples to the calibration set"
    if split.test_strategy is None:
        return f"{assigned} and left {sizes.test:,} for testing.{fitted}"
    first = f"After {split.test_strategy.label} selection had set aside {sizes.test:,} test samples"
    return f"{first}, {assigned} and left {sizes.validation:,} for validation.{fitted}"
