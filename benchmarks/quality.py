"""How good the questions are: a blind sheet to rate, its tally, and the cues that need no rater."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from benchmarks.figures import Figure
from benchmarks.rating import AUTHORS, Rating, read_ratings, write_sheet
from questions.core.question import Kind, Option, Question
from questions.core.words import words
from questions.formats import jsonl
from questions.formats.reading import read_course
from workers.evaluation.sourcing import PassageFinder

GUESSERS: dict[str, Callable[[Question, Option], float]] = {
    "the longest option": lambda question, option: len(option.text),
    "the most words shared with the stem": lambda question, option: len(
        set(words(option.text)) & set(words(question.stem))
    ),
    **{
        f"position {place + 1}": lambda question, option, place=place: question.options.index(option) == place
        for place in range(4)
    },
}


def add_arguments(parser: ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True)
    sheet = steps.add_parser("sheet", help="draw a sample and write a blind sheet into a new folder")
    sheet.add_argument("folder", type=Path)
    sheet.add_argument("files", type=Path, nargs="+", help="what `qgplatform generate` wrote")
    sheet.add_argument("--sample", type=int, default=150)
    sheet.add_argument(
        "--authors", type=Path, nargs="*", default=[], help="courses whose own questions join in"
    )
    sheet.add_argument("--seed", type=int, default=0)
    steps.add_parser("tally", help="count the ratings in a sheet's folder").add_argument("folder", type=Path)
    steps.add_parser("cues", help="score simple guessers").add_argument("files", type=Path, nargs="+")


def run(arguments: Namespace) -> Iterable[Figure]:
    if arguments.step == "tally":
        return _tally(read_ratings(arguments.folder))
    lines = [line for file in arguments.files for line in jsonl.read_lines(file)]
    if arguments.step == "cues":
        return _cues([line.question for line in lines if line.question.kind is Kind.CHOICE])
    random = Random(arguments.seed)
    ours = random.sample(lines, min(arguments.sample, len(lines)))
    own = [line for course in arguments.authors for line in _own_questions(course)]
    theirs = random.sample(own, min(len(ours) // 4, len(own)))
    write_sheet(arguments.folder, ours + theirs, random)
    return [Figure("our questions on the sheet", len(ours)), Figure("the authors' questions", len(theirs))]


def _own_questions(path: Path) -> Iterator[jsonl.Line]:
    course = read_course(path).in_use()
    finder = PassageFinder(course.passages)
    for own in course.questions:
        question = finder.with_source(replace(own, source=replace(own.source, passage="")))
        if question.source.passage and (question.answer or question.pairs):
            yield jsonl.Line(question, jsonl.to_fields(question) | {"origin": AUTHORS})


def _cues(questions: Sequence[Question]) -> Iterator[Figure]:
    yield Figure("multiple-choice questions", len(questions), at_least=300)
    for name, appeal in GUESSERS.items():
        right = []
        for question in questions:
            best = max(appeal(question, option) for option in question.options)
            right.append(
                mean(option.correct for option in question.options if appeal(question, option) == best)
            )
        yield Figure(f"right by always choosing {name}", 100 * mean(right), "%", at_least=20, at_most=30)


def _tally(ratings: Sequence[Rating]) -> Iterator[Figure]:
    ours = [each for each in ratings if not each.by_authors]
    yield _share("usable", [each.usable for each in ours], at_least=91)
    yield _share("flawless", [not each.faults for each in ours], at_least=60)
    yield _share("wrong key", ["wrong_key" in each.faults for each in ours], at_most=2)
    yield _share("multiple choice", [each.line.question.kind is Kind.CHOICE for each in ours], at_least=50)
    yield _share(
        "understanding or application", [each.level != "remember" for each in ours], at_least=100 / 3
    )
    for kind in Kind:
        if usable := [each.usable for each in ours if each.line.question.kind is kind]:
            yield _share(f"usable {kind}", usable, at_least=88 if kind is Kind.CHOICE else None)
    if theirs := [each for each in ratings if each.by_authors]:
        yield _share("authors' usable", [each.usable for each in theirs])
        yield _share("authors' flawless", [not each.faults for each in theirs])
        yield _share("authors' wrong key", ["wrong_key" in each.faults for each in theirs])
    if len({each.usable for each in ours}) > 1:
        area = roc_auc_score(
            [each.usable for each in ours], [each.line.question.scores.quality for each in ours]
        )
        yield Figure(
            f"AUC of the quality score, {sum(not each.usable for each in ours)} bad", area, at_least=0.8
        )


def _share(
    name: str, hits: Sequence[bool], at_least: float | None = None, at_most: float | None = None
) -> Figure:
    low, high = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    label = f"{name}: {sum(hits)} of {len(hits)}, 95% interval {low:.0%} to {high:.0%}"
    return Figure(label, 100 * mean(hits), "%", at_least, at_most)
