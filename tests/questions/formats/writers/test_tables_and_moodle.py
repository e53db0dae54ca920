import csv
from dataclasses import replace
from io import StringIO

import pytest
from lxml import etree
from moodle_xml_parser.parser import parse_string

from questions.core.course import Objective
from questions.core.errors import UserError
from questions.core.question import Option, Recipe
from questions.formats.writing import left_out
from tests.questions.formats.writers.samples import CHOICE, CLOZE, MATCHING, QUESTIONS, exported, unzipped


def rows(data):
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))


def test_moodle_choices_read_back_in_an_independent_parser():
    single, several = parse_string(exported("moodle")[0].decode())["multichoice"]
    assert [(option.answer, option.score_fraction) for option in single.options] == [
        *[("Nucleus", 0), ("Mitochondrion", 100), ("Ribosome", 0)]
    ]
    assert [option.score_fraction for option in several.options] == [-100, 50, 50]


def test_moodle_holds_the_other_kinds():
    root = etree.fromstring(exported("moodle", [*QUESTIONS, replace(CLOZE, id="star", answer="a*b")])[0])
    assert root.xpath("question/@type") == [
        *("category", "multichoice", "multichoice", "shortanswer", "matching", "essay", "shortanswer")
    ]
    assert root.xpath("question[@type='shortanswer']/answer[@fraction=100]/text/text()") == [
        *("endoplasmic reticulum", "ER", r"a\*b", "ER")
    ]
    pairs = [(pair.findtext("text"), pair.findtext("answer/text")) for pair in root.iter("subquestion")]
    assert tuple(pairs) == MATCHING.pairs
    assert "volume" in root.findtext("question[@type='essay']/generalfeedback/text")


def test_torus_holds_what_it_can_and_names_the_rest():
    data, report = exported("torus", objectives=[Objective("energy", "Explain respiration")])
    choice, several, cloze, essay = rows(data)
    assert ",".join(choice) == (
        "type,title,objectives,tags,stem,choiceA,choiceB,choiceC,choiceD,choiceE,choiceF,answer,"
        "correct_feedback,incorrect_feedback,hint1,hint2,hint3,explanation"
    )
    assert (choice["type"], choice[f"choice{choice['answer']}"]) == ("MCQ", "Mitochondrion")
    assert choice["objectives"] == "Explain respiration"
    assert "Nucleus: It holds DNA." in choice["explanation"]
    assert [several[column] for column in ("type", "answer", "choiceA", "choiceC")] == [
        *("CATA", "A,B", "Nucleus", "Ribosome")
    ]
    assert (cloze["type"], cloze["answer"], essay["type"]) == ("TEXT", "endoplasmic reticulum", "PARAGRAPH")
    assert report.notes[0] == "Left out because Torus's CSV has no matching questions (question 4)."
    assert left_out("torus", QUESTIONS) == report.notes[:1]
    assert any("other spellings" in note for note in report.notes)


def test_torus_cannot_mistake_a_choice_for_a_number_or_a_truth_value():
    texts = ["0", "false", "1.50", "=1+1", "42", "False"]
    question = replace(CHOICE, options=tuple(Option(text, text == "0") for text in texts))
    choice, number = rows(exported("torus", [question, replace(CLOZE, answer="-3.5")])[0])
    assert [choice[f"choice{letter}"] for letter in "ABCDEF"] == [
        f"\u2060{text}" for text in texts[:4]
    ] + texts[4:]
    assert (number["type"], number["answer"]) == ("NUMBER", "-3.5")


@pytest.mark.parametrize(("count", "sizes"), [(200, None), (401, [200, 200, 1])])
def test_torus_is_split_at_its_row_limit(count, sizes):
    data, report = exported("torus", [replace(CHOICE, id=str(number)) for number in range(count)])
    if sizes:
        assert (report.suffix, [len(rows(part)) for part in unzipped(data).values()]) == (".zip", sizes)
    else:
        assert (report.suffix, len(rows(data))) == (".csv", count)


def test_the_spreadsheet_has_every_question_and_no_formula():
    risky = replace(CHOICE, id="@x", stem="=cmd|' /C calc'!A0", options=(Option("+1"), Option("-1")))
    data, report = exported(
        "csv", [*QUESTIONS, replace(risky, recipe=Recipe("flan-t5 (stand-in)", "", "1", 0))]
    )
    table = rows(data)
    assert data.startswith(b"\xef\xbb\xbf")
    assert (len(table), report.notes) == (6, ())
    assert table[0]["stem"] == r"Which organelle makes most ATP when \(x^2 < 1\)?"
    assert (table[1]["answer"], table[3]["pairs"].splitlines()[0]) == (
        "Nucleus\nChloroplast",
        "Vacuole → stores water",
    )
    assert [row["model"] for row in table] == [""] * 5 + ["flan-t5 (stand-in)"]
    assert [table[5][column] for column in ("id", "stem", "option 1", "option 2")] == [
        *("'@x", "'=cmd|' /C calc'!A0", "'+1", "'-1")
    ]


@pytest.mark.parametrize("target", ["qti", "oli", "torus", "moodle"])
def test_a_question_that_would_be_marked_wrongly_is_never_written(target):
    keyless = replace(CHOICE, id="keyless", options=(Option("One"), Option("Two")))
    _, report = exported(target, [keyless, CHOICE, replace(CLOZE, answer="", accepted=()), replace(CHOICE)])
    assert report.written == 1
    assert report.notes[:3] == (
        "Left out because no option is marked correct (question 1).",
        "Left out because the blank has no answer (question 3).",
        "Left out because an earlier question has the same id (question 4).",
    )
    with pytest.raises(UserError, match=r"No question can be exported.*no option is marked correct"):
        exported(target, [keyless])
