"""The player and the game, driven as a lecturer and a student would."""

from playwright.sync_api import expect

from splitlab.teaching.material import kennard_stone, teaching_set
from splitlab.teaching.playback import playback
from splitlab.teaching.stage import teaching_stage
from tests.browser.driving import settle


def drive(player):
    """Step, go back, scrub, play and pause, checking sentence and picture each time."""
    sentences = playback(teaching_stage("ks", "blobs")).sentences

    def shows(step):
        expect(player.locator("#sentence")).to_have_text(sentences[step], timeout=30_000)
        expect(player.locator("#samples .scatterlayer .trace").nth(3).locator(".point")).to_have_count(step + 1)

    shows(0)
    player.get_by_role("button", name="Step").click()
    shows(1)
    player.get_by_role("button", name="Back").click()
    shows(0)
    player.get_by_label("Step shown").fill("9")
    shows(9)
    player.get_by_label("Step shown").press("PageDown")
    shows(10)
    player.get_by_role("button", name="Play").click()
    player.locator("#sentence").filter(has_not_text="Pick 12:").filter(has_not_text="Pick 13:").wait_for()
    player.get_by_role("button", name="Pause").click()
    expect(player.get_by_role("button", name="Play")).to_be_visible()
    shows(int(player.get_by_label("Step shown").input_value()))


def test_the_player_fits_a_projector_and_needs_no_server_for_a_step(visit):
    page = visit("/learn", 1280, 720)
    player = page.frame_locator("iframe")
    expect(player.locator("#sentence")).not_to_be_empty(timeout=30_000)
    for part in ("#samples", "#radius", "#sentence", "#controls"):
        expect(player.locator(part)).to_be_in_viewport(ratio=0.99)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "splitlab-ks.html"
    page.context.set_offline(True)
    drive(player)


def test_the_downloaded_player_works_offline(visit, tmp_path):
    file = tmp_path / "player.html"
    file.write_text(playback(teaching_stage("ks", "blobs")).offline_html(), encoding="utf-8")
    drive(visit(file.as_uri(), 1280, 720, offline=True))


def click_sample(page, row):
    settle(page)
    box = page.locator(".js-plotly-plot").first.locator(".scatterlayer .trace").first.locator(".point").nth(row)
    place = box.bounding_box()
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2, delay=50)


def test_a_student_clicks_undoes_and_resets(visit):
    page = visit("/learn?lesson=turn&picks=2", 1280, 720)
    conclusion = page.locator(".st-key-learn-conclusion")
    first, second = kennard_stone(teaching_set("uniform"), 2).tolist()

    def says(words):
        expect(conclusion).to_contain_text(words, timeout=30_000)

    for _ in range(2):
        click_sample(page, first)
        says("Click 1 more")
        click_sample(page, second)
        says("A draw with Kennard–Stone")
        page.get_by_role("button", name="Undo").click()
        says("Click 1 more")
        page.get_by_role("button", name="Reset").click()
        says("Click 2 samples")


def test_the_address_follows_the_lesson_and_restores_it(visit):
    page = visit("/learn?lesson=units&unit=cm&scaling=%3Cb%3E", 390, 800)
    expect(page.locator(".st-key-learn-conclusion")).to_contain_text("In centimetres")
    page.locator(".st-key-learn_next button:visible").click()
    page.wait_for_url("**/learn?lesson=metric*")
    expect(visit(page.url).locator(".st-key-learn-conclusion")).to_contain_text("Cityblock")
