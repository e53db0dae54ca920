"""Quizzes, their items, and the files made from them."""

import json
from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input, created, no_content
from qgplatform.rest.shapes import QuestionSerializer
from questions.bank.api import exports, quizzes
from questions.bank.models import Quiz
from questions.formats.writing import TARGETS

FILE = {(200, "*/*"): OpenApiTypes.BINARY}
MOST_AT_ONCE = 10_000


class CopySerializer(DataclassSerializer[quizzes.Copy]):
    class Meta:
        dataclass = quizzes.Copy


class QuizSerializer(serializers.Serializer[quizzes.Summary]):
    id = serializers.UUIDField(source="quiz.pk")
    title = serializers.CharField(source="quiz.title")
    module = serializers.CharField(source="quiz.module", help_text="Empty if it was built by hand.")
    size = serializers.IntegerField()
    copies = CopySerializer(many=True)


class ItemSerializer(serializers.Serializer[quizzes.Item]):
    question = QuestionSerializer()
    version_id = serializers.IntegerField(source="version.pk")
    withheld = serializers.BooleanField(help_text="No longer approved, so it goes to nobody.")
    edit_pending = serializers.BooleanField()
    stale = serializers.BooleanField()


class GrownSerializer(serializers.Serializer[Any]):
    quizzes = QuizSerializer(many=True)


class LeftOutSerializer(serializers.Serializer[Any]):
    left_out = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))


class QuizTitle(Input):
    title = serializers.CharField()


class NewItems(Input):
    questions = serializers.ListField(child=serializers.UUIDField(), default=list, max_length=MOST_AT_ONCE)


class NewQuiz(QuizTitle, NewItems):
    pass


class Position(Input):
    position = serializers.IntegerField(min_value=0, max_value=2**31 - 1, help_text="Counted from 0.")


class NewExport(Input):
    target = serializers.ChoiceField(list(TARGETS))


def _summary(quiz: Quiz) -> QuizSerializer:
    return QuizSerializer(quizzes.summaries([quiz])[0])


def _attachment(download: exports.Download) -> FileResponse:
    return FileResponse(
        download.file,
        as_attachment=True,
        filename=download.name,
        content_type=download.report.media_type,
        headers={"Export-Notes": json.dumps(download.report.notes)},
    )


class QuizView(CourseView):
    @cached_property
    def quiz(self) -> Quiz:
        return quizzes.quiz_for(self.course, self.kwargs["quiz_id"])


class Quizzes(CourseView):
    @extend_schema("list_quizzes", responses=QuizSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Quizzes, with whether each downloaded or pushed copy is current."""
        return self.page(QuizSerializer, self.course.quizzes.all(), quizzes.summaries)

    @extend_schema("create_quiz", request=NewQuiz, responses={201: QuizSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Build a quiz by hand, from approved questions."""
        new = self.read(NewQuiz)
        return created(_summary(quizzes.create_quiz(self.course, new["title"], new["questions"])))


class ModuleQuizzes(CourseView):
    @extend_schema("make_module_quizzes", request=None, responses=GrownSerializer)
    def post(self, request: Request, course_id: UUID) -> Response:
        """Give each module a quiz of its approved questions. Returns those that were made or added to."""
        grown = quizzes.summaries(quizzes.make_module_quizzes(self.course))
        return Response(GrownSerializer({"quizzes": grown}).data)


class OneQuiz(QuizView):
    @extend_schema("get_quiz", responses=QuizSerializer)
    def get(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """One quiz."""
        return Response(_summary(self.quiz).data)

    @extend_schema("rename_quiz", request=QuizTitle, responses=QuizSerializer)
    def put(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """Rename it."""
        quizzes.rename_quiz(self.quiz, **self.read(QuizTitle))
        return Response(_summary(self.quiz).data)

    @extend_schema("delete_quiz", responses={204: None})
    def delete(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """Its questions stay in the bank, and copies in an LMS stay there."""
        quizzes.delete_quiz(self.quiz)
        return no_content()


class Items(QuizView):
    @extend_schema("list_items", responses=ItemSerializer(many=True))
    def get(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """Its questions in order, in the wording that students get."""

        def load(positions: list[int]) -> list[quizzes.Item]:
            return quizzes.items(self.quiz, slice(positions[0], positions[-1] + 1)) if positions else []

        return self.page(ItemSerializer, range(self.quiz.items.count()), load)

    @extend_schema("add_items", request=NewItems, responses=QuizSerializer)
    def post(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """Add approved questions at the end."""
        quizzes.add_questions(self.quiz, self.read(NewItems)["questions"])
        return Response(_summary(self.quiz).data)


class OneItem(QuizView):
    @extend_schema("move_item", request=Position, responses={204: None})
    def put(self, request: Request, course_id: UUID, quiz_id: UUID, question_id: UUID) -> Response:
        """Move a question within the quiz."""
        quizzes.move_question(self.quiz, question_id, **self.read(Position))
        return no_content()

    @extend_schema("remove_item", responses={204: None})
    def delete(self, request: Request, course_id: UUID, quiz_id: UUID, question_id: UUID) -> Response:
        """Take a question out of the quiz. It stays in the bank."""
        quizzes.remove_question(self.quiz, question_id)
        return no_content()


class QuizExports(QuizView):
    @extend_schema("preview_export", responses=LeftOutSerializer)
    def get(self, request: Request, course_id: UUID, quiz_id: UUID) -> Response:
        """For each target, what it cannot hold of this quiz."""
        return Response(LeftOutSerializer({"left_out": exports.left_out(self.quiz)}).data)

    @extend_schema("export_quiz", request=NewExport, responses=FILE)
    def post(self, request: Request, course_id: UUID, quiz_id: UUID) -> FileResponse:
        """The quiz as a file. The `Export-Notes` header lists, in JSON, what was left out or changed."""
        return _attachment(exports.export_quiz(self.quiz, by=self.user, **self.read(NewExport)))


class CourseExports(CourseView):
    @extend_schema("export_all_quizzes", request=NewExport, responses=FILE)
    def post(self, request: Request, course_id: UUID) -> FileResponse:
        """Every quiz at once: for OLI one package that holds them all, otherwise a zip of their files."""
        return _attachment(exports.export_all(self.course, by=self.user, **self.read(NewExport)))
