import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.core.course import Section, Term, Tier
from questions.formats.builder import CourseBuilder
from questions.formats.logistics import logistics_reason, part_logistics
from questions.formats.markup import Block, Shape, to_blocks
from questions.formats.parsing import parse_html
from questions.formats.passages import MAX_WORDS, MIN_WORDS, count_words, split_passages

SECTION = Section("page", ("Unit", "Page"), Tier.TOPIC, objectives=("goal",))


def words(count, name="word"):
    return " ".join([name] * count) + "."


def paragraph(count, name="Word", **fields):
    return Block(Shape.PARAGRAPH, words(count, name), **fields)


def texts(blocks):
    return [passage.text for passage in split_passages(blocks, SECTION)]


def from_html(html):
    return texts(to_blocks(parse_html(html)))


def test_a_page_is_cut_at_its_headings_and_short_parts_are_joined():
    found = from_html(f"<h2>A</h2>{words(90)}<h2>Empty</h2><h2>B</h2>{words(90)}<h3>C</h3>{words(9)}")
    assert found == [f"## A\n\n{words(90)}", f"## B\n\n{words(90)}\n\n### C\n\n{words(9)}"]


def test_a_continuation_repeats_its_heading_and_not_that_of_a_box_before_it():
    found = from_html(
        f"<h2>A</h2>{words(90)}<aside><h3>Box</h3>{words(90)}</aside>" + f"<p>{words(200, 'On')}</p>" * 2
    )
    assert [text.split("\n")[0] for text in found] == ["## A", "### Box", "## A", "## A"]


@pytest.mark.parametrize("shape", [Shape.LIST, Shape.TABLE, Shape.CODE])
def test_a_list_table_or_program_stays_whole_with_its_lead_in(shape):
    block = Block(shape, "\n".join([f"- {words(40)}"] * 9))
    found = texts([paragraph(200), Block(Shape.PARAGRAPH, "There are nine."), block, paragraph(200)])
    assert found[1] == f"There are nine.\n\n{block.text}"


def test_a_chapter_set_in_bullets_is_cut_between_items_and_each_part_keeps_the_lead_in():
    items = [f"- {words(100, f'item{number}')}\n  - sub" for number in range(8)]
    found = texts([Block(Shape.PARAGRAPH, "The kinds:"), Block(Shape.LIST, "\n".join(items))])
    assert len(found) > 2
    assert "\n".join(text.removeprefix("The kinds:\n\n") for text in found) == "\n".join(items)
    assert all(text.startswith("The kinds:\n\n- item") for text in found)


def test_an_overlong_paragraph_is_cut_between_sentences_and_never_in_emphasis():
    text = " ".join(f"Sentence {number} has **bold words. And more** words." for number in range(100))
    found = texts([Block(Shape.PARAGRAPH, text)])
    assert " ".join(found) == text
    assert all(part.startswith("Sentence") and count_words(part) <= MAX_WORDS for part in found)


def test_a_paragraph_that_leans_on_the_last_does_not_open_a_passage():
    found = texts([paragraph(110, "One"), paragraph(110, "However"), paragraph(110, "Two")])
    assert [text[:3] for text in found] == ["One", "Two"]


def test_a_passage_knows_its_place_terms_and_objectives():
    blocks = [
        paragraph(9, page=4, terms=(Term("ion"),)),
        paragraph(9, page=6, terms=(Term("Ion", "charged"),)),
    ]
    (passage,) = split_passages(blocks, SECTION, page_word="slide")
    assert (passage.place, passage.terms, passage.objectives) == (
        "slides 4-6",
        (Term("Ion", "charged"),),
        ("goal",),
    )


@settings(max_examples=50, deadline=None)
@given(st.lists(st.integers(10, 120), min_size=9, max_size=40))
def test_passages_hold_every_paragraph_once_and_are_of_a_usable_size(sizes):
    blocks = [paragraph(size, f"P{number}") for number, size in enumerate(sizes)]
    found = texts(blocks)
    assert "\n\n".join(found) == "\n\n".join(block.text for block in blocks)
    assert all(MIN_WORDS <= count_words(text) <= MAX_WORDS for text in found)


