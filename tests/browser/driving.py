"""Doing in the browser what a user does."""

import numpy as np

_QUIET = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const charts = [...document.querySelectorAll('[data-testid="stPlotlyChart"]')];
  const idle = app?.dataset.testScriptState === 'notRunning'
    && document.querySelector('[data-testid="stMain"] [data-testid="stElementContainer"]')
    && !document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]')
    && charts.every(chart => chart.querySelector('.main-svg'));
  window.quietSince = idle ? window.quietSince || performance.now() : 0;
  return idle && performance.now() - window.quietSince > 500;
}"""

# Scrolling closes an open menu, so it has to be over, and its event delivered, before the menu opens.
_CENTRED = """async box => {
  box.scrollIntoView({block: 'center', behavior: 'instant'});
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""


def settle(page):
    """Wait until the app has finished running and drawing."""
    page.evaluate("window.quietSince = 0")
    page.wait_for_function(_QUIET, polling=25)


def upload(page, *paths):
    """Give files to the sidebar's upload box."""
    with page.expect_response(lambda response: "upload_file" in response.url and response.request.method == "PUT"):
        page.locator('[data-testid="stSidebar"] input[type=file]').set_input_files([str(path) for path in paths])
    settle(page)


def go_to(page, title):
    """Switch to another page, keeping the session."""
    page.get_by_role("link", name=title).first.click()
    settle(page)


def widget(page, label, kind):
    """The widget of a kind, such as "Selectbox", that has this label."""
    labelled = page.locator('[data-testid="stWidgetLabel"]').get_by_text(label, exact=True)
    return page.locator(f'[data-testid="st{kind}"]').filter(has=labelled).first


def choose(page, label, option, kind="Selectbox"):
    """Pick an option of a select box or, with kind "MultiSelect", add one."""
    box = widget(page, label, kind).locator("input")
    box.evaluate(_CENTRED)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).first.click()
    page.keyboard.press("Escape")
    settle(page)


def type_number(page, label, value):
    """Type into a number box."""
    box = widget(page, label, "NumberInput").locator("input")
    box.fill(str(value))
    box.press("Enter")
    settle(page)


def slide(page, label, key, times=1):
    """Move a slider with the keyboard."""
    widget(page, label, "Slider").get_by_role("slider").first.focus()
    for _ in range(times):
        page.keyboard.press(key)
    settle(page)


def click(page, name, exact=False):
    """Press a button."""
    page.get_by_role("button", name=name, exact=exact).first.click()
    settle(page)


def unfold(page, title):
    """Open an expander."""
    page.locator("summary").filter(has_text=title).first.click()
    settle(page)


def download(page, name, folder):
    """Press a button that gives a file, and return where that was saved."""
    with page.expect_download() as started:
        page.get_by_role("button").get_by_text(name, exact=True).first.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def traces(page, chart):
    """What a named chart has drawn: each trace's name, panel, and points as an array."""
    found = page.locator(f".st-key-figure-{chart} .js-plotly-plot").evaluate(
        "plot => plot._fullData.map(t => ({name: t.name, panel: t.meta, x: [...t.x], y: [...t.y]}))"
    )
    return [trace | {"points": np.array([trace["x"], trace["y"]], dtype=float).T} for trace in found]


def pixel(page, chart, x, y):
    """Where a point of a chart's first panel is on the screen."""
    return page.locator(f".st-key-figure-{chart} .js-plotly-plot").evaluate(
        """(plot, [x, y]) => {
          const box = plot.getBoundingClientRect(), {xaxis, yaxis} = plot._fullLayout;
          return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
        }""",
        [float(x), float(y)],
    )
