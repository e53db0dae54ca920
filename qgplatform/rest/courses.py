"""Courses, and their outline with its counts."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.privacy.erasure import erase_course
from qgplatform.rest.base import CourseView, Input, View, created, no_content
from questions.bank.api.coverage import Counts, Coverage, ObjectiveCoverage, SectionCoverage, coverage
from questions.courses.api import access, content, courses, objectives, uploads
from questions.courses.models import Course


class CourseSerializer(serializers.ModelSerializer[Course]):
    class Meta:
        model = Course
        fields = ["id", "title", "use_unpublished", "created_at"]


class NewCourse(Input):
    title = serializers.CharField(
        default="", allow_blank=True, help_text="If empty, the first import names it."
    )
    sample = serializers.BooleanField(default=False, help_text="Make a copy of the sample course instead.")


class CourseChange(Input):
    title = serializers.CharField(required=False)
    use_unpublished = serializers.BooleanField(required=False)


class NewObjective(Input):
    module = serializers.CharField(trim_whitespace=False, help_text="Its key.")
    text = serializers.CharField()


class ObjectiveChange(NewObjective):
    module = serializers.CharField(
        trim_whitespace=False, required=False, help_text="The key of one to move it to."
    )


class SectionSwitch(Input):
    key = serializers.CharField(trim_whitespace=False)
    included = serializers.BooleanField()


class CountsSerializer(DataclassSerializer[Counts]):
    class Meta:
        dataclass = Counts


class SectionSerializer(serializers.Serializer[SectionCoverage]):
    key = serializers.CharField(source="heading.key")
    title = serializers.CharField(source="heading.title")
    tier = serializers.CharField(source="heading.tier")
    depth = serializers.IntegerField(source="heading.depth")
    objectives = serializers.ListField(child=serializers.CharField(), source="heading.objectives")
    included = serializers.BooleanField(source="heading.included")
    left_out = serializers.CharField(source="heading.left_out", help_text="Why it is off by default.")
    words = serializers.IntegerField()
    counts = CountsSerializer()
    gap = serializers.BooleanField()
    suggested = serializers.IntegerField(help_text="How many questions to ask for.")


class ObjectiveSerializer(DataclassSerializer[ObjectiveCoverage]):
    counts = CountsSerializer()
    gap = serializers.BooleanField(read_only=True)

    class Meta:
        dataclass = ObjectiveCoverage


class CoverageSerializer(serializers.Serializer[Coverage]):
    total = CountsSerializer()
    words = serializers.IntegerField()
    modules = SectionSerializer(many=True)
    ask_about_unpublished = serializers.BooleanField(
        help_text="Answer by setting the course's use_unpublished."
    )


class Courses(View):
    @extend_schema("list_courses", responses=CourseSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The courses in which you are an instructor or a teaching assistant."""
        return self.page(CourseSerializer, access.courses_of(self.user))

    @extend_schema("create_course", request=NewCourse, responses={201: CourseSerializer})
    def post(self, request: Request) -> Response:
        """Start a course, with you as its instructor."""
        if not access.may_start_course(self.user):
            raise PermissionDenied("Only instructors can start a course.")
        wanted = self.read(NewCourse)
        if wanted["sample"]:
            return created(CourseSerializer(uploads.create_sample_course(self.user)))
        return created(CourseSerializer(courses.create_course(wanted["title"], instructor=self.user)))


class OneCourse(CourseView):
    @extend_schema("get_course", responses=CourseSerializer)
    def get(self, request: Request, course_id: UUID) -> Response:
        """One course."""
        return Response(CourseSerializer(self.course).data)

    @extend_schema("change_course", request=CourseChange, responses=CourseSerializer)
    def patch(self, request: Request, course_id: UUID) -> Response:
        """Rename it, or say whether to draw on unpublished content."""
        change = self.read(CourseChange)
        if "title" in change:
            courses.rename_course(self.course, change["title"])
        if "use_unpublished" in change:
            content.answer_about_unpublished(self.course, use=change["use_unpublished"])
        return Response(CourseSerializer(self.course).data)

    @extend_schema("delete_course", responses={204: None})
    def delete(self, request: Request, course_id: UUID) -> Response:
        """Erase it, with its bank, quizzes, classes and students' answers."""
        erase_course(self.course, by=self.user)
        return no_content()


class CourseCoverage(CourseView):
    @extend_schema("get_coverage", responses=CoverageSerializer)
    def get(self, request: Request, course_id: UUID) -> Response:
        """Approved, waiting, rejected and stale questions, in all and by module."""
        return Response(CoverageSerializer(coverage(self.course)).data)


class Sections(CourseView):
    @extend_schema("list_sections", responses=SectionSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """The outline, in reading order."""
        return self.page(SectionSerializer, coverage(self.course).sections)


class Switch(CourseView):
    @extend_schema("switch_section", request=SectionSwitch, responses={204: None})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Say whether questions are drawn from a section and those under it."""
        content.switch_section(self.course, **self.read(SectionSwitch))
        return no_content()


class Objectives(CourseView):
    @extend_schema("list_objectives", responses=ObjectiveSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Learning objectives, with their counts."""
        return self.page(ObjectiveSerializer, coverage(self.course).objectives)

    @extend_schema("add_objective", request=NewObjective, responses={201: ObjectiveSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Add an objective to a module. It outlives later imports."""
        key = objectives.add(self.course, **self.read(NewObjective)).key
        return created(
            ObjectiveSerializer(next(each for each in coverage(self.course).objectives if each.key == key))
        )


class OneObjective(CourseView):
    @extend_schema("change_objective", request=ObjectiveChange, responses={204: None})
    def put(self, request: Request, course_id: UUID, objective_id: UUID) -> Response:
        """Reword or move one that was added or proposed."""
        objectives.change(self.course, objective_id, **self.read(ObjectiveChange))
        return no_content()

    @extend_schema("remove_objective", responses={204: None})
    def delete(self, request: Request, course_id: UUID, objective_id: UUID) -> Response:
        """Remove one that was added or proposed. Its questions are kept."""
        objectives.remove(self.course, objective_id)
        return no_content()
