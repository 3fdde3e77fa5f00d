"""What the splits of a comparison do to the data: findings that need no model."""

import numpy as np
import pandas as pd

from splitlab.data.wording import counted, in_words
from splitlab.diagnostics import GeometryBenchmark, agreement, benchmark_geometry, covering_curves, extremes, outliers
from splitlab.diagnostics.geometry import ENERGY_SAMPLE
from splitlab.diagnostics.statistics import Range
from splitlab.diagnostics.verdicts import number, span
from splitlab.engine import Progress
from splitlab.plots import geometry as plots
from splitlab.plots.outliers import MOST_OTHERS, outlier_figure
from splitlab.splitting import Split
from splitlab.workflow.assessment.finding import Finding, by_outcome
from splitlab.workflow.comparison import Comparison

_RADIUS_OUTCOMES = (
    "is smaller than on random splits",
    "is larger than on random splits",
    "is within the range of random splits",
)


def geometry_findings(comparison: Comparison, progress: Progress | None, columns: int | None = None) -> list[Finding]:
    """Each geometric figure beside random splits; then nearest-pick distances and agreement."""
    splits, y = comparison.splits, comparison.samples.usable.y
    unknown = 0 if y is None else int(pd.DataFrame(y).isna().any(axis=1).sum())
    repeats, seed = _repeats(comparison), comparison.recipe.selection.seed
    found = benchmark_geometry(
        comparison.space, splits, y=None if unknown else y, repeats=repeats, random_state=seed, progress=progress
    )
    notes = []
    if next(iter(found.coverages.values())).energy_is_estimated:
        notes.append(f"Energy distances are estimated from a sample of up to {ENERGY_SAMPLE} rows of each set.")
    if unknown:
        notes.append(f"The range of y is left out, as the target is missing for {counted(unknown, 'sample')}.")
    caption = (
        "Grey is the middle 90% of random splits of the same size and constraints. The covering radius is the "
        "farthest that a left-over sample lies from a pick; energy distance is 0 when the two sets are alike."
    )
    return [
        Finding(
            "Geometry against random splits",
            [_radius_claim(found)],
            notes,
            plots.geometry_figure(found, columns),
            caption,
            _geometry_table(found),
        ),
        Finding(
            "Distance to the nearest pick",
            figure=plots.distances_figure(found.coverages),
            caption="Boxes hold the middle half of the left-over samples; the right end is the covering radius.",
        ),
        _agreement_finding(splits),
    ]


def target_finding(comparison: Comparison, name: str) -> Finding:
    """How one target is distributed in each cohort."""
    y = pd.DataFrame(comparison.samples.usable.y)[name]
    title = f"{name} in each set"
    if y.isna().all():
        return Finding(title, notes=["None of these samples has this target."])
    caption = "Boxes hold the middle half; whiskers reach the extremes." * (y.dtype.kind == "f")
    caption += f" {counted(int(y.isna().sum()), 'sample')} without a target cannot be shown." * bool(y.isna().any())
    return Finding(title, figure=plots.target_figure(comparison.splits, y), caption=caption.strip())


def growth_findings(comparison: Comparison, progress: Progress | None) -> list[Finding]:
    """The covering radius against the number picked."""
    results = [result for result in comparison.results if result.split]
    repeats, splits = min(_repeats(comparison), 20), comparison.splits
    found = covering_curves(
        comparison.samples.study,
        splits,
        comparison.space,
        studies={result.title: result.samples.study for result in results},
        repeats=repeats,
        random_state=comparison.recipe.selection.seed,
        progress=progress,
    )
    current = len(next(iter(splits.values())).train)
    low, median, high = found.random.loc[current]
    needed = {
        label: found.picks_needed(label, median) for label, split in splits.items() if split.strategy.name != "random"
    }
    sooner = [f"{picks:,} picks by {label}" for label, picks in needed.items() if picks and picks < current]
    claim = (
        f"{counted(current, 'random pick')} typically leave{'s' * (current == 1)} a covering radius of "
        f"{number(median)} (5–95% of {repeats} random orders: {span(low, high)}). "
    )
    claim += f"The same cover takes {in_words(sooner)}." if sooner else "No strategy here reaches that with fewer."
    caption = (
        "Each strategy was run at each size. Where a curve flattens, more samples add little cover; "
        "whether they improve a model is a separate question."
    )
    return [Finding("How many samples are enough", [claim], (), plots.covering_figure(found, current), caption)]


