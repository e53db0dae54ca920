"""Staff, invitations and classes."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from qgplatform.rest.base import CourseView, Input, View, created, no_content
from qgplatform.rest.courses import CourseSerializer
from questions.accounts.api import link_to
from questions.courses.api import courses, people
from questions.courses.api.access import Right
from questions.courses.models import CourseClass, Invitation, Membership


class MemberSerializer(serializers.ModelSerializer[Membership]):
    name = serializers.CharField(source="user")

    class Meta:
        model = Membership
        fields = ["id", "name", "role", "from_launch", "lapses_at", "course_class"]


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    class Meta:
        model = Invitation
        fields = ["id", "role", "note", "expires_at"]


class ClassSerializer(serializers.ModelSerializer[CourseClass]):
    class Meta:
        model = CourseClass
        fields = ["id", "title", "created_at"]


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField(help_text="Shown only now.")
    secret = serializers.CharField(help_text="The last part of the URL.")


class StaffRole(Input):
    role = serializers.ChoiceField(people.STAFF_ROLES)


class NewInvitation(StaffRole):
    note = serializers.CharField(default="", allow_blank=True, help_text="Whom it is meant for.")


class Acceptance(Input):
    secret = serializers.CharField()


class NewClass(Input):
    title = serializers.CharField()


class PeopleView(CourseView):
    right_to_read = Right.MANAGE


class Members(PeopleView):
    @extend_schema("list_members", responses=MemberSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Instructors and teaching assistants."""
        return self.page(MemberSerializer, people.staff(self.course))


class OneMember(PeopleView):
    @extend_schema("change_role", request=StaffRole, responses=MemberSerializer)
    def put(self, request: Request, course_id: UUID, member_id: int) -> Response:
        """Change a role that did not come from the LMS."""
        member = people.change_role(self.course, member_id, by=self.user, **self.read(StaffRole))
        return Response(MemberSerializer(member).data)

    @extend_schema("remove_member", responses={204: None})
    def delete(self, request: Request, course_id: UUID, member_id: int) -> Response:
        """Take someone out of the course. Their reviews and edits stay."""
        people.remove_member(self.course, member_id, by=self.user)
        return no_content()


class RecoveryLink(PeopleView):
    @extend_schema("make_recovery_link", request=None, responses={201: LinkSerializer})
    def post(self, request: Request, course_id: UUID, member_id: int) -> Response:
        """A one-time sign-in link for a colleague who is locked out."""
        secret = people.recovery_link(self.course, member_id, by=self.user)
        return created(LinkSerializer({"url": link_to("web:link", secret), "secret": secret}))


class Invitations(PeopleView):
    @extend_schema("list_invitations", responses=InvitationSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """Those that can still be accepted."""
        return self.page(InvitationSerializer, people.open_invitations(self.course))

    @extend_schema("invite", request=NewInvitation, responses={201: LinkSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """A link that makes one person an instructor or a teaching assistant."""
        _, secret = people.invite(self.course, by=self.user, **self.read(NewInvitation))
        return created(LinkSerializer({"url": link_to("web:invitation", secret), "secret": secret}))


class OneInvitation(PeopleView):
    @extend_schema("withdraw_invitation", responses={204: None})
    def delete(self, request: Request, course_id: UUID, invitation_id: int) -> Response:
        """Make its link stop working."""
        people.withdraw_invitation(self.course, invitation_id)
        return no_content()


class AcceptInvitation(View):
    @extend_schema("accept_invitation", request=Acceptance, responses=CourseSerializer)
    def post(self, request: Request) -> Response:
        """Join the course that an invitation is for."""
        return Response(
            CourseSerializer(people.accept_invitation(user=self.user, **self.read(Acceptance))).data
        )


class Classes(PeopleView):
    @extend_schema("list_classes", responses=ClassSerializer(many=True))
    def get(self, request: Request, course_id: UUID) -> Response:
        """The classes that share this course's bank, newest first."""
        return self.page(ClassSerializer, self.course.classes.all())

    @extend_schema("start_class", request=NewClass, responses={201: ClassSerializer})
    def post(self, request: Request, course_id: UUID) -> Response:
        """Start a class, such as next term's, with this bank and no students."""
        return created(ClassSerializer(courses.start_class(self.course, **self.read(NewClass))))
