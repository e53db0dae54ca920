import json
from zipfile import is_zipfile

import pytest

from qgplatform.cli import main

OPTIONS = [{"text": "Yes", "correct": True}, {"text": "No"}]


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(lines, *arguments):
        (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
        monkeypatch.setattr("sys.argv", ["qgplatform", "export", "q.jsonl", *arguments])
        return main(), capsys.readouterr().err, sorted(path.name for path in tmp_path.iterdir())

    return run


def test_it_writes_the_file_and_says_what_was_left_out(export):
    lines = [{"stem": "Is it?", "options": OPTIONS}, {"stem": "A _____."}]
    status, said, _ = export(lines, "--to", "qti", "--out", "quiz.zip")
    assert (status, is_zipfile("quiz.zip")) == (0, True)
    assert (
        said
        == "Wrote 1 of 2 questions to quiz.zip.\nLeft out because the blank has no answer (question 2).\n"
    )


@pytest.mark.parametrize(("out", "written"), [("t.csv", ["t-2.csv", "t.csv"]), ("t.zip", ["t.zip"])])
def test_torus_parts_go_side_by_side_or_in_a_zip(export, out, written):
    lines = [{"stem": f"Is it {number}?", "options": OPTIONS} for number in range(201)]
    assert export(lines, "--to", "torus", "--out", out)[2] == ["q.jsonl", *written]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "q.jsonl"], "also an input"),
        (["--out", "o.zip", "--course", "."], "inside the package"),
        (["--out", "o.zip", "--course", "gone"], "gone does not exist"),
    ],
)
def test_a_failure_is_one_sentence_and_writes_nothing(export, arguments, cause):
    status, said, files = export([{"stem": "Why?"}], "--to", "oli", *arguments)
    assert (status, files, said.count("\n")) == (2, ["q.jsonl"], 1)
    assert cause in said
