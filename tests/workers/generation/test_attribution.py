from questions.core.course import Objective, Passage
from workers.generation.attribution import Attribution

OBJECTIVES = [
    Objective("kinds", "Describe the three kinds of rock"),
    Objective("wear", "Explain how weathering breaks rock"),
    Objective("frost", "Describe weathering by frost"),
]


def served(quote, heading=""):
    return Attribution(Passage("s", ("Geology",), f"{heading}\n\n{quote}"), OBJECTIVES).of(quote)


def test_a_word_that_only_one_objective_has_outweighs_a_shared_one():
    assert served("Frost splits rock.") == ["frost"]


def test_the_heading_decides_where_the_quote_does_not():
    assert served("Roots can do it too.", "## How weathering breaks things")[0] == "wear"


def test_a_quote_may_serve_either_of_two_that_it_fits():
    assert set(served("Frost breaks stone by weathering.")) == {"wear", "frost"}


def test_a_passage_with_no_objectives_serves_none():
    assert Attribution(Passage("s", (), "Frost."), []).of("Frost.") == []
