from dataclasses import replace

import pytest

from questions.bank.api import information, queue, storing
from questions.core.concepts import Extraction
from questions.core.course import Concept
from questions.core.errors import UserError
from questions.core.question import Scores
from questions.courses.api import concepts, imports
from tests.factories import CELLS, make_course, make_question, plain_course

pytestmark = pytest.mark.django_db

FOUND = Extraction(
    "first",
    (
        Concept("mitochondria", 0.9, ("cells",), "cells"),
        Concept("ATP", 0.8, ("cells",), "cells"),
        Concept("things", 0.2),
    ),
)


@pytest.fixture
def course():
    course = make_course()
    concepts.store(course, FOUND)
    return course


def names(course):
    return {each.text: each.aliases for each in concepts.current(course)}


def test_an_extraction_replaces_the_last_and_reads_back_whole(course):
    later = Extraction("second", (Concept("xylem", 0.4, ("plants", "cells"), "biology"),))
    concepts.store(course, later)
    assert concepts.extracted(course) == later


def test_edits_outlive_a_new_import_and_extraction(course):
    concepts.remove(course, ["Thing"])
    concepts.add(course, "  Krebs \n cycle ")
    concepts.merge(course, ["ATP"], into="adenosine triphosphate")
    assert concepts.current(course)[1] == Concept("Krebs cycle", 1.0)
    passage = replace(CELLS, text="The Krebs cycle makes ATP.")
    imports.store_import(course, plain_course(passages=(passage,)), replace=True)
    concepts.store(course, Extraction("second", (Concept("thing", 0.5), Concept("ATPs", 0.4))))
    assert concepts.current(course) == (
        Concept("adenosine triphosphate", 1.0, ("cells",), "cells", ("ATP",)),
        Concept("Krebs cycle", 1.0, ("cells",), "cells"),
    )


def test_merging_keeps_the_strongest_name_and_the_aliases_of_each(course):
    concepts.merge(course, ["things", "ATP"])
    assert names(course) == {"ATP": ("things",), "mitochondria": ()}
    concepts.merge(course, ["ATP", "mitochondria"], into="things")
    assert names(course) == {"things": ("ATP", "mitochondria")}


def test_adding_a_name_separates_or_restores_it(course):
    concepts.merge(course, ["things", "ATP", "mitochondria"])
    concepts.add(course, "ATP")
    assert names(course) == {"ATP": (), "mitochondria": ("things",)}
    concepts.remove(course, ["mitochondria"])
    assert (names(course), concepts.removed(course)) == ({"ATP": ()}, ["mitochondria", "things"])
    concepts.add(course, "things")
    assert (names(course), concepts.removed(course)) == ({"ATP": (), "things": ()}, ["mitochondria"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda course: concepts.add(course, " ?! "), "Write the concept’s name"),
        (lambda course: concepts.add(course, "long " * 30), "at most 100 characters"),
        (lambda course: concepts.remove(course, []), "Choose the concepts"),
        (lambda course: concepts.remove(course, ["ATP", "xylem"]), "“xylem” is not one"),
        (lambda course: concepts.merge(course, ["ATP", "atp"]), "at least two"),
        (lambda course: concepts.merge(course, ["ATP", "things"], into="?"), "Write the concept’s name"),
    ],
)
def test_a_bad_change_is_refused_whole(course, change, cause):
    with pytest.raises(UserError, match=cause):
        change(course)
    assert concepts.current(course) == FOUND.concepts


def test_information_scores_follow_each_change_and_leave_unchecked_questions_waiting(course):
    stem = "Which things make ATP?"
    checked = make_question(course, stem=stem, scores=Scores(quality=0.7))
    waiting = make_question(course, stem=stem, scores=Scores())
    elsewhere = make_question(other := make_course(), stem=stem)

    def after(change, *arguments, **keywords):
        with information.changing_concepts(course):
            change(course, *arguments, **keywords)
        return queue.entry_for(course, checked.id).question.scores

    assert after(concepts.add, "make") == Scores(quality=0.7, information=3 / 4)
    assert after(concepts.remove, ["things", "make"]).information == 1 / 4
    assert after(concepts.merge, ["ATP"], into="ATP thing").information == 2 / 4
    assert after(concepts.remove, ["ATP thing", "mitochondria"]) == Scores(quality=0.7)
    assert list(storing.unscored(course)) == [waiting.version_id]
    assert queue.entry_for(other, elsewhere.id).question.scores == elsewhere.question.scores
