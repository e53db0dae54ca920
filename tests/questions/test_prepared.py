"""A prepared query gives what its queryset would."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from questions.courses.models import Course, Membership, Role
from questions.prepared import prepared
from tests import factories


def members(role, course_id):
    return Membership.objects.filter(course=course_id, role=role, from_launch=False).select_related("course")


def test_each_call_has_its_own_arguments_and_fresh_rows(db, django_assert_num_queries):
    query = prepared(members)
    first, second = factories.make_course(), factories.make_course()
    assert query("assistant", first.pk) == []
    factories.make_member(first, Role.ASSISTANT)
    for role, course in [("assistant", first), ("instructor", second), ("instructor", first)]:
        with django_assert_num_queries(1):
            [member] = query(role, course.pk)
            assert (member.role, member.course.created_at) == (role, course.created_at)
        assert member == members(role, course.pk).get()


def test_an_argument_is_never_sql(db):
    titled = prepared(lambda title: Course.objects.filter(title=title).values_list("pk", flat=True))
    course = Course.objects.create(title="100%s' OR '1'='1")
    Course.objects.create(title="Other")
    assert (titled(course.title), titled("%")) == ([course.pk], [])


@pytest.mark.django_db(transaction=True)
def test_threads_share_a_query_and_not_their_rows():
    title_of = prepared(lambda pk: Course.objects.filter(pk=pk).values_list("title", flat=True))
    courses = [Course.objects.create(title=str(number)) for number in range(4)]

    def titles(course):
        try:
            return {title for _ in range(50) for title in title_of(course.pk)}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(titles, courses)) == [{course.title} for course in courses]
