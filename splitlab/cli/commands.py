"""The commands and their own arguments."""

from pathlib import Path
from typing import Annotated, Any

import typer

from splitlab import __version__
from splitlab.cli import flags
from splitlab.cli.flags import Flag, with_flags
from splitlab.cli.job import Job, read_source, start
from splitlab.cli.output import HTML_ENDINGS, TABLE_ENDINGS, check_ending, check_paths, file_or_stream
from splitlab.cli.running import deliver
from splitlab.cli.unused import unused_flags
from splitlab.data import Source, sample_source
from splitlab.errors import SplitlabError
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.replay import reopen

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)

Given = dict[Flag, Any]
File = Annotated[
    Path,
    typer.Argument(
        help="The table: CSV or other text, Excel, ODS, Parquet, npy or MATLAB; - for standard input.",
        show_default=False,
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", callback=file_or_stream, help="A .csv or .xlsx file. By default, CSV on standard output."
    ),
]
Separate = Annotated[
    bool, typer.Option("--separate", help="Write OUTPUT_train, OUTPUT_test and so on as files of their own.")
]
RecipeFile = Annotated[
    Path | None, typer.Option("--save-recipe", help="Also save every setting, for replay or the app.")
]
SnippetFile = Annotated[Path | None, typer.Option("--save-snippet", help="Also save Python code that does the same.")]


def _version(asked: bool) -> None:
    if asked:
        print(f"splitlab {__version__}")
        raise typer.Exit


