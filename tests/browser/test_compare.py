import io
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pandas as pd
import pytest

import splitlab as sl
from tests.browser.driving import choose, click, download, go_to, pixel, settle, slide, traces, unfold, upload, widget
from tests.browser.serving import served
from tests.laboratory import TARGET

SHOWN_TARGET = " ".join(TARGET.split())


def drawn(page, panel, name="Selected"):
    return next(
        trace["points"] for trace in traces(page, "comparison") if (trace["panel"], trace["name"]) == (panel, name)
    )


def write_table(path, seed=0, count=120):
    table = pd.DataFrame(
        np.random.default_rng(seed).normal(size=(count, 3)).round(3) * [1, 50, 1], columns=["a", "b", "y"]
    )
    table.to_csv(path, index=False)
    return table


def drag_box(page, low, high):
    page.mouse.move(*pixel(page, "comparison", *low))
    page.mouse.down()
    page.mouse.move(*pixel(page, "comparison", *high), steps=5)
    page.mouse.up()
    settle(page)


def test_upload_move_swap_frac_and_check_the_points_against_partition(page, tmp_path):
    box = page.locator(".st-key-figure-comparison .js-plotly-plot").bounding_box()
    assert box["y"] + box["height"] <= 900
    table = write_table(tmp_path / "t.csv")
    upload(page, tmp_path / "t.csv")
    slide(page, "swap_frac", "ArrowRight", 20)
    X = table[["a", "b"]]
    for strategy in (sl.Random(), sl.KennardStone(), sl.SPXY(), sl.MDKS(), sl.MoraisLimaMartin(0.3)):
        split = sl.partition((X - X.mean()) / X.std(ddof=0), strategy, y=table["y"], train_size=0.2, random_state=42)
        assert drawn(page, strategy.label) == pytest.approx(X.to_numpy()[split.train])
        assert drawn(page, strategy.label, "Candidate") == pytest.approx(X.to_numpy()[split.test])
    assert drawn(page, strategy.label, "Swapped in") == pytest.approx(X.to_numpy()[split.swapped_in])
    assert len(split.swapped_in) == 7


def test_tecator_is_compared(page, real_files):
    upload(page, real_files / "tecator.csv")
    assert page.get_by_text("SPXY needs a target").is_visible()
    choose(page, "Target", "fat", "MultiSelect")
    assert [len(drawn(page, panel)) for panel in ("Kennard–Stone", "SPXY", "MDKS")] == [48] * 3
    before = drawn(page, "Kennard–Stone")
    click(page, "Apply SNV")
    assert not np.allclose(before, drawn(page, "Kennard–Stone"))
    assert page.get_by_text("first 4 principal components").count() == 0


def test_a_box_highlights_in_all_panels_and_forces_or_excludes_with_undo(page, tmp_path):
    table = write_table(tmp_path / "t.csv")
    upload(page, tmp_path / "t.csv")
    drag_box(page, (-0.6, -30), (0.4, 20))
    inside = drawn(page, "MDKS", "Highlighted")
    assert len(inside) == pytest.approx((table["a"].between(-0.6, 0.4) & table["b"].between(-30, 20)).sum(), abs=2)
    click(page, "Force into train")
    assert drawn(page, "Random")[: len(inside)] == pytest.approx(inside)
    click(page, "Undo")
    drag_box(page, (-0.6, -30), (0.4, 20))
    page.locator(".st-key-exclude-highlighted button").click()
    settle(page)
    assert len(drawn(page, "SPXY")) + len(drawn(page, "SPXY", "Candidate")) == 120 - len(inside)


def test_the_app_the_command_and_replay_agree_and_a_recipe_restores_the_app(visit, lab_file, tmp_path, command):
    page = visit()
    upload(page, lab_file)
    assert SHOWN_TARGET in widget(page, "Target", "MultiSelect").inner_text()
    choose(page, "Metric", "Cityblock")
    choose(page, "Scaling", "Pareto")
    slide(page, "Selected", "ArrowRight", 10)
    go_to(page, "Radius")
    go_to(page, "Compare")
    assert widget(page, "Metric", "Selectbox").locator("input").input_value() == "Cityblock"
    table, recipe = download(page, "CSV", tmp_path).read_text(), download(page, "Recipe", tmp_path)
    flags = (
        "--target",
        TARGET,
        "--metric",
        "cityblock",
        "--scaling",
        "pareto",
        "--train-size",
        "0.3",
        "--strategy",
        "five",
    )
    assert command("split", lab_file, *flags)[1] == table == command("replay", recipe, lab_file)[1]
    workbook = pd.read_excel(download(page, "Excel", tmp_path), engine="calamine")
    assert workbook["split_mlm"].equals(pd.read_csv(io.StringIO(table))["split_mlm"])
    later = visit()
    upload(later, recipe)
    upload(later, lab_file)
    assert np.array_equal(drawn(later, "Morais–Lima–Martin"), drawn(page, "Morais–Lima–Martin"))


