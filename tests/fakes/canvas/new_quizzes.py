"""New Quizzes, and the assignments that stand for them in the rest of Canvas."""

from uuid import UUID

from tests.fakes.canvas.classic import sanitised
from tests.fakes.canvas.state import new_id
from tests.fakes.canvas.wire import found, refusal, route

QUIZZES = "/api/quiz/v1/courses/:course_id/quizzes"
ITEMS = f"{QUIZZES}/:assignment_id/items"
ASSIGNMENT = "/api/v1/courses/:course_id/assignments/:id"
QUIZ_FIELDS = ("title", "instructions", "points_possible", "grading_type", "quiz_settings")
SCORING_ALGORITHMS = {
    "choice": ("Equivalence",),
    "multi-answer": ("AllOrNothing", "PartialScore"),
    "true-false": ("Equivalence",),
    "rich-fill-blank": ("MultipleMethods",),
    "matching": ("DeepEquals", "PartialDeep"),
    "essay": ("None",),
}


def _quiz(course, assignment_id):
    return found({quiz.id: quiz for quiz in course.quizzes.values() if quiz.engine == "new"}, assignment_id)


def _quiz_json(quiz):
    """Ids are strings here, and there is no `published`."""
    return {name: quiz.settings.get(name) for name in QUIZ_FIELDS} | {"id": str(quiz.id)}


def _assignment_json(quiz):
    return {
        "id": quiz.id,
        "name": quiz.settings["title"],
        "published": quiz.published,
        "unpublishable": not quiz.taken,
        "has_submitted_submissions": quiz.taken,
        "omit_from_final_grade": quiz.settings["omit_from_final_grade"],
    }


def _item(quiz, item_id):
    return found({int(item["id"]): item for item in quiz.questions}, item_id)


def _item_json(quiz, item):
    return item | {"position": quiz.questions.index(item) + 1}


def _checked(entry):
    """A key that names no choice gets through, as it is reported to in the real thing."""
    slug, data = entry["interaction_type_slug"], entry["interaction_data"]
    if entry["scoring_algorithm"] not in SCORING_ALGORITHMS.get(slug, ()):
        raise refusal(422, "scoring_algorithm does not suit the interaction type")
    if any(UUID(part["id"]).version != 4 for part in data.get("choices", []) + data.get("blanks", [])):
        raise refusal(422, "ids must be version 4 UUIDs")
    feedback = entry.get("answer_feedback", {}) if slug == "choice" else {}
    return entry | {"item_body": sanitised(entry["item_body"]), "answer_feedback": feedback}


def _store(canvas, quiz, item, fields):
    if fields.get("points_possible", 1) <= 0:
        raise refusal(422, "points_possible must be greater than 0")
    item |= {name: fields[name] for name in ("entry_type", "points_possible") if name in fields}
    if "entry" in fields:
        item["entry"] = _checked(fields["entry"])
        canvas.tamper(item)
    if item not in quiz.questions:
        quiz.questions.append(item)
    if "position" in fields:
        quiz.questions.remove(item)
        quiz.questions.insert(fields["position"] - 1, item)
    return _item_json(quiz, item)


@route("GET", QUIZZES)
def list_quizzes(canvas, request, course):
    return [_quiz_json(quiz) for quiz in course.quizzes.values() if quiz.engine == "new"]


@route("POST", QUIZZES)
def create_quiz(canvas, request, course):
    return update_quiz(canvas, request, course, course.add_quiz("new", {"omit_from_final_grade": False}).id)


@route("PATCH", f"{QUIZZES}/:assignment_id")
def update_quiz(canvas, request, course, assignment_id):
    quiz = _quiz(course, assignment_id)
    quiz.settings |= {name: value for name, value in request.json["quiz"].items() if name in QUIZ_FIELDS}
    return _quiz_json(quiz)


@route("GET", ASSIGNMENT)
def show_assignment(canvas, request, course, assignment_id):
    return _assignment_json(_quiz(course, assignment_id))


@route("PUT", ASSIGNMENT)
def update_assignment(canvas, request, course, assignment_id):
    quiz, fields = _quiz(course, assignment_id), request.json["assignment"]
    published = fields.pop("published", quiz.published)
    if quiz.taken and not published:
        raise refusal(400, "Can't unpublish if there are student submissions")
    quiz.settings |= fields
    quiz.set_published(published)
    return _assignment_json(quiz)


@route("GET", ITEMS)
def list_items(canvas, request, course, assignment_id):
    quiz = _quiz(course, assignment_id)
    return [_item_json(quiz, item) for item in quiz.questions]


@route("POST", ITEMS)
def create_item(canvas, request, course, assignment_id):
    return _store(canvas, _quiz(course, assignment_id), {"id": str(new_id())}, request.json["item"])


@route("PATCH", f"{ITEMS}/:item_id")
def update_item(canvas, request, course, assignment_id, item_id):
    quiz = _quiz(course, assignment_id)
    return _store(canvas, quiz, _item(quiz, item_id), request.json["item"])


@route("DELETE", f"{ITEMS}/:item_id")
def delete_item(canvas, request, course, assignment_id, item_id):
    quiz = _quiz(course, assignment_id)
    quiz.questions.remove(item := _item(quiz, item_id))
    return item
