"""Practice, as its staff see it: a class's link, modules and results, and what students have raised."""

from functools import cached_property
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input, created, no_content
from questions.core.errors import UserError
from questions.courses.api.access import Right
from questions.courses.models import CourseClass
from questions.practice.api import complaints, links, openings, results, seats, watching
from questions.practice.api.evidence import Wording
from questions.practice.models import Flag


class SetupSerializer(serializers.Serializer[Any]):
    link = serializers.URLField(help_text="For students to join by. Empty while there is none.")
    time_zone = serializers.CharField()


class ModuleSerializer(DataclassSerializer[openings.Module]):
    class Meta:
        dataclass = openings.Module


class TurnoutSerializer(DataclassSerializer[results.Turnout]):
    class Meta:
        dataclass = results.Turnout


class GoalResultSerializer(serializers.Serializer[results.GoalResult]):
    objective = serializers.CharField(source="goal.objective", help_text="Its key. Empty for a whole module.")
    text = serializers.CharField(source="goal.text")
    module = serializers.CharField(source="goal.module", help_text="Its key.")
    questions = serializers.IntegerField()
    first_tries = serializers.IntegerField(source="answers")
    share_right = serializers.FloatField(source="right", allow_null=True, help_text="Null: too few answers.")
    is_weak = serializers.BooleanField()
    started = serializers.IntegerField(help_text="A number of students, as are the next two.")
    mastered = serializers.IntegerField()
    ran_out = serializers.IntegerField(help_text="Have met all its questions without mastering it.")


class ShareSerializer(DataclassSerializer[results.Share]):
    class Meta:
        dataclass = results.Share


class QuestionResultSerializer(serializers.Serializer[Wording]):
    question = serializers.UUIDField(source="newest.question.uuid")
    version_id = serializers.IntegerField(source="newest.pk", help_text="The newest that asks this.")
    is_served = serializers.BooleanField(help_text="False once it is reworded or withdrawn.")
    kind = serializers.CharField(source="newest.kind")
    stem = serializers.CharField(source="newest.stem")
    students = serializers.IntegerField(source="statistics.answers")
    difficulty = serializers.FloatField(
        source="statistics.difficulty", allow_null=True, help_text="The share right. Null: too few answers."
    )
    discrimination = serializers.FloatField(
        source="statistics.discrimination", allow_null=True, help_text="Null: too few answers, or all alike."
    )
    options = serializers.SerializerMethodField(help_text="For a gap, what was typed most often.")

    @extend_schema_field(ShareSerializer(many=True))
    def get_options(self, wording: Wording) -> Any:
        return ShareSerializer(many=True).to_representation(results.shares(wording))


class AppealSerializer(serializers.Serializer[complaints.Appealed]):
    id = serializers.IntegerField(source="first.pk")
    question = serializers.UUIDField(source="question.uuid")
    stem = serializers.CharField(source="question.approved.stem")
    key = serializers.CharField(source="question.approved.answer")
    typed = serializers.CharField(source="first.response")
    students = serializers.IntegerField()


class ReportedSerializer(serializers.Serializer[complaints.Reported]):
    question = serializers.UUIDField(source="version.question.uuid")
    version_id = serializers.IntegerField(source="version.pk")
    stem = serializers.CharField(source="version.stem")
    students = serializers.IntegerField()
    notes = serializers.ListField(child=serializers.CharField())


class FlagSerializer(serializers.ModelSerializer[Flag]):
    question = serializers.UUIDField(source="version.question.uuid")
    version_id = serializers.IntegerField()
    stem = serializers.CharField(source="version.stem")

    class Meta:
        model = Flag
        fields = ["question", "version_id", "stem", "cause", "evidence", "created_at"]


class ModuleOpening(Input):
    key = serializers.CharField(trim_whitespace=False, allow_blank=True)
    opens_on = serializers.DateField(default=None, allow_null=True, help_text="If null, it opens at once.")


class ModuleOpenings(Input):
    modules = ModuleOpening(many=True, help_text="Every other module is closed.")
    time_zone = serializers.CharField(default="", help_text="Such as America/New_York.")


class AppealDecision(Input):
    decision = serializers.ChoiceField(["accept", "decline"])


class ClassView(CourseView):
    @cached_property
    def course_class(self) -> CourseClass:
        return get_object_or_404(self.course.classes, pk=self.kwargs["class_id"])


class SetupView(ClassView):
    right_to_read = Right.MANAGE

    def describe(self) -> SetupSerializer:
        time_zone = seats.setup_of(self.course_class).time_zone
        return SetupSerializer({"link": links.link_of(self.course_class), "time_zone": time_zone})


