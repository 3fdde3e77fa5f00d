"""What the splits of a comparison do to a model's error."""

from typing import Any

import numpy as np
import pandas as pd

from splitlab.data.wording import in_words
from splitlab.diagnostics import MODELS, LearningCurves, Model, TargetEvaluation, evaluate, learning_curves
from splitlab.diagnostics.statistics import NAMES, Range
from splitlab.diagnostics.verdicts import CLAIMS, EFFECTS, SLIGHT, number, span
from splitlab.engine import Progress
from splitlab.plots.errors import MOST_POINTS, error_figure, learning_figure, predictions_figure
from splitlab.workflow.assessment.finding import Finding, by_outcome
from splitlab.workflow.comparison import Comparison

_OTHER_COLUMNS = {
    "validation_rmse": "Validation RMSE",
    "validation_error_rate": "Validation error rate",
    "components": "Components",
    "neighbours": "Neighbours",
    "alpha": "Penalty",
}


def error_findings(comparison: Comparison, progress: Progress | None, columns: int | None = None) -> list[Finding]:
    """For each target, each split's test error against that of random splits; then predicted against measured."""
    repeats, arguments = comparison.recipe.evaluation.repeats, _arguments(comparison, progress)
    evaluation = evaluate(splits=comparison.splits, repeats=repeats, **arguments)
    notes, ids = [*evaluation.notes, *_three_way_notes(comparison)], comparison.samples.usable.ids.to_numpy()
    return [
        finding
        for found in evaluation.targets.values()
        for finding in (
            _error_finding(found, arguments["model"], notes, columns),
            _predictions_finding(found, ids, columns),
        )
    ]


def learning_findings(comparison: Comparison, progress: Progress | None) -> list[Finding]:
    """For each target, error against training size, with all strategies scored on the same test rows."""
    recipe, samples, arguments = comparison.recipe, comparison.samples, _arguments(comparison, progress)
    rescaled = [result for result in comparison.results if result.split and result.panel.scaling]
    found = learning_curves(
        strategies={label: split.strategy for label, split in comparison.splits.items()},
        selecting_preparations={each.title: each.samples.preparation.pipeline(samples.usable) for each in rescaled},
        rounds=recipe.evaluation.rounds,
        **samples.constraints(recipe.selection)[0],
        **arguments,
    )
    caption = (
        f"{_model_words(arguments['model'], found.statistic != 'rmse')}. In each of {recipe.evaluation.rounds} rounds "
        "a random quarter was set aside, each strategy chose from the rest, and all were scored on that quarter. "
        "Bars, and ± in the text, are 95% intervals of the mean; they speak of these samples, not of new ones."
    )
    return [_learning_finding(found, target, caption) for target in found.errors]


def _error_finding(found: TargetEvaluation, model: Model, notes: list[str], columns: int | None) -> Finding:
    if found.classes is None:
        claims = [_claim(found, "rmse"), _claim(found, "r2") + _spread_remark(found)]
    else:
        claims = [_claim(found, "accuracy"), _claim(found, "balanced_accuracy")]
    caption = (
        f"{_model_words(model, found.classes is not None)}, fitted on training rows only. "
        "Lines are 90% intervals, and grey is the middle 90% of random splits. "
        "This shows how hard each test set is, not which model is better."
    )
    title = f"Reported error for {found.name}"
    return Finding(title, claims, notes, error_figure(found, columns), caption, _scores_table(found), found.name)


def _predictions_finding(found: TargetEvaluation, ids: np.ndarray, columns: int | None) -> Finding:
    crowded = found.classes is None and any(len(each.rows) > MOST_POINTS for each in found.predictions.values())
    return Finding(
        f"Predicted against {'measured' if found.classes is None else 'true'} {found.name}",
        figure=predictions_figure(found, ids, columns),
        caption=f"A sample of {MOST_POINTS:,} test rows is drawn for each split." * crowded,
        target=found.name,
    )


