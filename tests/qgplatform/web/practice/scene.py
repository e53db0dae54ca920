"""A class in full use, with something on every page."""

from random import Random

from django.urls import reverse

from qgplatform.web.practice import urls
from questions.bank.api import quizzes
from questions.bank.models import Question
from questions.core.question import Kind
from questions.practice.api import complaints, links, runs
from questions.practice.models import Answer, Attempt
from tests.practising import Student, open_class
from tests.qgplatform.web.pages import Scene

STUDENT_PAGES = {"home": None, "practise": {"module": "cells"}, "quiz": {}}
"""Each takes a GET and, if it has fields, a POST."""
ATTEMPT_ACTIONS = {
    "answer": {"try": 2, "typed": "ATP"},
    "self-check": {"verdict": "right"},
    "reveal": {},
    "appeal": {"try": 1},
    "report": {"note": "Unclear."},
    "next": {},
}
STAFF_PAGES = ["overview", "results", "results-by-question", "objectives-csv", "questions-csv"]
STAFF_ACTIONS = {"decide-appeal": {"decision": "accept"}, "dismiss-reports": {}}
INSTRUCTOR_PAGES = ["class", "students"]
INSTRUCTOR_ACTIONS = {
    "start-class": {"title": "Spring"},
    "link": {},
    "modules": {"open": 1, "module-1": "cells"},
}


def parameters(patterns=urls.urlpatterns, above=()):
    found = {}
    for each in patterns:
        names = (*above, *each.pattern.converters)
        found |= parameters(each.url_patterns, names) if hasattr(each, "url_patterns") else {each.name: names}
    return found


class ClassScene:
    """``student`` has just given a wrong answer to a gap, and appealed."""

    def __init__(self, mark="", classmates=2):
        scene = Scene(mark)
        self.course, self.instructor, self.assistant = scene.course, scene.instructor, scene.assistant
        self.other_class_student = scene.student
        self.course_class = open_class(self.course, f"Autumn{mark}")
        links.make_link(self.course_class)
        self.quiz = quizzes.quiz_for(self.course, scene.quiz_id)
        self.course_id, self.class_id, self.quiz_id = self.course.pk, self.course_class.pk, self.quiz.pk
        self.token = self.course_class.setup.link_token
        self._add_classmates(classmates, mark)
        self.student = Student(
            self.course_class, self.quiz, user=links.join(self.course_class, name=f"Alan{mark}")
        )
        self.student.do()
        turn = self.student.answer(typed=f"sugar{mark}")
        complaints.appeal(turn, 1)
        complaints.report(self.student.seat, turn.attempt, f"Too vague.{mark}")
        self.attempt_id, self.answer_id, self.question_id = turn.attempt.pk, turn.last.pk, turn.question.id

    def address(self, name, **changes):
        known = vars(self) | changes
        return reverse(f"practice:{name}", kwargs={key: known[key] for key in parameters()[name]})

    def _add_classmates(self, number, mark):
        random = Random(1)
        versions = [each.approved for each in Question.objects.filter(quiz_items__quiz=self.quiz)]
        for index in range(number):
            user = links.join(self.course_class, name=f"Classmate {index}")
            self.classmate = Student(self.course_class, user=user)
            run = runs.course_run(self.classmate.seat)
            for version in versions:
                right = random.random() < index / number
                response = version.answer if right else f"no idea{mark}"
                if version.kind == Kind.CHOICE:
                    response = version.options[0 if right else 1]["id"]
                elif version.kind == Kind.MATCHING:
                    response = "0,1" if right else "1,0"
                attempt = Attempt.objects.create(run=run, version=version, seed=0, is_open=False)
                Answer.objects.create(
                    attempt=attempt, number=1, response=response, correct=right, counts=True
                )
