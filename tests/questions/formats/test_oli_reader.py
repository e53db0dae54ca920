from collections import Counter
from io import BytesIO

import pytest
from pptx import Presentation

from questions.core.course import Term, Tier
from questions.core.question import Kind
from questions.courses.api.uploads import SAMPLE
from questions.formats.oli.assessments import read_questions
from questions.formats.parsing import parse_xml
from questions.formats.reading import read_course
from tests.packages import files_in, oli_page, write_zip


@pytest.fixture
def read(tmp_path):
    return lambda files: read_course(write_zip(tmp_path / "course.zip", files))


def organization(items, name="default"):
    xml = f"<organization><sequences><sequence>{items}</sequence></sequences></organization>"
    return {f"organizations/{name}/organization.xml": xml}


def item(id):
    return f'<item><resourceref idref="{id}"/></item>'


def questions(xml):
    return [
        each.question for each in read_questions(parse_xml(f'<assessment id="a">{xml}</assessment>', "a.xml"))
    ]


CHOICES = '<choice value="yes">Iron</choice><choice value="no">Neon</choice><choice value="c">Argon</choice>'


def test_the_sample_course_is_read_whole():
    course = read_course(SAMPLE)
    assert Counter(section.tier for section in course.sections) == {
        Tier.UNIT: 2,
        Tier.MODULE: 4,
        Tier.TOPIC: 8,
    }
    assert not course.skipped
    assert all(len(objective.skills) == 2 for objective in course.objectives)
    assert all(passage.terms and passage.objectives for passage in course.passages)
    assert {question.kind for question in course.questions} == set(Kind)
    (choice,) = (question for question in course.questions if question.kind is Kind.CHOICE)
    assert (choice.answer, choice.objective) == ("Condensation", "states-objective")
    assert choice.source.path == ("Physical Science", "Matter", "States of Matter")
    assert not any("mirror" in passage.text for passage in course.passages)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_course_saved_on_windows_reads_the_same(read, encoding):
    files = {
        f"My course\\{name}".replace("/", "\\").replace(".xml", ".XML"): data.decode()
        .replace("\n", "\r\n")
        .encode(encoding)
        for name, data in files_in(SAMPLE).items()
    }
    course, clean = read(files), read_course(SAMPLE)
    assert (course.passages, course.questions) == (clean.passages, clean.questions)


def test_asides_stay_out_of_the_sentence_and_a_pop_up_defines_its_term(read):
    body = (
        "<p>An <extra><anchor><term>ion</term></anchor>"
        "<meaning><material><p>a charged atom</p></material></meaning>"
        '</extra> moves<cite entry="a">Smith</cite> <em style="italic">fast</em>.</p>'
        "<image><caption>Photo by someone</caption></image>"
        "<definition><term>Acid</term>"
        "<meaning><material><p>A proton donor.</p></material></meaning></definition>"
        '<codeblock>&lt;task xblock-family="v1" solution="42"/&gt;</codeblock>'
    )
    (passage,) = read(oli_page("a", body)).passages
    assert passage.text == "An **ion** moves *fast*.\n\n**Acid**: A proton donor."
    assert passage.terms == (Term("ion", "a charged atom"), Term("Acid", "A proton donor."))


def test_the_fullest_organization_is_followed_and_everything_else_is_listed(read):
    course = read(
        oli_page("a", '<p>First page, with <activity_link idref="more">more</activity_link> to read.</p>')
        | oli_page("more", "<p>Reached by a link.</p>")
        | oli_page("draft", "<p>Never listed.</p>")
        | oli_page("broken", "<p>Cut off")
        | organization(
            f'<unit id="u"><title>Life</title>{item("a")}{item("gone")}{item("broken")}</unit>', "new"
        )
        | organization(item("gone"), "old")
    )
    assert [(section.key, section.parent) for section in course.sections] == [
        ("u", None),
        ("a", "u"),
        ("more", "u"),
        ("Not in the outline", None),
        ("draft", "Not in the outline"),
    ]
    assert course.passages[-1].text == "Never listed."
    assert [passage.section for passage in course.in_use().passages] == ["a", "more"]
    assert course.sections[1].file == "content/x-oli-workbook_page/a.xml"
    assert [(skipped.file.split("/", 1)[1], skipped.reason[:17]) for skipped in course.skipped] == [
        ("x-oli-workbook_page/broken.xml", "its XML is broken"),
        ("new/organization.xml", 'it lists "gone", '),
        ("old/organization.xml", "the outline comes"),
    ]


