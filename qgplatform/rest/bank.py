"""The review queue: finding, writing, editing and deciding on questions."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.fields import EnumField
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input, Pages, created
from qgplatform.rest.shapes import EntrySerializer, QuestionSerializer, pairs_field
from questions.bank.api import editing, queue, review
from questions.bank.models import Origin, Status
from questions.core.flaws import FLAWS
from questions.core.question import Kind, Level, Option, Question, Source
from questions.courses.api.access import Right

MOST_VERSIONS = 10_000


def _text(help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, help_text=help_text)


def _version_id() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, help_text="An entry's version_id.")


class FiltersInput(Input):
    status = EnumField(Status, required=False)
    stale = serializers.BooleanField(required=False)
    flawed = serializers.BooleanField(required=False)
    kind = EnumField(Kind, required=False)
    level = EnumField(Level, required=False)
    origin = EnumField(Origin, required=False)
    method = serializers.CharField(required=False)
    section = serializers.CharField(required=False, help_text="A section's key. Its subsections count too.")
    objective = serializers.CharField(required=False, help_text="An objective's key.")
    job = serializers.UUIDField(required=False, help_text="The generation run.")
    search = serializers.CharField(required=False, help_text="Words that must all occur.")


class OptionInput(Input):
    text = serializers.CharField(allow_blank=True)
    correct = serializers.BooleanField(required=False)
    feedback = _text()
    id = _text("Send it back unchanged, so that students' answers stay with this option.")


class Draft(serializers.Serializer[Any]):
    """A question's wording. Other fields are ignored, so a question can be sent back as it was fetched."""

    kind = EnumField(Kind)
    stem = serializers.CharField(allow_blank=True)
    answer = _text("For cloze and open questions.")
    accepted = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)
    options = OptionInput(many=True, required=False)
    pairs = pairs_field(required=False)
    explanation = _text()
    level = EnumField(Level, required=False, allow_null=True)
    objective = serializers.CharField(required=False, allow_null=True, allow_blank=True)


def _question(draft: dict[str, Any], section: str = "") -> Question:
    options = tuple(Option(**option) for option in draft.pop("options", ()))
    return Question(id="", options=options, source=Source(section=section), **draft)


class NewQuestion(Input):
    question = Draft()
    section = serializers.CharField(default="", allow_blank=True, help_text="The key of its section.")
    approve = serializers.BooleanField(default=False)


class Edit(Input):
    question = Draft()
    based_on = _version_id()
    approve = serializers.BooleanField(default=False)
    seen_as = EnumField(
        Status, default=Status.WAITING, help_text="Give rejected to edit a rejected question."
    )


class Restore(Input):
    version_id = _version_id()
    based_on = _version_id()


class NewReview(Input):
    decision = serializers.ChoiceField(list(review.OUTCOMES))
    reason = serializers.CharField(default="", allow_blank=True)
    versions = serializers.ListField(child=_version_id(), required=False, max_length=MOST_VERSIONS)
    filters = FiltersInput(required=False, help_text="Instead of versions: everything that these match.")
    seen_as = EnumField(Status, default=Status.WAITING, help_text="The status that the versions had.")
    seen_at = serializers.DateTimeField(required=False, help_text="Leave alone what has changed since then.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("versions" in attrs) == ("filters" in attrs):
            raise serializers.ValidationError("Give either versions or filters.")
        return attrs


class UndoInput(Input):
    action = serializers.UUIDField(required=False, help_text="A review's id. By default your last action.")


class PastVersionSerializer(DataclassSerializer[editing.PastVersion]):
    question = QuestionSerializer()

    class Meta:
        dataclass = editing.PastVersion


class ActionSerializer(DataclassSerializer[review.Action]):
    class Meta:
        dataclass = review.Action


class FlawsSerializer(serializers.Serializer[Any]):
    flaws = serializers.DictField(
        child=serializers.CharField(), help_text="Each flaw's code and explanation."
    )


class ReviewView(CourseView):
    right_to_change = Right.REVIEW


class Questions(ReviewView):
    @extend_schema("list_questions", parameters=[FiltersInput], responses=EntrySerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Questions, best first."""
        paging = (Pages.page_query_param, Pages.page_size_query_param)
        wanted = {name: value for name, value in request.query_params.items() if name not in paging}
        found = queue.find(self.course, queue.Filters(**self.read(FiltersInput, wanted)))
        return self.page(EntrySerializer, found, lambda rows: queue.entries(self.course, rows))

    @extend_schema("write_question", request=NewQuestion, responses={201: EntrySerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Write a question by hand."""
        new = self.read(NewQuestion)
        draft = _question(new["question"], new["section"])
        return created(EntrySerializer(editing.write(self.course, self.user, draft, approve=new["approve"])))


class OneQuestion(ReviewView):
    @extend_schema("get_question", responses=EntrySerializer)
    def get(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Its latest version."""
        return Response(EntrySerializer(queue.entry_for(self.course, question_id)).data)

    @extend_schema("edit_question", request=Edit, responses=EntrySerializer)
    def put(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Make a new version. If `based_on` is not the latest, the reply is 409 with the `current` one."""
        edit = self.read(Edit)
        draft = _question(edit.pop("question"))
        return Response(
            EntrySerializer(editing.edit(self.course, self.user, question_id, draft, **edit)).data
        )


class Versions(ReviewView):
    @extend_schema("list_versions", responses=PastVersionSerializer(many=True))
    def get(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Every version, newest first, with who did what to it."""
        return self.page(PastVersionSerializer, editing.history(self.course, question_id))

    @extend_schema("restore_version", request=Restore, responses=EntrySerializer)
    def post(self, request: Request, course_id: UUID, question_id: UUID) -> Response:
        """Bring back an earlier wording, as a new version."""
        entry = editing.restore(self.course, self.user, question_id, **self.read(Restore))
        return Response(EntrySerializer(entry).data)


class Flaws(ReviewView):
    @extend_schema("find_flaws", request=Draft, responses=FlawsSerializer)
    def post(self, request: Request, course_id: UUID) -> Response:
        """The item-writing flaws in a draft. Nothing is stored."""
        codes = editing.flaws_in(_question(self.read(Draft)))
        return Response(FlawsSerializer({"flaws": {code: FLAWS[code] for code in codes}}).data)


class Reviews(ReviewView):
    @extend_schema("review_questions", request=NewReview, responses={201: ActionSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Approve, reject or reopen one question or many. The reply is 409 if one is not as it was seen."""
        new = self.read(NewReview)
        seen_as = new.pop("seen_as")
        if "filters" in new:
            action = review.decide_all(self.course, self.user, queue.Filters(**new.pop("filters")), **new)
        else:
            action = review.decide(self.course, self.user, new.pop("versions"), seen_as=seen_as, **new)
        return created(ActionSerializer(action))


class Undo(ReviewView):
    @extend_schema("undo", request=UndoInput, responses=ActionSerializer)
    def post(self, request: Request, course_id: UUID) -> Response:
        """Take back one of your own reviews or edits."""
        return Response(
            ActionSerializer(review.undo(self.course, self.user, self.read(UndoInput).get("action"))).data
        )
