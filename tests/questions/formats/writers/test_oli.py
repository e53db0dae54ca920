import re
from dataclasses import replace

import pytest
from lxml import etree

from questions.core.errors import UserError
from questions.core.question import Source
from questions.formats.reading import read_course
from tests.questions.formats.documents.made import lines, pdf, zipped
from tests.questions.formats.writers.samples import (
    CHOICE,
    CLOZE,
    MATCHING,
    OPEN,
    QUESTIONS,
    essence,
    exported,
    unzipped,
)

PAGE = """<?xml version="1.0" encoding="{encoding}"?>\r
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page 3.8//EN" "page.dtd">\r
<workbook_page id="{id}"><head><title>{id}</title></head>\r
<body><section><title>Café</title><body><p>Cells make &beta; chains.</p></body></section></body>\r
<!-- <body>retired</body> --></workbook_page>"""
ORGANELLES = "content/unit/x-oli-workbook_page/organelles.xml"
FILES = {
    ORGANELLES: PAGE.format(id="organelles", encoding="ISO-8859-1").encode("latin-1"),
    "content/x-oli-workbook_page/parts.xml": PAGE.format(id="parts", encoding="UTF-16").encode("utf-16"),
    "content/x-oli-workbook_page/other.xml": PAGE.format(id="other", encoding="UTF-8").encode(),
    "content/x-oli-learning_objectives/goals.xml": b"""<objectives id="goals"><objective id="energy">Energy
      </objective><objective_skills idref="energy"><skillref idref="atp"/></objective_skills></objectives>""",
    "content/x-oli-skills_model/skills.xml": b'<skills id="skills"><skill id="atp">ATP</skill></skills>',
    "content/webcontent/cell.png": bytes(range(256)),
}


@pytest.fixture
def package(tmp_path):
    for name, data in FILES.items():
        (tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "course" / name).write_bytes(data)
    return tmp_path / "course"


def given_back(package, questions=QUESTIONS, key="quiz"):
    data, report = exported("oli", questions, package=package, key=key)
    path = package.with_name(f"{package.stem}+.zip")
    path.write_bytes(data)
    return path, report


def test_questions_are_placed_on_their_pages_and_linked_to_skills(package):
    path, report = given_back(package)
    course = read_course(path)
    back = {question.id: question for question in course.questions}
    assert report.notes == course.skipped == ()
    assert [essence(back[question.id]) for question in QUESTIONS] == list(map(essence, QUESTIONS))
    assert [back[question.id].source.section for question in QUESTIONS] == [
        q.source.section for q in QUESTIONS
    ]
    assert (back["c1"].options, back["c1"].objective) == (CHOICE.options, "energy")
    assert course.passages == read_course(package).passages


def test_nothing_else_in_the_package_changes(package):
    files = unzipped(given_back(package, [CHOICE])[0].read_bytes())
    (added,) = set(files) - set(FILES)
    assert added.startswith("content/unit/x-oli-inline-assessment/")
    assert files[ORGANELLES].count(b'purpose="didigetthis"/></body>\r\n<!--') == 1
    files[ORGANELLES] = re.sub(rb'<wb:inline [^>]*>| xmlns:wb="[^"]*"', b"", files[ORGANELLES])
    assert {name: files[name] for name in FILES} == FILES


def test_the_wrapping_folder_and_hidden_files_come_back_too(tmp_path):
    files = {f"course/{name}": data for name, data in (FILES | {".project": b"x"}).items()}
    (tmp_path / "course.zip").write_bytes(zipped(files))
    assert set(files) < set(unzipped(given_back(tmp_path / "course.zip")[0].read_bytes()))


def test_a_question_from_a_linked_document_goes_on_the_page_that_links_to_it(package):
    link = b'<p>Read <link href="../../webcontent/notes.pdf">the notes</link> before the class starts.</p><p>'
    (package / ORGANELLES).write_bytes(FILES[ORGANELLES].replace(b"<p>", link))
    (package / "content/webcontent/notes.pdf").write_bytes(pdf(lines("Cells divide.", 72, 700)))
    (notes,) = (section.key for section in read_course(package).sections if section.file.endswith(".pdf"))
    path, _ = given_back(package, [replace(CHOICE, source=Source(section=notes))])
    assert read_course(path).questions[0].source.section == "organelles"


def test_exporting_into_an_earlier_export_doubles_nothing(package):
    first, _ = given_back(package)
    assert given_back(first)[0].read_bytes() == first.read_bytes()

    other_quiz, _ = given_back(first, [replace(CHOICE, stem="Edited?"), MATCHING], key="another")
    back = read_course(other_quiz).questions
    assert sorted(question.id for question in back) == sorted(question.id for question in QUESTIONS)
    assert "Edited?" in [question.stem for question in back]
    assert (
        unzipped(other_quiz.read_bytes())["content/x-oli-workbook_page/parts.xml"]
        .decode("utf-16")
        .count("<wb:")
        == 1
    )

    shorter, report = given_back(first, [OPEN])
    assert [question.id for question in read_course(shorter).questions] == ["o1"]
    assert report.notes[0].startswith("4 of the questions exported earlier")


def test_a_page_is_found_by_its_titles_and_a_missing_one_is_reported(package):
    by_path = replace(CHOICE, source=Source(path=("Unit", "organelles")))
    path, report = given_back(package, [by_path, replace(OPEN, source=Source(section="gone"))])
    assert {q.id: q.source.section for q in read_course(path).questions} == {"c1": "organelles", "o1": ""}
    assert report.notes == (
        "The source page is not in this package, so the assessment is added but is on no page (question 2).",
    )


def test_without_a_package_the_assessments_come_alone_in_the_order_that_oli_wants():
    stem = "First line\n**second** _____ line\n\n```\nif x:\n    y\n```"
    questions = [CHOICE, replace(CLOZE, stem=stem, accepted=("a*",)), MATCHING]
    roots = [etree.fromstring(data) for data in unzipped(exported("oli", questions)[0]).values()]
    choice, cloze, matching = (question for root in roots for question in root.iter("question"))
    assert [part.tag for part in choice] == ["body", "multiple_choice", "part"]
    assert [part.tag for part in matching] == ["body", *["fill_in_the_blank"] * 3, *["part"] * 3]
    assert [part.tag for part in cloze[0].iter()] == ["body", "p", "p", "em", "input_ref", "codeblock"]
    assert cloze.xpath("part/response/@match") == ["endoplasmic reticulum", r"/^a\*$/", "*"]
    ids = [id for root in roots for id in root.xpath("//@id")]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"[a-z][\w-]*", id, re.ASCII) for id in ids)


def test_a_course_in_another_format_is_refused(tmp_path):
    (tmp_path / "notes.md").write_text("Cells are small.")
    with pytest.raises(UserError, match="not an OLI package"):
        exported("oli", package=tmp_path / "notes.md")


@pytest.mark.parametrize("name", ["data-science", "anatomy-physiology", "element-sampler"])
def test_every_page_of_a_real_course_takes_a_question(shared_data, tmp_path, name):
    package = shared_data / "courses/oli" / name
    before = read_course(package)
    pages = {
        section.file: section.key for section in reversed(before.sections) if section.file.endswith(".xml")
    }.values()
    questions = [replace(CHOICE, id=f"on-{page}", source=Source(section=page)) for page in pages]
    (tmp_path / "back.zip").write_bytes(exported("oli", questions, package=package)[0])
    after = read_course(tmp_path / "back.zip")
    assert {q.source.section for q in after.questions if q.id == f"on-{q.source.section}"} == set(pages)
    assert (after.passages, after.skipped) == (before.passages, before.skipped)
