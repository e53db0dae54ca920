"""How long each command takes to start, and those that need no model to do a small task."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from qgplatform.cli import COMMANDS

RUNS = 3
SAMPLE = Path(__file__).resolve().parents[1] / "questions/courses/sample"
QUESTION = '{"kind": "cloze", "stem": "Cells make _____.", "answer": "ATP"}\n'


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        questions = Path(folder, "questions.jsonl")
        questions.write_text(QUESTION)
        variables = os.environ | {"QG_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile our code anew.
        _seconds(["migrate"], variables)
        tasks = {f"{name} --help": [name, "--help"] for name in COMMANDS} | {
            "outline, of the sample course": ["outline", SAMPLE],
            "export, of one question": [
                "export",
                questions,
                "--to",
                "qti",
                "--out",
                Path(folder, "quiz.zip"),
            ],
            "link": ["link"],
            "migrate, with nothing to do": ["migrate"],
        }
        for name, arguments in tasks.items():
            seconds = min(_seconds(arguments, variables) for _ in range(RUNS))
            yield Figure(f"qgplatform {name}", seconds, "s of CPU", at_most=1)


def _seconds(arguments: list[str | Path], variables: dict[str, str]) -> float:
    before = os.times()
    command = [sys.executable, "-m", "qgplatform", *arguments]
    subprocess.run(command, env=variables, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system
