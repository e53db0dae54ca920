"""Every Canvas route that we call. The scopes that we ask for are read from here, so none is spare."""

import re
from enum import StrEnum

_COURSE = "/api/v1/courses/:course_id"
_NEW_QUIZZES = "/api/quiz/v1/courses/:course_id/quizzes"


class Route(StrEnum):
    """Written with Canvas's own placeholder names, because a scope must match them letter for letter."""

    COURSES = "GET|/api/v1/courses"

    START_EXPORT = f"POST|{_COURSE}/content_exports"
    EXPORT = f"GET|{_COURSE}/content_exports/:id"
    FILE_LINK = "GET|/api/v1/files/:id/public_url"

    MODULES = f"GET|{_COURSE}/modules"
    MODULE_ITEMS = f"GET|{_COURSE}/modules/:module_id/items"
    ADD_MODULE_ITEM = f"POST|{_COURSE}/modules/:module_id/items"

    QUIZZES = f"GET|{_COURSE}/quizzes"
    ADD_QUIZ = f"POST|{_COURSE}/quizzes"
    EDIT_QUIZ = f"PUT|{_COURSE}/quizzes/:id"
    REORDER_QUIZ = f"POST|{_COURSE}/quizzes/:id/reorder"
    QUESTIONS = f"GET|{_COURSE}/quizzes/:quiz_id/questions"
    ADD_QUESTION = f"POST|{_COURSE}/quizzes/:quiz_id/questions"
    EDIT_QUESTION = f"PUT|{_COURSE}/quizzes/:quiz_id/questions/:id"
    DELETE_QUESTION = f"DELETE|{_COURSE}/quizzes/:quiz_id/questions/:id"

    NEW_QUIZZES = f"GET|{_NEW_QUIZZES}"
    NEW_ADD_QUIZ = f"POST|{_NEW_QUIZZES}"
    NEW_EDIT_QUIZ = f"PATCH|{_NEW_QUIZZES}/:assignment_id"
    NEW_ITEMS = f"GET|{_NEW_QUIZZES}/:assignment_id/items"
    NEW_ADD_ITEM = f"POST|{_NEW_QUIZZES}/:assignment_id/items"
    NEW_EDIT_ITEM = f"PATCH|{_NEW_QUIZZES}/:assignment_id/items/:item_id"
    NEW_DELETE_ITEM = f"DELETE|{_NEW_QUIZZES}/:assignment_id/items/:item_id"
    NEW_ASSIGNMENT = f"GET|{_COURSE}/assignments/:id"
    NEW_EDIT_ASSIGNMENT = f"PUT|{_COURSE}/assignments/:id"

    @property
    def method(self) -> str:
        return self.partition("|")[0]

    def path(self, *ids: int) -> str:
        return re.sub(r":\w+", "{:d}", self.partition("|")[2]).format(*ids)


def scopes(*, new_quizzes: bool) -> list[str]:
    return [f"url:{route}" for route in Route if new_quizzes or not route.name.startswith("NEW_")]
