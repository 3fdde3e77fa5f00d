"""From a key press on a slider to the redrawn picture, in headless Chromium."""

import pickle
import statistics
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import splitlab as sl
from benchmarks.measuring import heading, row, seconds
from benchmarks.tables import SIZES, saved
from splitlab.workflow import Workspace
from tests.browser.driving import go_to, settle, upload, widget
from tests.browser.serving import launch, served

_MOVES = 5
# Resolves once the first chart holds other data and the browser has painted two more frames.
_REDRAWN = """() => {
  const data = () => document.querySelector('.js-plotly-plot')?._fullData, before = data()?.[0].x;
  const differs = () => data()?.length && data()[0].x.length !== before.length;
  window.redrawn = new Promise((resolve) => document.addEventListener('keydown', () => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now() - start)));
    const look = () => (differs() ? painted() : setTimeout(look, 5));
    look();
  }, {once: true, capture: true}));
}"""


def _response(page: Any) -> float:
    times = []
    for _ in range(_MOVES):
        widget(page, "Selected", "Slider").get_by_role("slider").focus()
        page.evaluate(_REDRAWN)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.redrawn") / 1000)
        settle(page)
    return statistics.median(times)


def _elapsed(action: Any, *arguments: Any) -> str:
    start = time.perf_counter()
    action(*arguments)
    return seconds(time.perf_counter() - start - 0.5)  # Less the pause by which a page counts as settled.


def run(options: Namespace) -> None:
    sl.warm_up()
    heading(
        "Rows",
        "Slider to picture",
        "Bare page",
        "Factor",
        "Upload to picture",
        "Data",
        "Radius",
        "Measure next",
        "Evaluate",
    )
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, figures = launch(playwright), Path(folder, "figures.pickle")
        app = [sys.executable, "-m", "splitlab", "--no-browser", "--port"]
        bare = [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            str(Path(__file__).with_name("bare_page.py")),
            "--server.headless=true",
            "--server.port",
        ]
        with served(app, Path(folder, "app.log")) as app_url:
            for count in (size for size in SIZES if options.only in str(size)):
                file = saved(count, folder)
                workspace = Workspace(sl.read_table(file))
                recipes = (sl.Recipe(selection={"train_size": (20 + move) / 100}) for move in range(_MOVES + 1))
                figures.write_bytes(pickle.dumps([workspace.compare(recipe).figure() for recipe in recipes]))
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                page.set_default_timeout(300_000)
                with served(bare, Path(folder, "bare.log"), environment={"FIGURES": str(figures)}) as bare_url:
                    page.goto(bare_url)
                    settle(page)
                    theirs = _response(page)
                page.goto(app_url)
                settle(page)
                loading, ours = _elapsed(upload, page, file), _response(page)
                pages = [_elapsed(go_to, page, title) for title in ("Data", "Radius", "Measure next", "Evaluate")]
                row(f"{count:,}", seconds(ours), seconds(theirs), f"{ours / theirs:.2f}", loading, *pages)
                page.close()
