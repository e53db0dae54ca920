import pytest

from questions.core.errors import UserError
from tests.questions.formats.documents.made import PICTURE, docx, paragraph, pdf, read, texts, zipped

MARKDOWN = r"""---
author: someone
---
# Statistics

## Spread

The variance $\sigma^2$ or \(s_1 * s_2\) of a List<Number> costs $5 or $10,
and is _never_ negative.<!-- the answer is B -->

## Code

```python
if x:
    y()
```
"""
TEXT = """Statistics

Spread

The variance is the mean
of the squares, so:
- square them
- add them

Code
----

    if x:
        y()

Not a heading
"""
HTML = """<!DOCTYPE html><title>Statistics | A site</title><div>Menu of the site here.</div>
<main><h1>Statistics</h1><section><h2>Spread</h2><p>Café prices vary.</p></section></main>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "Week 3: why 50%?.MD",
            MARKDOWN,
            {
                ("Spread",): r"The variance \(\sigma^2\) or \(s_1 * s_2\) of a List<Number> costs $5 or $10,"
                " and is *never* negative.",
                ("Code",): "```python\nif x:\n    y()\n```",
            },
        ),
        (
            "notes.txt",
            TEXT,
            {
                ("Spread",): "The variance is the mean of the squares, so:\n\n- square them\n- add them",
                ("Code",): "```\nif x:\n    y()\n```\n\nNot a heading",
            },
        ),
        ("saved page.txt", HTML, {("Spread",): "Café prices vary."}),
    ],
    ids=["markdown", "text", "html"],
)
def test_headings_become_the_outline(tmp_path, name, content, expected, encoding):
    course = read(tmp_path, name, content.replace("\n", "\r\n").encode(encoding))
    assert (course.title, texts(course)) == ("Statistics", expected)


def test_trailing_spaces_and_thousands_of_headings_in_plain_text(tmp_path):
    course = read(tmp_path, "a.txt", "# Part \n" * 2000 + "Run this: \n    if x: \n        y() ")
    assert texts(course) == {("Part",): "Run this:\n\n```\nif x:\n    y()\n```"}


def test_a_lesson_about_copyright_is_not_a_licence_notice(tmp_path):
    lesson = "Copyright lasts 70 years. A Creative Commons licence lets others reuse a work."
    notice = "This work is licensed under a Creative Commons Attribution 4.0 licence."
    assert texts(read(tmp_path, "law.md", f"{lesson}\n\n{notice}")) == {(): lesson}


def test_objectives_belong_to_the_part_that_states_them(tmp_path):
    chapter = "# {0}\n\n## Learning objectives\n\nYou will be able to:\n\n"
    chapter += "- Describe {0}\n\n## Facts\n\n{0} grow.\n\n"
    course = read(tmp_path, "book.md", chapter.format("Plants") + chapter.format("Fungi"))
    assert [(passage.text, passage.objectives) for passage in course.passages] == [
        ("Plants grow.", ("Describe Plants",)),
        ("Fungi grow.", ("Describe Fungi",)),
    ]


def test_several_files_make_one_course_and_a_bad_one_costs_only_itself(tmp_path):
    files = {
        "Week 10/roots.md": "# Biology\n\nRoots take up water.",
        "Week 2/leaves.md": "# Biology\n\nLeaves catch light.",
        "Week 2/hw2_solutions.docx": docx(paragraph("Leaves", "Title"), paragraph("The answer is B.")),
        "Week 2/scan.pdf": pdf(PICTURE),
        "Week 2/lecture.mp4": b"\0\0\0",
        "Syllabus.txt": "We meet on Mondays.",
        "LICENSE": "Anyone may copy this.",
    }
    course = read(tmp_path, "Botany.zip", zipped(files))
    assert course.title == "Botany"
    assert [(section.key, section.path, section.left_out) for section in course.sections] == [
        ("Syllabus.txt", ("Syllabus",), "It looks like a syllabus."),
        ("Week 2/", ("Week 2",), ""),
        ("Week 2/hw2_solutions.docx", ("Week 2", "Leaves"), "It looks like an answer key."),
        ("Week 2/leaves.md", ("Week 2", "leaves"), ""),
        ("Week 10/", ("Week 10",), ""),
        ("Week 10/roots.md", ("Week 10", "roots"), ""),
    ]
    assert {skipped.file for skipped in course.skipped} == {
        "LICENSE",
        "Week 2/lecture.mp4",
        "Week 2/scan.pdf",
    }


def test_what_a_browser_saves_beside_a_page_is_skipped(tmp_path):
    files = {"Roots.html": "<p>Roots take up water.", "Roots_files/frame.html": "<p>Accept all cookies."}
    assert texts(read(tmp_path, "saved.zip", zipped(files))) == {(): "Roots take up water."}


def test_a_page_that_says_latin_1_keeps_the_quotes_that_windows_wrote(tmp_path):
    page = '<meta charset="ISO-8859-1"><p>A café’s “prices”.'.encode("cp1252")
    assert texts(read(tmp_path, "a.html", page)) == {(): "A café’s “prices”."}


STRAY = {"README.md": "A stray page."}
QTI_2 = {"a.xml": '<assessmentItem identifier="a"/>'}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"a.png": b"\x89PNG\0"}), "holds no course in a format that can be read"),
        (
            "a.zip",
            zipped({"a.mbz": zipped({"moodle_backup.xml": "<moodle_backup/>"} | STRAY)}),
            "Moodle backup",
        ),
        ("a.zip", zipped({"course/course.xml": '<course org="a" url_name="b"/>'} | STRAY), "Open edX export"),
        ("a.zip", zipped(QTI_2 | STRAY), "QTI 2"),
        ("a.zip", zipped(QTI_2 | {"imsmanifest.xml": "<manifest/>"}), "QTI 2"),
        ("a.zip", zipped({"1.zip": zipped(STRAY), "2.zip": zipped(STRAY)}), "upload it by itself"),
        ("a.odt", zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "save it as PDF"),
        ("a.rar", b"Rar!\x1a\x07\0", "make a zip"),
    ],
    ids=["unknown", "moodle", "edx", "qti 2", "qti 2 package", "archives", "odt", "rar"],
)
def test_what_is_not_read_is_refused_by_name(tmp_path, name, content, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, name, content)
