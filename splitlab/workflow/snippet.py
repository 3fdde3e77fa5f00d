"""Python code that reproduces a recipe's result."""

from typing import Any

from splitlab.data import Settings
from splitlab.workflow.recipe import Recipe

_ENDINGS = {
    "split": (
        "result = recipe.run(data)\n"
        "splits = result.splits  # by panel title, each with .train in pick order and .test\n"
        "table = result.table()  # every input row, with its set and pick order\n"
        "figure = result.figure()\n"
        "print(result.coverage())\n"
    ),
    "next": "result = recipe.choose_next(data)\ntable = result.table()\nprint(result.ranking())\n",
    "cluster": "result = recipe.cluster(data)\ntable = result.table()\nprint(result.clusters)\n",
}
_PARTS = {"split": ("view",), "next": ("measured",), "cluster": ("folding",)}


def python_snippet(recipe: Recipe, **paths: str) -> str:
    """A program for a completed recipe. Every name is written by `repr`, so it can only ever be text.

    Args:
        paths: where the files lie, if that is known, in place of the origin's bare `name` and `targets`.
    """
    assert recipe.origin is not None
    origin = recipe.origin.model_copy(update=paths)
    source = f"sample_source({origin.sample!r})" if origin.sample else repr(origin.name)
    reading = _chosen(recipe.reading) | _chosen(recipe.roles)
    reading |= {name: value for name in ("targets", "targets_sheet") if (value := getattr(origin, name))}
    selection = _chosen(recipe.selection) | {"seed": recipe.selection.seed}
    selection["panels"] = [panel.strategy if panel.is_plain else _chosen(panel) for panel in recipe.selection.panels]
    used = {"cluster"} if recipe.task == "cluster" else {panel.strategy for panel in recipe.selection.panels}
    used |= {recipe.measured.strategy, recipe.selection.test_strategy or ""}
    selection["parameters"] = {name: values for name, values in recipe.selection.parameters.items() if name in used}
    parts = {name: _chosen(getattr(recipe, name)) for name in ("preparation", "distance", *_PARTS[recipe.task])}
    parts = {name: values for name, values in parts.items() if values} | {"selection": selection}
    return (
        "import splitlab as sl\n"
        + ("from splitlab.data import sample_source\n" if origin.sample else "")
        + f"\ndata = sl.read_table(\n    {source},\n"
        + "".join(f"    {name}={value!r},\n" for name, value in reading.items())
        + ")\nrecipe = sl.Recipe(\n"
        + "".join(f"    {name}={_dictionary(values)},\n" for name, values in parts.items())
        + f")\n{_ENDINGS[recipe.task]}"
    )


def _chosen(settings: Settings) -> dict[str, Any]:
    return settings.model_dump(mode="json", exclude_defaults=True)


def _dictionary(values: dict[str, Any]) -> str:
    if len(repr(values)) < 80:
        return repr(values)
    return "{\n" + "".join(f"        {name!r}: {value!r},\n" for name, value in values.items()) + "    }"
