"""What holds for every reader, however its files were saved or spoilt."""

import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from questions.core.course import Course
from questions.core.errors import UserError
from questions.courses.api.uploads import SAMPLE
from questions.formats import jsonl
from questions.formats.render import to_html
from tests.fuzzing import seeded
from tests.packages import files_in
from tests.questions.formats import test_cartridge_reader as cartridge
from tests.questions.formats import test_openstax_reader as openstax
from tests.questions.formats import test_torus_reader as torus
from tests.questions.formats.damage import damaged
from tests.questions.formats.documents.made import Deck, docx, lines, paragraph, pdf, read, zipped
from tests.questions.formats.test_left_out import EXAM
from tests.questions.formats.writers.samples import QUESTIONS, exported, unzipped

COURSE = TypeAdapter(Course)
RANDOM = st.randoms(use_true_random=True)
PROSE = "Roots take up water, and xylem carries it to the leaves."
PAGE = f"""<html><body><h1>Café plants</h1><p>{PROSE} H<sub>2</sub>O <b>evaporates</b>.</p>
<ol start="3"><li>Root<ul><li>Hair</li></ul></li></ol><pre>grow()</pre>
<table><tr><th colspan="2">Part</th></tr><tr><td rowspan="1">Leaf</td><td>Flat</td></tr></table>
<p><math><mfrac><mi>a</mi><msup><mi>b</mi><mn>2</mn></msup></mfrac></math></p></body></html>"""


def deck():
    slides = Deck()
    slides.add("Plants", layout=0)
    slides.add("Roots", PROSE, notes="They also hold the plant up.")
    return slides.saved()


PACKAGES = {
    "oli": lambda: {
        name: data for name, data in files_in(SAMPLE).items() if "page/" not in name or "atoms" in name
    },
    "torus": torus.export_files,
    "cartridge": lambda: cartridge.FILES,
    "openstax": lambda: {
        "collections/a.collection.xml": openstax.COLLECTION,
        "modules/m1/index.cnxml": openstax.MODULE,
    },
    "qti": lambda: unzipped(exported("qti")[0]),
    "word": lambda: {
        "a.docx": docx(paragraph("Roots", "Heading 1"), paragraph(PROSE), paragraph("Stem", look="<w:b/>"))
    },
    "slides": lambda: {"a.pptx": deck()},
    "pdf": lambda: {
        "a.pdf": pdf(lines("Roots", 72, 730, 18, "bold") + lines(PROSE, 72, 700), lines(EXAM, 72, 700))
    },
    "text": lambda: {"a.html": PAGE, "b.md": f"# Café\n\n{PROSE}\n\n- $x^2$\n- b\n", "Quiz 1.txt": EXAM},
}


@cache
def files_of(format):
    return {
        name: data.encode() if isinstance(data, str) else data for name, data in PACKAGES[format]().items()
    }


def assert_sound(course):
    """It can be stored in either database and shown, and it points only at what it holds."""
    stored = COURSE.dump_json(course, warnings="error")
    assert b"\\u0000" not in stored
    assert COURSE.validate_json(stored) == course
    keys, goals = [section.key for section in course.sections], {each.id for each in course.objectives}
    assert len(set(keys)) == len(keys)
    assert len({question.id for question in course.questions}) == len(course.questions)
    for number, section in enumerate(course.sections):
        assert section.parent in (None, *keys[:number])
        assert goals.issuperset(section.objectives)
    for passage in course.passages:
        assert passage.section in keys
        assert to_html(passage.text).strip()


@pytest.mark.parametrize("format", PACKAGES)
@seeded(15)
@given(random=RANDOM)
def test_a_spoilt_package_gives_a_sound_course_or_a_refusal_that_names_it(tmp_path, format, random):
    files = files_of(format)
    for _ in range(random.randint(1, 4)):
        files = files and damaged(files, random)
    try:
        course = read(tmp_path, "spoilt.zip", zipped(files))
    except UserError as refusal:
        assert "spoilt.zip" in str(refusal)  # noqa: PT017
    else:
        assert_sound(course)


@pytest.mark.parametrize("format", PACKAGES)
@seeded(3)
@given(random=RANDOM)
def test_how_it_was_saved_and_zipped_makes_no_difference(tmp_path, format, random):
    def saved_again(name, data):
        if name.endswith((".docx", ".pptx", ".pdf")):
            return data
        text = data.decode().replace("\n", random.choice(["\n", "\r\n"]))
        return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))

    files, folder = files_of(format), random.choice(["", "course/"])
    again = {
        folder + name: saved_again(name, files[name]) for name in random.sample(sorted(files), len(files))
    }
    again |= random.choice(
        [{}, {f"{folder}.DS_Store": b"\0", "__MACOSX/._a.md": b"\0", f"{folder}Thumbs.db": b"\0"}]
    )
    assert read(tmp_path, "course.zip", zipped(again)) == read(tmp_path, "course.zip", zipped(files))


MARKUP = [
    "\n",
    "\n\n",
    "# ",
    "- ",
    "1. ",
    "a) ",
    "b) ",
    "    ",
    "```",
    "|",
    "$",
    "\\(",
    "\\)",
    "**",
    "___",
    "?",
    "Answer: ",
]
TAGS = [
    "<p>",
    "<li>",
    "<table>",
    "<td>",
    "<math>",
    "<h2>",
    "<pre>",
    "</",
    "&#0;",
    "&#xD800;",
    "<sup>",
    "<details>",
]


@pytest.mark.parametrize("name", ["a.md", "a.txt", "a.html", "Quiz 1.md"])
@seeded(25)
@given(st.lists(st.sampled_from([*MARKUP, *TAGS, "Roots take up water."]) | st.text(max_size=5), max_size=40))
def test_any_text_gives_a_sound_course_or_a_refusal(tmp_path, name, pieces):
    with suppress(UserError):
        assert_sound(read(tmp_path, name, "".join(pieces)))


@seeded(40)
@given(random=RANDOM)
def test_a_spoilt_line_of_json_is_read_whole_or_refused_by_its_number(tmp_path, random):
    line = json.dumps(jsonl.to_fields(random.choice(QUESTIONS))).encode()
    (path := tmp_path / "questions.jsonl").write_bytes(
        damaged({"line": line}, random).get("line", b"{}") or b"{}"
    )
    try:
        [read_line] = jsonl.read_lines(path)
    except UserError as refusal:
        assert "questions.jsonl, line " in str(refusal)  # noqa: PT017
    else:
        assert read_line.question.stem.strip()
        assert read_line.fields == json.loads(path.read_bytes())
