from dataclasses import replace

import pytest
import qti2latex
from lxml import etree
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from questions.formats.parsing import parse_xml
from questions.formats.reading import read_course
from tests.questions.formats.writers.samples import (
    CHOICE,
    CLOZE,
    OPEN,
    QUESTIONS,
    SEVERAL,
    essence,
    exported,
    unzipped,
)


def part(files, word):
    (data,) = (data for name, data in files.items() if f"<{word} ".encode() in data and name.endswith(".xml"))
    return data


def tree(data):
    return parse_xml(data.decode(), "file")


def shapes(root):
    """For each type of question, the paths of the elements and attributes that its items use."""
    found = {}
    for item in root.iter("item"):
        kind = item.xpath("string(.//fieldlabel[.='question_type']/../fieldentry)")
        for element in item.iterdescendants():
            path = "/".join(step.tag for step in [element, *element.iterancestors()]).partition("/item/")[0]
            found.setdefault(kind, set()).update([path, *(f"{path}@{name}" for name in element.attrib)])
    return found


def test_every_kind_reads_back_with_its_id_key_and_feedback(tmp_path):
    data, report = exported("qti")
    (tmp_path / "quiz.zip").write_bytes(data)
    questions = read_course(tmp_path / "quiz.zip").questions
    assert (report.written, report.notes, report.media_type) == (5, (), "application/zip")
    assert list(map(essence, questions)) == list(map(essence, QUESTIONS))
    assert (questions[0].options, questions[0].explanation) == (CHOICE.options, CHOICE.explanation)


def test_it_is_an_unpublished_practice_quiz_with_a_lasting_identifier():
    first, second = (unzipped(exported("qti", some, key="quiz 1")[0]) for some in (QUESTIONS, [OPEN]))
    settings = tree(part(first, "quiz"))
    assert [settings.findtext(tag) for tag in ("title", "quiz_type", "available", "points_possible")] == [
        *("Cells & parts", "practice_quiz", "false", "4")
    ]
    assert "Reference: quiz 1" in settings.findtext("description")
    assert list(first) == list(second) != list(unzipped(exported("qti", key="quiz 2")[0]))
    assert set(tree(first["imsmanifest.xml"]).xpath("//file/@href")) == set(first) - {"imsmanifest.xml"}


def test_items_have_the_shape_that_text2qti_gives_the_same_quiz():
    text = (
        "1. Which?\n... Why\na) One\n... No\n*b) Two\n... Yes\n\n"
        "2. Which ones?\n[ ] One\n[*] Two\n[*] Three\n\n"
        "3. The blank\n* one\n* two\n\n4. Why?\n... Because\n____\n"
    )
    theirs = shapes(tree(part(unzipped(QTI(Quiz(text, config=Config())).zip_bytes()), "questestinterop")))
    ours = unzipped(exported("qti", [CHOICE, SEVERAL, CLOZE, OPEN])[0])
    assert shapes(tree(part(ours, "questestinterop"))) == theirs


def test_an_independent_reader_finds_the_stems_and_options(tmp_path):
    # It takes any option that has feedback for a key, so it can vouch for the text alone.
    (tmp_path / "quiz.zip").write_bytes(exported("qti", [SEVERAL, CLOZE, OPEN])[0])
    qti2latex.main([str(tmp_path / "quiz.zip"), "-o", str(tmp_path / "quiz.tex")], standalone_mode=False)
    printed = (tmp_path / "quiz.tex").read_text()
    expected = [SEVERAL.stem, *(option.text for option in SEVERAL.options), r"The \emph{rough}", OPEN.stem]
    assert [text for text in expected if text not in printed] == []


def test_everything_written_is_also_in_real_canvas_exports(shared_data):
    real = {}
    for path in [*shared_data.glob("courses/qti/*/*.xml"), *shared_data.glob("courses/canvas/*/non_cc*/*")]:
        for kind, paths in shapes(tree(path.read_bytes())).items():
            real.setdefault(kind, set()).update(paths)
    files = unzipped(exported("qti", [replace(question, explanation="Why.") for question in QUESTIONS])[0])
    ours = shapes(tree(part(files, "questestinterop")))
    assert len(ours) == 5
    assert {kind: paths - real[kind] for kind, paths in ours.items()} == {kind: set() for kind in ours}
    (settings,) = shared_data.glob("courses/qti/canvas-reading-quiz/*/assessment_meta.xml")
    written = [element.tag for element in tree(part(files, "quiz"))]
    assert written == [element.tag for element in tree(settings.read_bytes()) if element.tag in written]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_cartridge_schema_objects_only_to_canvas_own_metadata_and_part_marks(shared_data, question):
    schema = etree.XMLSchema(file=shared_data / "schemas/cc-1.1/ccv1p1_qtiasiv1p2p1_v1p0.xsd")
    root = etree.fromstring(part(unzipped(exported("qti", [question])[0]), "questestinterop"))
    etree.strip_elements(root, "{*}itemmetadata")
    # QTI 1.2 and Canvas add up a matching's marks, but the cartridge's subset can only set them.
    part_marks = root.findall(".//{*}setvar[@action='Add']")
    assert len(part_marks) == len(question.pairs)
    for mark in part_marks:
        mark.set("action", "Set")
    schema.assertValid(root)
