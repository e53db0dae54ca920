import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404

from lti.canvas.models import ApiKey
from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.core.errors import UserError
from questions.courses.api import access, courses, people
from questions.courses.api.access import Right
from questions.courses.models import Role
from tests.factories import instructor_of, make_class, make_course, make_member, make_quiz, make_user

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"


@pytest.fixture
def course():
    return make_course(empty=True)


def rights(user, course):
    return {right for right in Right if access.may(user, right, course)}


def invitation(course, role=Role.ASSISTANT):
    return people.invite(course, role, by=instructor_of(course))[1]


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        (Role.INSTRUCTOR, set(Right)),
        (Role.ASSISTANT, {Right.PRACTISE, Right.REVIEW}),
        (Role.STUDENT, {Right.PRACTISE}),
    ],
)
def test_a_role_gives_rights_in_its_own_course_only(course, role, expected):
    user = make_member(course, role)
    assert rights(user, course) == expected
    assert rights(user, make_course(empty=True)) == set()


def test_visitors_disabled_users_and_site_administrators_have_no_rights(course):
    disabled = instructor_of(course)
    disabled.is_active = False
    assert [rights(user, course) for user in (AnonymousUser(), disabled, accounts.site_owner())] == [
        set()
    ] * 3


def test_an_outsider_is_not_told_that_the_course_exists(course):
    with pytest.raises(Http404):
        access.course_for(make_user(), course.pk, Right.REVIEW)
    with pytest.raises(PermissionDenied):
        access.course_for(make_member(course, Role.STUDENT), course.pk, Right.REVIEW)


def test_only_those_who_teach_may_start_a_course(course):
    users = [instructor_of(course), make_member(course, Role.ASSISTANT), make_member(course, Role.STUDENT)]
    assert [access.may_start_course(user) for user in users] == [True, False, False]


def test_deleting_their_only_course_does_not_stop_an_instructor_starting_another(course):
    instructor = instructor_of(course)
    courses.delete_course(course)
    instructor.refresh_from_db()
    assert access.may_start_course(instructor)


def test_a_launch_changes_only_what_launches_gave(course):
    user, autumn, spring = make_member(course, Role.ASSISTANT), make_class(course), make_class(course)
    people.set_launch_role(user, autumn, Role.INSTRUCTOR)
    people.set_launch_role(user, spring, Role.STUDENT)
    assert rights(user, course) == set(Right)
    people.set_launch_role(user, autumn, Role.STUDENT)
    people.set_launch_role(user, spring, None)
    assert set(user.memberships.values_list("role", "course_class")) == {
        (Role.ASSISTANT, None),
        (Role.STUDENT, autumn.pk),
    }


def test_next_terms_class_has_the_quizzes_and_no_students():
    course = make_course()
    quiz = make_quiz(course)
    make_member(course, Role.STUDENT)
    spring = courses.start_class(course, "Spring")
    assert (list(spring.course.quizzes.all()), spring.memberships.count()) == ([quiz], 0)


def test_an_invited_colleague_joins_once_and_can_sign_in_again(course):
    secret = invitation(course)
    user, joined, _ = people.join(secret, name="Grace", username="grace", password=PASSWORD)
    assert (joined, rights(user, course)) == (course, {Right.PRACTISE, Right.REVIEW})
    assert accounts.sign_in("grace", PASSWORD, address="192.0.2.1") == user
    with pytest.raises(UserError, match="has been used"):
        people.accept_invitation(secret, make_user())


def test_a_refused_password_leaves_the_invitation_usable_and_makes_no_user(course):
    secret = invitation(course)
    with pytest.raises(UserError):
        people.join(secret, name="Grace", username="grace", password="x")
    assert (User.objects.count(), people.find_invitation(secret).course) == (1, course)


def test_an_instructor_who_tries_their_own_link_keeps_their_role_and_the_link(course):
    secret = invitation(course)
    people.accept_invitation(secret, instructor_of(course))
    assert rights(instructor_of(course), course) == set(Right)
    assert people.accept_invitation(secret, make_user()) == course


@pytest.mark.parametrize(
    "spoil",
    [
        lambda course: people.withdraw_invitation(course, course.invitations.get().pk),
        lambda course: course.invitations.update(expires_at=F("expires_at") - people.INVITATION_LIFETIME),
        lambda course: course.memberships.update(role=Role.ASSISTANT),
    ],
    ids=["withdrawn", "expired", "sender demoted"],
)
def test_an_invitation_lapses(course, spoil):
    secret = invitation(course)
    spoil(course)
    with pytest.raises(UserError):
        people.accept_invitation(secret, make_user())


def test_the_last_instructor_can_neither_leave_nor_step_down(course):
    own = course.memberships.get()
    with pytest.raises(UserError, match="needs an instructor"):
        people.remove_member(course, own.pk, by=own.user)
    with pytest.raises(UserError, match="needs an instructor"):
        people.change_role(course, own.pk, Role.ASSISTANT, by=own.user)
    assert (course.memberships.get().role, course.events.count()) == (Role.INSTRUCTOR, 0)


def test_the_roles_that_an_instructor_gives_changes_and_ends_are_on_the_record(course):
    instructor, colleague = instructor_of(course), make_user()
    people.accept_invitation(invitation(course), colleague)
    member_id = colleague.memberships.get().pk
    people.change_role(course, member_id, Role.INSTRUCTOR, by=instructor)
    people.remove_member(course, member_id, by=instructor)
    events = course.events.filter(user=instructor, subject=colleague).order_by("pk")
    assert [event.detail for event in events] == [
        "Gave, by an invitation, a membership as teaching assistant.",
        "Changed “Role” of a membership as instructor.",
        "Removed a membership as instructor.",
    ]


def test_a_role_from_the_lms_is_changed_there(course):
    user = make_user()
    people.set_launch_role(user, make_class(course), Role.ASSISTANT)
    with pytest.raises(UserError, match="from the LMS"):
        people.change_role(course, user.memberships.get().pk, Role.INSTRUCTOR, by=instructor_of(course))


def test_an_instructor_lets_a_locked_out_colleague_back_in(course):
    colleague = make_member(course, Role.ASSISTANT)
    secret = people.recovery_link(course, colleague.memberships.get().pk, by=instructor_of(course))
    assert accounts.use_sign_in_link(secret) == colleague


@pytest.mark.parametrize(
    "widen",
    [
        lambda user, course: make_course(user, empty=True),
        lambda user, course: people.set_launch_role(user, make_class(course), Role.ASSISTANT),
        lambda user, course: User.objects.filter(pk=user.pk).update(is_staff=True),
        lambda user, course: ApiKey.objects.create().grants.create(user=user),
    ],
    ids=["another course", "an LMS identity", "an administrator", "a Canvas token"],
)
def test_a_recovery_link_never_reaches_further_than_its_maker(course, widen):
    colleague = make_member(course, Role.ASSISTANT)
    membership = colleague.memberships.get()
    widen(colleague, course)
    with pytest.raises(UserError, match="Only an administrator"):
        people.recovery_link(course, membership.pk, by=instructor_of(course))
