from dataclasses import replace

import pytest

from questions.core.course import Passage
from questions.core.order import Order
from questions.core.question import BLANK, Kind, Level
from tests.fakes.models import ScriptedWriter, fake_models
from workers import pipeline
from workers.generation.cloze import accepted_variants
from workers.generation.options import in_one_style
from workers.generation.work import Assignment, Form, Sibling, Target

DEFINITION = "**Osmosis** is the movement of water across a membrane from a weak solution."
REASON = "Cells swell in pure water because water flows toward the dissolved salts."
PASSAGE = Passage("cells", ("Biology", "Cells"), f"{DEFINITION} {REASON}")
EXOCYTOSIS = Sibling("exocytosis", "Exocytosis releases the contents of a vesicle.")
FILTRATION = Sibling("filtration", "Filtration forces fluid through small pores.")
TERM = Target(
    Form.TERM, DEFINITION, "osmosis", objective="transport", siblings=(EXOCYTOSIS, Sibling("filtration"))
)
STEM = "What is the movement of water across a membrane from a weak solution called?"
WHY = "Why do cells swell in pure water?"
BECAUSE = "Water flows toward the dissolved salts."
MEANING = "the movement of water across a membrane"
REPLIES = {
    "Ask for": f"process\n{STEM}",
    "Right: osmosis": "endocytosis | water diffusion | reverse osmosis | textbook | filtration",
    "Question: Why": f"do cells swell in pure water? Answer: {BECAUSE}",
    "words: osmosis": MEANING,
    "words: exocytosis": "the release of a vesicle's contents",
    "words: filtration": "the forcing of fluid through small pores",
    r"\? Answer:$": "Osmosis",
}
RIGHT = ("osmosis", "water diffusion", BECAUSE, f"{MEANING}.")


def write(target, change=(), right=RIGHT, known=(), passage=PASSAGE, faults=(), language="en", **order):
    replies = dict(change) | REPLIES | dict(change)
    writer = ScriptedWriter(replies, right, {"^Textbook:": "Poor", **dict(faults)})
    [outcome] = pipeline.write(
        [Assignment(passage, 1, (target,), language)], Order(1, **order), (), known, fake_models(writer)
    )
    return outcome


def options(outcome):
    [question] = outcome.kept
    return {option.text: option.correct for option in question.options}


def test_no_option_is_a_second_right_answer_a_kind_of_the_key_or_of_another_sort():
    assert options(write(TERM)) == {
        "Osmosis": True,
        "Endocytosis": False,
        "Exocytosis": False,
        "Filtration": False,
    }


def test_a_parent_of_the_key_is_no_option_even_if_it_looks_wrong():
    assert "Endocytosis" not in options(write(TERM, faults={"^Osmosis and Endocytosis": "Nested"}))


def test_an_option_that_the_judge_passes_but_the_model_calls_right_is_left_out():
    assert "Endocytosis" not in options(write(TERM, faults={"^Proposed answer: endocytosis": "right"}))


def test_no_two_wrong_options_mean_the_same():
    faults = {"^(Endocytosis and Exocytosis|Exocytosis and Endocytosis)": "Same"}
    assert set(options(write(TERM, faults=faults))) == {"Osmosis", "Exocytosis", "Filtration"}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("institutional review board (IRB)", "Institutional review board"),
        ("iron (II) oxide", "Iron (II) oxide"),
    ],
)
def test_an_option_loses_its_initials_and_nothing_else(text, shown):
    assert in_one_style([text]) == [shown]


def test_a_question_has_three_options_sooner_than_a_weak_fourth():
    outcome = write(TERM, {"Right: osmosis": "textbook"})
    assert options(outcome) == {"Osmosis": True, "Exocytosis": False, "Filtration": False}


def test_a_question_carries_its_source_scores_and_recipe():
    [question] = write(TERM, seed=7).kept
    assert (question.stem, question.answer, question.level) == (STEM, "Osmosis", Level.REMEMBER)
    assert (question.source.quote, question.source.section, question.objective) == (
        DEFINITION,
        "cells",
        "transport",
    )
    assert question.explanation == DEFINITION.replace("*", "")
    assert question.scores.key > 0.9
    assert (question.method, question.recipe.model, question.recipe.seed) == ("grounded", "scripted", 7)


def feedback(outcome):
    return {option.text: option.feedback for option in outcome.kept[0].options}


def test_a_wrong_terms_feedback_is_the_authors_definition_or_else_remark():
    remark = Sibling("filtration", remark="Filtration takes place in the kidneys.")
    given = feedback(write(replace(TERM, siblings=(EXOCYTOSIS, remark)), {"Term: ": "Not this one."}))
    assert (given["Exocytosis"], given["Filtration"]) == (EXOCYTOSIS.definition, remark.remark)
    assert given["Osmosis"] == DEFINITION.replace("*", "")


