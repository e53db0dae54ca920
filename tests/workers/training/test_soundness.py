"""`qgplatform train soundness`, and the label files that it reads."""

import json
import re
from uuid import uuid4

import pytest

from qgplatform.cli import main
from questions.bank.api import labels, review
from questions.bank.models import Decision
from questions.core.errors import UserError
from questions.core.labelled import Labelled
from tests.factories import instructor_of, make_course, make_question
from tests.fakes.endpoint import completion, endpoint
from workers.evaluation.soundness import chosen_classifier, read_stems
from workers.evaluation.soundness_judge import judged
from workers.runtime.catalogue import Endpoint
from workers.runtime.models import Models
from workers.runtime.remote import RemoteModel
from workers.training.labels import read_labels

THINGS = "basalt granite marble slate quartz chalk clay flint shale gypsum mica pumice".split()  # noqa: SIM905
BOTH = [Labelled("Why, then?", True, "ice"), Labelled("Qué?", False, "ice")]


@pytest.fixture
def file(tmp_path):
    """The labels of an instructor who wants no definitions."""
    rows = [f"1,Why does {each} weather slowly?,{each}\n0,What is {each}?,{each}\n" for each in THINGS]
    (tmp_path / "mine.csv").write_text("label,question,topic\n" + "".join(rows))
    return str(tmp_path / "mine.csv")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'question,label,group\n"Why, then?",1,ice\nQué?,0,ice\n'),
        ("excel.CSV", "\ufeffQuestion; Label;Topic\r\nWhy, then?;TRUE;ice\r\nQué?;No;ice\r\n;;\r\n"),
        ("a.tsv", "stem\tlabel\tgroup\nWhy, then?\tsound\tice\nQué?\tnot sound\tice"),
        (
            "experts.csv",
            'topic,question,WouldYouUseIt_1,WouldYouUseIt_2\nice,"Why, then?",1,1\nice,Qué?,1,\n',
        ),
        ("study.csv", 'section,stem,outcome: sound\nice,"Why, then?",yes\nice,Tied?,tie\nice,Qué?,no\n'),
        (
            "a.jsonl",
            '{"stem": "Why, then?", "label": true, "group": "ice"}\n\n'
            '{"doc_id": "ice", "questions": [{"question": "Qué?", "label": 0}]}',
        ),
    ],
)
def test_each_shape_of_file_gives_the_same_labels(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_labels(tmp_path / name) == BOTH


def test_learningq_has_a_label_and_a_question_on_each_line(tmp_path):
    (tmp_path / "train").write_text("1\tWhy is ice blue?\n0 is there a quiz\n")
    assert read_labels(tmp_path / "train") == [
        Labelled("Why is ice blue?", True),
        Labelled("is there a quiz", False),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "question,label\nWhy?,1\nHow?,2\n", "line 3: the “label” is “2”"),
        ("a.csv", "text,label\nWhy?,1\n", "line 2: there is no “question”"),
        ("a.csv", "label,question\n1,Why, then?\n", "line 2: it has more cells"),
        ("a.csv", 'label,question\n1,"Why', "line 2: unexpected end"),
        ("a.csv", "question,label\n", "holds no labelled questions"),
        ("a.jsonl", '{"stem": "Why?", "label": 1}\n[1]', "line 2: this is not one JSON object"),
        ("a.xlsx", "PK\0\0", "not text"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=cause):
        read_labels(tmp_path / name)


def test_too_few_labels_are_refused_and_leave_nothing(tmp_path, capsys):
    (tmp_path / "few").write_text("1 Why?\n0 What?\n")
    assert (
        main(["train", "soundness", str(tmp_path / "few"), "--for-openai", "--out", str(tmp_path / "out")])
        == 2
    )
    assert "1 sound and 1 not sound, where at least 10 of each" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_training_learns_the_labels_and_the_setting_selects_the_result(file, tmp_path, capsys, monkeypatch):
    assert main(["train", "soundness", file, "--out", str(tmp_path / "out")]) == 0
    printed = capsys.readouterr().out
    assert float(re.search(r"unseen groups: kappa (\S+),", printed)[1]) > 0.8
    unseen = read_stems(["What is limestone?"], Models("").embedder)
    before = chosen_classifier().chances(unseen)
    monkeypatch.setenv(*re.search(r"set (\w+)=(.*)", printed).groups())
    assert chosen_classifier().chances(unseen) < min(0.5, before)


def test_the_fine_tuning_file_holds_what_the_judge_is_sent_and_must_reply(file, tmp_path):
    assert main(["train", "soundness", file, "--for-openai", "--out", str(tmp_path)]) == 0
    training, validation = (
        [json.loads(line)["messages"] for line in (tmp_path / f"{name}.jsonl").read_text().splitlines()]
        for name in ("training", "validation")
    )
    assert (len(training), len(validation)) == (20, 4)

    def recite(request):
        [reply] = (chat[-1]["content"] for chat in training if chat[:-1] == request["messages"])
        return completion(reply)

    with endpoint(recite) as url:
        verdicts = judged(
            ["Why does basalt weather slowly?", "What is basalt?"], RemoteModel("m", Endpoint(url, "", 1))
        )
    assert verdicts == pytest.approx([1, 0], abs=0.01)


@pytest.mark.django_db
def test_reviews_are_labels_unless_the_fault_was_not_in_the_stem(tmp_path, capsys):
    course = make_course()
    for stem, decisions, reason in (
        ("Kept?", [Decision.REJECT, Decision.APPROVE], ""),
        ("Vague?", [Decision.REJECT], "Unclear"),
        ("Wrong key?", [Decision.REJECT], "The answer is wrong"),
        ("Reopened?", [Decision.APPROVE, Decision.REOPEN], ""),
        ("Waiting?", [], ""),
    ):
        version = make_question(course, stem=stem).version_id
        for decision in decisions:
            review.decide(course, instructor_of(course), [version], decision, reason=reason)
    assert list(labels.reviewed(course)) == [
        Labelled("Kept?", True, "cells"),
        Labelled("Vague?", False, "cells"),
    ]
    for course_id, cause in ((course.pk, "1 sound and 1 not sound"), (uuid4(), "There is no course")):
        assert (
            main(["train", "soundness", "--reviews", str(course_id), "--for-openai", "--out", str(tmp_path)])
            == 2
        )
        assert cause in capsys.readouterr().err
