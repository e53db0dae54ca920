import pytest

from questions.core.errors import UserError
from questions.formats.reading import read_course
from tests.questions.formats.documents.made import PICTURE, lines, pdf, read, texts

LEFT = [
    "Every living cell is wrapped in a thin mem-",
    "brane, which lets some molecules through it",
    "and holds others back. The membrane is made",
    "of two layers of lipid, with proteins set in",
    "them, and it keeps the inside of the cell",
]
RIGHT = [
    "different from the fluid around it. Water is",
    "the one molecule that crosses it with ease,",
    "and does so in whichever direction evens out",
    "the strength of the solutions on its two",
    "sides.",
]
JOINED = " ".join(LEFT + RIGHT).replace("mem- ", "mem")


def furniture(number):
    return lines("BIO 101, Autumn term", 72, 760, 9) + lines(f"Page {number} of 3", 280, 30, 9)


@pytest.mark.parametrize("drawn", ["column by column", "across the page"])
def test_two_columns_are_read_one_after_the_other(tmp_path, drawn):
    body = lines("\n".join(LEFT), 60, 670) + lines("\n".join(RIGHT), 330, 670)
    if drawn == "across the page":
        rows = enumerate(zip(LEFT, RIGHT, strict=True))
        body = "".join(lines(a, 60, 670 - 13.2 * n) + lines(b, 330, 670 - 13.2 * n) for n, (a, b) in rows)
    course = read(tmp_path, "notes.pdf", pdf(lines("Membranes", 60, 710, 20, "bold") + body))
    assert (course.title, texts(course)) == ("Membranes", {(): JOINED})


def test_headings_become_the_outline_and_furniture_goes(tmp_path):
    watermark = "BT /plain 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET\n"
    pages = [
        lines("1. Cells", 72, 700, 16, "bold")
        + lines("Membranes", 72, 670, 11, "bold")
        + lines("\n".join(LEFT), 72, 650),
        lines("\n".join(RIGHT), 72, 700) + lines("Figure 1: A cell.", 72, 600) + watermark,
        lines("2. Tissues", 72, 700, 16, "bold")
        + lines("A tissue is a group of cells.", 72, 670)
        + lines("© 2024 A University. All rights reserved.", 72, 500),
    ]
    course = read(tmp_path, "notes.pdf", pdf(*(furniture(n) + page for n, page in enumerate(pages, 1))))
    assert texts(course) == {
        ("1. Cells", "Membranes"): JOINED,
        ("2. Tissues",): "A tissue is a group of cells.",
    }
    assert [passage.place for passage in course.passages] == ["page 1", "page 3"]


def test_lists_code_tables_and_powers_keep_their_shape(tmp_path):
    cells = [("Part", "Work"), ("Nucleus", "holds the genes\nof the cell"), ("Vacuole", "stores water")]
    page = (
        "BT /plain 11 Tf 72 700 Td (A body has 10) Tj"
        " /plain 7 Tf 4 Ts (13) Tj /plain 11 Tf 0 Ts ( cells.) Tj ET\n"
        + lines("• Plants have walls\n• Animals do not", 72, 660)
        + lines("• nor do most protists", 92, 633)
        + lines("for cell in body:\n    cell.divide()", 72, 590, font="code")
        + "".join(
            lines(a, 72, y) + lines(b, 220, y) for (a, b), y in zip(cells, (520, 500, 467), strict=True)
        )
    )
    assert texts(read(tmp_path, "notes.pdf", pdf(page)))[()].split("\n\n") == [
        "A body has 10¹³ cells.",
        "- Plants have walls\n- Animals do not\n  - nor do most protists",
        "```\nfor cell in body:\n    cell.divide()\n```",
        "| Part | Work |\n| --- | --- |\n"
        "| Nucleus | holds the genes of the cell |\n| Vacuole | stores water |",
    ]


