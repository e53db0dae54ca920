import gzip
import json
from dataclasses import replace

import pytest

from questions.core.course import Term
from questions.core.errors import UserError
from questions.core.question import Kind
from tests.factories import CELLS, PLANTS, plain_course, plain_question, without_objectives
from workers.runtime.papers.roles import Span
from workers.training import pairs, squad
from workers.training.answers import answer_figures, best_threshold

CONTEXT = "Café owners met in 1901. They chose Zoë to lead them. She agreed."


def squad_json(start=36, **question):
    asked = {"question": "Who led them?", "answers": [{"text": "Zoë", "answer_start": start}]} | question
    impossible = {"question": "Why?", "answers": [], "is_impossible": True}
    article = {"title": "Café_owners", "paragraphs": [{"context": CONTEXT, "qas": [asked, impossible]}]}
    return json.dumps({"data": [article]}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.json", squad_json().encode()),
        ("notepad.json", squad_json().encode("utf-8-sig")),
        ("powershell.json", squad_json().encode("utf-16")),
        ("packed.json.gz", gzip.compress(squad_json().encode(), mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_squad_file_gives_each_answer_in_its_sentence(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    [example] = squad.read_squad(tmp_path / name)
    assert (example.topic.header, example.topic.text) == ("Café owners", CONTEXT)
    assert (example.sentence.text, example.sentence.answer) == ("They chose Zoë to lead them.", "Zoë")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", "", "is not a JSON file"),
        ("a.json", squad_json()[:-9], "is not a JSON file"),
        ("a.json", "[]", "not in SQuAD's format: at the top"),
        ("a.json", squad_json(question=None), r"at data\.0\.paragraphs\.0\.qas\.0\.question"),
        ("a.json", squad_json(start=3), "“Who led them\\?” does not stand at its answer_start, 3"),
        ("a.json", squad_json(answers=[]), "no question with an answer"),
        ("a.json.xz", "{}", "cannot be read"),
    ],
)
def test_a_malformed_file_is_refused_with_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=cause):
        squad.read_squad(tmp_path / name)


def test_a_paragraph_of_the_test_is_never_trained_on(tmp_path):
    (tmp_path / "a.json").write_text(squad_json())
    examples = squad.read_squad(tmp_path / "a.json") * 30
    with pytest.raises(UserError, match="at least 20 questions beside those to test on, and there are 0"):
        squad.split(examples, examples[:1])


def test_marked_terms_and_the_keys_of_questions_make_the_targets():
    question = plain_question(
        Kind.OPEN, passage=PLANTS, stem="What carries water from roots?", answer="xylem"
    )
    course = plain_course(passages=(replace(CELLS, terms=(Term("ATP"),)), PLANTS), questions=(question,))
    found = [
        (each.objective[:7], [each.sentence[start:end] for start, end in each.answers])
        for each in pairs.course_pairs(course)
    ]
    assert found == [("Say wha", ["ATP"]), ("Say wha", []), ("Explain", []), ("Explain", ["Xylem"])]


def test_too_few_targets_are_explained():
    with pytest.raises(UserError, match="“Biology 101” has no target sentence"):
        pairs.course_pairs(without_objectives())
    with pytest.raises(UserError, match=r"at least 20 target sentences.*have 1, in 1"):
        pairs.split([pairs.Pair("a", "Goal", "One target", ((0, 3),))], [], seed=0)


def test_the_threshold_recovers_targets_that_argmax_misses():
    labelled = [(0.9, True), (0.4, True), (0.35, False), (0.3, True), (0.1, False), (0.05, False)]
    given = [pairs.Pair("a", "Goal", "Some words", ((5, 10),) * target) for _, target in labelled]
    spans = [Span("Some words", 5, 10, probability, probability > 0.5) for probability, _ in labelled]
    figures = answer_figures(given, spans, best_threshold(given, spans))
    assert figures["threshold"] == 0.3
    assert (figures["precision at the threshold"], figures["recall at the threshold"]) == (0.75, 1)
    assert (figures["precision by argmax"], figures["recall by argmax"]) == (1, pytest.approx(1 / 3))
