import pytest

from questions.core.errors import UserError
from questions.formats.reading import read_course
from tests.questions.formats.documents.made import docx, lines, paragraph, pdf, read, zipped


def page(title, body, state="active"):
    return f'<html><head><title>{title}</title><meta name="workflow_state" content="{state}"/></head>{body}'


def item(id, title, inside="", resource=""):
    return f'<item identifier="{id}" identifierref="{resource}"><title>{title}</title>{inside}</item>'


def resource(id, *files, type="webcontent"):
    listed = "".join(f'<file href="{file}"/>' for file in files)
    return f'<resource identifier="{id}" type="{type}">{listed}</resource>'


def manifest(items, resources):
    return f"""<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p2/imscp_v1p1">
      <metadata><lom><general><title><string>Botany</string></title></general></lom></metadata>
      <organizations><organization>
        <item identifier="root">{"".join(items)}</item>
      </organization></organizations>
      <resources>{"".join(resources)}</resources></manifest>"""


def quiz(*stems):
    items = (
        f"""<item ident="{stem[:3]}{len(stems)}"><presentation><material><mattext>{stem}</mattext></material>
        <response_str ident="r"><render_fib/></response_str></presentation></item>"""
        for stem in stems
    )
    return f'<questestinterop><assessment title="Quiz 1">{"".join(items)}</assessment></questestinterop>'


LINK = '<a href="%24IMS-CC-FILEBASE%24/Week%201/roots.pdf?canvas_download=1">Slides</a>'
DOCUMENTS = {
    "leaves": ("wiki_content/leaves.html", page("Leaves", f"<p>Leaves catch light.</p><p>{LINK}</p>")),
    "draft": (
        "wiki_content/d.html",
        page("Draft", "<p>Stems.</p><h2>Answer key</h2><p>B.</p>", "unpublished"),
    ),
    "seeds": ("wiki_content/seeds.html", page("Seeds", "<p>Seeds wait.</p>")),
    "key": ("web_resources/exam 1 solutions.docx", docx(paragraph("It is B."))),
    "roots": ("web_resources/Week 1/roots.pdf", pdf(lines("Roots take up water.", 72, 700))),
    "locked": ("web_resources/locked.txt", "Locked away."),
    "later": ("web_resources/later.txt", "Opens later."),
    "inside": ("web_resources/Private/notes.txt", "In a hidden folder."),
    "loose": ("web_resources/loose.md", "Bark protects."),
}
FILES = {
    **dict(DOCUMENTS.values()),
    "quiz/assessment_qti.xml": quiz("Why green?"),
    "non_cc_assessments/quiz.xml.qti": quiz("Why green?", "How tall?"),
    "non_cc_assessments/bank.xml.qti": quiz("How tall?"),
    "imsmanifest.xml": manifest(
        [
            item(
                "m1",
                "Week 1",
                item("i1", "Leaves", resource="leaves")
                + item("i2", "Draft", resource="draft")
                + item("i3", "A label")
                + item("i4", "Quiz 1", resource="quiz"),
            ),
            item(
                "m2", "Week 2", item("i5", "Seeds", resource="seeds") + item("i6", "Review", resource="key")
            ),
        ],
        [
            *(resource(id, file) for id, (file, _) in DOCUMENTS.items()),
            resource(
                "quiz", "quiz/assessment_qti.xml", "non_cc_assessments/quiz.xml.qti", type="imsqti_xmlv1p2"
            ),
            resource("bank", "non_cc_assessments/bank.xml.qti", type="associatedcontent/imscc_xmlv1p1"),
        ],
    ),
    "course_settings/module_meta.xml": """<modules><module identifier="m2">
        <workflow_state>unpublished</workflow_state></module></modules>""",
    "course_settings/files_meta.xml": """<fileMeta><folder path="Private"><hidden>TRUE</hidden></folder>
        <file identifier="locked"><locked>true</locked></file>
        <file identifier="later"><unlock_at>2999-01-01T00:00:00</unlock_at></file></fileMeta>""",
    "course_settings/learning_outcomes.xml": """<learningOutcomes><learningOutcome identifier="o1">
        <title>LO 1</title><description>&lt;p&gt;Explain growth&lt;/p&gt;</description>
        </learningOutcome></learningOutcomes>""",
}


