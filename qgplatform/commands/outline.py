"""``qgplatform outline COURSE``: show what is read from a course, and what is not."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from questions.core.course import Course, Skipped, Tier
from questions.formats.jsonl import to_fields
from questions.formats.passages import count_words
from questions.formats.reading import read_course


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("course", metavar="COURSE", type=Path, help="a folder, an archive or a document")
    parser.add_argument("--json", action="store_true", help="print everything, passages included, as JSON")


def run(arguments: Namespace) -> None:
    course = read_course(arguments.course)
    print(json.dumps(_as_json(course), ensure_ascii=False, indent=1) if arguments.json else _as_text(course))


def _as_json(course: Course) -> dict[str, object]:
    left_out = (
        Skipped(section.file or " / ".join(section.path), section.left_out)
        for section in course.sections
        if section.left_out
    )
    return {
        "title": course.title,
        "format": course.format,
        "objectives": [asdict(objective) for objective in course.objectives],
        "sections": [asdict(section) for section in course.sections],
        "passages": [asdict(passage) for passage in course.in_use().passages],
        "questions": [to_fields(question) for question in course.questions],
        "skipped": [asdict(skipped) for skipped in (*course.skipped, *left_out)],
    }


def _as_text(course: Course) -> str:
    parts = {
        "Outline": list(_outline(course)),
        "Objectives": [objective.text for objective in course.objectives],
        "Skipped": [f"{skipped.file}: {skipped.reason}" for skipped in course.skipped],
    }
    lines = [course.title, _summary(course)]
    for heading, entries in parts.items():
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    # A title must not be able to send commands to the terminal.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _summary(course: Course) -> str:
    tiers = Counter(section.tier for section in course.sections)
    passages = course.in_use().passages
    counts = {
        **{str(tier): tiers[tier] for tier in Tier},
        "objective": len(course.objectives),
        "passage": len(passages),
        "word": sum(count_words(passage.text) for passage in passages),
        "existing question": len(course.questions),
    }
    return ", ".join(_counted(count, noun) for noun, count in counts.items() if count)


def _outline(course: Course) -> Iterator[str]:
    passages = Counter(passage.section for passage in course.passages)
    for section in course.sections:
        counts = {"passage": passages[section.key], "objective": len(section.objectives)}
        note = ", ".join(_counted(count, noun) for noun, count in counts.items() if count)
        if section.left_out:
            note = f"left out: {section.left_out}"
        yield "  " * (len(section.path) - 1) + section.title + (f"  ({note})" if note else "")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
