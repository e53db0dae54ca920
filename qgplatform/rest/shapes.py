"""The shapes that more than one group of endpoints returns."""

from rest_framework import serializers
from rest_framework_dataclasses.serializers import DataclassSerializer

from questions.bank.api.queue import Entry
from questions.core.question import Question


def pairs_field(*, required: bool = True) -> serializers.ListField:
    pair = serializers.ListField(child=serializers.CharField(allow_blank=True), min_length=2, max_length=2)
    return serializers.ListField(child=pair, required=required, help_text="Each is [term, meaning].")


class QuestionSerializer(DataclassSerializer[Question]):
    pairs = pairs_field()

    class Meta:
        dataclass = Question


class EntrySerializer(DataclassSerializer[Entry]):
    question = QuestionSerializer()
    problem = serializers.CharField(read_only=True, help_text="What to mend before it can be approved.")
    edit_pending = serializers.BooleanField(read_only=True)

    class Meta:
        dataclass = Entry
