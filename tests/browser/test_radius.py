import pandas as pd

import splitlab as sl
from tests.browser.driving import click, download, go_to, pixel, settle, slide, traces, type_number, upload, widget


def number(page, label):
    return float(widget(page, label, "NumberInput").locator("input").input_value())


def centres(page):
    return len(next(trace["x"] for trace in traces(page, "clusters") if trace["name"] == "Centre"))


def test_slider_curve_click_and_goal(visit):
    page, X = visit("/radius"), sl.load_sample("boston").X
    X = (X - X.mean()) / X.std(ddof=0)
    slide(page, "Radius", "End")
    assert centres(page) == 1 and page.get_by_text("cannot be met").is_visible()
    sweep = traces(page, "sweep")[0]
    radius, count = sweep["x"][-12], sweep["y"][-12]
    page.mouse.move(*(spot := pixel(page, "sweep", radius, count)))
    page.wait_for_selector(".st-key-figure-sweep .hovertext")
    page.mouse.click(*spot)
    settle(page)
    assert centres(page) == count == number(page, "Clusters") == sl.sphere_exclusion(X, radius).n_clusters
    type_number(page, "Clusters", 7)
    assert centres(page) == 7
    type_number(page, "Distance at most", 1.5)
    assert centres(page) == sl.sphere_exclusion(X, cutoff=1.5).n_clusters


def test_a_qsar_modeller_exports_five_folds(page, real_files, tmp_path):
    upload(page, real_files / "hcv_descriptor.csv")
    go_to(page, "Radius")
    type_number(page, "Similarity at least", 0.65)
    assert number(page, "Distance at most") == 0.35
    type_number(page, "Clusters", 10)
    assert centres(page) == 10
    click(page, "Try radius")
    table = pd.read_csv(download(page, "CSV", tmp_path))
    assert sorted(table["fold"].value_counts()) == [115, 115, 116, 116, 116]
    assert (table.groupby("cluster")["fold"].nunique() == 1).all()
    assert table["is_centre"].sum() == table["cluster"].max() == number(page, "Clusters")