def _learning_finding(found: LearningCurves, target: str, caption: str) -> Finding:
    advantages, statistic = found.advantages(target), NAMES[found.statistic]
    outcomes = {
        label if each.outcome == "unknown" else f"{label} ({each.change:+.1%} ± {each.high - each.change:.1%})": CLAIMS[
            each.outcome
        ]
        for label, each in advantages.items()
    }
    claim = "Choose a strategy besides Random, to compare it with random picks."
    if advantages:
        claim = by_outcome(f"{statistic}, averaged over these sizes,", outcomes, list(CLAIMS.values()))
    means = found.table(target).pivot(index="strategy", columns="size", values="mean")
    table = means.reindex(list(found.errors[target])).map(number).rename(columns="{:,} samples".format)
    evidence = [advantages[label].evidence if label in advantages else "" for label in table.index]
    table.insert(0, f"{statistic} against random picks", evidence)
    title, drawn = f"Which strategy trains the better model of {target}", learning_figure(found, target)
    return Finding(title, [claim], found.notes, drawn, caption, table.rename_axis(index=None, columns=None), target)


def _arguments(comparison: Comparison, progress: Progress | None) -> dict[str, Any]:
    """The unprepared samples and the unfitted steps, so that each fit starts from its own training rows."""
    settings, samples = comparison.recipe.evaluation, comparison.samples
    return {
        "X": samples.usable.X.to_numpy(),
        "y": samples.usable.y,
        "model": Model(settings.model, settings.pls_components, settings.neighbours),
        "preparation": samples.preparation.pipeline(samples.usable),
        "random_state": comparison.recipe.selection.seed,
        "fit_rows": settings.fit_rows,
        "n_jobs": -1,
        "progress": progress,
    }


def _model_words(model: Model, classes: bool) -> str:
    name = "PLS-DA" if classes and model.name == "pls" else MODELS[model.name]
    if model.tuned is None:
        return name
    fixed = getattr(model, model.tuned, None)
    return f"{name} ({model.tuned}: {fixed or 'by cross-validation'})"


def _claim(found: TargetEvaluation, statistic: str) -> str:
    verdicts = {label: each[statistic] for label, each in found.verdicts.items()}
    outcomes = {
        label if each.effect == "undefined" else f"{label} ({number(each.value)})": EFFECTS[each.effect]
        for label, each in verdicts.items()
    }
    first = next(iter(verdicts.values()))
    low, median, high = first.random
    baseline = f" {len(first.random_values):,} random splits give {number(median)} (5–95%: {span(low, high)})."
    return by_outcome(NAMES[statistic], outcomes, list(EFFECTS.values())) + baseline * bool(np.isfinite(median))


def _spread_remark(found: TargetEvaluation) -> str:
    """Why R² can be poor where RMSE is not."""
    narrow = []
    for label, verdicts in found.verdicts.items():
        low, median, _ = Range.of(found.random_scores[label]["spread"].to_numpy())
        if verdicts["r2"].effect == "understates" and found.scores["spread"][label] < min(low, (1 - SLIGHT) * median):
            narrow.append(label)
    return f" The test targets of {in_words(narrow)} vary less than random ones, which lowers R²." if narrow else ""


def _three_way_notes(comparison: Comparison) -> list[str]:
    first = next(iter(comparison.splits.values())).test_strategy
    if first is None or first.name != "random":
        return []
    return ["The test set was set aside at random. The strategies' left-over rows are the validation set."]


def _scores_table(found: TargetEvaluation) -> pd.DataFrame:
    random = next(iter(found.random_scores.values()))
    table = {}
    for name, values in found.scores.drop(columns="error_rate", errors="ignore").items():
        counts = name in ("components", "neighbours")
        cells = {label: f"{value:.0f}" if counts else number(value) for label, value in values.items()}
        if name in ("rmse", "accuracy"):
            intervals = {label: each[str(name)].interval for label, each in found.verdicts.items()}
            table[NAMES[str(name)]] = cells | _random_cells(random[name])
            table["90% interval"] = {label: span(each.low, each.high) for label, each in intervals.items()}
        else:
            table[(NAMES | _OTHER_COLUMNS)[str(name)]] = cells | (_random_cells(random[name]) if name in random else {})
    return pd.DataFrame(table).fillna("")


def _random_cells(values: pd.Series) -> dict[str, str]:
    low, median, high = Range.of(values.to_numpy())
    return {"Random splits, median": number(median), "5–95%": span(low, high)}
