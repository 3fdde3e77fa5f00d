"""The docs say what the app says."""

from pathlib import Path

import pytest

from splitlab import STRATEGIES
from splitlab.teaching import ACTIVITIES, METHODS, title_of

DOCS = Path(__file__).parents[2] / "docs"


def test_every_strategy_and_sphere_exclusion_has_a_text():
    assert list(METHODS) == [*STRATEGIES, "sphere"]
    assert {name for activity in ACTIVITIES.values() for name in activity.methods} <= set(METHODS)


@pytest.mark.parametrize("name", METHODS)
def test_the_methods_page_has_the_text_of_the_app(name):
    entry = f"### {title_of(name)}\n\n{METHODS[name].markdown}\n"
    assert entry in (DOCS / "methods.md").read_text("utf-8"), f"Put this in docs/methods.md:\n\n{entry}"


def listed(control):
    options = control.options
    shown = [f"**{option}**" if option == control.default else str(option) for option in options]
    if len(options) > 7 and options == tuple(range(int(options[0]), int(options[-1]) + 1)):
        shown = [f"{options[0]} to {options[-1]} (**{control.default}**)"]
    return f"`{control.key}`: {', '.join(shown)}"


def table_row(activity):
    return f"| `{activity.key}` | {activity.title} | {'; '.join(map(listed, activity.controls))} |"


@pytest.mark.parametrize("activity", ACTIVITIES.values(), ids=ACTIVITIES)
def test_the_teaching_page_lists_every_link_parameter(activity):
    row = table_row(activity)
    assert row in (DOCS / "teaching.md").read_text("utf-8"), f"Put this in docs/teaching.md:\n\n{row}"
