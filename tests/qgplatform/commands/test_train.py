"""`train`, on tiny networks and a language of a few words."""

import json
from dataclasses import replace
from itertools import product

import pytest
from safetensors.torch import load_file

from qgplatform.cli import main
from questions.core.course import Term
from tests.factories import CELLS, plain_course
from tests.fakes.papers import Finder, save_tiny
from workers.runtime.catalogue import CONVERTER
from workers.runtime.papers.models import PaperModels
from workers.runtime.papers.roles import Headed, Marked
from workers.training import answers, asking, loop

PEOPLE, THINGS = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo"), ("figs", "jam", "kale", "oats", "rice", "tea")


@pytest.fixture
def squad(tmp_path, monkeypatch):
    monkeypatch.setattr(asking, "load_reader", lambda: Finder({}))
    monkeypatch.setattr(loop, "SAVING_SHARE", 0.3)
    articles = [
        {
            "title": "Shops",
            "paragraphs": [
                {
                    "context": f"{person} sells {thing}.",
                    "qas": [
                        {"question": f"Who sells {thing}?", "answers": [{"text": person, "answer_start": 0}]}
                    ],
                }
            ],
        }
        for person, thing in product(PEOPLE, THINGS)
    ]
    for name, part in (("train", articles[1:]), ("test", articles[:1])):
        (tmp_path / f"{name}.json").write_text(json.dumps({"data": part}))
    return [tmp_path / "train.json", "--test", tmp_path / "test.json"]


def train(model, *arguments, out):
    return main(["train", model, *map(str, arguments), "--out", str(out)])


def record(folder):
    return json.loads((folder / "training.json").read_text())


def test_qgnet_learns_and_a_setting_selects_it(squad, tmp_path, monkeypatch, capsys):
    out = tmp_path / "ours"
    options = ["--width", 16, "--epochs", 12, "--batch-size", 9, "--learning-rate", 0.03]
    assert train("qgnet", *squad, *options, out=out) == 0
    assert record(out)["before"]["BLEU-4"] < 50 < record(out)["after"]["BLEU-4"]
    assert f"To use it, set QG_CONVERTER_MODEL={out}" in capsys.readouterr().out
    monkeypatch.setenv("QG_CONVERTER_MODEL", str(out))
    sentences = [Marked("Ann sells figs.", 0, 3), Marked("Di sells tea.", 0, 2)]
    assert PaperModels().converter.convert(sentences) == ["Who sells figs?", "Who sells tea?"]
    assert PaperModels().credit(CONVERTER)[0] == "ours"


def test_t5_learns_to_ask_and_a_setting_selects_it(squad, tmp_path, monkeypatch):
    base = save_tiny("t5", tmp_path / "base", " ".join([*PEOPLE, *THINGS, "Who sells?"]))
    options = ["--base", base, "--epochs", 8, "--batch-size", 9, "--learning-rate", 0.02]
    assert train("t5", *squad, *options, out=tmp_path / "ours") == 0
    monkeypatch.setenv("QG_T5_MODEL", str(tmp_path / "ours"))
    [stem] = PaperModels().topic_asker.ask([Headed("Shops", "Ann sells figs.")])
    assert stem.startswith("Who sells")


def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one(squad, tmp_path, monkeypatch, capsys):
    arguments = ["qgnet", *squad, "--width", 4, "--epochs", 2, "--batch-size", 12]
    assert train(*arguments, out=tmp_path / "whole") == 0
    collate, batches = asking._collate_qgnet, []

    def interrupt_the_sixth(batch):
        batches.append(batch)
        if len(batches) == 6:
            raise KeyboardInterrupt
        return collate(batch)

    monkeypatch.setattr(asking, "_collate_qgnet", interrupt_the_sixth)
    assert train(*arguments, out=tmp_path / "broken") == 130
    assert train(*arguments, "--seed", 1, out=tmp_path / "broken") == 2
    assert "unfinished run with other data or options" in capsys.readouterr().err
    assert train(*arguments, out=tmp_path / "broken") == 0
    assert len(batches) < 12
    whole, resumed = (load_file(tmp_path / name / "model.safetensors") for name in ("whole", "broken"))
    assert all(whole[name].equal(resumed[name]) for name in whole)
    assert not (tmp_path / "broken" / "unfinished").exists()


def test_a_folder_that_holds_files_is_left_alone(squad, tmp_path, capsys):
    assert train("qgnet", *squad, out=tmp_path) == 2
    assert "already holds files" in capsys.readouterr().err


def test_word_vectors_are_read_and_must_have_the_right_width(squad, tmp_path, capsys):
    (tmp_path / "vectors.txt").write_text("sells 9 9\n. . . 1 1\n")
    arguments = ["qgnet", *squad, "--vectors", tmp_path / "vectors.txt", "--epochs", 1, "--width"]
    assert train(*arguments, 3, out=tmp_path / "ours") == 2
    assert "a word and 3 numbers on each line" in capsys.readouterr().err
    assert train(*arguments, 2, out=tmp_path / "ours") == 0
    assert (load_file(tmp_path / "ours" / "model.safetensors")["words.weight"] > 8).sum() == 2


def test_the_answer_predictor_learns_targets_and_keeps_its_threshold(tmp_path, monkeypatch):
    def read_course(path):
        passages = (
            replace(
                CELLS,
                section=person,
                text=f"{person} calls this food {thing}. {person} sat down for a bit.",
                terms=(Term(thing),),
            )
            for person, thing in product(PEOPLE[:1] if path.name == "test" else PEOPLE[1:], THINGS)
        )
        return plain_course(passages=tuple(passages))

    monkeypatch.setattr(answers, "read_course", read_course)
    base = save_tiny("bert", tmp_path / "base", " ".join([*PEOPLE, *THINGS, "calls this food sat down"]))
    options = ["--test", "test", "--base", base, "--epochs", 6, "--learning-rate", 0.01]
    assert train("answers", "course", *options, out=tmp_path / "ours") == 0
    after = record(tmp_path / "ours")["after"]
    assert (after["F1 by argmax"], after["right span in a target"]) == (1, 1)
    monkeypatch.setenv("QG_ANSWER_MODEL", str(tmp_path / "ours"))
    predictor = PaperModels().answer_predictor
    assert predictor.threshold == after["threshold"]
    assert predictor.find([("Say what each organelle does.", "Ann calls this food jam.")])[0].answer == "jam"
