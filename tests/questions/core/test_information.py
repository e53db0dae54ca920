import pytest

from questions.core.course import Concept
from questions.core.information import concept_tokens, information_score

# The paper does not list its concepts. This one list gives every score in its Table 1.
NAMES = (
    "process, domain knowledge, extract, feature, raw data, two, type, decision tree, used, clustering, "
    "bias-variance tradeoff, labeled data, method, can, improve, regression model, PCA, wrangling, "
    "technique, implement, pattern"
)
TABLE_1 = [
    ("What is the process of using domain knowledge to extract features from raw data?", "0.5", 7, 14),
    ("What are two types of decision trees?", "0.57", 4, 7),
    ("What is the tradeoff between bias and variance?", "0.375", 3, 8),
    ("What is used to evaluate clustering when labeled data is not present?", "0.33", 4, 12),
    ("What are two methods that can be used to improve a regression model?", "0.53", 7, 13),
    ("What is the term for PCA?", "0.16", 1, 6),
    ("What is the main topic of the Data Wrangling module?", "0.2", 2, 10),
    ("What is one of the easiest techniques to implement?", "0.22", 2, 9),
    ("What is the title of the Information Design Unit?", "0", 0, 9),
    ("What is the name of the pattern that is used in the module on regression?", "0.2", 3, 15),
]


def tokens_of(*names):
    return concept_tokens(Concept(name, 1) for name in names)


@pytest.mark.parametrize(("question", "printed", "in_concepts", "tokens"), TABLE_1)
def test_the_papers_examples_get_the_papers_scores(question, printed, in_concepts, tokens):
    score = information_score(question, tokens_of(*NAMES.split(", ")))
    assert score == in_concepts / tokens
    assert str(score).startswith(printed)  # The paper cuts its figures off: 1/6 is 0.16.


def test_a_repeated_token_counts_each_time_and_punctuation_never():
    assert information_score("Bias, bias, or variance?", tokens_of("bias")) == 2 / 4


def test_small_words_inside_a_name_do_not_count():
    assert information_score("Of what law?", tokens_of("law of averages")) == 1 / 3


def test_a_merged_name_still_counts():
    assert information_score("Why PCA?", concept_tokens([Concept("components", 1, aliases=("PCA",))])) == 0.5


def test_with_no_concepts_or_no_words_there_is_no_score():
    assert information_score("What is bias?", frozenset()) is None
    assert information_score("?", tokens_of("bias")) is None
