"""Members and invitations."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.accounts.secrets import digest_of, new_secret
from questions.core.errors import UserError
from questions.courses.api.access import ROLES_WITH, Right, courses_of, may
from questions.courses.models import Course, CourseClass, Deed, Invitation, Membership, Role
from questions.courses.models.people import TITLE_LENGTH
from questions.encryption import EncryptedTextField

INVITATION_LIFETIME = timedelta(days=14)
LAUNCH_ROLE_LIFETIME = timedelta(days=30)
STAFF_ROLES = ROLES_WITH[Right.REVIEW]
SPENT_INVITATION = (
    "This invitation has been used, withdrawn or has expired. Ask the instructor for a new one."
)


def staff(course: Course) -> QuerySet[Membership]:
    """Instructors, then teaching assistants."""
    members = course.memberships.filter(role__in=STAFF_ROLES)
    return members.select_related("user", "course_class").order_by("-role", "pk")


def set_launch_role(user: User, course_class: CourseClass, role: Role | None) -> None:
    """Record what the LMS says now; None ends the membership. Those given by hand are untouched.

    An LMS does not tell us when someone leaves, so the role lapses unless it is said again.
    """
    given = course_class.memberships
    if role is None:
        given.filter(user=user, from_launch=True).delete()
    else:
        facts = {
            "role": role,
            "course": course_class.course,
            "lapses_at": timezone.now() + LAUNCH_ROLE_LIFETIME,
        }
        given.update_or_create(user=user, from_launch=True, defaults=facts)


def lapse_launch_role(user: User, course_class: CourseClass) -> None:
    course_class.memberships.current().filter(user=user, from_launch=True).update(lapses_at=timezone.now())


def reclaimable_courses(user: User) -> QuerySet[Course]:
    """Those whose instructors by launch have all lapsed, if the user was among the last of them.

    Between two terms that is the usual state of a bank, and nobody is left who could invite them back.
    """
    instructors = Membership.objects.filter(role=Role.INSTRUCTOR, from_launch=True)
    successors = instructors.filter(course=OuterRef("course")).filter(
        Q(lapses_at__gt=timezone.now()) | Q(lapses_at__gt=OuterRef("lapses_at") + LAUNCH_ROLE_LIFETIME)
    )
    return Course.objects.filter(pk__in=instructors.filter(~Exists(successors), user=user).values("course"))


def enrol(user: User, course_class: CourseClass) -> None:
    """Add a student who came without an LMS."""
    course_class.memberships.get_or_create(
        user=user, from_launch=False, defaults={"role": Role.STUDENT, "course": course_class.course}
    )


@transaction.atomic
def change_role(course: Course, membership_id: int, role: Role, *, by: User) -> Membership:
    membership = _changeable(course, membership_id)
    membership.role = _staff_role(role)
    membership.save(update_fields=["role"])
    _keep_an_instructor(course)
    put_on_record(membership, "Changed “Role” of", by=by)
    return membership


@transaction.atomic
def remove_member(course: Course, membership_id: int, *, by: User) -> None:
    """Someone whom a launch brought comes back at their next launch, if the LMS still lists them."""
    membership = get_object_or_404(staff(course), pk=membership_id)
    membership.delete()
    _keep_an_instructor(course)
    put_on_record(membership, "Removed", by=by)


def put_on_record(membership: Membership, what: str, *, by: User) -> None:
    detail = f"{what} a membership as {membership.get_role_display().lower()}."
    membership.course.events.create(user=by, deed=Deed.ACCESS, subject=membership.user, detail=detail)


def recovery_link(course: Course, membership_id: int, *, by: User) -> str:
    """The secret of a sign-in link for a colleague who is locked out.

    Whoever holds it becomes that colleague, so it is refused if they can reach anything that ``by`` cannot.
    """
    colleague = get_object_or_404(staff(course), pk=membership_id).user
    beyond = colleague.memberships.filter(Q(from_launch=True) | ~Q(course__in=courses_of(by, Right.MANAGE)))
    administers = colleague.is_staff or colleague.is_superuser
    if colleague == by or administers or beyond.exists() or _has_outside_access(colleague):
        raise UserError(f"Only an administrator can make a sign-in link for {colleague}.")
    course.events.create(user=by, deed=Deed.SIGN_IN_LINK, subject=colleague)
    return accounts.make_sign_in_link(colleague)


def invite(course: Course, role: Role, *, by: User, note: str = "") -> tuple[Invitation, str]:
    """Return an invitation and the secret for its link, to be shown once."""
    secret = new_secret()
    invitation = course.invitations.create(
        role=_staff_role(role),
        note=note.strip()[:TITLE_LENGTH],
        digest=digest_of(secret),
        created_by=by,
        expires_at=timezone.now() + INVITATION_LIFETIME,
    )
    return invitation, secret


def open_invitations(course: Course) -> QuerySet[Invitation]:
    return course.invitations.filter(expires_at__gt=timezone.now())


def withdraw_invitation(course: Course, invitation_id: int) -> None:
    get_object_or_404(course.invitations, pk=invitation_id).delete()


def find_invitation(secret: str) -> Invitation:
    """Look without using it up. It lapses when its sender stops being an instructor."""
    live = Invitation.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    invitation = live.select_related("course", "created_by").first()
    if invitation is None or not may(invitation.created_by, Right.MANAGE, invitation.course):
        raise UserError(SPENT_INVITATION)
    return invitation


@transaction.atomic
def accept_invitation(secret: str, user: User) -> Course:
    """Accepting never lowers a role that the user has."""
    invitation = find_invitation(secret)
    if invitation.created_by == user:
        # They are only trying the link before they pass it on.
        return invitation.course
    if not invitation.delete()[0]:
        raise UserError(SPENT_INVITATION)
    membership, _ = invitation.course.memberships.get_or_create(
        user=user, course_class=None, defaults={"role": invitation.role}
    )
    if invitation.role == Role.INSTRUCTOR:
        membership.role = Role.INSTRUCTOR
        membership.save(update_fields=["role"])
    put_on_record(membership, "Gave, by an invitation,", by=invitation.created_by)
    return invitation.course


@transaction.atomic
def join(secret: str, *, name: str, username: str, password: str) -> tuple[User, Course, str]:
    """Accept an invitation with a new account. Also returns its recovery code, to be shown once."""
    user = accounts.create_user(name=name.strip())
    course = accept_invitation(secret, user)
    return user, course, accounts.set_credentials(user, username=username, password=password)


def _has_outside_access(user: User) -> bool:
    """Whether any app keeps an encrypted secret of theirs, such as a token for their Canvas account."""
    return any(
        link.related_model._default_manager.filter(**{link.field.name: user}).exists()
        for link in User._meta.related_objects
        if any(isinstance(field, EncryptedTextField) for field in link.related_model._meta.fields)
    )


def _staff_role(role: Role) -> Role:
    if role not in STAFF_ROLES:
        raise UserError("Choose instructor or teaching assistant. Students join through a class.")
    return role


def _changeable(course: Course, membership_id: int) -> Membership:
    membership = get_object_or_404(staff(course), pk=membership_id)
    if membership.from_launch:
        raise UserError(f"{membership.user} has this role from the LMS. Change it there.")
    return membership


def _keep_an_instructor(course: Course) -> None:
    if not course.memberships.current().filter(role=Role.INSTRUCTOR).exists():
        raise UserError("A course needs an instructor. Invite another one first.")
