from questions.core.course import Passage
from workers.concepts.slides import as_prose, titled_points
from workers.concepts.vocabulary import Vocabulary
from workers.generation.targets import find_targets
from workers.generation.work import Form

SLIDES = """## Frost Wedging (Cold Climates)

- Water freezes in cracks
- Ice pries the rock apart.

## Why does it matter?

- Oxidation
  - Iron in the rock rusts
- Roots
- Rain"""


def test_a_title_or_a_point_with_points_under_it_is_a_term_with_its_meaning():
    assert [(each.term, each.gloss) for each in titled_points(SLIDES)] == [
        ("frost wedging", "Water freezes in cracks; Ice pries the rock apart"),
        ("oxidation", "Iron in the rock rusts"),
    ]


def test_it_is_asked_about_with_a_quote_from_the_slide_but_makes_no_cloze():
    passage = Passage("s", ("Weathering",), SLIDES)
    targets = [each for each, _ in find_targets(passage, Vocabulary([passage], ())) if each.gloss]
    assert {each.form for each in targets} >= {Form.TERM, Form.CONTRAST}
    assert all(each.quote in SLIDES and each.form is not Form.CLOZE for each in targets)


def test_only_a_title_with_its_points_is_turned_into_prose():
    assert as_prose("Oxidation\n  - Iron rusts\n  - It turns red") == "Oxidation: Iron rusts; It turns red."
    assert as_prose("Iron rusts.\n- It turns red") == "Iron rusts.\n- It turns red"
