import pytest

from questions.core.course import Medium, Objective
from questions.core.objectives import Obstacle, Teaching, obstacles, with_objectives
from questions.formats.reading import read_course
from tests.factories import without_objectives


@pytest.mark.parametrize(
    ("text", "words", "media", "obstacle"),
    [
        ("Explain osmosis.", 500, Medium, None),
        ("Explain osmosis.", 0, (), Obstacle.NO_TEXT),
        ("Explain osmosis.", 60, (), None),
        ("Explain osmosis.", 60, [Medium.PICTURE], Obstacle.PICTURE),
        ("Explain osmosis.", 0, Medium, Obstacle.VIDEO),
        ("Given its mass, calculate the density of a solid.", 500, (), Obstacle.CALCULATION),
        ("Die Dichte berechnen.", 500, (), Obstacle.CALCULATION),
        ("Explain why computers solve some problems slowly.", 500, (), None),
        ("Identify the parts of a neuron in a diagram.", 500, (), Obstacle.PICTURE),
        ("Recognize the features of a digital image.", 500, (), None),
        ("Draw valid conclusions from an experiment.", 500, (), None),
    ],
)
def test_what_stands_in_the_way(text, words, media, obstacle):
    teaching = Teaching()
    teaching.add(["goal"], words, media)
    assert teaching.obstacle("goal", text) == obstacle


def test_a_page_that_only_introduces_a_video_is_known_for_one(tmp_path):
    page = tmp_path / "week.html"
    page.write_text(
        "<h1>Water</h1><h2>Learning objectives</h2><ul><li>Explain osmosis.</li></ul>"
        '<p>Watch this before class.</p><iframe src="https://video.example/embed/1"></iframe>'
    )
    assert list(obstacles(read_course(page)).values()) == [Obstacle.VIDEO]


@pytest.mark.parametrize(
    ("text", "served"), [("Say how xylem carries water.", [(), ("new",)]), ("Think well.", [("new",)] * 2)]
)
def test_an_added_objective_goes_to_the_passages_that_share_its_words_else_to_all(text, served):
    course = with_objectives(without_objectives(), [(Objective("new", text), {"cells", "plants"})])
    assert [passage.objectives for passage in course.passages] == served