def test_a_linked_document_is_read_under_its_page(read):
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Osmosis", "Water moves toward the saltier side."
    deck.save(slides := BytesIO())
    links = '<link href="../webcontent/Week%201.pptx">1</link>, <link href="../webcontent/a.pdf">2</link>'
    documents = {
        "Week 1.pptx": slides.getvalue(),
        "a.pdf": b"%PDF-1.4 cut off",
        "old.pptx": slides.getvalue(),
    }
    course = read(
        oli_page("a", f"<p>Cells take in water, as these show: {links}.</p>")
        | {f"content/webcontent/{name}": data for name, data in documents.items()}
    )
    assert course.passages[1].path[0] == "Cells"
    assert "saltier side" in course.passages[1].text
    assert [skipped.file for skipped in course.skipped] == [
        "content/webcontent/a.pdf",
        "content/webcontent/old.pptx",
    ]


def test_without_an_organization_the_folders_are_the_outline(read):
    (page,) = oli_page("{0}", "<p>Some text.</p>", "{0}").values()
    folders = {"late": "_u10_blood/_m1_cells", "early": "_u2_levels_of_life/_u2_m1_atoms"}
    course = read(
        {f"content/{at}/x-oli-workbook_page/{id}.xml": page.format(id) for id, at in folders.items()}
    )
    assert [passage.path for passage in course.passages] == [
        ("Levels of life", "Atoms", "early"),
        ("Blood", "Cells", "late"),
    ]


@pytest.mark.parametrize(
    "frame",
    [
        "<question>{body}<multiple_choice>{choices}</multiple_choice><part>{responses}</part></question>",
        "<multiple_choice>{body}<input>{choices}</input><part>{responses}</part></multiple_choice>",
        "<pool><multiple_choice>{body}<input>{choices}</input><responses>{responses}</responses></multiple_choice></pool>",
    ],
)
def test_the_key_is_the_top_score_in_every_dialect(frame):
    responses = (
        '<response match="yes" score="5"><feedback>Close.</feedback></response>'
        '<response match="no" score="10"><feedback>Right.</feedback></response>'
        '<response match="*"><feedback>No.</feedback></response>'
    )
    (question,) = questions(
        frame.format(body="<body>Which glows red?</body>", choices=CHOICES, responses=responses)
    )
    assert (question.stem, question.answer) == ("Which glows red?", "Neon")
    assert [(option.correct, option.feedback) for option in question.options] == [
        (False, "Close."),
        (True, "Right."),
        (False, "No."),
    ]


@pytest.mark.parametrize(
    ("responses", "answer"),
    [
        ('<response match="no,c" score="1"/>', "Neon; Argon"),
        ('<response match="c"><feedback>Correct. It is inert.</feedback></response>', "Argon"),
        ('<response match="*" score="1"/>', ""),
    ],
)
def test_a_choice_may_have_several_keys_an_unscored_one_or_none(responses, answer):
    xml = f"<body>Which?</body><input>{CHOICES}</input><part>{responses}</part>"
    assert questions(f"<multiple_choice>{xml}</multiple_choice>")[0].answer == answer


def test_each_blank_is_a_question_with_the_others_filled_in():
    first, second = questions(
        '<question id="q"><body><input_ref input="a"/> has <input_ref input="b"/> protons.</body>'
        '<text id="a"/><numeric id="b"/><part><response input="b" match="[9,11]" score="1"/></part>'
        '<part><response input="a" match="Neon" score="1"/>'
        '<response input="a" match="Ne" score="1"/></part></question>'
    )
    assert (first.kind, first.stem, first.answer) == (Kind.CLOZE, "Neon has _____ protons.", "9 to 11")
    assert (second.stem, second.answer, second.accepted) == ("_____ has 9 to 11 protons.", "Neon", ("Ne",))


def test_our_own_exported_question_comes_back_with_its_id():
    assert questions('<essay id="qg_abc-1"><body>Why?</body></essay>')[0].id == "abc-1"


@pytest.mark.parametrize(
    ("name", "tiers", "objectives", "question_count", "broken"),
    [
        ("data-science", (6, 16), 42, 282, 0),
        ("anatomy-physiology", (8, 29), 287, 2004, 0),
        ("kth-cs101", (10, 28), 38, 86, 0),
        ("element-sampler", (2, 10), 0, 104, 2),
    ],
)
def test_real_courses(shared_data, name, tiers, objectives, question_count, broken):
    course = read_course(shared_data / "courses/oli" / name)
    found = Counter(section.tier for section in course.sections)
    assert (found[Tier.UNIT], found[Tier.MODULE]) == tiers
    assert (len(course.objectives), len(course.questions)) == (objectives, question_count)
    assert sum("XML is broken" in skipped.reason for skipped in course.skipped) == broken
    text = "\n".join(passage.text for passage in course.passages)
    assert not any(trace in text for trace in ("Incorrect.", "oxy_", "&nbsp;", "xblock"))