def test_code_keeps_its_indentation_across_a_page_break(tmp_path):
    first = lines("It is defined so:", 72, 140) + lines("def twice(x):", 72, 120, font="code")
    course = read(tmp_path, "notes.pdf", pdf(first, lines("    return 2 * x", 72, 700, font="code")))
    assert texts(course)[()].endswith("```\ndef twice(x):\n    return 2 * x\n```")


def test_a_page_turned_on_its_side_reads_the_same(tmp_path):
    body = lines("\n".join(LEFT + RIGHT), 60, 500)
    assert texts(read(tmp_path, "notes.pdf", pdf(f"0 1 -1 0 612 0 cm {body}"))) == {(): JOINED}


def test_wide_pages_are_slides(tmp_path):
    points = ["• Molecules spread out over time", "• No energy is needed for this"]
    slides = [
        lines("Transport", 250, 220, 40) + lines("Week 4", 300, 170, 20),
        lines("Diffusion", 40, 350, 32) + lines(points[0], 40, 280, 20) + lines("Cell", 600, 100, 14),
        lines("Diffusion", 40, 350, 32) + lines("\n".join(points), 40, 280, 20),
        lines("Osmosis", 40, 350, 32) + lines("• Water crosses the membrane", 40, 280, 20),
    ]
    pages = (
        slide + lines(f"Biology for everyone, autumn term {n}", 40, 15, 9) for n, slide in enumerate(slides)
    )
    course = read(tmp_path, "deck.pdf", pdf(*pages, size=(720, 405)))
    (passage,) = course.passages
    assert (passage.path, passage.place) == (("Transport", "Diffusion"), "slides 2-4")
    assert passage.text == (
        "## Diffusion\n\n- Molecules spread out over time\n- No energy is needed for this\n\n"
        "## Osmosis\n\n- Water crosses the membrane"
    )


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'0' * 64}> /U <{'0' * 64}> >> /ID [<00> <00>]"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PICTURE, PICTURE + lines("Scanned with an app", 72, 30)), "it is scanned"),
        (pdf(lines("Secret", 72, 700), trailer=LOCK), "it is encrypted"),
        (pdf(lines("Cells divide.", 72, 700))[:200], "cut off or damaged"),
        (b"<html>Sign in to download this file.</html>", "not a PDF file"),
        (pdf(""), "it has no text"),
    ],
    ids=["scanned", "encrypted", "cut off", "misnamed", "blank"],
)
def test_an_unreadable_pdf_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=rf"notes\.pdf.*{cause}"):
        read(tmp_path, "notes.pdf", content)


def test_a_scanned_page_among_others_is_named(tmp_path):
    course = read(tmp_path, "notes.pdf", pdf(lines("Cells divide in two.", 72, 700), PICTURE))
    assert [skipped.reason for skipped in course.skipped] == ["page 2 is scanned, or only pictures"]


def test_real_slides(shared_data):
    course = read_course(shared_data / "courses/pdf/py4e-iterations")
    text = "\n".join(passage.text for passage in course.passages)
    assert course.title == "Loops and Iteration"
    assert "have iteration variables that change each time through a loop." in text
    assert "while n > 0 :\n    print(n)" in text
    assert (text.count("## What is the Largest Number?"), "Copyright" in text) == (1, False)


def test_bookmarks_give_the_outline_where_headings_look_alike(tmp_path):
    def bookmark(title, more=""):
        return f"<< /Title ({title}) /Dest [3 0 R /Fit] {more} >>"

    first = bookmark("Plants", f"/First {bookmark('Roots')} /Next {bookmark('Fungi')}")
    page = "".join(
        lines(title, 72, top, font="bold") + lines(f"{title[-5:]} grow in many places.", 72, top - 30)
        for title, top in (("1 Plants", 700), ("1.1 Roots", 600), ("2 Fungi", 500))
    )
    course = read(tmp_path, "a.pdf", pdf(page, catalog=f"/Outlines << /First {first} >>"))
    assert list(texts(course)) == [("1 Plants",), ("1 Plants", "1.1 Roots"), ("2 Fungi",)]
