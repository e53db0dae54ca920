"""Classic Quizzes."""

import lxml.html

from tests.fakes.canvas.state import new_id
from tests.fakes.canvas.wire import Reply, found, refusal, route

QUIZZES = "/api/v1/courses/:course_id/quizzes"
QUESTIONS = f"{QUIZZES}/:quiz_id/questions"
LONGEST_TEXT, LONGEST_FEEDBACK = 16_384, 5_120
CHOICE_TYPES = ("multiple_choice_question", "multiple_answers_question", "true_false_question")


def sanitised(html):
    """Canvas parses and rewrites HTML, so it never comes back byte for byte."""
    if not html:
        return ""
    root = lxml.html.document_fromstring(f"<body>{html}").body
    for element in root.xpath(".//script | .//style"):
        element.drop_tree()
    for image in root.iter("img"):
        image.set("loading", "lazy")
    return lxml.html.tostring(root, encoding="unicode").removeprefix("<body>").removesuffix("</body>")


def with_theme(html):
    """The API wraps rich content in the school's theme, for the mobile apps."""
    return f'<link rel="stylesheet" href="/theme.css">{html}<script src="/theme.js"></script>'


def _read(fields, *names, longest=LONGEST_TEXT):
    value = next((fields[name] for name in names if fields.get(name) is not None), "")
    if len(value) > longest:
        raise refusal(400, f"{names[0]} is too long, max length is {longest} characters")
    return value


def _answer(fields, question_type):
    answer = {
        "id": new_id(),
        "text": _read(fields, "answer_text", "text"),
        "comments": _read(fields, "answer_comment", "comments"),
        "comments_html": sanitised(_read(fields, "answer_comment_html", "comments_html")),
    }
    if question_type == "matching_question":
        left, right = _read(fields, "answer_match_left"), _read(fields, "answer_match_right")
        return answer | {"text": left, "left": left, "right": right}
    if question_type == "short_answer_question":
        return answer | {"weight": 100}
    html = sanitised(_read(fields, "answer_html", "html"))
    return answer | {"html": html, "weight": float(fields.get("answer_weight", 0))}


def parse_question(fields):
    question_type = fields.get("question_type", "text_only_question")
    takes_answers = question_type not in ("text_only_question", "essay_question")
    answers = [_answer(each, question_type) for each in fields.get("answers", []) if takes_answers]
    if question_type in CHOICE_TYPES and answers and all(answer["weight"] != 100 for answer in answers):
        answers[0]["weight"] = 100.0
    question = {
        "id": new_id(),
        "quiz_group_id": None,
        "question_name": fields.get("question_name", "Question"),
        "question_type": question_type,
        "question_text": sanitised(_read(fields, "question_text")),
        "points_possible": float(fields.get("points_possible", 0)),
        "answers": answers,
        "matching_answer_incorrect_matches": fields.get("matching_answer_incorrect_matches"),
    }
    for name in ("correct_comments", "incorrect_comments", "neutral_comments"):
        question[name] = _read(fields, name, longest=LONGEST_FEEDBACK)
        question[f"{name}_html"] = sanitised(_read(fields, f"{name}_html", longest=LONGEST_FEEDBACK))
    return question


def _quiz(course, quiz_id):
    return found({quiz.id: quiz for quiz in course.quizzes.values() if quiz.engine == "classic"}, quiz_id)


def _quiz_json(quiz):
    return quiz.settings | {
        "id": quiz.id,
        "description": with_theme(quiz.settings.get("description", "")),
        "published": quiz.published,
        "unpublishable": not quiz.taken,
        "question_count": len(quiz.snapshot),
    }


def _update(quiz, fields):
    published = fields.pop("published", quiz.published)
    if quiz.taken and not published:
        raise Reply(400, {"errors": {"published": [{"message": "Can't unpublish if there are submissions"}]}})
    if fields.get("allowed_attempts", quiz.settings["allowed_attempts"]) <= 1:
        fields.pop("scoring_policy", None)
    quiz.settings |= fields
    quiz.set_published(published)
    return _quiz_json(quiz)


def _question_json(quiz, question):
    position = quiz.questions.index(question) + 1
    return question | {"position": position, "question_text": with_theme(question["question_text"])}


def _question(quiz, question_id):
    return found({question["id"]: question for question in quiz.questions}, question_id)


@route("GET", QUIZZES)
def list_quizzes(canvas, request, course):
    return [_quiz_json(quiz) for quiz in course.quizzes.values() if quiz.engine == "classic"]


@route("POST", QUIZZES)
def create_quiz(canvas, request, course):
    quiz = course.add_quiz("classic", {"quiz_type": "assignment", "allowed_attempts": 1})
    return _update(quiz, request.json["quiz"])


@route("PUT", f"{QUIZZES}/:id")
def update_quiz(canvas, request, course, quiz_id):
    return _update(_quiz(course, quiz_id), request.json["quiz"])


@route("POST", f"{QUIZZES}/:id/reorder")
def reorder(canvas, request, course, quiz_id):
    quiz = _quiz(course, quiz_id)
    named = [_question(quiz, each["id"]) for each in request.json["order"] if each["type"] == "question"]
    for question in named:
        question["quiz_group_id"] = None
    quiz.questions = named + [question for question in quiz.questions if question not in named]
    return Reply(204)


@route("GET", QUESTIONS)
def list_questions(canvas, request, course, quiz_id):
    quiz = _quiz(course, quiz_id)
    return [_question_json(quiz, question) for question in quiz.questions]


@route("POST", QUESTIONS)
def create_question(canvas, request, course, quiz_id):
    quiz, question = _quiz(course, quiz_id), parse_question(request.json["question"])
    canvas.tamper(question)
    quiz.questions.append(question)
    return _question_json(quiz, question)


@route("PUT", f"{QUESTIONS}/:id")
def replace_question(canvas, request, course, quiz_id, question_id):
    quiz = _quiz(course, quiz_id)
    question = _question(quiz, question_id)
    question |= parse_question(request.json["question"]) | {
        name: question[name] for name in ("id", "quiz_group_id")
    }
    canvas.tamper(question)
    return _question_json(quiz, question)


@route("DELETE", f"{QUESTIONS}/:id")
def delete_question(canvas, request, course, quiz_id, question_id):
    quiz = _quiz(course, quiz_id)
    quiz.questions.remove(_question(quiz, question_id))
    return Reply(204)
