"""How fast each format is written, and how fast text is rendered for a page."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import cycle, islice

from benchmarks.figures import SHARED_DATA, Figure
from questions.formats.reading import read_course
from questions.formats.render import to_html
from questions.formats.writing import TARGETS, export

ANATOMY = SHARED_DATA / "courses" / "oli" / "anatomy-physiology"
STATISTICS = SHARED_DATA / "courses" / "openstax" / "statistics"


def run() -> Iterator[Figure]:
    real = read_course(ANATOMY).questions
    questions = [
        replace(question, id=str(number)) for number, question in enumerate(islice(cycle(real), 5000))
    ]
    for target in TARGETS:
        write = partial(export, target, title="Anatomy")
        quiz = _seconds(partial(write, questions[:30], BytesIO()))
        yield Figure(f"{target}: a quiz of 30 questions", quiz * 1000, "ms", at_most=100)
        yield Figure(
            f"{target}: a bank of 5,000", _seconds(partial(write, questions, BytesIO())), "s", at_most=5
        )
    into_package = partial(export, "oli", questions[:500], BytesIO(), title="Anatomy", package=ANATOMY)
    yield Figure("oli: 500 questions placed in the anatomy package", _seconds(into_package), "s", at_most=4)
    passages = [passage.text for passage in read_course(STATISTICS).passages]
    rendering = _seconds(lambda: [to_html(text, quote=text[100:200]) for text in passages])
    yield Figure(
        "A statistics passage, rendered with its quote", rendering * 1000 / len(passages), "ms", at_most=5
    )


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