def test_figures_save_as_vectors_and_pixels_even_from_webgl_in_the_dark(visit, tmp_path):
    page = visit(color_scheme="dark")
    write_table(tmp_path / "t.csv", count=1500)
    upload(page, tmp_path / "t.csv")
    svg = download(page, "SVG", tmp_path).read_text()
    assert svg.count('<path class="point') > 7500 and "<image" not in svg and "fill: rgb(29, 39, 51)" in svg
    assert download(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")


def test_the_report_works_offline(visit, tmp_path):
    page = visit()
    click(page, "Make the report")
    report = visit(download(page, "Report", tmp_path).as_uri(), offline=True)
    report.wait_for_function("[...document.querySelectorAll('figure')].every(each => each.querySelector('.main-svg'))")
    assert report.locator("figure").count() >= 8
    assert download(report, "SVG", tmp_path).read_text().count('<path class="point') > 2500


def test_markup_in_names_stays_text_on_every_page(page, tmp_path):
    names = [
        "![x](http://127.0.0.1:9/pwned)",
        "<img src=pwned> $\\alpha$ %{x}",
        "**b** :red[c] :smile: www.example.org a@b.org",
    ]
    table = write_table(tmp_path / "t.csv", count=40).set_axis(names, axis=1)
    table.insert(0, "id", [f"=1+{row}<a href='pwned'>[l](pwned)</a>" for row in range(40)])
    table.iloc[0, 1] = 90
    table["kind"] = ["<i>pwned</i>", "`pwned`"] * 20
    table.to_csv(path := tmp_path / "[a](pwned) *b*.csv", index=False)
    upload(page, path)
    choose(page, "Target", "kind", "MultiSelect")
    choose(page, "Scaling", "None")
    assert page.locator(".ytitle").first.text_content() == names[1]
    choose(page, "Colour", "Target")
    for title in ("Compare", "Data", "Radius", "Measure next", "Evaluate"):
        go_to(page, title)
        main = page.locator('[data-testid="stMain"]')
        assert (
            main.locator("img, a[href*=pwned], a[href*=example], a[href^=mailto], .katex, em:text('pwned')").count()
            == 0
        )
    go_to(page, "Data")
    assert page.get_by_role("heading", name="[a](pwned) *b*.csv").is_visible()


def test_visitors_never_see_one_anothers_data(visit, tmp_path):
    pages = [visit() for _ in range(3)]
    tables = []
    for seed, page in enumerate(pages[:2]):
        tables.append(write_table(tmp_path / "same name.csv", seed))
        upload(page, tmp_path / "same name.csv")
    for page, table in zip(pages, [*tables, sl.load_sample("boston").X], strict=True):
        slide(page, "Selected", "ArrowRight")
        assert np.isin(drawn(page, "Kennard–Stone")[:, 0].round(3), table.iloc[:, 0].round(3)).all()


def test_what_to_measure_next_on_soil(page, real_files, tmp_path):
    upload(page, real_files / "nirsoil.csv.gz")
    go_to(page, "Measure next")
    choose(page, "Target", "Nt", "MultiSelect")
    data = sl.read_table(real_files / "nirsoil.csv.gz", target="Nt")
    expected = sl.partition(data.X, "ks", train_size=655, include=data.y.notna()).train[645:]
    assert pd.read_csv(download(page, "CSV", tmp_path))["sample"].tolist() == data.ids[expected].tolist()


def test_the_table_box_names_the_file_in_use(page, tmp_path):
    for seed, name in enumerate(["first.csv", "second.csv"]):
        write_table(tmp_path / name, seed)
        upload(page, tmp_path / name)
        assert widget(page, "Table", "Selectbox").locator("input").input_value() == name
    slide(page, "Selected", "ArrowRight")
    assert page.locator('[data-testid="stAlert"]').count() == 0


def test_hovering_over_a_starting_sample_gives_its_row_values_and_pick_number(page):
    data = sl.load_sample("boston")
    X = data.X
    for _ in range(5):
        widget(page, "Strategies", "MultiSelect").locator("input").press("Backspace")
        settle(page)
    choose(page, "Strategies", "Kennard–Stone", "MultiSelect")
    row = sl.partition((X - X.mean()) / X.std(ddof=0), "ks", train_size=0.2).train[0]
    page.mouse.move(*pixel(page, "comparison", *X.iloc[row]))
    said = page.locator(".hovertext").text_content()
    assert said == f"Row {row + 1}RM: {X['RM'][row]:g}LSTAT: {X['LSTAT'][row]:g}MEDV: {data.y[row]:g}Selected: pick 1"


def test_a_panel_is_repeated_with_other_settings(page):
    unfold(page, "Repeat a panel")
    choose(page, "Its scaling", "None")
    click(page, "Add the panel")
    X = sl.load_sample("boston").X
    assert drawn(page, "Kennard–Stone, unscaled") == pytest.approx(
        X.to_numpy()[sl.partition(X, "ks", train_size=0.2).train]
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_both_ways_of_starting_listen_on_one_loopback_address_only(visit, app_url, tmp_path):
    script = Path(__file__).parents[2] / "app.py"
    start = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true", "--server.port"]
    with served(start, tmp_path / "log", cwd=tmp_path) as other_url:
        assert len(drawn(visit(other_url), "MDKS")) == 101
        for url in (app_url, other_url):
            with socket.socket() as probe:
                assert probe.connect_ex(("127.0.0.2", urlsplit(url).port)) != 0
