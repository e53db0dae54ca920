"""Importing from Canvas and pushing quizzes to it. The instructor connects once, in a browser."""

from functools import partial
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from lti.canvas import api as canvas
from lti.canvas.models import CanvasCourse
from qgplatform.rest.base import CourseView, Input, created, no_content
from qgplatform.rest.jobs import JobSerializer, accepted
from questions.bank.api import quizzes
from questions.courses.api.access import Right
from questions.formats.labels import labelled_id


class CanvasCourseSerializer(serializers.ModelSerializer[CanvasCourse]):
    class Meta:
        model = CanvasCourse
        fields = ["id", "name", "remote_id"]


class ConnectionSerializer(serializers.Serializer[canvas.Connection]):
    id = serializers.IntegerField(source="key.pk")
    name = serializers.CharField(source="key.name")
    url = serializers.CharField(source="key.url")
    is_connected = serializers.BooleanField(help_text="If not, connect on the course's upload page.")
    courses = CanvasCourseSerializer(many=True)


class TaughtCourseSerializer(serializers.Serializer[object]):
    remote_id = serializers.IntegerField(source="id")
    name = serializers.CharField()


class CopyStatusSerializer(serializers.Serializer[canvas.CopyStatus]):
    quiz = serializers.UUIDField(source="quiz.pk")
    standing = serializers.ChoiceField([each.value for each in canvas.Standing])
    url = serializers.CharField()
    advice = serializers.CharField()
    job = JobSerializer(allow_null=True, help_text="The latest push.")


class RemoteQuizSerializer(serializers.Serializer[object]):
    id = serializers.IntegerField()
    title = serializers.CharField()
    published = serializers.BooleanField()
    taken = serializers.BooleanField()
    graded = serializers.BooleanField()


class CanvasModuleSerializer(serializers.Serializer[object]):
    id = serializers.IntegerField()
    name = serializers.CharField()


class CanvasChangeSerializer(serializers.Serializer[canvas.Change]):
    action = serializers.ChoiceField([each.value for each in canvas.Action])
    question = serializers.SerializerMethodField()
    stem_here = serializers.CharField(source="wanted.stem", allow_null=True)
    stem_in_canvas = serializers.CharField(source="found.stem", allow_null=True)
    conflict = serializers.CharField(help_text="If set, the change is made only if `overwrite` holds this.")

    def get_question(self, change: canvas.Change) -> str | None:
        return labelled_id(change.label)


class PreviewSerializer(serializers.Serializer[canvas.Plan]):
    engine = serializers.CharField(source="pushed.engine")
    in_canvas = RemoteQuizSerializer(source="remote", allow_null=True, help_text="Null if it would be made.")
    is_adopted = serializers.BooleanField()
    was_deleted = serializers.BooleanField()
    changes = CanvasChangeSerializer(many=True)
    modules = CanvasModuleSerializer(many=True, help_text="For a quiz that would be made.")
    matching_module = CanvasModuleSerializer(allow_null=True)
    notes = serializers.ListField(child=serializers.CharField())


class NewCanvasCourse(Input):
    remote_id = serializers.IntegerField(help_text="The course's id in Canvas.")


class NewCanvasImport(Input):
    replace = serializers.BooleanField(default=False, help_text="Otherwise it adds to the course.")


class PreviewChoices(Input):
    engine = serializers.ChoiceField(
        canvas.EngineName.choices, default="classic", help_text="For a new quiz."
    )
    instead_of = serializers.IntegerField(
        required=False, help_text="The `in_canvas` id, to leave that quiz as it is and make another."
    )


class NewPush(PreviewChoices):
    module = serializers.IntegerField(
        required=False, help_text="For a new quiz: a Canvas module's id, or 0. By default the matching one."
    )
    graded = serializers.BooleanField(default=False, help_text="For a new quiz.")
    publish = serializers.BooleanField(default=False)
    overwrite = serializers.ListField(child=serializers.CharField(), default=list)
    change_published = serializers.BooleanField(default=False)
    change_taken = serializers.BooleanField(default=False)


