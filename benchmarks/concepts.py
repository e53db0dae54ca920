"""Concept extraction against the terms that authors marked, with marks, glossaries and emphasis hidden.

Precision at k, where k is the smaller of 100 and the book's terms.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log
from statistics import mean

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

from benchmarks.figures import SHARED_DATA, Figure
from questions.core.concepts import concept_key
from questions.core.course import Course
from questions.formats.reading import read_course
from workers.concepts.candidates import find_candidates
from workers.concepts.extraction import extract_concepts
from workers.concepts.ranking import (
    COEFFICIENTS,
    RANKER,
    Linear,
    Ranker,
    Shortlist,
    Table,
    shortlist,
    wording_table,
)
from workers.concepts.sentences import plain
from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models
from workers.runtime.requests import Embedder

TUNING = ["openstax/psychology", "openstax/microeconomics", "openstax/us-history", "oli/anatomy-physiology"]
UNSEEN = ["openstax/chemistry", "openstax/microbiology", "openstax/statistics"]
MOST_K = 100


class Book:
    def __init__(self, folder: str) -> None:
        course = read_course(SHARED_DATA / "courses" / folder).in_use()
        self.folder = folder
        self.marked = [{concept_key(term.text) for term in passage.terms} for passage in course.passages]
        self.gold = set().union(*self.marked)
        self.course = hidden(course)
        self.candidates = find_candidates(self.course.passages)
        self.wording = wording_table(self.course, self.candidates)

    def precision(self, ranked: Sequence[str]) -> float:
        k = min(MOST_K, len(self.gold))
        return len(self.gold.intersection(map(concept_key, ranked[:k]))) / k

    def by_tf_idf(self) -> list[str]:
        """The same candidates, with each passage as a document."""

        def weight(key: str) -> float:
            passages = [each.passage for each in self.candidates[key].mentions]
            return len(passages) * log(len(self.marked) / len(set(passages)))

        return sorted(self.candidates, key=weight, reverse=True)

    def introductions(self, likeliest: Shortlist) -> list[bool]:
        """For each mention, whether it is the first in a passage that marks its term."""
        waiting = {(at, key) for at, keys in enumerate(self.marked) for key in keys}
        found = []
        for row, mention in likeliest.mentions:
            found.append((place := (mention.passage, likeliest.keys[row])) in waiting)
            waiting.discard(place)
        return found


def hidden(course: Course) -> Course:
    """The readers already leave out glossaries' text, key-term lists, summaries and exercises."""
    passages = tuple(replace(each, text=plain(each.text), terms=()) for each in course.passages)
    return replace(course, passages=passages, questions=())


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="save the coefficients for the product to use")


def run(arguments: Namespace) -> Iterator[Figure]:
    embedder = Models(chosen_model()).embedder
    tuning = list(map(Book, TUNING))
    if arguments.write:
        COEFFICIENTS.write_bytes(RANKER.dump_json(fit(tuning, embedder), indent=1) + b"\n")
    # A tuning book is ranked by a fit on the others, and an unseen one by the product's own coefficients.
    rankers = {
        **{book: fit([each for each in tuning if each is not book], embedder) for book in tuning[:-1]},
        **dict.fromkeys(map(Book, UNSEEN)),
    }
    ours, baseline = {}, {}
    for book, ranker in rankers.items():
        found = extract_concepts(book.course, embedder, ranker)
        ours[book.folder] = book.precision([concept.text for concept in found])
        baseline[book.folder] = book.precision(book.by_tf_idf())
        yield Figure(f"{book.folder}, {len(book.gold)} terms", ours[book.folder])
        yield Figure("  tf-idf", baseline[book.folder])
    for name, folders in (("the three unseen books", UNSEEN), ("all six books", list(ours))):
        yield Figure(f"mean of {name}", mean(ours[each] for each in folders), at_least=0.6)
        yield Figure("  tf-idf", mean(baseline[each] for each in folders))


def fit(books: Sequence[Book], embedder: Embedder) -> Ranker:
    wording = _logistic(
        books, [list(book.candidates) for book in books], [book.wording for book in books], 0.02
    )
    lists = [
        shortlist(each.course, each.candidates, wording.log_odds(each.wording), embedder) for each in books
    ]
    keys = [each.keys for each in lists]

    def direction(without: Book | None) -> list[float]:
        used = [(book, each) for book, each in zip(books, lists, strict=True) if book is not without]
        contexts = np.vstack([each.contexts for _, each in used])
        labels = np.concatenate([book.introductions(each) for book, each in used])
        return (
            Ridge(alpha=1500, fit_intercept=False).fit(contexts, labels).coef_.astype(float).round(5).tolist()
        )

    # The last pass learns how far to trust the direction from books that the direction has not seen.
    tables = [each.table(direction(without=book)) for book, each in zip(books, lists, strict=True)]
    return Ranker(wording, direction(without=None), _logistic(books, keys, tables, 0.1))


def _logistic(books: Sequence[Book], keys: list[list[str]], tables: list[Table], looseness: float) -> Linear:
    rows = np.vstack([np.column_stack(list(table.values())) for table in tables])
    labels = [key in book.gold for book, own in zip(books, keys, strict=True) for key in own]
    # A long book counts for no more than a short one.
    sizes = np.array([len(own) for own in keys])
    means, spreads = rows.mean(0), rows.std(0)
    model = LogisticRegression(C=looseness, max_iter=500)
    model.fit((rows - means) / spreads, labels, np.repeat(sizes.mean() / sizes, sizes))
    slopes = model.coef_[0].astype(float) / spreads
    return Linear(
        round(float(model.intercept_[0] - slopes @ means), 4),
        dict(zip(tables[0], slopes.round(4).tolist(), strict=True)),
    )