def test_modules_pages_and_files_with_what_students_cannot_see_left_out(tmp_path):
    course = read(tmp_path, "botany.imscc", zipped(FILES))
    assert (course.title, course.skipped) == ("Botany", ())
    assert [(" > ".join(section.path), section.left_out) for section in course.sections] == [
        ("Week 1", ""),
        ("Week 1 > Leaves", ""),
        ("Week 1 > roots", ""),
        ("Week 1 > Draft", "It is unpublished."),
        ("Week 1 > Draft > Answer key", "It looks like an answer key."),
        ("Week 2", "It is unpublished."),
        ("Week 2 > Seeds", "It is unpublished."),
        ("Week 2 > Review", "It looks like an answer key."),
        ("Not in a module", ""),
        ("Not in a module > locked", "It is locked."),
        ("Not in a module > later", "It is locked until 2999-01-01."),
        ("Not in a module > notes", "It is hidden from students."),
        ("Not in a module > loose", ""),
    ]
    assert [(passage.section, passage.text) for passage in course.passages[:2]] == [
        *[("leaves", "Leaves catch light."), ("roots", "Roots take up water.")]
    ]
    assert [(objective.id, objective.text) for objective in course.objectives] == [("o1", "Explain growth")]


def test_a_quiz_is_read_whole_and_once(tmp_path):
    questions = read(tmp_path, "botany.imscc", zipped(FILES)).questions
    assert [(question.stem, question.source.section) for question in questions] == [
        *[("Why green?", "m1"), ("How tall?", "m1")]
    ]


def test_broken_visibility_settings_stop_the_import(tmp_path):
    with pytest.raises(UserError, match=r"files_meta\.xml cannot be read"):
        read(tmp_path, "botany.imscc", zipped(FILES | {"course_settings/files_meta.xml": "<fileMeta><file>"}))


def test_a_resource_with_several_documents_gives_them_all(tmp_path):
    files = {"a.html": "<p>Read this.</p>", "b.pdf": DOCUMENTS["roots"][1]}
    index = manifest([item("m", "Week 1", item("i", "Reading", resource="r"))], [resource("r", *files)])
    course = read(tmp_path, "moodle.imscc", zipped(files | {"imsmanifest.xml": index}))
    assert [passage.path for passage in course.passages] == [("Week 1", "Reading"), ("Week 1", "b")]


def test_a_cartridge_of_links_says_so(tmp_path):
    index = manifest([item("i", "Chapter 1", resource="r")], [resource("r", "r.xml", type="imswl_xmlv1p2")])
    with pytest.raises(UserError, match=r"thin\.imscc holds only links"):
        read(tmp_path, "thin.imscc", zipped({"imsmanifest.xml": index, "r.xml": "<webLink/>"}))


def test_a_quiz_alone_is_a_course_of_questions(tmp_path):
    course = read(tmp_path, "quiz.xml", quiz("Why &lt;b&gt; *green*?"))
    assert (course.format, course.passages) == ("qti", ())
    assert [(q.stem, q.source.path) for q in course.questions] == [(r"Why <b> \*green\*?", ("Quiz 1",))]


def test_real_keys_for_every_type_of_question(shared_data):
    questions = read_course(shared_data / "courses/canvas/all-question-types").questions
    assert [(question.kind, question.answer or question.pairs[:1]) for question in questions] == [
        *[("choice", key) for key in ("3", "False", "A; B; C", "RED", "BLUE")],
        *[("matching", (("Toyota", "Corolla"),)), ("cloze", "33.33"), ("open", ()), ("open", ())],
    ]
    assert [option.feedback for option in questions[0].options] == ["add 2", "add 1", "good!", "subtract 1"]
    assert questions[3].stem == "Roses are _____, violets are BLUE"


@pytest.mark.parametrize(
    ("name", "pages", "questions"),
    [("canvas/ally-workshop", 11, 0), ("canvas/question-banks", 0, 5), ("qti/canvas-reading-quiz", 0, 5)],
)
def test_real_exports(shared_data, name, pages, questions):
    course = read_course(shared_data / "courses" / name)
    assert (len({section.file for section in course.sections} - {""}), len(course.questions)) == (
        pages,
        questions,
    )


def test_a_page_in_two_modules_is_read_where_students_see_it(tmp_path):
    modules = [item(name, name, item(f"in {name}", "Roots", resource="p")) for name in ("Old", "New")]
    files = {
        "imsmanifest.xml": manifest(modules, [resource("p", "p.html")]),
        "p.html": page("Roots", "Roots take up water."),
        "course_settings/module_meta.xml": '<modules><module identifier="Old">'
        "<workflow_state>unpublished</workflow_state></module></modules>",
    }
    course = read(tmp_path, "a.imscc", zipped(files))
    assert [passage.path for passage in course.in_use().passages] == [("New", "Roots")]


def test_a_file_that_only_a_quiz_links_to_is_left_out(tmp_path):
    links = " ".join(
        f"&lt;a href=&quot;$IMS-CC-FILEBASE$/{name}&quot;&gt;" for name in ("loose.md", "Week 1/roots.pdf")
    )
    files = FILES | {"non_cc_assessments/bank.xml.qti": quiz(f"See {links}")}
    left_out = {
        section.key: section.left_out for section in read(tmp_path, "b.imscc", zipped(files)).sections
    }
    assert (left_out["loose"], left_out["roots"]) == ("It is attached to a quiz or an assignment.", "")
