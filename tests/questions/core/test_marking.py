import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questions.core.marking import layout
from questions.core.marking.typed import Match, match_typed
from questions.core.marking.vocabulary import Vocabulary
from questions.core.question import Kind, Option
from tests.factories import plain_question

NO_COURSE = Vocabulary()
COURSE = Vocabulary(
    [
        "Cells burn sugar to make **adenosine triphosphate (ATP)**, from adenosine diphosphate (ADP).",
        "The sinoatrial (SA) node sets the pace. Red blood cells (RBCs) carry oxygen.",
        "DNA (deoxyribonucleic acid) holds genes. The somatic nervous system (SNS) moves muscles.",
        "A protein is far larger than a proton. Cobalt (Co) is a metal and CO is a gas.",
        "Carbonic anhydrase (CA) works in each system, stem and tissue, even in disuse.",
        "A plant may be AA, Aa or aa. Zorbitol is a sweetener, and zorbitel is a poison (Figure 2).",
    ]
)


def cases(table):
    """Each line is ``key | typed | typed ...``."""
    rows = [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]
    return [(key, typed) for key, *answers in rows for typed in answers]


SAME = r"""
    Mitochondrion | mitochondrion | MITOCHONDRION | the mitochondrion. | "mitochondria" | a mitochondrion
    café | cafe | CAFÉ
    Ménière's disease | menieres disease | Meniere disease | Ménière’s disease
    the nucleus | nucleus | a nucleus | nuclei
    la célula | celula | las células
    ion | ions | iones
    cells | cell
    bacterium | bacteria
    vertebra | vertebrae
    hypothesis | hypotheses
    capillary | capillaries
    matrix | matrices
    foramen | foramina
    stoma | stomata
    leaf | leaves
    tooth | teeth
    virus | viruses
    DNA | dna | D.N.A. | d n a
    pH | ph | PH
    Na | na | NA
    central nervous system | CNS | c.n.s.
    sinoatrial (SA) node | SA node | sinoatrial node
    adenosine triphosphate (ATP) | atp | adenosine triphosphate | ATP (adenosine triphosphate)
    1000 | 1,000 | 1 000 | 1.000 | 1000.0 | one thousand | 1e3
    1,000 | 1000 | 1.000
    0.5 | 0,5 | .5 | 0.50 | 1/2 | ½ | +0.5
    0,5 | 0.5
    1.5 | 1½ | 1 1/2 | 1,5
    0.125 | 0,125
    3.142 | 3,142
    1,234,567.5 | 1234567.5 | 1.234.567,5 | 1 234 567,5
    -40 | −40 | - 40
    46 | forty-six | forty six
    2 million | 2,000,000
    6.02 × 10²³ | 6.02e23 | 6,02 x 10^23
    (2, 3) | (2,3)
    50% | 50 % | 50 percent | fifty per cent
    5 kg | 5kg | 5 kilograms | five kilogram
    37 °C | 37°c | 37 degrees Celsius
    type II | type 2 | Type ii | type two | type-II | typeII
    factor X | factor 10
    first law | 1st law
    H₂O | H2O | h2o
    Ca²⁺ | Ca2+ | ca^2+
    α-helix | alpha helix | alpha-helices
    \(\frac{1}{2}\) | 0.5 | 1/2
    \(\alpha\) | alpha | α
    \(x^{2}\) | x^2 | x²
    T-cell | T cell | t cells | Tcell
    feedback loop | feed back loop | feed-back loops
    hemoglobin | haemoglobin
    esophagus | oesophagus
    fiber | fibre | fibres
    polarization | polarisation
    behavior | behaviour
    sulfate | sulphate
    supply and demand | supply & demand
    print() | print
    ; | ;
    光合作用 | 光合作用
"""
MISSPELT = """
    mitochondria | mitocondria | mitochondira | mitochondrua | imtochondria
    photosynthesis | photosinthesis | photosynthsis | fotosinthesis
    protein | protien | protiens | protrin
    enzyme | enzime | enzymme
    glucose | glucse | glocose
    membrane | membrene
    hypertonic | hypertonc | hypertnoic
    type II diabetes | type 2 diabetis
    endoplasmic reticulum | endoplasmic reticulm | endoplasmc reticullum
    separation | seperation
"""
DIFFERENT = r"""
    hypertonic | hypotonic | isotonic | hypetonic | not hypertonic | hypertonic or hypotonic | tonic
    hypotonic | hypertonic | hypotonic (hypertonic)
    type I | type II | type 2 | type | type l
    type II | type I | type III | type 11
    type 1 diabetes | type 2 diabetes | diabetes
    afferent | efferent | eferent
    ileum | ilium
    abduction | adduction | aduction
    absorption | adsorption
    mitosis | meiosis | miosis
    macrophage | microphage
    osteoblast | osteoclast
    alkane | alkene | alkyne
    nonane | nonene
    sulfate | sulfite | sulfide | sulphite
    lactose | lactase | lactse
    cellobiose | cellobiase
    ethanol | ethanal | methanol
    chloride | chlorine
    perineal | peroneal
    intercellular | intracellular
    endocytosis | exocytosis
    glycogenesis | glycogenolysis
    symmetric | asymmetric
    causal | casual
    prostate | prostrate
    cysteine | cystine
    organ | organic | organism | organelle
    oxidation | oxidant
    silicon | silica
    base | basis
    tub | tubes
    cell | sell | cel | well
    NADH | NADPH | NAD
    mRNA | tRNA | RNA
    ATP | ADP | AMP | cat
    CNS | cats never sleep
    vitamin A | vitamin | vitamin D
    vitamin B12 | vitamin B6 | vitamin B
    protein S | protein | protein C
    chromosome X | chromosome 10 | chromosome Y
    iron (III) | iron | III | iron (II)
    Aa | AA | aa
    C | C++ | C#
    Na+ | Na | Na-
    A+ | A- | A
    5' | 3' | 5
    x > 5 | x < 5 | x 5
    x-y | xy | x+y
    (a+b)*c | a+b*c
    a + b | + b
    [] | ()
    ; | , | .
    1000 | 100 | 10,000 | 1001 | 1,00 | 1
    1 | 1,000
    1,000 | 1
    1.5 | 15 | 1,500 | 1/5
    3.142 | 3142 | 3.14
    0.5 | 5 | 0.05 | -0.5 | 0 5
    12 | 1 2 | 1.2
    102 | 10²
    5 kg | 5 g | 6 kg | 5
    fifteen | fifty | sixteen
    anything |  | the | . | ?
"""


