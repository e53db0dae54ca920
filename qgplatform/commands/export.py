"""``qgplatform export FILE.jsonl``: write questions as a file that an LMS imports."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO
from zipfile import ZipFile

from questions.core.errors import UserError
from questions.formats.jsonl import read_lines
from questions.formats.output import replacing
from questions.formats.writing import TARGETS, export


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("questions", metavar="FILE.jsonl", type=Path, help="one question on each line")
    parser.add_argument("--to", required=True, choices=list(TARGETS), help="the format to write")
    parser.add_argument("--out", required=True, metavar="FILE", type=Path, help="the file to write")
    parser.add_argument(
        "--course", type=Path, help="the questions' course: it names their objectives, and OLI gives it back"
    )
    parser.add_argument("--title", default="Practice questions", help="the quiz's title in the LMS")


def run(arguments: Namespace) -> None:
    out: Path = arguments.out
    if out.resolve() in {source.resolve() for source in (arguments.questions, arguments.course) if source}:
        raise UserError(f"{out} is also an input, and would be lost: give --out another name.")
    is_given_back = TARGETS[arguments.to].takes_package and arguments.course
    if is_given_back and out.resolve().is_relative_to(arguments.course.resolve()):
        raise UserError(f"{out} would be inside the package that it is to hold: write it elsewhere.")
    questions = [line.question for line in read_lines(arguments.questions)]
    with replacing(out) as file, TemporaryFile() as draft:
        report = export(arguments.to, questions, draft, title=arguments.title, package=arguments.course)
        draft.seek(0)
        if arguments.to == "torus" and report.suffix == ".zip" != out.suffix.lower():
            where = ", ".join(map(str, _write_parts(draft, file, out)))
        else:
            copyfileobj(draft, file)
            where = (
                str(out) if out.suffix.lower() == report.suffix else f"{out}, which is a {report.suffix} file"
            )
    summary = f"Wrote {report.written} of {len(questions)} questions to {where}."
    print(summary, *report.notes, sep="\n", file=sys.stderr)


def _write_parts(zipped: BinaryIO, first: BinaryIO, out: Path) -> list[Path]:
    """Whoever asks for a CSV file gets its parts side by side, and not in a zip."""
    paths = [out]
    with ZipFile(zipped) as archive, ExitStack() as stack:
        for number, name in enumerate(archive.namelist(), start=1):
            if number > 1:
                paths.append(out.with_stem(f"{out.stem}-{number}"))
            file = stack.enter_context(replacing(paths[-1])) if number > 1 else first
            file.write(archive.read(name))
    return paths
