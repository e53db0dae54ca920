"""``qgplatform export FILE.jsonl``: write questions as a file that an LMS imports."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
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
    for source in filter(None, (arguments.questions, arguments.course)):
        if out.resolve() == source.resolve():
            raise UserError(f"{out} is also an input, and would be lost: give --out another name.")
    questions = [line.question for line in read_lines(arguments.questions)]
    written = [out]
    with ExitStack() as stack:
        file, draft = stack.enter_context(replacing(out)), stack.enter_context(TemporaryFile())
        report = export(arguments.to, questions, draft, title=arguments.title, package=arguments.course)
        draft.seek(0)
        if arguments.to == "torus" and report.suffix == ".zip" != out.suffix.lower():
            # The user asked for CSV, so the parts go side by side and not in a zip.
            parts = stack.enter_context(ZipFile(draft))
            first, *others = map(parts.read, parts.namelist())
            file.write(first)
            for number, part in enumerate(others, start=2):
                written.append(out.with_stem(f"{out.stem}-{number}"))
                stack.enter_context(replacing(written[-1])).write(part)
            misnamed = False
        else:
            copyfileobj(draft, file)
            misnamed = out.suffix.lower() != report.suffix
    lines = [f"Wrote {report.written} of {len(questions)} questions to {', '.join(map(str, written))}."]
    if misnamed:
        lines.append(f"It is a {report.suffix} file: name it so before you import it.")
    print(*lines, *report.notes, sep="\n", file=sys.stderr)
