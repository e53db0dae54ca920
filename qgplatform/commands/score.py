"""``qgplatform score FILE.jsonl --out FILE.jsonl``: add scores and flaws to anyone's questions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from questions.formats import jsonl, output
from questions.formats.reading import read_course
from workers.runtime.catalogue import chosen_model, fetch_models
from workers.runtime.models import Models


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE.jsonl", type=Path, help="one question a line; only `stem` is needed"
    )
    parser.add_argument("--out", metavar="FILE.jsonl", type=Path, required=True)
    parser.add_argument(
        "--course", metavar="COURSE", type=Path, help="gives the concepts, and missing passages"
    )


def run(arguments: Namespace) -> None:
    lines = jsonl.read_lines(arguments.file)
    course = read_course(arguments.course).in_use() if arguments.course else None
    fetch_models(chosen_model())
    with output.replacing(arguments.out) as file:
        # Slow to import, and bad arguments should be refused at once.
        from workers import pipeline

        models = Models(chosen_model())
        concepts = pipeline.find_concepts(course, models).concepts if course else ()
        scored = pipeline.score([line.question for line in lines], course, concepts, models)
        for line, question in zip(lines, tqdm(scored, total=len(lines), unit="question"), strict=True):
            found = jsonl.to_fields(question)
            scores = (line.fields.get("scores") or {}) | found["scores"]
            jsonl.write_lines(file, [line.fields | {"scores": scores, "flaws": found["flaws"]}])
