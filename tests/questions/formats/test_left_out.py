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
