"""``qgplatform generate COURSE --out FILE.jsonl``: write checked questions, best first, with no server."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from questions.core.course import Course
from questions.core.errors import UserError
from questions.core.objectives import obstacles
from questions.core.order import (
    METHOD_KINDS,
    MOST_QUESTIONS,
    PAPER_METHODS,
    Order,
    check_objectives,
    check_order,
)
from questions.core.question import Kind, Level, Question
from questions.formats import jsonl, output
from questions.formats.reading import read_course
from workers.runtime.catalogue import chosen_model, fetch_models
from workers.runtime.models import Models

USUAL_COUNT = 20


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("course", metavar="COURSE", type=Path, help="a folder, an archive or a document")
    add("--out", metavar="FILE.jsonl", type=Path, required=True)
    add("--count", metavar="N", type=_count, help=f"questions wanted after checking (default: {USUAL_COUNT})")
    add("--only", metavar="TITLE", default="", help="keep the sections whose title contains this")
    add("--method", choices=METHOD_KINDS, default="grounded")
    add("--kinds", type=_kinds, help=f"some of {','.join(Kind)} (default: all that the method writes)")
    add("--level", type=Level, choices=list(Level), help="ask only at this level")
    add("--hint", default="", help="what the questions should be about")
    add("--seed", metavar="N", type=int, default=0)
    add(
        "--paper-mode", action="store_true", help="t5, quadl: keep every output, by default of the whole text"
    )
    add("--predictions", metavar="FILE.jsonl", type=Path, help="quadl: what it made of every sentence")


def run(arguments: Namespace) -> None:
    course = read_course(arguments.course).in_use()
    order = Order(
        count=arguments.count or (MOST_QUESTIONS if arguments.paper_mode else USUAL_COUNT),
        method=arguments.method,
        kinds=arguments.kinds or METHOD_KINDS[arguments.method],
        seed=arguments.seed,
        passages=_passages_under(arguments.only, course, arguments.course),
        level=arguments.level,
        hint=arguments.hint,
        paper_mode=arguments.paper_mode,
    )
    check_order(order)
    check_objectives(order.method, course.title, has_objectives=bool(course.objectives))
    if arguments.predictions and order.method != "quadl":
        raise UserError("Only the quadl method makes predictions. Leave --predictions out.")
    fetch_models(chosen_model())
    beside = output.replacing(arguments.predictions) if arguments.predictions else nullcontext()
    with output.replacing(arguments.out) as file, beside as predictions_file:
        # Slow to import, and bad arguments should be refused at once.
        from workers import pipeline
        from workers.local_run import LocalRun

        work = LocalRun(course, order, Models(chosen_model()))
        with tqdm(total=order.count, unit="question", smoothing=0) as progress:
            for added in work.batches():
                progress.update(len(added))
        if len(work.kept) < order.count:
            shortfall = pipeline.shortfall(order, len(work.kept), work.dropped)
            if not work.kept:
                raise UserError(f"{arguments.course}: {shortfall}")
            print(shortfall, file=sys.stderr)
        _report(course, order, work.kept, work.dropped)
        jsonl.write_lines(file, map(jsonl.to_fields, pipeline.ranked(work.kept, order)))
        if predictions_file:
            jsonl.write_lines(predictions_file, map(asdict, work.predictions))


def _report(course: Course, order: Order, kept: Sequence[Question], dropped: Counter[str]) -> None:
    recipe = kept[0].recipe
    lines = [f"Written by {recipe.model}"] if recipe and order.method in PAPER_METHODS else []
    lines += [f"Drafts dropped: {dropped.total()}"] if dropped else []
    lines += [f"  {count} {reason}" for reason, count in dropped.most_common()]
    chosen = {key for each in course.passages if each.digest in order.passages for key in each.objectives}
    covered = {question.objective for question in kept}
    uncovered = [
        each
        for each in course.objectives
        if each.id not in covered and (each.id in chosen or not order.passages)
    ]
    if uncovered:
        in_the_way = obstacles(course)
        lines.append(f"Objectives without a question: {len(uncovered)}")
        lines += [
            f"  “{each.text}” {in_the_way[each].explanation}." for each in uncovered if each in in_the_way
        ]
        if reachable := sum(each not in in_the_way for each in uncovered):
            lines.append(f"  {reachable} with text to ask about, which a higher --count may reach")
    sys.stderr.writelines(f"{line}\n" for line in lines)


def _passages_under(title: str, course: Course, file: Path) -> tuple[str, ...]:
    wanted = title.casefold()
    found = [each for each in course.passages if any(wanted in part.casefold() for part in each.path)]
    if not found:
        where = (
            f" in a section whose title contains “{title}”" if title else " in the sections that are in use"
        )
        raise UserError(
            f"{file} has no text to draw questions from{where}; `qgplatform outline` lists the sections."
        )
    return tuple(passage.digest for passage in found) if title else ()


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_QUESTIONS:
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_QUESTIONS}")
    return int(text)


def _kinds(text: str) -> tuple[Kind, ...]:
    try:
        return tuple(Kind(name.strip().lower()) for name in text.split(","))
    except ValueError as error:
        raise ArgumentTypeError(f"give some of {','.join(Kind)}") from error
