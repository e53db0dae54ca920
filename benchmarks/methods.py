"""The three methods side by side on one course: the table in docs/papers.md."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.figures import SHARED_DATA, Figure
from questions.core.course import Course
from questions.core.information import concept_tokens, information_score
from questions.core.order import METHOD_KINDS, MOST_QUESTIONS, PAPER_METHODS, Order
from questions.core.prediction import Prediction
from questions.core.question import Question
from questions.formats import jsonl, output
from questions.formats.reading import read_course
from workers.concepts.extraction import extract_concepts
from workers.generation.papers.checking import Stems
from workers.generation.work import REPEATED
from workers.local_run import LocalRun
from workers.pipeline import METHODS
from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--course", type=Path, default=SHARED_DATA / "courses/oli/data-science")
    add("--methods", nargs="+", choices=METHOD_KINDS, default=list(METHOD_KINDS))
    add("--one-in", metavar="N", type=int, default=1, help="paper mode reads one topic or passage in N")
    add("--count", type=int, default=20, help="checked questions to ask each method for; 0 for none")
    add("--save", metavar="FOLDER", type=Path, help="write each run's questions there, to be rated")


def run(arguments: Namespace) -> Iterator[Figure]:
    course, models = read_course(arguments.course).in_use(), Models(chosen_model())
    tokens = concept_tokens(extract_concepts(course, models.embedder))

    def figures(name: str, questions: Sequence[Question], repeats: int, seconds: float) -> Iterator[Figure]:
        yield Figure(f"{name}: questions", len(questions), at_least=1)
        yield Figure(f"{name}: repeats removed", repeats)
        if questions:
            scores = (information_score(each.stem, tokens) or 0 for each in questions)
            yield Figure(f"{name}: mean information score", fmean(scores))
            yield Figure(f"{name}: per question, loading included", seconds / len(questions), "s")
        if arguments.save:
            with output.replacing(arguments.save / f"{name.replace(' ', '-')}.jsonl") as file:
                jsonl.write_lines(file, map(jsonl.to_fields, questions))

    for method in arguments.methods:
        if method in PAPER_METHODS:
            started = time.perf_counter()
            drafts, predictions = _unchecked(method, course, models, one_in=arguments.one_in)
            distinct = list(filter(Stems(()).add_if_new, drafts))
            yield from figures(method, distinct, len(drafts) - len(distinct), time.perf_counter() - started)
            if predictions:
                yield Figure(f"{method}: pairs of an objective and a sentence", len(predictions))
        if arguments.count:
            started = time.perf_counter()
            work = LocalRun(course, Order(arguments.count, method, METHOD_KINDS[method]), models)
            kept = [question for added in work.batches() for question in added]
            yield from figures(
                f"{method} checked", kept, work.dropped[REPEATED], time.perf_counter() - started
            )
            yield Figure(f"{method} checked: drafts dropped", work.dropped.total())


def _unchecked(
    method: str, course: Course, models: Models, *, one_in: int
) -> tuple[list[Question], list[Prediction]]:
    """Paper mode's output before it is scored, which is what the papers' systems give."""
    order = Order(MOST_QUESTIONS, method, METHOD_KINDS[method], paper_mode=True)
    plan = list(METHODS[method].plan(course, order, (), (), models))
    made = [each for drafts in METHODS[method].draft(plan[::one_in], order, models) for each in drafts]
    questions = [each for each in made if isinstance(each, Question)]
    return questions, [each for each in made if isinstance(each, Prediction)]
