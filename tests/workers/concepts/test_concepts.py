import pytest

from questions.core.course import Passage
from workers.concepts.definitions import DEFINING, definitions
from workers.concepts.phrases import noun_phrases
from workers.concepts.sentences import sentences


def test_candidates_are_adjectives_and_nouns_ending_in_a_noun():
    text = "Around 45 large **decision trees** are `pruned nodes` in feature engineering, which is useful."
    assert list(noun_phrases(text)) == ["large decision trees", "feature engineering"]


def test_sentences_are_exact_quotes_of_prose():
    passage = (
        "## Heading\n\n**Boosting.** Trees are built in turn. It needs \\(a. B\\) to hold.\n\n"
        "```\nx = 1. Y\n```\n\n| a | b |\n\n- Dr. Ray wrote a list item."
    )
    found = sentences(passage)
    assert [each.text for each in found] == [
        "Boosting. Trees are built in turn.",
        "It needs \\(a. B\\) to hold.",
        "Dr. Ray wrote a list item.",
    ]
    assert found[1].with_context == "**Boosting.** Trees are built in turn. It needs \\(a. B\\) to hold."
    assert all(each.quote in passage for each in found)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Diffusion is the movement of molecules down a gradient.", ["diffusion"]),
        ("The pale crescent at the base is called the *lunula*.", ["lunula"]),
        ("- **Stamp Act**: a tax on printed paper in the colonies.", ["Stamp Act"]),
        ("La **ósmosis** es el paso del agua por una membrana.", ["ósmosis"]),
        ("**Note**: this will come up again in the final week.", []),
        ("The result is **not** what most people would expect.", []),
    ],
)
def test_defined_terms(text, terms):
    assert [each.term for each in definitions(Passage("s", (), text)) if each.strength >= DEFINING] == terms