class Setup(SetupView):
    @extend_schema("get_class_setup", responses=SetupSerializer)
    def get(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """Its class link and its time zone."""
        return Response(self.describe().data)


class Link(SetupView):
    @extend_schema("make_class_link", request=None, responses={201: SetupSerializer})
    def post(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """Make its class link. An earlier one stops working."""
        links.make_link(self.course_class)
        return created(self.describe())

    @extend_schema("close_class_link", responses={204: None})
    def delete(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """Let nobody else join. Students who have joined can go on."""
        links.close_link(self.course_class)
        return no_content()


class Modules(SetupView):
    @extend_schema("list_class_modules", responses=ModuleSerializer(many=True))
    def get(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """The course's modules, and which of them this class may practise."""
        return self.page(ModuleSerializer, openings.modules_of(self.course_class))

    @extend_schema("open_modules", request=ModuleOpenings, responses={204: None})
    def put(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """Open these modules, at once or by date, and close the rest."""
        wanted = self.read(ModuleOpenings)
        dates = {module["key"]: module["opens_on"] for module in wanted["modules"]}
        if len(dates) < len(wanted["modules"]):
            raise UserError("A module is listed twice. Give each one date.")
        openings.set_openings(self.course_class, dates, time_zone=wanted["time_zone"])
        return no_content()


class Results(ClassView):
    @extend_schema("get_turnout", responses=TurnoutSerializer)
    def get(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """How many of its students have practised. Previews and Student View are left out of all results."""
        tries = results.tries_in(self.course_class)
        return Response(TurnoutSerializer(results.turnout(self.course_class, tries)).data)


class GoalResults(ClassView):
    @extend_schema("list_objective_results", responses=GoalResultSerializer(many=True))
    def get(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """The objectives that anyone has begun, weakest first."""
        tries = results.tries_in(self.course_class)
        return self.page(GoalResultSerializer, results.by_goal(self.course_class, tries))


class QuestionResults(ClassView):
    @extend_schema("list_question_results", responses=QuestionResultSerializer(many=True))
    def get(self, request: Request, course_id: UUID, class_id: UUID) -> Response:
        """Item statistics, hardest first. A question that was reworded has a row for each wording."""
        return self.page(QuestionResultSerializer, results.by_question(results.tries_in(self.course_class)))


class Appeals(CourseView):
    @extend_schema("list_appeals", responses=AppealSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Typed answers that students say should count, the most appealed first."""
        return self.page(AppealSerializer, complaints.waiting_appeals(self.course))


class OneAppeal(CourseView):
    right_to_change = Right.REVIEW

    @extend_schema("decide_appeal", request=AppealDecision, responses={204: None})
    def post(self, request: Request, course_id: UUID, answer_id: int) -> Response:
        """Accepting adds the answer to the question, and marks everyone's past answers again."""
        if self.read(AppealDecision)["decision"] == "accept":
            complaints.accept_appeal(self.course, self.user, answer_id)
        else:
            complaints.decline_appeal(self.course, answer_id)
        return no_content()


class Reports(CourseView):
    @extend_schema("list_reports", responses=ReportedSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Questions that students have reported, the most reported first."""
        return self.page(ReportedSerializer, complaints.open_reports(self.course))


class ReportsOfOne(CourseView):
    right_to_change = Right.REVIEW

    @extend_schema("dismiss_reports", responses={204: None})
    def delete(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Dismiss a question's reports, and leave it as it is."""
        complaints.dismiss_reports(self.course, question_id)
        return no_content()


class SentBack(CourseView):
    @extend_schema("list_sent_back", responses=FlagSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Questions that students' answers or reports sent back to review, and that still wait there."""
        return self.page(FlagSerializer, watching.sent_back(self.course))


urlpatterns = [
    path("appeals/", Appeals.as_view()),
    path("appeals/<int:answer_id>/", OneAppeal.as_view()),
    path("reports/", Reports.as_view()),
    path("reports/<uuid:question_id>/", ReportsOfOne.as_view()),
    path("sent-back/", SentBack.as_view()),
    path("classes/<uuid:class_id>/", Setup.as_view()),
    path("classes/<uuid:class_id>/link/", Link.as_view()),
    path("classes/<uuid:class_id>/modules/", Modules.as_view()),
    path("classes/<uuid:class_id>/results/", Results.as_view()),
    path("classes/<uuid:class_id>/results/objectives/", GoalResults.as_view()),
    path("classes/<uuid:class_id>/results/questions/", QuestionResults.as_view()),
]