@pytest.mark.parametrize(
    ("term", "recalled", "is_used"),
    [("endocytosis", "Endocytosis", True), ("endocytosis", "Diffusion", False), ("Golgi", "Golgi", False)],
)
def test_the_models_own_entry_is_used_only_if_it_leads_back_to_a_term_that_is_no_name(
    term, recalled, is_used
):
    entry = f"{term.title()} takes matter into a cell."
    given = feedback(write(TERM, {"Right: osmosis": term, f"Term: {term}": entry, "_ takes": recalled}))
    assert given[term.title()] == (entry if is_used else given["Osmosis"])


def test_a_sentence_that_does_not_say_what_a_term_is_is_not_its_feedback():
    given = feedback(write(TERM, faults={"^Verdict.*Term: Exocytosis": "Remark"}))
    assert given["Exocytosis"] == given["Osmosis"]


def test_the_keys_place_follows_the_seed():
    places = [list(options(write(TERM, seed=seed)).values()).index(True) for seed in range(16)]
    assert set(places) == {0, 1, 2, 3}
    assert write(TERM, seed=3) == write(TERM, seed=3)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"Ask for": "What is osmosis called?"}, "gave their own answer away"),
        ({"Ask for": "What does the figure show?"}, "could not be understood away from the page"),
        ({"Ask for": "In cells, when does water move?"}, "asked for something other than their answer"),
        ({"Ask for": ""}, "came out empty or too long"),
        ({r"\? Answer:$": "A weak solution"}, "had a key that was not clearly the one right answer"),
    ],
)
def test_a_faulty_draft_is_dropped_with_its_reason(change, reason):
    outcome = write(TERM, change)
    assert (outcome.kept, outcome.dropped) == ((), (reason,))


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ({"^That is.*Osmosis is": "Example"}, "were about an example or an aside"),
        ({"^That is.*Osmosis is": "Tangent"}, "were about an example or an aside"),
        ({"^Verdict.*Term: Osmosis": "Remark"}, "had no clear definition to start from"),
        ({"^The question is": "Vague"}, "could not be understood away from the page"),
        ({"^The question is": "Broken"}, "made no sense"),
        ({"^The question is": "Obvious"}, "gave their own answer away"),
        ({"^E[a-z]+cytosis:": "Poor"}, "had too few wrong options that were surely wrong"),
    ],
)
def test_a_judges_doubt_drops_a_draft(faults, reason):
    assert write(TERM, faults=faults).dropped == (reason,)


def test_a_defined_term_whose_stem_names_it_is_asked_for_by_its_meaning():
    [question] = write(replace(TERM, is_defined=True), {"Ask for": "What is osmosis?"}).kept
    assert question.stem == f"Which term means “{MEANING}”?"


def test_a_word_that_only_the_key_shares_with_the_stem_drops_it():
    target = replace(TERM, answer="water osmosis")
    change = {"Right: water": "endocytosis", r"\? Answer:$": "Water osmosis"}
    assert write(target, change, right=["water osmosis"]).dropped == ("gave their own answer away",)


def test_a_scenario_ends_in_the_courses_language():
    case = "La pasa del Dr. Ruiz se hincha en un vaso de agua"
    [question] = write(
        replace(TERM, form=Form.SCENARIO),
        {"concrete case.*Spanish": f"{case}. Es la ósmosis."},
        language="es",
    ).kept
    assert (question.stem, question.level) == (f"{case}. ¿Qué concepto ilustra este caso?", Level.APPLY)


def test_a_scenario_may_not_make_up_measurements():
    change = {"concrete case": "A raisin of 2.5 grams swells by 40% in a glass of water."}
    assert write(replace(TERM, form=Form.SCENARIO), change).dropped == ("made up figures",)


def test_the_wrong_meanings_of_a_term_are_other_terms_and_say_whose_they_are():
    [question] = write(replace(TERM, form=Form.MEANING, siblings=(EXOCYTOSIS, FILTRATION))).kept
    assert question.stem == "What is meant by “osmosis”?"
    assert {option.text: option.feedback for option in question.options if not option.correct} == {
        "The release of a vesicle's contents.": EXOCYTOSIS.definition,
        "The forcing of fluid through small pores.": FILTRATION.definition,
    }


def test_two_names_for_one_thing_do_not_both_give_a_wrong_meaning():
    sieving = Sibling("sieving", "Sieving, also called filtration, holds large particles back.")
    target = replace(TERM, form=Form.MEANING, siblings=(EXOCYTOSIS, FILTRATION, sieving))
    assert len(options(write(target, {"words: sieving": "the holding back of large particles"}))) == 3


