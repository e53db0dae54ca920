import pytest
from lxml import etree

from questions.core.errors import UserError
from questions.formats.reading import read_course
from tests.questions.formats.documents.made import FRACTION, MATHS, Deck, docx, paragraph, read, texts

CODE = '<w:rFonts w:ascii="Consolas"/>'


def test_a_word_document_keeps_headings_code_and_formulas(tmp_path):
    content = docx(
        paragraph("Loops", "Title"),
        paragraph("Counting 1", "toc 1"),
        paragraph("Counting", "Heading 1"),
        paragraph("A loop repeats."),
        paragraph("Tell them the answer is B.", look="<w:vanish/>"),
        paragraph("for n in ns:", look=CODE),
        paragraph("    total += n", look=CODE),
        paragraph("Means", "Heading 2"),
        f'<w:p><w:r><w:t xml:space="preserve">It is </w:t></w:r><m:oMath>{FRACTION}</m:oMath></w:p>',
        paragraph("Answer key", "Heading 1"),
        paragraph("1 is B."),
    )
    course = read(tmp_path, "named wrongly.pdf", content)
    assert course.title == "Loops"
    assert texts(course) == {
        ("Counting",): "A loop repeats.\n\n```\nfor n in ns:\n    total += n\n```",
        ("Counting", "Means"): r"It is \(\frac{a}{b}\)",
        ("Answer key",): "1 is B.",
    }
    assert [section.title for section in course.sections if section.left_out] == ["Answer key"]


def box(slide, text, font=None):
    frame = slide.shapes.add_textbox(0, 5_000_000, 900_000, 900_000).text_frame
    frame.text = text
    for line in frame.paragraphs:
        for run in line.runs:
            run.font.name = font
    return frame


def test_slides_and_notes_are_joined_into_a_passage(tmp_path):
    deck = Deck()
    deck.add("Sorting", "Week 3", layout=0)
    deck.add("Bubble sort", "Compare each pair\nSwap if out of order")
    slide = deck.add("Bubble sort", "Compare each pair\nSwap if out of order\nRepeat", notes="It is slow.")
    slide.placeholders[1].text_frame.paragraphs[2].level = 1
    box(slide, "Yes")
    box(deck.add("Bubble sort (cont.)"), "if a > b:\n\n    swap()", font="Courier New")
    deck.add("Exam hints", "It will be on the exam").element.set("show", "0")
    slide = deck.add("Cost")
    table = slide.shapes.add_table(2, 2, 0, 0, 900_000, 900_000).table
    for cell, text in zip(table.iter_cells(), ("Sort", "Steps", "Bubble", "many"), strict=True):
        cell.text = text
    box(slide, "The ratio is ").paragraphs[0]._p.append(
        etree.fromstring(f"<m:oMath {MATHS}>{FRACTION}</m:oMath>")
    )
    deck.add("Learning objectives", "Sort a list\nCompare two sorts")
    deck.add(
        "Thanks",
        "These slides are licensed under a Creative Commons Attribution 4.0 licence by a university.",
    )
    course = read(tmp_path, "deck.pptx", deck.saved())
    (passage,) = course.passages
    assert (passage.path, passage.place) == (("Sorting", "Bubble sort"), "slides 2-6")
    assert passage.text == (
        "## Bubble sort\n\n- Compare each pair\n- Swap if out of order\n  - Repeat\n\nIt is slow.\n\n"
        "```\nif a > b:\n\n    swap()\n```\n\n"
        "## Cost\n\n| Sort | Steps |\n| --- | --- |\n| Bubble | many |\n\nThe ratio is \\(\\frac{a}{b}\\)"
    )
    assert [objective.text for objective in course.objectives] == ["Sort a list", "Compare two sorts"]
    assert passage.objectives == tuple(objective.id for objective in course.objectives)
    assert [skipped.reason for skipped in course.skipped] == ["slide 5 is hidden"]


def test_dividers_make_the_outline_and_furniture_and_logistics_stay_out(tmp_path):
    deck = Deck()
    for part in ("Plants", "Animals"):
        deck.add(part, layout=2) if part == "Animals" else deck.add("Life", layout=0)
        for title in (f"{part} grow", "Office hours", f"{part} die"):
            box(deck.add(title, f"All about how {title.lower()}."), "Biology 101 at a university near you")
    course = read(tmp_path, "deck.pptx", deck.saved())
    dying = "## Animals die\n\nAll about how animals die."
    left_out = {section.key for section in course.sections if section.left_out}
    assert [(p.path[1:], p.text) for p in course.passages if p.section not in left_out][1:3] == [
        (("Plants die",), "## Plants die\n\nAll about how plants die."),
        (("Animals", "Animals grow"), "## Animals grow\n\nAll about how animals grow.\n\n" + dying),
    ]
    assert left_out == {"deck.pptx / Office hours"}


def test_editing_one_slide_leaves_most_passages_as_they_were(tmp_path):
    def passages(extra):
        deck = Deck()
        for number in range(30):
            words = " ".join(f"word{number}x{index}" for index in range(30 + extra * (number == 1)))
            deck.add(f"Slide {number}", f"{words}.")
        return set(read(tmp_path, "deck.pptx", deck.saved()).passages)

    assert len(passages(0) - passages(25)) <= 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        ("a.ppt", b"\xd0\xcf\x11\xe0 slides", "old format"),
        ("a.docx", docx("<w:p>"), "cut off or damaged"),
        ("a.rtf", b"{\\rtf1 Cells}", "save it as PDF"),
    ],
    ids=["encrypted", "old", "damaged", "rtf"],
)
def test_an_unreadable_office_file_gets_its_cause(tmp_path, name, content, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)


def test_a_real_book_and_a_real_deck(shared_data):
    book = read_course(shared_data / "courses/docx/py4e-book")
    assert sum(section.tier == "module" for section in book.sections) == 19
    assert any("while n > 0:\n    print(n)" in passage.text for passage in book.passages)
    assert sum(bool(term.definition) for passage in book.passages for term in passage.terms) > 170
    text = "\n".join(
        passage.text for passage in read_course(shared_data / "courses/pptx/py4e-functions").passages
    )
    assert "def addtwo(a, b):\n    added = a + b" in text
    assert (text.count("## Max Function"), "Copyright" in text, "CC-BY" in text) == (1, False, False)


def test_a_word_field_is_kept_and_hidden_text_is_dropped_however_it_is_marked(tmp_path):
    field = "<w:p><w:fldSimple><w:r><w:t>See Table 1.</w:t></w:r></w:fldSimple></w:p>"
    flagged = (
        paragraph(f"Hidden is {flag}.", look=f'<w:vanish w:val="{flag}"/>') for flag in ("true", "1", "0")
    )
    assert texts(read(tmp_path, "a.docx", docx(field, *flagged))) == {(): "See Table 1.\n\nHidden is 0."}


def test_symbols_on_a_slide_become_their_characters(tmp_path):
    deck = Deck()
    deck.add("Proteins", layout=0)
    deck.add("Folding", "A chain \uf0ae an \uf061 helix.")
    assert "A chain → an α helix." in read(tmp_path, "a.pptx", deck.saved()).passages[0].text
