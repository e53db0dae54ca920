"""The parts of a study in an instructor's words."""

from typing import NamedTuple

from questions.core.rating.designs import Design


class About(NamedTuple):
    name: str
    summary: str
    briefing: str
    """What a rater is told before they begin."""


DESIGNS = {
    Design.RUBRIC: About(
        "Usable questions",
        "Raters look for faults, such as a wrong key. Compares the methods with one another, and with your "
        "course’s own questions.",
        "Rate as an instructor who is choosing ungraded practice questions. Read the passage, answer the "
        "question as a student would, and only then look at the key. A question is usable if it has no "
        "serious fault. A distractor that is partly true is fine when the key is clearly best.",
    ),
    Design.SOUNDNESS: About(
        "Pedagogical soundness",
        "Raters say whether each question is sound, as in the T5 pipeline paper. Tests the soundness "
        "classifier and the information score against them.",
        "Say whether each question is pedagogically sound: whether it is about the course’s content, and "
        "assesses a student’s knowledge of the subject.",
    ),
    Design.ALIGNMENT: About(
        "Fit to objectives",
        "Raters vote on the answers that QUADL chose, the sentences that it skipped, and whether its "
        "questions suit their objectives, as in its paper.",
        "Each item is a learning objective and a sentence from the course, which may have been turned into "
        "a question. Judge each by whether it helps a student attain that objective.",
    ),
}
NAMES = {
    "t5": "T5",
    "quadl": "QUADL",
    "authors": "The course’s own",
    "targets": "Sentences used",
    "skipped": "Sentences skipped",
    "span": "Answers chosen",
    "skip": "Sentences skipped",
    "sentences": "All sentences",
    "suits": "Questions",
}
"""Of origins and verdicts whose keys do not read well as they are."""
STRENGTHS = {0: "poor", 0.2: "slight", 0.4: "fair", 0.6: "moderate", 0.8: "substantial", 1: "almost perfect"}
"""Landis and Koch's words for a kappa up to each bound."""
