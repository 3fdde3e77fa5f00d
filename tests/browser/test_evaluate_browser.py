from playwright.sync_api import expect

from tests.browser.driving import choose, click, go_to, pixel, settle, slide, traces, type_number, upload


def section(page, title):
    page.get_by_text(title, exact=True).first.click()
    settle(page)


def test_soil_spectra_show_the_known_errors(visit, real_files):
    page = visit("/evaluate")
    upload(page, real_files / "nirsoil.csv.gz")
    choose(page, "Target", "Nt", "MultiSelect")
    section(page, "Reported error")
    slide(page, "Selected", "ArrowRight", 60)
    type_number(page, "Components", 10)
    click(page, "Fit the models")
    verdict = page.get_by_text("RMSE looks better than on random splits")
    expect(verdict).to_contain_text("Kennard–Stone (0.348), SPXY (0.256)")


def test_penguins_are_classified_and_a_long_run_gives_way(visit):
    page = visit("/evaluate")
    choose(page, "Table", "Palmer penguins")
    section(page, "Reported error")
    click(page, "Fit the models")
    expect(page.get_by_text("Predicted against true species")).to_be_visible()
    choose(page, "Model", "Random forest")
    type_number(page, "Random splits", 1000)
    page.get_by_role("button", name="Fit the models").click()
    page.get_by_role("progressbar").wait_for()
    go_to(page, "Compare")
    go_to(page, "Evaluate")
    expect(page.get_by_role("button", name="Fit the models")).to_be_visible()


def test_a_clicked_outlier_is_excluded_once_and_can_be_restored(visit):
    page = visit("/evaluate")
    section(page, "Outliers")
    before = traces(page, "outliers")[2]["points"]
    page.mouse.move(*(place := pixel(page, "outliers", *before[0])))
    page.locator(".hovertext").wait_for()
    page.mouse.click(*place)
    settle(page)
    click(page, "Exclude sample")
    expect(page.get_by_role("button", name="1 excluded").first).to_be_visible()
    expect(page.get_by_role("button", name="Exclude the chosen")).to_be_disabled()
    click(page, "Undo")
    assert (traces(page, "outliers")[2]["points"] == before).all()
