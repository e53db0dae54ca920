"""What tells a concept from an ordinary phrase: its wording, and then its meaning among the others."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import log, log1p

import numpy as np
from numpy.typing import NDArray
from spellchecker import SpellChecker

from questions.core.concepts import concept_key, singular_words
from questions.core.course import Course
from workers.concepts.candidates import CUES, Candidate
from workers.concepts.phrases import LONGEST

Vectors = NDArray[np.float32]

SIMILAR, RELATED = 0.7, 0.45
ROUNDS, DECAY = 10, 0.8
_ABSTRACT = re.compile(r"(?:[st]ion|ism|ity|ment|[ae]nce|sis|ics|ogy)$")
_BETWEEN_NAMES = re.compile(r"[,:?]|\b(?:and|or|vs|versus|the|what is|what are|in|an?)\b")


class Wording:
    """Measures candidates against one course's text, headings and objectives."""

    def __init__(self, course: Course, candidates: Mapping[str, Candidate]) -> None:
        self._words = Counter(word for each in course.passages for word in singular_words(each.text))
        self._length = self._words.total()
        self._kinds = Counter(
            key.split()[-1] for key, each in candidates.items() if " " in key and len(each.whole) > 1
        )
        headings = {title for passage in course.passages for title in passage.path}
        headings.update(*(re.findall(r"^#+ (.*)", each.text, re.MULTILINE) for each in course.passages))
        objectives = [each.text for each in course.objectives]
        self._outline = {
            "heading": _names(headings),
            "objective": _names(objectives),
            "in_objective": _stretches(objectives),
        }

    def measure(self, key: str, candidate: Candidate) -> dict[str, float]:
        return {
            **self._use(candidate),
            **self._make_up(key, candidate),
            **{place: key in keys for place, keys in self._outline.items()},
        }

    @staticmethod
    def _use(candidate: Candidate) -> dict[str, float]:
        mentions, whole = candidate.mentions, candidate.whole
        passages = Counter(each.passage for each in mentions)
        cues = Counter(cue for each in whole for cue in each.cues)
        first = whole[0].cues if whole else ()
        capital = sum(each.text[0].isupper() and each.span.start > 0 for each in mentions) / len(mentions)
        return {
            "uses": log(len(mentions)),
            "once": len(mentions) == 1,
            "never_whole": not whole,
            "opens": sum(each.opens for each in mentions) / len(mentions),
            "closes": sum(each.closes for each in mentions) / len(mentions),
            "burst": log(max(passages[at] + passages[at + 1] + passages[at + 2] for at in passages)),
            "first_burst": log(passages[mentions[0].passage]),
            "capital": capital,
            # People and places take no article, unlike "the Stamp Act".
            "named_thing": capital * cues["definite"] / len(mentions),
            "named_often": capital * log(len(mentions)),
            **{cue: log1p(min(cues[cue], 4)) for cue in CUES},
            **{f"first_{cue}": cue in first for cue in CUES},
        }

    def _make_up(self, key: str, candidate: Candidate) -> dict[str, float]:
        words = [word for word in key.split() if word != "of"]
        single, typical, uses = len(words) == 1, candidate.typical, len(candidate.mentions)
        commonness = [log1p(_everyday_counts().get(word, 0)) for word in words]
        here = [max(uses, self._words[word]) for word in words]
        keyness = [
            log(count / self._length) - max(common, 4) for count, common in zip(here, commonness, strict=True)
        ]
        return {
            "single": single,
            "single_uses": single * log(uses),
            "single_common": single * commonness[0],
            "long": max(0, len(words) - 2),
            "commonest": max(commonness),
            "first_common": commonness[0],
            "least_key": min(keyness),
            "most_key": max(keyness),
            "glue": 0 if single else log(uses / min(here)),
            "first_glue": 0 if single else log(uses / here[0]),
            "kinds": 0 if single else log1p(self._kinds[words[-1]]),
            "adjective_first": typical.tags[0] == "JJ",
            "noun_last": typical.tags[-1].startswith(("NN", "VBG")),
            "plural": typical.text.endswith("s") and not key.endswith("s"),
            "abstract": bool(_ABSTRACT.search(key)),
            "acronym": typical.text.isupper(),
        }


def meaning_features(keys: Sequence[str], vectors: Vectors, chances: Vectors) -> dict[str, Vectors]:
    """A column for each feature. The keys come likeliest first, with each one's chance of being a concept."""
    holds = np.zeros((len(keys), len(keys)), dtype=bool)
    position = {key: at for at, key in enumerate(keys)}
    for at, key in enumerate(keys):
        holds[at, [position[part] for part in _stretches([key]) if part in position]] = True
    related = np.maximum(vectors @ vectors.T - RELATED, 0) * ~(holds | holds.T)
    np.fill_diagonal(holds, False)
    seeds = (np.arange(len(keys)) <= len(keys) // 8).astype(np.float32)
    return {
        "propagated": np.log1p(propagate(vectors, seeds)),
        "related_sum": np.log1p(related @ chances),
        "related_mean": related @ chances / (related.sum(1) + 0.3),
        "inside_concept": (holds.T * chances).max(1),
    }


def propagate(vectors: Vectors, seeds: Vectors) -> Vectors:
    """MOOCCubeX's step: seeds pass their score along a graph of similar phrases."""
    similarity = vectors @ vectors.T
    edges = np.where(similarity > SIMILAR, similarity, np.float32(0))
    current, total = seeds, seeds.copy()
    for round_number in range(1, ROUNDS + 1):
        current = edges @ current
        current /= current.max()
        total += DECAY**round_number * current
    return total


def _names(texts: Iterable[str]) -> set[str]:
    """The keys of the things that the texts list."""
    return {concept_key(part) for text in texts for part in _BETWEEN_NAMES.split(text.lower())}


def _stretches(texts: Iterable[str]) -> set[str]:
    """The keys of all runs of words in the texts."""
    return {
        " ".join(words[start : start + length])
        for words in (concept_key(text).split() for text in texts)
        for start in range(len(words))
        for length in range(1, LONGEST + 1)
    }


@cache
def _everyday_counts() -> Mapping[str, int]:
    return SpellChecker().word_frequency.dictionary