@pytest.mark.parametrize(("key", "typed"), cases(SAME))
def test_another_way_to_write_the_key_is_right(key, typed):
    assert match_typed(typed, [key], NO_COURSE) is Match.SAME


@pytest.mark.parametrize(("key", "typed"), cases(MISSPELT))
def test_a_small_slip_is_right(key, typed):
    assert match_typed(typed, [key], NO_COURSE) is Match.MISSPELT


@pytest.mark.parametrize(("key", "typed"), cases(DIFFERENT))
def test_something_else_is_wrong_however_near_its_spelling(key, typed):
    assert match_typed(typed, [key], NO_COURSE) is Match.DIFFERENT


@pytest.mark.parametrize(
    ("key", "typed", "right"),
    [
        ("adenosine triphosphate", "ATP", True),
        ("ATP", "adenosine triphosphate", True),
        ("ATP", "adenosine triphospate", True),
        ("ATP synthase", "adenosine triphosphate synthase", True),
        ("ATP", "adenosine diphosphate", False),
        ("adenosine triphosphate", "ADP", False),
        ("sinoatrial node", "the SA node", True),
        ("red blood cell", "RBCs", True),
        ("DNA", "deoxyribonucleic acid", True),
        ("sympathetic nervous system", "SNS", False),
        ("zorbitol", "zorbitel", False),
        ("zorbitol", "zorbitil", False),
        ("zorbitol", "zorbbitol", True),
        ("protein", "protin", False),
        ("system", "sytem", True),
        ("tissue", "tisuse", True),
        ("Ca", "carbonic anhydrase", False),
        ("CO", "Co", False),
        ("CO", "co", True),
        ("AA", "aa", False),
        ("aa", "Aa", False),
    ],
)
def test_the_course_says_what_abbreviates_what_and_which_words_are_other_concepts(key, typed, right):
    assert (match_typed(typed, [key], COURSE) is not Match.DIFFERENT) == right


@pytest.mark.parametrize(
    ("stem", "key", "typed", "right"),
    [
        ("Antibodies come from _____ cells.", "plasma", "plasma cells", True),
        ("Antibodies come from _____ cells.", "plasma", "cells", False),
        ("Night vision needs vitamin _____.", "A", "vitamin A", True),
        ("Water boils at _____ °C.", "100", "100 °C", True),
        ("ATP stands for _____.", "adenosine triphosphate", "ATP", False),
        ("The plural of nucleus is _____.", "nuclei", "nucleus", False),
        ("Myosin lies in the _____.", "A band", "band", False),
        ("Myosin lies in the _____.", "A band", "the a band", True),
        ("_____ builds proteins.", "A ribosome", "ribosome", True),
    ],
)
def test_the_sentence_around_the_gap_counts(stem, key, typed, right):
    assert (match_typed(typed, [key], COURSE, stem=stem) is not Match.DIFFERENT) == right


def test_any_accepted_answer_will_do():
    assert match_typed("voice box", ["larynx", "voicebox"], NO_COURSE) is Match.SAME


@settings(max_examples=60, deadline=None)
@given(st.text(min_size=1, max_size=30), st.text("0123456789.,/e^- ²½x", max_size=12))
def test_a_key_always_matches_itself_and_no_text_breaks_marking(key, typed):
    match_typed(typed, [key], COURSE)
    match_typed(key, [typed], COURSE)
    if any(letter.isalnum() for letter in key):
        assert match_typed(key, [key], COURSE) is Match.SAME


def test_the_key_is_shown_in_every_position_and_none_of_the_above_stays_last():
    options = (Option("Right", True), Option("None of the above"), Option("One"), Option("Two"))
    orders = [layout.options_in_order(plain_question(options=options), seed) for seed in range(40)]
    assert {order.index(options[0]) for order in orders} == {0, 1, 2}
    assert {order[-1] for order in orders} == {options[1]}


def test_options_that_name_each_other_by_letter_keep_their_order():
    options = (Option("Red"), Option("Blue"), Option("Both A and B", True), Option("Green"))
    for seed in range(5):
        assert layout.options_in_order(plain_question(options=options), seed) == list(options)


def test_terms_may_share_a_meaning():
    question = plain_question(Kind.MATCHING, pairs=(("Oak", "Plant"), ("Cat", "Animal"), ("Elm", "Plant")))
    shown = layout.meanings_in_order(question, 3)
    picks = [shown.index(meaning) for _, meaning in question.pairs]
    response = layout.matching_response(question, 3, picks)
    assert (len(shown), layout.meanings_picked(question, response)) == (2, ["Plant", "Animal", "Plant"])
