"""`generate` and `score`, with a small real model."""

import json

import pytest

from qgplatform.cli import main
from qgplatform.commands import generate
from tests.factories import plain_course
from tests.fakes.papers import biology_models

SAMPLE = "questions/courses/sample"


@pytest.fixture(autouse=True)
def _small_model(monkeypatch):
    monkeypatch.setenv("QG_MODEL", "HuggingFaceTB/SmolLM2-360M-Instruct")


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_score_keeps_order_and_unknown_keys_and_prefers_the_right_key(tmp_path):
    stem = "What are atoms of the same element with different numbers of neutrons called?"
    lines = [
        {
            "stem": stem,
            "options": [{"text": text, "correct": text == key} for text in ("Isotopes", "Mixtures")],
        }
        for key in ("Isotopes", "Mixtures")
    ]
    lines.append({"stem": "Why does ice float?", "mine": [1], "scores": {"theirs": 3}})
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert (
        main(["score", str(tmp_path / "in.jsonl"), "--out", str(tmp_path / "out.jsonl"), "--course", SAMPLE])
        == 0
    )
    right, wrong, bare = read(tmp_path / "out.jsonl")
    assert right["scores"]["key"] > wrong["scores"]["key"]
    assert right["scores"]["information"] > 0
    assert bare["scores"]["soundness"] > 0.5
    assert (bare["mine"], bare["scores"]["theirs"], bare["scores"]["key"]) == ([1], 3, None)


def test_generate_writes_the_number_asked_for_best_first(tmp_path, capsys):
    out = tmp_path / "out.jsonl"
    assert main(["generate", SAMPLE, "--out", str(out), "--count", "2", "--kinds", "cloze"]) == 0
    first, second = read(out)
    assert first["scores"]["quality"] >= second["scores"]["quality"]
    assert all(each["source"]["quote"] in each["source"]["passage"] for each in (first, second))
    assert first["kind"] == "cloze"
    assert "which a higher --count may reach" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["missing.zip"], "missing.zip"), ([SAMPLE, "--only", "Baroque"], "“Baroque”")]
)
def test_bad_input_is_one_sentence_and_leaves_no_file(tmp_path, capsys, arguments, cause):
    assert main(["generate", *arguments, "--out", str(tmp_path / "out.jsonl")]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_quadl_names_its_stand_ins_and_writes_every_sentences_prediction(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(generate, "read_course", lambda path: plain_course())
    monkeypatch.setattr(generate, "Models", lambda name: biology_models())
    files = ["--out", str(tmp_path / "out.jsonl"), "--predictions", str(tmp_path / "all.jsonl")]
    assert main(["generate", SAMPLE, "--method", "t5", *files]) == 2
    assert main(["generate", SAMPLE, "--method", "quadl", "--paper-mode", *files]) == 0
    [question] = read(tmp_path / "out.jsonl")
    assert (question["method"], question["answer"]) == ("quadl", "Mitochondria")
    assert sorted(each["end"] for each in read(tmp_path / "all.jsonl")) == [0, 0, 0, 12]
    assert "Written by deepset/tinyroberta-squad2 (stand-in) + " in capsys.readouterr().err