@app.callback()
def _(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Choose calibration and test samples, and see what the choice does.

    With no command, splitlab opens the app; splitlab FILE opens it on that table.
    """


@app.command("app")
def open_app(
    file: Annotated[Path | None, typer.Argument(help="A table to start with.", show_default=False)] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any other lets other computers in.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the app. The word app may be left out."""
    from splitlab.ui.server import serve

    serve(None if file is None else Source.from_path(file), host=host, port=port, browser=not no_browser)


def _start(
    file: Path, given: Given, recipe: Recipe, outputs: list[Path | None], *, report: bool = False
) -> tuple[Job, list[Any]]:
    """The job and the files that it reads, once the outputs are known to be safe to write."""
    lists = [
        text[1:] for flag, texts in given.items() if flag.metavar == "IDS" for text in texts if text.startswith("@")
    ]
    inputs = [file, given.get(flags.TARGETS), *lists]
    check_paths(outputs, inputs)
    job = start(file, given, recipe)
    job.notes += unused_flags(given, job.recipe, job.workspace.dataset, report=report)
    return job, inputs


@app.command("split")
@with_flags(flags.SELECTION | flags.DATA)
def split(
    given: Given,
    file: File,
    output: Output = None,
    separate: Separate = False,
    save_recipe: RecipeFile = None,
    save_snippet: SnippetFile = None,
) -> None:
    """Label each row as train or test. By default: Kennard–Stone, 80% train.

    Example: splitlab split spectra.csv --strategy spxy --target fat --train-size 0.8 -o split.xlsx
    """
    check_ending(output, TABLE_ENDINGS)
    job, inputs = _start(
        file, given, Recipe(selection={"panels": "ks"}), [None if separate else output, save_recipe, save_snippet]
    )
    deliver(job, output, inputs, separate=separate, recipe_file=save_recipe, snippet_file=save_snippet)


@app.command("cluster")
@with_flags(flags.CLUSTERING | flags.DATA)
def cluster(
    given: Given, file: File, output: Output = None, save_recipe: RecipeFile = None, save_snippet: SnippetFile = None
) -> None:
    """Number each row's sphere-exclusion cluster; with --folds or a size, also divide the clusters.

    Example: splitlab cluster fingerprints.csv --similarity 0.65 --folds 5 -o folds.csv
    """
    names = {flag.name for flag in given}
    use = "folds" if "folds" in names else "split" if any(name.endswith("-size") for name in names) else "none"
    reaches = names & {"radius", "cutoff", "similarity", "clusters"}
    if len(reaches) > 1 or (not reaches and use == "none"):
        raise SplitlabError(
            "Give one of --radius, --cutoff, --similarity and --clusters; or only --folds, for a balanced radius."
        )
    if use == "folds" and any(name.endswith("-size") or name in ("stratify", "include") for name in names):
        raise SplitlabError(
            "Sizes, --stratify and --include apply to a train–test split, not to --folds. Leave one out."
        )
    if use == "none" and names & {"stratify", "include"}:
        raise SplitlabError(
            "--stratify and --include apply to a train–test split. Add a size, such as --test-size 0.2."
        )
    check_ending(output, TABLE_ENDINGS)
    job, inputs = _start(file, given, Recipe(task="cluster", folding={"use": use}), [output, save_recipe, save_snippet])
    if (similarity := job.extras.get("similarity")) is not None:
        if job.recipe.metric_name(job.workspace.dataset) != "jaccard" or not 0 <= similarity <= 1:
            raise SplitlabError(
                "--similarity is a number from 0 to 1, for the Tanimoto metric only. Otherwise use --cutoff."
            )
        job.recipe = job.recipe.with_parameters("cluster", cutoff=round(1 - similarity, 12))
    deliver(job, output, inputs, recipe_file=save_recipe, snippet_file=save_snippet)


@app.command("next")
@with_flags(flags.EXTENSION | flags.DATA)
def measure_next(
    given: Given, file: File, output: Output = None, save_recipe: RecipeFile = None, save_snippet: SnippetFile = None
) -> None:
    """List the unmeasured samples most worth measuring, best first.

    Example: splitlab next soil.csv --target nitrogen --count 50
    """
    names = {flag.name for flag in given}
    if {"measured", "measured-column"} <= names:
        raise SplitlabError("Mark the measured samples with --measured or with --measured-column, not both.")
    by = "ids" if "measured" in names else "column" if "measured-column" in names else "target"
    check_ending(output, TABLE_ENDINGS)
    job, inputs = _start(file, given, Recipe(task="next", measured={"by": by}), [output, save_recipe, save_snippet])
    job.recipe = job.recipe.changed(measured={"ids": job.ids("measured")})
    deliver(job, output, inputs, recipe_file=save_recipe, snippet_file=save_snippet)


@app.command("report")
@with_flags(flags.SELECTION | flags.REPORT | flags.DATA)
def report(
    given: Given,
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .html file to write.", show_default=False)],
    save_recipe: RecipeFile = None,
) -> None:
    """Compare strategies, the first five by default, in one HTML file that works offline.

    Example: splitlab report spectra.csv --target fat -o report.html
    """
    check_ending(output, HTML_ENDINGS)
    job, inputs = _start(file, given, Recipe(), [output, save_recipe], report=True)
    axes = {axis: name for axis in "xy" if (name := getattr(job.recipe.view, axis))}
    job.recipe = job.recipe.changed(view={axis: job.workspace.dataset.column(name).name for axis, name in axes.items()})
    deliver(job, output, inputs, recipe_file=save_recipe)


@app.command("replay")
def replay(
    recipe_file: Annotated[
        Path, typer.Argument(metavar="RECIPE", help="A recipe saved by the app or by --save-recipe.")
    ],
    file: Annotated[
        Path | None, typer.Argument(help="The table. A built-in sample needs none.", show_default=False)
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", callback=file_or_stream, help="A .csv or .xlsx file, or .html for the report."),
    ] = None,
    targets: Annotated[Path | None, typer.Option(help="The second file of targets, if the recipe had one.")] = None,
    separate: Separate = False,
) -> None:
    """Repeat a saved recipe, and say so if the data differ from those that it was saved with."""
    check_ending(output, (*TABLE_ENDINGS, *HTML_ENDINGS))
    inputs = [recipe_file, file, targets]
    check_paths([None if separate else output], inputs)
    recipe = Recipe.load(recipe_file)
    sample = recipe.origin and recipe.origin.sample
    if file is None and not sample:
        raise SplitlabError("Name the table after the recipe: splitlab replay RECIPE FILE.")
    source = sample_source(str(sample)) if file is None else read_source(file)
    data, difference = reopen(recipe, source, None if targets is None else Source.from_path(targets))
    job = Job(recipe, Workspace(data), {"targets": targets}, [difference])
    deliver(job, output, inputs, separate=separate, strict=False)
