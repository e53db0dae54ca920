"""How good the questions are: a blind sheet to rate, its tally, and the cues that need no rater."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from sklearn.metrics import roc_auc_score

from benchmarks.figures import Figure
from benchmarks.rating import Rating, read_ratings, write_sheet
from questions.core.course import Course
from questions.core.order import Order
from questions.core.question import Kind, Option, Question
from questions.core.rating.sheet import AUTHORS, comparable, draw
from questions.core.rating.tally import Judged, Proportion, share, tally
from questions.core.words import words
from questions.formats import jsonl
from questions.formats.reading import read_course
from workers import pipeline
from workers.generation.drafting import NO_BAR
from workers.generation.grounded import draft_grounded
from workers.runtime.catalogue import chosen_model
from workers.runtime.models import Models

WORDS_PER_QUESTION = 200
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
    drafts = steps.add_parser("drafts", help="write scored drafts, with the bar taken away")
    drafts.add_argument("course", type=Path)
    drafts.add_argument("out", type=Path)
    drafts.add_argument("--sample", type=int, default=50)
    steps.add_parser("tally", help="count the ratings in a sheet's folder").add_argument("folder", type=Path)
    steps.add_parser("cues", help="score simple guessers").add_argument("files", type=Path, nargs="+")


def run(arguments: Namespace) -> Iterable[Figure]:
    if arguments.step == "tally":
        return _tally(read_ratings(arguments.folder))
    if arguments.step == "drafts":
        drafts = unsifted_drafts(
            read_course(arguments.course).in_use(), arguments.sample, Models(chosen_model())
        )
        with arguments.out.open("wb") as out:
            jsonl.write_lines(out, map(jsonl.to_fields, drafts))
        return [Figure("drafts", len(drafts))]
    lines = [line for file in arguments.files for line in jsonl.read_lines(file)]
    if arguments.step == "cues":
        return _cues([line.question for line in lines if line.question.kind is Kind.CHOICE])
    random = Random(arguments.seed)
    ours = draw(lines, arguments.sample, random)
    own = [line for course in arguments.authors for line in _own_questions(course)]
    theirs = draw(own, len(ours) // 4, random)
    write_sheet(arguments.folder, ours + theirs, random)
    return [Figure("our questions on the sheet", len(ours)), Figure("the authors' questions", len(theirs))]


def unsifted_drafts(course: Course, sample: int, models: Models) -> list[Question]:
    """From a sample of the whole plan for the goal's density. The checks that shape a draft still apply."""
    order = Order(max(1, sum(len(each.text.split()) for each in course.passages) // WORDS_PER_QUESTION))
    concepts = pipeline.find_concepts(course, models).concepts
    plan = pipeline.plan(course, order, concepts, course.questions, models)
    single = [replace(each, wanted=1, targets=(target,)) for each in plan for target in each.targets]
    drawn = Random(0).sample(single, min(sample, len(single)))
    return [each for [each] in draft_grounded(drawn, order, models, NO_BAR) if isinstance(each, Question)]


def _own_questions(path: Path) -> Iterator[jsonl.Line]:
    course = read_course(path).in_use()
    for question in comparable(course.questions, course.passages):
        yield jsonl.Line(question, jsonl.to_fields(question) | {"origin": AUTHORS})


def _cues(questions: Sequence[Question]) -> Iterator[Figure]:
    yield Figure("multiple-choice questions", len(questions), at_least=300)
    chance = 100 * mean(1 / len(question.options) for question in questions)
    yield Figure("right by chance", chance, "%")
    for name, appeal in GUESSERS.items():
        right = []
        for question in questions:
            best = max(appeal(question, option) for option in question.options)
            right.append(
                mean(option.correct for option in question.options if appeal(question, option) == best)
            )
        yield Figure(f"right by always choosing {name}", 100 * mean(right), "%", chance - 5, chance + 5)


def _tally(ratings: Sequence[Rating]) -> Iterator[Figure]:
    ours = [each for each in ratings if not each.by_authors]
    questions = _by_question(ours)
    found = tally(questions)
    yield _figure("usable", found.usable, at_least=91)
    yield _figure("flawless", found.flawless, at_least=60)
    yield _figure("wrong key", found.wrong_key, at_most=2)
    choices = share([each.kind is Kind.CHOICE for each in questions])
    yield _figure("multiple choice", choices, at_least=50)
    yield _figure("understanding or application", found.beyond_recall, at_least=100 / 3)
    for kind, usable in found.usable_by_kind.items():
        yield _figure(f"usable {kind}", usable, at_least=88 if kind == Kind.CHOICE else None)
    if theirs := [each for each in ratings if each.by_authors]:
        own = tally(_by_question(theirs))
        yield _figure("authors' usable", own.usable)
        yield _figure("authors' flawless", own.flawless)
        yield _figure("authors' wrong key", own.wrong_key)
    if len({each.usable for each in ours}) > 1:
        area = roc_auc_score(
            [each.usable for each in ours], [each.line.question.scores.quality for each in ours]
        )
        bad = found.usable.total - found.usable.count
        yield Figure(f"AUC of the quality score, {bad:g} bad", area, at_least=0.8)


def _by_question(ratings: Sequence[Rating]) -> list[Judged]:
    by_item = defaultdict(list)
    for each in ratings:
        by_item[each.item].append(each)
    return [Judged(given[0].line.question.kind, given) for given in by_item.values()]


def _figure(
    name: str, found: Proportion, at_least: float | None = None, at_most: float | None = None
) -> Figure:
    label = f"{name}: {found.count:g} of {found.total}, 95% interval {found.low:.0%} to {found.high:.0%}"
    return Figure(label, 100 * found.value, "%", at_least, at_most)
