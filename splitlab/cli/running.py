"""Running a job and delivering what it gives."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from splitlab.cli.job import Job
from splitlab.cli.output import HTML_ENDINGS, check_paths, print_table, progress_bar, say, table_file, write_files
from splitlab.cli.unused import takes
from splitlab.engine import reporting
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES
from splitlab.workflow.caveats import Caveat, comparison_caveats, preparation_caveats
from splitlab.workflow.clusters import ClusterPlan
from splitlab.workflow.extension import choose_next

Tables = dict[str, pd.DataFrame]
"""Tables by the ending that their files' names get; the one table of a plain run has none."""


def deliver(
    job: Job,
    output: Path | None,
    inputs: Sequence[Path | str | None],
    *,
    separate: bool = False,
    strict: bool = True,
    recipe_file: Path | None = None,
    snippet_file: Path | None = None,
) -> None:
    """Run the job, and write its table, or its report if `output` is an HTML file.

    With `strict`, a strategy that cannot run is a refusal; otherwise only if none can.
    """
    report = output is not None and output.suffix.lower() in HTML_ENDINGS
    if separate and (output is None or not output.name or report or job.recipe.task != "split"):
        raise SplitlabError("--separate writes a file for each set of a split. Give -o NAME.csv to name them after.")
    data, recipe, files = job.workspace.dataset, job.recipe, {}
    notes = [f"{data.name}: {data.summary}.", *data.notes]
    notes += [
        f"{code.value} occurs {code.count:,} times and may mean missing; if so, add --missing={code.value}."
        for code in data.suspected_codes
    ]
    target = ", ".join(data.roles.target or ()) or "none"
    measures = report or any(takes(STRATEGIES[panel.strategy], "metric") for panel in recipe.panels_in_use)
    metric = f" Metric: {recipe.metric_name(data)}." if measures else ""
    notes.append(f"Target: {target}. Scaling: {recipe.scaling(data)}.{metric}")
    tables: Tables = {}
    if output and report:
        from splitlab.workflow.report import html_report

        with progress_bar("Making the report") as progress:
            files[output] = html_report(job.workspace, job.saved_recipe(), progress).encode()
    elif recipe.task == "split":
        tables = _split(job, notes, separate, strict)
    else:
        tables = {"": _next(job, notes) if recipe.task == "next" else _cluster(job, notes, strict)}
    if output:
        files |= {output.with_stem(output.stem + ending): table_file(table, output) for ending, table in tables.items()}
    check_paths([*files, recipe_file, snippet_file], inputs)
    if recipe_file:
        files[recipe_file] = job.saved_recipe().to_json().encode()
    if snippet_file:
        files[snippet_file] = job.snippet().encode()
    write_files(files)
    say([*notes, *job.notes, *(f"Wrote {path}." for path in files)])
    if output is None:
        print_table(tables[""])


def _advice(caveats: list[Caveat]) -> list[str]:
    def flags(caveat: Caveat) -> str:
        changes = caveat.change.get("preparation", {})
        return "".join(f" Consider --{name} {value}." for name, value in changes.items())

    return [caveat.text + flags(caveat) for caveat in caveats]


def _split(job: Job, notes: list[str], separate: bool, strict: bool) -> Tables:
    with progress_bar("Selecting samples") as progress:
        comparison = job.workspace.compare(job.recipe, progress)
    problems = [result.problem for result in comparison.results if result.problem]
    if problems and (strict or not comparison.splits):
        raise SplitlabError(problems[0])
    notes += [*comparison.notes, *problems, *comparison.split_notes, *_advice(comparison_caveats(comparison))]
    for title, split in comparison.splits.items():
        sizes = ", ".join(f"{rows:,} {cohort}" for cohort, rows in split.sizes._asdict().items() if rows)
        notes.append(f"{title}: {sizes}{'' if split.random_state is None else f' (seed {split.random_state})'}.")
    if any(split.leaves_inner_rows for split in comparison.splits.values()):
        notes.append(
            "The rows that maximin leaves over are no random test set; splitlab report measures what that does."
        )
    if separate:
        return {f"_{name}": table for name, table in comparison.cohort_tables().items()}
    return {"": comparison.table()}


def _next(job: Job, notes: list[str]) -> pd.DataFrame:
    with progress_bar("Ranking samples") as progress:
        extension = choose_next(job.workspace, job.recipe, progress)
    notes += [*extension.notes, *_advice(preparation_caveats(extension.samples))]
    notes.append(
        f"{len(extension.ranked):,} samples to measure next, given {len(extension.measured):,} already measured."
    )
    return extension.table()


def _cluster(job: Job, notes: list[str], strict: bool) -> pd.DataFrame:
    with progress_bar("Clustering") as progress, reporting(progress, 1):
        plan = ClusterPlan(job.workspace, job.recipe)
        if "clusters" in job.extras:
            tuned = plan.tuned(job.extras["clusters"])
            notes += tuned.notes
            job.recipe = job.recipe.with_parameters("cluster", radius=tuned.radius)
            plan = ClusterPlan(job.workspace, job.recipe)
        if plan.problem and strict:
            raise SplitlabError(plan.problem)
        notes += [*plan.notes, plan.problem, *_advice(preparation_caveats(plan.samples))]
        notes.append(f"Radius {plan.clusters.radius:.4g} (distance {plan.clusters.cutoff:.4g}): {plan.summary}")
        if job.recipe.folding.use != "none" and not plan.problem:
            notes.append("; ".join(f"{name}: {reached:,}" for name, _, reached in plan.parts.sizes().to_numpy()) + ".")
            notes += [f"{advice[0]} Try --radius {advice[1]:.3g}."] if (advice := plan.advice()) else []
        return plan.table()
