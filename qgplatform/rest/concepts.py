"""A course's concepts, and the instructor's changes to them."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_dataclasses.serializers import DataclassSerializer

from qgplatform.rest.base import CourseView, Input, created, no_content
from questions.bank.api.information import changing_concepts
from questions.core.concepts import concept_key
from questions.core.course import Concept
from questions.courses.api import concepts


class ConceptSerializer(DataclassSerializer[Concept]):
    class Meta:
        dataclass = Concept


class NewConcept(Input):
    name = serializers.CharField()


class ConceptNames(Input):
    names = serializers.ListField(child=serializers.CharField())


class ConceptMerge(ConceptNames):
    into = serializers.CharField(default="", help_text="The name to keep. By default the strongest one's.")


class Concepts(CourseView):
    @extend_schema("list_concepts", responses=ConceptSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """The concepts, best first, with your changes. `home` is a section's key, or empty for the course."""
        return self.page(ConceptSerializer, concepts.current(self.course))

    @extend_schema("add_concept", request=NewConcept, responses={201: ConceptSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Add a concept, restore a removed one, or separate a merged one. Information scores follow."""
        with changing_concepts(self.course):
            key = concepts.add(self.course, **self.read(NewConcept))
            [added] = (each for each in concepts.current(self.course) if concept_key(each.text) == key)
        return created(ConceptSerializer(added))


class Removal(CourseView):
    @extend_schema("remove_concepts", request=ConceptNames, responses={204: None})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Remove concepts, from later imports too. Information scores follow."""
        with changing_concepts(self.course):
            concepts.remove(self.course, **self.read(ConceptNames))
        return no_content()


class Merge(CourseView):
    @extend_schema("merge_concepts", request=ConceptMerge, responses={204: None})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Make one concept of several. The other names become its aliases, and still count in scores."""
        with changing_concepts(self.course):
            concepts.merge(self.course, **self.read(ConceptMerge))
        return no_content()
