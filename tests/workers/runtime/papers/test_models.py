import pytest
import torch

from questions.core.errors import UserError
from tests.fakes.papers import save_tiny
from workers.runtime.catalogue import CONVERTER
from workers.runtime.papers.models import PaperModels
from workers.runtime.papers.qgnet_words import END, UNKNOWN, Vocabulary
from workers.runtime.papers.roles import Marked
from workers.runtime.papers.spans import SpanModel, without_stray_bracket

SENTENCE = "The process by which plants turn light into sugar is called photosynthesis."


def test_the_stand_ins_find_a_key_term_and_ask_for_it():
    models, objective = PaperModels(), "Describe how plants make their food."
    filler = "We will come back to all of this a little later."
    target, other = models.answer_predictor.find([(objective, SENTENCE), (objective, filler)])
    assert target.answer == "photosynthesis"
    assert other.probability < models.answer_predictor.threshold < target.probability
    [stem] = models.converter.convert([target])
    [read] = models.reader.find([(stem, SENTENCE)])
    assert stem.endswith("?")
    assert read.agrees_with("photosynthesis")


def test_a_setting_that_names_no_trained_folder_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv(CONVERTER.setting, str(tmp_path))
    (tmp_path / "training.json").write_text('{"model": "answers"}')
    with pytest.raises(
        UserError, match="QG_CONVERTER_MODEL must name a folder that `qgplatform train t5-conv"
    ):
        PaperModels().credit(CONVERTER)


def test_no_span_cuts_a_word_or_a_formula_or_lies_in_the_cue(tmp_path):
    text = r"k-means, \(a + b\) works"
    model = SpanModel(save_tiny("bert", tmp_path, text), torch.float32)
    encoded = model.encode("means works", text)
    null, *spans = encoded.allowed(len(encoded.inputs["input_ids"])).nonzero().tolist()
    assert null == [0, 0]
    assert {text[encoded.starts[first] : encoded.ends[last]] for first, last in spans} == {
        *("k-means", r"\(a + b\)", "works"),
        *(r"k-means, \(a + b\)", r"\(a + b\) works", text),
    }
    [nothing] = model.find([("means", "...")])
    assert (nothing.answer, nothing.beats_none) == ("", False)


def test_qgnet_reads_tags_and_copies_words_that_it_cannot_write_with_their_case():
    vocabulary = Vocabulary.of([], ["when did the war end?"] * 3)
    source = vocabulary.tagged(Marked("The war in Peru ended in 1883.", 25, 29))
    assert [(case, entity, marked) for case, _, entity, marked in source.tags[3:7]] == [
        (1, 1, 0),
        (0, 0, 0),
        (0, 0, 0),
        (0, 3, 1),
    ]
    *outputs, last = vocabulary.outputs("When did the war in Peru end?", source)
    assert (vocabulary.text(outputs, source), last) == ("When did the war in Peru end?", END)
    assert vocabulary.outputs("Chile", source) == [UNKNOWN, END]


@pytest.mark.parametrize(
    ("span", "answer"),
    [
        ("SDLC), the life cycle", "SDLC"),
        ("long-term memory (LTM", "long-term memory"),
        ("long-term memory (LTM)", "long-term memory (LTM)"),
        (r"the interval \([0, 1)\)", r"the interval \([0, 1)\)"),
    ],
)
def test_an_answer_ends_before_a_stray_bracket(span, answer):
    assert without_stray_bracket(span) == answer