def test_matching_pairs_each_term_with_a_meaning_that_does_not_name_it():
    terms = (Sibling("osmosis", DEFINITION), EXOCYTOSIS, FILTRATION)
    passage = replace(PASSAGE, text=" ".join(term.definition for term in terms))
    target, right = Target(Form.MATCHING, DEFINITION, siblings=terms), [term.text for term in terms]
    [question] = write(
        target, right=[*right, MEANING], passage=passage, faults={"^That is": "Right Key"}
    ).kept
    assert dict(question.pairs)["osmosis"] == "The movement of water across a membrane"
    named = write(target, {"words: filtration": "filtration by pores"}, passage=passage)
    assert named.dropped == ("had too few terms with clear meanings",)


def test_a_question_that_the_course_already_has_is_dropped():
    [first] = write(TERM).kept
    own = replace(
        first, stem="The movement of water across a membrane is called:", source=type(first.source)()
    )
    assert write(TERM, known=[own]).dropped == ("repeated another question",)


def test_an_open_question_quotes_the_sentence_that_answers_it():
    text = f"{PASSAGE.text} Plant cells have a wall that holds them."
    [question] = write(Target(Form.OPEN, text), passage=replace(PASSAGE, text=text)).kept
    assert (question.kind, question.stem, question.answer) == (Kind.OPEN, WHY, BECAUSE)
    assert (question.level, question.source.quote) == (Level.UNDERSTAND, REASON)


def test_an_answer_that_goes_in_a_circle_is_dropped():
    change = {"Question: Why": "do cells swell in pure water? Answer: Cells swell as the water is pure."}
    assert write(Target(Form.OPEN, REASON), change).dropped == (
        "had an answer that only repeated the question",
    )


def test_a_why_question_can_have_statements_as_its_options():
    wrong = "Their walls grow a great deal thicker | Their nuclei start to divide in pure water"
    assert options(write(Target(Form.REASON, REASON), {"Right: Water": wrong})) == {
        BECAUSE: True,
        "Their walls grow a great deal thicker.": False,
        "Their nuclei start to divide in pure water.": False,
    }


def test_a_term_is_contrasted_with_one_of_its_sort_from_anywhere_in_the_course():
    target = replace(TERM, form=Form.CONTRAST, siblings=(EXOCYTOSIS, FILTRATION))
    answer = "Osmosis moves water across a membrane, while filtration forces fluid through pores."
    change = {"Compare: filtration . osmosis": f"filtration and osmosis? Answer: {answer}"}
    [question] = write(target, change, right=[answer], faults={"and Exocytosis": "Apart"}).kept
    assert question.stem == "What is the difference between filtration and osmosis?"
    assert (question.source.passage, question.source.quote) == (PASSAGE.text, DEFINITION)
    assert question.explanation.endswith(FILTRATION.definition)
    assert write(target, faults={"^Osmosis and": "Nested"}).dropped == (
        "had no term of the same sort to compare",
    )
    assert write(target, {"Compare": f"cells and pores? Answer: {answer}"}).dropped == (
        "asked for something other than their answer",
    )


def test_a_french_contrast_may_join_its_article_to_the_term():
    target = replace(TERM, form=Form.CONTRAST, siblings=(FILTRATION,))
    answer = "Osmosis moves water across a membrane, while filtration forces fluid through pores."
    change = {"Compare": f"la filtration et l'osmosis ? Answer: {answer}"}
    [question] = write(target, change, right=[answer], language="fr").kept
    assert question.stem == "Quelle est la différence entre la filtration et l'osmosis ?"


def test_a_cloze_hides_the_abbreviation_and_the_article_and_accepts_variants():
    text = "An **optic fiber** (OF) is a thin glass thread that carries light over long distances."
    target, passage = Target(Form.CLOZE, text, "optic fiber"), replace(PASSAGE, text=text)
    [question] = write(target, {"Short answer": "Optic fibre"}, ["optic fiber"], passage=passage).kept
    assert question.stem == f"A(n) {BLANK} is a thin glass thread that carries light over long distances."
    assert set(question.accepted) == {"OF", "optic fibers", "optic fibre", "optic fibres"}
    assert write(target, {"Short answer": "Waveguide"}, passage=passage).dropped == (
        "had a blank that other words could fill",
    )


@pytest.mark.parametrize(
    ("term", "accepted"),
    [
        ("mitochondria", {"mitochondrion"}),
        ("operant conditioning", set()),
        ("anterior diameter", {"anterior diameters"}),
        ("oversized", set()),
        ("bar graph", {"bar graphs"}),
        ("hypothesis", {"hypotheses"}),
        ("ionizing", {"ionising"}),
        ("color vision", {"colour vision", "color visions", "colour visions"}),
    ],
)
def test_a_cloze_accepts_real_forms_and_no_made_up_one(term, accepted):
    assert set(accepted_variants(term, [])) == accepted
