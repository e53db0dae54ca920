"""A whole generation run in one process, for the command line and the benchmarks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from questions.core.course import Course
from questions.core.order import Order
from questions.core.prediction import Prediction
from questions.core.question import Question
from workers import pipeline
from workers.generation.mix import now_and_later
from workers.runtime.models import Models


@dataclass(slots=True)
class LocalRun:
    course: Course
    order: Order
    models: Models
    kept: list[Question] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    predictions: list[Prediction] = field(default_factory=list)

    def batches(self) -> Iterator[list[Question]]:
        """Work down the plan until there are enough questions, and yield those that each batch adds."""
        concepts = pipeline.find_concepts(self.course, self.models).concepts
        waiting = pipeline.plan(self.course, self.order, concepts, self.course.questions, self.models)
        while waiting and (missing := self.order.count - len(self.kept)):
            first = not self.kept
            length = pipeline.batch_length([each.wanted for each in waiting], missing=missing, first=first)
            known = [*self.course.questions, *self.kept]
            now, later = now_and_later(waiting[:length], self.order, (each.kind for each in self.kept))
            waiting = waiting[length:] + later
            if not now:
                continue
            outcomes = pipeline.write(now, self.order, concepts, known, self.models)
            added = pipeline.ranked((question for each in outcomes for question in each.kept), self.order)[
                :missing
            ]
            self.kept += added
            self.dropped.update(reason for each in outcomes for reason in each.dropped)
            self.predictions += (prediction for each in outcomes for prediction in each.predictions)
            yield added