def outlier_finding(comparison: Comparison, label: str) -> Finding:
    """One strategy's early picks among all samples. The table, indexed by sample, lists the extreme ones."""
    samples, split = comparison.samples, comparison.splits[label]
    found = samples.memo.get("outliers", lambda: outliers(samples.study))
    forced = 0 if split.constraints.include is None else len(split.constraints.include)
    picks, ids = split.train[forced:][: comparison.recipe.evaluation.early_picks], samples.usable.ids.to_numpy()
    excess = found.excess
    extreme = picks[excess[picks] > 1]
    claim = (
        f"Of the first {counted(len(picks), 'pick')} of {label}, {len(extreme) or 'none'} "
        f"{'are' if len(extreme) > 1 else 'is'} extreme, against {np.mean(excess > 1):.1%} of all samples."
    )
    claim += " An extreme sample may be a faulty measurement or a valuable rare one." * bool(len(extreme))
    caption = (
        f"T² is the distance from the centre within {counted(found.components, 'principal component')} "
        f"({found.explained:.1%} of the variance), and Q is what is left outside. "
        f"Dashed lines are {extremes.CONFIDENCE:.0%} limits, and numbers give the pick order."
    )
    notes = [f"The components are estimated from a sample of {extremes.FIT_ROWS:,} rows."] * found.is_estimated
    if len(samples) > MOST_OTHERS + len(picks):
        caption += f" Of the other samples, the {MOST_OTHERS // 2:,} most extreme and as many more are drawn."
    columns = {"Pick": split.pick_order[extreme], "Sample": ids[extreme]}
    columns["T² ÷ limit"] = (found.t2[extreme] / found.t2_limit).round(2)
    if found.q_limit:
        columns["Q ÷ limit"] = (found.q[extreme] / found.q_limit).round(2)
    table = pd.DataFrame(columns, extreme) if len(extreme) else None
    drawn = outlier_figure(found, picks, forced + 1, ids)
    return Finding(f"Outliers among the first picks of {label}", [claim], notes, drawn, caption, table)


def _repeats(comparison: Comparison) -> int:
    """Searches grow with the square of the rows, while random splits of many rows differ less."""
    return min(comparison.recipe.evaluation.repeats, max(5, 400_000 // len(comparison.samples)))


def _radius_claim(found: GeometryBenchmark) -> str:
    outcomes = {}
    for label, radius in found.figures["covering_radius"].to_dict().items():
        low, _, high = Range.of(found.random_figures[label]["covering_radius"].to_numpy())
        outcomes[f"{label} ({number(radius)})"] = _RADIUS_OUTCOMES[0 if radius < low else 1 if radius > high else 2]
    return by_outcome("The covering radius", outcomes, _RADIUS_OUTCOMES)


def _geometry_table(found: GeometryBenchmark) -> pd.DataFrame:
    def text(name: str, value: float) -> str:
        return f"{value:.1%}" if name in plots.SHARES else f"{value:,.0f}" if name == "duplicates" else number(value)

    table = {}
    for name, random in next(iter(found.random_figures.values())).items():
        low, median, high = (text(str(name), value) for value in Range.of(random.to_numpy(float)))
        own = {label: text(str(name), value) for label, value in found.figures[name].items()}
        table[plots.FIGURE_NAMES[str(name)]] = own | {
            "Random splits, median": median,
            "5–95%": low if low == high else f"{low} to {high}",
        }
    return pd.DataFrame(table).T


def _agreement_finding(splits: dict[str, Split]) -> Finding:
    title, first = "Picks in common", next(iter(splits.values()))
    if len(splits) < 2:
        return Finding(title, notes=["Choose a second strategy to see how far they agree."])
    forced = 0 if first.constraints.include is None else len(first.constraints.include)
    chance = (forced + (len(first.train) - forced) ** 2 / (first.n_rows - forced)) / len(first.train)
    caption = f"Two independent random splits of this size share about {chance:.0%}."
    return Finding(title, figure=plots.agreement_figure(agreement(splits)), caption=caption)
