"""Opening data the way a saved recipe says."""

from splitlab.data import Dataset, Reading, Source, Table, assign, parse
from splitlab.data.wording import quoted
from splitlab.errors import SplitlabError
from splitlab.workflow.recipe import Recipe


def open_data(recipe: Recipe, source: Source, targets: Source | None = None, sheet: str | None = None) -> Dataset:
    """Read a file, and perhaps a sheet of a second file of targets, with the recipe's reading and roles."""
    return assign(parse(source, recipe.reading), recipe.roles, parse_targets(targets, sheet, recipe.reading))


def parse_targets(targets: Source | None, sheet: str | None, reading: Reading) -> Table | None:
    """A second file shares only the first one's words for a missing value; the rest is guessed."""
    return None if targets is None else parse(targets, Reading(sheet=sheet, missing=reading.missing))


def reopen(recipe: Recipe, source: Source, targets: Source | None = None) -> tuple[Dataset, str]:
    """The data for a saved recipe, and a sentence if they differ from those it was saved with."""
    origin = recipe.origin
    if origin is None:
        return open_data(recipe, source, targets), ""
    if origin.targets and targets is None:
        raise SplitlabError(
            f"This recipe takes its targets from a second file, {quoted(origin.targets)}. Add that file."
        )
    failure, found = None, []
    # The same table may have been saved again in another format, which the stored reading does not fit.
    for reading in (recipe.reading, Reading(missing=recipe.reading.missing)):
        try:
            found.append(open_data(recipe.changed(reading=reading), source, targets, origin.targets_sheet))
        except SplitlabError as error:
            failure = failure or error
        if found and found[-1].digest == origin.digest:
            return found[-1], ""
    files = quoted(source.name) + ("" if targets is None else f" and {quoted(targets.name)}")
    differ = f"The data in {files} differ from those that the recipe was saved with"
    if not found:
        raise SplitlabError(f"{differ}, {quoted(origin.name)}. {failure}")
    differ += f" ({quoted(origin.name)}, {origin.rows:,} rows)"
    if recipe.selection.include or recipe.selection.exclude:
        raise SplitlabError(f"{differ}, so its forced or excluded rows may be other samples. Use the original file.")
    return found[0], f"{differ}, so the result may differ too.{_misfit(found[0], found[-1])}"


def _misfit(stored: Dataset, guessed: Dataset) -> str:
    """Another file need not have the header and footer lines that the recipe skips."""
    if stored.parsed.names != guessed.parsed.names or len(stored.X) == len(guessed.X):
        return ""
    return (
        f" Read with the recipe's header and footer lines the file has {len(stored.X):,} rows, but it seems to hold "
        f"{len(guessed.X):,}: check its first and last lines."
    )
