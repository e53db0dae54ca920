"""Rating studies, as their instructor runs them. Raters use the pages behind their links."""

from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import FileResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input, created, no_content
from qgplatform.rest.people import LinkSerializer
from qgplatform.rest.quizzes import FILE
from questions.accounts.api import link_to
from questions.core.rating.designs import Design
from questions.core.rating.report import Report
from questions.courses.api.access import Right
from questions.studies.api import raters, results, sampling, spreadsheet, studies
from questions.studies.models import Rater, Study


class StudySerializer(serializers.ModelSerializer[Study]):
    size = serializers.IntegerField(help_text="How many items were drawn.")

    class Meta:
        model = Study
        fields = ["id", "title", "design", "seed", "size", "created_at", "closed_at"]


class RaterSerializer(serializers.ModelSerializer[Rater]):
    name = serializers.CharField(source="__str__")
    rated = serializers.IntegerField(help_text="How many items they have rated.")

    class Meta:
        model = Rater
        fields = ["id", "name", "rated", "expires_at"]


class RaterLinkSerializer(LinkSerializer):
    id = serializers.IntegerField(help_text="The rater's.")


class AvailableSerializer(serializers.Serializer[Any]):
    designs = serializers.DictField(child=serializers.DictField(child=serializers.IntegerField()))


class StudyReportSerializer(DataclassSerializer[Report]):
    class Meta:
        dataclass = Report
        ref_name = "StudyReport"


class NewStudy(Input):
    title = serializers.CharField()
    design = serializers.ChoiceField(list(Design))
    origins = serializers.ListField(child=serializers.CharField())
    size = serializers.IntegerField(default=studies.DEFAULT_SIZE, help_text="Of each origin.")
    seed = serializers.IntegerField(default=0)
    runs = serializers.ListField(
        child=serializers.UUIDField(),
        default=list,
        max_length=1000,
        help_text="Jobs to draw from. Empty means all.",
    )


class NewRater(Input):
    name = serializers.CharField()


def _link(rater: Rater, secret: str) -> Response:
    link = {"id": rater.pk, "url": link_to("studies:overview", secret), "secret": secret}
    return created(RaterLinkSerializer(link))


class StudyView(CourseView):
    right_to_read = Right.MANAGE

    @cached_property
    def study(self) -> Study:
        return studies.study_for(self.course, self.kwargs["study_id"])


class Studies(StudyView):
    @extend_schema("list_studies", responses=StudySerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Newest first."""
        return self.page(StudySerializer, studies.studies_of(self.course))

    @extend_schema("start_study", request=NewStudy, responses={201: StudySerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Draw a seeded sample of each origin, and shuffle them together."""
        study = studies.start(self.course, by=self.user, **self.read(NewStudy))
        return created(StudySerializer(studies.study_for(self.course, study.pk)))


class Origins(StudyView):
    @extend_schema("list_study_origins", responses=AvailableSerializer)
    def get(self, request: Request, course_id: UUID) -> Response:
        """For each design, the origins that it can sample and how many items each has."""
        found = {design: sampling.available(self.course, design) for design in Design}
        return Response(AvailableSerializer({"designs": found}).data)


class OneStudy(StudyView):
    @extend_schema("get_study", responses=StudySerializer)
    def get(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """Its design and size, and whether the rating is closed."""
        return Response(StudySerializer(self.study).data)

    @extend_schema("delete_study", responses={204: None})
    def delete(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """Delete it with its raters and their ratings."""
        studies.delete(self.study)
        return no_content()


class Raters(StudyView):
    @extend_schema("list_raters", responses=RaterSerializer(many=True))
    def get(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """The raters, and how far each has come."""
        return self.page(RaterSerializer, raters.raters_of(self.study))

    @extend_schema("invite_rater", request=NewRater, responses={201: RaterLinkSerializer})
    def post(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """A link by which one person rates the sample. It gives no other right in the course."""
        return _link(*raters.invite(self.study, by=self.user, **self.read(NewRater)))


class OneRater(StudyView):
    @extend_schema("remove_rater", responses={204: None})
    def delete(self, request: Request, course_id: UUID, study_id: UUID, rater_id: int) -> Response:
        """Remove a rater and their ratings."""
        raters.remove(self.study, rater_id)
        return no_content()


class RaterLink(StudyView):
    @extend_schema("renew_rater_link", request=None, responses={201: RaterLinkSerializer})
    def post(self, request: Request, course_id: UUID, study_id: UUID, rater_id: int) -> Response:
        """Replace a rater's link. Their ratings stay."""
        return _link(*raters.renew_link(self.study, rater_id, by=self.user))


class Close(StudyView):
    @extend_schema("close_study", request=None, responses=StudySerializer)
    def post(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """End the rating for good. Raters can then settle their differences, and the report opens."""
        studies.close(self.study)
        return Response(StudySerializer(self.study).data)


class StudyReport(StudyView):
    @extend_schema("get_study_report", responses=StudyReportSerializer)
    def get(self, request: Request, course_id: UUID, study_id: UUID) -> Response:
        """Every figure of a closed study."""
        return Response(StudyReportSerializer(results.report(self.study)).data)


class Ratings(StudyView):
    @extend_schema("download_ratings", responses=FILE)
    def get(self, request: Request, course_id: UUID, study_id: UUID) -> FileResponse:
        """A closed study as a CSV, with a row for each item."""
        return FileResponse(spreadsheet.as_csv(self.study), as_attachment=True, filename="ratings.csv")


urlpatterns = [
    path("", Studies.as_view()),
    path("origins/", Origins.as_view()),
    path("<uuid:study_id>/", OneStudy.as_view()),
    path("<uuid:study_id>/raters/", Raters.as_view()),
    path("<uuid:study_id>/raters/<int:rater_id>/", OneRater.as_view()),
    path("<uuid:study_id>/raters/<int:rater_id>/link/", RaterLink.as_view()),
    path("<uuid:study_id>/close/", Close.as_view()),
    path("<uuid:study_id>/report/", StudyReport.as_view()),
    path("<uuid:study_id>/ratings/", Ratings.as_view()),
]
