"""Questions, keys and copies that instructors' own documents hold."""

import pytest

from tests.questions.formats.documents.made import Deck, docx, lines, paragraph, pdf, read, zipped

BEFORE, AFTER = "Roots take up water.", "Leaves catch light."


def in_use(course):
    return "\n\n".join(passage.text for passage in course.in_use().passages)


@pytest.mark.parametrize(
    "question",
    [
        "<p>1. Which holds it up?<br>a) Leaf<br>b) Secret<br>c) Root<br>Answer: B",
        "<p>Which holds it up?<p>A. Leaf<p>B. Secret<p>C. Root<p>D. Bud<p>Explanation: it is stiff.",
        "<p>The ____<p>(a) leaf<p>(b) Secret<p>(c) root",
        "<p>Which of the following holds it up?<ol type=a><li>Leaf<li>Secret</ol>",
        "<ol><li>What holds it up?<ol type=a><li>Leaf<li>Secret<li>Root</ol></ol>",
        "<p>Name what holds it up.<p><b>Answer:</b> the Secret.",
        "<p><b>Exercise 2:</b> Run this.<pre>Secret()</pre>",
    ],
)
def test_a_question_typed_into_a_page_is_left_out(tmp_path, question):
    course = read(tmp_path, "a.html", f"<p>{BEFORE}</p>{question}<p>{AFTER}")
    assert in_use(course) == f"{BEFORE}\n\n{AFTER}"
    assert course.passages[-1].path == ("a", "Questions in the text")
    assert "Secret" in course.passages[-1].text
    [own] = course.questions
    assert "Secret" in f"{own.stem} {own.answer} {own.options}"
    assert [option.text for option in own.options if option.correct] == ["Secret"] * ("Answer: B" in question)


EXAM = """Name: ________

Answer every question.

1. Which organelle makes ATP? (2 points)
a) Ribosome
b) Mitochondrion
c) Nucleus

Answer: b

2. Why do leaves have stomata?

3. Water rises in the ______.

Answer: xylem

4. Which of the following is a sugar?
A. Glycine
B. Glucose
"""


@pytest.mark.parametrize("name", ["Midterm.md", "Midterm.txt", "Midterm.docx", "Final.pdf"])
def test_an_exams_questions_become_the_courses_own_with_only_the_keys_that_it_gives(tmp_path, name):
    saved = {"docx": docx(*map(paragraph, EXAM.split("\n"))), "pdf": pdf(lines(EXAM, 72, 700))}
    course = read(tmp_path, name, saved.get(name.partition(".")[2], EXAM))
    assert in_use(course) == ""
    assert [(each.stem[:18], len(each.options), each.answer) for each in course.questions] == [
        ("Which organelle ma", 3, "Mitochondrion"),
        ("Why do leaves have", 0, ""),
        ("Water rises in the", 0, "xylem"),
        ("Which of the follo", 2, ""),
    ]


PROSE = "A solute dissolves in a solvent until the solution is saturated. " * 8
STEPS = "1. Weigh the salt.\n2. Add water.\n3. Stir it."


@pytest.mark.parametrize(
    ("name", "text", "is_left_out"),
    [
        ("Solutions.md", "1. B\n2. The mitochondrion.\n3. 0.5 M", True),
        ("solutions_v2.md", "".join(f"## Problem {n}\n\n{PROSE}\n\n" for n in (1, 2, 3)), True),
        ("Final.md", f"You have two hours.\n\n{STEPS}", True),
        ("Solutions.md", f"{PROSE}\n\n{STEPS}\n\n{PROSE}", False),
        ("Solutions.md", f"{STEPS}\n\n{PROSE}", False),
        ("Solutions.md", "".join(f"## {n}. Solvents\n\n{PROSE}\n\n" for n in (1, 2, 3)), False),
        ("Final.md", PROSE, False),
        ("Salts.md", STEPS, False),
    ],
    ids=range(8),
)
def test_a_name_that_may_be_a_topic_counts_only_over_numbered_work(tmp_path, name, text, is_left_out):
    assert (in_use(read(tmp_path, name, text)) == "") == is_left_out


@pytest.mark.parametrize(
    "text",
    [
        "Why so many? There are three types: a) ciliated, b) goblet and c) basal.",
        "What is a cell?\n\n- The unit of life\n- A bag of water\n- Small",
    ],
)
def test_teaching_text_that_asks_or_letters_its_points_is_kept(tmp_path, text):
    assert in_use(read(tmp_path, "a.md", text)) == text


def test_a_question_on_a_slide_is_left_out_with_the_key_in_its_notes(tmp_path):
    deck = Deck()
    deck.add("Plants", layout=0)
    deck.add("Roots", BEFORE)
    deck.add("Which holds it up?", "A. Leaf\nB. Stem\nC. Root", notes="Answer: B")
    assert in_use(read(tmp_path, "a.pptx", deck.saved())) == f"## Roots\n\n{BEFORE}"


def test_a_folded_answer_is_dropped_and_other_folded_text_is_kept(tmp_path):
    page = f"<details><summary>Show answer</summary>B.</details><details><summary></summary>{AFTER}</details>"
    assert in_use(read(tmp_path, "a.html", page)) == AFTER


def test_an_exam_under_another_name_is_known_by_its_marks(tmp_path):
    assert in_use(read(tmp_path, "bio.md", "Draw a leaf. (5 points)\n\n" * 3)) == ""


@pytest.mark.parametrize(
    ("original", "text", "left_out"),
    [
        ("Word/Week_1.docx", BEFORE, "It is a copy of Week_1.docx."),
        ("Word/Week_1.docx", AFTER, ""),
        ("Exams/Week_1.docx", BEFORE, ""),
    ],
)
def test_the_pdf_of_a_document_that_is_in_use_is_left_out(tmp_path, original, text, left_out):
    files = {"Week 1.PDF": pdf(lines(BEFORE, 72, 700)), original: docx(paragraph(text))}
    course = read(tmp_path, "a.zip", zipped(files))
    assert (course.sections[0].file, course.sections[0].left_out) == ("Week 1.PDF", left_out)


def test_documents_beside_an_export_are_listed(tmp_path):
    manifest = '<manifest><resources><resource type="webcontent" href="a.md"/></resources></manifest>'
    files = {"export/imsmanifest.xml": manifest, "export/a.md": BEFORE, "notes.md": AFTER}
    assert [skipped.file for skipped in read(tmp_path, "a.zip", zipped(files)).skipped] == ["notes.md"]
