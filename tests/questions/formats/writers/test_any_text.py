"""Any text survives each writer as text."""

import csv
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from questions.core.question import Kind, Option, Question
from questions.formats.labels import exported_id, labelled_id, question_label
from tests.questions.formats.writers.samples import exported, unzipped

AWKWARD = [
    *('"', "'", "<", "&", "]]>", "<![CDATA[", "&amp;", "<b>x</b>", "<!--", "🧬", "שלום", "مرحبا", ",", ";"),
    *(r"\(\sigma^2 < 1\)", "costs $5 or $10", "_____", "__init__", "2*3*4", "=1+1", "{x}", "%s", "0", "a|b"),
]
WORDS = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=5)
TEXTS = st.lists(st.sampled_from(AWKWARD) | WORDS, min_size=1, max_size=8).map(" ".join)


def shown(html):
    """The words that a browser shows, with Canvas's equation images as their LaTeX."""
    root = etree.HTML(f"<div>{html}</div>")
    for image in root.iter("img"):
        image.text = rf"\({image.get('data-equation-content')}\)"
    return "".join(root.itertext())


def from_qti(data):
    root = etree.fromstring(list(unzipped(data).values())[1])
    return [shown(m.text) if m.get("texttype") == "text/html" else m.text for m in root.iter("{*}mattext")]


def from_oli(data):
    (root,) = map(etree.fromstring, unzipped(data).values())
    return ["".join(part.itertext()) for part in root.iter("body", "choice", "feedback")]


def from_moodle(data):
    return list(map(shown, etree.fromstring(data).xpath("//*[@format='html']/text/text()")))


def cells(data):
    return list(csv.reader(StringIO(data.decode("utf-8-sig"), newline="")))[1]


READERS = {
    "qti": from_qti,
    "oli": from_oli,
    "moodle": from_moodle,
    "torus": lambda data: [cell.removeprefix("\u2060") for cell in cells(data)],
    "csv": lambda data: [cell[1:] if cell.startswith("'=") else cell for cell in cells(data)],
}


@pytest.mark.parametrize("target", READERS)
@settings(max_examples=60, deadline=None)
@given(stem=TEXTS, option=TEXTS, feedback=TEXTS)
def test_text_survives(target, stem, option, feedback):
    question = Question("q", Kind.CHOICE, stem, options=(Option(option, True, feedback), Option("other")))
    assert {stem, option, feedback} <= set(READERS[target](exported(target, [question])[0]))


@pytest.mark.parametrize("target", READERS)
@settings(max_examples=25, deadline=None)
@given(text=st.text(st.sampled_from("\0\x0b\r\n\ufffe*`|->#[]()\\ a1_"), max_size=30).map("{}a".format))
def test_no_text_breaks_a_writer(target, text):
    questions = [
        Question("1", Kind.CHOICE, text, options=(Option(text, True, text), Option("other"))),
        Question("2", Kind.MATCHING, text, pairs=((text, text), ("term", "meaning"))),
        Question("3", Kind.CLOZE, f"{text} _____", text, explanation=text),
    ]
    assert exported(target, questions)[1].written >= (1 if target == "torus" else 3)


@given(st.text(min_size=1))
def test_any_id_comes_back_from_its_label_and_its_exported_id(id):
    assert labelled_id(question_label(id)) == labelled_id(exported_id(id)) == id
