"""Imports, generation runs and checks. Each starts a job, which is then polled."""

from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.fields import EnumField
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input
from questions.bank.api import distractors, orders, own, reports
from questions.core.order import METHOD_KINDS
from questions.core.question import Kind, Level
from questions.jobs import api as jobs
from questions.jobs.api import Job

JOBS_LISTED = 500
MOST_OBJECTIVES = 10_000


class JobSerializer(serializers.ModelSerializer[Job]):
    is_open = serializers.BooleanField(read_only=True)
    seconds_left = serializers.IntegerField(read_only=True, allow_null=True)
    dropped = serializers.DictField(
        child=serializers.IntegerField(), read_only=True, help_text="Drafts that failed a check, by reason."
    )

    class Meta:
        model = Job
        fields = ["id", "kind", "state", "is_open", "stage", "done", "wanted", "seconds_left", "message"]
        fields += ["dropped", "created_at", "finished_at"]


class WatchedJobSerializer(JobSerializer):
    waiting_note = serializers.SerializerMethodField(help_text="Why no worker has it, if none does.")

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "waiting_note"]

    def get_waiting_note(self, job: Job) -> str:
        return jobs.waiting_note(job)


class OwnQuestionsSerializer(DataclassSerializer[own.OwnQuestions]):
    class Meta:
        dataclass = own.OwnQuestions


class ImportReportSerializer(DataclassSerializer[reports.ImportReport]):
    own_questions = OwnQuestionsSerializer()

    class Meta:
        dataclass = reports.ImportReport


class NewImport(Input):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), allow_empty=False)
    replace = serializers.BooleanField(default=False, help_text="Otherwise the files add to the course.")


class NewGeneration(Input):
    count = serializers.IntegerField(required=False, help_text="By default one for every 200 words.")
    method = serializers.ChoiceField(list(METHOD_KINDS), required=False)
    kinds = serializers.ListField(child=EnumField(Kind), required=False)
    sections = serializers.ListField(child=serializers.CharField(), required=False, help_text="Their keys.")
    objectives = serializers.ListField(
        child=serializers.CharField(), required=False, max_length=MOST_OBJECTIVES, help_text="Their keys."
    )
    new_text = serializers.BooleanField(default=False, help_text="Only what the last import brought.")
    level = EnumField(Level, required=False)
    hint = serializers.CharField(required=False, allow_blank=True, help_text="What to ask about.")
    seed = serializers.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    paper_mode = serializers.BooleanField(default=False, help_text="For t5 and quadl: keep every output.")


class UnwantedOption(Input):
    option = serializers.CharField(help_text="The id of a wrong option.")
    based_on = serializers.IntegerField(help_text="An entry's version_id.")


def accepted(job: Job) -> Response:
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


class Imports(CourseView):
    parser_classes = [MultiPartParser]

    @extend_schema("start_import", request=NewImport, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Upload a course export, or documents."""
        return accepted(jobs.start_import(self.course, self.user, **self.read(NewImport)))


class LatestImport(CourseView):
    @extend_schema("get_import_report", responses=ImportReportSerializer)
    def get(self, request: Request, course_id: UUID) -> Response:
        """What the last import added, changed, removed and skipped."""
        if report := reports.import_report(self.course):
            return Response(ImportReportSerializer(report).data)
        raise Http404("Nothing has been imported into this course yet.")


class OwnQuestions(CourseView):
    @extend_schema("count_own_questions", responses=OwnQuestionsSerializer)
    def get(self, request: Request, course_id: UUID) -> Response:
        """How many questions came with the course."""
        return Response(OwnQuestionsSerializer(own.count(self.course)).data)

    @extend_schema("bring_in_own_questions", request=None, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Bring them into review, and have them checked."""
        own.bring_into_review(self.course)
        return accepted(jobs.start_check(self.course, self.user))


class Checks(CourseView):
    @extend_schema("start_check", request=None, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Have the model score the written, edited and imported questions that it has not seen."""
        return accepted(jobs.start_check(self.course, self.user))


class Generations(CourseView):
    @extend_schema("start_generation", request=NewGeneration, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Ask for questions. They appear in the list, under the job's id, while it runs."""
        order = orders.make_order(self.course, **self.read(NewGeneration))
        return accepted(jobs.start_generation(self.course, self.user, order))


class MoreLike(CourseView):
    @extend_schema("generate_more_like", request=None, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Ask for a few more questions of this one's kind, on its passage."""
        return accepted(
            jobs.start_generation(self.course, self.user, orders.more_like(self.course, question_id))
        )


class AnotherOption(CourseView):
    @extend_schema("replace_option", request=UnwantedOption, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Have the model replace a wrong option, as an edit of yours. The job fails if none is safe."""
        unwanted = self.read(UnwantedOption)
        return accepted(
            distractors.ask_for_another(
                self.course, self.user, question_id, unwanted["option"], based_on=unwanted["based_on"]
            )
        )


class ObjectiveProposals(CourseView):
    @extend_schema("propose_objectives", request=None, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Have the model propose objectives for each module that has none."""
        return accepted(jobs.start_proposing(self.course, self.user))


class Jobs(CourseView):
    @extend_schema("list_jobs", responses=JobSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """The open jobs, then the last to finish: 500 at most."""
        return self.page(JobSerializer, jobs.recent_jobs(self.course, limit=JOBS_LISTED))


class OneJob(CourseView):
    @extend_schema("get_job", responses=WatchedJobSerializer)
    def get(self, request: Request, course_id: UUID, job_id: UUID) -> Response:
        """A job's progress, or how it ended."""
        return Response(WatchedJobSerializer(jobs.get_job(self.course, job_id)).data)


class Cancel(CourseView):
    @extend_schema("cancel_job", request=None, responses=JobSerializer)
    def post(self, request: Request, course_id: UUID, job_id: UUID) -> Response:
        """Stop it. What it has finished is kept."""
        job = jobs.get_job(self.course, job_id)
        jobs.cancel(job, self.user)
        return Response(JobSerializer(job).data)


class Retry(CourseView):
    @extend_schema("retry_job", request=None, responses={202: JobSerializer})
    def post(self, request: Request, course_id: UUID, job_id: UUID) -> Response:
        """Take up a failed or cancelled job where it stopped."""
        job = jobs.get_job(self.course, job_id)
        jobs.retry(job, self.user)
        return accepted(job)
