import json

import pytest

from questions.core.errors import UserError
from questions.core.question import Kind, Option, Question, Scores, Source
from questions.formats.jsonl import read_lines, to_fields, write_lines
from questions.formats.output import replacing

QUESTION = Question(
    id="q1",
    kind=Kind.CHOICE,
    stem="Café\u2028or tea?",
    options=(Option("Tea", correct=True, feedback="Yes"), Option("Café")),
    source=Source(path=("Unit", "Topic"), quote="tea"),
    scores=Scores(quality=0.5),
)


def test_questions_come_back_as_written(tmp_path):
    with replacing(tmp_path / "q.jsonl") as file:
        write_lines(file, [to_fields(QUESTION)])
    (line,) = read_lines(tmp_path / "q.jsonl")
    assert line.question == QUESTION
    assert line.fields["scores"]["soundness"] is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stem_is_enough_and_unknown_keys_are_kept(tmp_path, encoding):
    rows = [{"rater": 3, "stem": "Why é?", "answer": None}, {"stem": "A _____ purrs.", "id": 7}]
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    (tmp_path / "q.jsonl").write_bytes(text.encode(encoding))
    lines = read_lines(tmp_path / "q.jsonl")
    assert [line.fields for line in lines] == rows
    assert [line.question.kind for line in lines] == [Kind.OPEN, Kind.CLOZE]
    assert lines[1].question.id == "7"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b'{"stem": "cut', "not one JSON object"),
        (b'["stem"]', "must be one JSON object"),
        (b'{"answer": "x"}', 'no "stem"'),
        (b'{"stem": "x", "kind": "essay"}', '"kind" is not valid'),
        (b'{"stem": "x", "options": [{"correct": true}]}', '"options.0.text" is not valid'),
        (b'{"stem": "caf\xe9"}', "not UTF-8"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(tmp_path, row, cause):
    (tmp_path / "q.jsonl").write_bytes(b'{"stem": "Fine?"}\n' + row)
    with pytest.raises(UserError, match=f"q.jsonl, line 2: .*{cause}"):
        read_lines(tmp_path / "q.jsonl")


def test_a_failure_leaves_the_old_output_and_nothing_else(tmp_path):
    out = tmp_path / "q.jsonl"
    out.write_text("old")
    with pytest.raises(KeyError), replacing(out) as file:
        write_lines(file, ({"stem": "New?", "n": {0: 0}[number]} for number in range(2)))
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


@pytest.mark.parametrize("name", ["missing/q.jsonl", "."])
def test_a_path_that_cannot_be_written_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(UserError, match="cannot be written"), replacing(tmp_path / name):
        pytest.fail("The work began.")
