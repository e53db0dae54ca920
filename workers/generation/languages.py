"""The languages that questions are written in, and the set words of each."""

from collections.abc import Sequence
from dataclasses import dataclass

from py3langid import rank

from questions.core.course import Passage


@dataclass(frozen=True, slots=True)
class Language:
    name: str
    why: str
    how: str
    name_for: str
    meaning_of: str
    which_concept: str
    difference: str
    matching: str

    @property
    def wish(self) -> str:
        return "" if self.name == "English" else f"\nWrite in {self.name}."


LANGUAGES = {
    "en": Language(
        "English",
        "Why",
        "How",
        "Which term means “{}”?",
        "What is meant by “{}”?",
        "Which concept does this illustrate?",
        "What is the difference between",
        "Match each term with its meaning.",
    ),
    "es": Language(
        "Spanish",
        "¿Por qué",
        "¿Cómo",
        "¿Qué término significa «{}»?",
        "¿Qué se entiende por «{}»?",
        "¿Qué concepto ilustra este caso?",
        "¿Qué diferencia hay entre",
        "Relaciona cada término con su significado.",
    ),
    "fr": Language(
        "French",
        "Pourquoi",
        "Comment",
        "Quel terme signifie « {} » ?",
        "Que signifie « {} » ?",
        "Quelle notion ce cas illustre-t-il ?",
        "Quelle est la différence entre",
        "Associez chaque terme à sa signification.",
    ),
    "de": Language(
        "German",
        "Warum",
        "Wie",
        "Welcher Begriff bedeutet „{}“?",
        "Was versteht man unter „{}“?",
        "Welchen Begriff veranschaulicht dieser Fall?",
        "Was ist der Unterschied zwischen",
        "Ordnen Sie jedem Begriff seine Bedeutung zu.",
    ),
    "it": Language(
        "Italian",
        "Perché",
        "Come",
        "Quale termine significa «{}»?",
        "Che cosa si intende per «{}»?",
        "Quale concetto illustra questo caso?",
        "Qual è la differenza tra",
        "Abbina ogni termine al suo significato.",
    ),
    "pt": Language(
        "Portuguese",
        "Por que",
        "Como",
        "Que termo significa «{}»?",
        "O que se entende por «{}»?",
        "Que conceito este caso ilustra?",
        "Qual é a diferença entre",
        "Associe cada termo ao seu significado.",
    ),
}


def language_of(passages: Sequence[Passage]) -> str:
    """The closest of the languages that the default model writes."""
    sample = " ".join(passage.text[:400] for passage in passages[:: len(passages) // 20 + 1])
    return str(next(code for code, _ in rank(sample) if code in LANGUAGES))