def test_a_new_paragraph_anywhere_leaves_most_of_a_long_page_alone():
    blocks = [paragraph(30 + number * 37 % 70, f"P{number}") for number in range(60)]
    before = set(texts(blocks))
    for place in range(0, 60, 3):
        after = set(texts([*blocks[:place], paragraph(40, "New"), *blocks[place:]]))
        assert len(before - after) <= 3 < len(before) / 4


@pytest.mark.parametrize(
    "title",
    [
        *(
            "Syllabus",
            "BIO101_Syllabus_Fall2026.pdf",
            "Course Schedule",
            "Week 1: Start Here",
            "Office Hours",
        ),
        *(
            "Homework 3 Solutions",
            "hw3_solutions.PDF",
            "Midterm Answer Key",
            "Quiz 2 - Answers",
            "Exam1_KEY.docx",
        ),
        *("HW3Solutions.pdf", "hw3-soln.pdf", "Lab 2 KEY.docx", "Key - Exam 2", "Exam 1 Solutions F23"),
        *(
            "Midterm.docx",
            "BIO101 Exam 2",
            "Quiz3",
            "Quiz 3: Cells",
            "Exam 1 Version A",
            "Exams",
            "Homework 3",
        ),
        *("Guía docente", "Ejercicios resueltos", "Examen parcial 2", "Corrigé du TD 3", "Plan de cours"),
        *("Übungsblatt 4", "Musterlösung", "Klausur 2024 mit Lösungen", "Inhaltsverzeichnis"),
        *("Practice Exam 2", "Meet Your Instructor", "Grading Policy", "Preface", "planes-DONOTUSE.xml"),
    ],
)
def test_logistics_are_recognised_by_title(title):
    assert logistics_reason(title)


@pytest.mark.parametrize(
    "title",
    [
        *("Solutions", "Acid-Base Solutions", "Monetary Policy", "Reinforcement Schedules", "Key Concepts"),
        *("Public Key Cryptography", "Syllables", "Tumor Grading", "The Course of the Nile", "References"),
        *("Social Class", "Summary and Quiz 1", "Overview", "Hypothesis Test", "Physical Exam"),
        *("Soluciones", "Lösungen", "Examen physique", "Exercise", "Dérivées partielles", "Lab Solutions"),
        *("Attribution", "Copyright", "Credits", "System Requirements"),
    ],
)
def test_teaching_text_with_a_similar_title_is_kept(title):
    assert logistics_reason(title, "A reference is another name for a variable.") == ""


def test_a_syllabus_is_recognised_by_its_text():
    assert logistics_reason("BIO 101", "Office hours: Monday. Late work loses 10% of the final grade.")


def test_an_answer_key_inside_a_page_becomes_a_left_out_section():
    builder = CourseBuilder("Course", "test")
    page = (
        "<p>You will be able to:</p><ul><li>Name ions</li></ul><p>Ions are charged.</p>"
        "<h2>Answer key</h2><p>Sodium.</p><h2>Salts</h2><p>Salts hold ions.</p>"
    )
    builder.add_section("Ions", Tier.TOPIC, blocks=to_blocks(parse_html(page)))
    course = builder.build()
    assert [(section.path, section.left_out) for section in course.sections] == [
        (("Ions",), ""),
        (("Ions", "Answer key"), "It looks like an answer key."),
    ]
    assert [passage.text for passage in course.passages] == [
        "Ions are charged.\n\n## Salts\n\nSalts hold ions.",
        "Sodium.",
    ]


@pytest.mark.parametrize(
    ("heading", "is_prose"),
    [
        ("Objectives", False),
        ("Lesson objectives", False),
        ("Learning goals", False),
        ("Business objectives", True),
    ],
)
def test_a_list_of_objectives_is_not_prose(heading, is_prose):
    teaching, _ = part_logistics(to_blocks(parse_html(f"<h2>{heading}</h2><ul><li>Cut costs</li></ul>")))
    assert bool(teaching) == is_prose


def test_sections_get_unique_keys_and_inherit_being_left_out():
    builder = CourseBuilder("Course", "test")
    unit = builder.add_section("Course Information", Tier.UNIT)
    first, second = (builder.add_section("Notes", Tier.TOPIC, parent=unit) for _ in range(2))
    assert (first.key, second.key) == ("Course Information / Notes", "Course Information / Notes (2)")
    assert first.left_out == unit.left_out != ""
