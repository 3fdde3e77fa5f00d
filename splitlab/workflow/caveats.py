"""What a user should know before trusting these splits; each only where it applies, with its number."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from splitlab.data import baseline_share
from splitlab.data.grouping import without_suffix
from splitlab.data.wording import in_words, quoted
from splitlab.engine import row_blocks
from splitlab.workflow.comparison import Comparison
from splitlab.workflow.samples import PreparedSamples
from splitlab.workflow.settings import Selection

_BASELINE = 0.9
_DOMINANT = 0.9
_FAR = 5.0
_IDS_LOOKED_AT = 2_000
_MOST_REPLICATES = 6


@dataclass(frozen=True)
class Caveat:
    """A sentence, and perhaps the change of recipe that deals with it, for `Recipe.changed`."""

    text: str
    remedy: str = ""
    change: dict[str, Any] = field(default_factory=dict)


def preparation_caveats(samples: PreparedSamples) -> list[Caveat]:
    """Where distances follow something other than what the user is likely to mean, or replicates go unnoticed."""
    return samples.memo.get("caveats", lambda: [*_preparation_caveats(samples), *_replicate_caveats(samples)])


def _preparation_caveats(samples: PreparedSamples) -> list[Caveat]:
    usable, preparation = samples.usable, samples.preparation
    if usable.kind == "spectra" and preparation.scatter == "none" and not preparation.derivative:
        share = baseline_share(usable.X.to_numpy() if preparation.pca else samples.X)
        if share >= _BASELINE:
            text = f"{share:.0%} of the variance follows these spectra's mean level: distances are mostly baseline."
            return [Caveat(text, "Apply SNV", {"preparation": {"scatter": "snv"}})]
    if usable.kind == "table" and preparation.scaling == "none" and usable.X.shape[1] > 1:
        variances = usable.X.var().fillna(0)
        if variances.max() > _DOMINANT * variances.sum():
            text = (
                f"Unscaled, {quoted(variances.idxmax())} holds {variances.max() / variances.sum():.0%} of the "
                "variance, so the other columns hardly count."
            )
            return [Caveat(text, "Standardise", {"preparation": {"scaling": "standard"}})]
    return []


def _replicate_caveats(samples: PreparedSamples) -> list[Caveat]:
    """Most IDs fall into small sets that differ only in a suffix, and no groups are chosen."""
    roles = samples.dataset.roles
    if not roles.id or roles.average or samples.usable.groups is not None:
        return []
    ids = samples.usable.ids.iloc[:_IDS_LOOKED_AT].drop_duplicates().reset_index(drop=True)
    stems = without_suffix(ids)
    alike = stems.map(stems.value_counts()).between(2, _MOST_REPLICATES)
    if alike.mean() < 0.5 or stems.nunique() < 3:
        return []
    first, second = ids[stems == stems[alike].iloc[0]].iloc[:2]
    text = f"{quoted(first)} and {quoted(second)} look like replicates, which may land in both train and test."
    return [Caveat(text, "Group the replicates", {"roles": {"groups_from": "ids", "groups": ""}})]


def comparison_caveats(comparison: Comparison) -> list[Caveat]:
    """The preparation's caveats, then those about outliers and duplicates."""
    samples, selection = comparison.samples, comparison.recipe.selection
    caveats = list(preparation_caveats(samples))
    starts = np.unique(np.concatenate([[], *(split.starting_rows for split in comparison.splits.values())])).astype(int)
    if len(starts) and len(samples) >= 10:
        remoteness = samples.memo.get("remoteness", lambda: _remoteness(samples.X))
        first = starts[remoteness[starts].argmax()]
        if remoteness[first] >= _FAR:
            text = (
                f"Maximin picks outliers first: sample {quoted(samples.usable.ids.iloc[first])} starts a selection, "
                f"and lies {remoteness[first]:.0f} times as far from the middle of the data as a typical sample."
            )
            caveats.append(
                Caveat(text, "Exclude it", {"selection": {"exclude": selection.exclude + samples.rows_of([first])}})
            )
    if not selection.keep_together and comparison.splits:
        twins = samples.twins
        leaks = {
            title: int(np.isin(twins[split.test], twins[split.train]).sum())
            for title, split in comparison.splits.items()
        }
        worst = max(leaks, key=leaks.__getitem__)
        if leaks[worst]:
            tested = len(comparison.splits[worst].test)
            text = f"After {worst}, {leaks[worst]:,} of {tested:,} test rows have an identical row in train."
            caveats.append(Caveat(text, "Keep them together", {"selection": {"keep_together": True}}))
    return caveats


def constraints_left_out(samples: PreparedSamples, selection: Selection) -> str:
    """What a method that runs without the recipe's constraints leaves out, if there is anything."""
    constraints = samples.constraints(selection)[0]
    words = {"groups": "groups of replicates or duplicates", "stratify": "stratification", "include": "forced rows"}
    unused = [word for name, word in words.items() if constraints[name] is not None]
    unused += ["validation set"] if selection.validation_size else []
    if not unused:
        return ""
    listed = in_words(unused)
    return f"This is the plain method, without your {listed}, so its picks can differ from those on Compare."


def _remoteness(values: np.ndarray) -> np.ndarray:
    """Each row's distance from the middle, over the median of those distances."""
    middle = np.median(values[:: max(len(values) // 500, 1)], axis=0)
    distances = np.concatenate([np.linalg.norm(values[block] - middle, axis=1) for block in row_blocks(*values.shape)])
    return distances / (np.median(distances) or np.inf)


def coverage_remark(comparison: Comparison) -> str:
    """What the coverage table does and does not say."""
    splits = comparison.splits.values()
    sentences = ["Smaller means that the selection represents the other samples better."]
    if any(split.leaves_inner_rows for split in splits):
        sentences.append(
            "The samples that maximin leaves over lie inside its selection and are no random test set: "
            "their RMSE tends to flatter a model, and their R² can do the opposite."
        )
    if any(len(split.swapped_in) for split in splits):
        sentences.append("Swapping makes the left-over samples more typical, at some cost in coverage.")
    if any(split.strategy.name == "mdks" for split in splits):
        sentences.append("MDKS optimises another distance, which is not automatically a better one.")
    return " ".join(sentences)
