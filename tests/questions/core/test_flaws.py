import pytest

from questions.core.flaws import WORDING_FLAWS, find_flaws
from questions.core.question import Kind, Option, Question

STEM = "Which organelle makes most of a cell's ATP?"
WRONG = ("Ribosome", "Lysosome", "Nucleus")


def choice(stem, key, *wrong):
    return Question("q", Kind.CHOICE, stem, options=(Option(key, correct=True), *map(Option, wrong)))


FLAWED = {
    "no_key": Question("q", Kind.CHOICE, STEM, options=tuple(map(Option, WRONG))),
    "states_answer": Question("q", Kind.OPEN, "What do enzymes do, being catalysts?", answer="catalyst"),
    "needs_page": choice("According to the passage, which organelle makes ATP?", "Mitochondrion", *WRONG),
    "long_stem": choice("Cells vary a lot. " * 20 + STEM, "Mitochondrion", *WRONG),
    "same_options": choice(STEM, "Mitochondrion", "Nucleus", "nucleus", "Ribosome"),
    "none_of_the_above": choice(STEM, "Mitochondrion", "Nucleus", "None of the above"),
    "all_of_the_above": choice(STEM, "Mitochondrion", "Nucleus", "All of these"),
    "combination_options": choice(STEM, "Mitochondrion", "Nucleus", "A and B"),
    "blank_in_stem": choice("The _____ makes most of a cell's ATP.", "Mitochondrion", *WRONG),
    "true_false_options": choice(
        "Which claim on ice is true?", "It floats on liquid water", "It sinks in liquid water"
    ),
    "absolute_terms": choice("When does water boil?", "At high heat", "Never at sea level"),
    "vague_terms": choice("When does water boil?", "At high heat", "Usually at noon"),
    "longest_option_correct": choice(STEM, "The folded, double-walled mitochondrion", *WRONG),
    "negative_stem": choice("Which organelle is NOT found in bacteria?", "Nucleus", "Ribosome", "Plasmid"),
    "word_repeats": choice("Which memory holds meanings?", "Meaning store", "Echo buffer", "Icon buffer"),
    "logical_cue": choice("What does the nucleus send to be translated?", "Messenger", "Nucleus", "Lipid"),
    "numbers_out_of_order": choice("How many chambers has a heart?", "4", "6", "2"),
    "convergence_cue": choice("What carries oxygen?", "Red cells", "Red plasma", "White cells", "Platelets"),
    "grammatical_cue": choice("A charged atom is an _____", "ion", "proton", "isotope"),
    "unfocused_stem": choice("Which of the following is true?", "Ice floats", "Ice sinks"),
}


def test_every_flaw_has_an_example():
    assert set(FLAWED) == set(WORDING_FLAWS)


@pytest.mark.parametrize("code", FLAWED)
def test_each_flaw_is_found_and_no_other(code):
    assert find_flaws(FLAWED[code]) == (code,)


@pytest.mark.parametrize(
    "question",
    [
        choice(STEM, "Mitochondrion", *WRONG),
        choice("Which error rejects a true null hypothesis?", "Type I error", "Type II error"),
        choice("Is ice or steam the denser?", "Ice", "Steam"),
        choice("What controls the passage of ions?", "Membrane", "Nucleus"),
        choice("How many chambers has a heart?", "4", "6", "1,000"),
        Question("q", Kind.CLOZE, "The _____ makes ATP.", answer="mitochondrion"),
        Question("q", Kind.OPEN, "Why does ice float?"),
    ],
)
def test_sound_questions_have_none(question):
    assert find_flaws(question) == ()


@pytest.mark.parametrize(
    ("stem", "key", "wrong"),
    [
        ("Which creed trusts in progress?", "Progressivism", ("Deism", "Stoicism")),
        ("Which act taxed tea?", "Tea Act", ("Sugar Act", "Stamp Act")),
    ],
)
def test_a_kindred_word_or_one_beside_a_shared_word_is_an_echo(stem, key, wrong):
    assert "word_repeats" in find_flaws(choice(stem, key, *wrong))
