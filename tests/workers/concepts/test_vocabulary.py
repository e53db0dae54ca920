import pytest

from questions.core.course import Concept, Passage
from questions.core.question import Source
from questions.core.words import roots
from workers.concepts.names import is_plural, is_proper
from workers.concepts.sentences import excerpt, paragraphs, sentences
from workers.concepts.vocabulary import Vocabulary

TEXT = (
    "Fox founded a sect called the Society of Friends. In time Penn joined the Society of Friends. "
    "Many read Penn's tracts on quietism, deism, and pietism."
)


def vocabulary():
    return Vocabulary(
        [Passage("s", ("Sects",), TEXT)], [Concept(name, 0.5) for name in ("quietism", "deism", "pietism")]
    )


def test_a_name_is_taken_whole_and_without_its_possessive():
    first, _, last = sentences(TEXT)
    assert vocabulary().in_full("Society", first) == "Society of Friends"
    assert [last.text[each.start : each.end] for each in vocabulary().mentions(last)][:2] == [
        "Penn",
        "quietism",
    ]


def test_names_in_one_list_know_one_another():
    assert vocabulary().name("deism").listed_with == {roots("quietism"), roots("pietism")}


def test_an_excerpt_is_the_quote_with_its_heading_and_neighbours():
    passage = "## Tides\n\nThe ebb came in so slowly. The **moon** pulls. It lifts the sea. Ships wait. Go."
    assert (
        excerpt(Source((), passage, "It lifts the sea."))
        == "Tides\nThe moon pulls. It lifts the sea. Ships wait."
    )
    assert excerpt(Source((), "All *of* it.")) == "All of it."


def test_paragraphs_stand_in_the_passage_and_never_span_a_heading_or_code():
    long = " ".join(["Waves carry energy but hardly any water over the open sea."] * 12)
    passage = "Tides rise twice a day.\n\n- The moon pulls.\n\n```\nx = 1\n```\n\nThen they fall."
    first, second, *rest = paragraphs(f"{passage}\n\n## Waves\n\n{long}")
    assert (first, second) == ("Tides rise twice a day.\n\n- The moon pulls.", "Then they fall.")
    assert " ".join(rest) == long
    assert len(rest) == 2


def test_a_name_never_runs_into_a_bracket():
    text = "Pressure (P) rises with depth."
    known = Vocabulary([Passage("s", (), text)], [Concept("pressure (P)", 0.5), Concept("pressure", 0.5)])
    assert [text[each.start : each.end] for each in known.mentions(sentences(text)[0])] == ["Pressure"]


def words_of(text, *names):
    return Vocabulary([Passage("s", ("Metals",), text)], [Concept(name, 0.5) for name in names])


def test_a_name_takes_the_number_wanted_only_if_the_course_ever_writes_it_so():
    known = words_of("Steel is an alloy. Most alloys resist acids. We alloyed it.", "alloy", "acids")
    assert known.as_written("Alloys", plural=False) == "alloy"
    assert known.as_written("alloy", plural=True) == "alloys"
    assert known.as_written("acids", plural=False) == "acids"


def test_a_name_keeps_a_last_word_that_looks_like_an_adjective():
    text = "They form a pore called the membrane attack complex."
    assert words_of(text).in_full("membrane attack", sentences(text)[0]) == "membrane attack complex"


def test_a_remark_has_the_name_as_its_subject_and_stands_alone():
    text = "We like bronze for all sorts of reasons. Bronze is also seen in the figure here. "
    remark = "Bronze replaced stone in tools and in weapons."
    assert words_of(text + remark, "bronze").name("bronze").remark == remark


@pytest.mark.parametrize(
    ("name", "plural", "proper"),
    [
        ("laws of motion", True, False),
        ("bacteria", True, False),
        ("analysis", False, False),
        ("statistics", False, False),
        ("Sons of Liberty", True, True),
        ("Golgi apparatus", False, False),
        ("RAM", False, False),
    ],
)
def test_a_names_number_and_whether_it_is_proper(name, plural, proper):
    assert (is_plural(name), is_proper(name)) == (plural, proper)
