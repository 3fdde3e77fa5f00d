"""The Learn page's links, widgets and refusals."""

import pytest
from streamlit.testing.v1 import AppTest

from splitlab.teaching import ACTIVITIES, METHODS


def learn(**link):
    app = AppTest.from_string("from splitlab.ui.pages import learn\nlearn.render()", default_timeout=60)
    app.query_params.update(link)
    return app.run()


def address(app):
    return {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}


@pytest.mark.parametrize("activity", ACTIVITIES.values(), ids=ACTIVITIES)
def test_every_activity_opens_from_its_link_with_its_methods(activity):
    app = learn(lesson=activity.key)
    assert not app.exception
    assert app.subheader[0].value == activity.question
    assert METHODS[activity.methods[0]].markdown in [text.value for text in app.markdown]


def test_a_link_sets_the_controls_and_a_control_sets_the_link():
    app = learn(lesson="holes", picks="7", draw="4")
    assert [slider.value for slider in app.select_slider] == [7, 4]
    app.select_slider[0].set_value(9).run()
    assert address(app) == {"lesson": "holes", "picks": "9", "draw": "4"}
    assert ACTIVITIES["holes"].run(9, 4).conclusion in [text.value for text in app.markdown]


def test_a_mangled_link_falls_back_quietly():
    app = learn(lesson="holes", picks="many", draw="3", stray="1")
    assert address(app) == {"lesson": "holes", "picks": "12", "draw": "3"}
    assert not app.warning
    assert address(learn(lesson="<b>", method="none"))["lesson"] == "player"


def test_settings_survive_a_visit_to_another_lesson():
    app = learn(lesson="holes", picks="7")
    app.button("learn_next").click().run()
    assert address(app)["lesson"] == "units"
    app.button("learn_previous").click().run()
    assert address(app) == {"lesson": "holes", "picks": "7", "draw": "1"}


def test_the_player_offers_only_the_controls_of_its_method():
    app = learn(lesson="player", method="sphere", data="own")
    assert not app.exception
    assert [slider.label for slider in app.select_slider] == ["Radius"]