class CanvasView(CourseView):
    right_to_read = Right.MANAGE

    @property
    def place(self) -> CanvasCourse:
        return canvas.canvas_course_for(self.course, self.user, self.kwargs["canvas_course_id"])


class Connections(CanvasView):
    @extend_schema("list_canvas_connections", responses=ConnectionSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Each Canvas that you may use, with the courses in it that this course is linked to."""
        return self.page(ConnectionSerializer, canvas.connections(self.course, self.user))


class TaughtCourses(CanvasView):
    @extend_schema("list_taught_canvas_courses", responses=TaughtCourseSerializer(many=True))
    def get(self, request: Request, course_id: UUID, key_id: int) -> Response:
        """The courses that you teach in that Canvas."""
        return self.page(
            TaughtCourseSerializer, canvas.taught_courses(self.user, canvas.key_for(self.user, key_id))
        )

    @extend_schema("link_canvas_course", request=NewCanvasCourse, responses={201: CanvasCourseSerializer})
    def post(self, request: Request, course_id: UUID, key_id: int) -> Response:
        """Link one of them to this course."""
        key = canvas.key_for(self.user, key_id)
        place = canvas.link_course(self.course, self.user, key, **self.read(NewCanvasCourse))
        return created(CanvasCourseSerializer(place))


class OneCanvasCourse(CanvasView):
    @extend_schema("unlink_canvas_course", responses={204: None})
    def delete(self, request: Request, course_id: UUID, canvas_course_id: UUID) -> Response:
        """Unlink a Canvas course that has been sent nothing."""
        canvas.unlink_course(self.place)
        return no_content()


class CanvasImports(CanvasView):
    @extend_schema("start_canvas_import", request=NewCanvasImport, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID, canvas_course_id: UUID) -> Response:
        """Fetch the course from Canvas. When this job ends, an ordinary import job reads it."""
        return accepted(canvas.start_import(self.place, self.user, **self.read(NewCanvasImport)))


class Copies(CanvasView):
    @extend_schema("list_canvas_copies", responses=CopyStatusSerializer(many=True))
    def get(self, request: Request, course_id: UUID, canvas_course_id: UUID) -> Response:
        """Whether each quiz is current there, as of its last push."""
        return self.page(
            CopyStatusSerializer, self.course.quizzes.all(), partial(canvas.copy_statuses, self.place)
        )


class Push(CanvasView):
    @extend_schema("preview_canvas_push", parameters=[PreviewChoices], responses=PreviewSerializer)
    def get(self, request: Request, course_id: UUID, canvas_course_id: UUID, quiz_id: UUID) -> Response:
        """Read Canvas, and say what a push would change."""
        quiz, place = quizzes.quiz_for(self.course, quiz_id), self.place
        choices = canvas.CHOICES.validate_python(self.read(PreviewChoices, request.query_params))
        return Response(PreviewSerializer(canvas.preview(quiz, place, self.user, choices)).data)

    @extend_schema("start_canvas_push", request=NewPush, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID, canvas_course_id: UUID, quiz_id: UUID) -> Response:
        """Make the quiz in Canvas, or update it in place."""
        quiz, place = quizzes.quiz_for(self.course, quiz_id), self.place
        choices = canvas.CHOICES.validate_python(self.read(NewPush))
        return accepted(canvas.start_push(quiz, place, self.user, choices))


urlpatterns = [
    path("connections/", Connections.as_view()),
    path("connections/<int:key_id>/courses/", TaughtCourses.as_view()),
    path("courses/<uuid:canvas_course_id>/", OneCanvasCourse.as_view()),
    path("courses/<uuid:canvas_course_id>/imports/", CanvasImports.as_view()),
    path("courses/<uuid:canvas_course_id>/quizzes/", Copies.as_view()),
    path("courses/<uuid:canvas_course_id>/quizzes/<uuid:quiz_id>/push/", Push.as_view()),
]
