"""One HTML file with the comparison, its evaluation, and what is needed to repeat it."""

from collections.abc import Iterator
from html import escape
from itertools import count

import pandas as pd

from splitlab.engine import Progress
from splitlab.errors import SplitlabError
from splitlab.plots.page import figure_html, offline_page
from splitlab.workflow.assessment import report_sections
from splitlab.workflow.caveats import comparison_caveats, coverage_remark
from splitlab.workflow.comparison import Comparison
from splitlab.workflow.paragraph import methods_paragraph
from splitlab.workflow.picture import comparison_picture
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.sections import Section
from splitlab.workflow.snippet import python_snippet
from splitlab.workflow.workspace import Workspace

_STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; color: #1D2733; max-width: 1080px; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.7rem; margin-bottom: 0; overflow-wrap: anywhere }
h2 { font-size: 1.2rem; margin-top: 2.4rem; border-bottom: 1px solid #DDE2E7 }
p { max-width: 80ch } figure { margin: 1rem 0 } .save { text-align: right } .table { overflow-x: auto }
button { font: inherit; font-size: .8rem; margin-left: .4rem; background: none; border: 1px solid #B9C1CA;
  border-radius: 4px; cursor: pointer }
table { border-collapse: collapse; margin: 1rem 0; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #DDE2E7; text-align: right }
th:first-child, td:first-child { text-align: left }
pre { background: #F4F6F8; padding: 1rem; overflow-x: auto; font-size: .82rem } summary { cursor: pointer }
@media print { .save { display: none } figure, table { break-inside: avoid } }
"""


def html_report(workspace: Workspace, recipe: Recipe, progress: Progress | None = None) -> str:
    """The report for a completed recipe. It holds the samples' IDs and plotted values, but not the table."""
    comparison = workspace.compare(recipe, progress)
    if not comparison.splits:
        raise SplitlabError(comparison.results[0].problem)
    sections = [*_comparison_sections(comparison), *report_sections(workspace, recipe, progress)]
    numbers, title = count(1), f"Sample selection for {workspace.dataset.name}"
    body = [f"<h1>{escape(title)}</h1><p>{escape(workspace.dataset.summary)}</p>"]
    for section in sections:
        body.append(f"<h2>{escape(section.title)}</h2>")
        body += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs if paragraph]
        body += [figure_html(figure, f"figure-{next(numbers)}") for figure in section.figures]
        body += [_table_html(table) for table in section.tables]
    body.append("<h2>Repeating it</h2>")
    listings = {"Python": python_snippet(recipe.changed(task="split")), "Recipe": recipe.to_json()}
    body += [
        f"<details><summary>{name}</summary><pre>{escape(text)}</pre></details>" for name, text in listings.items()
    ]
    return offline_page(title, "\n".join(body), _STYLE)


def _comparison_sections(comparison: Comparison) -> Iterator[Section]:
    picture = comparison_picture(comparison)
    notes = [*comparison.samples.dataset.notes, *comparison.notes, *comparison.split_notes]
    yield Section("Methods paragraph", [methods_paragraph(comparison)])
    caveats = [caveat.text for caveat in comparison_caveats(comparison)]
    yield Section("The selections", [" ".join(notes), *caveats, picture.caption], [picture.figure])
    introduction = "The distance from each left-over sample to its nearest selected one, all in one common space."
    try:
        yield Section("Coverage", [f"{introduction} {coverage_remark(comparison)}"], tables=[comparison.coverage()])
    except SplitlabError as error:
        yield Section("Coverage", [str(error)])


def _table_html(table: pd.DataFrame) -> str:
    named = not pd.api.types.is_integer_dtype(table.index)
    return f"<div class='table'>{table.to_html(index=named, border=0, float_format='{:.4g}'.format, na_rep='')}</div>"
